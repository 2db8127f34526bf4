import type { Edge, Line, Panel } from './pattern';

/** Two dimensions: a point whose coordinates may be formulas. */
export type Place = Edge['start'];

/** The outline, a hole or an internal line. Only a line has an end of its own. */
export interface Path {
  edges: Edge[];
  line?: Line;
}

export interface EdgeSite extends Path {
  edge: Edge;
  index: number;
  end: Place;
}

export function pathsOf({ outline, holes = [], lines = [] }: Panel): Path[] {
  return [
    ...[outline, ...holes].map((edges) => ({ edges })),
    ...lines.map((line) => ({ edges: line.edges, line })),
  ];
}

export function edgesOf(panel: Panel): Edge[] {
  return pathsOf(panel).flatMap(({ edges }) => edges);
}

export function endOf({ edges, line }: Path, index: number): Place {
  return edges[index + 1]?.start ?? line?.end ?? edges[0].start;
}

export function findEdge(panel: Panel, id: string): EdgeSite | undefined {
  for (const path of pathsOf(panel)) {
    const index = path.edges.findIndex((edge) => edge.id === id);
    if (index >= 0) return { ...path, index, edge: path.edges[index], end: endOf(path, index) };
  }
  return undefined;
}

/** A Bézier's controls, or a smooth curve's points. */
export function innerPlaces(edge: Edge): Place[] {
  return edge.controls ?? edge.through ?? [];
}

export function isStraight(edge: Edge): boolean {
  return !edge.controls && !edge.through && !edge.bulge;
}

/** Every point that is stored in a panel, each once. */
export function placesOf(panel: Panel): Place[] {
  return [
    ...edgesOf(panel).flatMap((edge) => [edge.start, ...innerPlaces(edge)]),
    ...(panel.lines ?? []).map(({ end }) => end),
    ...[...(panel.drills ?? []), ...(panel.labels ?? [])].map(({ at }) => at),
  ];
}
