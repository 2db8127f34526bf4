import { defineStore } from 'pinia';
import { Quaternion, Vector3 } from 'three';
import { computed, ref } from 'vue';
import type { Orientation } from '../../../../src-core/devices/sample';
import type { FeltTool } from '../../../../src-core/hair/brushing/feel';
import { LEVEL } from '../../../../src-core/haptics/servo/strand-contact';
import { useHaptics } from '../../../haptics/haptics';
import { useWorkspaces } from '../../../stores/workspaces';
import { useViewport } from '../../../viewport/use-viewport';
import { useHair } from '../state';

const FORWARD = new Vector3(0, 0, 1);

/** How the hand holds the tools that give force: the brush, the comb and the fingers. */
export const useHolding = defineStore('hair-holding', () => {
  const [hair, haptics, workspaces, viewport] = [useHair(), useHaptics(), useWorkspaces(), useViewport()];
  const showForce = ref(false);
  /** Radians by which the pointer's brush is turned on the screen, to lie across its stroke. */
  const slant = ref(0);

  const bed = computed((): FeltTool['bed'] | undefined => {
    const beds = { brush: hair.options.brush, comb: 'comb', hold: 'fingers' } as const;
    return hair.open && hair.groom ? beds[workspaces.tool?.id as keyof typeof beds] : undefined;
  });
  /** Whether the pointer works through the on-screen stylus. */
  const onScreen = computed(() => Boolean(showForce.value && bed.value && !haptics.status.device));

  /** Of the pointer's brush, in the scene. */
  const orientation = (): Orientation =>
    viewport.view.rotation
      .clone()
      .multiply(new Quaternion().setFromAxisAngle(FORWARD, slant.value))
      .multiply(LEVEL)
      .multiply(new Quaternion().setFromAxisAngle(FORWARD, haptics.roll))
      .toArray();

  return { showForce, slant, bed, onScreen, orientation };
});
