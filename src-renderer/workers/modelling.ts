import { serve } from '../../src-core/modelling/worker';
import { runWorker } from '../platform';

runWorker(serve);
