import { MousePointer2 } from '@lucide/vue';
import type { Tool } from '../../../shell/workspace';
import type { Contribution } from '../contribution';
import { usePatternEditor } from '../editor';
import { usePage } from '../page/view';

export function selectTool(contributions: Contribution[]): Tool {
  return {
    id: 'select',
    label: 'Select and move',
    icon: MousePointer2,
    shortcut: 'V',
    group: 'Edit',
    hints: [],
    activate() {
      const ends = [
        usePage().useTool({
          click({ pick }) {
            const hit = pick.spot() ?? pick.edge() ?? pick.panel();
            usePatternEditor().select(hit ? [hit.part] : []);
          },
        }),
        ...contributions.map((each) => each.whileSelecting?.()),
      ];
      return () => ends.forEach((end) => end?.());
    },
  };
}
