import { allowedPose, setPose } from '../body/commands';
import { faceShapes } from '../body/parameters';
import { defaultRecipe, type BodyRecipe, type MetaballRecipe } from '../body/recipe';
import { byId, type Command } from '../document/command';
import { unusedName } from '../document/items';
import { inOneStep } from '../document/one-step';
import type { Design } from './design';
import { isHuman } from './humanoid';
import { lonelyDesign } from './joint-edits';
import type { KeyDesign } from './morph';

const USUAL_RESOLUTION = 1;

const isMale = ({ shape }: Pick<KeyDesign, 'shape'>): boolean => (shape.sex ?? 0) > 0.5;
const isCreature = (body: BodyRecipe): boolean => body.kind === 'metaballs' && !isHuman(body.design.joints);

/** The character keeps as much of its pose as the new body's joints allow. Becoming a creature hides its clothes. */
function bodyCommand(label: string, id: string, change: (body: BodyRecipe) => BodyRecipe): Command {
  return {
    label,
    apply(scene) {
      const character = byId(scene.characters, id);
      const body = change(character.body);
      if (body === character.body) return scene;
      const allowed = allowedPose(body, character.pose);
      const pose = JSON.stringify(allowed) === JSON.stringify(character.pose) ? character.pose : allowed;
      const undresses = isCreature(body) && !isCreature(character.body);
      const garments = undresses
        ? character.garments.map((garment) => ({ ...garment, hidden: true }))
        : character.garments;
      return {
        ...scene,
        characters: scene.characters.map((each) =>
          each === character ? { ...each, body, pose, garments } : each,
        ),
      };
    },
  };
}

/** Does nothing to a character whose body is of another kind. */
export function metaballCommand(
  label: string,
  id: string,
  change: (recipe: MetaballRecipe) => Partial<MetaballRecipe>,
): Command {
  return bodyCommand(label, id, (body) => (body.kind === 'metaballs' ? { ...body, ...change(body) } : body));
}

export function designCommand(label: string, id: string, change: (design: Design) => Design): Command {
  return metaballCommand(label, id, ({ design }) => ({ design: change(design) }));
}

/** A recipe for a design. It keeps the colours, the sculpt and the key designs of the body that it replaces. */
export function metaballRecipe(key: KeyDesign, before?: BodyRecipe): MetaballRecipe {
  const usual = defaultRecipe(isMale(key) ? 'male' : 'female');
  const kept = before && before.kind !== 'mesh' ? before : usual;
  const sameSex = isMale(kept) === isMale(key);
  const appearance = sameSex
    ? kept.appearance
    : { ...kept.appearance, stubble: usual.appearance.stubble ?? 0 };
  return { resolution: USUAL_RESOLUTION, ...kept, appearance, kind: 'metaballs', ...key };
}

/** Makes any character's body a design. */
export function adoptDesign(label: string, id: string, key: KeyDesign): Command {
  return bodyCommand(label, id, (body) => metaballRecipe(key, body));
}

/** One joint, at rest: a creature that was grown in the last body's pose would be crooked once it left it. */
export function startFromNothing(id: string): Command {
  const { shape, size } = defaultRecipe();
  const adopt = adoptDesign('Start from nothing', id, { design: lonelyDesign(), shape, size });
  return inOneStep(adopt.label, [adopt, setPose(adopt.label, id, {})]);
}

/** A preset with the face that a body has now. */
export function withFaceOf(preset: KeyDesign, body: BodyRecipe): KeyDesign {
  const face = Object.entries(body.kind === 'mesh' ? {} : body.shape).filter(([name]) =>
    faceShapes.some((slider) => slider.name === name),
  );
  return { ...preset, shape: { ...Object.fromEntries(face), ...preset.shape } };
}

export function keepDesign(id: string): Command {
  return metaballCommand('Keep design', id, ({ design, shape, size, keyDesigns = [] }) => ({
    keyDesigns: [...keyDesigns, { name: unusedName('Key design', keyDesigns), design, shape, size }],
  }));
}
