import { WebIO } from '@gltf-transform/core';
import fc from 'fast-check';
import { validateBytes } from 'gltf-validator';
import { expect, test } from 'vitest';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { intensityOf } from '../../../src-core/face/actions';
import { shapeNames } from '../../../src-core/face/arkit';
import { voices } from '../../../src-core/face/speech-schema';
import { exportScene } from '../../../src-core/formats/export-scene';
import { InputError } from '../../../src-core/input-error';
import { acting } from '../../../src-core/speech/acting';
import { envelopeOf, levelOf } from '../../../src-core/speech/gestures';
import { perform, recordingOf } from '../../../src-core/speech/performance';
import { lengthOf, mixed, readWav, resampled, writeWav } from '../../../src-core/speech/sound';
import { Synthesiser } from '../../../src-core/speech/synthesiser';
import { testPlatform } from '../../support/platform';
import { largestGap } from '../../support/solids';

const SENTENCE = 'Bob may pay a happy puppy, but Mama bought a map of the sea too soon.';
const synthesiser = new Synthesiser(testPlatform);
async function performed(script: string, more = {}) {
  const face = { script, ...more };
  const performance = await perform(face, 'script', synthesiser);
  return { ...performance, at: acting(performance, face) };
}
const ticks = (from: number, to: number) =>
  Array.from({ length: Math.round((to - from) / 0.002) + 1 }, (_, tick) => from + 0.002 * tick);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

test.each(voices)(
  '%s shuts the lips on each P, B and M within 40 ms of the phone, even while laughing',
  async (voice) => {
    const { phones, at } = await performed(`while say "${SENTENCE}" do emotion laughter`, { voice });
    const shut = (time: number) =>
      intensityOf(at(time), 'compress_lips') > 0.99 &&
      at(time).openjaw < 0.01 &&
      at(time).raise_upperlips < 0.01;
    const errors = phones
      .filter(({ phone }) => 'pbm'.includes(phone))
      .map(({ start, end }, index, all) => {
        // Up to halfway to the next such phone on either side.
        const [from, to] = [
          all[index - 1] ? (all[index - 1].end + start) / 2 : 0,
          all[index + 1] ? (end + all[index + 1].start) / 2 : end + 0.2,
        ];
        const closed = ticks(from, to).filter(shut);
        expect(closed.length * 0.002).toBeGreaterThan(1 / 30);
        return Math.abs(mean(closed) - (start + end) / 2);
      });
    console.log(
      `${voice}: ${errors.length} closures, the worst ${(1000 * Math.max(...errors)).toFixed(0)} ms from its phone’s middle`,
    );
    expect(errors.length).toBe(13);
    expect(Math.max(...errors)).toBeLessThan(0.04);
  },
);

test('the jaw follows the sound’s own loudness with under 40 ms between them', async () => {
  const { sound, at, duration } = await performed(`wait 0.37  say "${SENTENCE}"`);
  const times = Array.from({ length: Math.floor(duration * 200) }, (_, step) => step / 200);
  const loudness = times.map((time) =>
    Math.hypot(
      ...sound.samples.subarray(Math.max(0, (time - 0.01) * sound.rate), (time + 0.01) * sound.rate),
    ),
  );
  const jaw = times.map((time) => at(time).openjaw ?? 0);
  const lags = Array.from({ length: 81 }, (_, step) => step - 40);
  const scores = lags.map((lag) =>
    jaw.reduce((sum, open, step) => sum + open * (loudness[step + lag] ?? 0), 0),
  );
  const lag = lags[scores.indexOf(Math.max(...scores))] / 200;
  console.log(`The jaw leads the loudness by ${1000 * lag} ms`);
  expect(Math.abs(lag)).toBeLessThan(0.04);
});

test('lips round for a coming vowel while the consonant before it still sounds', async () => {
  const rounding = async (word: string) => {
    const { phones, at } = await performed(`say "${word}"`);
    const { start, end } = phones.find(({ phone }) => phone === 't')!;
    return (at((start + end) / 2).mouth_beak ?? 0) + (at((start + end) / 2).protrude_lips ?? 0);
  };
  expect(await rounding('tea')).toBe(0);
  expect(await rounding('too')).toBeGreaterThan(0.4);
});

test('a face that speaks blinks fully and glances, unless its liveliness is 0, and ends at rest', async () => {
  const script = `while say "${SENTENCE}" do emotion surprise`;
  const [lively, still] = [await performed(script), await performed(script, { liveliness: 0 })];
  const most = ({ at, duration }, action: string) =>
    Math.max(...ticks(0, duration).map((time) => intensityOf(at(time), action)));
  expect([most(lively, 'close_upper_eyelids_left'), most(still, 'close_upper_eyelids_left')]).toEqual([1, 0]);
  expect([most(lively, 'move_horizontal_eye') > 0.02, most(still, 'move_horizontal_eye')]).toEqual([true, 0]);
  expect(Math.max(...Object.values(lively.at(lively.duration)).map(Math.abs))).toBeLessThan(0.02);
});

