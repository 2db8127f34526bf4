import { setTimeout as pause } from 'node:timers/promises';
import type { DriverOption } from '../driver';
import { bno08xDecoder } from '../protocols/bno08x';
import { fastrakDecoder, ITEMS } from '../protocols/fastrak';
import { flockDecoder, flockFormats, type FlockFormat } from '../protocols/flock';
import { glove16Decoder, glove5Decoder } from '../protocols/glove';
import { witMotionDecoder } from '../protocols/witmotion';
import { choices, serialDriver } from './serial';

const baudRateOption: DriverOption = {
  name: 'baudRate',
  label: 'Baud rate',
  choices: [115200, 57600, 38400, 19200, 9600].map((value) => ({ value, label: String(value) })),
};

export const fastrakDriver = serialDriver({
  options: [baudRateOption],
  line: ({ baudRate }) => ({ baudRate: Number(baudRate) }),
  async start(link) {
    // It may still be streaming for whoever had it last.
    link.write('c');
    await pause(200);
    await link.ask('S', /2[^]{53}\n/, 2000);
    const items = [ITEMS.position, ITEMS.quaternion, ITEMS.lineEnd];
    for (const station of [1, 2, 3, 4]) link.write(`O${station},${items.join()}\r`);
    link.write('UfC');
    await link.stream(fastrakDecoder({ format: 'binary', items }));
    return { name: 'Polhemus Fastrak' };
  },
  farewell: () => 'c',
});

const [ONE_RECORD, STREAM, RUN, TO_BIRD] = [0x42, 0x40, 0x46, 0xf0];
const [FORWARD_HEMISPHERE, STATUS, GROUP_MODE] = [
  [0x4c, 0, 0],
  [0x4f, 0x24],
  [0x50, 0x23, 1],
];
const [REACHABLE, HAS_SENSOR] = [0x80, 0x20];

export const flockDriver = serialDriver({
  options: [
    baudRateOption,
    {
      name: 'range',
      label: 'Range',
      choices: choices([36, '36 inches'], [72, '72 inches'], [144, '144 inches (long range)']),
    },
    {
      name: 'format',
      label: 'Orientation',
      choices: choices(
        ['angles', 'Angles'],
        ['quaternion', 'Quaternion'],
        ['conjugate', 'Quaternion, conjugated'],
        ['position', 'None'],
      ),
    },
  ],
  line: ({ baudRate }) => ({ baudRate: Number(baudRate) }),
  async start(link, options) {
    const conjugate = options.format === 'conjugate';
    const format = (conjugate ? 'quaternion' : options.format) as FlockFormat;
    // RTS holds the unit in reset.
    await link.setLines({ dtr: true, rts: true });
    await pause(1000);
    await link.setLines({ dtr: true, rts: false });
    await pause(2000);
    // On a cable without RTS it may still be streaming.
    link.write([ONE_RECORD]);
    await pause(300);
    const status = Buffer.from(await link.ask(STATUS, /[^]{14}/, 2000), 'latin1');
    const units = status.findLastIndex((byte) => byte & REACHABLE) + 1;
    const birds = [...status.keys()].filter((index) => status[index] & HAS_SENSOR).map((index) => index + 1);
    const group = units > 1;
    const setup = [[flockFormats[format].command], FORWARD_HEMISPHERE];
    if (group) {
      await pause(300);
      link.write([0x50, 0x32, units]);
      await pause(600);
      for (const bird of birds) link.write(setup.flatMap((command) => [TO_BIRD + bird, ...command]));
      link.write(GROUP_MODE);
    } else {
      link.write([...setup.flat(), RUN]);
    }
    link.write([STREAM]);
    await link.stream(flockDecoder({ format, group, conjugate, range: Number(options.range) }));
    return { name: group ? `Flock of ${birds.length} Birds` : 'Flock of Birds' };
  },
  farewell: () => [ONE_RECORD],
});

export const gloveDriver = serialDriver({
  options: [
    {
      name: 'model',
      label: 'Model',
      choices: choices(['5', 'Glove 5'], ['wireless', 'Glove 5, wireless'], ['16', 'Glove 16']),
    },
  ],
  line: ({ model }) => ({ baudRate: model === 'wireless' ? 9600 : 19200 }),
  async start(link, { model }) {
    if (model !== '5') {
      const { hand } = await link.stream(model === '16' ? glove16Decoder() : glove5Decoder());
      return { name: model === '16' ? '5DT Glove 16' : `5DT Glove 5, ${hand ?? 'wireless'}` };
    }
    await link.ask('A', /U/, 2000);
    await pause(100);
    const hand = (await link.ask('G', /BR[^]{30}/, 2000)).charCodeAt(4) & 1 ? 'right' : 'left';
    link.write('D');
    await link.stream(glove5Decoder(hand));
    return { name: `5DT Glove 5, ${hand}` };
  },
  farewell: ({ model }) => (model === '5' ? 'A' : undefined),
});

export const witMotionDriver = serialDriver({
  options: [
    {
      name: 'fast',
      label: 'Rate',
      choices: choices([false, 'As the sensor is set'], [true, 'Fastest for the line']),
    },
  ],
  line: () => ({ baudRate: 9600 }),
  async start(link, { fast }) {
    const slowLine = await link.stream(witMotionDecoder(), 1500).then(
      () => true,
      async () => {
        await link.setBaudRate(115200);
        await link.stream(witMotionDecoder(), 1500);
        return false;
      },
    );
    // Unlock; then angles at 50 Hz, or with acceleration at 200 Hz. It is not saved in the sensor.
    const writes = [
      [0x69, 0x88, 0xb5],
      [0x02, slowLine ? 0x08 : 0x0a, 0],
      [0x03, slowLine ? 0x08 : 0x0b, 0],
    ];
    for (const write of fast ? writes : []) {
      link.write([0xff, 0xaa, ...write]);
      await pause(100);
    }
    return { name: 'WitMotion' };
  },
});

export const bno08xDriver = serialDriver({
  line: () => ({ baudRate: 115200 }),
  async start(link) {
    await link.stream(bno08xDecoder());
    return { name: 'BNO08x' };
  },
});
