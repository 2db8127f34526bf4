import type { Workspace } from '../shell/workspace';

/** In the order of their tabs. */
export const workspaces: Workspace[] = [];
