import { useEventListener } from '@vueuse/core';
import { defineStore } from 'pinia';
import { Quaternion, Vector3 } from 'three';
import { ref, shallowRef, watch } from 'vue';
import {
  CapTimeline,
  carried,
  deflectionOf,
  steered,
  STILL,
  twistOf,
} from '../../src-core/devices/navigation';
import type { Motion, Twist } from '../../src-core/devices/navigation';
import { protocols } from '../../src-core/devices/protocols';
import { levelled } from '../../src-core/geometry/view-pose';
import { useDocument } from '../stores/document';
import { useViewport } from '../viewport/use-viewport';
import { selectedMovable, type Hold } from './movables';
import { choosePivot } from './pivot';
import { useProfiles } from './profiles';
import { kindOf, now, useDevices } from './store';

/** A cap that passes through its centre, or is let go for less than this, is still in the same gesture. */
const REST_SECONDS = 0.3;
/** A serial ball repeats itself while it is pushed, so after this long its one packet of release was lost. */
const LOST_RELEASE_MS = 1500;

/** One push of the cap, from rest to rest. */
interface Push {
  advance(time: number): void;
  end(): void;
}

/** Turns every six-axis device's pushes into motion of the view, or of the selection. */
export const useNavigation = defineStore('navigation', () => {
  const [devices, profiles, document] = [useDevices(), useProfiles(), useDocument()];
  const viewport = useViewport();
  const movesSelection = ref(false);
  /** Set while a button is held. */
  const only = ref<'moves' | 'turns'>();
  /** What the view is circling, while it moves. */
  const pivot = shallowRef<Vector3>();
  /** A flat view that takes the pushes in the viewport's place, and how to move it at a speed for a time. */
  const flatView = shallowRef<(twist: Twist, seconds: number) => void>();
  const caps = new Map<string, { deflection: Twist; expiry?: ReturnType<typeof setTimeout> }>();
  const timeline = new CapTimeline();
  let push: Push | undefined;
  let lastMoved = 0;

  /** Of all devices together. */
  function deflection(): Twist {
    const sum = (axis: number): number =>
      [...caps.values()].reduce((total, cap) => total + cap.deflection[axis], 0);
    return STILL.map((_, axis) => Math.max(-1, Math.min(1, sum(axis))));
  }

  function steerView(): Push {
    const centre = choosePivot(profiles.profile.pivotOnSelection);
    return {
      advance(time) {
        const { mode, horizonLock } = profiles.profile;
        const steering = { mode, horizonLock, pivot: centre, orthographic: viewport.orthographic.value };
        const steps = timeline.advance<[Twist, number][]>(
          time,
          [],
          (list, ...step) => (list.push(step), list),
        );
        if (steps.length)
          viewport.moveView((start) => steps.reduce((view, step) => steered(view, ...step, steering), start));
        pivot.value =
          mode === 'object' || mode === 'target-camera'
            ? (centre ?? viewport.view.target).clone()
            : undefined;
      },
      end: () => (pivot.value = undefined),
    };
  }

  function steerFlat(steer: (twist: Twist, seconds: number) => void): Push {
    return {
      advance: (time) => timeline.advance<void>(time, undefined, (_, ...step) => steer(...step)),
      end() {},
    };
  }

  function carry(hold: Hold): Push {
    let motion: Motion = { translation: new Vector3(), rotation: new Quaternion() };
    return {
      advance(time) {
        const before = motion;
        motion = timeline.advance(time, motion, (each, twist, seconds) =>
          carried(each, twist, seconds, viewport.view),
        );
        if (motion !== before) hold.move(motion);
      },
      end: hold.letGo,
    };
  }

  function endPush(): void {
    push?.advance(now());
    push?.end();
    push = undefined;
    viewport.steered = false;
  }

  function frame(running: Push): void {
    if (push !== running) return;
    requestAnimationFrame(() => frame(running));
    const time = now();
    running.advance(time);
    if (!timeline.atRest) lastMoved = time;
    else if (time - lastMoved > REST_SECONDS) endPush();
  }

  function change(time = now()): void {
    // All windows hear a device, and other programs too; it is meant for the one in front.
    const twist = window.document.hasFocus() ? twistOf(deflection(), profiles.profile, only.value) : STILL;
    if (!push && !twist.some(Boolean)) return;
    timeline.change(time, twist);
    if (twist.some(Boolean)) lastMoved = now();
    if (push) return;
    // The other hand's drag has the document, and wants the view turned.
    const movable =
      movesSelection.value && !viewport.toolIsDragging && !document.openGesture() && selectedMovable();
    const started = (push = flatView.value
      ? steerFlat(flatView.value)
      : movable
        ? carry(movable.take())
        : steerView());
    viewport.steered = !flatView.value;
    requestAnimationFrame(() => frame(started));
  }

  function release(id: string): void {
    clearTimeout(caps.get(id)?.expiry);
    if (caps.delete(id)) change();
  }

  devices.onSample((device, sample, time) => {
    if (kindOf(device) !== 'six-axis' || !sample.translation) return;
    clearTimeout(caps.get(device.id)?.expiry);
    const lossy = protocols[device.protocol].transport === 'serial';
    const expiry = lossy ? setTimeout(() => release(device.id), LOST_RELEASE_MS) : undefined;
    caps.set(device.id, { deflection: deflectionOf(sample, device), expiry });
    change(time);
  });
  watch(
    () => devices.connected.map(({ id }) => id),
    (connected, before) => before.filter((id) => !connected.includes(id)).forEach(release),
    { flush: 'sync' },
  );
  watch([only, () => profiles.profile], () => change(), { deep: true });
  watch(movesSelection, () => {
    endPush();
    change();
  });
  watch(
    () => profiles.profile.horizonLock,
    (locked) => locked && viewport.moveView(levelled, true),
  );
  useEventListener(['blur', 'focus'], () => change());

  return { movesSelection, only, pivot, flatView, deflection };
});
