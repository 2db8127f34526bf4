import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import { ROOT_SHIFT } from '../../../../src-core/body/pose';
import type { Command } from '../../../../src-core/document/command';
import { changeKeys, isAmong, type KeyPlace } from '../../../../src-core/motion/keys/curve-edits';
import type { Key, Keys } from '../../../../src-core/motion/keys/schema';
import type { Strip } from '../../../../src-core/motion/timeline';
import { useSelection } from '../../../stores/selection';
import { useMotionTab } from '../state';

export const CURVE_COLOURS = ['#f0595e', '#7fcf55', '#4f9bf5'];

export const useCurves = defineStore('curves', () => {
  const [tab, selection] = [useMotionTab(), useSelection()];
  /** The selected strip, or else the first that has keys. */
  const strip = computed(() =>
    [tab.strip, ...tab.tracks.flatMap(({ strips }) => strips)].find(
      (each): each is Strip<Keys> => each?.source.kind === 'keys',
    ),
  );
  const joints = computed(() => [...new Set(strip.value?.source.curves.map((curve) => curve.joint))]);
  const listed = ref<string>();
  /** The one picked from the list, or in the viewport. */
  const joint = computed(() =>
    [listed.value === ROOT_SHIFT ? ROOT_SHIFT : selection.current?.id, listed.value, joints.value[0]].find(
      (name) => joints.value.includes(name!),
    ),
  );
  const curves = computed(
    () => strip.value?.source.curves.filter((curve) => curve.joint === joint.value) ?? [],
  );
  const quantity = computed(() => (joint.value === ROOT_SHIFT ? 'length' : 'angle'));
  const axisNames = computed(() =>
    joint.value === ROOT_SHIFT ? ['X', 'Y', 'Z'] : ['Flexion', 'Abduction', 'Twist'],
  );

  const places = shallowRef<KeyPlace[]>([]);
  /** The selected keys of the curves that are shown. */
  const chosen = computed(() =>
    curves.value
      .flatMap(({ joint, axis, keys }) => keys.map((key) => ({ ...key, joint, axis })))
      .filter((key) => isAmong(places.value, key)),
  );

  function showJoint(name: string): void {
    listed.value = name;
    if (name !== ROOT_SHIFT) selection.select({ kind: 'joint', id: name, character: tab.id });
  }

  const change = (label: string, how: (key: Key) => Key | undefined): Command =>
    changeKeys(label, strip.value!, chosen.value, how);

  return { strip, joints, joint, curves, quantity, axisNames, places, chosen, showJoint, change };
});
