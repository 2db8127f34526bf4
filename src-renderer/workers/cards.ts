import { serve } from '../../src-core/hair/short/worker';
import { runWorker } from '../platform';

runWorker(serve);
