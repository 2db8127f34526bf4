import { availableParallelism } from 'node:os';
import { Command, Option } from 'commander';
import { oneLine } from '../../../src-core/formats/text';
import { queueLabel, serveQueue } from '../../batch/queue';
import { ThreadRunner } from '../../batch/threads';
import { warn } from '../output';
import { wholeNumber } from '../parsers';

export function jobsOption(): Option {
  return new Option('--jobs <count>', 'drapes at a time, each on a thread')
    .argParser(wholeNumber('--jobs', 1, 256))
    .default(availableParallelism(), 'one for each core');
}

async function work({ queue, jobs, lease }: { queue: string; jobs: number; lease: number }): Promise<void> {
  const stop = await serveQueue(queue, new ThreadRunner(jobs), {
    lease,
    warn,
    started: (id) => console.error(`Started ${id}`),
    finished: (id, outcome) =>
      console.error('error' in outcome ? `Failed ${id}: ${oneLine(outcome.error)}` : `Finished ${id}`),
  });
  console.log(`Serving ${queueLabel(queue)}, ${jobs} at a time`);
  const signals = ['SIGINT', 'SIGTERM'];
  const finish = (): void => {
    for (const signal of signals) process.off(signal, finish);
    console.error('Finishing the jobs in hand. Interrupt again to leave them to other workers.');
    void stop();
  };
  for (const signal of signals) process.on(signal, finish);
}

export const workerCommand = new Command('worker')
  .description('do the jobs of "galatea batch --queue", until interrupted')
  .addOption(
    new Option('--queue <address>', 'the batch’s Redis server, as redis://host:6379')
      .env('GALATEA_QUEUE')
      .makeOptionMandatory(),
  )
  .addOption(jobsOption())
  .option(
    '--lease <seconds>',
    'of silence, after which its jobs go to other workers',
    wholeNumber('--lease', 1, 3600),
    30,
  )
  .action(work);
