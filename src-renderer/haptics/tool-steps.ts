import type { Action } from '../shell/workspace';
import { useWorkspaces } from '../stores/workspaces';

const toolAction = (label: string, step: number): Action => ({
  label,
  enabled: () => useWorkspaces().tools.length > 1,
  run() {
    const { tools, tool, useTool } = useWorkspaces();
    useTool(tools.at((tools.indexOf(tool!) + step) % tools.length)!.id);
  },
});

/** What a stylus's spare buttons do at first, on every tab. */
export const [nextToolAction, previousToolAction] = [
  toolAction('Next tool', 1),
  toolAction('Previous tool', -1),
];
