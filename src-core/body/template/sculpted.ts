import { Vector3 } from 'three';
import { sumOfLayers, type SculptLayer } from '../../sculpt/layers';
import { distance, nearestVertex, vertexAt } from '../vectors';
import type { LookPack } from './look-pack';
import type { ShapePack } from './pack';
import { displace, surfaceFrames } from './surface-frames';

/** What the finer levels of the skin need of a figure's sculpt. */
export interface Sculpted {
  /** All of the pack's points before the sculpt, and the skin's frames there. */
  base: Float32Array;
  frames: Float32Array;
  layers: SculptLayer[];
}

/** The level that shows all of a sculpt. */
export const levelOf = (sculpted: Pick<Sculpted, 'layers'> | undefined): number =>
  Math.max(0, ...(sculpted?.layers ?? []).map(({ level }) => level));

/** Of the distance between the eyes: the lids and the socket lie within this of an eye's centre. */
const SOCKET_REACH = 0.3;

function meanShift(points: Float32Array, base: Float32Array, vertices: number[]): Vector3 {
  const [sum, point] = [new Vector3(), new Vector3()];
  for (const vertex of vertices)
    sum.add(point.fromArray(points, vertex * 3)).sub(point.fromArray(base, vertex * 3));
  return sum.divideScalar(vertices.length || 1);
}

function shift(points: Float32Array, vertex: number, by: Vector3): void {
  new Vector3()
    .fromArray(points, vertex * 3)
    .add(by)
    .toArray(points, vertex * 3);
}

/** The points of the left and the right eye's joints, where there are such. */
function eyePoints(pack: ShapePack): number[] {
  const first = pack.points.length / 3 - pack.joints.length;
  const eyes = ['leftEye', 'rightEye'].map((eye) => pack.joints.findIndex(({ name }) => name === eye));
  return eyes.includes(-1) ? [] : eyes.map((joint) => first + joint);
}

/** The coarse skin with its layers on. The skeleton stays, but each eye's joint goes with its socket. */
export function sculptPoints(
  pack: ShapePack,
  base: Float32Array,
  layers: SculptLayer[],
): { points: Float32Array; sculpted: Sculpted } {
  const frames = surfaceFrames(pack, base);
  const points = displace(base.slice(), frames, sumOfLayers(layers, []));
  const eyes = eyePoints(pack);
  for (const eye of eyes) {
    const reach = SOCKET_REACH * distance(vertexAt(base, eyes[0]), vertexAt(base, eyes[1]));
    const centre = vertexAt(base, eye);
    const socket = [...Array(pack.skinVertices).keys()].filter(
      (vertex) => distance(vertexAt(base, vertex), centre) < reach,
    );
    shift(points, eye, meanShift(points, base, socket));
  }
  return { points, sculpted: { base, frames, layers } };
}

const nearestSkin = new WeakMap<LookPack['parts'], Map<number, number>>();

/** The points with those that carry the parts moved too: eyes and teeth as they are, and lashes with the lids. */
export function carryParts(
  pack: ShapePack,
  { parts }: LookPack,
  sculpt: Float32Array,
  { base }: Sculpted,
): Float32Array {
  const points = sculpt.slice();
  const nearest = nearestSkin.get(parts) ?? new Map<number, number>();
  nearestSkin.set(parts, nearest);
  const skinBy = (point: number): number => {
    if (!nearest.has(point))
      nearest.set(point, nearestVertex(pack.points, vertexAt(pack.points, point), pack.skinVertices));
    return nearest.get(point)!;
  };
  const carriersOf = (...names: (keyof typeof parts)[]): number[] =>
    [...new Set(names.flatMap((name) => [...parts[name].carriers]))].filter(
      (point) => point >= pack.skinVertices,
    );

  const [left, right] = eyePoints(pack).map((eye) => meanShift(sculpt, base, [eye]));
  for (const point of carriersOf('eyes', 'corneas')) shift(points, point, base[point * 3] > 0 ? left : right);
  for (const point of carriersOf('lashes')) shift(points, point, meanShift(sculpt, base, [skinBy(point)]));
  const mouth = carriersOf('teeth', 'tongue');
  const withMouth = meanShift(sculpt, base, mouth.map(skinBy));
  for (const point of mouth) shift(points, point, withMouth);
  return points;
}
