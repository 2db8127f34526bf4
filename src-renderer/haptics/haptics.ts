import { useEventListener } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import type { Vector } from '../../src-core/geometry/mesh';
import type { HapticMessage, HapticStatus, StylusState, WindowNews } from '../../src-core/haptics/channel';
import { platform } from '../platform';
import { useNotices } from '../stores/notices';
import { useSettings } from '../stores/settings';
import { useViewport } from '../viewport/use-viewport';
import { VIEW_SLOPE } from '../viewport/views';

export const STOP_KEY = 'F8';
export const START_KEY = 'F9';
export const CLUTCH_KEY = 'F7';

/** Where the pointer holds the on-screen stylus, and how it pushes from there, in metres of the hand. */
export interface PointerHold {
  centre: Vector;
  viewRadius: number;
  push?: Vector;
}

/** The window's end of the haptic thread. It steers and shows; force never passes through it. */
export const useHaptics = defineStore('haptics', () => {
  const [notices, settings, viewport] = [useNotices(), useSettings(), useViewport()];
  /** Names this window to its workers' own channels. */
  const key = crypto.randomUUID();
  const port = platform.openHapticChannel!();
  const send = (message: HapticMessage): void => port.post(message);

  const status = shallowRef<HapticStatus>({ held: false, forceOn: false });
  const state = shallowRef<StylusState>();
  const pointer = shallowRef<PointerHold>();
  const tools = shallowRef(0);
  /** Whether the stylus carries a tool that is drawn in its place, and the radians by which the window rolls that. */
  const carrying = shallowRef(false);
  const roll = shallowRef(0);

  let clutch = false;

  /** The stylus, while it is in this window's scene. */
  const stylus = computed(() =>
    status.value.held && (status.value.device || pointer.value) ? state.value : undefined,
  );

  function steer(): void {
    const { target, rotation, distance } = viewport.view;
    const byView = { centre: target.toArray(), viewRadius: distance * VIEW_SLOPE };
    const { device } = status.value;
    send({
      type: 'steer',
      steering: {
        ...((!device && pointer.value) || byView),
        orientation: rotation.toArray(),
        clutch: clutch && device !== undefined,
        roll: roll.value,
        settings: { ...settings.haptics, ...(device ? {} : { reach: 1 }) },
      },
    });
  }

  function hold(held: boolean): void {
    send({ type: 'hold', held });
    steer();
  }

  function setForce(on: boolean): void {
    if (on) hold(true);
    send({ type: 'force', on });
  }

  const turn = new MessageChannel();
  let newest: StylusState | undefined;
  turn.port1.onmessage = () => {
    const taken = newest;
    newest = undefined;
    // In answer, and not on a timer: a window that has hung then falls silent.
    steer();
    if (status.value.held || status.value.device) state.value = taken;
  };

  function receive(news: WindowNews): void {
    if (news.type === 'status') {
      const wasOn = status.value.forceOn;
      status.value = news.status;
      if (news.status.reason) notices.warn('Force is off', news.status.reason);
      if (wasOn && !news.status.forceOn && !tools.value) hold(false);
      if (!news.status.held && !news.status.device) state.value = undefined;
      return;
    }
    // States that have queued up behind a slow frame are passed over, so that the stylus never trails the hand.
    if (!newest) turn.port2.postMessage(null);
    newest = news.state;
  }

  port.listen((news) => receive(news as WindowNews));
  send({ type: 'join', key, as: 'window' });
  watch(pointer, steer, { flush: 'sync' });
  watch(tools, (count) => hold(count > 0 || status.value.forceOn));

  // Ahead of the shell's keys, so that no dialog, menu or text field can swallow these.
  function onKey(event: KeyboardEvent): void {
    if (event.key === STOP_KEY) setForce(false);
    else if (event.key === CLUTCH_KEY) clutch = event.type === 'keydown';
    else return;
    event.preventDefault();
  }
  useEventListener(['keydown', 'keyup'], onKey, { capture: true });
  useEventListener('focus', () => tools.value && hold(true));
  useEventListener('blur', () => {
    clutch = false;
    if (!status.value.forceOn) return;
    setForce(false);
    notices.inform('Force is off', `In another window, ${STOP_KEY} could not have stopped it.`);
  });

  return {
    key,
    status,
    state,
    stylus,
    pointer,
    carrying,
    roll,
    setForce,
    recentre: () => send({ type: 'recentre' }),
    /** Brings the stylus into the scene for a tool, until the result is called. */
    use(): () => void {
      tools.value++;

      return () => {
        tools.value--;

        pointer.value = undefined;
      };
    },
  };
});
