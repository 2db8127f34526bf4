import { BufferAttribute, Vector3 } from 'three';
import { hairHit } from '../../../../src-core/hair/grooming/reach';
import { matrixOf } from '../../../../src-core/hair/surroundings';
import { useHaptics } from '../../../haptics/haptics';
import { rayOf } from '../../../viewport/drawable';
import type { ToolEvent, ViewportTool } from '../../../viewport/tool';
import { useViewport } from '../../../viewport/use-viewport';
import { useHair } from '../state';
import { useHolding } from './holding';

/** Pixels of a drag that roll the brush by a radian, and that swing it most of the way to lie across the stroke. */
const ROLLING = 22;
const SWINGING = 60;
/** From the rim of the head the stylus does not drop further than this to the shoulders behind. */
const DEEPEST_STEP = 0.06;

/** How far along the pointer's ray the hair or the head is. */
function depthUnder({ ray }: ToolEvent): number | undefined {
  const lying = useHair().lying();
  if (!lying) return undefined;
  const toHead = matrixOf(lying.head).invert();
  const points = lying.guides.positions.slice();
  new BufferAttribute(points, 3).applyMatrix4(toHead);
  const inHead = rayOf(ray).applyMatrix4(toHead);
  return hairHit(points, lying.scalp, inHead)?.distanceTo(inHead.origin);
}

/**
 * Adds to a grooming tool what a brush needs of a pointer: it swings to lie across the stroke, Shift rolls it where it
 * is, and with the force shown it goes through the on-screen stylus.
 */
export function holdingBrush(tool: ViewportTool): ViewportTool {
  const [hair, holding, haptics, viewport] = [useHair(), useHolding(), useHaptics(), useViewport()];
  /** The pointer's last event, and the last that placed the brush. */
  let last: ToolEvent;
  let placed: ToolEvent;
  let depth: number | undefined;

  /** The stylus is first brought there lifted, and `startHapticGrooming` then puts it down. */
  function press({ ray }: ToolEvent): void {
    if (haptics.pointer && !haptics.pointer.push) return;
    const centre = rayOf(ray).at(depth!, new Vector3()).toArray();
    const viewRadius = (viewport.pixelSize(centre) * viewport.element.clientHeight) / 2;
    haptics.pointer = { centre, viewRadius, push: haptics.pointer?.push };
  }

  function down(event: ToolEvent): boolean {
    last = placed = event;
    depth = holding.onScreen ? depthUnder(event) : undefined;
    if (depth !== undefined) press(event);
    return holding.onScreen ? depth !== undefined : tool.down!(event);
  }

  function move(event: ToolEvent): void {
    const [right, up] = [event.clientX - last.clientX, last.clientY - event.clientY];
    last = event;
    if (event.shiftKey && holding.bed === 'round') {
      // Its near side follows the pointer, as if under a palm.
      const angle = (right * Math.sin(holding.slant) - up * Math.cos(holding.slant)) / ROLLING;
      hair.cursor = { x: placed.clientX, y: placed.clientY };
      const steps = Math.ceil(Math.abs(angle));
      for (let step = 0; step < steps; step++) {
        haptics.roll += angle / steps;
        if (depth === undefined) tool.move?.({ ...placed, coalesced: () => [placed] });
      }
      return;
    }
    placed = event;
    if (depth === undefined) {
      const wanted = Math.atan2(up, right) + Math.PI / 2 - holding.slant;
      holding.slant += Math.atan(Math.tan(wanted)) * Math.min(1, Math.hypot(right, up) / SWINGING);
      return tool.move?.(event);
    }
    const next = holding.bed === 'fingers' ? undefined : depthUnder(event);
    if (next !== undefined && Math.abs(next - depth) < DEEPEST_STEP) depth += (next - depth) / 3;
    press(event);
  }

  const ending =
    <Inputs extends unknown[]>(end?: (...inputs: Inputs) => void) =>
    (...inputs: Inputs): void => {
      holding.slant = 0;
      if (depth === undefined) end?.(...inputs);
      else haptics.pointer = undefined;
    };
  return { down, move, up: ending(tool.up), cancel: ending(tool.cancel), interrupt: ending(tool.interrupt) };
}
