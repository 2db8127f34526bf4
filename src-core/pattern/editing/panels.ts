import { distance, encloses, type Point } from '../curve';
import { edgesOf, endOf, innerPlaces, isStraight, pathsOf, type Path, type Place } from '../paths';
import type { Edge, Line, Panel, Pattern, Seam } from '../pattern';
import { mirroredPoint } from '../points';
import { MIRROR, plus, reflection, type Frame } from '../plane';
import { combine, negated } from './algebra';
import { isSymmetric, newEdgeId, unusedId, type Bench } from './bench';
import { following, reversedEdges } from './edges';
import { edgeName, namesUsed, substitute } from './formulas';
import { carryEdge, carryPanel, carryPlace } from './moving';
import type { PagePlace } from './pieces';
import { rangesOf, spellOutSymmetry } from './seams';
import { copy, tryValue } from './solve';

const USUAL_ALLOWANCE = 0.01;

/** A path as it is drawn, before its edges have ids. Without an end, it is closed. */
export interface Sketch {
  edges: Omit<Edge, 'id'>[];
  end?: Place;
}

export function emptyPattern(name: string): Pattern {
  return { name, parameters: [], variables: {}, panels: [], seams: [] };
}

export function newPanelId({ pattern }: Bench, stem: string): string {
  return unusedId(
    /^[A-Za-z]/.test(stem) ? stem : 'panel',
    pattern.panels.map(({ id }) => id),
  );
}

/** The name, or if it is taken, the same with the next free number: `Panel 3` after `Panel 1` and `Panel 2`. */
export function newPanelName({ pattern }: Bench, name: string): string {
  const [, stem, number] = /^(.*?)(?: (\d+))?$/s.exec(name)!;
  let wanted = name;
  for (let count = Number(number ?? 1) + 1; pattern.panels.some((panel) => panel.name === wanted); count++)
    wanted = `${stem} ${count}`;
  return wanted;
}

/** A sketch that is not closed makes a panel with a gap in its outline. */
export function addPanel(bench: Bench, { edges, end }: Sketch, page: PagePlace): Panel {
  const id = newPanelId(bench, 'panel');
  const outline = [...edges, ...(end ? [{ start: end, gap: true }] : [])].map((edge, index) => ({
    ...copy(edge),
    id: `edge${index + 1}`,
  }));
  const name = newPanelName(bench, 'Panel 1');
  const panel: Panel = { id, name, outline, allowance: USUAL_ALLOWANCE, page };
  bench.pattern.panels.push(panel);
  return panel;
}

function named(panel: Panel, edges: Sketch['edges'], stem: string): Edge[] {
  const ids: string[] = [];
  return edges.map((edge) => {
    ids.push(newEdgeId(panel, stem, ids));
    return { ...copy(edge), id: ids.at(-1)! };
  });
}

/** Points that are plain numbers are made to follow the panel, so that the line stays put in other sizes. */
function attached(bench: Bench, panel: Panel, sketch: Sketch): Sketch {
  const result = copy(sketch);
  const places = [
    ...result.edges.flatMap((edge) => [edge.start, ...innerPlaces(edge as Edge)]),
    ...(result.end ? [result.end] : []),
  ];
  const first = bench.point(places[0]);
  const anchor = following(bench, panel, first);
  for (const place of places.filter((each) => each.every((value) => typeof value === 'number'))) {
    // A closed shape keeps its size; an open line stretches between what it touches.
    Object.assign(
      place,
      result.end ? following(bench, panel, place as Point) : bench.like(anchor, place as Point),
    );
  }
  return result;
}

export function addLine(bench: Bench, panel: Panel, sketch: Sketch): Line {
  const { edges, end = copy(edges[0].start) } = attached(bench, panel, sketch);
  const line = { edges: named(panel, edges, 'line'), end };
  (panel.lines ??= []).push(line);
  return line;
}

export function addHole(bench: Bench, panel: Panel, sketch: Sketch, stem = 'hole'): Edge[] {
  const hole = named(panel, attached(bench, panel, sketch).edges, stem);
  (panel.holes ??= []).push(hole);
  return hole;
}

export function isClosed(bench: Bench, { edges, end }: Line): boolean {
  return edges.length > 1 && distance(bench.point(edges[0].start), bench.point(end)) < 1e-5;
}

/** Cuts a closed internal line out as a hole, or fills a hole and leaves its line. */
export function toggleHole(bench: Bench, panel: Panel, edge: string): void {
  const { edges, line } = bench.site(panel, edge);
  if (edges === panel.outline || (line && !isClosed(bench, line)))
    bench.refuse(panel, 'only a closed internal line can be a hole');
  removePath(panel, edges);
  if (line) (panel.holes ??= []).push(edges);
  else (panel.lines ??= []).push({ edges, end: copy(edges[0].start) });
}

