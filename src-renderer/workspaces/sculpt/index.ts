import { Brush } from '@lucide/vue';
import type { Workspace } from '../../shell/workspace';
import { modelling } from './modelling';

export const sculptWorkspace: Workspace = {
  ...modelling,
  id: 'sculpt',
  label: 'Sculpt',
  icon: Brush,
  edits: ['mesh'],
};
