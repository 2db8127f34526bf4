import { setTimeout as sleep } from 'node:timers/promises';
import { Matrix4 } from 'three';
import { deviceLimits, type DeviceLimits } from '../../../src-core/haptics/device';
import { scalar } from '../../../src-core/haptics/servo/scalar';
import type { Servo } from '../../../src-core/haptics/servo/servo';
import { deviceError, type FoundDevice } from '../../driver';
import type { HapticLink } from '../link';
import { loadLibrary } from '../native-library';

const Value = {
  buttons: 0x2000,
  position: 0x2050,
  transform: 0x2052,
  modelName: 0x2501,
  outputFreedoms: 0x2554,
  force: 0x2700,
  gimbalTorque: 0x2704,
};
const FORCE_OUTPUT = 0x4000;
const NO_DEVICE = 0xffffffff;
const DEFAULT_PRIORITY = 32767;
const DEFAULT_DEVICE = 'default';
/** The library works in millimetres, in the view frame. */
const MILLI = 0.001;
const SILENCE_MS = 1000;

const load = (): ReturnType<typeof loadLibrary> =>
  loadLibrary(
    [process.env.GALATEA_OPENHAPTICS_LIBRARY ?? (process.platform === 'win32' ? 'hd.dll' : 'libHD.so')],
    '3D Systems’ OpenHaptics',
  );

/** The library cannot list devices: it has a default one, which its own set-up program chooses. */
export async function findOpenHapticsDevices(): Promise<FoundDevice[]> {
  await load();
  return [{ address: DEFAULT_DEVICE, name: '3D Systems Touch' }];
}

function limitsOf(model: string, freedoms: number): DeviceLimits {
  if (/omni/i.test(model)) return deviceLimits.omni;
  if (!/premium/i.test(model)) return deviceLimits.touch;
  return freedoms >= 6 ? deviceLimits.premium : { ...deviceLimits.premium, torque: 0, turningStiffness: 0 };
}

export async function openOpenHaptics(address: string): Promise<HapticLink> {
  const { koffi, library } = await load();
  const errorRecord = koffi.struct({ code: 'uint32', internal: 'int', handle: 'uint32' });
  const callbackType = koffi.pointer(koffi.proto('uint32', ['void *']));
  const getError = library.func('hdGetError', errorRecord, []);
  const describe = library.func('const char *hdGetErrorString(uint32)');
  const [begin, end] = ['Begin', 'End'].map((name) => library.func(`void hd${name}Frame(uint32)`));
  const getDoubles = library.func('void hdGetDoublev(uint32, void *)');
  const getIntegers = library.func('void hdGetIntegerv(uint32, void *)');
  const setDoubles = library.func('void hdSetDoublev(uint32, void *)');

  const handle: number = library.func('uint32 hdInitDevice(const char *)')(
    address === DEFAULT_DEVICE ? null : address,
  );
  if (handle === NO_DEVICE) throw deviceError('EIO', `The device did not open: ${describe(getError().code)}`);
  library.func('void hdMakeCurrentDevice(uint32)')(handle);
  const [integer, values, frame] = [new Int32Array(1), new Float64Array(3), new Float64Array(16)];
  const name: string = library.func('const char *hdGetString(uint32)')(Value.modelName) ?? '3D Systems Touch';
  getIntegers(Value.outputFreedoms, integer);
  const limits = limitsOf(name, integer[0]);
  const turn = new Matrix4();

  /** Gives the library's error code, or 0. */
  function frameOf(servo: Servo, last: boolean): number {
    const { hand, effort } = servo;
    begin(handle);
    getDoubles(Value.position, values);
    getDoubles(Value.transform, frame);
    getIntegers(Value.buttons, integer);
    scalar.set(MILLI).scale(hand.position.fromArray(values));
    hand.orientation.setFromRotationMatrix(turn.fromArray(frame));
    hand.buttons = integer[0] & 0xf;

    servo.tick();
    if (last) effort.clear();
    setDoubles(Value.force, effort.force.toArray(values));
    if (limits.torque) setDoubles(Value.gimbalTorque, effort.torque.divideScalar(MILLI).toArray(values));
    end(handle);
    return getError().code;
  }

  return {
    device: { name, limits },
    // The library calls from a thread of its own, and koffi hands that call to this one only while it is idle.
    async run(servo, pacer) {
      let frames = 0;
      let outcome: Error | 'stopped' | undefined;
      const callback = koffi.register(() => {
        const last = outcome !== undefined || servo.stopping;
        pacer.stamp(servo.hand);
        const code = frameOf(servo, last);
        frames++;
        if (code) outcome ??= deviceError('ENOENT', `The device has stopped: ${describe(code)}`);
        if (last) outcome ??= 'stopped';
        return last ? 0 : 1;
      }, callbackType);
      library.func('void hdEnable(uint32)')(FORCE_OUTPUT);
      library.func('hdScheduleAsynchronous', 'ulong', [callbackType, 'void *', 'uint16'])(
        callback,
        null,
        DEFAULT_PRIORITY,
      );
      library.func('void hdStartScheduler()')();
      for (let [seen, silence] = [0, 0]; !outcome; seen = frames) {
        await sleep(20);
        silence = frames === seen ? silence + 20 : 0;
        if (silence > SILENCE_MS)
          outcome = deviceError('ETIMEDOUT', 'The OpenHaptics scheduler does not run');
      }
      // Off this thread, which must stay free for a last call that the scheduler may be waiting on.
      await new Promise((done) => library.func('void hdStopScheduler()').async(done));
      koffi.unregister(callback);
      if (outcome !== 'stopped') throw outcome;
    },
    close() {
      library.func('void hdDisable(uint32)')(FORCE_OUTPUT);
      library.func('void hdDisableDevice(uint32)')(handle);
    },
  };
}
