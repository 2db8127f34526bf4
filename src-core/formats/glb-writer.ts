import type { Node } from '@gltf-transform/core';
import { Color, Matrix4 } from 'three';
import { packsOf, shapeFigure } from '../body/figure-packs';
import { isScan, type FigureRecipe } from '../body/recipe';
import { colouringOf, eyePicture, partPicture } from '../body/template/colouring';
import { exportedLevel, figureSurfaces, partPoints, placePart } from '../body/template/figure';
import { partsOf } from '../body/template/look-pack';
import { jointsOf } from '../body/template/measure';
import { loadShapePack } from '../body/template/pack';
import { skinLevel, weightsAt } from '../body/template/skin-levels';
import { bakeSkin } from '../body/template/skin-bake';
import { posePoints, templateBody } from '../body/template/template-body';
import { propMesh } from '../document/prop';
import type { Character } from '../document/scene';
import { builtInFace } from '../face/design-face';
import { figureHead } from '../face/figure-face';
import { loadFacePack } from '../face/head';
import { loadFaceKernel } from '../face/moving-skin';
import { gather, isAngular } from '../geometry/normals';
import { orientationOf } from '../geometry/placement';
import type { Animations } from '../motion/playhead';
import { facePictureOf } from '../photo/face-picture';
import { hasOwnBrows } from '../photo/photo';
import type { Platform } from '../platform';
import { placedMeshOf } from '../sculpt/free-mesh';
import { flatten } from '../texture/flatten';
import type { Exhibits } from './exhibits';
import { GlbBuilder, restMatrices, type GlbMaterial } from './glb-builder';
import { figureShapes, meshShapes } from './glb-face';
import { addGarment, type Rig } from './glb-garment';
import { addMotion } from './glb-motion';
import { addScan } from './glb-scan';
import { addScript } from './glb-speech';
import { addCards } from './hair/glb-cards';
import type { NamedCards } from './hair/scene-cards';

async function addFigure(
  glb: GlbBuilder,
  name: string,
  character: Character,
  recipe: FigureRecipe,
  cards: NamedCards[],
  platform: Platform,
): Promise<Rig> {
  const shape = await shapeFigure(recipe, platform);
  const [pack, look] = await packsOf(shape, platform);
  const { points } = shape;
  const posed = posePoints(pack, points, character.pose);
  const joints = jointsOf(pack, points);
  const nodes = glb.skeleton(character.name, joints, character.pose, posed.lift);
  const posedMatrices = nodes.map((node) => new Matrix4().fromArray(node.getWorldMatrix()));
  // No viewer can sample a design's skin anew, so it is bound in the pose that it was sampled in.
  const boundInPose = recipe.kind === 'metaballs' && posed.points !== points;
  const skin = glb.skin(character.name, nodes, boundInPose ? posedMatrices : restMatrices(joints));
  const { hair, roughness } = colouringOf(recipe);
  const roots = cards.find(({ rootColour }) => rootColour)?.rootColour;

  const level = skinLevel(look, exportedLevel(shape));
  const { sources, uvs, triangles } = level.layout;
  const [pose, { browStyle }] = [boundInPose ? character.pose : {}, recipe];
  const surfaces = figureSurfaces(pack, look, shape, pose, browStyle, level.steps.length);
  const shapes = figureShapes(
    {
      pack,
      look,
      head: figureHead(pack, look, shape),
      level,
      pose,
      browStyle,
      surfaces,
      kernel: await loadFaceKernel(platform),
    },
    character.face,
    builtInFace(await loadShapePack(platform), await loadFacePack(platform), shape),
  );
  const weights = weightsAt(level, { ...pack, joints }, pack.skinVertices);
  const body = glb.mesh({
    name,
    ...surfaces.skin,
    shapes: shapes.skin,
    uvs,
    triangles,
    material: glb.material({
      name: 'skin',
      roughness,
      picture: bakeSkin(
        look,
        recipe,
        character.texture,
        roots && new Color(...roots),
        await facePictureOf(recipe, platform),
      ),
    }),
    binding: {
      skin,
      weights: {
        joints,
        skinJoints: gather(weights.skinJoints, sources, 4),
        skinWeights: gather(weights.skinWeights, sources, 4),
      },
    },
  });

  const parts = partsOf(look, recipe.browStyle);
  const hairs = { roughness: 0.9, cutOut: true, twoSided: true };
  const materials: (GlbMaterial & { name: keyof typeof parts })[] = [
    { name: 'eyes', roughness: 0.15, picture: eyePicture(look, recipe) },
    { name: 'brows', colour: hair, ...hairs },
    { name: 'lashes', colour: hair.clone().multiplyScalar(0.3), ...hairs },
    { name: 'teeth', roughness: 0.25, colour: new Color(0.55, 0.55, 0.55) },
    { name: 'tongue', roughness: 0.35 },
  ];
  const meshes = [body];
  for (const material of materials.filter(({ name }) => parts[name].triangles.length)) {
    if (material.name === 'brows' && recipe.kind === 'template' && hasOwnBrows(recipe.photo)) continue;
    const part = parts[material.name];
    const { skeleton } = placePart(pack, partPoints(pack, look, shape), part);
    const node = glb.mesh({
      name: material.name,
      ...surfaces[material.name],
      shapes: shapes[material.name],
      uvs: part.uvs,
      triangles: part.triangles,
      material: glb.material({ ...material, picture: material.picture ?? partPicture(part) }),
      binding: { skin, weights: skeleton },
    });
    meshes.push(node);
  }
  if (shapes.skin)
    glb.faces.set(character.id, { meshes, head: nodes[joints.findIndex((joint) => joint.name === 'head')] });

  const atRest =
    cards.length && boundInPose ? glb.skin(`${character.name} hair`, nodes, restMatrices(joints)) : skin;
  for (const each of cards) addCards(glb, each, { skin: atRest, joints });

  let posedBinding = boundInPose || posed.points === points ? skin : undefined;
  return {
    skin: () => (posedBinding ??= glb.skin(`${character.name} clothes`, nodes, posedMatrices)),
    body: templateBody(pack, shape),
    nodes,
  };
}