/** Takes out a hole or an internal line, given its edges. */
export function removePath(panel: Panel, edges: Edge[]): void {
  panel.holes = panel.holes?.filter((hole) => hole !== edges);
  panel.lines = panel.lines?.filter((line) => line.edges !== edges);
}

export function polygonOf(bench: Bench, panel: Panel, path: Path = { edges: panel.outline }): Point[] {
  const scope = bench.scope();
  return path.edges.flatMap((edge, index) =>
    scope.curve(panel, edge, endOf(path, index)).points.slice(0, -1),
  );
}

export function isInside(bench: Bench, panel: Panel, point: Point): boolean {
  return encloses(
    [panel.outline, ...(panel.holes ?? [])].map((edges) => polygonOf(bench, panel, { edges })),
    ...point,
  );
}

/** Panels with all that they need to stand in another pattern. */
export interface Clipping {
  pattern: Pattern;
  /** What its formulas named when it was taken. */
  values: Record<string, number>;
}

export function clip(bench: Bench, ids: string[]): Clipping {
  const { pattern } = bench;
  const scope = bench.scope();
  const values = [...namesUsed(pattern)].map((name) => [name, tryValue(scope, name).value]);
  const panels = pattern.panels.filter(({ id }) => ids.includes(id));
  const seams = pattern.seams.filter(({ sides }) => sides.flat().every(({ panel }) => ids.includes(panel)));
  return copy({ pattern: { ...pattern, panels, seams }, values: Object.fromEntries(values) });
}

/** Adds copies, with the seams among them and the variables and sliders that they need. They have no place on the figure. */
export function paste(bench: Bench, clipping: Clipping, by: Point): Panel[] {
  const { pattern } = bench;
  const source = copy(clipping.pattern);
  const ids = new Map<string, string>();
  const taken = pattern.panels.map(({ id }) => id);
  for (const { id } of source.panels) {
    const free = /^[A-Za-z]\w*$/.test(id) && !taken.includes(id);
    ids.set(id, free ? id : unusedId(/^[A-Za-z]/.test(id) ? id : 'panel', taken));
    taken.push(ids.get(id)!);
  }

  const variables: Pattern['variables'] = {};
  const added: Pattern = { ...source, variables };
  const scope = bench.scope();
  const settled = new Set<string>();
  for (
    let waiting = [...namesUsed(added)];
    waiting.length;
    waiting = [...namesUsed(added)].filter((name) => !settled.has(name))
  ) {
    for (const name of waiting) {
      settled.add(name);
      const [value, here] = [clipping.values[name], tryValue(scope, name).value];
      const parameter = source.parameters.find((each) => each.name === name);
      const own =
        parameter !== undefined || Object.hasOwn(source.variables, name) || edgeName(name) !== undefined;
      if (
        !own ||
        value === undefined ||
        ids.has(edgeName(name)?.[0] ?? '') ||
        Math.abs((here ?? NaN) - value) < 1e-9
      )
        continue;
      if (here === undefined && parameter) pattern.parameters.push({ ...parameter, default: value });
      else if (here === undefined && !edgeName(name)) variables[name] = source.variables[name];
      else {
        substitute(added, (each) => (each === name ? value : undefined));
        bench.notes.push(`${name} means something else here, so the copy has its value instead.`);
      }
    }
  }
  substitute(added, (name) => {
    const [panel, ...rest] = edgeName(name) ?? [];
    return ids.has(panel!) ? [ids.get(panel!), ...rest].join('.') : undefined;
  });
  Object.assign(pattern.variables, variables);

  const sameGrading = JSON.stringify(source.grading) === JSON.stringify(pattern.grading);
  for (const panel of source.panels) {
    Object.assign(panel, {
      id: ids.get(panel.id),
      name: newPanelName(bench, panel.name),
      placement: undefined,
    });
    for (const place of [panel.page, panel.twinPage]) if (place) place.position = plus(place.position, by);
    if (!sameGrading) dropRules(panel);
    pattern.panels.push(panel);
  }
  for (const seam of source.seams) {
    for (const range of seam.sides.flat()) range.panel = ids.get(range.panel)!;
    const made: Seam = bench.addSeam(seam.id, seam.sides, false);
    Object.assign(made, seam, { id: made.id });
  }
  return source.panels;
}

function dropRules(panel: Panel): void {
  for (const edge of edgesOf(panel)) edge.rule = edge.innerRules = undefined;
  for (const line of panel.lines ?? []) delete line.endRule;
  for (const drill of panel.drills ?? []) delete drill.rule;
}

