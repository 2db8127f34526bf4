import { expect, test } from 'vitest';
import { characterAlone } from '../../../src-core/augmented/character-alone';
import { createProp } from '../../../src-core/document/prop';
import { startingScene } from '../../../src-core/dressing/starting-scene';
import { exhibitsOf } from '../../../src-core/formats/exhibits';
import { addStrip, createStrip } from '../../../src-core/motion/commands';
import { testPlatform } from '../../support/platform';

test('of a scene, only the character and what it handles go into the room', async () => {
  const start = await startingScene(testPlatform);
  const [chosen] = start.characters;
  const [cup, wall] = ['Cup', 'Wall'].map((name) => createProp(name, { kind: 'box', size: [1, 1, 1] }));
  const scene = addStrip(chosen.id, 'Hands', createStrip('Grasp', { kind: 'grasp', prop: cup.id })).apply({
    ...start,
    characters: [{ ...chosen, id: 'other' }, chosen],
    props: [cup, wall],
  });
  const { characters, props } = exhibitsOf(characterAlone(scene, chosen.id));
  expect(characters.map(({ character }) => character.id)).toEqual([chosen.id]);
  expect(props.map(({ prop }) => prop.name)).toEqual(['Cup']);
});
