import { Plane, Vector3 } from 'three/webgpu';
import type { Gesture } from '../../../../src-core/document/history';
import type { Deformation } from '../../../../src-core/face/face';
import { controlPointCount, type Lattice } from '../../../../src-core/face/lattice';
import { useDocument } from '../../../stores/document';
import { rayOf } from '../../../viewport/drawable';
import type { ToolEvent, ViewportTool } from '../../../viewport/tool';
import { useViewport } from '../../../viewport/use-viewport';
import { useHead } from '../head';
import { useRegionEditor } from './state';

const REACH_PIXELS = 10;
/** A control point that pulls no vertex by this share of its own move is not shown. */
const LEAST_PULL = 0.02;

const strengths = new WeakMap<Lattice, Float32Array>();

function strengthsOf(lattice: Lattice): Float32Array {
  if (!strengths.has(lattice)) {
    const most = new Float32Array(controlPointCount(lattice.region));
    lattice.mobility.forEach((mobility, i) =>
      lattice.eachPoint(i, (point, basis) => (most[point] = Math.max(most[point], basis * mobility))),
    );
    strengths.set(lattice, most);
  }
  return strengths.get(lattice)!;
}

export interface ShownPoint {
  index: number;
  position: Vector3;
  /** In client pixels. */
  x: number;
  y: number;
  weight: number;
}

/** The open lattice's control points that move anything, the farthest from the eye first. */
export function shownPoints(): ShownPoint[] {
  const [{ lattice, deformation }, { placed }, viewport] = [useRegionEditor(), useHead(), useViewport()];
  if (!lattice || !placed) return [];
  const depthOf = ({ position }: ShownPoint): number => position.distanceTo(viewport.camera.position);
  return [...strengthsOf(lattice).entries()]
    .filter(([, strength]) => strength > LEAST_PULL)
    .flatMap(([index]) => {
      const position = new Vector3(...lattice.controlPoint(index, deformation?.offsets)).applyMatrix4(
        placed.matrix,
      );
      const { x, y, inFront } = viewport.project(position.toArray());
      return inFront ? [{ index, position, x, y, weight: deformation?.weights[index] ?? 1 }] : [];
    })
    .sort((a, b) => depthOf(b) - depthOf(a));
}

/** The deformation with the selected control points moved, by metres in the head's own frame. */
export function withPointsMoved(deformation: Deformation, by: Vector3): Deformation {
  const { lattice, points } = useRegionEditor();
  const offsets = deformation.offsets.slice();
  for (const point of points)
    for (let axis = 0; axis < 3; axis++)
      offsets[point * 3 + axis] += by.getComponent(axis) / lattice!.size[axis];
  return { ...deformation, offsets };
}

/** Drags control points in the plane of the view. Shift and a drag beside them selects by a box. */
export function latticeTool(): ViewportTool {
  const editor = useRegionEditor();
  let drag: { plane: Plane; from: Vector3; start?: Deformation; gesture?: Gesture } | undefined;
  let corner: ToolEvent | undefined;
  const pointAt = ({ clientX, clientY }: ToolEvent): ShownPoint | undefined => {
    const gap = ({ x, y }: ShownPoint): number => Math.hypot(x - clientX, y - clientY);
    // Of points that hide one another, the nearest to the eye is meant.
    const near = shownPoints().filter((point) => gap(point) < REACH_PIXELS);
    return near.findLast((point) => gap(point) < REACH_PIXELS / 2) ?? near.at(-1);
  };
  const end = (how: 'commit' | 'cancel'): void => {
    drag?.gesture?.[how]();
    [drag, corner, editor.outline] = [undefined, undefined, []];
  };
  const tool: ViewportTool = {
    hover: (event) => (tool.cursor = pointAt(event) && 'grab'),
    down(event) {
      const point = event.altKey ? undefined : pointAt(event);
      if (!point) return (corner = event.shiftKey ? event : undefined) !== undefined;
      const { index, position } = point;
      const others = editor.points.filter((each) => each !== index);
      const selected = others.length < editor.points.length;
      if (event.shiftKey) editor.points = selected ? others : [...others, index];
      else if (!selected) editor.points = [index];
      const plane = new Plane().setFromNormalAndCoplanarPoint(new Vector3(...event.forward), position);
      drag = { plane, from: rayOf(event.ray).intersectPlane(plane, new Vector3()) ?? position };
      return true;
    },
    move(event) {
      if (corner) {
        const [xs, ys] = [
          [corner.clientX, event.clientX],
          [corner.clientY, event.clientY],
        ];
        editor.outline = [0, 1, 3, 2].map((k) => ({ x: xs[k & 1], y: ys[k >> 1] }));
      }
      const to = drag && rayOf(event.ray).intersectPlane(drag.plane, new Vector3());
      if (!drag || !to || !editor.points.length) return;
      if (!editor.action) editor.addAction();
      const label = 'Move control points';
      drag.start ??= editor.deformation;
      drag.gesture ??= useDocument().begin(label);
      const toHead = useHead().placed!.matrix.clone().invert();
      const by = to.applyMatrix4(toHead).sub(drag.from.clone().applyMatrix4(toHead));
      drag.gesture.update(editor.deform(label, withPointsMoved(drag.start!, by)));
    },
    up({ clientX, clientY }) {
      const boxed = ({ x, y }: ShownPoint): boolean =>
        !!corner && (x - corner.clientX) * (x - clientX) <= 0 && (y - corner.clientY) * (y - clientY) <= 0;
      if (corner)
        editor.points = [
          ...new Set([
            ...editor.points,
            ...shownPoints()
              .filter(boxed)
              .map(({ index }) => index),
          ]),
        ];
      end('commit');
    },
    cancel: () => end('cancel'),
    click() {
      const had = editor.points.length > 0;
      editor.points = [];
      return had;
    },
  };
  return tool;
}
