import { serve } from '../../src-core/hair/painting/worker';
import { runWorker } from '../platform';

runWorker(serve);
