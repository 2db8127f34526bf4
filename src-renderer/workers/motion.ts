import { serve } from '../../src-core/motion/worker';
import { runWorker } from '../platform';

runWorker(serve);
