// Writes presets.json anew: `npx tsx assets/metaballs/fit-presets.ts`, after `npm run assets`.
import { readFileSync, writeFileSync } from 'node:fs';
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { anglesOf } from '../../src-core/body/pose';
import { jointsOf } from '../../src-core/body/template/measure';
import type { ShapePack } from '../../src-core/body/template/pack';
import { decodePack } from '../../src-core/body/template/pack-file';
import { vertexAt } from '../../src-core/body/vectors';
import { byId } from '../../src-core/document/command';
import type { Vector } from '../../src-core/geometry/mesh';
import { anatomyOn, type Placement } from '../../src-core/metaballs/anatomy';
import { carryDesign } from '../../src-core/metaballs/carry';
import type { Design, Metaball } from '../../src-core/metaballs/design';
import { fitDesign } from '../../src-core/metaballs/fit';
import { humanoidJoints, humanoidSuccessor } from '../../src-core/metaballs/humanoid';
import { changeMetaball } from '../../src-core/metaballs/metaball-edits';
import { figureOf } from '../../src-core/metaballs/metaball-shape';
import { presetShapes, type PresetName } from '../../src-core/metaballs/presets';
import { offsetBetween } from '../../src-core/metaballs/skeleton';
import { layout } from './layout';

const template = decodePack<ShapePack>(
  new Uint8Array(readFileSync(new URL('../../.generated/assets/template/shape.pack', import.meta.url))),
);
const figure = (name: PresetName): Float32Array =>
  figureOf(template, { shape: presetShapes[name], size: {} });
const joints = humanoidJoints(jointsOf(template, figure('female')));
const placeOf = (id?: string): Vector => joints.find((joint) => joint.id === id)!.position;

function startOf({ id, joint }: Pick<Metaball, 'id' | 'joint'>): Placement {
  const [a, b, c, width, length, depth, pitch = 0, roll = 0] = layout[id];
  const radii: Vector = [width, length, depth];
  if (!/Arm|Leg/.test(joint)) {
    const turn = new Euler(MathUtils.degToRad(pitch), 0, MathUtils.degToRad(roll));
    const position = offsetBetween(placeOf(joint), [a, b, c]).toArray();
    return { position, rotation: anglesOf(new Quaternion().setFromEuler(turn)), radii };
  }
  const bone = offsetBetween(placeOf(joint), placeOf(humanoidSuccessor(joint)));
  const up = bone.clone().normalize().negate();
  const outward = up
    .clone()
    .cross(new Vector3(0, 0, 1))
    .normalize();
  const forward = outward.clone().cross(up);
  return {
    position: bone.multiplyScalar(a).addScaledVector(outward, b).addScaledVector(forward, c).toArray(),
    rotation: anglesOf(new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(outward, up, forward))),
    radii,
  };
}

/** A man's chest is his pectorals, with next to no fat over them. */
function withPectorals(design: Design): Design {
  const nipple = vertexAt(figure('male'), template.landmarks.nipple);
  const from = (joint: string, by: Vector): Vector =>
    offsetBetween(byId(design.joints, joint).position, nipple)
      .add(new Vector3(...by))
      .toArray();
  const lean = (id: string, y: number): [string, Partial<Metaball>] => [
    id,
    { position: from('upperChest', [-0.01, y, -0.02]), radii: [0.02, 0.012, 0.006] },
  ];
  const changes: [string, Partial<Metaball>][] = [
    [
      'leftPectoralisMajor',
      {
        position: from('upperChest', [-0.03, 0.04, -0.03]),
        rotation: [-0.25, 0, -1.35],
        radii: [0.058, 0.074, 0.03],
      },
    ],
    lean('leftBreastFat', 0.02),
    lean('leftMammaryGland', 0),
    lean('leftLowerBreastFat', -0.012),
  ];
  return changes.reduce((changed, [id, values]) => changeMetaball(changed, id, values, true), design);
}

function fitted(name: PresetName, start: Design): Design {
  const { design, rootMeanSquare } = fitDesign(template, figure(name), start);
  console.error(`${name}: ${(1000 * rootMeanSquare).toFixed(2)} mm along the rays`);
  return design;
}

const female = fitted('female', anatomyOn(joints, startOf));
const carried = (design: Design, from: PresetName, to: PresetName): Design =>
  carryDesign(template, design, figure(from), figure(to));
const male = fitted('male', withPectorals(carried(female, 'female', 'male')));
const athletic = fitted('athletic', carried(male, 'male', 'athletic'));
const designs = { female, male, athletic, heavy: fitted('heavy', carried(female, 'female', 'heavy')) };

const rows = ({ metaballs }: Design): string[] =>
  metaballs
    .filter(({ id }) => id in layout)
    .map(({ id, position, rotation, radii }) => {
      const numbers = [...position, ...rotation, ...radii].map((value) => Number(value.toFixed(4)) + 0);
      return `    "${id}": [${numbers.join(', ')}]`;
    });
const blocks = Object.entries(designs).map(
  ([name, design]) => `  "${name}": {\n${rows(design).join(',\n')}\n  }`,
);
writeFileSync(new URL('presets.json', import.meta.url), `{\n${blocks.join(',\n')}\n}\n`);
