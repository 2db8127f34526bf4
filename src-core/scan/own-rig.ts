import { Vector3 } from 'three';
import type { Joint, Skeleton } from '../body/body';
import { gather } from '../geometry/normals';
import { isHumanoidJoint } from '../metaballs/humanoid';
import { guessMapping, missingJoints } from '../motion/capture/mapping';
import type { Mapping } from '../motion/capture/schema';
import { placeOf } from './bones';
import { lighten } from './detail';
import { stood, type RiggedScan } from './rig-scan';
import type { ScanJoint, ScanMesh } from './schema';
import { bearingFrom, standing } from './upright';

/** The joint that plays each humanoid one: by VRM's own names, or as for a captured clip. */
function humanoidMap(joints: readonly Joint[]): Mapping {
  const named = Object.fromEntries(
    joints.flatMap(({ name }, joint) => (isHumanoidJoint(name) ? [[name, joint]] : [])),
  );
  if (!missingJoints(named).length) return named;
  const bones = joints.map(({ name, parent, position }) => ({
    name,
    parent,
    offset: new Vector3(...position).sub(new Vector3(...(joints[parent]?.position ?? []))).toArray(),
  }));
  const rotations = new Float32Array(4 * bones.length).map((_, at) => Number(at % 4 === 3));
  return guessMapping({ bones, frameTime: 1, rotations, positions: new Float32Array() });
}

/** The hips come first, as motion needs. What they hang from, such as an armature's root, becomes part of them. */
function fromHips(joints: readonly Joint[], mapping: Mapping): { kept: ScanJoint[]; numbers: number[] } {
  const hips = mapping.hips!;
  const above = new Set<number>();
  for (let joint = hips; joint >= 0; joint = joints[joint].parent) above.add(joint);
  const order = [hips, ...[...joints.keys()].filter((joint) => !above.has(joint))];
  const numbers = joints.map((_, joint) => Math.max(0, order.indexOf(joint)));
  const names = new Map(Object.entries(mapping).map(([name, joint]) => [joint, name]));
  const kept = order.map((joint): ScanJoint => {
    const { name, parent, position } = joints[joint];
    return {
      name: names.get(joint) ?? `joint${joint}`,
      ...(!names.has(joint) && name && { label: name }),
      parent: joint === hips ? -1 : (numbers[parent] ?? 0),
      position,
    };
  });
  return { kept, numbers };
}

/** A mesh with the skeleton and weights that its file gave it, if those are a humanoid's. Its surface is not cleaned. */
export async function keepRig(mesh: ScanMesh, skeleton: Skeleton): Promise<RiggedScan | undefined> {
  const mapping = humanoidMap(skeleton.joints);
  if (missingJoints(mapping).length || mapping.head === undefined || mapping.spine === undefined)
    return undefined;
  const { kept, numbers } = fromHips(skeleton.joints, mapping);
  const at = (name: string): Vector3 => placeOf(kept, name);
  const up = at('head').sub(at('leftFoot').lerp(at('rightFoot'), 0.5));
  const bearing = bearingFrom(up, at('leftUpperLeg').sub(at('rightUpperLeg')));
  const { matrix, unit, insideOut, changes } = standing(mesh, bearing);
  const { light, sources, detail } = await lighten(stood(mesh, matrix, insideOut));
  const [skinJoints, { skinWeights }] = [skeleton.skinJoints.map((joint) => numbers[joint]), skeleton];
  const rig = {
    joints: kept.map((joint) => ({
      ...joint,
      position: new Vector3(...joint.position).applyMatrix4(matrix).toArray(),
    })),
    own: sources
      ? { skinJoints: gather(skinJoints, sources, 4), skinWeights: gather(skinWeights, sources, 4) }
      : { skinJoints, skinWeights },
    unit,
  };
  changes.push(`kept on its own rig of ${kept.length} joints`);
  return { recipe: { kind: 'mesh', ...light, ...(detail && { detail }), rig }, changes };
}
