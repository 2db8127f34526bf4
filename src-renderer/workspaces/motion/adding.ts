import { sampleClip } from '../../../src-core/motion/clip';
import { standingPosture, type Posture } from '../../../src-core/motion/posture';
import type { Action } from '../../shell/workspace';
import { useMotionTab } from './state';

/** An entry of Add › Motion. */
export const addition = (action: Action): Action => ({
  menu: 'Add',
  submenu: 'Motion',
  group: 'motion',
  enabled: () => useMotionTab().rig !== undefined,
  ...action,
});

/** The figure at a time of its animation so far. */
export function postureAt(time: number): Posture {
  const { rig, animation } = useMotionTab();
  return animation?.clip.joints.length === rig!.joints.length
    ? sampleClip(animation.clip, time)
    : standingPosture(rig!);
}
