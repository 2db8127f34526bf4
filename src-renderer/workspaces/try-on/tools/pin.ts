import { Pin as PinIcon } from '@lucide/vue';
import type { Pin } from '../../../../src-core/cloth/solver';
import { byId, command } from '../../../../src-core/document/command';
import type { Gesture } from '../../../../src-core/document/history';
import { removeItem } from '../../../../src-core/document/items';
import { newId } from '../../../../src-core/document/schema';
import { addPin } from '../../../../src-core/dressing/commands';
import type { Tool } from '../../../shell/workspace';
import { anchorPosition } from '../../../simulation/marks';
import { useDocument } from '../../../stores/document';
import type { ToolEvent, ViewportTool } from '../../../viewport/tool';
import { pickCloth, pickPin, pointerAtDepthOf, takePointer } from './picking';

const DRAG_PIXELS = 4;

function pinning(): ViewportTool {
  const document = useDocument();
  let held: { pin: Pin; isNew: boolean; press: ToolEvent; dragged: boolean; gesture: Gesture } | undefined;
  const tool: ViewportTool = {
    hover: (event) => void (tool.cursor = pickPin(event) ? 'pointer' : pickCloth(event) && 'crosshair'),
    down(press) {
      const existing = pickPin(press);
      const point = existing ? undefined : pickCloth(press);
      const pin = existing ?? (point && { id: newId('pin'), ...point, position: anchorPosition(point)! });
      if (!pin) return false;
      held = {
        pin,
        isNew: !existing,
        press,
        dragged: false,
        gesture: document.begin(existing ? 'Move pin' : 'Pin cloth'),
      };
      if (!existing) held.gesture.update(addPin(pin));
      return true;
    },
    move(event) {
      if (!held) return;
      const { pin, press, gesture } = held;
      held.dragged ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > DRAG_PIXELS;
      if (!held.dragged) return;
      const position = pointerAtDepthOf(pin.position, event);
      gesture.update(command('Move pin', ({ pins }) => (byId(pins, pin.id).position = position)));
    },
    up() {
      held?.gesture.commit();
      if (held && !held.isNew && !held.dragged) {
        document.execute({ ...removeItem({ kind: 'pin', id: held.pin.id }), label: 'Release pin' });
      }
      held = undefined;
    },
    cancel() {
      held?.gesture.cancel();
      held = undefined;
    },
  };
  return tool;
}

export const pinTool: Tool = {
  id: 'pin',
  label: 'Pin',
  icon: PinIcon,
  shortcut: 'P',
  help: 'Fix a point of the cloth in space.',
  hints: [
    { input: 'Click cloth', does: 'Pin it' },
    { input: 'Drag pin', does: 'Move it' },
    { input: 'Click pin', does: 'Release it' },
  ],
  activate: () => takePointer(pinning()),
};
