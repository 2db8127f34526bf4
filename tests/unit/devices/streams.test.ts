import fc from 'fast-check';
import { Quaternion } from 'three';
import { describe, expect, test } from 'vitest';
import * as encode from '../../../native-devices/emulators/encoders';
import { bno08xDecoder } from '../../../native-devices/protocols/bno08x';
import { fastrakDecoder } from '../../../native-devices/protocols/fastrak';
import { flockDecoder } from '../../../native-devices/protocols/flock';
import { glove16Decoder, glove5Decoder } from '../../../native-devices/protocols/glove';
import { magellanDecoder } from '../../../native-devices/protocols/magellan';
import { spaceballDecoder } from '../../../native-devices/protocols/spaceball';
import { spaceMouseReader } from '../../../native-devices/protocols/spacemouse';
import { spacenavdDecoder } from '../../../native-devices/protocols/spacenavd';
import { witMotionDecoder } from '../../../native-devices/protocols/witmotion';
import { near, turned } from '../../support/samples';

const runs = { seed: 3, numRuns: Number(process.env.GALATEA_RUNS ?? 80) };
const triple = (each) => fc.tuple(each, each, each);
const within = (limit: number) =>
  fc.integer({ min: -9999, max: 9999 }).map((value) => (value * limit) / 10000);
const several = (count: number, max: number) => fc.array(fc.nat(max), { minLength: count, maxLength: count });

const counts = triple(
  fc.oneof(fc.integer({ min: -20000, max: 20000 }), fc.constantFrom(0x0d, 0x11, 0x13, 0x5e, 0x5e4d)),
);
const orientation = fc.tuple(within(180), within(85), within(180)).map((angles) => turned(...angles));
const cap = fc.record({ translation: counts, rotation: counts });
const placed = fc.record({ position: triple(within(0.9)), orientation });
const tracked = placed.chain((sample) =>
  fc.integer({ min: 1, max: 4 }).map((station) => ({ ...sample, station })),
);
const inertial = fc.record({ orientation, acceleration: triple(within(70)) });
const glove = fc.record({ flex: several(5, 255), tilt: fc.oneof(several(2, 255), fc.constant([128, 128])) });

const fastrak = (options, told = {}) => [
  tracked,
  (sample) => encode.fastrakRecord(sample, options),
  () => fastrakDecoder(told),
];
const flock = (samples, options, told = options) => [
  samples,
  (sample) => encode.flockRecord(sample, options),
  () => flockDecoder(told),
];
const driven = { format: 'binary', items: [2, 11, 1] };

/** For each wire format: its samples, its encoder and its decoder. */
const formats = {
  spacenavd: [cap, (sample) => encode.spacenavdEvents(sample), spacenavdDecoder],
  spaceball: [cap, encode.spaceballPackets, spaceballDecoder],
  magellan: [cap, encode.magellanPackets, magellanDecoder],
  'fastrak text': fastrak({}),
  'fastrak text with spaces': fastrak({ items: [0, 2, 0, 0, 11, 1] }),
  'fastrak binary with angles': fastrak({ format: 'binary' }),
  'fastrak binary with a space': fastrak({ format: 'binary', items: [2, 11, 0] }),
  'fastrak binary with no trailer': fastrak({ format: 'binary', items: [2, 11] }),
  'fastrak as the driver sets it': fastrak(driven, driven),
  'flock position': flock(fc.record({ position: triple(within(0.9)) }), { format: 'position' }),
  'flock angles, told by length': flock(placed, { format: 'angles' }, {}),
  'flock quaternions in a group': flock(tracked, { format: 'quaternion', group: true }),
  'glove 5': [glove, (sample) => encode.gloveRecord(sample), glove5Decoder],
  'glove 5 with a tenth byte': [glove, (sample) => encode.gloveRecord(sample, 0x55), glove5Decoder],
  'glove 16': [fc.record({ flex: several(16, 4095) }), encode.gloveRecord, glove16Decoder],
  'witmotion angles': [fc.record({ orientation }), encode.witMotionFrames, witMotionDecoder],
  'witmotion quaternions': [
    fc.record({ orientation }),
    (sample) => encode.witMotionFrames(sample, 'quaternion'),
    witMotionDecoder,
  ],
  'witmotion combined': [inertial, (sample) => encode.witMotionFrames(sample, 'combined'), witMotionDecoder],
  bno08x: [inertial, (sample) => encode.bno08xFrame(sample, 0xaa), bno08xDecoder],
};

describe.each(Object.keys(formats))('%s', (name) => {
  const [sample, encoder, decoder] = formats[name];
  const stream = (least: number) => fc.array(sample, { minLength: least, maxLength: least + 4 });
  const bytesOf = (samples) => Buffer.concat(samples.map((each) => encoder(each)));
  const noise = fc.uint8Array({ maxLength: 300, size: 'max' });
  function decode(...chunks) {
    const running = decoder();
    return [...chunks.flatMap((chunk) => running.push(chunk)), ...running.finish()];
  }

  test('gives back what was encoded', () => {
    fc.assert(
      fc.property(stream(1), (sent) => {
        const read = decode(bytesOf(sent));
        expect(read).toHaveLength(sent.length);
        sent.forEach(({ orientation, ...rest }, index) => {
          if (orientation) {
            const turn = new Quaternion(...read[index].orientation).normalize();
            expect(turn.angleTo(new Quaternion(...orientation))).toBeLessThan(1e-3);
          }
          for (const [key, value] of Object.entries(rest)) {
            expect(read[index][key]).toEqual(
              key === 'station' ? value : near(value, key === 'acceleration' ? 2 : 3),
            );
          }
        });
      }),
      runs,
    );
  });

  test('any chunking gives the same samples, noise and all', () => {
    fc.assert(
      fc.property(
        stream(3),
        noise,
        stream(3),
        fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 }),
        (first, junk, second, sizes) => {
          const bytes = Buffer.concat([bytesOf(first), junk, bytesOf(second)]);
          const chunks = [];
          for (let at = 0; at < bytes.length; at += chunks.at(-1).length) {
            chunks.push(bytes.subarray(at, at + sizes[chunks.length % sizes.length]));
          }
          expect(decode(...chunks)).toEqual(decode(bytes));
          expect(decode(...Array.from(bytes, (byte) => Buffer.of(byte)))).toEqual(decode(bytes));
        },
      ),
      runs,
    );
  });

  // A socket loses no bytes, and its events have no header to find.
  if (name === 'spacenavd') return;
  test('finds its place within two records of noise or lost bytes', () => {
    fc.assert(
      fc.property(
        stream(3),
        fc.nat(12),
        fc.oneof(noise, fc.constant(Buffer.of())),
        fc.nat(5),
        stream(6),
        (first, cut, junk, skipped, second) => {
          const [before, after] = [bytesOf(first), bytesOf(second)];
          const read = decode(before.subarray(0, before.length - cut), junk, after.subarray(skipped));
          expect(read.slice(2 - second.length)).toEqual(decode(after).slice(2));
        },
      ),
      runs,
    );
  });
});

test('SpaceMouse reports of either layout give back what was encoded', () => {
  fc.assert(
    fc.property(cap, fc.boolean(), fc.uniqueArray(fc.nat(31)), (sent, split, buttons) => {
      const read = encode.spaceMouseReports({ ...sent, buttons }, split).map(spaceMouseReader());
      expect(read.slice(-2)).toEqual([{ ...sent }, { buttons: buttons.toSorted((a, b) => a - b) }]);
    }),
    runs,
  );
});
