import { Line3, MathUtils, Matrix3, Vector3 } from 'three';
import { jointsOf } from '../../body/template/measure';
import type { ShapePack } from '../../body/template/pack';
import { distance, vertexAt } from '../../body/vectors';
import { vertexNormals } from '../../geometry/normals';
import { quadsOf } from '../../geometry/subdivision';
import { groupsOf, type DesignJoint } from '../design';
import { humanoidSuccessor, isExtremity } from '../humanoid';
import { boneChange, indexOfJoint, offsetBetween } from '../skeleton';
import { carryPoints, growNet, neighboursOf, relax, setInfluences } from './net';
import type { JointMove, Neighbours, Net } from './net';

const { clamp, mapLinear, smoothstep } = MathUtils;

/** What the template's net is on any figure. Its joints are in the pack's order. */
interface HumanLayout extends Pick<Net, 'quads' | 'sampled' | 'skinJoints' | 'skinWeights'> {
  neighbours: Neighbours;
  /** The vertices that have rays, and those of the navel. */
  rays: number[];
  navel: number[];
}

/** On the unmorphed template, the metres over which sampled skin gives way to the head, a hand and a foot. */
const [NECK_BLEND, WRIST_BLEND, ANKLE_BLEND] = [
  [0.025, 0.075],
  [0.012, 0.07],
  [0.03, 0.1],
];
const NAVEL_RADIUS = 0.017;

/** The front of a thigh goes with its bone right up to the groin, or it would cave in when the hip is flexed. */
function stiffenThigh(weights: Float32Array, thighs: number[], outward: number, forward: number): void {
  const share = weights[thighs[0]] + weights[thighs[1]];
  if (share < 1e-4 || share > 0.999) return;
  const odds = MathUtils.lerp(1, 3.5 * (share / (1 - share)) ** 0.6, smoothstep(forward, -0.03, 0.04));
  // The crotch between them stays with the pelvis.
  const scale = MathUtils.lerp(0.6, odds, smoothstep(outward, 0.02, 0.1));
  for (const thigh of thighs) weights[thigh] *= scale;
}

function layOut(pack: ShapePack): HumanLayout {
  const { skinVertices, points } = pack;
  const quads = quadsOf(pack.triangles);
  const neighbours = neighboursOf(quads);
  const joints = new Map(jointsOf(pack, points).map(({ name, position }) => [name, position]));
  const vertices = [...Array(skinVertices).keys()];
  const sampled = Float32Array.from(vertices, (vertex) => {
    const [side, y, z] = vertexAt(points, vertex);
    const before = (from: string, to: string, [least, most]: number[]): number => {
      const along = offsetBetween(joints.get(from)!, joints.get(to)!).normalize();
      return smoothstep(offsetBetween([Math.abs(side), y, z], joints.get(to)!).dot(along), least, most);
    };
    let carried = 0;
    for (let k = vertex * 4; k < vertex * 4 + 4; k++)
      if (isExtremity(pack.joints[pack.skinJoints[k]].name)) carried += pack.skinWeights[k];
    const { name } = pack.joints[pack.skinJoints[vertex * 4]];
    const [, headY, headZ] = joints.get('head')!;
    // The jaw hangs in front of the neck, so the head's edge slopes down towards the throat.
    const belowHead = headY - y - 0.55 * (z - headZ);
    const share = /Arm|Hand/.test(name)
      ? before('leftLowerArm', 'leftHand', WRIST_BLEND)
      : /Leg|Foot/.test(name)
        ? before('leftLowerLeg', 'leftFoot', ANKLE_BLEND)
        : smoothstep(belowHead, NECK_BLEND[0], NECK_BLEND[1]);
    return share * (1 - smoothstep(carried, 0.2, 0.7));
  });
  const rays = vertices.filter((vertex) => sampled[vertex] > 0);

  const thighs = pack.joints.flatMap(({ name }, joint) => (name.endsWith('UpperLeg') ? [joint] : []));
  const hipDepth = joints.get('leftUpperLeg')![2];
  // Wider blends than the template's, since the cross-sections must turn gradually through a joint.
  const width = pack.joints.length;
  const dense = new Float32Array(skinVertices * width);
  for (let k = 0; k < skinVertices * 4; k++)
    dense[(k >> 2) * width + pack.skinJoints[k]] += pack.skinWeights[k];
  relax(dense, width, neighbours, rays, 5);
  for (const vertex of rays.filter((each) => points[each * 3 + 1] > joints.get('leftLowerLeg')![1] / 2))
    stiffenThigh(
      dense.subarray(vertex * width, (vertex + 1) * width),
      thighs,
      Math.abs(points[vertex * 3]),
      points[vertex * 3 + 2] - hipDepth,
    );
  const weights = { skinJoints: pack.skinJoints.slice(), skinWeights: pack.skinWeights.slice() };
  for (const vertex of rays)
    setInfluences(weights, vertex, [...dense.subarray(vertex * width, (vertex + 1) * width).entries()]);

  const navelPlace = vertexAt(points, pack.landmarks.navel);
  const navel = rays.filter((vertex) => distance(vertexAt(points, vertex), navelPlace) < NAVEL_RADIUS);
  return { quads, neighbours, sampled, rays, navel, ...weights };
}

