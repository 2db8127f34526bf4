import { serve } from '../../src-core/scan/worker';
import { runWorker } from '../platform';

runWorker(serve);
