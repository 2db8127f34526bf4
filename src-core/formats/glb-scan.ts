import { Color, Matrix4 } from 'three';
import { poseJoints } from '../body/pose';
import type { Character } from '../document/scene';
import { FineSkin } from '../scan/detail';
import { poseScan, scanBody, shapeScan } from '../scan/scan-body';
import type { ScanRecipe } from '../scan/schema';
import { Stance } from '../scan/stance';
import { restMatrices, type GlbBuilder } from './glb-builder';
import type { Rig } from './glb-garment';
import { addCards } from './hair/glb-cards';
import type { NamedCards } from './hair/scene-cards';

/** The whole scan, bound in the pose that it was scanned in. */
export function addScan(
  glb: GlbBuilder,
  name: string,
  character: Character,
  recipe: ScanRecipe,
  cards: NamedCards[],
): Rig {
  const [shape, fine, stance] = [shapeScan(recipe), new FineSkin(recipe), new Stance(recipe.rig.joints)];
  const { joints } = stance;
  const nodes = glb.skeleton(character.name, joints, character.pose, poseScan(shape, character.pose).lift);
  const scanned = poseJoints(joints, stance.asScanned()).map(({ position, rotation }) =>
    new Matrix4().makeRotationFromQuaternion(rotation).setPosition(position),
  );
  glb.mesh({
    ...fine.mesh,
    name,
    material: glb.material({
      name: 'skin',
      colour: new Color(fine.mesh.colours ? '#ffffff' : '#c4bbb0'),
      roughness: 0.6,
    }),
    binding: { skin: glb.skin(character.name, nodes, scanned), weights: fine.weights(shape.binding) },
  });
  const atRest = cards.length ? glb.skin(`${character.name} hair`, nodes, restMatrices(joints)) : undefined;
  for (const each of cards) addCards(glb, each, { skin: atRest!, joints });

  const posed = nodes.map((node) => new Matrix4().fromArray(node.getWorldMatrix()));
  let clothes: ReturnType<Rig['skin']> | undefined;
  return {
    skin: () => (clothes ??= glb.skin(`${character.name} clothes`, nodes, posed)),
    body: scanBody(shape),
    nodes,
  };
}
