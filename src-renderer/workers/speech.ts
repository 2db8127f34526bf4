import { serve } from '../../src-core/speech/worker';
import { runWorker } from '../platform';

runWorker(serve);
