import { PersonStanding } from '@lucide/vue';
import { useMousePressed } from '@vueuse/core';
import { effectScope, shallowRef } from 'vue';
import { nearestOn } from '../../../../src-core/pattern/curve';
import type { Part } from '../../../../src-core/pattern/editing/parts';
import { draftEdges } from '../../../../src-core/pattern/editing/pieces';
import type { Tool } from '../../../shell/workspace';
import { pickPattern } from '../../../simulation/on-cloth';
import { useSelection } from '../../../stores/selection';
import type { ToolEvent } from '../../../viewport/tool';
import { followPanel } from '../../try-on/tools/arrange';
import { takePointer } from '../../try-on/tools/picking';
import type { PanelDrop } from '../contribution';
import { usePatternEditor } from '../editor';
import { panelPart } from '../page/pieces';
import type { PageTool } from '../page/tool';
import { takePage } from '../tools/common';
import { usePlacing } from './placing';

/** A click on the cloth this near an edge, in metres, selects the edge. */
const EDGE_REACH = 0.008;

function selectOnCloth({ ray, shiftKey }: ToolEvent, edgesToo: boolean): boolean {
  const [editor, place] = [usePatternEditor(), pickPattern(ray)];
  if (!place) {
    editor.select([]);
    return true;
  }
  if (place.garment !== editor.garment?.id) useSelection().select({ kind: 'garment', id: place.garment });
  const piece = editor.piece(place.panel, place.mirrored);
  if (!piece) return true;
  const [nearest] = draftEdges(piece)
    .filter(({ id }) => edgesToo && id !== piece.panel.fold)
    .map(({ id, curve }) => ({ id, gap: nearestOn(curve, place.point).distance }))
    .sort((a, b) => a.gap - b.gap);
  const part: Part =
    nearest?.gap < EDGE_REACH ? { kind: 'edge', panel: place.panel, edge: nearest.id } : panelPart(piece);
  editor.select([part], shiftKey ? 'toggle' : 'replace');
  return true;
}

export const selectInViewport = (): (() => void) =>
  takePointer({ click: (event) => selectOnCloth(event, true) });

export const panelDrop: PanelDrop = {
  over(panel, event) {
    const placing = usePlacing();
    Object.assign(placing, { carried: panel, aimedAt: placing.pointNear(event) });
  },
  leave: () => void Object.assign(usePlacing(), { carried: undefined, aimedAt: undefined }),
  drop(panel, event) {
    const point = usePlacing().pointNear(event);
    panelDrop.leave();
    if (point) usePlacing().place(panel, point);
  },
};

const onPage: PageTool = {
  click({ pick }) {
    const hit = pick.panel();
    usePatternEditor().select(hit ? [hit.part] : []);
  },
  drag({ pick }) {
    const hit = pick.panel();
    if (!hit) return undefined;
    usePatternEditor().select([hit.part]);
    return {
      move: (event) => panelDrop.over(hit.part.panel, event),
      up: (event) => panelDrop.drop(hit.part.panel, event),
      cancel: panelDrop.leave,
    };
  },
};

export const arrangeTool: Tool = {
  id: 'arrange',
  label: 'Arrange on the figure',
  icon: PersonStanding,
  shortcut: 'W',
  group: 'Figure',
  help: 'Put each panel on a point around the body, where it wraps.',
  hints: [
    { input: 'Click a point', does: 'Place the selected panel' },
    { input: 'Drag a panel', does: 'Drop it on a point' },
    { input: 'Click the cloth', does: 'Move it freely' },
  ],
  activate() {
    const placing = usePlacing();
    placing.toolInUse = true;
    if (!usePatternEditor().touchedPanels.length) placing.selectNext();
    const scope = effectScope(true);
    // The gizmo would cover the points, so it comes only for a panel that is clicked in 3D.
    const clicked = shallowRef<unknown>();
    scope.run(() => followPanel(() => clicked.value === useSelection().current));
    const click = (event: ToolEvent): boolean => {
      selectOnCloth(event, false);
      clicked.value = useSelection().current;
      return true;
    };
    // In mid-drag, Escape is the gizmo's, which has ended its gesture before the page hears the key.
    const { pressed } = scope.run(useMousePressed)!;
    const key = (event: KeyboardEvent): boolean => event.key === 'Escape' && pressed.value;
    const ends = [takePage({ ...onPage, key }), takePointer({ click })];
    return () => {
      placing.toolInUse = false;
      scope.stop();
      for (const end of ends) end();
    };
  },
};
