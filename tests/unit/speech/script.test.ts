import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextError } from '../../../src-core/face/names';
import { retimed, schedule } from '../../../src-core/speech/schedule';
import { readScript } from '../../../src-core/speech/script';
import { quoted } from '../../../src-core/speech/tokens';

/** A sentence lasts 3 s here, and all else 1 s. */
const clipsOf = (script: string) =>
  schedule(readScript(script, 'a.hlss'), ({ verb }) => (verb === 'say' ? 3 : 1), script, 'a.hlss');
const times = (script: string) =>
  clipsOf(script)
    .map(({ start, end }) => [start, end].map((time) => Number(time.toFixed(3))).join('-'))
    .join(' ');

test.each([
  ['blink  head nod', '0-1 1-2'],
  ['while 2.5 do emotion fear; while 300ms do blink', '0-2.5 2.5-2.8'],
  ['wait 0.5 s  after 1 blink  after -0.5s blink', '0-0.5 1.5-2.5 2-3'],
  ['parallel [ say "a"  [ blink blink ] ]  blink', '0-3 0-1 1-2 3-4'],
  ['blink  hello: say "a"  while hello do emotion happiness 0.5  blink', '0-1 1-4 1-4 4-5'],
  ['while later do head nod  blink  later: say "a"', '1-4 0-1 1-4'],
  ['hello: say "a"  while length of hello do look up', '0-3 3-6'],
  ['while say "a" do emotion anger  blink', '0-3 0-3 3-4'],
  ['both: [ blink say "a" ]  while both do head tilt', '0-1 1-4 0-4'],
  ['while 1.5 do [ blink blink blink ]  blink', '0-1 1-1.5 1.5-2.5'],
  ['\ufeff# a comment\r\nWHILE\u00a01,5 DO Emotion Happiness intensity 50%\r\nsay “a # b”', '0-1.5 1.5-4.5'],
])('%j runs at %s', (script, expected) => expect(times(script)).toBe(expected));

test.each([
  [
    'blink\n  emotion hapiness',
    'line 2, column 11: there is no emotion "hapiness"; the nearest is "happiness"',
  ],
  [
    'while 1 do mpa open_jaw 0.5',
    'line 1, column 16: there is no action "open_jaw"; the nearest is "openjaw"',
  ],
  ['blink\nsey "a"', 'line 2, column 1: there is no action "sey"; the nearest is "say"'],
  [
    'hello: say "a"\nwhile helo do blink',
    'line 2, column 7: there is no named action "helo"; the nearest is "hello"',
  ],
  [
    'a: while length of b do blink\nb: while length of a do blink',
    'line 2, column 20: these durations depend on each other in a cycle: "a" → "b" → "a"',
  ],
  [
    'all: [ blink\n while length of all do blink ]',
    'line 2, column 18: these durations depend on each other in a cycle: "all" → "all"',
  ],
  ['blink\nparallel [ blink\n[ blink ]', 'line 2, column 10: this "[" has no "]"'],
  ['blink ]', 'line 1, column 7: this "]" has no "["'],
  ['say "Hello', 'line 1, column 5: this sentence has no closing quotation mark'],
  ['emotion fear 3', 'line 1, column 14: an intensity is from -1 to 1'],
  ['a: blink a: blink', 'line 1, column 10: two actions have the name "a"'],
  ['wait 500 wait 500', 'line 1, column 10: a script lasts at most 600 seconds'],
])('%j is refused at %s', (script, message) => expect(() => clipsOf(script)).toThrow(`a.hlss: ${message}`));

test('any run of words is either scheduled within its time, or refused at a place', () => {
  const words =
    'a: b: a b while do after length of [ ] parallel say "x" " blink wait emotion fear head nod 1 -2 0 # \n'.split(
      ' ',
    );
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...words, 'while a do blink', 'while length of b do [', 'blink ]'), {
        maxLength: 9,
      }),
      (parts) => {
        try {
          for (const { start, end } of clipsOf(parts.join(' ')))
            expect(start >= 0 && end > start && end <= 600).toBe(true);
        } catch (error) {
          expect(error).toBeInstanceOf(TextError);
        }
      },
    ),
    { seed: 5, numRuns: 4000 },
  );
});

test('a sentence stays what it was, whatever marks are in it', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom(...'a"“”\\#[]:') }),
      (text) => void expect(readScript(`say ${quoted(text)} blink`, '')[0].subject).toBe(text),
    ),
    { seed: 1 },
  );
});

test('retiming a clip rewrites its own timing and nothing else', () => {
  const script = 'blink # first\nsad: emotion sadness 0.5\n';
  const moved = retimed(script, clipsOf(script)[1], { shift: 0.4 });
  const stretched = retimed(moved, clipsOf(moved)[1], { duration: 2 });
  expect(stretched).toBe('blink # first\nsad: after 0.4s while 2s do emotion sadness 0.5\n');
  expect(times(stretched)).toBe('0-1 1.4-3.4');
  expect(retimed(moved, clipsOf(moved)[1], { shift: -0.4 })).toBe(script);
});
