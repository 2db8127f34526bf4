import { BufferAttribute, BufferGeometry, DoubleSide, Line3, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { frameCount, frameOf, type Clip } from '../../src-core/motion/clip';
import { poseOf } from '../../src-core/motion/posture';
import { sides, type Rig } from '../../src-core/motion/rig';

/**
 * How deep the arms' skin is in that of trunk and thighs, in every `step`th frame. It knows nothing of the solver's
 * spheres and field: a vertex of the posed mesh is inside if most rays from it first meet a triangle from behind.
 * The upper half of the upper arm is left out.
 */
export function armDepths(rig: Rig, clip: Clip, step = 1): number[] {
  const { positions, triangles } = rig.rest;
  const nameAt = (vertex: number) => rig.joints[rig.skeleton.skinJoints[4 * vertex]].name;
  const isTrunk = (vertex: number) =>
    /^(hips|spine|chest|upperChest)$|UpperLeg$|Shoulder$/.test(nameAt(vertex));
  const trunk = triangles.filter((_, at) => [0, 1, 2].every((k) => isTrunk(triangles[at - (at % 3) + k])));
  const probes = sides.flatMap((side) => {
    const arm = rig.branch(`${side}UpperArm`);
    const bone = new Line3(rig.restPosition(`${side}UpperArm`), rig.restPosition(`${side}LowerArm`));
    return [...Array(positions.length / 3).keys()].filter((vertex) => {
      const joint = rig.skeleton.skinJoints[4 * vertex];
      if (joint !== arm[0]) return arm.includes(joint) && (joint === arm[1] || vertex % 6 === 0);
      return bone.closestPointToPointParameter(new Vector3().fromArray(positions, 3 * vertex), false) > 0.5;
    });
  });
  const attribute = new BufferAttribute(positions.slice(), 3);
  const tree = new MeshBVH(
    new BufferGeometry().setAttribute('position', attribute).setIndex(new BufferAttribute(trunk, 1)),
  );
  const ways = [0, 1, 2].flatMap((axis) => [1, -1].map((sign) => new Vector3().setComponent(axis, sign)));
  const isInside = (point: Vector3) => {
    let misses = 0;
    return ways.every((way) => {
      const hit = tree.raycastFirst(new Ray(point, way), DoubleSide);
      return (hit && hit.face.normal.dot(way) > 0) || ++misses < 3;
    });
  };
  const depths = [];
  for (let frame = 0; frame < frameCount(clip); frame += step) {
    attribute.array.set(rig.body.surface(poseOf(clip.joints, frameOf(clip, frame))).positions);
    tree.refit();
    const inside = probes
      .map((vertex) => new Vector3().fromBufferAttribute(attribute, vertex))
      .filter(isInside);
    depths.push(Math.max(0, ...inside.map((point) => tree.closestPointToPoint(point).distance)));
  }
  return depths;
}
