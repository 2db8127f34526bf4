import type { FabricChoice } from '../cloth/fabrics';
import type { Vector } from '../geometry/mesh';
import { InputError } from '../input-error';
import { checkDraft } from './check';
import { curveLength, polyline, signedArea, type Curve, type Point } from './curve';
import type { Fastening, Interfacing } from './finishes';
import type { Dimension, Edge, EdgeRange, Line, Panel, Pattern, Region, Seam } from './pattern';
import { mirroredPoint, type PointName } from './points';
import { edgePlace, Scope, type Inputs } from './scope';

export interface DraftEdge {
  id: string;
  curve: Curve;
  allowance: number;
  corner?: Edge['corner'];
  dart?: boolean;
  notches: number[];
  elastic?: number;
  facing?: number;
  topstitch?: { offset: number; rows?: number; colour?: string };
  /** These two are its internal line's. */
  foldAngle?: number;
  interfacing?: Interfacing;
}

/** One piece of cloth as it is cut: pairs are two of these, and folds are opened. */
export interface DraftPanel {
  id: string;
  name: string;
  /** The outline, then the holes. */
  loops: DraftEdge[][];
  lines: DraftEdge[][];
  /** The edge on the fold, which is in the outline only until the panel is unfolded. */
  fold?: string;
  grain: number;
  flipped: boolean;
  placement: { position: Vector; rotation: Vector; region?: Region; point?: PointName };
  /** It has no place of its own on the figure. */
  unplaced?: boolean;
  layer?: number;
  frozen?: boolean;
  fabric?: FabricChoice;
  interfacing?: Interfacing;
}

export interface DraftRange {
  /** Index into the draft's panels. */
  panel: number;
  edge: DraftEdge;
  from: number;
  to: number;
}

export interface DraftSeam {
  id: string;
  sides: [DraftRange[], DraftRange[]];
  foldAngle?: number;
  fastening?: Fastening;
}

/** A pattern worked out for one set of measurements: numbers only, and checked to be fit to cut and sew. */
export interface Draft {
  name: string;
  placedForStature?: number;
  panels: DraftPanel[];
  seams: DraftSeam[];
}

export const twinId = (id: string): string => `${id} (mirrored)`;

export function draftPattern(pattern: Pattern, inputs: Inputs = {}): Draft {
  const scope = new Scope(pattern, inputs);
  const panels = pattern.panels.flatMap((panel) => cutPanel(scope, pattern, panel));
  const seams = pattern.seams.flatMap((seam) => sewSeam(scope, pattern, panels, seam));
  const draft = { name: pattern.name, placedForStature: pattern.placedForStature, panels, seams };
  checkDraft(draft);
  return draft;
}

/** The one or two pieces that a panel is cut as. */
export function cutPanel(scope: Scope, pattern: Pattern, panel: Panel): DraftPanel[] {
  const gap = panel.outline.find((edge) => edge.gap);
  if (gap) throw new InputError(`${pattern.name}: ${edgePlace(panel.id, gap.id)}`, 'the outline is open');
  const drawn = draftPanel(scope, panel);
  const whole = panel.fold === undefined ? drawn : unfold(pattern, drawn, panel.fold);
  return panel.pair ? [whole, twinPanel(whole)] : [whole];
}

/** A seam between cut panels, and its twin if it is symmetric. */
export function sewSeam(scope: Scope, pattern: Pattern, panels: DraftPanel[], seam: Seam): DraftSeam[] {
  return (seam.symmetric ? [false, true] : [false]).map((otherSide) =>
    draftSeam(scope, pattern, panels, seam, otherSide),
  );
}

/** The panels that any draft of the pattern has, in order. */
export function cutPanels({ panels }: Pattern): { id: string; name: string }[] {
  return panels.flatMap(({ id, name, pair }) => [
    { id, name },
    ...(pair ? [{ id: twinId(id), name: twinId(name) }] : []),
  ]);
}

export function loopPolygon(loop: DraftEdge[]): Point[] {
  return loop.flatMap((edge) => edge.curve.points.slice(0, -1));
}

/** Within the sewing line, less the holes. */
export function panelArea(panel: DraftPanel): number {
  const [outline, ...holes] = panel.loops.map((loop) => Math.abs(signedArea(loopPolygon(loop))));
  return holes.reduce((area, hole) => area - hole, outline);
}

export function rangeLength({ edge, from, to }: DraftRange): number {
  return curveLength(edge.curve) * Math.abs(to - from);
}

export const rangesLength = (ranges: DraftRange[]): number =>
  ranges.reduce((sum, range) => sum + rangeLength(range), 0);

