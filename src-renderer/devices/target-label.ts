import type { SensorTarget } from '../../src-core/devices/sensor-schema';
import { objectOf } from '../../src-core/devices/targets';
import type { Scene } from '../../src-core/document/scene';
import { inWords } from '../../src-core/wording';

export function targetLabel(scene: Scene, target: SensorTarget): string {
  if (target.kind === 'camera') return 'Camera';
  if (target.kind === 'object') return objectOf(scene, target.id)?.name ?? 'A deleted object';
  const name = inWords(target.kind === 'hand' ? `${target.side}Fingers` : target.joint);
  const part = target.kind === 'tracked' ? `Tracked ${name.toLowerCase()}` : name;
  const character = scene.characters.find(({ id }) => id === target.character);
  if (!character) return `${part} of a deleted figure`;
  return scene.characters.length > 1 ? `${part} of ${character.name}` : part;
}
