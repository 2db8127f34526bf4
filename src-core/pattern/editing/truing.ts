import { curveLength, distance, pointAt, signedArea, tangentAt, type Point } from '../curve';
import { isStraight } from '../paths';
import type { Panel } from '../pattern';
import { angleBetween, plus, rotation, scaled, through } from '../plane';
import type { Bench } from './bench';
import { alongChord, setCurveKind } from './edges';
import { setEdgeLength } from './moving';
import { polygonOf } from './panels';

/** An edge as it is walked: from its start, or backwards from its end. */
export interface Walked {
  panel: string;
  edge: string;
  backwards: boolean;
}

/** Makes the second edge as long as the first, by moving the end at which the walk finishes. */
export function trueLength(bench: Bench, still: Walked, walked: Walked): void {
  const length = curveLength(bench.curve(bench.panel(still.panel), still.edge));
  setEdgeLength(bench, bench.panel(walked.panel), walked.edge, length, walked.backwards ? 'start' : 'end');
}

interface Corner {
  panel: Panel;
  /** The edge that runs on from the seam. */
  neighbour: string;
  /** Whether it is the neighbour's start that lies at the corner. */
  atStart: boolean;
  /** Within the cloth. */
  angle: number;
  /** The way that the neighbour turns to widen that angle. */
  widening: number;
}

function cornerOf(bench: Bench, { panel: id, edge, backwards }: Walked, far: boolean): Corner {
  const panel = bench.panel(id);
  const { edges, index } = bench.site(panel, edge);
  if (edges !== panel.outline) bench.refuse(panel, 'only the outline’s corners can be trued');
  const atStart = far !== backwards;
  const neighbour = edges.at(atStart ? (index + 1) % edges.length : index - 1)!.id;
  const [arriving, leaving] = (atStart ? [edge, neighbour] : [neighbour, edge]).map((each, end) =>
    tangentAt(bench.curve(panel, each), 1 - end),
  );
  const winding = Math.sign(signedArea(polygonOf(bench, panel)));
  return {
    panel,
    neighbour,
    atStart,
    angle: Math.PI - winding * angleBetween(arriving, leaving),
    widening: atStart ? -winding : winding,
  };
}

/** How far from straight the edges run across one end of a seam, once it is sewn. */
export function kinkAt(bench: Bench, still: Walked, walked: Walked, far: boolean): number {
  return cornerOf(bench, still, far).angle + cornerOf(bench, walked, far).angle - Math.PI;
}

/** Curves the edges on both sides of a seam's end, so that they run smoothly over it. */
export function trueCorner(bench: Bench, still: Walked, walked: Walked, far: boolean): void {
  const kink = kinkAt(bench, still, walked, far);
  if (Math.abs(kink) < 0.005) return;
  if (Math.abs(kink) > Math.PI / 3)
    bench.refuse(bench.panel(still.panel), 'the edges meet there in a corner, not in a curve to be smoothed');
  const corners = [still, walked]
    .map((each) => cornerOf(bench, each, far))
    .filter(({ panel, neighbour }) => neighbour !== panel.fold);
  for (const { panel, neighbour, atStart, widening } of corners) {
    const { edge, end } = bench.site(panel, neighbour);
    const curve = bench.curve(panel, neighbour);
    const corner = pointAt(curve, atStart ? 0 : 1);
    const away = through(
      rotation((-widening * kink) / corners.length),
      scaled(tangentAt(curve, atStart ? 0 : 1), atStart ? 1 : -1),
    );
    const wasStraight = isStraight(edge);
    setCurveKind(bench, panel, neighbour, 'bezier');
    const control = edge.controls![atStart ? 0 : 1];
    const reach = distance(corner, bench.point(control));
    const wanted: Point = plus(corner, away, reach);
    if (wasStraight) Object.assign(control, alongChord(bench, edge.start, end, wanted));
    else bench.put([[control, wanted]]);
  }
}
