import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import { ROOT_SHIFT } from '../../../../src-core/body/pose';
import type { Command } from '../../../../src-core/document/command';
import { partsOfJoints } from '../../../../src-core/motion/body-parts';
import {
  changedJoints,
  deleteKeys,
  insertKeys,
  keyedJoints,
  keysUnder,
  type KeyingMoment,
} from '../../../../src-core/motion/keys/commands';
import { pinJoint, setPosture } from '../../../../src-core/motion/posing/commands';
import { pinsOf } from '../../../../src-core/motion/posing/handles';
import type { SavedPose } from '../../../../src-core/motion/posing/schema';
import { postureOf, type Posture } from '../../../../src-core/motion/posture';
import { useTimelinePlayer } from '../../../simulation/player';
import { useDocument } from '../../../stores/document';
import { useNotices } from '../../../stores/notices';
import { useSelection } from '../../../stores/selection';
import { useBodyTab } from '../../body/state';
import { postureAt } from '../adding';
import { useMotionTab } from '../state';

export type KeyScope = 'changed' | 'selected' | 'whole';

/** The pose at the playhead, and how changes to it become keys. */
export const usePosing = defineStore('posing', () => {
  const [document, selection, player, tab] = [
    useDocument(),
    useSelection(),
    useTimelinePlayer(),
    useMotionTab(),
  ];
  const posture = computed(() => tab.rig && postureOf(tab.rig, selection.character?.pose ?? {}));
  /** The selected joint, if this figure has it. */
  const joint = computed(() => {
    const name = useBodyTab().joint;
    return name !== undefined && tab.rig?.has(name) ? name : undefined;
  });
  const pins = computed(() => (tab.rig ? pinsOf(tab.rig, selection.character ?? {}) : []));
  const chosenAutoKey = ref<boolean>();
  /** Without a key, the timeline would take a change back, so this is on once there is a track. */
  const autoKey = computed({
    get: () => chosenAutoKey.value ?? tab.tracks.length > 0,
    set: (on) => (chosenAutoKey.value = on),
  });
  const scope = ref<KeyScope>('changed');
  const place = computed((): KeyingMoment => ({
    character: tab.id,
    time: player.time,
    preferred: tab.stripId,
  }));
  const keyed = computed(() => keyedJoints(document.scene, place.value));

  /** Keys that lie under another strip would seem to have been ignored. */
  function warnIfCovered(joints: readonly string[]): void {
    const strip = keysUnder(document.scene, place.value);
    const level = tab.tracks.findIndex(({ strips }) => strips.some(({ id }) => id === strip?.id));
    const parts = partsOfJoints(tab.rig!).filter((_, index) => joints.includes(tab.rig!.joints[index].name));
    const cover = tab.tracks
      .slice(level < 0 ? Infinity : level + 1)
      .filter((track) => !track.muted && !track.additive && parts.some((part) => track.parts.includes(part)))
      .flatMap(({ strips }) => strips)
      .find((each) => {
        const end = each.hold ? Infinity : tab.endOf(each);
        return each.start <= player.time && player.time < end;
      });
    if (cover)
      useNotices().warn(
        `${cover.name} lies over these keys`,
        'Where it hides them, move their track above it.',
      );
  }

  function keysFor(keyedPosture: Posture, joints: readonly string[]): Command {
    warnIfCovered(joints);
    return insertKeys(tab.rig!, place.value, keyedPosture, joints, postureAt);
  }

  /** What auto-key adds to a change. */
  const keysAfter = (before: Posture, after: Posture): Command | undefined =>
    autoKey.value ? keysFor(after, changedJoints(tab.rig!, before, after)) : undefined;

  /** Takes a posture, with its keys. */
  function change(label: string, after: Posture): Command {
    player.setPlaying(false);
    const [pose, keys] = [setPosture(label, tab.id, tab.rig!, after), keysAfter(posture.value!, after)];
    return { label, apply: (scene) => (keys ? keys.apply(pose.apply(scene)) : pose.apply(scene)) };
  }

  /** The selected joint's curves. The root's move goes with the root. */
  function selectedCurves(): string[] {
    if (!joint.value) return [];
    return tab.rig!.index(joint.value) ? [joint.value] : [joint.value, ROOT_SHIFT];
  }

  function jointsInScope(): string[] {
    const whole = [...tab.rig!.joints.map(({ name }) => name), ROOT_SHIFT];
    if (scope.value !== 'changed') return scope.value === 'whole' ? whole : selectedCurves();
    const changed = changedJoints(tab.rig!, postureAt(player.time), posture.value!);
    // With nothing changed, a key holds what is animated as it now is.
    const moving = keysUnder(document.scene, place.value)?.source.curves.map((curve) => curve.joint) ?? [];
    return changed.length ? changed : whole.filter((name) => !moving.length || moving.includes(name));
  }

  function insertKey(): void {
    const joints = jointsInScope();
    if (joints.length) document.execute(keysFor(posture.value!, joints));
    else useNotices().inform('No joint is selected', 'Select one, or key the whole pose.');
  }

  const hasKeyToDelete = computed(() =>
    scope.value === 'selected'
      ? selectedCurves().some((name) => keyed.value.has(name))
      : keyed.value.size > 0,
  );

  const deleteKey = (): void =>
    document.execute(deleteKeys(place.value, scope.value === 'selected' ? selectedCurves() : undefined));

  const togglePin = (name: string): void =>
    document.execute(pinJoint(tab.id, tab.rig!, name, !pins.value.includes(name)));

  return {
    posture,
    joint,
    pins,
    autoKey,
    scope,
    hasKeyToDelete,
    wholeBody: ref(true),
    copied: shallowRef<SavedPose>(),
    keysAfter,
    change,
    insertKey,
    deleteKey,
    togglePin,
  };
});
