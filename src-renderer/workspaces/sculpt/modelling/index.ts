import type { Workspace } from '../../../shell/workspace';

/** What polygon modelling adds to the Sculpt workspace. */
export const modelling: Omit<Workspace, 'id' | 'label' | 'icon'> = { tools: [], panels: [] };
