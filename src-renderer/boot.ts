import './styles/theme.css';
import './styles/base.css';
import { loadLookPack } from '../src-core/body/template/look-pack';
import { loadShapePack } from '../src-core/body/template/pack';
import { bodyWorker } from './body-worker';
import { platform } from './platform';

// The body takes longest, so its worker and its data load while the window's own code does. Building it reports any fault.
bodyWorker();
void Promise.allSettled([loadShapePack(platform), loadLookPack(platform)]);
void import('./main');
