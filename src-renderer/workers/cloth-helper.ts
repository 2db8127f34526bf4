import { serve } from '../../src-core/cloth/helper';
import { runWorker } from '../platform';

runWorker(serve);
