import { defineStore } from 'pinia';
import { computed, reactive, ref, shallowRef } from 'vue';
import { isScan } from '../../../../src-core/body/recipe';
import type { Vector } from '../../../../src-core/geometry/mesh';
import type { ScanJoint } from '../../../../src-core/scan/schema';
import { brushParameters, type WeightBrush } from '../../../../src-core/scan/weight-stroke';
import { unpaintedWeights, withPaint, type WeightTable } from '../../../../src-core/scan/weights';
import { useSelection } from '../../../stores/selection';
import { useBodyTab } from '../state';

/** The scan that the Body tab works on, and what a gesture has made of it so far. None of it is saved. */
export const useScanTab = defineStore('scan-tab', () => {
  const [tab, selection] = [useBodyTab(), useSelection()];
  const recipe = computed(() => {
    const body = selection.character?.body;
    return body && isScan(body) ? body : undefined;
  });
  // Each is computed apart, so that a stroke of paint does not part the skin anew.
  const positions = computed(() => recipe.value?.positions);
  const triangles = computed(() => recipe.value?.triangles);
  const own = computed(() => recipe.value?.rig.own);
  const dragged = shallowRef<ScanJoint[]>();
  const joints = computed(() => dragged.value ?? recipe.value?.rig.joints);
  const mesh = computed(() => positions.value && { positions: positions.value, triangles: triangles.value! });
  const unpainted = computed(
    () => mesh.value && unpaintedWeights(mesh.value, { joints: joints.value!, own: own.value }),
  );
  const stroked = shallowRef<{ table: WeightTable }>();
  const [radius, strength] = brushParameters;
  return {
    recipe,
    /** The light copy, as it was scanned. */
    mesh,
    dragged,
    joints,
    unpainted,
    stroked,
    weights: computed(
      () => stroked.value ?? (unpainted.value && { table: withPaint(unpainted.value, recipe.value!.rig) }),
    ),
    /** The selected joint, or else one whose weights show something. */
    joint: computed(() => joints.value?.find(({ name }) => name === tab.joint) ?? joints.value?.[0]),
    mirrored: ref(true),
    brush: reactive<Omit<WeightBrush, 'joint' | 'mirrored'>>({
      action: 'add',
      radius: radius.default,
      strength: strength.default,
    }),
    /** Where the brush is on the skin. */
    brushPlace: shallowRef<Vector>(),
  };
});
