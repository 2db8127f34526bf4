import type { FormatFunctions } from '../../src-core/formats/worker';
import { lastingWorker } from '../../src-core/rpc';
import { deferredWorker } from '../first-picture';
import { taskRunner } from '../task-runner';

/** For quick work, such as saving. It is never stopped. */
export const formats = lastingWorker<FormatFunctions>(() => deferredWorker('formats', true));

export const runFormatTask = taskRunner<FormatFunctions>('formats');
