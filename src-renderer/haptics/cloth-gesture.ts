import { watch } from 'vue';
import type { Gesture } from '../../src-core/document/history';
import { useSimulation } from '../simulation/session';
import { useDocument } from '../stores/document';
import { useHaptics } from './haptics';

/** Cloth bounces off the stylus and comes back, so one stroke ends only after this long without a touch. */
const PAUSE_MS = 500;

/** Makes each stroke of the stylus over cloth one undo step, which goes back to the drape before it. */
export function recordClothTouches(): void {
  const [document, haptics, simulation] = [useDocument(), useHaptics(), useSimulation()];
  let gesture: Gesture | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  watch(
    () => Boolean(haptics.stylus?.contacts.cloth.touching && simulation.playing),
    (touching) => {
      clearTimeout(timer);
      if (!touching) timer = setTimeout(() => gesture?.commit(), PAUSE_MS);
      // A drag with the other hand keeps its own step, and the touch becomes part of that.
      else if (!document.openGesture()) (gesture = document.begin('Touch cloth')).update();
    },
    { flush: 'sync' },
  );
}
