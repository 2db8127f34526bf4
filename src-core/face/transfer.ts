import { Box3, MathUtils, Matrix3, Triangle, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import type { Deformation, Region, SetUp } from './face';
import { latticeFitter, shapeOf } from './fitting';
import {
  around,
  grown,
  HEAD_REGION,
  landmarkNames,
  neighboursOf,
  spreadDistances,
  type FacePack,
  type Head,
  type LandmarkName,
} from './head';
import { latticeOf } from './lattice';
import { emptyRegion, surfaceFinder } from './regions';
import { landmarkWarp, type Landmarks } from './warp';

/** Metres below the template's chin at which the face ends. */
const NECK = 0.1;
/** Passes that soften the step between the lips, which never falls along the other mesh's edges. */
const SMOOTHING = 2;

/** The template's head without the linings of its mouth and eyes, which face inwards. */
function outerSkin({ positions, triangles }: Head, lowest: number): Head {
  const [face, normal, out] = [new Triangle(), new Vector3(), new Vector3()];
  const kept: number[] = [];
  for (let t = 0; t < triangles.length; t += 3) {
    [face.a, face.b, face.c].forEach((corner, k) => corner.fromArray(positions, triangles[t + k] * 3));
    out.set(face.a.x, 0, face.a.z - 0.05).normalize();
    if (face.a.y > lowest && face.getNormal(normal).dot(out) > -0.4)
      kept.push(...triangles.subarray(t, t + 3));
  }
  return { positions, triangles: Uint32Array.from(kept) };
}

/** The vertices that edges lead to from one. */
function pieceAround(head: Head, start: number): Set<number> {
  const [piece, neighbours] = [new Set([start]), neighboursOf(head)];
  for (const vertex of piece) for (const other of around(neighbours, vertex)) piece.add(other);
  return piece;
}

/**
 * Where lips touch, position cannot tell the upper from the lower, but the way along the surface can. This moves each
 * vertex there, in the template's frame, clearly onto the front of its own lip.
 */
function partLips({ triangles }: Head, warped: Vector3[], line: Vector3): void {
  const positions = new Float32Array(warped.length * 3);
  warped.forEach((point, vertex) => point.toArray(positions, vertex * 3));
  const [fromAbove, fromBelow] = [1, -1].map((side) => {
    const seeds = [...warped.keys()].filter((vertex) => {
      const { x, y, z } = warped[vertex];
      return (
        Math.abs(x) < 0.03 &&
        Math.abs(side * (y - line.y) - 0.012) < 0.005 &&
        z > line.z - 0.006 - 0.4 * Math.abs(x)
      );
    });
    return spreadDistances({ positions, triangles }, seeds, 0.1);
  });
  warped.forEach((point, vertex) => {
    const height = Math.abs(point.y - line.y);
    const side = MathUtils.clamp((fromBelow[vertex] - fromAbove[vertex]) / 0.004, -1, 1);
    const share = (1 - MathUtils.smoothstep(Math.abs(point.x), 0.018, 0.026)) * Math.abs(side);
    if (height > 0.012 || point.z < line.z - 0.035) return;
    const lipFront = line.z + 0.003 - 26 * point.x ** 2;
    point.y = MathUtils.lerp(point.y, line.y + Math.sign(side) * Math.max(height, 0.004), share);
    point.z = MathUtils.lerp(point.z, Math.max(point.z, lipFront), share);
  });
}

/**
 * The template's set-up on another head. Each vertex takes the stiffness and the moves of the place on the template
 * that the landmarks lead it to, and the lattices are fitted to those anew.
 * @param marks A vertex of `head` for each landmark.
 */
export function transferSetUp(
  template: Head,
  pack: FacePack,
  head: Head,
  marks: Record<LandmarkName, number>,
): SetUp {
  const pointOf = ({ positions }: Head, vertex: number): Vector3 =>
    new Vector3().fromArray(positions, vertex * 3);
  const placesOn = (on: Head, vertices: typeof marks): Landmarks =>
    Object.fromEntries(landmarkNames.map((name) => [name, pointOf(on, vertices[name])])) as Landmarks;
  const theirs = placesOn(template, pack.landmarks);
  const { similarity, warp } = landmarkWarp(placesOn(head, marks), theirs);
  const back = similarity.clone().invert();
  const backwards = new Matrix3().setFromMatrix4(back);
  const find = surfaceFinder(outerSkin(template, theirs.chin.y - NECK));
  const warped = Array.from({ length: head.positions.length / 3 }, (_, vertex) =>
    warp(pointOf(head, vertex)),
  );
  partLips(head, warped, theirs.lipLine);
  const places = warped.map((point) => (point.y > theirs.chin.y - NECK ? find(point) : []));
  const [skin, neighbours] = [pieceAround(head, marks.noseTip), neighboursOf(head)];

  /** The template's values, `width` to a vertex, at some vertices of the head, and zero at the others. */
  function sample(
    values: Float32Array,
    width: number,
    vertices: Iterable<number>,
    passes: number,
  ): Float32Array {
    let sampled = new Float32Array(places.length * width);
    for (const vertex of vertices)
      for (const [source, weight] of places[vertex])
        for (let k = 0; k < width; k++) sampled[vertex * width + k] += weight * values[source * width + k];
    for (let pass = 0; pass < passes; pass++) {
      const smoother = sampled.map((value) => value / 2);
      for (const vertex of vertices) {
        const [first, end] = [neighbours.starts[vertex], neighbours.starts[vertex + 1]];
        for (let i = first; i < end; i++)
          for (let k = 0; k < width; k++)
            smoother[vertex * width + k] += sampled[neighbours.vertices[i] * width + k] / (2 * (end - first));
      }
      sampled = smoother;
    }
    return sampled;
  }

  function carry(region: Region): Region {
    const lattice = latticeOf(template, region);
    const made = { ...emptyRegion(region.name, head), points: region.points, fade: 0 };
    if (region.name.startsWith('eye_')) {
      // An eyeball is a piece of its own, where the template has one.
      const socket = new Box3(new Vector3(...lattice.low), new Vector3(...lattice.placeOf([1, 1, 1])));
      const seed = warped.findIndex((point, vertex) => !skin.has(vertex) && socket.containsPoint(point));
      const ball = seed < 0 ? [] : [...pieceAround(head, seed)];
      const fits = ball.every((vertex) => socket.distanceToPoint(warped[vertex]) < 0.02);
      const vertices = Uint32Array.from(fits ? ball : []).sort();
      return { ...made, vertices, stiffness: new Float32Array(vertices.length) };
    }
    const mobility = new Float32Array(template.positions.length / 3);
    region.vertices.forEach((vertex, i) => (mobility[vertex] = lattice.mobility[i]));
    const candidates = region.name === HEAD_REGION ? [...places.keys()] : [...skin];
    const rough = sample(mobility, 1, candidates, 0);
    const vertices = grown(
      head,
      candidates.filter((vertex) => rough[vertex] > 1e-3),
      SMOOTHING + 1,
    );
    const gives = sample(mobility, 1, vertices, SMOOTHING);
    const stiffness = Float32Array.from(vertices, (vertex) => Math.min(1, Math.max(0, 1 - gives[vertex])));
    const carried: Region = { ...made, vertices, stiffness };
    if (!region.pivot) return carried;
    const { low, size } = latticeOf(head, carried);
    const pivot = new Vector3(...lattice.pivot).applyMatrix4(back).toArray();
    return { ...carried, pivot: pivot.map((at, axis) => (at - low[axis]) / size[axis]) as Vector };
  }

  const pairs = new Map(
    pack.regions.flatMap((from) => {
      const to = carry(from);
      return to.vertices.length ? [[from.name, { from, to, fit: latticeFitter([latticeOf(head, to)]) }]] : [];
    }),
  );
  const refitted = (deformation: Deformation): Deformation[] => {
    const pair = pairs.get(deformation.region);
    if (!pair) return [];
    const moves = shapeOf(latticeOf(template, pair.from), deformation);
    const shape = sample(moves, 3, pair.to.vertices, SMOOTHING);
    const move = new Vector3();
    for (const vertex of pair.to.vertices)
      move
        .fromArray(shape, vertex * 3)
        .applyMatrix3(backwards)
        .toArray(shape, vertex * 3);
    const [fitted] = pair.fit(shape);
    if (!deformation.turn) return [fitted];
    const turn = move
      .fromArray(deformation.turn)
      .applyMatrix3(backwards)
      .setLength(Math.hypot(...deformation.turn));
    return [{ ...fitted, turn: turn.toArray() }];
  };
  return {
    regions: [...pairs.values()].map(({ to }) => to),
    actions: pack.actions
      .map(({ name, deformations, opposite }) => ({
        name,
        deformations: deformations.flatMap(refitted),
        ...(opposite && { opposite: opposite.flatMap(refitted) }),
      }))
      .filter(({ deformations }) => deformations.length),
  };
}