test('a sentence fills the duration that it is given, and an emotion keeps its attack in a longer one', async () => {
  const { phones } = await performed('while 2 do say "Hello there, Bob"');
  expect(phones.at(-1)!.end).toBeCloseTo(2, 1);
  const envelope = envelopeOf('surprise');
  for (const duration of [1.4, 6]) expect(levelOf(envelope, envelope.attack, duration)).toBeCloseTo(1, 6);
  expect(levelOf(envelope, 3, 6)).toBeCloseTo(envelope.sustain, 6);
  await expect(performed('blink\nsay "日本"')).rejects.toThrow('line 2, column 1: this has no English words');
});

test.each([
  ['rms', 1.25],
  ['awb', 0.85],
] as const)(
  'a recording of another voice (%s), at another pace and in noise, gets its phones’ times',
  async (voice, pace) => {
    const spoken = await synthesiser.say(SENTENCE, voice, pace);
    const { rate, samples } = resampled(
      mixed([{ sound: spoken.sound, start: 0.7, end: 99 }], lengthOf(spoken.sound) + 1.2),
      44_100,
    );
    const noisy = samples.map((sample, at) => 0.4 * sample + 0.004 * Math.sin(at * at));
    const { phones } = await recordingOf('take', SENTENCE, { rate, samples: noisy }, synthesiser);
    const errors = phones
      .slice(0, -1)
      .map(({ end }, index) => Math.abs(end - 0.7 - spoken.phones[index].end))
      .sort((a, b) => a - b);
    const within = errors.filter((error) => error < 0.04).length / errors.length;
    console.log(
      `${voice}: median ${(1000 * errors[errors.length >> 1]).toFixed(0)} ms, ${(100 * within).toFixed(0)}% within 40 ms`,
    );
    expect(within).toBeGreaterThan(0.8);
  },
);

test('a WAV comes back as it was written, and a damaged one is read or refused by name', () => {
  const sound = { rate: 22_050, samples: new Float32Array(500).map((_, at) => 0.9 * Math.sin(at / 7)) };
  const bytes = writeWav(sound);
  expect(readWav(bytes, 'a.wav').rate).toBe(22_050);
  expect(largestGap(readWav(bytes, 'a.wav').samples, sound.samples)).toBeLessThan(2 ** -15);
  expect(
    largestGap(
      resampled(sound, 44_100).samples.slice(100, 900),
      new Float32Array(800).map((_, at) => 0.9 * Math.sin((at + 100) / 14)),
    ),
  ).toBeLessThan(0.01);
  fc.assert(
    fc.property(fc.nat(47), fc.nat(255), fc.nat(bytes.length), (at, value, length) => {
      try {
        expect(
          readWav(Object.assign(bytes.slice(), { [at]: value }).slice(0, length), 'a.wav').samples.every(
            Number.isFinite,
          ),
        ).toBe(true);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { seed: 2, numRuns: 600 },
  );
});

test('a GLB holds the script as an animation of its shapes and its head, and is valid', async () => {
  const script = 'parallel [ say "Mama"  head shake  mpa mine ]';
  const actions = [{ name: 'mine', deformations: [] }];
  const bytes = await exportScene(
    createScene([{ ...createCharacter('Figure', defaultRecipe()), face: { script, actions } }]),
    'glb',
    testPlatform,
  );
  expect(
    (await validateBytes(bytes, { maxIssues: 0 })).issues.messages.filter(({ severity }) => severity < 2),
  ).toEqual([]);
  const channels = (await new WebIO().readBinary(bytes)).getRoot().listAnimations()[0].listChannels();
  const output = (path: string) =>
    channels
      .find((each) => each.getTargetPath() === path)!
      .getSampler()!
      .getOutput()!
      .getArray()!;
  const shapes = [...shapeNames, 'mine'];
  const [jaw, mine] = ['jawOpen', 'mine'].map((name) =>
    output('weights').filter((_, index) => shapes[index % shapes.length] === name),
  );
  expect(Math.max(...mine)).toBe(1);
  const { at } = await performed(script, { actions });
  expect(
    largestGap(
      jaw,
      jaw.map((_, key) => Math.max(0, at(key / 60).openjaw ?? 0)),
    ),
  ).toBeLessThan(1e-6);
  expect(Math.max(...jaw)).toBeGreaterThan(0.3);
  expect(Math.max(...output('rotation').filter((_, index) => index % 4 === 1))).toBeGreaterThan(0.05);
});
