import { Command, Option } from 'commander';
import { batchCsv, type BatchRow } from '../../../src-core/batch/table';
import { designNames } from '../../../src-core/dressing/designs';
import type { Garment } from '../../../src-core/dressing/garment';
import { sizesOf } from '../../../src-core/fit/sizes';
import { extensionOf } from '../../../src-core/formats/file-name';
import type { TapeUnit } from '../../../src-core/formats/measurements/values';
import { oneLine } from '../../../src-core/formats/text';
import { InputError } from '../../../src-core/input-error';
import { Journal } from '../../batch/journal';
import { planBatch } from '../../batch/plan';
import { queueRunner } from '../../batch/queue';
import { runBatch } from '../../batch/run';
import { ThreadRunner } from '../../batch/threads';
import { readWearers } from '../../batch/wearers';
import { makeFolder } from '../../host/disk';
import { applyChoices, garmentOptions, readGarment, type GarmentOptions } from '../garments';
import { readScene } from '../input';
import { measurementUnitOption } from '../measurements';
import { jsonOption, outputOption, printResult, progressReporter, warn, writeOutputs } from '../output';
import { repeated } from '../parsers';
import { jobsOption } from './worker';

interface Options extends GarmentOptions {
  body?: string[];
  unit?: TapeUnit;
  size?: string[];
  pictures?: string;
  jobs: number;
  queue?: string;
  restart?: boolean;
  output: string[];
  json?: boolean;
}

/** The exit status when the table has been written, and some of its rows have failed. */
const PARTLY_FAILED = 2;

async function readGarments(name: string): Promise<Garment[]> {
  if (extensionOf(name) !== 'galatea') return [await readGarment(name)];
  const garments = (await readScene(name)).characters.flatMap((character) => character.garments);
  if (!garments.length) throw new InputError(name, 'nobody in it wears a garment');
  return garments;
}

function wantedSizes(garments: Garment[], given = ['all']): string[] | undefined {
  if (given.includes('all')) return undefined;
  const known = [...new Set(garments.flatMap(sizesOf))];
  const unknown = given.find((size) => !known.includes(size));
  if (unknown === undefined) return given;
  throw new InputError(
    '--size',
    known.length ? `there is no size "${unknown}"; use ${known.join(', ')}` : 'these come in one size only',
  );
}

const titleOf = ({ design, size, body }: BatchRow): string => oneLine(`${design}, ${size}, on ${body}`);

async function batch(patterns: string[], options: Options): Promise<void> {
  const { pictures, output, queue } = options;
  const garments = (await Promise.all(patterns.map(readGarments))).flat();
  await applyChoices(garments, options);
  const wanted = wantedSizes(garments, options.size);
  const wearers = await Promise.all(
    (options.body ?? [undefined]).map((path) => readWearers(path, options.unit)),
  );
  const plan = planBatch(garments, wearers.flat(), { wanted, pictures: pictures !== undefined });

  const runner = queue === undefined ? new ThreadRunner(options.jobs) : await queueRunner(queue, { warn });
  if (pictures !== undefined) await makeFolder(pictures);
  const journal = new Journal(`${output[0]}.journal`);
  if (options.restart) journal.discard();
  const progress = progressReporter();
  const { rows, resumed } = await runBatch(plan, {
    runner,
    journal,
    pictures,
    onProgress(done, total, row) {
      const news = row ? `${titleOf(row)}${row.error ? ' failed' : ''}` : done ? 'resuming' : 'starting';
      progress.report(`${done} of ${total}: ${news}`, done / total || 0);
    },
  });
  progress.done();
  await runner.close();
  await writeOutputs(output, () => batchCsv(rows));

  const failed = rows.filter(({ figures }) => !figures);
  for (const row of failed) warn(`${titleOf(row)}: ${row.error}`);
  // Kept, it lets the rows that failed be mended and run alone.
  if (failed.length) process.exitCode = PARTLY_FAILED;
  else journal.discard();
  printResult(
    options,
    { output, failed: failed.length, resumed, rows: rows.map((row) => ({ ...row, group: undefined })) },
    [`Wrote ${output.join(', ')}: ${rows.length - failed.length} of ${rows.length} rows have figures`],
  );
}

export const batchCommand = new Command('batch')
  .description('drape designs in their sizes on many bodies, into a table of fit figures')
  .argument('<pattern...>', `${designNames.join(', ')}; a GarmentCode .json file; or a project’s garments`)
  .option(
    '--body <file>',
    'a table of measurements with a person on each row, a project or a mesh; may repeat',
    repeated,
  )
  .addOption(measurementUnitOption())
  .option('--size <names>', 'with commas between (default: all)', (text, earlier: string[] = []) => [
    ...earlier,
    ...text.split(',').map((name) => name.trim()),
  ])
  .option('--pictures <folder>', 'also draw each drape’s pressure, from front and back, as a .png file')
  .addOption(jobsOption().conflicts('queue'))
  .addOption(
    new Option('--queue <address>', 'hand the jobs to "galatea worker" processes, through redis://…'),
  )
  .option('--restart', 'forget what an interrupted run has done')
  .addOption(outputOption(['csv']).makeOptionMandatory())
  .addOption(jsonOption())
  .action(batch);
for (const option of garmentOptions()) batchCommand.addOption(option);
