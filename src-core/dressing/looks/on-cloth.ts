import { Triangle, Vector3 } from 'three';
import type { Vector } from '../../geometry/mesh';
import { Surface } from '../../geometry/surface';
import { valueAt, type Spot } from '../../pattern/cloth-map';
import { distance, turn, type Point } from '../../pattern/curve';
import { twinId, type DraftPanel } from '../../pattern/draft';
import { reflection, through } from '../../pattern/plane';
import type { Drape } from '../garment';
import { clothMapOf, sourcePanel } from './appearance';

type Lying = Omit<Drape, 'wornOn'>;

/** A point of a panel as it is drawn. `mirrored` means its twin in a pair, or across the fold. */
export interface PatternPlace {
  panel: string;
  mirrored: boolean;
  point: Point;
}

/** An opened panel's outline starts at one end of its fold, and is at the other half way round. */
function foldOf({ loops: [outline] }: DraftPanel): [Point, Point] {
  return [outline[0].curve.points[0], outline[outline.length / 2].curve.points[0]];
}

export function patternPlaceAt(drape: Lying, triangle: number, position: Vector): PatternPlace {
  const map = clothMapOf(drape);
  const { panel, point } = map.patternAt(triangle, drape.positions, new Vector3(...position));
  const cut = map.draft.panels[panel];
  const { id, pair, fold } = sourcePanel(drape, cut.id)!;
  let [drawn, mirrored] = [point, cut.id !== id];
  if (fold !== undefined) {
    const [a, b] = foldOf(cut);
    const half = cut.loops[0].slice(0, cut.loops[0].length / 2).flatMap(({ curve }) => curve.points);
    const across = turn(a, b, point) * half.reduce((sum, each) => sum + turn(a, b, each), 0) < 0;
    if (across) drawn = through(reflection(a, b), point);
    if (!pair) mirrored = across;
  }
  return { panel: id, mirrored, point: cut.id === id ? drawn : [-drawn[0], drawn[1]] };
}

/** Nothing if the panel is not in the drape. */
export function spotOf(drape: Lying, { panel, mirrored, point }: PatternPlace): Spot | undefined {
  const map = clothMapOf(drape);
  const { pair, fold } = sourcePanel(drape, panel) ?? {};
  const index = map.draft.panels.findIndex(({ id }) => id === (mirrored && pair ? twinId(panel) : panel));
  if (index < 0) return undefined;
  if (mirrored && pair) return map.spotAt(index, [-point[0], point[1]]);
  const across = mirrored && fold !== undefined;
  return map.spotAt(index, across ? through(reflection(...foldOf(map.draft.panels[index])), point) : point);
}

/** The normal is that of the right side. */
export function placeAt(spot: Spot, positions: Float32Array): { position: Vector; normal: Vector } {
  const [a, b, c] = spot.corners.map((vertex) => new Vector3().fromArray(positions, vertex * 3));
  return {
    position: valueAt(spot, positions).toArray(),
    normal: Triangle.getNormal(a, b, c, new Vector3()).toArray(),
  };
}

export function placeOnCloth(drape: Lying, place: PatternPlace): ReturnType<typeof placeAt> | undefined {
  const spot = spotOf(drape, place);
  return spot && placeAt(spot, drape.positions);
}

/** A straight stretch within one side of one panel. */
export interface ClothRun extends Omit<PatternPlace, 'point'> {
  ends: [Point, Point];
}

const TAPE_STEP = 0.01;
const HALVINGS = 8;
const surfaces = new WeakMap<Float32Array, Surface>();

/** The way from one place on the cloth to another. It is straight in each panel, and changes panel beside the chord. */
export function runsOnCloth(drape: Lying, from: PatternPlace, to: PatternPlace): ClothRun[] {
  const together = (a: PatternPlace, b: PatternPlace): boolean =>
    a.panel === b.panel && a.mirrored === b.mirrored;
  const run = ({ panel, mirrored, point }: PatternPlace, end: PatternPlace): ClothRun => ({
    panel,
    mirrored,
    ends: [point, end.point],
  });
  const ends = [from, to].map((place) => placeOnCloth(drape, place));
  if (together(from, to) || !ends.every((end) => end !== undefined))
    return together(from, to) ? [run(from, to)] : [];

  const { positions, mesh } = drape;
  if (!surfaces.has(positions))
    surfaces.set(positions, new Surface({ positions, triangles: mesh.triangles }));
  const [start, end] = ends.map(({ position }) => new Vector3(...position));
  // The chord passes under the cloth, where the nearest point would jump. An arc along the normals stays close to it.
  const bulge = new Vector3(...ends[0].normal)
    .add(new Vector3(...ends[1].normal))
    .multiplyScalar(start.distanceTo(end) / 2);
  const beside = (share: number): PatternPlace => {
    const { triangle, point } = surfaces.get(positions)!.nearest(
      start
        .clone()
        .lerp(end, share)
        .addScaledVector(bulge, share * (1 - share)),
    )!;
    return patternPlaceAt(drape, triangle, point.toArray());
  };
  const runs: ClothRun[] = [];
  const steps = Math.ceil(start.distanceTo(end) / TAPE_STEP);
  let first = from;
  for (let step = 1; step <= steps; step++) {
    if (together(first, beside(step / steps))) continue;
    let [low, high] = [(step - 1) / steps, step / steps];
    for (let round = 0; round < HALVINGS; round++) {
      if (together(first, beside((low + high) / 2))) low = (low + high) / 2;
      else high = (low + high) / 2;
    }
    if (together(first, beside(low))) runs.push(run(first, beside(low)));
    first = beside(high);
  }
  return [...runs, ...(together(first, to) ? [run(first, to)] : [])].filter(
    (each) => distance(...each.ends) > 1e-3,
  );
}
