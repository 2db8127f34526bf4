import { Route } from '@lucide/vue';
import { Box3, Vector3 } from 'three';
import type { Gesture } from '../../../../src-core/document/history';
import { addStrip, changeSource, createStrip } from '../../../../src-core/motion/commands';
import type { Strip } from '../../../../src-core/motion/timeline';
import { createWalk, type Walk } from '../../../../src-core/motion/walking/schema';
import type { Tool } from '../../../shell/workspace';
import { useDocument } from '../../../stores/document';
import type { ToolEvent, ViewportTool } from '../../../viewport/tool';
import { useViewport } from '../../../viewport/use-viewport';
import { useMotionTab } from '../state';
import { floorPoint, footingAt, pointed, selectedWalk, type FloorPoint } from './path';

/** In pixels. */
const GRIP = 11;
/** A freehand line leaves a point every so many metres. */
const SPACING = 0.7;

const apart = (a: FloorPoint, b: FloorPoint): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

function pointUnder({ clientX, clientY }: ToolEvent): number | undefined {
  const index = selectedWalk.value?.source.path.findLastIndex(([x, z]) => {
    const shown = useViewport().project([x, useMotionTab().rig!.floor, z]);
    return shown.inFront && Math.hypot(shown.x - clientX, shown.y - clientY) < GRIP;
  });
  return index === -1 ? undefined : index;
}

class PathTool implements ViewportTool {
  /** Without a `held` point, the drag draws. */
  private drag?: { gesture: Gesture; strip: Strip<Walk>; path: FloorPoint[]; held?: number };

  get cursor(): string {
    return pointed.value?.index === undefined ? 'crosshair' : 'move';
  }

  hover(event: ToolEvent): void {
    if (useMotionTab().rig) pointed.value = { index: pointUnder(event), floor: floorPoint(event.ray) };
  }

  leave(): void {
    pointed.value = {};
  }

  down(event: ToolEvent): boolean {
    const tab = useMotionTab();
    const pressed = tab.rig && floorPoint(event.ray);
    if (!pressed) return false;
    const [held, gesture] = [pointUnder(event), useDocument().begin('Draw path')];
    const strip = selectedWalk.value ?? createStrip('Walk', createWalk([]), { start: tab.freeTime('Body') });
    if (!selectedWalk.value) gesture.update(addStrip(tab.id, 'Body', strip));
    tab.stripId = strip.id;
    const path = held === undefined ? [...strip.source.path, pressed] : strip.source.path;
    this.drag = { gesture, strip, path, held };
    if (held !== undefined && event.ctrlKey) {
      this.lay(path.toSpliced(held, 1));
      this.up();
    } else if (held === undefined) this.lay(path);
    return true;
  }

  move(event: ToolEvent): void {
    const [{ drag }, point] = [this, floorPoint(event.ray)];
    if (!drag || !point) return;
    if (drag.held !== undefined) return this.lay(drag.path.with(drag.held, point));
    const way = apart(point, drag.path.at(-1)!);
    this.lay(way > SPACING / 3 ? [...drag.path, point] : drag.path);
    if (way > SPACING) drag.path = [...drag.path, point];
    pointed.value = {};
  }

  up(): void {
    this.drag?.gesture.commit();
    this.drag = undefined;
  }

  cancel(): void {
    this.drag?.gesture.cancel();
    this.drag = undefined;
  }

  private lay(path: FloorPoint[]): void {
    this.drag!.gesture.update(changeSource('Draw path', this.drag!.strip, { path }));
  }
}

/** From eye level there is no floor to draw on, so the view rises and steps back. */
function showFloor(): void {
  const [viewport, tab] = [useViewport(), useMotionTab()];
  const looking = viewport.camera.getWorldDirection(new Vector3());
  if (!tab.rig || looking.y < -0.35) return;
  const { x, z } = footingAt(tab.freeTime('Body'));
  viewport.setView(looking.setY(0).normalize().negate().setY(0.75).toArray());
  viewport.frame(new Box3(new Vector3(x - 1.8, 0, z - 1.8), new Vector3(x + 1.8, tab.rig.stature, z + 1.8)));
}

export const pathTool: Tool = {
  id: 'path',
  label: 'Walk a path',
  icon: Route,
  shortcut: 'W',
  help: 'Draw on the floor, and the figure walks there.',
  hints: [
    { input: 'Click or drag', does: 'Draw on the floor' },
    { input: 'Drag a point', does: 'Move it' },
    { input: 'Ctrl+click', does: 'Remove it' },
    { input: 'Enter', does: 'Start another walk' },
    { input: 'Space', does: 'Play' },
  ],
  activate() {
    showFloor();
    pointed.value = {};
    useViewport().setTool(new PathTool());
    return () => {
      pointed.value = undefined;
      useViewport().setTool(null);
    };
  },
};