const layouts = new WeakMap<ShapePack, HumanLayout>();

function layoutOf(pack: ShapePack): HumanLayout {
  if (!layouts.has(pack)) layouts.set(pack, layOut(pack));
  return layouts.get(pack)!;
}

/** The trunk is wider than it is deep, so its rays start from a sheet this share of its width, not from a line. */
const SHEET = 0.45;
/** The least cosine between a ray and the skin's normal. Folds that are steeper are eased open. */
const LEAST_FACING = 0.42;

export type HumanRays = Pick<Net, 'guide' | 'origins' | 'detail' | 'tangents'>;

/** The rays of a template figure: the edge loops of its trunk and limbs are the cross-sections. */
export function humanRays(pack: ShapePack, figure: Float32Array): HumanRays {
  const { neighbours, rays, navel, sampled, skinJoints, skinWeights } = layoutOf(pack);
  const joints = jointsOf(pack, figure);
  const at = (name: string): Vector3 => new Vector3(...joints.find((joint) => joint.name === name)!.position);
  const [hip, shoulder, neck, head] = ['leftUpperLeg', 'leftUpperArm', 'neck', 'head'].map(at);
  const belly = figure[pack.landmarks.navel * 3 + 2];
  const bones = joints.map(({ name }) => {
    if (/Arm|Leg/.test(name)) return new Line3(at(name), at(humanoidSuccessor(name)!));
    if (/Hand|Foot/.test(name))
      return new Line3(at(name.replace('Hand', 'LowerArm').replace('Foot', 'LowerLeg')), at(name));
    const throat = new Vector3(0, 0, 0.2 * (head.y - neck.y));
    return /neck|head|jaw/.test(name)
      ? new Line3(neck.clone().lerp(head, -0.4).add(throat), head)
      : undefined;
  });

  const guide = figure.slice(0, pack.skinVertices * 3);
  const [origins, tangents] = [guide.slice(), new Float32Array(guide.length)];
  const [point, part, sum, along] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  const near = new Set(
    rays.flatMap((v) => [v, ...neighbours.list.subarray(neighbours.starts[v], neighbours.starts[v + 1])]),
  );
  for (const vertex of near) {
    point.fromArray(guide, vertex * 3);
    sum.setScalar(0);
    along.setScalar(0);
    for (let k = vertex * 4; k < vertex * 4 + 4; k++) {
      const bone = bones[skinJoints[k]];
      if (bone) bone.closestPointToPoint(point, true, part);
      else {
        const y = clamp(point.y, hip.y, shoulder.y - 0.015);
        const waist = Math.sin(mapLinear(y, hip.y, shoulder.y, 0, Math.PI));
        const z = mapLinear(y, hip.y, shoulder.y, hip.z, shoulder.z);
        part.set(SHEET * point.x, y, z + 0.3 * waist * (belly - z));
      }
      sum.addScaledVector(part, skinWeights[k]);
      along.addScaledVector(bone?.delta(part).normalize() ?? part.set(0, -1, 0), skinWeights[k]);
    }
    sum.toArray(origins, vertex * 3);
    along.normalize().toArray(tangents, vertex * 3);
  }
  relax(origins, 3, neighbours, rays, 6);

  relax(guide, 3, neighbours, navel, 60);
  const detail = guide.map((value, i) => figure[i] - value);
  const triangles = pack.triangles.filter((_, i, all) => sampled[all[i - (i % 3)]] > 0);

  // Where a limb leaves the trunk, a ray from either's bone would graze the other. It looks out of the hollow instead.
  const outwards = relax(vertexNormals({ positions: guide, triangles }), 3, neighbours, rays, 10);
  const junction = new Float32Array(pack.skinVertices);
  for (const vertex of rays) {
    let limb = 0;
    for (let k = vertex * 4; k < vertex * 4 + 4; k++)
      if (/Arm|Leg|Hand|Foot/.test(joints[skinJoints[k]].name)) limb += skinWeights[k];
    junction[vertex] = smoothstep(Math.min(limb, 1 - limb), 0.02, 0.25);
  }
  for (const vertex of rays) {
    point.fromArray(guide, vertex * 3);
    const length = along
      .fromArray(origins, vertex * 3)
      .subVectors(point, along)
      .length();
    along.normalize().lerp(part.fromArray(outwards, vertex * 3).normalize(), 0.85 * junction[vertex]);
    point.sub(along.setLength(length * (1 - 0.3 * junction[vertex]))).toArray(origins, vertex * 3);
  }

  for (let round = 0; round < 10; round++) {
    const normals = vertexNormals({ positions: guide, triangles });
    const steep = rays.filter((vertex) => {
      point.fromArray(guide, vertex * 3).sub(part.fromArray(origins, vertex * 3));
      return (
        sampled[vertex] > 0.5 && point.normalize().dot(part.fromArray(normals, vertex * 3)) < LEAST_FACING
      );
    });
    relax(guide, 3, neighbours, steep, 2);
  }
  return { guide, origins, detail, tangents };
}

