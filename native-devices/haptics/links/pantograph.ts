import { deviceLimits } from '../../../src-core/haptics/device';
import { deviceError, type DeviceOptions } from '../../driver';
import type { HapticLink } from '../link';
import { drain, type SerialLine } from '../serial/line';
import { Linkage, pantographModels, workingCentre, type PantographModel } from './pantograph-kinematics';

export const SETUP = 1;
export const TORQUES = 2;
/** Any byte will do. */
const ID = 5;
/** N m. The firmware caps each motor alone, which would bend the force's direction. */
const MOST_TORQUE = 0.123;
const DEGREE = Math.PI / 180;
const REPLY_MS = 200;
const TRIES = 5;

export const zeroTorque = (): Uint8Array => Uint8Array.of(TORQUES, ID, ...new Uint8Array(8));

/** Every list is in the order of the board's ports, not of the arms. */
export function setupRequest({ arms, countsPerTurn }: PantographModel): Uint8Array {
  const byPort = arms.toSorted((a, b) => a.port - b.port);
  const ports = [0b11, ...byPort.map(({ direction }) => direction)];
  const encoders = Float32Array.from(byPort.flatMap(({ home }) => [home, countsPerTurn]));
  return Uint8Array.of(SETUP, ID, ...ports, ...ports, 0, 0, ...new Uint8Array(encoders.buffer));
}

/** The handle must be parked: the board takes its pose at this moment as home. */
export function openPantograph(line: SerialLine, options: DeviceOptions): HapticLink {
  const model = pantographModels[String(options.model ?? 'v3')];
  if (!model) throw new Error(`There is no pantograph model "${options.model}"`);
  const gain = options.reversed ? -model.torqueGain : model.torqueGain;
  const [first, second] = model.arms.map(({ port }) => 4 * (port - 1));
  const [linkage, centre] = [new Linkage(model), workingCentre(model)];
  const [request, reply] = [zeroTorque(), new Uint8Array(9)];
  const [requestView, replyView] = [new DataView(request.buffer), new DataView(reply.buffer)];

  /** To find its place again it only drains the line: a second set-up would move home. */
  function exchange(): void {
    for (let tries = 0; tries < TRIES; tries++) {
      line.write(request);
      if (line.read(reply, REPLY_MS) && reply[0] === ID) {
        linkage.angles.x = replyView.getFloat32(1 + first, true) * DEGREE;
        linkage.angles.y = replyView.getFloat32(1 + second, true) * DEGREE;
        if (Math.abs(linkage.angles.x) + Math.abs(linkage.angles.y) < 4 * Math.PI) return;
      }
      line.write(request.fill(0, 2));
      drain(line);
    }
    throw deviceError('ETIMEDOUT', 'No pantograph answers on this port');
  }

  line.write(Uint8Array.of(0, 0));
  drain(line);
  line.write(setupRequest(model));
  exchange();
  linkage.handle.copy(centre);

  return {
    device: { name: `Haply pantograph (${model.label})`, limits: deviceLimits.pantograph },
    // The table is the screen, as for a mouse. The motors stand at the far side, so both axes are reversed.
    run: (servo, pacer) =>
      pacer.run(servo, ({ effort: { force }, hand }) => {
        const { byFirst, bySecond, handle } = linkage;
        const firstTorque = -gain * (byFirst.x * force.x + byFirst.y * force.y);
        const secondTorque = -gain * (bySecond.x * force.x + bySecond.y * force.y);
        const excess = Math.max(1, Math.abs(firstTorque) / MOST_TORQUE, Math.abs(secondTorque) / MOST_TORQUE);
        requestView.setFloat32(2 + first, firstTorque / excess, true);
        requestView.setFloat32(2 + second, secondTorque / excess, true);
        exchange();
        linkage.solve();
        hand.position.x = centre.x - handle.x;
        hand.position.y = centre.y - handle.y;
      }),
    // This firmware has no timeout, and a reset does not stop its motors.
    close: () => line.write(zeroTorque()),
  };
}
