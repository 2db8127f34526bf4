import { computed, ref } from 'vue';
import { footingOf, type Footing } from '../../../../src-core/motion/posture';
import type { Strip } from '../../../../src-core/motion/timeline';
import type { Walk } from '../../../../src-core/motion/walking/schema';
import { pointAtHeight } from '../../../viewport/level';
import type { ViewRay } from '../../../viewport/tool';
import { postureAt } from '../adding';
import { useMotionTab } from '../state';

export type FloorPoint = Walk['path'][number];

/** A ray that meets the floor further away than this, in metres, is looking at the horizon. */
const FURTHEST = 60;

export const selectedWalk = computed(() => {
  const { strip } = useMotionTab();
  return strip?.source.kind === 'walk' ? (strip as Strip<Walk>) : undefined;
});

/** While the Path tool is in use: the point of the path that the pointer is on, or else where it is on the floor. */
export const pointed = ref<{ index?: number; floor?: FloorPoint }>();

export const footingAt = (time: number): Footing => footingOf(useMotionTab().rig!, postureAt(time));

export function floorPoint(ray: ViewRay): FloorPoint | undefined {
  const [{ origin }, hit] = [ray, pointAtHeight(ray, useMotionTab().rig!.floor)];
  return hit && Math.hypot(hit.x - origin[0], hit.z - origin[2]) < FURTHEST ? [hit.x, hit.z] : undefined;
}
