import { curveLength, distance, pointAt, signedArea, type Point } from './curve';
import { loopPolygon, type DraftEdge } from './draft';
import { copy, solvePanel, type Solution } from './editing/solve';
import { edgesOf } from './paths';
import type { Edge, EdgeRange, Panel, Pattern } from './pattern';
import { plus } from './plane';
import { areaOf, centreOf, correspondence, sizeOf } from './polylines';
import { Scope, type Inputs } from './scope';

export interface Revision {
  pattern: Pattern;
  /** By name: panels that the file redrew, that it brought, and that it lacks, which stay. */
  redrawn: string[];
  added: string[];
  kept: string[];
}

/** A seam's end that lands this near a corner goes to it. */
const SNAP = 0.008;
/** What a file says of a panel and of an edge. The rest is the user's work here. */
const PANEL_GEOMETRY = ['outline', 'holes', 'lines', 'drills', 'labels', 'grain', 'fold'] as const;
const EDGE_GEOMETRY = [
  'id',
  'start',
  'controls',
  'through',
  'bulge',
  'notches',
  'notchKind',
  'rule',
  'innerRules',
  'gap',
];

/** A loop measured round from the start of its first edge. */
class Perimeter {
  readonly starts: number[];
  readonly length: number;

  constructor(readonly edges: DraftEdge[]) {
    let along = 0;
    this.starts = [0, ...edges.map(({ curve }) => (along += curveLength(curve)))];
    this.length = along;
  }

  at(id: string, fraction: number): number {
    const index = this.edges.findIndex((edge) => edge.id === id);
    return this.starts[index] + fraction * curveLength(this.edges[index].curve);
  }

  snapped(along: number): number {
    const [nearest] = this.starts.toSorted((a, b) => Math.abs(a - along) - Math.abs(b - along));
    return Math.abs(nearest - along) < SNAP ? nearest : along;
  }

  /** From one distance round the loop to another, in the edges' direction. */
  ranges(from: number, to: number): Pick<EdgeRange, 'edge' | 'from' | 'to'>[] {
    const end = to > from ? to : to + this.length;
    return [0, this.length].flatMap((lap) =>
      this.edges.flatMap(({ id, curve }, index) => {
        const [low, high] = [from, end].map((along) =>
          Math.min(
            1,
            Math.max(0, Number(((along - lap - this.starts[index]) / curveLength(curve)).toFixed(9))),
          ),
        );
        return (high - low) * curveLength(curve) > 1e-4 ? { edge: id, from: low, to: high } : [];
      }),
    );
  }
}

type Carry = (range: EdgeRange) => EdgeRange[];

/** Takes a range of the old outline to the same place on the new. */
function carrier(before: Solution, after: Solution): Carry {
  const [old, next] = [before, after].map(({ draft }) => new Perimeter(draft.loops[0]));
  const [ours, theirs] = [old, next].map(({ edges }) => loopPolygon(edges));
  const reversed = signedArea(ours) * signedArea(theirs) < 0;
  const map = correspondence(ours, reversed ? [theirs[0], ...theirs.slice(1).reverse()] : theirs);
  return (range) => {
    const ends = [range.from, range.to].map((fraction) => {
      const share = map(old.at(range.edge, fraction) / old.length);
      const along = (reversed ? 1 - share : share) * next.length;
      return { along, snapped: fraction % 1 === 0 ? next.snapped(along) : along };
    });
    const collapsed = Math.abs(ends[0].snapped - ends[1].snapped) % next.length < 1e-9;
    const [from, to] = ends.map(({ along, snapped }) => (collapsed ? along : snapped) % next.length);
    const forwards = range.to > range.from !== reversed;
    const parts = forwards
      ? next.ranges(from, to)
      : next
          .ranges(to, from)
          .reverse()
          .map((part) => ({ ...part, from: part.to, to: part.from }));
    return parts.map((part) => ({ ...range, ...part }));
  };
}

