import { InputError } from '../input-error';
import { bounds, curveLength, encloses, signedArea, turn, type Curve, type Point } from './curve';
import type { Draft, DraftPanel } from './draft';
import { edgePlace } from './scope';

const SHORTEST_EDGE = 1e-5;
export const SMALLEST_AREA = 1e-5;
/** Longer than any train or sari: a panel beyond this has the wrong units. */
export const LARGEST_EXTENT = 10;

/** Throws an InputError for the first thing that could not be cut or sewn. */
export function checkDraft(draft: Draft): void {
  const twice = firstRepeat(draft.panels.map(({ id }) => id));
  if (twice) throw new InputError(`${draft.name}: panel "${twice}"`, 'two panels have this id');
  for (const panel of draft.panels) checkPanel(draft.name, panel);
  checkSeams(draft);
}

function firstRepeat(ids: string[]): string | undefined {
  return ids.find((id, index) => ids.indexOf(id) !== index);
}

export function checkPanel(name: string, panel: DraftPanel): void {
  const fail = (reason: string, edge?: string): never => {
    throw new InputError(`${name}: ${edge ? edgePlace(panel.id, edge) : `panel "${panel.id}"`}`, reason);
  };
  const edges = panel.loops.flat();
  const twice = firstRepeat(edges.map(({ id }) => id));
  if (twice) fail('two edges have this id', twice);
  for (const { id, curve } of edges) {
    if (!(curveLength(curve) > SHORTEST_EDGE)) fail('it has no length', id);
  }

  const [outline, ...holes] = panel.loops.map((loop) => loop.flatMap((edge) => edge.curve.points));
  const { low, high } = bounds(outline);
  const extent = Math.max(high[0] - low[0], high[1] - low[1]);
  if (extent > LARGEST_EXTENT) fail(`it is ${extent.toFixed(1)} m across; check the pattern's units`);

  edges.forEach((edge, index) => {
    for (const other of edges.slice(index)) {
      const point = crossing(edge.curve, other.curve);
      if (!point) continue;
      const where = point.map((value) => (value * 100).toFixed(1)).join(', ');
      const what = other === edge ? 'itself' : `edge ${other.id}`;
      fail(`the panel crosses itself: this edge crosses ${what} at (${where}) cm`, edge.id);
    }
  });
  if (Math.abs(signedArea(outline)) < SMALLEST_AREA) fail("it encloses no area; check the pattern's units");
  holes.forEach((hole, index) => {
    const rest = [outline, ...holes.filter((other) => other !== hole)];
    if (!encloses(rest, ...hole[0])) fail('this hole lies outside the cloth', panel.loops[index + 1][0].id);
  });
}

/** Where two curves cross. Meeting end to end is not crossing, but a corner on the other's line is. */
function crossing(first: Curve, second: Curve): Point | undefined {
  const [one, other] = [bounds(first.points), bounds(second.points)];
  if ([0, 1].some((axis) => one.high[axis] < other.low[axis] || other.high[axis] < one.low[axis])) return;
  const meet = (a: Point, b: Point): boolean => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) < 1e-9;
  for (let i = 1; i < first.points.length; i++) {
    const a = first.points[i - 1];
    const b = first.points[i];
    for (let j = first === second ? i + 2 : 1; j < second.points.length; j++) {
      const c = second.points[j - 1];
      const d = second.points[j];
      const fromA = turn(c, d, a);
      const fromB = turn(c, d, b);
      if (fromA * fromB > 0 || turn(a, b, c) * turn(a, b, d) > 0) continue;
      if (Math.abs(fromA - fromB) < 1e-14 || meet(b, c) || meet(a, d)) continue;
      const share = fromA / (fromA - fromB);
      return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
    }
  }
  return undefined;
}

export function checkSeams({ name, panels, seams }: Draft): void {
  for (const seam of seams) {
    for (const { panel, edge, from, to } of seam.sides.flat()) {
      if (Math.abs(to - from) * curveLength(edge.curve) >= SHORTEST_EDGE) continue;
      const reason = `${edgePlace(panels[panel].id, edge.id)} is sewn along no length`;
      throw new InputError(`${name}: seam "${seam.id}"`, reason);
    }
  }
}