/** The points that carry eyes, lashes, teeth and tongue. */
export type Carriers = Pick<Net, 'guide' | 'places' | 'skinJoints' | 'skinWeights'>;

/** The template's net, moved from its figure's skeleton onto a design's. */
export function humanNet(
  pack: ShapePack,
  figure: Float32Array,
  { guide, origins, detail, tangents }: HumanRays,
  joints: readonly DesignJoint[],
): { net: Net; carriers: Carriers } {
  const layout = layoutOf(pack);
  const own = jointsOf(pack, figure);
  const numbers = own.map(({ name }) => indexOfJoint(joints, name));
  const moves = own.map(({ name, position }, index): JointMove => {
    const to = joints[numbers[index]].position;
    const next = own.findIndex((joint) => joint.name === humanoidSuccessor(name));
    const matrix =
      next < 0
        ? new Matrix3()
        : boneChange(
            offsetBetween(position, own[next].position),
            offsetBetween(to, joints[numbers[next]].position),
          ).matrix;
    return { from: position, to, matrix };
  });

  const { skinVertices } = pack;
  const groups = groupsOf({ joints });
  const groupOfJoint = joints.map(({ group }) => groups.indexOf(group));
  const skinJoints = layout.skinJoints.map((joint, k) => (layout.skinWeights[k] ? numbers[joint] : 0));
  const net: Net = {
    ...growNet(undefined, skinVertices, layout.quads.length / 4, groups.length),
    quads: layout.quads,
    guide: carryPoints(guide, layout, moves),
    origins: carryPoints(origins, layout, moves),
    sampled: layout.sampled,
    detail,
    tangents,
    skinJoints: skinJoints.slice(0, skinVertices * 4),
    skinWeights: layout.skinWeights.slice(0, skinVertices * 4),
    places: pack.points.slice(0, skinVertices * 3),
  };
  net.tubes.fill(-1);
  net.charts.fill(-1);
  net.skinWeights.forEach(
    (weight, k) => (net.shares[(k >> 2) * groups.length + groupOfJoint[skinJoints[k]]] += weight),
  );

  const end = figure.length / 3 - own.length;
  const rest = <List extends Float32Array | Uint16Array>(list: List, width: number): List =>
    list.slice(skinVertices * width, end * width) as List;
  const weights = { skinJoints: rest(layout.skinJoints, 4), skinWeights: rest(layout.skinWeights, 4) };
  return {
    net,
    carriers: {
      guide: carryPoints(rest(figure, 3), weights, moves),
      places: rest(pack.points, 3),
      skinJoints: rest(skinJoints, 4),
      skinWeights: weights.skinWeights,
    },
  };
}
