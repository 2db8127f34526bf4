import type { Body, Pose } from './body';
import { isRestPose, ROOT_SHIFT } from './pose';

/** The same pose, saying where its root is even if that is only standing on the floor. */
export function placedPose(body: Body, pose: Pose): Pose {
  if (pose[ROOT_SHIFT]) return pose;
  const unlifted: Pose = { ...pose, [ROOT_SHIFT]: [0, 0, 0] };
  if (isRestPose(pose)) return unlifted;
  const lift = body.surface(pose).positions[1] - body.surface(unlifted).positions[1];
  return { ...pose, [ROOT_SHIFT]: [0, lift, 0] };
}
