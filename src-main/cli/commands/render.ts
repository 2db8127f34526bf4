import { Command, Option } from 'commander';
import { viewNames, type PictureRequest } from '../../../src-core/document/views';
import { exhibitsOf } from '../../../src-core/formats/exhibits';
import { readProject } from '../../../src-core/formats/project';
import { InputError } from '../../../src-core/input-error';
import { readBytes } from '../../host/disk';
import { builtRoot } from '../../platform';
import { runPage } from '../../web/run-page';
import { startServer } from '../../web/server';
import { jsonOption, outputOption, printResult, warn, writeOutputs } from '../output';

interface Options extends Pick<PictureRequest, 'view' | 'frame' | 'backdrop'> {
  size: string;
  output: string[];
  json?: boolean;
}

const [SMALLEST, LARGEST] = [16, 8192];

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

async function render(path: string, options: Options): Promise<void> {
  const { view, frame, backdrop, output } = options;
  const size = parseSize(options.size);
  const bytes = await readBytes(path);
  for (const { name } of exhibitsOf(readProject(bytes, path).scene).unsewn) {
    warn(`${name} has not been sewn, and is left out`);
  }
  const request: PictureRequest = {
    project: Buffer.from(bytes).toString('base64'),
    ...size,
    view,
    frame,
    backdrop,
  };
  const server = await startServer({ root: builtRoot, port: 0 });
  try {
    const picture = await runPage(`${server.url}render.html`, `drawPicture(${JSON.stringify(request)})`);
    await writeOutputs(output, () => Buffer.from(picture, 'base64'));
  } finally {
    await server.close();
  }
  printResult(options, { output, ...size }, [`Drew ${output.join(', ')} at ${size.width} x ${size.height}`]);
}

export const renderCommand = new Command('render')
  .description('draw a project as the studio shows it')
  .argument('<project>', 'a .galatea file')
  .addOption(outputOption(['png']).makeOptionMandatory())
  .option('--size <width>x<height>', 'in pixels', '900x1200')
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
