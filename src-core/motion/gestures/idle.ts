import { placeJoints, standingPosture } from '../posture';
import type { Setting, Take } from '../take';
import { addDegrees, shiftWeight } from './moves';
import { gestureValues, type Gesture } from './schema';

/** Every sway has a whole number of periods, so that it loops and ends as it began. */
export function idleTake(gesture: Gesture, { rig }: Setting): Take {
  const { seconds, vigour } = gestureValues(gesture);
  const standing = placeJoints(rig, standingPosture(rig));
  return {
    duration: seconds,
    movable: true,
    postureAt(time) {
      const sway = (period: number): number => {
        const periods = Math.max(1, Math.round(seconds / period));
        // What has no time for its period is not hurried, but smaller.
        return (
          vigour * Math.min(1, seconds / period) ** 2 * Math.sin((2 * Math.PI * periods * time) / seconds)
        );
      };
      const [posture, breath] = [standingPosture(rig), sway(4)];
      addDegrees(rig, posture, {
        spine: [0.4 * breath, 0, sway(7)],
        chest: [-1.1 * breath, 0, sway(5)],
        leftShoulder: [0, 0.9 * breath, 0],
        rightShoulder: [0, 0.9 * breath, 0],
        leftLowerArm: [1.5 * sway(3.1), 0, 0],
        rightLowerArm: [-1.5 * sway(5.3), 0, 0],
        neck: [0.7 * breath, 0, 3 * sway(6.1)],
        head: [1.2 * sway(2.9), sway(4.7), 4 * sway(9) - 2 * sway(3.7)],
      });
      // The weight rests on each leg, and does not swing like a pendulum.
      shiftWeight(rig, posture, standing, 0.6 * Math.tanh(1.8 * sway(8)));
      return posture;
    },
  };
}
