import type { TriangleMesh, Vector } from '../../geometry/mesh';
import type { Joint, Tape, TapeName } from '../body';
import type { SizeName } from '../parameters';
import { armTapes, girth, heightTape, legTapes, levelGirth, shoulderTape, TRUNK_REACH } from '../tapes';
import type { Limb } from '../tapes';
import { between, boundsOf, direction, vertexAt } from '../vectors';
import type { LandmarkName, ShapePack } from './pack';

export function jointsOf(pack: ShapePack, points: Float32Array): Joint[] {
  const first = points.length / 3 - pack.joints.length;
  return pack.joints.map((joint, index) => ({ ...joint, position: vertexAt(points, first + index) }));
}

/** The height of the rearmost point, eased over half a millimetre so that it never jumps between vertices. */
function seatHeight(pack: ShapePack, points: Float32Array): number {
  let rearmost = Infinity;
  for (const v of pack.patches.buttock) rearmost = Math.min(rearmost, points[v * 3 + 2]);
  let sum = 0;
  let total = 0;
  for (const v of pack.patches.buttock) {
    const weight = Math.exp((rearmost - points[v * 3 + 2]) / 0.0005);
    sum += weight * points[v * 3 + 1];
    total += weight;
  }
  return sum / total;
}

function lowestOf(patch: Uint16Array, points: Float32Array): Vector {
  return vertexAt(
    points,
    patch.reduce((best, v) => (points[v * 3 + 1] < points[best * 3 + 1] ? v : best)),
  );
}

/** The lowest height at which a level cut joins arm and trunk: edges are added from below until they connect. */
function armpitHeight({ armpitEdges, landmarks }: ShapePack, points: Float32Array): number {
  const parents = new Int32Array(points.length / 3).fill(-1);
  const root = (vertex: number): number => {
    return parents[vertex] < 0 ? vertex : (parents[vertex] = root(parents[vertex]));
  };
  const edges = Array.from({ length: armpitEdges.length / 2 }, (_, edge) => {
    const [a, b] = [armpitEdges[edge * 2], armpitEdges[edge * 2 + 1]];
    return { a, b, top: Math.max(points[a * 3 + 1], points[b * 3 + 1]) };
  });
  for (const { a, b, top } of edges.sort((one, other) => one.top - other.top)) {
    if (root(a) !== root(b)) parents[root(b)] = root(a);
    if (root(landmarks.flank) === root(landmarks.innerArm)) return top;
  }
  throw new Error('The template’s armpit edges do not join its arm to its trunk');
}

/** Cuts through the arms lie beyond the shoulder tips, and so outside the tape. */
function trunkTape(pack: ShapePack, points: Float32Array, height: number): Tape {
  const trunk = { positions: points, triangles: pack.regions.trunk };
  const reach = 0.9 * points[pack.landmarks.leftShoulderTip * 3];
  const depth = points[pack.landmarks.waist * 3 + 2];
  return levelGirth(trunk, [0, height, depth], reach) ?? { value: 0, height };
}

export function measureSize(pack: ShapePack, points: Float32Array, name: SizeName): Tape {
  if (name === 'stature') {
    const { low, high } = boundsOf(points, pack.skinVertices);
    return heightTape([high[0] + 0.04, high[1], 0], low[1]);
  }
  if (name === 'hip') return trunkTape(pack, points, seatHeight(pack, points));
  if (name === 'waist') return trunkTape(pack, points, points[pack.landmarks.waist * 3 + 1]);
  // On a very heavy man the armpits hang below the nipples, and the tape passes just under them.
  const nipple = points[pack.landmarks.nipple * 3 + 1];
  return trunkTape(pack, points, Math.min(nipple, armpitHeight(pack, points) - 0.004));
}

export function measureTemplate(pack: ShapePack, points: Float32Array): Record<TapeName, Tape> {
  const at = (name: LandmarkName): Vector => vertexAt(points, pack.landmarks[name]);
  const region = (name: keyof ShapePack['regions']): TriangleMesh => ({
    positions: points,
    triangles: pack.regions[name],
  });
  const joints = new Map(jointsOf(pack, points).map(({ name, position }) => [name, position]));
  const limb = (name: 'arm' | 'leg', ...names: string[]): Limb => {
    const [root, middle, end] = names.map((joint) => joints.get(joint)!);
    return { mesh: region(name), root, middle, end };
  };

  const stature = measureSize(pack, points, 'stature');
  const crotch = lowestOf(pack.patches.midline, points);
  const [, rise, forward] = direction(at('nape'), at('throat'));
  const neckPlane = { origin: between(at('nape'), at('throat'), 0.5), normal: [0, forward, -rise] as Vector };
  neckPlane.origin[1] = Math.max(neckPlane.origin[1], at('neckSide')[1] - 0.012);
  const chest = measureSize(pack, points, 'chest');
  const underBreast = Math.min(
    at('underbust')[1],
    chest.height - 0.02,
    lowestOf(pack.patches.breast, points)[1] - 0.004,
  );
  return {
    stature,
    chest,
    underbust: trunkTape(pack, points, underBreast),
    waist: measureSize(pack, points, 'waist'),
    navelWaist: trunkTape(pack, points, at('navel')[1]),
    hip: measureSize(pack, points, 'hip'),
    crotchHeight: heightTape(crotch, stature.height - stature.value),
    shoulderWidth: shoulderTape(at('leftShoulderTip'), at('nape'), at('rightShoulderTip')),
    neck: { ...girth(region('neck'), neckPlane, TRUNK_REACH * stature.value), height: at('neckSide')[1] },
    ...armTapes(
      limb('arm', 'leftUpperArm', 'leftLowerArm', 'leftHand'),
      at('leftShoulderTip'),
      stature.value,
    ),
    ...legTapes(limb('leg', 'leftUpperLeg', 'leftLowerLeg', 'leftFoot'), crotch[1], stature.value),
  } as Record<TapeName, Tape>;
}
