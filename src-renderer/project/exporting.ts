import { createScene } from '../../src-core/document/scene';
import { exhibitsOf } from '../../src-core/formats/exhibits';
import type { MeshFormat } from '../../src-core/formats/mesh-file';
import type { FreeMesh } from '../../src-core/sculpt/free-mesh';
import { host, isDesktop } from '../host/connection';
import { useDocument } from '../stores/document';
import { useNotices } from '../stores/notices';
import { download } from './browser-files';
import { runFormatTask } from './formats';
import { useProject } from './project';

/** Exports the scene as it stands, or one mesh of it: to a file of the user's choice, or in a browser as a download. */
export async function exportAs(format: MeshFormat, only?: FreeMesh): Promise<void> {
  const name = only?.name.replace(/[\\/:*?"<>|\p{Cc}]+/gu, '_') || useProject().name;
  const file = isDesktop ? await host.chooseToSave(name, format) : undefined;
  if (isDesktop && !file) return;

  const scene = only ? { ...createScene(), meshes: [{ ...only, hidden: false }] } : useDocument().capture();
  const bytes = await runFormatTask('Exporting', (formats) => formats.exportScene(scene, format));
  if (file) await host.writeFile(file.id, bytes, 'any');
  else download(`${name}.${format}`, bytes);
  useNotices().inform(`Exported ${file?.name ?? `${name}.${format}`}`);
  for (const garment of exhibitsOf(scene).unsewn)
    useNotices().warn(`${garment.name} was left out`, 'It is not sewn yet.');
}
