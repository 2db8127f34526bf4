import { InputError } from '../../../../src-core/input-error';
import { addPhoto } from '../../../../src-core/photo/commands';
import type { Pixel } from '../../../../src-core/photo/pictures';
import type { Portrait } from '../../../../src-core/photo/portrait';
import type { PhotoService } from '../../../../src-core/photo/worker';
import type { Importer, PickedFile } from '../../../shell/workspace';
import { useDialogs } from '../../../stores/dialogs';
import { useDocument } from '../../../stores/document';
import { useWorkspaces } from '../../../stores/workspaces';
import { taskRunner } from '../../../task-runner';
import { frameFace } from '../../../viewport/view-actions';
import { useBodyTab } from '../state';
import MarkFaceDialog from './MarkFaceDialog.vue';
import { usePhoto } from './state';

const inWorker = taskRunner<PhotoService>('photo');

async function markByHand({ name, bytes }: PickedFile): Promise<Portrait | undefined> {
  const picture = await inWorker(`Reading ${name}`, (remote) => remote.preview(bytes, name));
  const marks = await useDialogs().show<Pixel[]>(MarkFaceDialog, { name, picture });
  return marks && inWorker('Placing the landmarks', (remote) => remote.mark(bytes, name, marks));
}

export const photoImporter: Importer = {
  label: 'Face from a portrait',
  extensions: ['png', 'jpg', 'jpeg'],
  async read(file) {
    const { name, bytes } = file;
    const { id, recipe } = useBodyTab();
    if (recipe?.kind !== 'template')
      throw new InputError(name, 'a portrait goes on the template body; select a figure that has it');
    const found = await inWorker(`Reading ${name}`, (remote) => remote.read(bytes, name));
    const portrait = found ?? (await markByHand(file));
    if (!portrait) return;
    useDocument().execute(addPhoto(id, portrait));
    if (useWorkspaces().active?.id !== 'try-on') useWorkspaces().open('body');
    usePhoto().editing = true;
    frameFace();
  },
};
