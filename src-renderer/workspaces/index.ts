import type { Workspace } from '../shell/workspace';
import { bodyWorkspace } from './body';

/** In the order of their tabs. */
export const workspaces: Workspace[] = [bodyWorkspace];
