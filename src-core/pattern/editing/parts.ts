import { findEdge, innerPlaces, type Place } from '../paths';
import type { Panel, Pattern } from '../pattern';

/** An edge's start; with `inner`, one of its controls or curve points, or the end of the line that it finishes. */
export interface PointPart {
  kind: 'point';
  panel: string;
  edge: string;
  inner?: number | 'end';
}

export interface EdgePart {
  kind: 'edge';
  panel: string;
  edge: string;
}

export interface MarkPart {
  kind: 'drill' | 'label';
  panel: string;
  index: number;
}

export interface NotchPart {
  kind: 'notch';
  panel: string;
  edge: string;
  index: number;
}

/** Anything in a pattern that can be selected. */
export type Part =
  | { kind: 'panel'; panel: string; mirrored?: boolean }
  | EdgePart
  | PointPart
  | MarkPart
  | NotchPart
  | { kind: 'seam'; id: string }
  | { kind: 'guide'; index: number };

export type PartOf<Kind extends Part['kind']> = Part & { kind: Kind };

/** Equal for the same part. */
export function partKey(part: Part): string {
  const { kind, panel, edge, inner, index, id, mirrored } = part as unknown as Record<string, unknown>;
  return [kind, panel, edge, inner, index, id, mirrored || undefined].join('\n');
}

export function placeOf(panel: Panel, part: PointPart | MarkPart): Place | undefined {
  if (part.kind !== 'point') return (part.kind === 'drill' ? panel.drills : panel.labels)?.[part.index]?.at;
  const site = findEdge(panel, part.edge);
  if (!site || part.inner === undefined) return site?.edge.start;
  return part.inner === 'end' ? site.line?.end : innerPlaces(site.edge)[part.inner];
}

export function partExists(pattern: Pattern, part: Part): boolean {
  if (part.kind === 'seam') return pattern.seams.some(({ id }) => id === part.id);
  if (part.kind === 'guide') return part.index < (pattern.guides?.length ?? 0);
  const panel = pattern.panels.find(({ id }) => id === part.panel);
  if (!panel || part.kind === 'panel') return panel !== undefined;
  if (part.kind === 'edge') return findEdge(panel, part.edge) !== undefined;
  if (part.kind === 'notch') return part.index < (findEdge(panel, part.edge)?.edge.notches?.length ?? 0);
  return placeOf(panel, part) !== undefined;
}

/** The points at an edge's start and end. */
export function endsOf(panel: Panel, edge: string): [PointPart, PointPart] {
  const { edges, index, line } = findEdge(panel, edge)!;
  const start: PointPart = { kind: 'point', panel: panel.id, edge };
  const last = line && index === edges.length - 1;
  return [
    start,
    last ? { ...start, inner: 'end' } : { ...start, edge: edges[(index + 1) % edges.length].id },
  ];
}

export function innerPointsOf(panel: Panel, edge: string): PointPart[] {
  return innerPlaces(findEdge(panel, edge)!.edge).map((_, inner) => ({
    kind: 'point',
    panel: panel.id,
    edge,
    inner,
  }));
}
