import { captureTake } from './capture/take';
import { correctionTake } from './correction/take';
import { dynamicsTake } from './dynamics/take';
import { gestureTake } from './gestures/take';
import { graspTake } from './grasp/take';
import { keysTake } from './keys/take';
import type { Setting, Take } from './take';
import type { Source } from './timeline';
import { walkTake } from './walking/take';

export function takeOf(source: Source, setting: Setting): Take {
  switch (source.kind) {
    case 'walk':
      return walkTake(source, setting);
    case 'gesture':
      return gestureTake(source, setting);
    case 'correction':
      return correctionTake(source, setting);
    case 'capture':
      return captureTake(source, setting);
    case 'grasp':
      return graspTake(source, setting);
    case 'dynamics':
      return dynamicsTake(source, setting);
    case 'keys':
      return keysTake(source, setting);
  }
}
