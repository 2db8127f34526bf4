import type { Recording } from '../../../../src-core/devices/sensor-schema';
import { tracksOn } from '../../../../src-core/motion/capture/recorded';
import { useSensors } from '../../../devices/sensors';
import { runFormatTask } from '../../../project/formats';
import { useTimelinePlayer } from '../../../simulation/player';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { useWorkspaces } from '../../../stores/workspaces';
import { useMotionTab } from '../state';
import { addCapture } from './files';

/** Makes a clip of what the sensors did to the selected figure, and puts it at the playhead. */
export async function addTake(recording: Recording): Promise<void> {
  const [tab, document, { time }] = [useMotionTab(), useDocument(), useTimelinePlayer()];
  const { id, name, body } = document.scene.characters.find((each) => each.id === tab.id)!;
  const capture = await runFormatTask('Making a clip', (formats) =>
    formats.recordedCapture({ name, body }, recording, id),
  );
  if (tab.id === id) addCapture(recording.name, capture, 'Live capture', time);
}

/** What is recorded while the Motion tab is open goes straight onto the timeline. */
export function startLiveCapture(): void {
  useSensors().onRecorded((recording) => {
    if (useWorkspaces().active?.id !== 'motion' || !tracksOn(recording, useMotionTab().id).length) return;
    useSensors().setLive(false);
    addTake(recording).catch(useNotices().report);
  });
}
