import type { Speaker } from '../../../src-core/life/soundtrack';
import { recent } from '../../../src-core/recent';
import type { Sound } from '../../../src-core/speech/sound';
import { speechWorker } from '../../simulation/voice';

const said = recent<Promise<Sound>>(200);

export const speak: Speaker = (text, voice) =>
  said(`${voice} ${text}`, () => speechWorker().sayLine(text, voice));
