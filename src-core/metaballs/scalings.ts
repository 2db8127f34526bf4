import { MathUtils, Matrix3, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import type { Design } from './design';
import { isExtremity, isHuman } from './humanoid';
import { boneDirections, indexOfJoint, offsetBetween, stretchAlong, successorsOf } from './skeleton';

/** Where the scalings put a joint, and how they stretch what lies in its frame. */
export interface ScaledJoint {
  position: Vector;
  stretch: Matrix3;
}

const [ACROSS, FORWARD] = [new Vector3(1, 0, 0), new Vector3(0, 0, 1)];
/** A limb that ends lower than this share of the root's height is a leg. */
const FOOT_HEIGHT = 0.25;

/** The five normalised scalings of Shen and Thalmann, which act on the bones and on the metaballs' axes. */
export function scaleJoints({ joints, scalings }: Pick<Design, 'joints' | 'scalings'>): ScaledJoint[] {
  const { overall = 1, depth = 1, upperWidth = 1, lowerWidth = 1, legs = 1 } = scalings;
  const [human, successors, directions] = [isHuman(joints), successorsOf(joints), boneDirections(joints)];
  const limbFrom = (index: number): number[] => (index < 0 ? [] : [index, ...limbFrom(successors[index])]);
  const trunk = limbFrom(0);
  const heightOf = (index: number): number => joints[index].position[1];
  const isRigid = (index: number): boolean => human && isExtremity(joints[index].id);
  // A neck goes only half way with the trunk's girth, and keeps its length.
  const isNeck = (index: number): boolean => human && joints[index].id === 'neck';
  const isLeg = (index: number): boolean =>
    !trunk.includes(index) && heightOf(limbFrom(index).at(-1)!) < FOOT_HEIGHT * heightOf(0);
  const lengthOf = (limb: number[]): number =>
    limb
      .filter((index) => successors[index] >= 0 && !isRigid(index) && !isNeck(index))
      .reduce((sum, index) => sum + Math.abs(heightOf(successors[index]) - heightOf(index)), 0);

  // An upright trunk gives up the height that the legs gain; one that lies level only shortens.
  const legHeight = lengthOf(limbFrom(joints.findIndex((_, index) => isLeg(index))));
  const share = lengthOf(trunk) > 0.4 * legHeight ? legHeight / lengthOf(trunk) : 1;
  const trunkLength = 1 - (legs - 1) * (legHeight ? share : 1);

  const upperShares: number[] = [];
  const scaled: ScaledJoint[] = [];
  joints.forEach(({ id, position, parent: parentId }, index) => {
    const parent = indexOfJoint(joints, parentId);
    const inTrunk = trunk.indexOf(index);
    upperShares[index] =
      inTrunk < 0 ? upperShares[parent] : Math.min(1, inTrunk / MathUtils.clamp(trunk.length - 2, 1, 3));
    const width = MathUtils.lerp(lowerWidth, upperWidth, upperShares[index]);
    const along = directions[index];
    const stretch = new Matrix3().multiplyScalar(overall);
    if (!isRigid(index)) {
      // A limb thickens square to its own bone, and so keeps its length.
      const square = (axis: Vector3): Vector3 => {
        const rest = axis.clone().projectOnPlane(along);
        return rest.length() < 0.3
          ? axis.clone().cross(axis === FORWARD ? ACROSS : FORWARD)
          : rest.normalize();
      };
      const isGirdle = inTrunk >= 0 || (human && id.endsWith('Shoulder'));
      const upright = Math.abs(along.y) > 0.7 && inTrunk >= 0;
      stretch
        .multiply(stretchAlong(isGirdle ? ACROSS : square(ACROSS), isNeck(index) ? (1 + width) / 2 : width))
        .multiply(stretchAlong(upright ? FORWARD : square(FORWARD), isNeck(index) ? (1 + depth) / 2 : depth))
        .multiply(
          stretchAlong(
            upright ? new Vector3(0, 1, 0) : along,
            inTrunk >= 0 && !isNeck(index) ? trunkLength : isLeg(index) ? legs : 1,
          ),
        );
    }
    const place =
      parent < 0
        ? new Vector3(...position).multiplyScalar(overall)
        : offsetBetween(joints[parent].position, position)
            .applyMatrix3(scaled[parent].stretch)
            .add(new Vector3(...scaled[parent].position));
    scaled.push({ position: place.toArray(), stretch });
  });

  const lowest = joints.reduce((best, _, index) => (heightOf(index) < heightOf(best) ? index : best), 0);
  const rise = heightOf(lowest) * overall - scaled[lowest].position[1];
  for (const { position } of scaled) position[1] += rise;
  return scaled;
}
