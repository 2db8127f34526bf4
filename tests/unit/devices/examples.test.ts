import { describe, expect, test } from 'vitest';
import { bno08xDecoder } from '../../../native-devices/protocols/bno08x';
import { fastrakDecoder } from '../../../native-devices/protocols/fastrak';
import { detectFlock, flockDecoder } from '../../../native-devices/protocols/flock';
import { detectGlove, glove16Decoder, glove5Decoder } from '../../../native-devices/protocols/glove';
import { magellanDecoder } from '../../../native-devices/protocols/magellan';
import { spaceballDecoder } from '../../../native-devices/protocols/spaceball';
import { parseReports, spaceMouseReader } from '../../../native-devices/protocols/spacemouse';
import { spacenavdDecoder } from '../../../native-devices/protocols/spacenavd';
import { witMotionDecoder } from '../../../native-devices/protocols/witmotion';
import { hex, inches, near, turned } from '../../support/samples';

const decode = (decoder, ...parts: (Buffer | string)[]) => [
  ...decoder.push(Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')))),
  ...decoder.finish(),
];
const inG = (...values: number[]) => values.map((value) => value * 9.80665);

describe('SpaceMouse', () => {
  const read = (...reports: string[]) => reports.map(hex).map(spaceMouseReader());

  test('a SpaceNavigator’s own reports', () => {
    expect(read('02 00 00 E2 FF 00 00', '03 03 00')).toEqual([
      { translation: [0, 0, 0], rotation: [0, 0, -30] },
      { buttons: [0, 1] },
    ]);
  });

  test('a combined report, in the view frame', () => {
    expect(read('01 64 00 38 FF 5E 01 A2 FE 00 00 11 00')).toEqual([
      { translation: [100, -350, -200], rotation: [-350, -17, 0] },
    ]);
  });

  test('each half of a split pair keeps the other, and a combined report replaces both', () => {
    expect(read('02 05 00 00 00 00 00', '01 64 00 00 00 00 00', `01 ${'00 '.repeat(12)}`).slice(1)).toEqual([
      { translation: [100, 0, 0], rotation: [5, 0, 0] },
      { translation: [0, 0, 0], rotation: [0, 0, 0] },
    ]);
  });

  test('high buttons, the battery, and reports that are not motion', () => {
    expect(
      read('03 00 10 00 04 00 00 00 00 00 00 00 00', '17 4B 01', `1C ${'01 '.repeat(12)}`, '01 64'),
    ).toEqual([{ buttons: [12, 26] }, { battery: 0.75 }, undefined, undefined]);
  });

  test('a recording may have comments, and a fault in it is named by line', () => {
    expect(parseReports('# a press\r\n0x03, 0x01\r\n\r\n0300\n', 'a.hex')).toEqual([
      hex('03 01'),
      hex('03 00'),
    ]);
    expect(() => parseReports('03 01\n03 0g', 'a.hex')).toThrow('a.hex: line 2: "0g" is not bytes in hex');
  });
});

test('spacenavd’s events, around the answer to its greeting', () => {
  const words = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer);
  const events = [
    words(0, 1, 2, 3, 4, 5, 6, 16),
    words(0x7faa5501),
    words(1, 3, 1, 0, 0, 0, 0, 0),
    words(2, 3, 0, 0, 0, 0, 0, 0),
  ];
  expect(decode(spacenavdDecoder(), ...events)).toEqual([
    { translation: [1, 2, -3], rotation: [4, 5, -6] },
    { buttons: [3] },
    { buttons: [] },
  ]);
});

describe('Spaceball', () => {
  const motion = { translation: [269, -100, -94], rotation: [17, -500, -19] };

  test('a packet with every escape, also with flow control inside one', () => {
    expect(
      decode(spaceballDecoder(), hex('44 03 20 01 5E 4D FF 9C 00 5E 5E 00 5E 51 FE 0C 00 5E 53 0D')),
    ).toEqual([motion]);
    expect(
      decode(spaceballDecoder(), hex('11 44 03 20 01 5E 13 4D FF 9C 00 5E 5E 00 5E 51 FE 0C 00 5E 53 0D')),
    ).toEqual([motion]);
  });

  test('keys; once a 4000 has shown itself, the older key packet is ignored', () => {
    const [keyOne, keySeven] = [hex('4B 40 41 0D'), hex('2E 40 C0 0D')];
    expect(decode(spaceballDecoder(), keyOne, 'CB\r?x\r', keySeven, keyOne)).toEqual([
      { buttons: [0] },
      { buttons: [6] },
    ]);
  });
});

test('Magellan motion and keys; a stray character voids a packet', () => {
  expect(
    decode(
      magellanDecoder(),
      'm3\rdH06DG??<H0<HH000G??6H03B\rkA00\rk00A\rk00A0\rdH06DG??<H0<HH000G??6H03C\r',
    ),
  ).toEqual([
    { translation: [100, -4, 200], rotation: [0, -10, 50] },
    { buttons: [0] },
    { buttons: [8] },
    { buttons: [8] },
  ]);
});

