import { InputError } from '../../../../src-core/input-error';
import { changeTexture } from '../../../../src-core/texture/texture';
import { exportFile } from '../../../project/exporting';
import { runFormatTask } from '../../../project/formats';
import type { Importer } from '../../../shell/workspace';
import { useDocument } from '../../../stores/document';
import { decodeImage } from '../../../viewport/texture-layers';
import { useSubject } from '../subject';

export const textureImporter: Importer = {
  label: 'Texture or skin',
  extensions: ['png', 'jpg', 'jpeg'],
  async read({ name, bytes }) {
    const subject = useSubject();
    const owner = subject.mesh ?? subject.character;
    if (!owner) throw new InputError(name, 'there is no figure or mesh to put it on');
    if (subject.mesh ? !subject.mesh.mesh.uvs : !subject.recipe) {
      throw new InputError(
        owner.name,
        `it has no UVs for ${name} to lie on. A free mesh gets them from Unwrap`,
      );
    }
    // Read as an export will read it, so that a picture which shows can also be written.
    await runFormatTask(`Reading ${name}`, (formats) => formats.checkPicture(bytes, name));
    await decodeImage(bytes, name);
    useDocument().execute(changeTexture('Load texture', owner.id, { image: { name, bytes } }));
    if (!subject.mesh) subject.realSkin = true;
  },
};

export function exportSubjectTexture(): Promise<boolean> {
  const { mesh, character, recipe } = useSubject();
  const { name, texture = {} } = (mesh ?? character)!;
  return exportFile(name, 'png', (formats) => formats.exportTexture(texture, recipe));
}
