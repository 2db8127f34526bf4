import { MousePointer2 } from '@lucide/vue';
import { computed, effectScope, watch } from 'vue';
import type { Gesture } from '../../../../src-core/document/history';
import { garmentCommand } from '../../../../src-core/dressing/commands';
import type { PanelMove } from '../../../../src-core/dressing/garment';
import type { Vector } from '../../../../src-core/geometry/mesh';
import type { Tool } from '../../../shell/workspace';
import { useSimulation } from '../../../simulation/session';
import { useDocument } from '../../../stores/document';
import { useSelection } from '../../../stores/selection';
import type { GizmoHandle, Placement } from '../../../viewport/gizmo';
import type { ToolEvent } from '../../../viewport/tool';
import { useViewport } from '../../../viewport/use-viewport';
import { pickPin, takePointer } from './picking';

const UNMOVED: PanelMove = { shift: [0, 0, 0], quaternion: [0, 0, 0, 1] };

/** Takes clicks on pins and on unsewn panels; the viewport selects all else. */
function select(event: ToolEvent): boolean {
  const pin = pickPin(event);
  const hit = useViewport().pick(event.ray);
  const worn = useSimulation().worn(hit?.id);
  if (pin) useSelection().select({ kind: 'pin', id: pin.id });
  else if (hit && worn?.stage === 'arranging') {
    const index = worn.mesh.panelStarts.findLastIndex((start) => start <= hit.vertex);
    useSelection().select({ kind: 'panel', id: worn.laidOut!.panels[index].id, garment: hit.id });
  } else return false;
  return true;
}

/** Keeps the gizmo on the selected panel while its garment is being arranged. */
export function followPanel(wanted = (): boolean => true): void {
  const [document, selection, simulation] = [useDocument(), useSelection(), useSimulation()];
  const subject = computed(() => {
    const { current, garment } = selection;
    const worn = simulation.worn(garment?.id);
    const panel = worn?.stage === 'arranging' && worn.laidOut!.panels.find(({ id }) => id === current?.id);
    if (!garment || !panel || !wanted()) return undefined;
    const { shift, quaternion } = Object.hasOwn(garment.moves, panel.id) ? garment.moves[panel.id] : UNMOVED;
    const position = panel.centre.map((value, axis) => value + shift[axis]) as Vector;
    return { garment: garment.id, panel, placement: { position, quaternion } };
  });

  let handle: GizmoHandle | undefined;
  let gesture: Gesture | undefined;
  function move({ position, quaternion }: Placement): void {
    if (!subject.value) return;
    const { garment, panel } = subject.value;
    const shift = position.map((value, axis) => value - panel.centre[axis]) as Vector;
    gesture?.update(
      garmentCommand(
        'Move panel',
        garment,
        (draft) => (draft.moves = { ...draft.moves, [panel.id]: { shift, quaternion } }),
      ),
    );
  }
  watch(
    () => subject.value?.panel,
    (panel, _, onCleanup) => {
      if (!panel) return;
      handle = useViewport().attachGizmo({
        ...subject.value!.placement,
        modes: ['translate', 'rotate'],
        onStart: () => (gesture = document.begin('Move panel')),
        onChange: move,
        onCommit: () => gesture?.commit(),
        onCancel: () => gesture?.cancel(),
      });
      onCleanup(handle.detach);
    },
    { immediate: true },
  );
  watch(subject, (now) => now && handle?.moveTo(now.placement));
}

export const arrangeTool: Tool = {
  id: 'arrange',
  label: 'Select and arrange',
  icon: MousePointer2,
  shortcut: 'V',
  help: 'Select a garment, or move its panels while it is unsewn.',
  hints: [
    { input: 'Click', does: 'Select' },
    { input: 'Drag', does: 'Orbit' },
  ],
  activate() {
    const scope = effectScope(true);
    scope.run(followPanel);
    const release = takePointer({ click: select });
    return () => {
      scope.stop();
      release();
    };
  },
};
