import { LassoSelect } from '@lucide/vue';
import { Ray, Sphere, Vector3 } from 'three/webgpu';
import { watch } from 'vue';
import type { HeadPose } from '../../../../src-core/hair/rod-model';
import type { Scalp } from '../../../../src-core/hair/scalp';
import { coverWithin, directionOf, pointOn } from '../../../../src-core/hair/short/on-scalp';
import { inHead, inWorld } from '../../../../src-core/hair/surroundings';
import type { Tool } from '../../../shell/workspace';
import { useNotices } from '../../../stores/notices';
import { useSelection } from '../../../stores/selection';
import { useBodies } from '../../../viewport/bodies';
import { rayOf } from '../../../viewport/drawable';
import type { ToolEvent, ViewportTool } from '../../../viewport/tool';
import { useViewport } from '../../../viewport/use-viewport';
import { takePointer } from '../../try-on/tools/picking';
import { coverWith } from './actions';
import { headOn } from './staging';
import { useCards } from './state';

const [DRAG_PIXELS, CLOSING_PIXELS] = [5, 10];
/** In the head's radii from its centre: how far out the skin counts as the head's, and a press as meant for it. */
const [ON_HEAD, NEAR_HEAD] = [1.75, 1.5];

function activate(): () => void {
  const [cards, viewport] = [useCards(), useViewport()];
  let on: { scalp: Scalp; head: HeadPose } | undefined;
  /** Places on the scalp, so that the view can turn between clicks. */
  let corners: Vector3[] = [];
  let press: { event: ToolEvent; dragged: boolean; before: number } | undefined;

  const inRadii = (point: Vector3): Vector3 =>
    inHead(on!.head, point)
      .sub(new Vector3(...on!.scalp.centre))
      .divide(new Vector3(...on!.scalp.radii));
  const inScene = (place: Vector3) => inWorld(on!.head, pointOn(on!.scalp, place)).toArray();
  const lineOf = ({ ray }: ToolEvent): Ray => {
    const [from, to] = [0, 1].map((along) => inRadii(rayOf(ray).at(along, new Vector3())));
    return new Ray(from, to.sub(from).normalize());
  };
  const isNear = (event: ToolEvent): boolean =>
    !!on && lineOf(event).intersectsSphere(new Sphere(undefined, NEAR_HEAD));
  /** Beside the head, the pointer stands for the nearest place on its outline. */
  const placeAt = (event: ToolEvent): Vector3 => {
    const hit = viewport.pick(event.ray, ['character']);
    const point = hit && new Vector3(...hit.position);
    if (point && inRadii(point.clone()).length() < ON_HEAD)
      return directionOf(on!.scalp, inHead(on!.head, point));
    return lineOf(event).closestPointToPoint(new Vector3(), new Vector3()).normalize();
  };

  function show(next?: Vector3): void {
    const path = next ? [...corners, next] : corners;
    const line = path.flatMap((to, index) => {
      const from = path[index - 1] ?? to;
      const steps = Math.ceil(from.angleTo(to) / 0.05) || 1;
      return Array.from({ length: steps }, (_, step) =>
        inScene(
          from
            .clone()
            .lerp(to, (step + 1) / steps)
            .normalize(),
        ),
      );
    });
    cards.outline = corners.length
      ? { corners: (press?.dragged ? corners.slice(0, 1) : corners).map(inScene), line }
      : undefined;
  }

  function close({ shiftKey, ctrlKey }: Pick<ToolEvent, 'shiftKey' | 'ctrlKey'>): void {
    const cover = coverWithin(corners.map((corner) => corner.toArray()));
    corners = [];
    show();
    if (cover.some(Boolean)) coverWith(cover, ctrlKey ? 'remove' : shiftKey ? 'add' : 'replace');
    else useNotices().inform('That outline encloses no scalp');
  }

  const closes = ({ clientX, clientY }: ToolEvent): boolean =>
    corners.length > 2 &&
    [corners[0], corners.at(-1)!].some((corner) => {
      const { x, y } = viewport.project(inScene(corner));
      return Math.hypot(x - clientX, y - clientY) < CLOSING_PIXELS;
    });

  const tool: ViewportTool = {
    hover(event) {
      tool.cursor = closes(event) ? 'pointer' : isNear(event) ? 'crosshair' : undefined;
      if (corners.length) show(isNear(event) ? placeAt(event) : undefined);
    },
    down(event) {
      press = isNear(event) ? { event, dragged: false, before: corners.length } : undefined;
      return !!press;
    },
    move(event) {
      if (!press) return;
      if (!press.dragged) {
        if (
          Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) < DRAG_PIXELS
        )
          return;
        press.dragged = true;
        corners.push(placeAt(press.event));
      }
      corners.push(placeAt(event));
      show();
    },
    up(event) {
      const ended = press;
      press = undefined;
      // A drag that goes on from clicked corners is one more stretch of their outline.
      if (ended?.dragged ? !ended.before : closes(event)) return close(event);
      if (!ended?.dragged) corners.push(placeAt(event));
      show();
    },
    cancel() {
      [corners, press] = [[], undefined];
      show();
    },
  };

  const onKey = (event: KeyboardEvent): void => {
    if (!corners.length || event.target instanceof HTMLInputElement) return;
    if (event.key === 'Enter') close(event);
    else if (event.key === 'Escape') tool.cancel!();
    else if (event.key === 'Backspace') show(void corners.pop());
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('keydown', onKey, { capture: true });
  const unwatch = watch(
    () => [useSelection().character?.id, useBodies().bodies.value],
    async () => {
      const { character } = useSelection();
      on = character && (await headOn(character).catch(() => undefined));
      if (!on) tool.cancel!();
    },
    { immediate: true },
  );
  const release = takePointer(tool);
  return () => {
    removeEventListener('keydown', onKey, { capture: true });
    unwatch();
    release();
    tool.cancel!();
  };
}

export const outlineTool: Tool = {
  id: 'outline-hair',
  label: 'Outline',
  icon: LassoSelect,
  shortcut: 'L',
  help: 'Draw round the area where short hair grows.',
  hints: [
    { input: 'Drag', does: 'Lasso an area' },
    { input: 'Click', does: 'Add a corner' },
    { input: 'Enter', does: 'Close the outline' },
    { input: 'Shift', does: 'Add to the area' },
    { input: 'Ctrl', does: 'Take from it' },
  ],
  activate,
};
