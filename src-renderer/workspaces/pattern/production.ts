import { patternExtensions } from '../../../src-core/formats/patterns/read';
import { pickFile } from '../../project/browser-files';
import type { Action } from '../../shell/workspace';
import type { Contribution } from './contribution';
import { usePatternEditor } from './editor';
import { exportKinds, type ExportKind } from './exchange/choices';
import CuttingPanel from './exchange/CuttingPanel.vue';
import { exportPattern, importPattern } from './exchange/files';
import SizesPanel from './grading/SizesPanel.vue';

const hasPieces = (): boolean => usePatternEditor().pieces.length > 0;

async function revise(): Promise<void> {
  const file = await pickFile(patternExtensions);
  if (file) await importPattern(file, usePatternEditor().garment!.id);
}

/** Sizes, and the files that go to and come from a cutting room. */
export const production: Contribution = {
  panels: [SizesPanel, CuttingPanel],
  importers: [
    { label: 'Pattern pieces', extensions: ['dxf', 'aam', 'svg'], read: (file) => importPattern(file) },
  ],
  actions: [
    ...Object.entries(exportKinds).map(([kind, label]): Action => ({
      label: `${label}…`,
      menu: 'File',
      group: 'pattern',
      submenu: 'Export pattern',
      shortcut: kind === 'pdf' ? 'Mod+P' : undefined,
      enabled: hasPieces,
      run: () => exportPattern(kind as ExportKind),
    })),
    { label: 'Revise pattern from a file…', menu: 'File', group: 'pattern', enabled: hasPieces, run: revise },
  ],
};
