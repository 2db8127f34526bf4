import { MathUtils, Vector3 } from 'three';
import { armOf, limbLength, reachWithLimb } from '../limb';
import { copyPosture, footingOf, mixPostures, placeJoints, setDegrees, turnAboutVertical } from '../posture';
import type { Rig, Side } from '../rig';
import type { Setting, Take } from '../take';
import { addDegrees, curlFingers, envelope } from './moves';
import { gestureValues, type Gesture } from './schema';

/** The seconds that an arm takes to come up, or to go down. */
const RAISING = 0.75;
const [WAVES_A_SECOND, NODS_A_SECOND] = [1.9, 1.7];

const upperBody = (rig: Rig): string[] => rig.branch('spine').map((joint) => rig.joints[joint].name);
const leftwards = (side: Side): number => (side === 'left' ? 1 : -1);

export function waveTake(gesture: Gesture, { rig, beneath }: Setting): Take {
  const [{ side }, { seconds, vigour }] = [gesture, gestureValues(gesture)];
  const duration = seconds + 2 * RAISING;
  return {
    duration,
    joints: upperBody(rig),
    postureAt(time) {
      const [posture, raised] = [beneath(time), beneath(time)];
      // The hand trails the forearm.
      const [swing, trailing] = [0, 0.9].map(
        (lag) =>
          vigour *
          envelope(time, 1.2 * RAISING, duration) *
          Math.sin(2 * Math.PI * WAVES_A_SECOND * time - lag),
      );
      setDegrees(rig, raised, {
        [`${side}Shoulder`]: [0, 6, 0],
        [`${side}UpperArm`]: [32, 38 + 10 * vigour, 52 - 8 * swing],
        [`${side}LowerArm`]: [112 + 10 * swing, 0, -38],
        [`${side}Hand`]: [-14, -4 + 14 * trailing, 0],
      });
      curlFingers(rig, raised, side, [3, 3, 5, 6], 6);
      addDegrees(rig, raised, { chest: [0, -2 * leftwards(side), 0], head: [-2, 5 * leftwards(side), 0] });
      return mixPostures(posture, raised, envelope(time, RAISING, duration));
    },
  };
}

export function pointTake(gesture: Gesture, { rig, beneath, props }: Setting): Take {
  const [{ side }, { seconds, bearing, elevation }] = [gesture, gestureValues(gesture)];
  const [duration, arm] = [seconds + 2 * RAISING, armOf(rig, side)];
  const target = props.find(({ id }) => id === gesture.target);
  return {
    duration,
    joints: upperBody(rig),
    warnings: gesture.target && !target ? ['What it pointed at is no longer in the scene'] : [],
    postureAt(time) {
      const posture = beneath(time);
      const [pointing, facing] = [copyPosture(posture), turnAboutVertical(footingOf(rig, posture).heading)];
      const wayFrom = (shoulder: Vector3): Vector3 =>
        target
          ? new Vector3(...target.position).sub(shoulder).normalize()
          : new Vector3().setFromSphericalCoords(1, Math.PI / 2 - elevation, bearing).applyQuaternion(facing);
      const ahead = wayFrom(placeJoints(rig, posture)[arm[0]].position).applyQuaternion(
        facing.clone().invert(),
      );
      // By its sine, so that nothing flips when the target passes behind.
      const [turn, lift] = [80 * ahead.x, MathUtils.radToDeg(Math.asin(ahead.y))];
      for (const name of ['spine', 'chest']) addDegrees(rig, pointing, { [name]: [0, 0, 0.15 * turn] });
      for (const name of ['neck', 'head'])
        addDegrees(rig, pointing, { [name]: [-0.3 * lift, 0, 0.3 * turn] });
      setDegrees(rig, pointing, {
        [`${side}Shoulder`]: [8, 4 + 0.2 * Math.max(0, lift), 0],
        [`${side}UpperArm`]: [70, 15, -25],
        [`${side}LowerArm`]: [15, 0, -30],
        [`${side}Hand`]: [0, -6, 0],
        [`${side}ThumbMetacarpal`]: [18, 0, 0],
        [`${side}ThumbProximal`]: [25, 0, 0],
      });
      curlFingers(rig, pointing, side, [3, 70, 78, 80]);
      const placed = placeJoints(rig, pointing);
      const [shoulder, wrist] = [placed[arm[0]].position, pointing.rotations[arm[2]]];
      reachWithLimb(
        rig,
        pointing,
        arm,
        wayFrom(shoulder)
          .multiplyScalar(0.99 * limbLength(rig, arm))
          .add(shoulder),
        undefined,
        placed,
      );
      pointing.rotations[arm[0]] = rig.anatomy.limit(arm[0], pointing.rotations[arm[0]]);
      pointing.rotations[arm[2]] = wrist;
      const share = envelope(time, RAISING, duration);
      mixPostures(posture, pointing, share);
      // An arm comes up bent, and straightens at the end.
      addDegrees(rig, posture, { [`${side}LowerArm`]: [160 * share * (1 - share), 0, 0] });
      return posture;
    },
  };
}

export function nodTake(gesture: Gesture, { rig, beneath }: Setting): Take {
  const { seconds, vigour } = gestureValues(gesture);
  const nods = Math.max(1, Math.round(seconds * NODS_A_SECOND));
  return {
    duration: seconds,
    joints: ['neck', 'head'],
    postureAt(time) {
      const posture = beneath(time);
      const dip = vigour * (1 - (0.5 * time) / seconds) * Math.sin((Math.PI * nods * time) / seconds) ** 2;
      addDegrees(rig, posture, { neck: [6 * dip, 0, 0], head: [14 * dip, 0, 0] });
      return posture;
    },
  };
}
