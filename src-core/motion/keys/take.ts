import { ROOT_SHIFT } from '../../body/pose';
import type { JointAngles } from '../anatomy';
import type { Setting, Take } from '../take';
import { valueAt } from './curve';
import type { Keys } from './schema';

/** What has no curve is left as it is beneath. */
export function keysTake({ curves }: Keys, { rig, beneath }: Setting): Take {
  const names = [...new Set(curves.map(({ joint }) => joint))];
  const known = names.filter((name) => name === ROOT_SHIFT || rig.has(name));
  const groups = known.map((name) => curves.filter(({ joint }) => joint === name));
  const unknown = names.filter((name) => !known.includes(name));
  return {
    duration: Math.max(0, ...curves.map(({ keys }) => keys.at(-1)!.time)),
    joints: known.map((name) => (name === ROOT_SHIFT ? rig.joints[0].name : name)),
    warnings: unknown.length ? [`${rig.name} has no ${unknown.join(', ')}, so their keys do nothing`] : [],
    postureAt(time) {
      const posture = beneath(time);
      for (const group of groups) {
        const joint = group[0].joint === ROOT_SHIFT ? -1 : rig.index(group[0].joint);
        const values: JointAngles =
          joint < 0 ? posture.shift.toArray() : rig.anatomy.angles(joint, posture.rotations[joint]);
        for (const { axis, keys } of group) values[axis] = valueAt(keys, time);
        if (joint < 0) posture.shift.fromArray(values);
        else posture.rotations[joint] = rig.anatomy.rotation(joint, values);
      }
      return posture;
    },
  };
}