/** One panel as it is drawn: a fold stays closed, and nothing is checked. */
export function draftPanel(scope: Scope, panel: Panel): DraftPanel {
  const place = `panel "${panel.id}"`;
  const vector = (dimensions: Dimension[] = [0, 0, 0]): Vector =>
    dimensions.map((dimension) => scope.value(dimension, `${place}, placement`)) as Vector;
  const path = (edges: Edge[], line?: Line): DraftEdge[] =>
    edges.map((edge, index) => ({
      ...draftFinishes(scope, edge, line, edgePlace(panel.id, edge.id)),
      id: edge.id,
      curve: scope.curve(panel, edge, edges[index + 1]?.start ?? line?.end ?? edges[0].start),
      allowance: scope.value(edge.allowance ?? panel.allowance ?? 0, edgePlace(panel.id, edge.id)),
      corner: edge.corner,
      dart: edge.dart,
      notches: edge.notches ?? [],
    }));
  const { position, rotation, region, point } = panel.placement ?? {};
  return {
    id: panel.id,
    name: panel.name,
    loops: [panel.outline, ...(panel.holes ?? [])].map((loop) => path(loop)),
    lines: (panel.lines ?? []).map((line) => path(line.edges, line)),
    fold: panel.fold,
    grain: scope.value(panel.grain ?? 0, `${place}, grain`),
    flipped: panel.flipped ?? false,
    placement: { position: vector(position), rotation: vector(rotation), region, point },
    unplaced: !panel.placement,
    layer: panel.layer,
    frozen: panel.frozen,
    fabric: panel.fabric,
    interfacing: panel.interfacing,
  };
}

function draftFinishes(scope: Scope, edge: Edge, line: Line | undefined, place: string): Partial<DraftEdge> {
  const value = (dimension?: Dimension): number | undefined =>
    dimension === undefined ? undefined : scope.value(dimension, place);
  return {
    elastic: value(edge.elastic),
    facing: value(edge.facing),
    topstitch: edge.topstitch && { ...edge.topstitch, offset: scope.value(edge.topstitch.offset, place) },
    foldAngle: value(line?.foldAngle),
    interfacing: line?.interfacing,
  };
}

function unfold(pattern: Pattern, half: DraftPanel, foldId: string): DraftPanel {
  const [outline, ...holes] = half.loops;
  const index = outline.findIndex(({ id }) => id === foldId);
  const fold = outline[index]?.curve;
  if (fold?.points.length !== 2) {
    const place = `${pattern.name}: ${edgePlace(half.id, foldId)}`;
    throw new InputError(place, 'a fold must be a straight edge of the outline');
  }
  const [a, b] = fold.points;
  const normal = [(a[1] - b[1]) / curveLength(fold), (b[0] - a[0]) / curveLength(fold)];
  const reflect = ([x, y]: Point): Point => {
    const away = 2 * ((x - a[0]) * normal[0] + (y - a[1]) * normal[1]);
    return [x - away * normal[0], y - away * normal[1]];
  };
  const reflected = (curve: Curve): Curve => polyline(curve.points.map(reflect).reverse());
  const twins = (edges: DraftEdge[]): DraftEdge[] =>
    edges.toReversed().map((edge) => ({
      ...edge,
      id: twinId(edge.id),
      curve: reflected(edge.curve),
      notches: edge.notches.map((fraction) => 1 - fraction),
    }));
  const open = [...outline.slice(index + 1), ...outline.slice(0, index)];
  return {
    ...half,
    loops: [[...open, ...twins(open)], ...holes, ...holes.map(twins)],
    lines: [...half.lines, ...half.lines.map(twins)],
  };
}

function twinPanel(panel: DraftPanel): DraftPanel {
  const mirror = (edges: DraftEdge[]): DraftEdge[] =>
    edges.map((edge) => ({
      ...edge,
      curve: { ...edge.curve, points: edge.curve.points.map(([x, y]) => [-x, y]) },
    }));
  const { position, rotation, region, point } = panel.placement;
  return {
    ...panel,
    id: twinId(panel.id),
    name: twinId(panel.name),
    loops: panel.loops.map(mirror),
    lines: panel.lines.map(mirror),
    grain: -panel.grain,
    placement: {
      position: [-position[0], position[1], position[2]],
      rotation: [rotation[0], -rotation[1], -rotation[2]],
      region,
      point: point && mirroredPoint(point),
    },
  };
}

function draftSeam(
  scope: Scope,
  pattern: Pattern,
  panels: DraftPanel[],
  seam: Seam,
  otherSide: boolean,
): DraftSeam {
  const fail = (reason: string): never => {
    throw new InputError(`${pattern.name}: seam "${seam.id}"`, reason);
  };
  const resolve = ({ panel: panelId, edge: edgeId, from, to, mirrored = false }: EdgeRange): DraftRange => {
    const source = pattern.panels.find(({ id }) => id === panelId) ?? fail(`there is no panel "${panelId}"`);
    const twin = mirrored !== otherSide;
    if (twin && !source.pair && source.fold === undefined) {
      fail(`panel "${panelId}" has no mirrored side: it is neither a pair nor cut on the fold`);
    }
    const acrossFold = twin && !source.pair;
    const panel = panels.findIndex(({ id }) => id === (twin && source.pair ? twinId(panelId) : panelId));
    if (panel < 0) fail(`panel "${panelId}" is not cut`);
    const edge =
      [...panels[panel].loops, ...panels[panel].lines]
        .flat()
        .find(({ id }) => id === (acrossFold ? twinId(edgeId) : edgeId)) ??
      fail(`panel "${panelId}" has no edge "${edgeId}" to sew`);
    return acrossFold ? { panel, edge, from: 1 - from, to: 1 - to } : { panel, edge, from, to };
  };
  return {
    id: otherSide ? twinId(seam.id) : seam.id,
    sides: [seam.sides[0].map(resolve), seam.sides[1].map(resolve)],
    foldAngle: seam.foldAngle === undefined ? undefined : scope.value(seam.foldAngle, `seam "${seam.id}"`),
    fastening: seam.fastening,
  };
}