/** Mirrors the drawing about its own Y axis. */
export function mirrorPanel(bench: Bench, panel: Panel): void {
  bench.release(panel);
  carryPanel(bench, panel, MIRROR);
  if (panel.grain) panel.grain = combine([[-1, panel.grain]], 'deg');
}

/** A seam that joins panels which all have a mirrored side is sewn on that side too. */
function extendSymmetry({ pattern }: Bench, panel: Panel): void {
  const twinned = pattern.seams.flatMap(({ sides }) => sides.flat()).filter(({ mirrored }) => mirrored);
  for (const seam of pattern.seams) {
    const ranges = seam.sides.flat();
    const symmetric = ranges.every(({ panel: id, edge }) => {
      const sewnThere = twinned.some((range) => range.panel === id && range.edge === edge);
      return !sewnThere && isSymmetric(pattern.panels.find((each) => each.id === id)!);
    });
    if (symmetric && ranges.some((range) => range.panel === panel.id)) seam.symmetric = true;
  }
}

export function setPair(bench: Bench, panel: Panel, pair: boolean): void {
  panel.pair = pair || undefined;
  if (pair) return extendSymmetry(bench, panel);
  delete panel.twinPage;
}

export function setFold(bench: Bench, panel: Panel, id: string | undefined): void {
  const edge = panel.outline.find((each) => each.id === id);
  if (id !== undefined && (!edge || !isStraight(edge)))
    bench.refuse(panel, 'a fold must be a straight edge of the outline');
  panel.fold = id;
  if (edge) extendSymmetry(bench, panel);
}

/** Makes a pair's twin a panel of its own, which can then be changed apart. */
export function unlinkPair(bench: Bench, panel: Panel): Panel {
  spellOutSymmetry(bench, panel.id);
  bench.release(panel);
  const page = panel.twinPage;
  setPair(bench, panel, false);
  const twin: Panel = {
    ...copy(panel),
    id: newPanelId(bench, panel.id),
    name: newPanelName(bench, panel.name),
    page,
  };
  bench.pattern.panels.splice(bench.pattern.panels.indexOf(panel) + 1, 0, twin);
  mirrorPanel(bench, twin);
  const { placement } = twin;
  if (placement) {
    if (placement.position) placement.position[0] = negated(placement.position[0]);
    for (const axis of placement.rotation ? [1, 2] : [])
      placement.rotation[axis] = negated(placement.rotation[axis]);
    placement.point &&= mirroredPoint(placement.point);
  }
  for (const range of rangesOf(bench.pattern)) {
    if (range.panel === panel.id && range.mirrored)
      Object.assign(range, { panel: twin.id, mirrored: undefined });
  }
  return twin;
}

/** Draws the half beyond the fold, so that the two can differ. */
export function openFold(bench: Bench, panel: Panel): void {
  if (!panel.pair) spellOutSymmetry(bench, panel.id);
  bench.release(panel);
  const { edge: fold, index, end } = bench.site(panel, panel.fold!);
  const [a, b, c, d] = reflection(bench.point(fold.start), bench.point(end));
  const frame: Frame = [a, b, c, d, 0, 0];
  const ids = new Map<string, string>();
  const twins = (path: Path): Edge[] =>
    reversedEdges(path).map((edge) => {
      carryEdge(bench, edge, frame, fold.start);
      const id = newEdgeId(panel, edge.id, [...ids.values()]);
      ids.set(edge.id, id);
      return { ...edge, id };
    });
  const mirrored = (place: Place): Place => {
    const twin = copy(place);
    carryPlace(twin, frame, fold.start);
    return twin;
  };
  const open = [...panel.outline.slice(index + 1), ...panel.outline.slice(0, index)];
  const outline = [
    ...open,
    ...twins({ edges: open, line: { edges: open, end: fold.start, endRule: fold.rule } }),
  ];
  const [, ...inner] = pathsOf(panel);
  const made = inner.map((path) => ({ path, edges: twins(path) }));
  for (const { path, edges } of made) {
    const endRule = bench.turnedRule(path.edges[0].rule, frame);
    if (path.line)
      panel.lines!.push({ ...copy(path.line), edges, end: mirrored(path.edges[0].start), endRule });
    else panel.holes!.push(edges);
  }
  panel.drills?.push(
    ...panel.drills.map(({ at, rule }) => ({ at: mirrored(at), rule: bench.turnedRule(rule, frame) })),
  );
  Object.assign(panel, { outline, fold: undefined });
  for (const range of panel.pair ? [] : rangesOf(bench.pattern)) {
    if (range.panel !== panel.id || !range.mirrored) continue;
    Object.assign(range, {
      edge: ids.get(range.edge),
      from: 1 - range.from,
      to: 1 - range.to,
      mirrored: undefined,
    });
  }
}
