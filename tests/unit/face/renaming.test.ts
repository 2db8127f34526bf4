import { expect, test } from 'vitest';
import { defaultRecipe } from '../../../src-core/body/recipe';
import { createCharacter, createScene } from '../../../src-core/document/scene';
import { renameAction } from '../../../src-core/face/commands';
import { readScript } from '../../../src-core/speech/script';

function renamed(names, script, from, to?) {
  const face = { script, actions: names.map((name) => ({ name, deformations: [] })) };
  const character = { ...createCharacter('Ada', defaultRecipe('female')), face };
  return renameAction(character.id, from, to).apply(createScene([character])).characters[0].face;
}

test.each([
  [['tic'], 'mpa tic 0.5; while 2 do MPA Tic', 'mpa twitch 0.5; while 2 do MPA twitch'],
  [
    ['tic'],
    'tic: say "mpa tic" # mpa tic\nwhile tic do mpa # own\n tic',
    'tic: say "mpa tic" # mpa tic\nwhile tic do mpa # own\n twitch',
  ],
  [['tic', 'Tic', 'tic_2'], 'mpa Tic mpa tic_2 mpa tic', 'mpa Tic mpa tic_2 mpa twitch'],
  [['tic_left'], 'mpa tic_left mpa tic', 'mpa twitch mpa twitch'],
  [['tic_left', 'tic_right'], 'mpa tic_left mpa tic', 'mpa twitch mpa tic'],
])('the script follows when the first of %j is renamed in %j', (names, before, after) => {
  const face = renamed(names, before, names[0], 'twitch');
  expect(face.script).toBe(after);
  expect(() => readScript(face.script, 'a.hlss', face)).not.toThrow();
});

test('a script with a fault follows too, and deleting an action leaves the script as it was typed', () => {
  expect(renamed(['tic'], '[ wobble mpa tic', 'tic', 'twitch').script).toBe('[ wobble mpa twitch');
  expect(renamed(['tic'], 'mpa tic', 'tic').script).toBe('mpa tic');
});
