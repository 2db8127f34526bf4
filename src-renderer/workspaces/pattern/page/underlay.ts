import { shallowRef } from 'vue';
import { garmentCommand } from '../../../../src-core/dressing/commands';
import { composed, rotation, shift } from '../../../../src-core/pattern/plane';
import type { Underlay } from '../../../../src-core/pattern/underlay';
import type { Command } from '../../../../src-core/document/command';
import type { Importer } from '../../../shell/workspace';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { useWorkspaces } from '../../../stores/workspaces';
import { decodeImage } from '../../../viewport/texture-layers';
import { usePatternEditor } from '../editor';
import { ensurePattern } from '../garments';
import type { Pen } from './pen';
import { usePage } from './view';

const bitmap = shallowRef<ImageBitmap>();
let decoded: Uint8Array | undefined;

export function drawUnderlay(pen: Pen): void {
  const underlay = usePatternEditor().garment?.underlay;
  if (underlay?.image !== decoded) {
    const wanted = (decoded = underlay?.image);
    bitmap.value?.close();
    bitmap.value = undefined;
    if (wanted)
      decodeImage(wanted, 'The picture to trace').then(
        (made) => decoded === wanted && (bitmap.value = made),
        useNotices().report,
      );
  }
  if (!bitmap.value || !underlay) return;
  const { context } = pen;
  const { width, position, angle, opacity } = underlay;
  const height = (width * bitmap.value.height) / bitmap.value.width;
  context.save();
  context.transform(...composed(pen.frame, composed(shift(position), rotation(angle))));
  context.scale(1, -1);
  context.globalAlpha = opacity;
  context.drawImage(bitmap.value, -width / 2, -height / 2, width, height);
  context.restore();
}

export function setUnderlay(label: string, underlay: Underlay | undefined): Command {
  return garmentCommand(label, usePatternEditor().garment!.id, (garment) => {
    if (underlay) garment.underlay = underlay;
    else delete garment.underlay;
  });
}

export const underlayImporter: Importer = {
  label: 'Picture to trace',
  extensions: ['png', 'jpg', 'jpeg'],
  async read({ name, bytes }) {
    const { width: across, height: down } = await decodeImage(bytes, name);
    ensurePattern();
    useWorkspaces().open('pattern');
    const { centre, size, scale } = usePage();
    const width = (0.8 * Math.min(size[0], (size[1] * across) / down)) / scale || 1;
    useDocument().execute(
      setUnderlay('Add picture to trace', { image: bytes, position: centre, width, angle: 0, opacity: 0.55 }),
    );
    useWorkspaces().useTool('picture');
    useNotices().inform(
      'Set the picture’s scale',
      'Click two points on it, and type how far apart they are.',
    );
  },
};
