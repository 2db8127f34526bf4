import { Triangle, Vector3 } from 'three';
import type { Vector } from '../../geometry/mesh';
import { valueAt } from '../../pattern/cloth-map';
import { turn, type Point } from '../../pattern/curve';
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

/** Nothing if the panel is not in the drape. The normal is that of the right side. */
export function placeOnCloth(
  drape: Lying,
  { panel, mirrored, point }: PatternPlace,
): { position: Vector; normal: Vector } | undefined {
  const map = clothMapOf(drape);
  const { pair, fold } = sourcePanel(drape, panel) ?? {};
  const index = map.draft.panels.findIndex(({ id }) => id === (mirrored && pair ? twinId(panel) : panel));
  if (index < 0) return undefined;
  let cut = point;
  if (mirrored && pair) cut = [-point[0], point[1]];
  else if (mirrored && fold !== undefined)
    cut = through(reflection(...foldOf(map.draft.panels[index])), point);
  const spot = map.spotAt(index, cut);
  const [a, b, c] = spot.corners.map((vertex) => new Vector3().fromArray(drape.positions, vertex * 3));
  return {
    position: valueAt(spot, drape.positions).toArray(),
    normal: Triangle.getNormal(a, b, c, new Vector3()).toArray(),
  };
}
