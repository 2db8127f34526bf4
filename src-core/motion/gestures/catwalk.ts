import { Vector3 } from 'three';
import { armOf, reachWithLimb } from '../limb';
import {
  carriedPoint,
  copyPosture,
  footingOf,
  mixPostures,
  placeJoints,
  setDegrees,
  standingPosture,
  type Posture,
} from '../posture';
import type { Rig, Side } from '../rig';
import type { Setting, Take } from '../take';
import { createWalk, walkStyles } from '../walking/schema';
import { walkFrom } from '../walking/take';
import { addDegrees, curlFingers, envelope, shiftWeight } from './moves';
import { gestureValues, type Gesture } from './schema';

/** The seconds that it takes to strike the pose, or to leave it. */
const STRIKING = 0.7;
/** The pose is shown at this angle to the audience. */
const QUARTER_VIEW = 0.45;

/** Where a wrist is, at rest, when its hand lies on the crest of the left hip. */
function wristOnHip(rig: Rig): Vector3 {
  const [{ positions }, crest] = [rig.rest, rig.restPosition('spine').y + 0.025 * rig.stature];
  const arm = new Set(rig.branch('leftUpperArm'));
  const flank = new Vector3();
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const near =
      Math.abs(positions[3 * vertex + 1] - crest) < 0.02 && !arm.has(rig.skeleton.skinJoints[4 * vertex]);
    if (near && positions[3 * vertex] > flank.x) flank.fromArray(positions, 3 * vertex);
  }
  return flank.add(new Vector3(0.032, 0.012, -0.012).multiplyScalar(rig.stature));
}

function putHandOnHip(rig: Rig, posture: Posture, side: Side, wrist: Vector3): void {
  setDegrees(rig, posture, { [`${side}UpperArm`]: [-22, 42, -62], [`${side}LowerArm`]: [95, 0, -25] });
  const placed = placeJoints(rig, posture);
  reachWithLimb(rig, posture, armOf(rig, side), carriedPoint(rig, placed, 0, wrist), undefined, placed);
  setDegrees(rig, posture, { [`${side}Hand`]: [-42, -8, 0] });
  curlFingers(rig, posture, side, [14, 16, 16, 14], 3);
}

/** Down the runway, a pose with a hand on the hip, a turn, and back. */
export function catwalkTake(gesture: Gesture, { rig }: Setting): Take {
  const [{ side }, { distance, seconds }] = [gesture, gestureValues(gesture)];
  const [start, leftwards] = [footingOf(rig, standingPosture(rig)), side === 'left' ? 1 : -1];
  const style = walkStyles.Catwalk;
  const out = walkFrom(rig, start, {
    ...createWalk([[start.x, start.z + distance]]),
    style,
    facing: -leftwards * QUARTER_VIEW,
  });
  const arrived = out.postureAt(out.duration);
  const back = walkFrom(rig, footingOf(rig, arrived), { ...createWalk([[start.x, start.z]]), style });

  const [standing, wrist, posing] = [placeJoints(rig, arrived), wristOnHip(rig), seconds + 2 * STRIKING];
  wrist.x *= leftwards;
  return {
    duration: out.duration + posing + back.duration,
    movable: true,
    postureAt(time) {
      if (time <= out.duration) return out.postureAt(time);
      if (time >= out.duration + posing) return back.postureAt(time - out.duration - posing);
      const [posture, share] = [copyPosture(arrived), envelope(time - out.duration, STRIKING, posing)];
      shiftWeight(rig, posture, standing, 1.3 * leftwards * share);
      const posed = copyPosture(posture);
      addDegrees(rig, posed, {
        chest: [-3, 0, 5 * leftwards],
        neck: [0, 0, 8 * leftwards],
        head: [-2, 0, 12 * leftwards],
      });
      putHandOnHip(rig, posed, side, wrist);
      return mixPostures(posture, posed, share);
    },
  };
}
