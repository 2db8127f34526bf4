import { Quaternion, Vector3 } from 'three';
import { protocols, type ProtocolName } from '../../src-core/devices/protocols';
import type { Sample } from '../../src-core/devices/sample';
import { GRAVITY, orientationOf, triple } from '../protocols/decoder';
import type { Emulator } from './emulator';

const STEP_MS = 20;
/** Each axis in turn is pushed one way and then the other, and rests. */
const [PUSH_SECONDS, TURN_SECONDS] = [3, 4];
const AXIS_ORDER = [4, 0, 3, 1, 2, 5];

function movement(protocol: ProtocolName, wideGlove: boolean, seconds: number): Sample {
  const wave = (period: number, phase = 0): number => Math.sin((2 * Math.PI * seconds) / period - phase);
  if (protocols[protocol].kind === 'six-axis') {
    const pushed = AXIS_ORDER[Math.floor(seconds / TURN_SECONDS) % 6];
    const push = 0.4 * Math.sin(2 * Math.PI * Math.min((seconds % TURN_SECONDS) / PUSH_SECONDS, 1));
    const counts = (axis: number): number =>
      axis !== pushed ? 0 : push * (protocol !== 'spaceball' ? 350 : axis < 3 ? 8000 : 1600);
    return { translation: triple(counts), rotation: triple((axis) => counts(axis + 3)) };
  }
  // A hand that comes in, strokes what it meets there, and goes out again.
  if (protocol === 'inverse3')
    return { position: [0.008 * wave(3), 0.035 + 0.015 * wave(11), 0.03 + 0.03 * wave(6)] };
  if (protocol === 'pantograph') return { position: [0.03 + 0.025 * wave(6), 0.01 * wave(11), 0] };
  if (protocol === '5dt') {
    const [sensors, full] = wideGlove ? [16, 4095] : [5, 255];
    return {
      flex: Array.from(
        { length: sensors },
        (_, sensor) => full * (0.5 + 0.5 * wave(3, (2 * sensor) / sensors)),
      ),
    };
  }
  const orientation = orientationOf([30 * wave(6), 15 * wave(4), 10 * wave(12)]);
  return {
    orientation,
    position: [0.4 + 0.1 * wave(6), 0.15 * wave(4), -0.2 + 0.05 * wave(3)],
    acceleration: new Vector3(0, 0, GRAVITY)
      .applyQuaternion(new Quaternion(...orientation).invert())
      .toArray(),
  };
}

/** Moves an emulator gently, until the function that this gives is called. */
export function demonstrate(protocol: ProtocolName, emulator: Emulator): () => void {
  const started = performance.now();
  const wideGlove = emulator.options?.model === '16';
  const timer = setInterval(
    () => emulator.send?.(movement(protocol, wideGlove, (performance.now() - started) / 1000)),
    STEP_MS,
  );
  return () => clearInterval(timer);
}
