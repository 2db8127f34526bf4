import { serve } from '../../src-core/haptics/worker';
import { runWorker } from '../platform';

runWorker(serve);
