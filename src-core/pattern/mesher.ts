import type { ClothMesh } from '../cloth/solver';
import { InputError } from '../input-error';
import { bounds, distance, pointAt, type Point } from './curve';
import { divideEdges, SNAP } from './divide';
import { loopPolygon, panelArea, type Draft, type DraftEdge, type DraftPanel } from './draft';
import { workingLines, type EdgePoint } from './junctions';
import { LineGraph } from './line-graph';
import { minus, plus, rotation, turned } from './plane';
import { triangulate } from './triangulate';

/** A cloth mesh that remembers how it lies on its draft. */
export interface PatternMesh extends ClothMesh {
  /** Each panel's first vertex, and then the number of vertices. */
  panelStarts: Uint32Array;
  /** Two numbers a vertex: the index of its edge among `allEdges` (-1 on none), and the fraction along it. */
  rim: Float32Array;
  /** Four numbers for each side along an edge or a line: the edge's index, the fraction at its middle, and its vertices. */
  segments?: Float32Array;
}

export interface MeshedDraft {
  mesh: PatternMesh;
  /** For each of the draft's seams, its pairs of vertices in order. */
  seams: [number, number][][];
}

/** Where a panel lies on the cloth: turned so that its grain runs along Y, and clear of the others. */
export interface Lay {
  toCloth: (point: Point) => Point;
  toPanel: (point: Point) => Point;
}

const CLOTH_WIDTH = 1.5;
const LAY_GAP = 0.03;
const VERTEX_LIMIT = 300_000;

/** The edges that a mesh follows: those of every loop, then those of the working lines. */
export function allEdges(draft: Draft): DraftEdge[] {
  return [
    ...draft.panels.flatMap((panel) => panel.loops.flat()),
    ...draft.panels.flatMap((panel) => workingLines(draft, panel)),
  ];
}

export function panelOfVertex({ panelStarts }: PatternMesh, vertex: number): number {
  return panelStarts.findLastIndex((start) => start <= vertex);
}

/** Each vertex in its own panel's coordinates. */
export function panelPoints(draft: Draft, mesh: PatternMesh): Point[] {
  const { flat, panelStarts } = mesh;
  return layPanels(draft).flatMap(({ toPanel }, panel) =>
    Array.from({ length: panelStarts[panel + 1] - panelStarts[panel] }, (_, index) => {
      const vertex = panelStarts[panel] + index;
      return toPanel([flat[vertex * 2], flat[vertex * 2 + 1]]);
    }),
  );
}

/** The sides of the mesh that lie along an edge or a line. */
export function meshSegments(
  draft: Draft,
  { segments = new Float32Array() }: PatternMesh,
): (EdgePoint & { from: number; to: number })[] {
  const edges = allEdges(draft);
  return Array.from({ length: segments.length / 4 }, (_, index) => {
    const [edge, fraction, from, to] = segments.subarray(index * 4);
    return { edge: edges[edge], fraction, from, to };
  });
}

/** Lays the panels in rows, so that pattern coordinates also serve as a texture atlas. */
export function layPanels(draft: Draft, width = CLOTH_WIDTH): Lay[] {
  let [left, bottom, top] = [0, 0, 0];
  return draft.panels.map(({ loops, grain }) => {
    const [toGrain, fromGrain] = [rotation(-grain), rotation(grain)];
    const { low, high } = bounds(loopPolygon(loops[0]).map((point) => turned(toGrain, point)));
    if (left > 0 && left + high[0] - low[0] > width) [left, bottom] = [0, top + LAY_GAP];
    const shift: Point = [left - low[0], bottom - low[1]];
    left += high[0] - low[0] + LAY_GAP;
    top = Math.max(top, bottom + high[1] - low[1]);
    return {
      toCloth: (point) => plus(turned(toGrain, point), shift),
      toPanel: (point) => turned(fromGrain, minus(point, shift)),
    };
  });
}

