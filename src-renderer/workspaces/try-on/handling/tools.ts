import { FoldHorizontal, Send } from '@lucide/vue';
import { Plane, Vector3 } from 'three/webgpu';
import { distance } from '../../../../src-core/body/vectors';
import type { Vector } from '../../../../src-core/geometry/mesh';
import type { Tool } from '../../../shell/workspace';
import { anchorPosition, heldCord } from '../../../simulation/marks';
import { useSimulation } from '../../../simulation/session';
import { useNotices } from '../../../stores/notices';
import { rayOf } from '../../../viewport/drawable';
import type { ToolEvent, ViewportTool } from '../../../viewport/tool';
import { pickCloth, pointerAtDepthOf, takePointer } from '../tools/picking';
import { handle } from './handle';

const SHORTEST_DRAG = 0.03;
/** Metres a second for each metre dragged, and the most that an arm gives. */
const [THROW_GAIN, FASTEST_THROW] = [5, 7];
/** A throw rises at least this steeply, or it would only slide. */
const LEAST_LOFT = 1;

const isLoose = (id: string): boolean => useSimulation().worn(id)?.garment.inAir === true;
const askToTakeOff = (): void =>
  useNotices().inform('Take a garment off first', 'Throwing and folding are for clothes that nobody wears.');

/** A tool that draws a line from where `start` says, and then does something with it. */
function lineTool(
  start: (event: ToolEvent) => { id: string; from: Vector } | undefined,
  end: (from: Vector, event: ToolEvent) => Vector,
  finish: (id: string, from: Vector, to: Vector) => unknown,
): ViewportTool {
  let line: { id: string; from: Vector; to: Vector } | undefined;
  const cancel = (): void => void (line = heldCord.value = undefined);
  return {
    cursor: 'crosshair',
    down(event) {
      const begun = start(event);
      line = begun && { ...begun, to: begun.from };
      return line !== undefined;
    },
    move(event) {
      if (!line) return;
      line.to = end(line.from, event);
      heldCord.value = { from: { position: line.from }, to: { position: line.to } };
    },
    up() {
      if (line && distance(line.from, line.to) > SHORTEST_DRAG) finish(line.id, line.from, line.to);
      cancel();
    },
    cancel,
  };
}

function onCloth(event: ToolEvent): { id: string; from: Vector } | undefined {
  const point = pickCloth(event);
  if (point && !isLoose(point.cloth)) return void askToTakeOff();
  return point && { id: point.cloth, from: anchorPosition(point)! };
}

export const throwTool: Tool = {
  id: 'throw',
  label: 'Throw',
  icon: Send,
  help: 'Throw a garment that has been taken off.',
  hints: [
    { input: 'Drag', does: 'Aim from the garment: further is harder' },
    { input: 'Esc', does: 'Cancel' },
  ],
  activate: () =>
    takePointer(
      lineTool(onCloth, pointerAtDepthOf, (id, from, to) => {
        const aim = new Vector3(...to).sub(new Vector3(...from)).multiplyScalar(THROW_GAIN);
        aim.y = Math.max(aim.y, LEAST_LOFT * Math.hypot(aim.x, aim.z));
        return handle(id, { kind: 'throw', velocity: aim.clampLength(0, FASTEST_THROW).toArray() });
      }),
    ),
};

function pointerAtHeightOf(point: Vector, { ray }: ToolEvent): Vector {
  return (
    rayOf(ray)
      .intersectPlane(new Plane(new Vector3(0, 1, 0), -point[1]), new Vector3())
      ?.toArray() ?? point
  );
}

export const foldTool: Tool = {
  id: 'fold',
  label: 'Fold',
  icon: FoldHorizontal,
  help: 'Fold a garment that lies flat: the lesser part turns over the line that you draw.',
  hints: [
    { input: 'Drag', does: 'Draw the fold, starting on the garment' },
    { input: 'Esc', does: 'Cancel' },
  ],
  activate: () =>
    takePointer(
      lineTool(onCloth, pointerAtHeightOf, (id, from, to) => handle(id, { kind: 'fold', from, to })),
    ),
};
