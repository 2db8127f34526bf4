import { Brush, Image, VectorSquare } from '@lucide/vue';
import { effectScope, watch } from 'vue';
import { registerMovable } from '../../../devices/movables';
import { pickAndImport } from '../../../project/browser-files';
import type { Workspace } from '../../../shell/workspace';
import { modellingActions } from './actions';
import { dropStops } from './build-tool';
import { drawCage } from './cage';
import { bottomViewAction, displayActions, followDisplay, orthographicAction } from './display';
import { useEditor } from './editor';
import ModellingOverlay from './ModellingOverlay.vue';
import ModellingPanels from './ModellingPanels.vue';
import { meshImporter } from './objects';
import { drawReferences, referenceImporter } from './references';
import { addShapeActions } from './shapes';
import { selectedElements } from './six-axis';
import { modelTools } from './tools';

/** What polygon modelling adds to the Sculpt workspace. */
export const modelling: Omit<Workspace, 'id' | 'label' | 'icon'> = {
  modes: [
    { id: 'sculpt', label: 'Sculpt', icon: Brush, help: 'Shape a figure or a mesh with brushes.' },
    {
      id: 'model',
      label: 'Model',
      icon: VectorSquare,
      help: 'Edit the vertices, edges and faces of a mesh.',
    },
  ],
  tools: modelTools,
  panels: [ModellingPanels],
  overlay: ModellingOverlay,
  importers: [meshImporter, referenceImporter],
  actions: [
    ...addShapeActions,
    {
      label: 'From a file…',
      menu: 'Add',
      group: 'sculpt',
      submenu: 'Mesh',
      run: () => pickAndImport(meshImporter),
    },
    {
      label: 'Reference image…',
      menu: 'Add',
      group: 'sculpt',
      icon: Image,
      run: () => pickAndImport(referenceImporter),
    },
    bottomViewAction,
    orthographicAction,
  ],
  localActions: () => [
    ...modellingActions(),
    ...displayActions,
    { ...orthographicAction, menu: undefined, label: 'Switch projection', shortcut: 'Numpad5' },
  ],
  start() {
    registerMovable(selectedElements);
    effectScope(true).run(() => {
      const editor = useEditor();
      followDisplay();
      drawCage();
      drawReferences();
      watch([() => editor.mesh, () => editor.mode], () => editor.readout || dropStops());
    });
    addEventListener('keydown', ({ key }) => key === 'Escape' && dropStops());
  },
};
