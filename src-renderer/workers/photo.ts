import { serve } from '../../src-core/photo/worker';
import { runWorker } from '../platform';

runWorker(serve);
