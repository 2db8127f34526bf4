import { characterCommand } from '../../../../src-core/document/command';
import { unusedName } from '../../../../src-core/document/items';
import { garmentCommand } from '../../../../src-core/dressing/commands';
import { createGarment } from '../../../../src-core/dressing/garment';
import type { WriteOptions, WrittenPattern } from '../../../../src-core/formats/patterns/write';
import { InputError } from '../../../../src-core/input-error';
import { revisePattern } from '../../../../src-core/pattern/revise';
import { exportFile } from '../../../project/exporting';
import type { PickedFile } from '../../../shell/workspace';
import { useDialogs } from '../../../stores/dialogs';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { useSelection } from '../../../stores/selection';
import { useWorkspaces } from '../../../stores/workspaces';
import { usePatternEditor } from '../editor';
import type { ExportKind } from './choices';
import type { ImportChoice } from './ImportDialog.vue';

export async function importPattern(file: PickedFile, revising?: string): Promise<void> {
  const [document, selection, editor] = [useDocument(), useSelection(), usePatternEditor()];
  const { character } = selection;
  if (!character)
    throw new InputError(file.name, 'a pattern needs a figure to wear it, and this scene has none');
  // Both dialogs bring the library that offsets outlines, which the first screen can do without.
  const { default: ImportDialog } = await import('./ImportDialog.vue');
  const choice = await useDialogs().show<ImportChoice>(ImportDialog, { file, revising });
  if (!choice) return;

  if (choice.revises) {
    selection.select({ kind: 'garment', id: choice.revises });
    const { pattern, redrawn, added, kept } = revisePattern(editor.pattern!, choice.pattern, editor.inputs);
    document.execute(
      garmentCommand('Revise pattern', choice.revises, (garment) => (garment.pattern = pattern)),
    );
    const notes = [
      added.length && `New: ${added.join(', ')}.`,
      kept.length && `Not in the file, and kept: ${kept.join(', ')}.`,
    ];
    useNotices().inform(
      `Redrew ${redrawn.length} panels, and kept ${pattern.seams.length} seams`,
      notes.filter(Boolean).join(' '),
    );
  } else {
    const garment = createGarment(choice.pattern, {
      name: unusedName(choice.pattern.name, character.garments),
      unsewn: true,
    });
    document.execute(
      characterCommand(`Import ${garment.name}`, character.id, ({ garments }) => {
        if (choice.hideOthers) for (const other of garments) other.hidden = true;
        garments.push(garment);
      }),
    );
    selection.select({ kind: 'garment', id: garment.id });
  }
  useWorkspaces().open('pattern');
}

export async function exportPattern(kind: ExportKind): Promise<void> {
  const { default: ExportDialog } = await import('./ExportDialog.vue');
  const options = await useDialogs().show<WriteOptions>(ExportDialog, { kind });
  if (!options) return;
  const { name, pattern } = usePatternEditor().garment!;
  const title = options.marker ? `${name} marker, ${options.marker}` : name;
  let written: WrittenPattern | undefined;
  const write: Parameters<typeof exportFile>[2] = async (formats) =>
    (written = await formats.writePattern({ ...pattern, name }, options)).bytes;
  if (!(await exportFile(title, options.format, write))) return;
  const { rules, warnings } = written!;
  if (rules) await exportFile(title, 'rul', async () => rules);
  if (warnings.length) useNotices().warn(`Not all of ${name} is in the file`, warnings.join(' '));
}
