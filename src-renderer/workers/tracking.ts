import { serve } from '../../src-core/augmented/worker';
import { runWorker } from '../platform';

runWorker(serve);
