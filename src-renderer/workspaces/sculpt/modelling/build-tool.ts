import { Plane, Vector3 } from 'three';
import { shallowRef } from 'vue';
import { vertexCount, vertexPoint, type PolygonMesh } from '../../../../src-core/geometry/polygon-mesh';
import { addFace, addVertex } from '../../../../src-core/modelling/fill';
import { matrixOf } from '../../../../src-core/sculpt/free-mesh';
import type { ToolEvent, ViewportTool } from '../../../viewport/tool';
import { useViewport } from '../../../viewport/use-viewport';
import { preview } from './cage';
import { useEditor } from './editor';
import { attempt } from './jobs';
import { CLOSE_REACH, elementAt, localRay, placeOf, screenMesh, unmagnified } from './picking';
import { clearPreview } from './select-tool';

/** A corner of the face that is being drawn: a vertex of the mesh, or a point that will become one. */
interface Stop {
  point: Vector3;
  vertex?: number;
}

/** The corners so far. They are nothing to the document until they are finished. */
export const stops = shallowRef<Stop[]>([]);
let towardsViewer = new Vector3();

/** A vertex that is near; or else the surface under the pointer; or else the depth of the last corner. */
function stopAt(mesh: PolygonMesh, event: ToolEvent): Stop {
  const [first] = stops.value;
  const start = first && screenMesh(mesh).project(first.point.clone());
  if (start && placeOf(event).distanceTo(start) < unmagnified(CLOSE_REACH)) return first;
  const vertex = elementAt(mesh, 'vertex', event, CLOSE_REACH + 3);
  if (vertex >= 0) return { vertex, point: vertexPoint(mesh, vertex) };
  const toMesh = matrixOf(useEditor().object!).invert();
  const hit = useViewport().pick(event.ray);
  if (hit) return { point: new Vector3(...hit.position).applyMatrix4(toMesh) };
  const through = stops.value.at(-1)?.point ?? new Vector3();
  const plane = new Plane().setFromNormalAndCoplanarPoint(
    new Vector3(...event.forward).transformDirection(toMesh),
    through,
  );
  return { point: localRay(event).intersectPlane(plane, new Vector3()) ?? through };
}

function show(next?: Stop): void {
  const points = [...stops.value, ...(next ? [next] : [])].map(({ point }) => point);
  const dots = [...points.keys()];
  const lines = dots.slice(1).flatMap((at) => [at - 1, at]);
  preview.value = { positions: points.flatMap((point) => point.toArray()), dots, lines, onTop: true };
}

export function dropStops(): void {
  if (stops.value.length) stops.value = [];
  clearPreview();
}

/** Three corners or more make a face. Fewer are left as loose vertices. */
export function finishStops(): void {
  const editor = useEditor();
  let mesh = editor.mesh!;
  const members = stops.value.map(
    ({ vertex, point }) => vertex ?? vertexCount((mesh = addVertex(mesh, point).mesh)) - 1,
  );
  dropStops();
  const isFace = members.length > 2;
  const edit = isFace
    ? attempt(() => addFace(mesh, members, towardsViewer))
    : { mesh, selection: { kind: 'vertex' as const, members } };
  if (edit) editor.apply(isFace ? 'Make face' : 'Add vertex', editor.object!.id, edit);
}

export const buildTool: ViewportTool = {
  cursor: 'crosshair',
  hover(event) {
    const { mesh } = useEditor();
    if (mesh) show(stopAt(mesh, event));
  },
  leave: () => show(),
  click(event) {
    const { mesh } = useEditor();
    if (!mesh) return false;
    const stop = stopAt(mesh, event);
    towardsViewer = localRay(event).direction.negate();
    if (stop === stops.value[0]) finishStops();
    else if (stop.vertex === undefined || stops.value.every(({ vertex }) => vertex !== stop.vertex)) {
      stops.value = [...stops.value, stop];
      show();
    }
    return true;
  },
};
