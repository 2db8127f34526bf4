import type { Vector3 } from 'three';
import { deviceLimits, type Hand } from '../../../src-core/haptics/device';
import { deviceError } from '../../driver';
import type { HapticLink } from '../link';
import { drain, type SerialLine } from '../serial/line';

/** Only these two requests are ever sent: others drive the arm to a pose or reconfigure it. */
export const WAKE = 0x0a;
export const AWAKE = 0x0b;
export const FORCE = 0x2a;
export const STATE = 0x2b;
export const LENGTHS = { awake: 22, force: 13, state: 25 };

/** The device's frame has X to the right, Y away from the user and Z up, from its base. */
export const WORKING_CENTRE = { y: -0.15, z: 0.2 };
const REPLY_MS = 50;
const WAKING_MS = 500;
const WAKE_TRIES = 3;

export const zeroForce = (): Uint8Array => Uint8Array.of(FORCE, ...new Uint8Array(LENGTHS.force - 1));

/** From the view frame. */
export function writeForce(request: DataView, force: Vector3): void {
  request.setFloat32(1, force.x, true);
  request.setFloat32(5, 0 - force.z, true);
  request.setFloat32(9, force.y, true);
}

/** Into the view frame. There is no checksum, so a place that the arm cannot reach counts as a bad reply. */
export function readState(reply: DataView, hand: Hand): boolean {
  const x = reply.getFloat32(1, true);
  const y = reply.getFloat32(5, true);
  const z = reply.getFloat32(9, true);
  if (reply.getUint8(0) !== STATE || !(x * x + y * y + z * z < 1)) return false;
  hand.position.x = x;
  hand.position.y = z - WORKING_CENTRE.z;
  hand.position.z = WORKING_CENTRE.y - y;
  return true;
}

/** Gives the device's id. */
function wake(line: SerialLine): number {
  const reply = Buffer.alloc(LENGTHS.awake);
  for (let tries = 0; tries < WAKE_TRIES; tries++) {
    drain(line);
    line.write(Uint8Array.of(WAKE));
    if (line.read(reply, WAKING_MS) && reply[0] === AWAKE) return reply.readUInt16LE(1);
  }
  throw deviceError('ETIMEDOUT', 'No Inverse3 answers on this port');
}

export function openInverse3(line: SerialLine): HapticLink {
  const id = wake(line).toString(16).toUpperCase().padStart(4, '0');
  const [request, reply] = [zeroForce(), new Uint8Array(LENGTHS.state)];
  const [requestView, replyView] = [new DataView(request.buffer), new DataView(reply.buffer)];

  return {
    device: { name: `Haply Inverse3 ${id}`, limits: deviceLimits.inverse3 },
    run: (servo, pacer) =>
      pacer.run(servo, ({ effort, hand }) => {
        writeForce(requestView, effort.force);
        for (let tries = 0; tries < WAKE_TRIES; tries++) {
          line.write(request);
          if (line.read(reply, REPLY_MS) && readState(replyView, hand)) return;
          // The force goes first: finding our place again takes too long to leave it on.
          effort.clear();
          writeForce(requestView, effort.force);
          line.write(request);
          wake(line);
        }
        throw deviceError('ETIMEDOUT', 'The Inverse3 wakes, but its replies make no sense');
      }),
    close: () => line.write(zeroForce()),
  };
}
