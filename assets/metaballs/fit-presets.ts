// Writes presets.json anew: `npx tsx assets/metaballs/fit-presets.ts`, after `npm run assets`.
import { readFileSync, writeFileSync } from 'node:fs';
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { anglesOf } from '../../src-core/body/pose';
import { jointsOf } from '../../src-core/body/template/measure';
import type { ShapePack } from '../../src-core/body/template/pack';
import { decodePack } from '../../src-core/body/template/pack-file';
import type { Vector } from '../../src-core/geometry/mesh';
import { anatomyOn, type Placement } from '../../src-core/metaballs/anatomy';
import type { Design, Metaball } from '../../src-core/metaballs/design';
import { fitDesign } from '../../src-core/metaballs/fit';
import { humanoidJoints, humanoidSuccessor } from '../../src-core/metaballs/humanoid';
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

function fitted(name: PresetName, start: Design): Design {
  const { design, rootMeanSquare } = fitDesign(template, figure(name), start);
  console.error(`${name}: ${(1000 * rootMeanSquare).toFixed(2)} mm along the rays`);
  return design;
}

const female = fitted('female', anatomyOn(joints, startOf));
const male = fitted('male', female);
const designs = { female, male, athletic: fitted('athletic', male), heavy: fitted('heavy', female) };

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
