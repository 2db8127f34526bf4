import type { FormatFunctions } from '../../src-core/formats/worker';
import { connectWorker } from '../../src-core/rpc';
import { platform } from '../platform';
import { taskRunner } from '../task-runner';

/** Started with the window and never stopped, so that work can be kept even after the host has gone. */
export const formats = connectWorker<FormatFunctions>(platform.spawnWorker('formats')).remote;

export const runFormatTask = taskRunner<FormatFunctions>('formats');
