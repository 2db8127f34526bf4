import { serve } from '../../src-core/hair/worker';
import { runWorker } from '../platform';

runWorker(serve);
