import { Matrix4 } from 'three';
import { deviceLimits, type DeviceLimits } from '../../../src-core/haptics/device';
import { deviceError, type FoundDevice } from '../../driver';
import type { HapticLink } from '../link';
import { loadLibrary, type NativeLibrary } from '../native-library';

const LIBRARIES: Record<string, string[]> = {
  win32: ['drd64.dll', 'dhd64.dll'],
  darwin: ['libdrd.dylib', 'libdrd.3.dylib', 'libdhd.dylib'],
  linux: ['libdrd.so', 'libdrd.so.3', 'libdhd.so', 'libdhd.so.3'],
};

/** By system type. One that is not listed gets the Falcon's, which are the lowest. */
const LIMITS: [types: number[], limits: DeviceLimits][] = [
  [[33, 34, 35, 36, 37], deviceLimits.omega],
  [[104, 105], deviceLimits.sigma],
  [[108, 109], deviceLimits.lambda],
];
const GRIP = 8;
/** In steps of 125 µs: the controller brakes by itself after 20 ms without a force. */
const WATCHDOG = 160;

async function load(): Promise<NativeLibrary> {
  const given = process.env.GALATEA_DHD_LIBRARY;
  const names = given ? [given] : (LIBRARIES[process.platform] ?? LIBRARIES.linux);
  return (await loadLibrary(names, 'Force Dimension’s SDK')).library;
}

export async function findDhdDevices(): Promise<FoundDevice[]> {
  const count: number = (await load()).func('int dhdGetDeviceCount()')();
  return Array.from({ length: Math.max(0, count) }, (_, index) => ({
    address: String(index),
    name: `Force Dimension device ${index + 1}`,
  }));
}

/** The device's frame has x towards the user, y to the right and z up, so the view's is its (y, z, x). */
export async function openDhd(address: string): Promise<HapticLink> {
  const library = await load();
  const lastError = library.func('const char *dhdErrorGetLastStr()');
  const id: number = library.func('int dhdOpenID(int8_t)')(Number(address));
  // It has been counted, so it is there; the usual cause is a missing udev rule.
  if (id < 0) throw deviceError('EACCES', `The device did not open: ${lastError()}`);

  const has = (part: string): boolean => library.func(`bool dhdHas${part}(int8_t)`)(id);
  const enable = (what: string, on: number): number =>
    library.func(`int dhdEnable${what}(uint8_t, int8_t)`)(on, id);
  const readPose = library.func(
    'int dhdGetPositionAndOrientationFrame(void *, void *, void *, void *, int8_t)',
  );
  const readGap = library.func('int dhdGetGripperGap(void *, int8_t)');
  const readButtons = library.func('uint dhdGetButtonMask(int8_t)');
  const write = library.func(
    'int dhdSetForceAndTorqueAndGripperForce(double, double, double, double, double, double, double, int8_t)',
  );
  const type: number = library.func('int dhdGetSystemType(int8_t)')(id);
  const [wrist, gripper] = [has('Wrist'), has('ActiveGripper')];
  const limits: DeviceLimits = {
    ...(LIMITS.find(([types]) => types.includes(type))?.[1] ?? deviceLimits.falcon),
    ...(has('ActiveWrist') ? {} : { torque: 0, turningStiffness: 0 }),
    grip: gripper ? GRIP : 0,
  };

  library.func('int dhdSetMaxForce(double, int8_t)')(limits.force, id);
  // Only some models have a watchdog; the others refuse, and no harm is done.
  library.func('int dhdEnableExpertMode()')();
  library.func('int dhdSetWatchdog(uint8_t, int8_t)')(WATCHDOG, id);
  // On from the start, with zero force: that is how the arm's own weight is carried.
  enable('Force', 1);
  if (gripper) enable('GripperForce', 1);

  const [x, y, z, gap, frame] = [1, 1, 1, 1, 9].map((length) => new Float64Array(length));
  const turn = new Matrix4();
  return {
    device: { name: library.func('const char *dhdGetSystemName(int8_t)')(id) ?? 'Force Dimension', limits },
    run: (servo, pacer) =>
      pacer.run(servo, ({ hand, effort }) => {
        const { force, torque } = effort;
        // 1 (cached data) and 2 (motors saturated) are not failures.
        const failed =
          write(force.z, force.x, force.y, torque.z, torque.x, torque.y, effort.grip, id) < 0 ||
          readPose(x, y, z, frame, id) < 0 ||
          (gripper && readGap(gap, id) < 0);
        if (failed) throw deviceError('ENOENT', `The device has gone: ${lastError()}`);
        hand.position.x = y[0];
        hand.position.y = z[0];
        hand.position.z = x[0];
        hand.buttons = readButtons(id) & 0xf;
        if (gripper) hand.gap = gap[0];
        if (!wrist) return;
        for (let row = 0; row < 3; row++) {
          for (let column = 0; column < 3; column++) {
            turn.elements[4 * column + row] = frame[3 * ((row + 1) % 3) + ((column + 1) % 3)];
          }
        }
        hand.orientation.setFromRotationMatrix(turn);
      }),
    close() {
      write(0, 0, 0, 0, 0, 0, 0, id);
      library.func('int dhdStop(int8_t)')(id);
      library.func('int dhdClose(int8_t)')(id);
    },
  };
}
