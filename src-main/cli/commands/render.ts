import { Command, Option } from 'commander';
import {
  FRAME_RATE,
  PICTURE_SIDES,
  TURNTABLE_FRAMES,
  viewNames,
  type PictureRequest,
} from '../../../src-core/document/views';
import { exhibitsOf } from '../../../src-core/formats/exhibits';
import { extensionOf } from '../../../src-core/formats/file-name';
import { readProject, writeProject } from '../../../src-core/formats/project';
import { InputError } from '../../../src-core/input-error';
import { momentOf } from '../../../src-core/motion/moment';
import { readBytes } from '../../host/disk';
import { builtRoot, createNodePlatform } from '../../platform';
import { runPage } from '../../web/run-page';
import { startServer } from '../../web/server';
import { jsonOption, outputOption, printResult, warn, writeOutputs } from '../output';

interface Options extends Pick<PictureRequest, 'view' | 'frame' | 'backdrop'> {
  size: string;
  frames: string;
  time?: string;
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

function parseFrames(text: string): number {
  const { minimum, maximum } = TURNTABLE_FRAMES;
  if (!/^\d+$/.test(text) || Number(text) < minimum || Number(text) > maximum)
    throw new InputError(`--frames ${text}`, `give a whole number from ${minimum} to ${maximum}`);
  return Number(text);
}

/** The project as it is at a time of its timeline. */
async function atTime(bytes: Uint8Array, path: string, text: string): Promise<Uint8Array> {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text))
    throw new InputError(`--time ${text}`, 'give seconds from 0 on, as in 1.5');
  const { scene, warnings } = await momentOf(
    readProject(bytes, path).scene,
    Number(text),
    createNodePlatform(),
  );
  for (const warning of warnings) warn(warning);
  return writeProject(scene);
}

async function render(path: string, options: Options): Promise<void> {
  const { view, frame, backdrop, output } = options;
  const size = parseSize(options.size);
  const frames = parseFrames(options.frames);
  const filmed = output.some((each) => extensionOf(each) === 'webm');
  if (filmed && backdrop === 'none')
    throw new InputError('--backdrop none', 'a movie cannot be transparent; give light or dark');
  const bytes = await readBytes(path);
  for (const { name } of exhibitsOf(readProject(bytes, path).scene).unsewn) {
    warn(`${name} has not been sewn, and is left out`);
  }
  const request: PictureRequest = {
    project: Buffer.from(
      options.time === undefined ? bytes : await atTime(bytes, path, options.time),
    ).toString('base64'),
    ...size,
    view,
    frame,
    backdrop,
    frames,
  };
  const server = await startServer({ root: builtRoot, port: 0 });
  try {
    const drawn: Record<string, string> = {};
    await writeOutputs(output, async (format) => {
      const script = `${format === 'png' ? 'drawPicture' : 'drawTurntable'}(${JSON.stringify(request)})`;
      return Buffer.from((drawn[format] ??= await runPage(`${server.url}render.html`, script)), 'base64');
    });
  } finally {
    await server.close();
  }
  printResult(options, { output, ...size, ...(filmed && { frames }) }, [
    `Drew ${output.join(', ')} at ${size.width} x ${size.height}`,
  ]);
}

export const renderCommand = new Command('render')
  .description('draw a project as the studio shows it, as a still or a turntable movie')
  .argument('<project>', 'a .galatea file')
  .addOption(outputOption(['png', 'webm']).makeOptionMandatory())
  .option('--size <width>x<height>', 'in pixels', '900x1200')
  .option('--time <seconds>', 'the moment of the timeline to draw; without it, the playhead’s')
  .option(
    '--frames <count>',
    `in a .webm file’s one turn, at ${FRAME_RATE} a second`,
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
