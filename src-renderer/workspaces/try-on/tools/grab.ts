import { Hand } from '@lucide/vue';
import type { ClothPoint } from '../../../../src-core/cloth/solver';
import type { Gesture } from '../../../../src-core/document/history';
import { newId } from '../../../../src-core/document/schema';
import { addPin } from '../../../../src-core/dressing/commands';
import type { Vector } from '../../../../src-core/geometry/mesh';
import type { Tool } from '../../../shell/workspace';
import { anchorPosition, heldCord } from '../../../simulation/marks';
import { useSimulation } from '../../../simulation/session';
import { useDocument } from '../../../stores/document';
import type { ViewportTool } from '../../../viewport/tool';
import { pickCloth, pointerAtDepthOf, takePointer } from './picking';

function grabbing(): ViewportTool {
  const simulation = useSimulation();
  let held: { point: ClothPoint; start: Vector; gesture: Gesture } | undefined;
  const letGo = (): void => {
    held = heldCord.value = undefined;
    tool.cursor = undefined;
    void simulation.edit({ type: 'release' });
  };
  const tool: ViewportTool = {
    hover: (event) => void (tool.cursor = pickCloth(event) && 'grab'),
    down(event) {
      const point = pickCloth(event);
      if (!point) return false;
      held = { point, start: anchorPosition(point)!, gesture: useDocument().begin('Pull cloth') };
      tool.cursor = 'grabbing';
      return true;
    },
    move(event) {
      if (!held) return;
      const target = pointerAtDepthOf(held.start, event);
      if (!heldCord.value) {
        held.gesture.update();
        void simulation.setPlaying(true);
      }
      heldCord.value = { from: held.point, to: { position: target } };
      void simulation.edit({ type: 'grab', point: held.point, target });
    },
    up({ shiftKey }) {
      const position = held && anchorPosition(held.point);
      if (shiftKey && position) held!.gesture.update(addPin({ id: newId('pin'), ...held!.point, position }));
      held?.gesture.commit();
      letGo();
    },
    cancel() {
      const gesture = held?.gesture;
      letGo();
      gesture?.cancel();
    },
  };
  return tool;
}

export const grabTool: Tool = {
  id: 'grab',
  label: 'Grab',
  icon: Hand,
  shortcut: 'G',
  help: 'Pull the cloth while it moves.',
  hints: [
    { input: 'Drag', does: 'Pull the cloth' },
    { input: 'Shift', does: 'Pin it as you let go' },
    { input: 'Esc', does: 'Cancel' },
  ],
  activate: () => takePointer(grabbing()),
};
