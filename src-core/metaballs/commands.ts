import { allowedPose } from '../body/commands';
import { faceShapes } from '../body/parameters';
import { defaultRecipe, type BodyRecipe, type MetaballRecipe } from '../body/recipe';
import { byId, type Command } from '../document/command';
import { unusedName } from '../document/items';
import type { Design } from './design';
import type { KeyDesign } from './morph';

const USUAL_RESOLUTION = 1;

/** The character keeps as much of its pose as the new body's joints allow. */
function bodyCommand(label: string, id: string, change: (body: BodyRecipe) => BodyRecipe): Command {
  return {
    label,
    apply(scene) {
      const character = byId(scene.characters, id);
      const body = change(character.body);
      if (body === character.body) return scene;
      const allowed = allowedPose(body, character.pose);
      const pose = JSON.stringify(allowed) === JSON.stringify(character.pose) ? character.pose : allowed;
      return {
        ...scene,
        characters: scene.characters.map((each) => (each === character ? { ...each, body, pose } : each)),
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
  const usual = defaultRecipe((key.shape.sex ?? 0) > 0.5 ? 'male' : 'female');
  const kept = before && before.kind !== 'mesh' ? before : usual;
  const { stubble, ...others } = kept.appearance;
  const sameSex = (kept.shape.sex ?? 0) > 0.5 === (usual.shape.sex ?? 0) > 0.5;
  const appearance =
    sameSex || (stubble && usual.appearance.stubble) ? kept.appearance : { ...others, ...usual.appearance };
  return { resolution: USUAL_RESOLUTION, ...kept, appearance, kind: 'metaballs', ...key };
}

/** Makes any character's body a design. */
export function adoptDesign(label: string, id: string, key: KeyDesign): Command {
  return bodyCommand(label, id, (body) => metaballRecipe(key, body));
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
