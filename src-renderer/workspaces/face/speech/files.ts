import { strToU8 } from 'fflate';
import { unusedWord } from '../../../../src-core/face/commands';
import { extensionOf, stemOf } from '../../../../src-core/formats/file-name';
import { decodeText } from '../../../../src-core/formats/text';
import { InputError } from '../../../../src-core/input-error';
import { readWav, writeWav, type Sound } from '../../../../src-core/speech/sound';
import { pickAndImport } from '../../../project/browser-files';
import { saveExport } from '../../../project/exporting';

import type { Action, Importer, PickedFile } from '../../../shell/workspace';
import { useDialogs } from '../../../stores/dialogs';
import { useDocument } from '../../../stores/document';
import { useStatus } from '../../../stores/status';
import { useWorkspaces } from '../../../stores/workspaces';
import { usePlayer } from './player';
import RecordingDialog from './RecordingDialog.vue';

function openSpeech(): void {
  useWorkspaces().open('face');
  useWorkspaces().useMode('speech');
}

async function decode({ name, bytes }: PickedFile): Promise<Sound> {
  if (extensionOf(name) === 'wav') return readWav(bytes, name);
  const buffer = await new OfflineAudioContext(1, 1, 44_100)
    .decodeAudioData(bytes.slice().buffer)
    .catch(() => {
      throw new InputError(name, 'it holds no sound that can be read; save it as WAV');
    });
  const channels = Array.from({ length: buffer.numberOfChannels }, (_, channel) =>
    buffer.getChannelData(channel),
  );
  return {
    rate: buffer.sampleRate,
    samples: channels[0].map((_, at) => channels.reduce((sum, each) => sum + each[at], 0) / channels.length),
  };
}

/** One word that a script can hold, and that no other recording has. */
function nameFor(fileName: string, taken: { name: string }[] = []): string {
  const word = stemOf(fileName)
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .replace(/^(?!\p{L})/u, 'take_')
    .slice(0, 40);
  return unusedWord(
    word,
    taken.map(({ name }) => name),
  );
}

const recordingImporter: Importer = {
  label: 'Speech recording',
  extensions: ['wav', 'mp3', 'ogg', 'flac', 'm4a'],
  async read(file) {
    const [sound, player] = [await decode(file), usePlayer()];
    const text = await useDialogs().show<string>(RecordingDialog, { fileName: file.name });
    if (!text) return;
    const task = useStatus().startTask('Finding the timings');
    const aligned = await player.remote().align(file.name, text, sound).finally(task.finish);
    const name = nameFor(file.name, player.face.recordings);
    openSpeech();
    await player.append('Add recording', `play ${name}`, (face) =>
      (face.recordings ??= []).push({ ...aligned, name }),
    );
  },
};

const scriptImporter: Importer = {
  label: 'Face script',
  extensions: ['hlss'],
  read({ name, bytes }) {
    const script = decodeText(bytes, name, { limit: 'script' });
    useDocument().execute(usePlayer().edit('Import script', (face) => (face.script = script)));
    openSpeech();
  },
};

export const importers = [recordingImporter, scriptImporter];

export const loadRecordingAction: Action = {
  label: 'Load a recording…',
  run: () => pickAndImport(recordingImporter),
};

export const exportActions: Action[] = [
  {
    label: 'Export the sound',
    enabled: () => usePlayer().duration > 0 && !usePlayer().fault && !usePlayer().working,
    run: () => saveExport('', 'wav', async () => writeWav(usePlayer().worked!.performance.sound)),
  },
  {
    label: 'Export the script',
    enabled: () => usePlayer().script.trim() !== '',
    run: () => saveExport('', 'hlss', async () => strToU8(usePlayer().script)),
  },
];
