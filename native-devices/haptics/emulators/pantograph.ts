import { Vector2 } from 'three';
import { SETUP, TORQUES } from '../links/pantograph';
import { pantographModels, workingCentre } from '../links/pantograph-kinematics';
import { floats, framed, Handle, type Firmware } from './handle';

const LENGTHS: Record<number, number> = { 0: 2, [SETUP]: 26, [TORQUES]: 10 };

/** It works backwards from the handle, by the law of cosines, and so shares no kinematics with the driver. */
export function pantographFirmware(handle = new Handle(), model = pantographModels.v3): Firmware {
  const { upper, lower, base, arms, torqueGain } = model;
  const centre = workingCentre(model);
  let setUp = false;

  const anglesAt = (x: number, y: number): number[] =>
    [0, base].map((motor, arm) => {
      const reach = new Vector2(centre.x - x - motor, centre.y - y);
      const bend = Math.acos((upper ** 2 + reach.lengthSq() - lower ** 2) / (2 * upper * reach.length()));
      return reach.angle() + (arm ? -bend : bend);
    });

  function answer(request: Buffer): Uint8Array | void {
    if (request[0] !== TORQUES) return void (setUp = request[0] === SETUP);
    if (!setUp) return;
    // Virtual work: the force along a direction is the torques' work in a small move that way.
    const torques = arms.map(({ port }) => request.readFloatLE(4 * port - 2) / torqueGain);
    const { position } = handle;
    const here = anglesAt(position.x, position.y);
    const along = (x: number, y: number): number =>
      anglesAt(position.x + x * 1e-7, position.y + y * 1e-7).reduce(
        (work, angle, arm) => work + (torques[arm] * (angle - here[arm])) / 1e-7,
        0,
      );
    handle.command(along(1, 0), along(0, 1), 0);
    const degrees = anglesAt(position.x, position.y).map((angle) => (angle * 180) / Math.PI);
    return Uint8Array.of(request[1], ...floats(...(arms[0].port === 1 ? degrees : degrees.reverse())));
  }
  return { handle, receive: framed((first) => LENGTHS[first] ?? 1, answer) };
}
