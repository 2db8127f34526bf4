import { basename } from 'node:path';
import { Command, Option } from 'commander';
import type { Face } from '../../../src-core/face/face';
import { voices, type Voice } from '../../../src-core/face/speech-schema';
import { exportScene } from '../../../src-core/formats/export-scene';
import { extensionOf } from '../../../src-core/formats/file-name';
import { writeProject } from '../../../src-core/formats/project';
import { decodeText } from '../../../src-core/formats/text';
import { InputError } from '../../../src-core/input-error';
import { perform, recordingOf } from '../../../src-core/speech/performance';
import { readWav, writeWav } from '../../../src-core/speech/sound';
import { Synthesiser } from '../../../src-core/speech/synthesiser';
import { quoted } from '../../../src-core/speech/tokens';
import { readBytes } from '../../host/disk';
import { createNodePlatform } from '../../platform';
import { readProjectScene, readScene } from '../input';
import { jsonOption, outputOption, printResult, writeOutputs } from '../output';

interface Options {
  text?: string;
  recording?: string;
  body?: string;
  voice?: Voice;
  output?: string[];
  json?: boolean;
}

async function speak(path: string | undefined, options: Options): Promise<void> {
  const { text, recording, voice } = options;
  if ((path === undefined) === (text === undefined))
    throw new InputError('speak', 'give either a script or --text');
  if (recording && text === undefined) throw new InputError('--recording', 'give its words with --text');
  const platform = createNodePlatform();
  const synthesiser = new Synthesiser(platform);
  const isProject = path !== undefined && extensionOf(path) === 'galatea';
  const project = isProject ? path : options.body;
  const scene = await (project ? readProjectScene(project) : readScene());
  const [speaker] = scene.characters;
  const face: Face = { ...speaker.face, ...(voice && { voice }) };
  if (recording) {
    const aligned = await recordingOf(
      recording,
      text!,
      readWav(await readBytes(recording), recording),
      synthesiser,
    );
    Object.assign(face, { script: 'play recording\n', recordings: [{ ...aligned, name: 'recording' }] });
  } else if (!isProject)
    face.script =
      path === undefined
        ? `say ${quoted(text!)}\n`
        : decodeText(await readBytes(path), path, { limit: 'script' });

  const { duration, phones, clips, sound } = await perform(face, path ?? '--text', synthesiser);
  if (!duration) throw new InputError(path ?? '--text', 'the script has no action in it');
  const spoken = { ...scene, characters: [{ ...speaker, face }, ...scene.characters.slice(1)] };
  await writeOutputs(options.output ?? [], (format) =>
    format === 'wav'
      ? writeWav(sound)
      : format === 'glb'
        ? exportScene(spoken, 'glb', platform)
        : writeProject(spoken),
  );
  printResult(
    options,
    {
      duration,
      phones: phones.map(({ phone, start, end }) => ({ phone, start, end })),
      actions: clips.map(({ verb, subject, start, end }) => ({ action: verb, name: subject, start, end })),
    },
    [`${path ? basename(path) : 'The text'} lasts ${duration.toFixed(2)} s`],
  );
}

export const speakCommand = new Command('speak')
  .description('animate a face from a script or a sentence, with its sound')
  .argument('[script]', 'an HLSS text, or a .galatea project whose first character has one')
  .option('--text <sentence>', 'say this instead, in English')
  .option('--recording <file>', 'a .wav of that text, to use in place of the synthesiser’s voice')
  .option('--body <file>', 'a .galatea project, whose first character speaks')
  .addOption(new Option('--voice <name>', 'slt is a woman’s, and the others men’s').choices(voices))
  .addOption(outputOption(['glb', 'wav', 'galatea']))
  .addOption(jsonOption())
  .action(speak);
