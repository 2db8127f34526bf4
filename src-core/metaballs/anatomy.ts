import { inWords } from '../wording';
import { usualReach, type Design, type DesignJoint, type Metaball } from './design';
import { isSided, mirroredMetaball } from './symmetry';

/** `also` names the blending groups that it shapes beside its own joint's. */
type Part = Pick<Metaball, 'id' | 'tissue' | 'bulge'> & { also?: string[] };

const [trunk, arm, leg, bothLegs] = [['Trunk'], ['Left arm'], ['Left leg'], ['Left leg', 'Right leg']];

/** What shows through a human's skin, by proximal joint: the midline's parts and the left side's. */
const parts: Record<string, Part[]> = {
  hips: [
    { id: 'pelvis', tissue: 'bone' },
    { id: 'sacrum', tissue: 'bone' },
    { id: 'leftIliacCrest', tissue: 'bone' },
    { id: 'pelvicFloor', tissue: 'muscle', also: bothLegs },
    { id: 'pubicFat', tissue: 'fat', also: bothLegs },
    { id: 'lowerBellyFat', tissue: 'fat' },
    { id: 'leftGluteusMaximus', tissue: 'muscle', also: leg },
    { id: 'leftGlutealFat', tissue: 'fat', also: leg },
    { id: 'leftGluteusMedius', tissue: 'muscle', also: leg },
    { id: 'leftTensorFasciaeLatae', tissue: 'muscle', also: leg },
    { id: 'leftIliopsoas', tissue: 'muscle', also: leg },
  ],
  spine: [
    { id: 'visceralFat', tissue: 'fat' },
    { id: 'leftLowerRectusAbdominis', tissue: 'muscle' },
    { id: 'leftExternalOblique', tissue: 'muscle' },
    { id: 'leftFlankFat', tissue: 'fat' },
    { id: 'leftLumbarErectorSpinae', tissue: 'muscle' },
  ],
  chest: [
    { id: 'lowerRibCage', tissue: 'bone' },
    { id: 'leftCostalArch', tissue: 'bone' },
    { id: 'leftUpperRectusAbdominis', tissue: 'muscle' },
    { id: 'leftSerratusAnterior', tissue: 'muscle' },
    { id: 'leftLatissimusDorsi', tissue: 'muscle' },
    { id: 'leftThoracicErectorSpinae', tissue: 'muscle' },
  ],
  upperChest: [
    { id: 'upperRibCage', tissue: 'bone' },
    { id: 'sternum', tissue: 'bone' },
    { id: 'leftPectoralisMajor', tissue: 'muscle' },
    { id: 'leftBreastFat', tissue: 'fat' },
    { id: 'leftLowerBreastFat', tissue: 'fat' },
    { id: 'leftMammaryGland', tissue: 'fat' },
    { id: 'leftScapula', tissue: 'bone' },
    { id: 'leftMiddleTrapezius', tissue: 'muscle' },
    { id: 'leftUpperTrapezius', tissue: 'muscle' },
    { id: 'leftTeresMajor', tissue: 'muscle', also: arm },
  ],
  leftShoulder: [
    { id: 'leftClavicle', tissue: 'bone' },
    { id: 'leftAcromion', tissue: 'bone', also: arm },
    { id: 'leftClavicularPectoralis', tissue: 'muscle', also: arm },
    { id: 'leftAxillaryFat', tissue: 'fat', also: arm },
  ],
  neck: [
    { id: 'cervicalSpine', tissue: 'bone' },
    { id: 'larynx', tissue: 'bone' },
    { id: 'leftSternocleidomastoid', tissue: 'muscle' },
    { id: 'leftSplenius', tissue: 'muscle' },
    { id: 'leftScalenes', tissue: 'muscle' },
  ],
  leftUpperArm: [
    { id: 'leftHumeralHead', tissue: 'bone', also: trunk },
    { id: 'leftHumerus', tissue: 'bone' },
    { id: 'leftEpicondyles', tissue: 'bone' },
    { id: 'leftAnteriorDeltoid', tissue: 'muscle', also: trunk },
    {
      id: 'leftLateralDeltoid',
      tissue: 'muscle',
      also: trunk,
      bulge: { joint: 'leftUpperArm', amount: 0.08 },
    },
    { id: 'leftPosteriorDeltoid', tissue: 'muscle', also: trunk },
    { id: 'leftBiceps', tissue: 'muscle', bulge: { joint: 'leftLowerArm', amount: 0.16 } },
    { id: 'leftBrachialis', tissue: 'muscle', bulge: { joint: 'leftLowerArm', amount: 0.05 } },
    { id: 'leftLongTriceps', tissue: 'muscle', bulge: { joint: 'leftLowerArm', amount: -0.04 } },
    { id: 'leftLateralTriceps', tissue: 'muscle' },
    { id: 'leftCoracobrachialis', tissue: 'muscle', also: trunk },
  ],
  leftLowerArm: [
    { id: 'leftOlecranon', tissue: 'bone' },
    { id: 'leftRadius', tissue: 'bone' },
    { id: 'leftUlna', tissue: 'bone' },
    { id: 'leftCarpals', tissue: 'bone' },
    { id: 'leftBrachioradialis', tissue: 'muscle', bulge: { joint: 'leftLowerArm', amount: 0.06 } },
    { id: 'leftWristFlexors', tissue: 'muscle', bulge: { joint: 'leftHand', amount: 0.08 } },
    { id: 'leftWristExtensors', tissue: 'muscle' },
  ],
  leftUpperLeg: [
    { id: 'leftFemur', tissue: 'bone' },
    { id: 'leftGreaterTrochanter', tissue: 'bone', also: trunk },
    { id: 'leftFemoralCondyles', tissue: 'bone' },
    { id: 'leftPatella', tissue: 'bone' },
    {
      id: 'leftRectusFemoris',
      tissue: 'muscle',
      also: trunk,
      bulge: { joint: 'leftUpperLeg', amount: 0.04 },
    },
    { id: 'leftVastusLateralis', tissue: 'muscle' },
    { id: 'leftVastusMedialis', tissue: 'muscle' },
    { id: 'leftAdductorMagnus', tissue: 'muscle' },
    { id: 'leftAdductorLongus', tissue: 'muscle' },
    { id: 'leftBicepsFemoris', tissue: 'muscle', bulge: { joint: 'leftLowerLeg', amount: 0.08 } },
    { id: 'leftSemitendinosus', tissue: 'muscle', bulge: { joint: 'leftLowerLeg', amount: 0.08 } },
    { id: 'leftOuterThighFat', tissue: 'fat', also: trunk },
  ],
  leftLowerLeg: [
    { id: 'leftTibialPlateau', tissue: 'bone' },
    { id: 'leftTibia', tissue: 'bone' },
    { id: 'leftMalleoli', tissue: 'bone' },
    { id: 'leftMedialGastrocnemius', tissue: 'muscle', bulge: { joint: 'leftLowerLeg', amount: 0.04 } },
    { id: 'leftLateralGastrocnemius', tissue: 'muscle', bulge: { joint: 'leftLowerLeg', amount: 0.04 } },
    { id: 'leftSoleus', tissue: 'muscle' },
    { id: 'leftTibialisAnterior', tissue: 'muscle', bulge: { joint: 'leftFoot', amount: 0.1 } },
    { id: 'leftAchillesTendon', tissue: 'muscle' },
  ],
};

export type Placement = Pick<Metaball, 'position' | 'rotation' | 'radii'>;

/** The anatomy on a humanoid skeleton. `place` is asked for the midline and the left side, which is then mirrored. */
export function anatomyOn(
  joints: DesignJoint[],
  place: (part: Pick<Metaball, 'id' | 'joint'>) => Placement,
): Design {
  const metaballs = joints.flatMap(({ id: joint, group }) =>
    (parts[joint] ?? []).flatMap(({ also = [], ...part }) => {
      const metaball: Metaball = {
        ...part,
        name: inWords(part.id),
        joint,
        groups: [group, ...also],
        ...place({ id: part.id, joint }),
        weight: 1,
        reach: usualReach[part.tissue],
      };
      return isSided(part.id) ? [metaball, mirroredMetaball({ joints }, metaball)] : [metaball];
    }),
  );
  return { joints, metaballs, scalings: {} };
}