export function meshDraft(draft: Draft, spacing: number): MeshedDraft {
  const area = draft.panels.reduce((sum, panel) => sum + panelArea(panel), 0);
  if (area / spacing ** 2 > VERTEX_LIMIT) {
    throw new InputError(
      draft.name,
      `${area.toFixed(0)} m² is too much cloth to mesh; check the pattern's units`,
    );
  }
  const { fractions, seams } = divideEdges(draft, spacing);
  const lays = layPanels(draft);
  const flat: Point[] = [];
  const rim: Point[] = [];
  const triangles: number[] = [];
  const panelStarts = [0];
  const segments: number[] = [];
  const numbers = new Map(allEdges(draft).map((edge, index) => [edge, index]));
  const addSegment = (edge: DraftEdge, step: number): void => {
    const [along, vertices] = [fractions.get(edge)!, edgeVertices.get(edge)!];
    segments.push(
      numbers.get(edge)!,
      (along[step] + (along[step + 1] ?? 1)) / 2,
      vertices[step],
      vertices[step + 1],
    );
  };
  /** An edge's vertices, ending with the one that starts the next edge. */
  const edgeVertices = new Map<DraftEdge, number[]>();

  draft.panels.forEach((panel, index) => {
    const first = flat.length;
    const loops = panel.loops.map((loop) => {
      const loopStart = rim.length;
      return loop.flatMap((edge) => {
        const along = fractions.get(edge)!;
        const vertices = along.map((fraction) => rim.push([numbers.get(edge)!, fraction]) - 1);
        edgeVertices.set(edge, [...vertices, edge === loop.at(-1) ? loopStart : rim.length]);
        along.forEach((_, step) => addSegment(edge, step));
        return along.map((fraction) => lays[index].toCloth(pointAt(edge.curve, fraction)));
      });
    });
    const graph = new LineGraph(loops, SNAP * spacing);
    for (const edge of workingLines(draft, panel)) {
      const along = [...fractions.get(edge)!, 1];
      const points = along.map((fraction) => lays[index].toCloth(pointAt(edge.curve, fraction)));
      const vertices = points.map((point, step) => {
        const vertex = graph.vertexFor(point);
        rim[first + vertex] ??= [numbers.get(edge)!, along[step]];
        return vertex;
      });
      edgeVertices.set(
        edge,
        vertices.map((vertex) => first + vertex),
      );
      const onLine = (step: number): boolean =>
        distance(points[step], graph.points[vertices[step]]) < spacing;
      for (let step = 0; step < along.length - 1; step++) {
        if (onLine(step) && onLine(step + 1) && graph.join(vertices[step], vertices[step + 1]))
          addSegment(edge, step);
      }
    }
    const filled = fill(draft, panel, graph, spacing);
    for (const point of filled.points) flat.push(point);
    while (rim.length < flat.length) rim.push([-1, 0]);
    for (const vertex of panel.flipped ? filled.triangles.reverse() : filled.triangles) {
      triangles.push(first + vertex);
    }
    panelStarts.push(flat.length);
  });

  const vertexAt = ({ edge, fraction }: EdgePoint): number =>
    edgeVertices.get(edge)!.at(fractions.get(edge)!.findIndex((each) => each > fraction - 1e-6))!;
  const pairs = seams.map((seam) => {
    const joined = seam.map(([a, b]): [number, number] => [vertexAt(a), vertexAt(b)]);
    return [...new Map(joined.map((pair) => [pair.join(), pair])).values()].filter(([a, b]) => a !== b);
  });
  return {
    mesh: {
      flat: Float32Array.from(flat.flat()),
      triangles: Uint32Array.from(triangles),
      stitches: Uint32Array.from(pairs.flat(2)),
      panelStarts: Uint32Array.from(panelStarts),
      rim: Float32Array.from(rim.flat()),
      segments: Float32Array.from(segments),
    },
    seams: pairs,
  };
}

/** Curves that clear each other can still cross once they are straight segments. */
function fill(
  draft: Draft,
  panel: DraftPanel,
  graph: LineGraph,
  spacing: number,
): ReturnType<typeof triangulate> {
  try {
    const filled = triangulate(graph, spacing);
    if (new Set(filled.triangles).size === filled.points.length) return filled;
  } catch (error) {
    if (!(error instanceof Error && /edge|duplicate/i.test(error.message))) throw error;
  }
  throw new InputError(
    `${draft.name}: panel "${panel.id}"`,
    `part of it is too narrow to mesh at ${spacing * 1000} mm; widen it or choose a finer spacing`,
  );
}