/** The old panel with the new one's shape, and how its seams go across. */
function redraw(
  old: Panel,
  next: Panel,
  before: Solution,
  after: Solution,
  sewn: Set<string>,
): { panel: Panel; carry: Carry } {
  const carry = carrier(before, after);
  const panel: Panel = { ...copy(next), ...copy(old), name: next.name };
  for (const key of PANEL_GEOMETRY) Object.assign(panel, { [key]: next[key] && copy(next[key]) });
  for (const key of ['allowance', 'quantity', 'material', 'pair'] as const)
    Object.assign(panel, { [key]: next[key] ?? old[key] });

  for (const edge of old.outline) {
    const own = Object.entries(edge).filter(
      ([key]) => !EDGE_GEOMETRY.includes(key) && (key !== 'allowance' || next.allowance === undefined),
    );
    for (const { edge: id, from, to } of carry({ panel: old.id, edge: edge.id, from: 0, to: 1 })) {
      if (Math.abs(to - from) < 0.5) continue;
      const index = panel.outline.findIndex((each) => each.id === id);
      panel.outline[index] = { ...copy(Object.fromEntries(own)), ...panel.outline[index] };
      if (edge.id === old.fold && after.draft.loops[0][index].curve.points.length === 2) panel.fold ??= id;
    }
  }

  // Lines and holes that are sewn or finished go on to the file's line in the same place, or else stay as they were.
  const renamed = new Map<string, string>();
  const shift = plus(centreOf(after.polygons[0]), centreOf(before.polygons[0]), -1);
  const middleOf = (edges: DraftEdge[]): Point => pointAt(edges[edges.length >> 1].curve, 0.5);
  const taken = new Set(edgesOf(panel).map(({ id }) => id));
  const keptEdges = (edges: Edge[]): Edge[] =>
    edges.map((edge) => {
      let id = edge.id;
      while (taken.has(id)) id += '_';
      taken.add(id);
      renamed.set(edge.id, id);
      return { ...copy(edge), id, rule: undefined, innerRules: undefined };
    });
  old.lines?.forEach((line, index) => {
    const { edges, foldAngle, interfacing } = line;
    if (foldAngle === undefined && !interfacing && !edges.some(({ id }) => sewn.has(id))) return;
    const drawn = before.draft.lines[index];
    const match = after.draft.lines.findIndex(
      (other) =>
        drawn?.length === other.length &&
        [middleOf, (path: DraftEdge[]) => path[0].curve.points[0]].every(
          (place) => distance(plus(place(drawn), shift), place(other)) < 0.03,
        ),
    );
    if (match < 0)
      return void (panel.lines ??= []).push({ ...copy(line), edges: keptEdges(edges), endRule: undefined });
    Object.assign(panel.lines![match], { foldAngle, interfacing });
    edges.forEach(({ id }, each) => renamed.set(id, panel.lines![match].edges[each].id));
  });
  old.holes?.forEach((hole, index) => {
    if (!hole.some(({ id }) => sewn.has(id))) return;
    if (next.holes?.[index]?.length === hole.length)
      hole.forEach(({ id }, each) => renamed.set(id, next.holes![index][each].id));
    else (panel.holes ??= []).splice(index, 1, keptEdges(hole));
  });
  return {
    panel: copy(panel),
    carry: (range) =>
      renamed.has(range.edge) ? [{ ...range, edge: renamed.get(range.edge)! }] : carry(range),
  };
}

/** A pattern with the panels of a revised file, and its own seams, places and finishes. Panels match by name, then by shape. */
export function revisePattern(old: Pattern, revised: Pattern, inputs: Inputs = {}): Revision {
  const [before, after] = [old, revised].map((pattern) => {
    const scope = new Scope(pattern, inputs);
    return pattern.panels.map((panel) => solvePanel(scope, panel));
  });
  const costs = old.panels.flatMap(({ name }, from) =>
    revised.panels.map((panel, to) => {
      const [a, b] = [before[from], after[to]].map(({ polygons: [outline] }) => [
        ...sizeOf(outline),
        Math.sqrt(areaOf(outline)),
      ]);
      const unlike = a.reduce((sum, size, index) => sum + Math.abs(Math.log(size / b[index])), 0);
      return { from, to, cost: unlike + Math.abs(from - to) * 1e-3 + (panel.name === name ? -100 : 0) };
    }),
  );
  const matches = new Map<number, number>();
  for (const { from, to, cost } of costs.sort((a, b) => a.cost - b.cost)) {
    if (cost < 0.25 && !matches.has(from) && ![...matches.values()].includes(to)) matches.set(from, to);
  }

  const carries = new Map<string, Carry>();
  const ranges = old.seams.flatMap(({ sides }) => sides.flat());
  const panels = old.panels.map((panel, from) => {
    const to = matches.get(from);
    if (to === undefined) return panel;
    const sewn = new Set(ranges.flatMap((range) => (range.panel === panel.id ? range.edge : [])));
    const redrawn = redraw(panel, revised.panels[to], before[from], after[to], sewn);
    carries.set(panel.id, redrawn.carry);
    return redrawn.panel;
  });
  const added = revised.panels.filter((_, to) => ![...matches.values()].includes(to));
  for (const panel of added) {
    let id = panel.id;
    while (panels.some((other) => other.id === id)) id += '_';
    panels.push({ ...panel, id, page: undefined });
  }
  const carried = (side: EdgeRange[]): EdgeRange[] =>
    side.flatMap((range) => carries.get(range.panel)?.(range) ?? range);
  const seams = old.seams
    .map((seam): typeof seam => ({ ...seam, sides: [carried(seam.sides[0]), carried(seam.sides[1])] }))
    .filter(({ sides }) => sides.every(({ length }) => length));
  const names = (matched: boolean): string[] =>
    old.panels.flatMap(({ name }, from) => (matches.has(from) === matched ? name : []));
  return {
    pattern: { ...old, panels, seams, grading: revised.grading ?? old.grading },
    redrawn: names(true),
    added: added.map(({ name }) => name),
    kept: names(false),
  };
}
