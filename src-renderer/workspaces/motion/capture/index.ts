import { FileUp, Radio } from '@lucide/vue';
import { useDevices } from '../../../devices/store';
import { pickAndImport } from '../../../project/browser-files';
import { addition } from '../adding';
import type { Contribution } from '../contribution';
import { useMotionTab } from '../state';
import CapturePanel from './CapturePanel.vue';
import { clipImporter, exportBvh } from './files';
import { startLiveCapture } from './live';
import LivePanel from './LivePanel.vue';

export const captureContribution: Contribution = {
  strips: [{ kind: 'capture', icon: Radio, colour: '#a77be0', panel: CapturePanel }],
  importers: [clipImporter],
  actions: [
    addition({ label: 'Clip from a file…', icon: FileUp, run: () => pickAndImport(clipImporter) }),
    addition({ label: 'Live capture…', icon: Radio, run: () => (useDevices().panelOpen = true) }),
    {
      label: 'Motion (.bvh)',
      menu: 'File',
      group: 'exchange',
      submenu: 'Export',
      enabled: () => useMotionTab().tracks.some(({ strips }) => strips.length),
      run: exportBvh,
    },
  ],
};

/** Its panel shows only while there are sensors to use, and then wants to be in sight. */
export const liveContribution: Contribution = { panels: [LivePanel], start: startLiveCapture };
