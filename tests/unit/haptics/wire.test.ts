import fc from 'fast-check';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Handle } from '../../../native-devices/haptics/emulators/handle';
import { inverse3Firmware } from '../../../native-devices/haptics/emulators/inverse3';
import { pantographFirmware } from '../../../native-devices/haptics/emulators/pantograph';
import {
  openInverse3,
  readState,
  writeForce,
  zeroForce,
} from '../../../native-devices/haptics/links/inverse3';
import { openPantograph, setupRequest } from '../../../native-devices/haptics/links/pantograph';
import {
  Linkage,
  pantographModels,
  workingCentre,
} from '../../../native-devices/haptics/links/pantograph-kinematics';
import { Pacer } from '../../../native-devices/haptics/pacer';
import { Effort, Hand } from '../../../src-core/haptics/device';

const bytesOf = (hex) => Uint8Array.from(hex.split(' '), (pair) => parseInt(pair, 16));

/** A line to a firmware that gets its bytes in pieces, and whose replies `spoil` may change. */
function lineTo(firmware, { piece = 64, spoil = (reply) => reply } = {}) {
  const [unread, requests] = [[], []];
  return {
    requests,
    write(bytes) {
      requests.push([...bytes]);
      for (let at = 0; at < bytes.length; at += piece) {
        const reply = [...firmware.receive(bytes.subarray(at, at + piece))];
        if (reply.length) unread.push(...spoil(reply));
      }
    },
    read(bytes) {
      const arrived = unread.splice(0, bytes.length);
      bytes.set(arrived);
      return arrived.length === bytes.length;
    },
  };
}

/** Runs a link for some ticks with a steady force, and gives the positions that it read. */
function drive(link, ticks, force = [0, 0, 0]) {
  const positions = [];
  const servo = {
    hand: new Hand(),
    effort: new Effort(),
    get stopping() {
      return positions.length >= ticks;
    },
    tick() {
      positions.push(servo.hand.position.clone());
      servo.effort.force.set(...force);
    },
  };
  link.run(servo, new Pacer({ read() {}, wait() {} }));
  return positions;
}

describe('known bytes', () => {
  test('Inverse3: 1.5 N up, and a position', () => {
    const request = zeroForce();
    writeForce(new DataView(request.buffer), new Vector3(0, 1.5, 0));
    expect(request).toEqual(bytesOf('2A 00 00 00 00 00 00 00 00 00 00 C0 3F'));
    const reply = bytesOf('2B 00 00 00 3D 00 00 00 BE 00 00 80 3E 00 00 00 00 00 00 00 3F 00 00 00 00');
    const hand = new Hand();
    expect(readState(new DataView(reply.buffer), hand)).toBe(true);
    // (0.03125, -0.125, 0.25) is to the right of the working centre, above it, and further from the user.
    expect(hand.position.distanceTo(new Vector3(0.03125, 0.05, -0.025))).toBeLessThan(1e-12);
  });

  test('pantograph: the set-up, a reply, and the Jacobian there', () => {
    const { v3 } = pantographModels;
    expect(setupRequest(v3)).toEqual(
      bytesOf('01 05 03 01 01 03 01 01 00 00 00 00 40 41 00 80 98 45 00 00 28 43 00 80 98 45'),
    );
    const board = { receive: (bytes) => (bytes[0] === 2 ? bytesOf('05 00 00 70 42 00 00 F0 42') : []) };
    const [{ x, y }] = drive(openPantograph(lineTo(board), {}), 1);
    expect([workingCentre(v3).x - x, workingCentre(v3).y - y].map((value) => value.toFixed(5))).toEqual([
      '0.01900',
      '0.13262',
    ]);

    const linkage = new Linkage(v3);
    linkage.angles.set((2 * Math.PI) / 3, Math.PI / 3);
    linkage.solve();
    expect([...linkage.byFirst, ...linkage.bySecond].map((value) => value.toFixed(5))).toEqual([
      '-0.05364',
      '-0.04023',
      '-0.05364',
      '0.04023',
    ]);
  });
});

const devices = [
  ['inverse3', inverse3Firmware, openInverse3, [0.01, -0.005, 0.02], [0.5, -0.25, 1]],
  ...Object.entries(pantographModels).map(([model, geometry]) => [
    `pantograph ${model}`,
    (handle) => pantographFirmware(handle, geometry),
    (line) => openPantograph(line, { model }),
    [0.01, -0.005, 0],
    [0.5, -0.25, 0],
  ]),
];

describe.each(devices)('%s', (_name, firmwareOf, open, place, force) => {
  function connect(lineOptions) {
    const handle = new Handle();
    handle.position.set(...place);
    const line = lineTo(firmwareOf(handle), lineOptions);
    return { handle, line, link: open(line) };
  }

  test('in any chunks, position and force cross the wire unchanged, and closing leaves no force', () => {
    for (const piece of [1, 2, 3, 7, 64]) {
      const { handle, link } = connect({ piece });
      expect(drive(link, 2, force)[1].distanceTo(handle.position)).toBeLessThan(1e-6);
      expect(handle.force.distanceTo(new Vector3(...force))).toBeLessThan(1e-3);
      link.close();
      expect(handle.force.length()).toBe(0);
    }
  });

  test('after noise or lost bytes it finds its place again, and never sets the device up anew', () => {
    const damage = fc.record({
      at: fc.nat(8),
      lost: fc.nat(8),
      noise: fc.array(fc.nat(255), { maxLength: 30 }),
    });
    fc.assert(
      fc.property(damage, ({ at, lost, noise }) => {
        let replies = 0;
        const spoil = (reply) => (++replies === 3 ? reply.toSpliced(at, lost, ...noise) : reply);
        const { handle, line, link } = connect({ spoil });
        line.requests.length = 0;
        expect(drive(link, 8, force).at(-1).distanceTo(handle.position)).toBeLessThan(1e-6);
        expect(line.requests.filter(([code]) => ![0x0a, 0x2a, 0x02].includes(code))).toEqual([]);
      }),
      { seed: 11, numRuns: 25 },
    );
  });

  test('a device that falls silent is left with zero force, and reported', () => {
    let replies = 0;
    const { handle, link } = connect({ spoil: (reply) => (++replies > 4 ? [] : reply) });
    expect(() => drive(link, 20, force)).toThrow(/answers on this port/);
    expect(handle.force.length()).toBe(0);
  });
});

test('a pantograph keeps a force’s direction when its motors saturate, and rests when its arms fold', () => {
  const handle = new Handle();
  drive(openPantograph(lineTo(pantographFirmware(handle)), {}), 2, [4, 3, 0]);
  expect(handle.force.length()).toBeLessThan(4);
  expect(handle.force.angleTo(new Vector3(4, 3, 0))).toBeLessThan(1e-3);

  const linkage = new Linkage(pantographModels.v2);
  linkage.angles.set(1, 1.01);
  linkage.solve();
  expect(linkage.byFirst.length() + linkage.bySecond.length()).toBe(0);
});
