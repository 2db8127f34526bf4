import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { cliPath, galatea, scratchFolder } from '../../support/cli';
import { hex, inches, near } from '../../support/samples';

const folder = scratchFolder();
vi.stubEnv('GALATEA_DATA', folder);
const linesOf = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

let count = 0;
function decode(protocol: string, content: string | Buffer, ...flags: string[]) {
  writeFileSync(join(folder, `${++count}.bin`), content);
  return galatea(['devices', 'decode', protocol, `${count}.bin`, ...flags], folder);
}

describe.concurrent('decode', () => {
  test.for([
    ['spacemouse', '02 00 00 E2 FF 00 00\n03 03 00\n', [], [{ rotation: [0, 0, -30] }, { buttons: [0, 1] }]],
    [
      'spaceball',
      hex('44 03 20 01 5E 4D FF 9C 00 5E 5E 00 5E 51 FE 0C 00 5E 53 0D'),
      [],
      [{ translation: [269, -100, -94] }],
    ],
    ['magellan', 'dH06DG??<H0<HH000G??6H03B\r', [], [{ translation: [100, -4, 200] }]],
    [
      'fastrak',
      '01   16.08  -0.38   0.71-103.05   1.12-170.67\r\n',
      ['--units', 'cm'],
      [{ position: near([0.1608, -0.0038, 0.0071], 6) }],
    ],
    [
      'flock',
      hex('80 10 00 78 00 02 00 20 00 70 00 00'),
      ['--range', '72'],
      [{ position: near(inches(18, -9, 2.25), 6) }],
    ],
    ['5dt', hex('80 10 40 80 C0 FF 80 80 EF'), [], [{ flex: [16, 64, 128, 192, 255] }]],
    [
      'witmotion',
      hex('55 51 9F FD E8 FF A5 07 35 0B 15'),
      [],
      [{ acceleration: near([-2.916, -0.115, 9.371]) }],
    ],
    [
      'bno08x',
      hex('AA AA DE 01 00 92 FF 25 08 8D FE EC FF D1 03 00 00 00 E7'),
      [],
      [{ acceleration: near([-3.638, -0.196, 9.581]) }],
    ],
  ])('prints a line for each %s sample', async ([protocol, content, flags, expected], { expect }) => {
    const { code, stdout } = await decode(protocol, content, ...flags);
    expect([code, linesOf(stdout)]).toMatchObject([0, expected]);
  });

  test('names the place and cause of a fault, and prints nothing', async ({ expect }) => {
    const failure = (stderr) => ({ code: 1, stdout: '', stderr: expect.stringContaining(stderr) });
    expect(await decode('spacemouse', '03 01\n03 x')).toEqual(
      failure('.bin: line 2: "x" is not bytes in hex'),
    );
    expect(await decode('magellan', '', '--range', '72')).toEqual(
      failure('--range: it does not apply to magellan'),
    );
    expect(await decode('bno08x', 'noise')).toEqual({ ...failure('holds no bno08x sample'), code: 0 });
  });
});

test('an emulator is listed, can be monitored through its driver, and leaves nothing behind', async () => {
  const emulator = spawn(process.execPath, [cliPath, 'devices', 'emulate', '5dt', '--set', 'model=16'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  onTestFinished(() => void emulator.kill());
  const [port] = await once(createInterface(emulator.stdout), 'line');
  const { ports, drivers } = JSON.parse((await galatea(['devices', '--json'])).stdout);
  expect(ports).toEqual([{ path: port, label: 'Emulator' }]);
  expect(drivers).toContainEqual(expect.objectContaining({ protocol: '5dt', available: true }));

  const { code, stdout, stderr } = await galatea([
    'devices',
    'monitor',
    '5dt',
    port,
    '--set',
    'model=16',
    '--count',
    '5',
  ]);
  expect([code, linesOf(stdout).map(({ flex }) => flex.length)]).toEqual([0, Array(5).fill(16)]);
  expect(stderr).toContain('5DT Glove 16');

  emulator.kill('SIGINT');
  await once(emulator, 'exit');
  expect(existsSync(port)).toBe(false);
  expect(await galatea(['devices', 'monitor', '5dt', port])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Check the cable'),
  });
  expect(await galatea(['devices', 'monitor', '5dt'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('name its port'),
  });
});
