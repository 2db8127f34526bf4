import type { Skeleton } from '../body/body';
import { surveyMesh } from '../body/mesh-body';
import type { Limb, Tapes } from '../body/tapes';
import type { TriangleMesh } from '../geometry/mesh';
import { SIDES } from './bones';
import { trianglesWhere } from './mesh-graph';

/**
 * The tapes of a scan. Its parts are known, so an arm that touches the trunk stays out of the chest, and each thigh out
 * of the other. The trunk is measured as it was scanned, and the limbs at rest.
 */
export function measureScan(scanned: TriangleMesh, rest: Float32Array, skeleton: Skeleton): Tapes {
  const { joints, skinJoints, skinWeights } = skeleton;
  const { triangles } = scanned;
  const find = (name: string): number => joints.findIndex((joint) => joint.name === name);
  const hangsFrom = (joint: number, root: number): boolean =>
    joint >= 0 && (joint === root || hangsFrom(joints[joint].parent, root));
  const sharesOf = (...roots: string[]): Float32Array => {
    const within = joints.map((_, joint) => roots.some((root) => hangsFrom(joint, find(root))));
    const shares = new Float32Array(rest.length / 3);
    skinWeights.forEach((weight, slot) => within[skinJoints[slot]] && (shares[slot >> 2] += weight));
    return shares;
  };
  const limb = (names: string[], least: number): Limb | undefined => {
    if (names.some((name) => find(name) < 0)) return undefined;
    const shares = sharesOf(names[0]);
    const own = trianglesWhere(triangles, (a, b, c) => Math.max(shares[a], shares[b], shares[c]) > least);
    const [root, middle, end] = names.map((name) => joints[find(name)].position);
    return { mesh: { positions: rest, triangles: own }, root, middle, end };
  };
  const inArms = sharesOf('leftUpperArm', 'rightUpperArm');
  const trunk = trianglesWhere(triangles, (a, b, c) => Math.max(inArms[a], inArms[b], inArms[c]) < 0.5);
  return surveyMesh(
    { positions: rest, triangles },
    {
      trunk: { positions: scanned.positions, triangles: trunk },
      arms: SIDES.map(([side]) => limb([`${side}UpperArm`, `${side}LowerArm`, `${side}Hand`], 0.5)),
      legs: SIDES.map(([side]) => limb([`${side}UpperLeg`, `${side}LowerLeg`, `${side}Foot`], 0.05)),
    },
  ).tapes;
}
