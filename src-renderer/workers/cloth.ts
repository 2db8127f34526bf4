import { serve } from '../../src-core/cloth/worker';
import { runWorker } from '../platform';

runWorker(serve);
