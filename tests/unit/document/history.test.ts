import fc from 'fast-check';
import { expect, test } from 'vitest';
import { command, revise } from '../../../src-core/document/command';
import { History } from '../../../src-core/document/history';
import { createScene } from '../../../src-core/document/scene';

const blow = (speed) => command('Change wind', (scene) => (scene.environment.wind[0] = speed));
const wind = (history) => history.scene.environment.wind;

test('any run of commands and gestures undoes to each earlier scene, and redoes to the last', () => {
  const edit = fc.record({
    speeds: fc.array(fc.integer({ min: 0, max: 3 }), { minLength: 1, maxLength: 4 }),
    end: fc.constantFrom('command', 'commit', 'cancel'),
  });
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 30 }), (edits) => {
      const history = new History(createScene());
      const scenes = [history.scene];
      for (const { speeds, end } of edits) {
        if (end === 'command') history.execute(blow(speeds[0]));
        else {
          const gesture = history.begin('Drag');
          for (const speed of speeds) gesture.update(blow(speed));
          gesture[end]();
        }
        if (end === 'cancel') expect(history.scene).toBe(scenes.at(-1));
        if (history.scene !== scenes.at(-1)) scenes.push(history.scene);
      }
      for (const scene of scenes.toReversed()) {
        expect(history.scene).toBe(scene);
        history.undo();
      }
      expect(history.undoLabel).toBeUndefined();
      for (const scene of scenes) {
        expect(history.scene).toBe(scene);
        history.redo();
      }
    }),
    { seed: 1 },
  );
});

test('a command that throws changes nothing, and redo is still there', () => {
  const history = new History(createScene());
  history.execute(blow(1));
  history.undo();
  const failing = command('Fail', (scene) => {
    scene.environment.wind[0] = 9;
    throw new Error('no');
  });
  expect(() => history.execute(failing)).toThrow('no');
  expect([wind(history)[0], history.undoLabel, history.redoLabel]).toEqual([0, undefined, 'Change wind']);
});

test('undo in mid-gesture cancels it, and the gesture then ignores its owner', () => {
  const history = new History(createScene());
  history.execute(blow(1));
  const gesture = history.begin('Drag');
  gesture.update(blow(2));
  history.undo();
  gesture.update(blow(3));
  gesture.commit();
  expect([wind(history)[0], history.undoLabel]).toEqual([1, 'Change wind']);
});

test('amending is no step and keeps the revision; undo brings an earlier revision back', () => {
  const history = new History(createScene());
  const saved = history.revision;
  history.amend(blow(5).apply);
  expect([history.revision, history.undoLabel]).toEqual([saved, undefined]);
  history.execute(blow(6));
  expect(history.revision).not.toBe(saved);
  history.undo();
  expect([history.revision, wind(history)[0]]).toEqual([saved, 5]);
});

test('a physical gesture undoes to the running state at its start, and redoes to that at the undo', () => {
  const history = new History(createScene());
  let running = 1;
  history.onCapture((scene) => revise(scene, (draft) => (draft.environment.wind[2] = running)));
  history.onChange(({ scene, cause }) => cause.endsWith('do') && (running = scene.environment.wind[2]));

  const pull = history.begin('Pull');
  running = 2;
  pull.update();
  pull.commit();
  running = 3;
  history.undo();
  expect(running).toBe(1);
  history.redo();
  expect(running).toBe(3);
});
