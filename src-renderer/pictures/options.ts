import { reactive } from 'vue';
import { TURNTABLE_FRAMES } from '../../src-core/document/views';
import type { Framing } from '../viewport/photographer';

export type PictureKind = 'still' | 'turntable';

export interface PictureOptions extends Omit<Framing, 'frame'> {
  subject: Framing['frame'] | 'view';
  frames: number;
}

const common = { subject: 'view', backdrop: 'light', frames: TURNTABLE_FRAMES.usual } as const;

/** As last chosen in this window. */
export const pictureOptions = reactive<Record<PictureKind, PictureOptions>>({
  still: { ...common, width: 1800, height: 2400 },
  turntable: { ...common, width: 1080, height: 1080 },
});
