import { keysTake } from './keys/take';
import type { Setting, Take } from './take';
import type { Source } from './timeline';

export function takeOf(source: Source, setting: Setting): Take {
  switch (source.kind) {
    case 'keys':
      return keysTake(source, setting);
  }
}
