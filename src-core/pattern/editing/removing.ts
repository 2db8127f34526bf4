import { endOf, findEdge, innerPlaces } from '../paths';
import type { Panel } from '../pattern';
import type { Bench } from './bench';
import { dartsOf, removeDart } from './darts';
import { continuing, joinAt, setNotches } from './edges';
import { removePath } from './panels';
import type { Part, PartOf, PointPart } from './parts';
import { redirect } from './seams';
import { copy } from './solve';

/** Deletes whatever is selected. An edge of the outline leaves a gap, and a corner joins its two edges. */
export function removeParts(bench: Bench, parts: Part[]): void {
  const { pattern } = bench;
  // From the last of each list, so that the indices of the rest stay good.
  const order = (part: Part): number =>
    'index' in part ? part.index : part.kind === 'point' && typeof part.inner === 'number' ? part.inner : -1;
  const all = <Kind extends Part['kind']>(kind: Kind): PartOf<Kind>[] =>
    parts.filter((part): part is PartOf<Kind> => part.kind === kind).sort((a, b) => order(b) - order(a));

  pattern.seams = pattern.seams.filter(({ id }) => !all('seam').some((part) => part.id === id));
  for (const { index } of all('guide')) pattern.guides?.splice(index, 1);
  for (const { panel: id } of all('panel')) bench.release(bench.panel(id));
  pattern.panels = pattern.panels.filter(({ id }) => !all('panel').some((part) => part.panel === id));

  for (const panel of [...pattern.panels]) {
    const own = <Kind extends Part['kind']>(kind: Kind): PartOf<Kind>[] =>
      all(kind).filter((part) => 'panel' in part && part.panel === panel.id);
    for (const { index } of own('drill')) panel.drills?.splice(index, 1);
    for (const { index } of own('label')) panel.labels?.splice(index, 1);
    for (const part of own('notch')) {
      const { edge } = bench.site(panel, part.edge);
      setNotches(edge, edge.notches!.toSpliced(part.index, 1));
    }
    for (const part of own('edge')) if (findEdge(panel, part.edge)) removeEdge(bench, panel, part.edge);
    for (const part of own('point')) if (findEdge(panel, part.edge)) removePoint(bench, panel, part);
    if (panel.outline.every(({ gap }) => gap)) pattern.panels.splice(pattern.panels.indexOf(panel), 1);
  }
}

function removeEdge(bench: Bench, panel: Panel, id: string): void {
  bench.release(panel);
  const { edges, edge, index, line } = bench.site(panel, id);
  const dart = dartsOf(bench.pattern, panel).find((legs) => legs.includes(id));
  if (dart) return removeDart(bench, panel, dart);
  if (edges === panel.outline) {
    redirect(bench.pattern, panel.id, id, []);
    if (panel.fold === id) delete panel.fold;
    edges[index] = { ...continuing(edge, id, edge.start), rule: edge.rule, gap: true };
    return;
  }
  removePath(panel, edges);
  if (!line) return;
  const runs = [
    { ...line, edges: edges.slice(0, index), end: copy(edge.start), endRule: edge.rule },
    { ...line, edges: edges.slice(index + 1) },
  ];
  panel.lines!.push(...runs.filter((run) => run.edges.length));
}

function removePoint(bench: Bench, panel: Panel, { edge: id, inner }: PointPart): void {
  const site = bench.site(panel, id);
  const { edges, edge, index, line } = site;
  if (typeof inner === 'number') {
    innerPlaces(edge).splice(inner, 1);
    edge.innerRules?.splice(inner, 1);
    if (!innerPlaces(edge).length) edge.controls = edge.through = edge.innerRules = undefined;
    return;
  }
  if (line && (inner === 'end' ? endOf(site, index) === line.end : index === 0))
    return removeEdge(bench, panel, id);
  const dart = dartsOf(bench.pattern, panel).find(([, outward]) => outward === id);
  if (dart) removeDart(bench, panel, dart);
  else if (!line && edges !== panel.outline && (edges.length < 4 || edge.dart)) removeEdge(bench, panel, id);
  else if (inner === undefined) joinAt(bench, panel, id);
}
