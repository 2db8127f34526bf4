import { serve } from '../../src-core/dressing/worker';
import { runWorker } from '../platform';

runWorker(serve);
