import { createScene } from '../../src-core/document/scene';
import { exhibitsOf } from '../../src-core/formats/exhibits';
import type { MeshFormat } from '../../src-core/formats/mesh-file';
import type { FormatFunctions } from '../../src-core/formats/worker';
import type { Extension } from '../../src-core/host/contract';
import type { Remote } from '../../src-core/rpc';
import type { FreeMesh } from '../../src-core/sculpt/free-mesh';
import { host, isDesktop } from '../host/connection';
import { useSimulation } from '../simulation/session';
import { useDocument } from '../stores/document';
import { useNotices } from '../stores/notices';
import { download } from './browser-files';
import { runFormatTask } from './formats';
import { useProject } from './project';

/** Writes what `make` gives to a file of the user's choice, or in a browser as a download. False if called off. */
export async function saveExport(
  title: string,
  extension: Extension,
  make: () => Promise<Uint8Array>,
): Promise<boolean> {
  const name = title.replace(/[\\/:*?"<>|\p{Cc}]+/gu, '_') || useProject().name;
  const file = isDesktop ? await host.chooseToSave(name, extension) : undefined;
  if (isDesktop && !file) return false;

  const bytes = await make();
  if (file) await host.writeFile(file.id, bytes, 'any');
  else download(`${name}.${extension}`, bytes);
  useNotices().inform(`Exported ${file?.name ?? `${name}.${extension}`}`);
  return true;
}

/** The same, for what a worker of its own makes. */
export const exportFile = (
  title: string,
  extension: Extension,
  make: (formats: Remote<FormatFunctions>) => Promise<Uint8Array>,
): Promise<boolean> => saveExport(title, extension, () => runFormatTask('Exporting', make));

/** Exports the scene as it stands, or one mesh of it. */
export async function exportAs(format: MeshFormat, only?: FreeMesh): Promise<void> {
  const settled = only !== undefined || (await useSimulation().untilFitted());
  const scene = only ? { ...createScene(), meshes: [{ ...only, hidden: false }] } : useDocument().capture();
  if (!(await exportFile(only?.name ?? '', format, (formats) => formats.exportScene(scene, format)))) return;
  if (!settled) {
    useNotices().warn(
      'The clothes have not settled on the sculpt',
      'They were only carried onto it. Let them come to rest on another tab, and export again.',
    );
  }
  for (const garment of exhibitsOf(scene).unsewn)
    useNotices().warn(`${garment.name} was left out`, 'It is not sewn yet.');
}
