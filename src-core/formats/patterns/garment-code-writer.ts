import {
  bezier,
  curveLength,
  distance,
  nearestOn,
  polyline,
  signedArea,
  stretchOf,
  arc,
  type Point,
} from '../../pattern/curve';
import {
  loopPolygon,
  rangeLength,
  rangesLength,
  type Draft,
  type DraftEdge,
  type DraftPanel,
  type DraftRange,
} from '../../pattern/draft';
import { angleBetween, cross, dot, minus, plus } from '../../pattern/plane';

const CENTIMETRES = 100;
const TOLERANCE = 0.0002;
/** Cuts nearer each other than this are one. */
const SAME_PLACE = 0.0005;
/** The file does not name its body, and its readers take the mean one. */
const STATURE = 1.72;

type Curvature = { type: 'cubic'; params: Point[] } | { type: 'circle'; params: number[] };

const rounded = (value: number): number => Number(value.toFixed(6)) + 0;

/** The cubic through a line's ends that is nearest to it in least squares (Schneider 1990, with free tangents). */
function fitCubic(points: Point[], parameters: number[]): Point[] {
  const [start, end] = [points[0], points.at(-1)!];
  let [aa, ab, bb] = [1e-12, 0, 1e-12];
  let [first, second]: Point[] = [
    [0, 0],
    [0, 0],
  ];
  parameters.forEach((t, index) => {
    const [a, b] = [3 * t * (1 - t) ** 2, 3 * t ** 2 * (1 - t)];
    const rest = plus(plus(points[index], start, -((1 - t) ** 3)), end, -(t ** 3));
    [aa, ab, bb, first, second] = [
      aa + a * a,
      ab + a * b,
      bb + b * b,
      plus(first, rest, a),
      plus(second, rest, b),
    ];
  });
  const determinant = aa * bb - ab * ab;
  const mix = (x: number, y: number): Point =>
    plus(plus([0, 0], first, x / determinant), second, y / determinant);
  return [mix(bb, -ab), mix(-ab, aa)];
}

/** The one curve of the format that stands for a line, and how far it strays. */
function curvatureOf(points: Point[]): { curvature?: Curvature; error: number } {
  const [start, end] = [points[0], points.at(-1)!];
  const stray = (curve: ReturnType<typeof polyline>): number =>
    Math.max(...points.map((point) => nearestOn(curve, point).distance));
  const straight = stray(polyline([start, end]));
  if (straight < TOLERANCE) return { error: straight };

  const middle = points[points.length >> 1];
  const bulge = Math.tan(angleBetween(minus(middle, start), minus(end, middle)) / 2);
  if (stray(arc(start, bulge, end)) < TOLERANCE / 4) {
    const radius = (distance(start, end) * (1 + bulge ** 2)) / (4 * Math.abs(bulge));
    return {
      curvature: {
        type: 'circle',
        params: [rounded(radius * CENTIMETRES), +(Math.abs(bulge) > 1), +(bulge > 0)],
      },
      error: 0,
    };
  }
  const line = polyline(points);
  const [best] = [
    points.map((_, index) => index / (points.length - 1)),
    line.distances.map((along) => along / curveLength(line)),
  ]
    .map((parameters) => fitCubic(points, parameters))
    .map((controls) => ({ controls, error: stray(bezier(start, controls, end)) }))
    .sort((a, b) => a.error - b.error);
  const chord = minus(end, start);
  const relative = (control: Point): Point =>
    [dot, cross].map((product) =>
      rounded(product(chord, minus(control, start)) / dot(chord, chord)),
    ) as Point;
  return points.length < 4
    ? { error: 0 }
    : { curvature: { type: 'cubic', params: best.controls.map(relative) }, error: best.error };
}

/** Where each edge is divided, so that every part is one curve and is stitched to one other part. */
class Cuts {
  private readonly cuts = new Map<DraftEdge, number[]>();

  of(edge: DraftEdge): number[] {
    return this.cuts.get(edge) ?? [0, 1];
  }

  indexOf(edge: DraftEdge, fraction: number): number {
    return this.of(edge).findIndex((cut) => Math.abs(cut - fraction) * curveLength(edge.curve) < SAME_PLACE);
  }

  add(edge: DraftEdge, fraction: number): void {
    if (this.indexOf(edge, fraction) < 0)
      this.cuts.set(
        edge,
        [...this.of(edge), fraction].sort((a, b) => a - b),
      );
  }

  divideCurve(edge: DraftEdge, from: number, to: number): void {
    if (to - from < 0.02 || curvatureOf(stretchOf(edge.curve, from, to)).error < TOLERANCE) return;
    this.add(edge, (from + to) / 2);
    this.divideCurve(edge, from, (from + to) / 2);
    this.divideCurve(edge, (from + to) / 2, to);
  }