/** @param hair Each character's. */
export async function writeGlb(
  { characters, props, meshes }: Exhibits,
  hair: NamedCards[][],
  animations: Animations,
  platform: Platform,
): Promise<Uint8Array> {
  const glb = new GlbBuilder();
  const [rigs, carried] = [new Map<string, Rig | undefined>(), new Map<string, Node>()];
  const plain = (name: string, colour: string) =>
    glb.material({ name, colour: new Color(colour), roughness: 0.6 });
  for (const [index, { name, character, garments }] of characters.entries()) {
    const { body } = character;
    let rig: Rig | undefined;
    if (isScan(body)) rig = addScan(glb, name, character, body, hair[index]);
    else if (body.kind === 'mesh') {
      const shapes = meshShapes(body, character.face);
      const node = glb.mesh({ ...body, name, shapes, material: plain('skin', '#c4bbb0') });
      if (shapes) glb.faces.set(character.id, { meshes: [node] });
      for (const cards of hair[index]) addCards(glb, cards);
    } else rig = await addFigure(glb, name, character, body, hair[index], platform);
    for (const garment of garments) addGarment(glb, garment, rig);
    rigs.set(character.id, rig);
  }
  for (const { name, prop } of props) {
    // One that is carried keeps a frame of its own, for the animation to move.
    const moves = [...animations.values()].some((animation) => prop.id in animation.props);
    const mesh = propMesh(moves ? { ...prop, carried: { position: [0, 0, 0], rotation: [0, 0, 0] } } : prop);
    const normals = prop.shape.kind === 'mesh' && isAngular(mesh) ? 'flat' : undefined;
    const node = glb.mesh({ ...mesh, name, normals, material: plain(prop.name, prop.colour) });
    if (!moves) continue;
    carried.set(prop.id, node.setTranslation(prop.position).setRotation(orientationOf(prop).toArray()));
  }
  for (const { name, object } of meshes) {
    const node = glb.polygons(
      { ...placedMeshOf(object), name },
      object.texture && object.mesh.uvs
        ? glb.material({ name: object.name, roughness: 0.6, picture: flatten(object.texture) })
        : plain(object.name, object.mesh.colours ? '#ffffff' : '#c4bbb0'),
      object,
    );
    if (node.getMesh()!.getWeights().length) glb.faces.set(object.id, { meshes: [node] });
  }
  for (const { character } of characters) {
    const [played, rig] = [animations.get(character.id), rigs.get(character.id)];
    const motion = played &&
      rig && {
        clip: played.clip,
        animation: addMotion(
          glb,
          character.name,
          played,
          { joints: rig.body.skeleton!.joints, nodes: rig.nodes },
          carried,
        ),
      };
    await addScript(glb, character, platform, motion);
  }
  for (const { object } of meshes) await addScript(glb, object, platform);
  return glb.write();
}
