import type { Gesture } from '../../../src-core/document/history';
import { MOST_TIES } from '../../../src-core/hair/groom';
import type { GroomingTool, StrokeSettings } from '../../../src-core/hair/grooming/settings';
import type { Touch } from '../../../src-core/hair/grooming/stroke';
import { useHairSimulation } from '../../simulation/hair';
import { useDocument } from '../../stores/document';
import { useNotices } from '../../stores/notices';
import { useHair } from './state';

/** One use of a tool, by pointer or by device. It undoes as one step. */
export interface Stroking {
  touch(touches: Touch[]): void;
  finish(): void;
  cancel(): void;
}

/** A stroke begins when the one before it has been stored. */
let turn: Promise<unknown> = Promise.resolve();

/** Says why a stroke did nothing, where the cause is not plain to see. */
function explainMiss(id: string, { tool, section }: StrokeSettings): void {
  const say = (why: string): void => void useNotices().inform('The hair did not change', why);
  if (tool === 'hold') return;
  if (/cut|thin/.test(tool) && useHairSimulation().frames.get(id)?.held)
    say('Scissors keep to the lock that is held. Shift+G lets it go.');
  else if (tool === 'tie' || tool === 'clip')
    say(
      (useHair().groom?.ties.length ?? 0) >= MOST_TIES
        ? `A style has at most ${MOST_TIES} bands and clips. Take one out under Whole style.`
        : 'Click on the head, at a place that the hair is long enough to reach.',
    );
  else if (section) say('Tools keep to the section. Alt+A selects none.');
}

export function beginStroke(tool: GroomingTool, label: string, invert: boolean): Stroking | undefined {
  const [hair, document, simulation] = [useHair(), useDocument(), useHairSimulation()];
  const id = hair.groom?.id;
  if (!id) return void useNotices().inform('There is no hair yet', 'Choose a style from the library.');
  if (hair.groom?.hidden)
    return void useNotices().inform(`${hair.groom.name} is hidden`, 'Show it in the outliner to groom it.');
  const settings = {
    ...hair.options,
    tool,
    invert,
    section: hair.section.size ? [...hair.section] : undefined,
  };
  const worker = simulation.remote();
  const inTurn = (work: () => unknown): void => void (turn = turn.then(work).catch(useNotices().report));
  let gesture: Gesture | undefined;
  let waiting: Touch[] = [];
  let calledOff = false;
  let stopListening = (): void => {};

  function callOff(): void {
    if (calledOff) return;
    calledOff = true;
    stopListening();
    gesture?.cancel();
    simulation.rewind();
  }

  inTurn(() => {
    if (calledOff) return;
    // Holding a lock changes nothing that is kept.
    gesture = tool === 'hold' ? undefined : document.begin(label);
    gesture?.update();
    stopListening = document.onChange(
      ({ cause }) => ['cancel', 'undo', 'redo', 'load'].includes(cause) && callOff(),
    );
    return worker.begin(id, settings);
  });
  return {
    touch(touches) {
      // While the worker is busy they gather, and then go together.
      if (waiting.push(...touches) > touches.length) return;
      inTurn(() => {
        const sent = waiting;
        waiting = [];
        return calledOff || worker.touch(sent);
      });
    },
    finish: () =>
      inTurn(async () => {
        const result = calledOff ? undefined : await worker.end();
        stopListening();
        if (calledOff) return;
        if (!result) {
          explainMiss(id, settings);
          return gesture?.cancel();
        }
        // A section that has been clipped away would keep every tool from the hair that is left.
        if (tool === 'clip') hair.section = new Set();
        const command = simulation.resultOf(label, id, result);
        // Another command may have closed the gesture meanwhile.
        if (gesture && document.openGesture() === gesture) gesture.update(command);
        else document.amend(command.apply);
        gesture?.commit();
      }),
    cancel: callOff,
  };
}
