import { serve } from '../../src-core/body/worker';
import { runWorker } from '../platform';

runWorker(serve);
