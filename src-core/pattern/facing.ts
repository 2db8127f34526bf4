import { InputError } from '../input-error';
import { curveLength, distance, encloses, pointAt, tangentAt, type Point } from './curve';
import { loopPolygon, type DraftEdge, type DraftPanel } from './draft';
import type { Edge } from './pattern';
import { leftOf, plus } from './plane';

const SAMPLES = 12;

/** +1 if the cloth lies to the left of an edge; an internal line's counts as its left too. */
export function inwardSide({ loops }: DraftPanel, { curve }: DraftEdge): number {
  const left = plus(pointAt(curve, 0.5), leftOf(tangentAt(curve, 0.5)), 1e-4);
  return encloses(loops.map(loopPolygon), ...left) ? 1 : -1;
}

/** Points along an edge, a distance into the cloth. */
export function inside(panel: DraftPanel, edge: DraftEdge, by: number, count = SAMPLES): Point[] {
  const side = inwardSide(panel, edge);
  return Array.from({ length: count + 1 }, (_, step) =>
    plus(pointAt(edge.curve, step / count), leftOf(tangentAt(edge.curve, step / count)), side * by),
  );
}

/**
 * The outline of the piece that faces a run of a panel's outline: those edges, then down the next one, back along
 * the free edge, and up the one before. The two that it takes from its neighbours keep their ids.
 */
export function facingOutline(panel: DraftPanel, ids: string[], width: number): Edge[] {
  const [loop] = panel.loops;
  const chosen = (index: number): boolean => ids.includes(loop.at(index % loop.length)!.id);
  const starts = loop.flatMap((_, index) => (chosen(index) && !chosen(index - 1) ? [index] : []));
  if (starts.length !== 1 || ids.length > loop.length - 2)
    throw new InputError(
      panel.name,
      'a facing follows one unbroken run of the outline, which leaves two edges free',
    );
  const [before, ...rest] = Array.from({ length: ids.length + 2 }, (_, step) =>
    loop.at((starts[0] - 1 + step) % loop.length)!,
  );
  const [run, after] = [rest.slice(0, -1), rest.at(-1)!];
  const share = ({ curve }: DraftEdge): number => Math.min(1, width / curveLength(curve));
  const [first, last] = [pointAt(after.curve, share(after)), pointAt(before.curve, 1 - share(before))];

  // Inside a tight curve or a corner, the parallel doubles back to within the width of the edge.
  const rim = run.flatMap((edge) => inside(panel, edge, 0, 4 * SAMPLES));
  const free: Point[] = [first];
  for (const point of run.flatMap((edge) => inside(panel, edge, width)).reverse()) {
    const clear =
      rim.every((other) => distance(point, other) > 0.98 * width) && encloses([loopPolygon(loop)], ...point);
    if (clear && [free.at(-1)!, last].every((other) => distance(point, other) > width / 2)) free.push(point);
  }
  return [
    ...run.map(({ id, curve, notches, allowance }): Edge => {
      const points = inside(panel, { id, curve, notches, allowance }, 0);
      return {
        id,
        start: points[0],
        notches,
        allowance,
        ...(curve.points.length > 2 && { through: points.slice(1, -1) }),
      };
    }),
    { id: after.id, start: after.curve.points[0] },
    {
      id: `${run[0].id}Free`,
      start: first,
      allowance: 0,
      ...(free.length > 1 && { through: free.slice(1) }),
    },
    { id: before.id, start: last },
  ];
}
