import { serve } from '../../src-core/metaballs/worker';
import { runWorker } from '../platform';

runWorker(serve);