describe('Fastrak', () => {
  const captured = '01   -24.74  14.23  16.78   0.5225-0.7601-0.2656 0.2805';
  const standard = '01   16.08  -0.38   0.71-103.05   1.12-170.67\r\n';
  const binary = hex(`30 31 20 00 00 20 41 00 00 20 C0 00 00 80 40 00 00 80 3F ${'00 '.repeat(12)} 20`);
  const expected = [
    {
      station: 1,
      position: near(inches(-24.74, 14.23, 16.78), 9),
      orientation: [-0.7601, -0.2656, 0.2805, 0.5225],
    },
    {
      station: 1,
      position: near(inches(16.08, -0.38, 0.71), 9),
      orientation: near(turned(-103.05, 1.12, -170.67), 9),
    },
    { station: 1, position: near(inches(10, -2.5, 4), 9), orientation: [0, 0, 0, 1] },
  ];

  test('each layout is told by itself, alone or among the others', () => {
    expect([captured, standard, binary].flatMap((record) => decode(fastrakDecoder(), record))).toEqual(
      expected,
    );
    expect(decode(fastrakDecoder(), `${captured}\r\n`, standard, binary)).toEqual(expected);
  });

  test('a log with other line ends is read, and a record that lost bytes does not take the next with it', () => {
    expect(decode(fastrakDecoder(), `${captured}\n${standard.trimEnd()}\r`)).toEqual(expected.slice(0, 2));
    expect(decode(fastrakDecoder(), binary, binary.subarray(0, -3), binary)).toEqual(
      Array(2).fill(expected[2]),
    );
  });

  test('centimetres, another station, an error letter and an unusual list', () => {
    const decoder = fastrakDecoder({ units: 'cm', items: [0, 0, 2, 0, 0, 1] });
    expect(decode(decoder, '03e    10.00 -20.00   0.50  \r\n')).toEqual([
      { station: 3, fault: 'e', position: near([0.1, -0.2, 0.005], 9) },
    ]);
  });
});

describe('Flock of Birds', () => {
  const angles = hex('80 10 00 78 00 02 00 20 00 70 00 00');

  test('the maker’s position, and a record with angles', () => {
    expect(decode(flockDecoder(), hex('C8 08 51 19 59 2A'), angles)).toEqual([
      { position: near(inches(4.816, 14.418, 24.016), 4) },
      { position: near(inches(9, -4.5, 1.125), 9), orientation: near(turned(90, -45, 0), 9) },
    ]);
  });

  test('a quaternion in group mode, at double range', () => {
    const record = hex('80 10 00 00 00 00 00 20 00 20 00 60 00 20 02');
    expect(detectFlock(record)).toEqual({ format: 'quaternion', group: true });
    expect(decode(flockDecoder({ range: 72 }), record)).toEqual([
      { station: 2, position: near(inches(18, 0, 0), 9), orientation: [0.5, -0.5, 0.5, 0.5] },
    ]);
  });

  test('half a record is not taken for a position', () => {
    const stream = Buffer.concat([angles, angles.subarray(0, 6), angles]);
    expect(decode(flockDecoder(detectFlock(stream)), stream)).toHaveLength(2);
  });
});

describe('5DT', () => {
  const record = hex('80 10 40 80 C0 FF 80 80 EF');
  const sample = { flex: [16, 64, 128, 192, 255], tilt: [128, 128] };

  test('a record, alone and with each tenth byte', () => {
    expect(decode(glove5Decoder(), record)).toEqual([sample]);
    expect(decode(glove5Decoder(), record, 'U', record, 'U')).toEqual([sample, sample]);
    expect(decode(glove5Decoder(), record, '\x40', record, '\x01').map(({ hand }) => hand)).toEqual([
      'left',
      'right',
    ]);
  });

  test('a still hand is read rightly wherever the stream is joined, although its header is also data', () => {
    for (let lost = 1; lost < 9; lost++) {
      const stream = Buffer.concat(Array(8).fill(record)).subarray(lost);
      expect(decode(glove5Decoder(), stream), `${lost} lost`).toEqual(Array(7).fill(sample));
    }
  });

  test('a glove with another checksum is still read', () => {
    const other = hex('80 10 40 80 C0 FF 80 80 33');
    expect(decode(glove5Decoder(), ...Array(6).fill(other))).toEqual(Array(6).fill(sample));
  });

  test('a Glove 16, with an information packet and either trailer', () => {
    const wide = (trailer: string) => hex(`3C 44 0F FF ${'01 80 '.repeat(15)} ${trailer}`);
    const stream = Buffer.concat([wide('00 3E'), hex('3C 49 01 02 03 04 3E'), wide('12 34'), wide('00 3E')]);
    expect([detectGlove(stream), detectGlove(record)]).toEqual([16, 5]);
    expect(decode(glove16Decoder(), stream)).toEqual(Array(3).fill({ flex: [4095, ...Array(15).fill(384)] }));
  });
});

describe('WitMotion', () => {
  test('a sensor’s own frames; a bad sum voids one', () => {
    const frames = hex(
      '55 51 9F FD E8 FF A5 07 35 0B 16  55 51 9F FD E8 FF A5 07 35 0B 15  55 53 69 21 7D F8 E8 C4 82 46 1B',
    );
    expect(decode(witMotionDecoder(), frames)).toEqual([
      { acceleration: near(inG(-0.297, -0.012, 0.956), 1.9) },
      { orientation: near(turned(-83.1, -10.56, 46.98)) },
    ]);
  });

  test('a combined frame counts only if a header follows it', () => {
    const frame = hex('55 61 00 00 00 00 00 08 00 40 00 00 00 00 00 00 00 00 00 40');
    expect(decode(witMotionDecoder(), frame, 'xx', frame, '\x55\x61')).toEqual([
      {
        acceleration: near(inG(0, 0, 1), 9),
        angularVelocity: near([(1000 * Math.PI) / 180, 0, 0], 9),
        orientation: near(turned(90, 0, 0), 9),
      },
    ]);
  });
});

test('the BNO08x frame of its data sheet, after a stray header byte', () => {
  expect(decode(bno08xDecoder(), hex('AA AA AA DE 01 00 92 FF 25 08 8D FE EC FF D1 03 00 00 00 E7'))).toEqual(
    [{ orientation: near(turned(0.01, -1.1, 20.85), 9), acceleration: near(inG(-0.371, -0.02, 0.977), 9) }],
  );
});
