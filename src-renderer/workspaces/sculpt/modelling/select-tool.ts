import { Vector2 } from 'three';
import type { PolygonMesh } from '../../../../src-core/geometry/polygon-mesh';
import { topologyOf } from '../../../../src-core/geometry/topology';
import { edgeRing, selectLinked, selectLoop, type Selection } from '../../../../src-core/modelling/selection';
import { useSelection } from '../../../stores/selection';
import type { ToolEvent, ViewportTool } from '../../../viewport/tool';
import { useViewport } from '../../../viewport/use-viewport';
import { preview } from './cage';
import { useEditor } from './editor';
import { elementAt, placeOf, screenMesh, sketch, unmagnified } from './picking';

export const DRAG_PIXELS = 4;
/** On a larger mesh, finding what is under the pointer after each turn of the view would be felt. */
const MOST_HOVERED_CORNERS = 500_000;

/** Where the pointer last was over the viewport. */
let hovering: ToolEvent | undefined;
let highlighted: { mesh: PolygonMesh; key: string } | undefined;

export function clearPreview(): void {
  preview.value = highlighted = undefined;
}

function highlight(event: ToolEvent): void {
  const { mesh, selection, readout } = useEditor();
  if (!mesh || readout || mesh.corners.length > MOST_HOVERED_CORNERS || useViewport().steered)
    return clearPreview();
  const { kind } = selection;
  const element = elementAt(mesh, kind, event);
  if (element < 0) return clearPreview();
  if (preview.value && highlighted?.mesh === mesh && highlighted.key === kind + element) return;
  highlighted = { mesh, key: kind + element };
  const topology = topologyOf(mesh);
  const edges = kind === 'face' ? [...topology.faceEdges(element)] : kind === 'edge' ? [element] : [];
  preview.value = {
    positions: mesh.positions,
    dots: kind === 'vertex' ? [element] : [],
    lines: edges.flatMap((edge) => topology.edgeEnds(edge)),
  };
}

/** Shift adds, and Ctrl takes away. With `toggles`, Shift takes away what is all selected already. */
function combine({ kind, members }: Selection, { shiftKey, ctrlKey }: ToolEvent, toggles: boolean): void {
  const editor = useEditor();
  const next = new Set(shiftKey || ctrlKey ? editor.selection.members : []);
  const removes = ctrlKey || (shiftKey && toggles && members.every((member) => next.has(member)));
  for (const member of members) next[removes ? 'delete' : 'add'](member);
  editor.select({ kind, members: [...next] });
}

export function selectByClick(event: ToolEvent): void {
  const { mesh, selection, object } = useEditor();
  if (!mesh) return;
  const { kind } = selection;
  const element = elementAt(mesh, event.altKey ? 'edge' : kind, event, event.altKey ? 120 : undefined);
  const other = element < 0 ? useViewport().pick(event.ray, ['mesh']) : undefined;
  if (other && other.id !== object?.id) return useSelection().select({ kind: 'mesh', id: other.id });
  if (element < 0 || !event.altKey)
    return combine({ kind, members: element < 0 ? [] : [element] }, event, true);
  const isRing = event.ctrlKey && kind === 'edge';
  const loop = isRing
    ? { kind, members: [...edgeRing(mesh, element).rungs.keys()] }
    : selectLoop(mesh, element, kind);
  combine(loop, { ...event, ctrlKey: event.ctrlKey && !isRing }, true);
}

/** Adds the whole part that is under the pointer. */
export function selectPartUnderPointer(): void {
  const editor = useEditor();
  const { mesh, selection } = editor;
  const face = mesh && hovering ? elementAt(mesh, 'face', hovering) : -1;
  if (!mesh || face < 0) return;
  const seed = {
    vertex: mesh.corners[mesh.faceStarts[face]],
    edge: topologyOf(mesh).faceEdges(face)[0],
    face,
  };
  const part = selectLinked(mesh, { kind: selection.kind, members: [seed[selection.kind]] });
  combine(part, { ...hovering!, shiftKey: true, ctrlKey: false }, false);
}

/** Clicks pick, and drags draw a box or a lasso. With Alt a drag orbits, and a click picks a loop. */
export function selectTool(shape: 'box' | 'lasso'): ViewportTool {
  let path: Vector2[] = [];
  const outline = (): Vector2[] => {
    const [first, last] = [path[0], path.at(-1)!];
    return shape === 'lasso'
      ? [...path]
      : [first, new Vector2(last.x, first.y), last, new Vector2(first.x, last.y)];
  };
  return {
    hover: (event) => highlight((hovering = event)),
    leave() {
      hovering = undefined;
      clearPreview();
    },
    down(event) {
      path = [placeOf(event)];
      return useEditor().mesh !== undefined && !event.altKey;
    },
    move(event) {
      path.push(placeOf(event));
      if (!sketch.value && path[0].distanceTo(path.at(-1)!) < unmagnified(DRAG_PIXELS)) return;
      clearPreview();
      sketch.value = { points: outline(), closed: true };
    },
    up(event) {
      const { mesh, selection, options } = useEditor();
      const drawn = sketch.value;
      sketch.value = undefined;
      if (!drawn || !mesh) return selectByClick(event);
      const { kind } = selection;
      combine({ kind, members: screenMesh(mesh).within(kind, drawn.points, options.through) }, event, false);
    },
    cancel: () => (sketch.value = undefined),
    click(event) {
      selectByClick(event);
      return useEditor().mesh !== undefined;
    },
  };
}
