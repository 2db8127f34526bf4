import type { Scene } from '../../src-core/document/scene';
import { addStrip, createStrip } from '../../src-core/motion/commands';

/** Keys on the first character, which take each of these angles or coordinates from 0 to its value in a second. */
export function withKeys(scene: Scene, moves: [joint: string, axis: number, value: number][]): Scene {
  const curves = moves.map(([joint, axis, value]) => ({
    joint,
    axis,
    keys: [
      { time: 0, value: 0 },
      { time: 1, value },
    ],
  }));
  return addStrip(
    scene.characters[0].id,
    'Body',
    createStrip('Keys', { kind: 'keys', curves }, { hold: true }),
  ).apply(scene);
}
