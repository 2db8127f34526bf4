import { serve } from '../../src-core/sculpt/worker';
import { runWorker } from '../platform';

runWorker(serve);
