import { Plane, Vector3, type Vector2 } from 'three';
import {
  faceAreaVector,
  faceCentre,
  vertexPoint,
  type PolygonMesh,
} from '../../../../src-core/geometry/polygon-mesh';
import { topologyOf } from '../../../../src-core/geometry/topology';
import { cutEdges, knifeCut, loopCut, loopFractions, pokeFaces } from '../../../../src-core/modelling/cut';
import { MeshDraft } from '../../../../src-core/modelling/draft';
import { edgeRing, type Edit } from '../../../../src-core/modelling/selection';
import type { ToolEvent, ViewportTool } from '../../../viewport/tool';
import { preview } from './cage';
import { useEditor } from './editor';
import { followPointer, amountOf } from './follow-pointer';
import { attempt } from './jobs';
import { CLOSE_REACH, elementAt, localRay, placeOf, screenMesh, sketch, unmagnified } from './picking';
import { clearPreview, DRAG_PIXELS } from './select-tool';

export const MOST_CUTS = 32;
/** The knife goes through a vertex that it passes this near, rather than leave a sliver beside it. */
const KNIFE_SNAP_PIXELS = 3;

function commit(label: string, make: () => Edit): void {
  const editor = useEditor();
  const edit = attempt(make);
  clearPreview();
  if (edit) editor.apply(label, editor.object!.id, edit);
}

function previewLoops(mesh: PolygonMesh, edge: number, slide: number): void {
  const { rungs, quads } = edgeRing(mesh, edge);
  const points = loopFractions(useEditor().options.cuts, slide).flatMap((fraction) =>
    [...quads.values()].flat().map((rung) => {
      const from = rungs.get(rung)!;
      return vertexPoint(mesh, from).lerp(vertexPoint(mesh, topologyOf(mesh).otherEnd(rung, from)), fraction);
    }),
  );
  preview.value = { positions: points.flatMap((point) => point.toArray()), lines: [...points.keys()] };
}

/** The edge that a loop would cross: any that is near, as long as the pointer is over the mesh. */
const rungAt = (mesh: PolygonMesh, event: ToolEvent): number =>
  elementAt(mesh, 'edge', event, elementAt(mesh, 'face', event) < 0 ? CLOSE_REACH : 200);

export const loopCutTool: ViewportTool = {
  hover(event) {
    const { mesh } = useEditor();
    const edge = mesh ? rungAt(mesh, event) : -1;
    if (edge < 0) clearPreview();
    else previewLoops(mesh!, edge, 0);
  },
  leave: clearPreview,
  down(event) {
    const { mesh, options } = useEditor();
    const edge = mesh && !event.altKey ? rungAt(mesh, event) : -1;
    if (!mesh || edge < 0) return false;
    const [from, to] = topologyOf(mesh)
      .edgeEnds(edge)
      .map((end) => screenMesh(mesh).place(end));
    const along = to.sub(from);
    let slide = 0;
    followPointer(
      {
        keys: 'Wheel: more or fewer · digits: exact · Ctrl: steps',
        update(hand) {
          const moved = hand.place.clone().sub(hand.start);
          const measured =
            moved.length() < DRAG_PIXELS ? 0 : ((options.cuts + 1) * moved.dot(along)) / along.lengthSq();
          slide = Math.max(-1, Math.min(1, amountOf(hand, measured || 0, 0.01, 0.1)));
          previewLoops(mesh, edge, slide);
          return `Loop cut × ${options.cuts}, slid ${Math.round(100 * slide)} %`;
        },
        wheel(steps) {
          options.cuts = Math.max(1, Math.min(MOST_CUTS, options.cuts + steps));
          return true;
        },
        end: (how) =>
          how === 'commit'
            ? commit('Loop cut', () => loopCut(mesh, edge, options.cuts, slide))
            : clearPreview(),
      },
      'release',
    );
    return true;
  },
};

/** Where a click would put a vertex: on the edge that is near, or else in the face. */
function spotAt(mesh: PolygonMesh, event: ToolEvent): { point: Vector3; insert(): Edit } | undefined {
  const edge = elementAt(mesh, 'edge', event, CLOSE_REACH);
  if (edge >= 0) {
    const measured = screenMesh(mesh).fractionAlong(edge, placeOf(event));
    const fraction = event.ctrlKey ? 0.5 : Math.max(0.02, Math.min(0.98, measured));
    const [from, to] = topologyOf(mesh)
      .edgeEnds(edge)
      .map((end) => vertexPoint(mesh, end));
    return {
      point: from.lerp(to, fraction),
      insert() {
        const draft = new MeshDraft(mesh);
        return draft.finish({ vertices: cutEdges(draft, new Map([[edge, [fraction]]])).get(edge)! });
      },
    };
  }
  const face = elementAt(mesh, 'face', event);
  if (face < 0) return undefined;
  const centre = faceCentre(mesh, face);
  const plane = new Plane().setFromNormalAndCoplanarPoint(faceAreaVector(mesh, face).normalize(), centre);
  const point = (!event.ctrlKey && localRay(event).intersectPlane(plane, new Vector3())) || centre;
  return { point, insert: () => pokeFaces(mesh, { kind: 'face', members: [face] }, point) };
}

let knifeStart: Vector2;

export const knifeTool: ViewportTool = {
  cursor: 'crosshair',
  hover(event) {
    const { mesh } = useEditor();
    const spot = mesh && spotAt(mesh, event);
    preview.value = spot && { positions: spot.point.toArray(), dots: [0] };
  },
  leave: clearPreview,
  down(event) {
    knifeStart = placeOf(event);
    return useEditor().mesh !== undefined && !event.altKey;
  },
  move(event) {
    if (!sketch.value && placeOf(event).distanceTo(knifeStart) < unmagnified(DRAG_PIXELS)) return;
    clearPreview();
    sketch.value = { points: [knifeStart, placeOf(event)], closed: false };
  },
  up(event) {
    const { mesh, options } = useEditor();
    const drawn = sketch.value;
    sketch.value = undefined;
    if (!mesh) return;
    if (drawn) {
      const snap = unmagnified(KNIFE_SNAP_PIXELS);
      const { sides, edges } = screenMesh(mesh).crossing(knifeStart, placeOf(event), snap, options.through);
      return commit('Knife', () => knifeCut(mesh, sides, edges));
    }
    const spot = spotAt(mesh, event);
    if (spot) commit('Add vertex', spot.insert);
  },
  cancel: () => (sketch.value = undefined),
};
