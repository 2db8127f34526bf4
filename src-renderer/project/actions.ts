import { ArchiveRestore, Download, FilePlus, FolderOpen, Save } from '@lucide/vue';
import { isDesktop } from '../host/connection';
import type { Action } from '../shell/workspace';
import { useNotices } from '../stores/notices';
import { pickAndImport } from './browser-files';
import { exportAs } from './exporting';
import { importers } from './importing';
import { useProject } from './project';

export function fileActions(): Action[] {
  const project = useProject();
  const actions: Action[] = [
    // A browser keeps Ctrl+N for itself.
    {
      label: 'New',
      group: 'open',
      icon: FilePlus,
      shortcut: isDesktop ? 'Mod+N' : 'Alt+N',
      run: project.startNew,
    },
    { label: 'Open…', group: 'open', icon: FolderOpen, shortcut: 'Mod+O', run: project.open },
    ...project.recent.map((entry) => ({
      label: project.recent.some((other) => other !== entry && other.name === entry.name)
        ? `${entry.name} in ${entry.folder}`
        : entry.name,
      group: 'open',
      submenu: 'Open recent',
      run: () => project.openEntry(entry),
    })),
    {
      label: 'Recover unsaved work…',
      group: 'open',
      icon: ArchiveRestore,
      run: async () => (await project.offerRecovery()) || useNotices().inform('There is nothing to recover'),
    },
    { label: 'Save', group: 'save', icon: Save, shortcut: 'Mod+S', run: project.save },
    { label: 'Save as…', group: 'save', shortcut: 'Mod+Shift+S', run: project.saveAs },
    ...(isDesktop
      ? []
      : [{ label: 'Download a copy', group: 'save', icon: Download, run: project.downloadCopy }]),
    ...importers().map((importer) => ({
      label: `${importer.label} (.${importer.extensions.join(', .')})…`,
      group: 'exchange',
      submenu: 'Import',
      run: () => pickAndImport(importer),
    })),
    {
      label: 'glTF (.glb)',
      group: 'exchange',
      submenu: 'Export',
      shortcut: 'Mod+E',
      run: () => exportAs('glb'),
    },
    { label: 'Wavefront (.obj)', group: 'exchange', submenu: 'Export', run: () => exportAs('obj') },
    { label: 'Stanford (.ply)', group: 'exchange', submenu: 'Export', run: () => exportAs('ply') },
    { label: 'STL (.stl)', group: 'exchange', submenu: 'Export', run: () => exportAs('stl') },
  ];
  return actions.map((action) => ({ ...action, menu: 'File' }));
}
