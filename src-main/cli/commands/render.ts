import { Command, Option } from 'commander';
import { resultIn } from '../../../src-core/document/page-answer';
import type { Scene } from '../../../src-core/document/scene';
import {
  FRAME_RATE,
  PICTURE_SIDES,
  TURNTABLE_FRAMES,
  viewNames,
  type MovieReport,
  type PictureRequest,
} from '../../../src-core/document/views';
import { exhibitsOf } from '../../../src-core/formats/exhibits';
import { extensionOf } from '../../../src-core/formats/file-name';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { InputError } from '../../../src-core/input-error';
import { momentOf } from '../../../src-core/motion/moment';
import { hasTimeline, movieFormats } from '../../../src-core/movie/settings';
import { readBytes } from '../../host/disk';
import { builtRoot, createNodePlatform } from '../../platform';
import { runPage } from '../../web/run-page';
import { startServer } from '../../web/server';
import { jsonOption, outputOption, printResult, progressReporter, warn, writeOutputs } from '../output';
import { wholeNumber } from '../parsers';

interface Options extends Pick<PictureRequest, 'view' | 'frame' | 'backdrop'> {
  size: string;
  frames: string;
  time?: string;
  seconds?: string;
  movie?: boolean;
  output: string[];
  json?: boolean;
}

const { minimum: SMALLEST, maximum: LARGEST } = PICTURE_SIDES;

function parseSize(text: string): { width: number; height: number } {
  const [width, height] = (/^(\d+)[x×](\d+)$/i.exec(text) ?? []).slice(1).map(Number);
  if (![width, height].every((side) => side >= SMALLEST && side <= LARGEST)) {
    throw new InputError(
      `--size ${text}`,
      `give width and height from ${SMALLEST} to ${LARGEST} pixels, as in 900x1200`,
    );
  }
  return { width, height };
}

const parseFrames = wholeNumber('--frames', TURNTABLE_FRAMES.minimum, TURNTABLE_FRAMES.maximum);

function parseSeconds(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text))
    throw new InputError(`${flag} ${text}`, 'give seconds from 0 on, as in 1.5');
  return Number(text);
}

/** The project as it is at a time of its timeline. */
async function atTime(scene: Scene, time: number): Promise<Uint8Array> {
  const moment = await momentOf(scene, time, createNodePlatform());
  for (const warning of moment.warnings) warn(warning);
  return writeProject(moment.scene);
}

/** Which of the formats record the timeline. A `.webm` file is a turntable unless a flag asks for the movie. */
function recordedFormats(path: string, scene: Scene, options: Options, framesGiven: boolean): string[] {
  const formats = movieFormats.filter((format) =>
    options.output.some((each) => extensionOf(each) === format),
  );
  const flag = options.movie ? '--movie' : options.seconds !== undefined && '--seconds';
  if (flag && !formats.length) throw new InputError(flag, 'name an .mp4 or a .webm file to write');
  if (flag && framesGiven)
    throw new InputError('--frames', `it is a turntable’s, and does not go with ${flag}`);
  if (flag && !hasTimeline(scene))
    throw new InputError(
      path,
      `nobody moves or speaks on its timeline; without ${flag} it gives a turntable`,
    );
  if (flag) return formats;
  if (framesGiven || !hasTimeline(scene)) return [];
  if (formats.includes('webm')) warn('the .webm file is a turntable; --movie records the timeline instead');
  return formats.filter((format) => format === 'mp4');
}

async function render(path: string, options: Options, command: Command): Promise<void> {
  const { view, frame, backdrop, output } = options;
  const [size, frames] = [parseSize(options.size), parseFrames(options.frames)];
  const [from, seconds] = [parseSeconds('--time', options.time), parseSeconds('--seconds', options.seconds)];
  if (seconds === 0)
    throw new InputError(`--seconds ${options.seconds}`, 'a movie must last longer than that');
  const filmed = output.some((each) => extensionOf(each) !== 'png');
  if (filmed && backdrop === 'none')
    throw new InputError('--backdrop none', 'a movie cannot be transparent; give light or dark');
  const bytes = await readBytes(path);
  const { scene } = readProject(bytes, path);
  const recorded = recordedFormats(path, scene, options, command.getOptionValueSource('frames') === 'cli');
  const stilled = output.some((each) => !recorded.includes(extensionOf(each)));
  for (const { name } of stilled ? exhibitsOf(scene).unsewn : [])
    warn(`${name} has not been sewn, and is left out`);
  const still = stilled && from !== undefined ? await atTime(scene, from) : bytes;

  const [server, reporter] = [await startServer({ root: builtRoot, port: 0 }), progressReporter()];
  let facts: object = filmed ? { frames } : {};
  async function draw(format: string): Promise<string> {
    const run = (name: string, project: Uint8Array): Promise<string> => {
      const request = { ...size, view, frame, backdrop, format, frames, from, seconds };
      const text = JSON.stringify({ ...request, project: Buffer.from(project).toString('base64') });
      const progress = (share: number): void => reporter.report('Recording', share);
      return runPage(
        `${server.url}render.html`,
        `${name}(${text})`,
        name === 'drawMovie' ? { progress } : {},
      );
    };
    if (!recorded.includes(format)) return run(format === 'png' ? 'drawPicture' : 'drawTurntable', still);
    const movie = resultIn<MovieReport>(await run('drawMovie', bytes).finally(reporter.done));
    for (const warning of movie.warnings) warn(warning);
    facts = { frames: movie.frames, seconds: movie.frames / FRAME_RATE, sound: movie.sound };
    return movie.file;
  }
  try {
    const drawn: Record<string, string> = {};
    await writeOutputs(output, async (format) =>
      Buffer.from((drawn[format] ??= await draw(format)), 'base64'),
    );
  } finally {
    await server.close();
  }
  printResult(options, { output, ...size, ...facts }, [
    `Drew ${output.join(', ')} at ${size.width} x ${size.height}`,
  ]);
}

export const renderCommand = new Command('render')
  .description('draw a project as the studio shows it, as a still, a turntable or the timeline’s movie')
  .argument('<project>', 'a .galatea file')
  .addOption(outputOption(['png', ...movieFormats]).makeOptionMandatory())
  .option('--size <width>x<height>', 'in pixels', '900x1200')
  .option('--time <seconds>', 'the moment of the timeline to draw, or at which the movie starts')
  .option('--movie', 'record the timeline in a .webm file too, as an .mp4 file does anyway')
  .option('--seconds <length>', 'record no more than this of the timeline')
  .option(
    '--frames <count>',
    `in a turntable’s one turn, at ${FRAME_RATE} a second`,
    String(TURNTABLE_FRAMES.usual),
  )
  .addOption(
    new Option('--view <side>', 'where the camera stands').choices(viewNames).default('three-quarter'),
  )
  .addOption(
    new Option('--frame <subject>', 'what fills the picture').choices(['all', 'face', 'hair']).default('all'),
  )
  .addOption(
    new Option('--backdrop <kind>', 'none is transparent')
      .choices(['light', 'dark', 'none'])
      .default('light'),
  )
  .addOption(jsonOption())
  .action(render);