  /** A side's parts in order, each with the share of the side at which it ends. */
  parts(side: DraftRange[]): { range: DraftRange; part: number; end: number }[] {
    const total = rangesLength(side);
    let along = 0;
    return side.flatMap((range) => {
      const [from, to] = [range.from, range.to].map((fraction) => this.indexOf(range.edge, fraction));
      const cuts = this.of(range.edge);
      return Array.from({ length: Math.abs(to - from) }, (_, step) => {
        const part = to > from ? from + step : from - step - 1;
        along += (cuts[part + 1] - cuts[part]) * curveLength(range.edge.curve);
        return { range, part, end: along / total };
      });
    });
  }

  addAlong(side: DraftRange[], share: number): void {
    let left = share * rangesLength(side);
    const range = side.find((each) => (left -= rangeLength(each)) <= 0);
    if (range) this.add(range.edge, range.to + ((range.to - range.from) * left) / rangeLength(range));
  }
}

/** In the format, the right side is the one from which the edges run anticlockwise. */
const runsBackwards = ({ loops, flipped }: DraftPanel): boolean =>
  signedArea(loopPolygon(loops[0])) < 0 !== flipped;

export function writeGarmentCode(draft: Draft, warn: (text: string) => void): string {
  const outlines = new Set(draft.panels.flatMap(({ loops }) => loops[0]));
  const seams = draft.seams.filter(({ sides }) => sides.flat().every(({ edge }) => outlines.has(edge)));
  if (draft.panels.some(({ loops }) => loops.length > 1))
    warn('GarmentCode has no holes; they are left out.');

  const cuts = new Cuts();
  for (const { edge, from, to } of seams.flatMap(({ sides }) => sides.flat()))
    [from, to].forEach((end) => cuts.add(edge, end));
  for (const edge of outlines)
    cuts.of(edge).forEach((cut, index, all) => index && cuts.divideCurve(edge, all[index - 1], cut));
  // A cut made for one seam can fall within another on the same stretch.
  for (let pass = 0; pass < 3; pass++) {
    for (const { sides } of seams) {
      const ends = sides.map((side) => cuts.parts(side).map(({ end }) => end));
      if (
        ends[0].length === ends[1].length &&
        ends[0].every((end, index) => Math.abs(end - ends[1][index]) < 0.02)
      )
        continue;
      sides.forEach((side, index) => ends[1 - index].slice(0, -1).forEach((end) => cuts.addAlong(side, end)));
    }
  }

  const names: string[] = [];
  const numbers = new Map<DraftEdge, number[]>();
  const scale = (CENTIMETRES * STATURE) / (draft.placedForStature ?? STATURE);
  const panels = draft.panels.map((panel) => {
    let name = panel.name || panel.id;
    while (names.includes(name)) name += '+';
    names.push(name);
    const parts = panel.loops[0].flatMap((edge) =>
      cuts
        .of(edge)
        .slice(1)
        .map((to, part) => ({ edge, part, points: stretchOf(edge.curve, cuts.of(edge)[part], to) })),
    );
    if (runsBackwards(panel)) parts.reverse().forEach(({ points }) => points.reverse());
    parts.forEach(({ edge, part }, number) =>
      numbers.set(edge, Object.assign(numbers.get(edge) ?? [], { [part]: number })),
    );
    const [x, y, z] = panel.placement.position;
    return {
      translation: [x * CENTIMETRES, y * scale, z * CENTIMETRES].map(rounded),
      rotation: panel.placement.rotation.map((angle) => rounded((angle * 180) / Math.PI)),
      vertices: parts.map(({ points: [start] }) => start.map((value) => rounded(value * CENTIMETRES))),
      edges: parts.map(({ points }, index) => ({
        endpoints: [index, (index + 1) % parts.length],
        curvature: curvatureOf(points).curvature,
      })),
    };
  });

  const paired = seams
    .map(({ sides }) => sides.map((side) => cuts.parts(side)))
    .filter(([a, b]) => a.length === b.length);
  if (paired.length < draft.seams.length) {
    warn(
      `GarmentCode stitches whole edges of outlines only; ${draft.seams.length - paired.length} of the seams are left out.`,
    );
  }
  const stitches = paired.flatMap(([first, second]) =>
    first.map((_, index) => {
      const ends = [first[index], second[index]];
      const forwards = ends.map(
        ({ range }) => range.to > range.from !== runsBackwards(draft.panels[range.panel]),
      );
      const sides = ends.map(({ range, part }) => ({
        panel: names[range.panel],
        edge: numbers.get(range.edge)![part],
      }));
      return forwards[0] === forwards[1] ? [...sides, 'right_wrong'] : sides;
    }),
  );
  const pattern = {
    panels: Object.fromEntries(panels.map((panel, index) => [names[index], panel])),
    stitches,
    panel_order: names,
  };
  const properties = {
    curvature_coords: 'relative',
    normalize_panel_translation: false,
    normalized_edge_loops: true,
    units_in_meter: CENTIMETRES,
  };
  return `${JSON.stringify({ pattern, parameters: {}, parameter_order: [], properties }, undefined, 2)}\n`;
}
