import { motionExtensions, type ImportedMotion } from '../../../../src-core/formats/motion/motion-file';
import { InputError } from '../../../../src-core/input-error';
import { missingJointsWarning } from '../../../../src-core/motion/capture/retarget';
import type { Capture } from '../../../../src-core/motion/capture/schema';
import { createStrip } from '../../../../src-core/motion/commands';
import { exportFile } from '../../../project/exporting';
import { runFormatTask } from '../../../project/formats';
import type { Importer } from '../../../shell/workspace';
import { useDialogs } from '../../../stores/dialogs';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { useMotionTab } from '../state';
import ClipDialog from './ClipDialog.vue';

/** It keeps its last posture, so that a fade takes nothing from its end. */
export function addCapture(
  name: string,
  capture: Capture,
  track: string,
  start = useMotionTab().freeTime(track),
): void {
  useMotionTab().add(track, createStrip(name, capture, { start, hold: true }));
}

async function chooseClip(
  fileName: string,
  clips: ImportedMotion['clips'],
): Promise<ImportedMotion['clips'][number] | undefined> {
  if (clips.length === 1) return clips[0];
  const index = await useDialogs().show<number>(ClipDialog, { fileName, clips });
  return index === undefined ? undefined : clips[index];
}

export const clipImporter: Importer = {
  label: 'Motion clip',
  extensions: motionExtensions,
  async read({ name, bytes }) {
    const { clips, warnings } = await runFormatTask(`Reading ${name}`, (formats) =>
      formats.readMotion(bytes, name),
    );
    const { rig } = useMotionTab();
    if (!rig) throw new InputError(name, 'select a figure that has a skeleton, to play it on');
    rig.requireHumanoid('motion capture');
    const clip = await chooseClip(name, clips);
    if (!clip) return;
    addCapture(clip.name, clip.capture, 'Body');
    for (const warning of [...warnings, ...missingJointsWarning(clip.capture)])
      useNotices().warn(name, warning);
  },
};

export function exportBvh(): Promise<boolean> {
  const [scene, { id }] = [useDocument().scene, useMotionTab()];
  return exportFile('', 'bvh', (formats) => formats.exportBvh(scene, id));
}
