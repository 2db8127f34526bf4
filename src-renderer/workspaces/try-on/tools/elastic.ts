import { Cable } from '@lucide/vue';
import { distance } from '../../../../src-core/body/vectors';
import type { Anchor } from '../../../../src-core/cloth/solver';
import { command } from '../../../../src-core/document/command';
import { newId } from '../../../../src-core/document/schema';
import { elasticStiffness } from '../../../../src-core/dressing/commands';
import type { Tool } from '../../../shell/workspace';
import { anchorPosition, heldCord } from '../../../simulation/marks';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { useSelection } from '../../../stores/selection';
import type { ViewportTool } from '../../../viewport/tool';
import { pickAnchor, pointerAtDepthOf, takePointer } from './picking';

const SHORTEST = 0.01;
/** A new elastic is tied at this share of the distance between its ends, so that it is seen to pull. */
const TIGHTNESS = 0.4;

function tie(from: Anchor, to: Anchor): void {
  const [start, end] = [anchorPosition(from), anchorPosition(to)];
  if (!start || !end || distance(start, end) < SHORTEST) return;
  if (!('cloth' in from || 'cloth' in to)) return useNotices().inform('An elastic needs one end on cloth');
  const elastic = {
    id: newId('elastic'),
    from,
    to,
    length: TIGHTNESS * distance(start, end),
    stiffness: elasticStiffness.default,
  };
  useDocument().execute(command('Tie elastic', ({ elastics }) => elastics.push(elastic)));
  useSelection().select({ kind: 'elastic', id: elastic.id });
}

function tying(): ViewportTool {
  const tool: ViewportTool = {
    hover: (event) => void (tool.cursor = pickAnchor(event) && 'crosshair'),
    down(event) {
      const from = pickAnchor(event);
      heldCord.value = from && { from, to: from };
      return from !== undefined;
    },
    move(event) {
      const from = heldCord.value?.from;
      const start = from && anchorPosition(from);
      if (start)
        heldCord.value = { from, to: pickAnchor(event) ?? { position: pointerAtDepthOf(start, event) } };
    },
    up() {
      if (heldCord.value) tie(heldCord.value.from, heldCord.value.to);
      heldCord.value = undefined;
    },
    cancel: () => void (heldCord.value = undefined),
  };
  return tool;
}

export const elasticTool: Tool = {
  id: 'elastic',
  label: 'Elastic',
  icon: Cable,
  shortcut: 'E',
  help: 'Tie the cloth to cloth, to the body, to a prop or to a point in the air.',
  hints: [
    { input: 'Drag', does: 'Tie two points together' },
    { input: 'Esc', does: 'Cancel' },
  ],
  activate: () => takePointer(tying()),
};
