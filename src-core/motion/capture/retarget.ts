import { inWords } from '../../wording';
import { partsOfJoints } from '../body-parts';
import { frameCount, type Clip } from '../clip';
import type { Rig } from '../rig';
import { vectorAt } from '../rotation-vector';
import { keepBalance, type Leaning } from './balance';
import { clearArms, type Clearing } from './clear-arms';
import { findContacts, slideOf, standOnFloor, type Contacts } from './contacts';
import { fitVectors } from './curves';
import { missingJoints } from './mapping';
import { plantFeet } from './plant-feet';
import type { Capture } from './schema';
import { transfer, type Transferred } from './transfer';
import { imbalanceOf } from './zero-moment';

export interface Retargeted {
  clip: Clip;
  /** Those that it moves. */
  joints: string[];
  warnings: string[];
  arms?: Clearing;
  /** The mean speed of a planted foot, in metres a second. */
  feet?: { stances: number; before: number; after: number };
  leaning?: Leaning;
}

/** A file has no masses and no skin, so the source is weighed as the rig is, with its limbs where its own were. */
function sourceImbalance(
  rig: Rig,
  { clip, limbJoints, limbPositions }: Transferred,
  contacts: Contacts,
): number[] {
  const [left, right] = [rig.index('leftUpperLeg'), rig.index('rightUpperLeg')];
  return imbalanceOf(rig, clip, contacts, (placed, frame) => {
    const hips = placed[left].position.clone().lerp(placed[right].position, 0.5);
    limbJoints.forEach((joint, order) =>
      placed[joint].position.addVectors(hips, vectorAt(limbPositions, frame * limbJoints.length + order)),
    );
  });
}

/** Takes the travel out, and leaves the sway of each step. */
function keepInPlace({ shifts, frameTime }: Clip): void {
  const travel = fitVectors(shifts, 1, { stiffness: 0.3 / frameTime });
  travel.forEach((value, at) => (shifts[at] -= at % 3 === 1 ? 0 : value));
}

function movedJoints(rig: Rig, { only }: Capture, { hasLegs, arms }: Transferred): string[] {
  const parts = partsOfJoints(rig);
  const plays = (part: string): boolean =>
    part === 'legs' ? hasLegs : !/Arm|Hand/.test(part) || arms.some((side) => part.startsWith(side));
  return rig.joints
    .filter(({ name }, joint) => plays(parts[joint]) && (only?.includes(name) ?? true))
    .map(({ name }) => name);
}

export function missingJointsWarning({ mapping }: Capture): string[] {
  const missing = missingJoints(mapping).map((joint) => inWords(joint).toLowerCase());
  return missing.length
    ? [`joints are missing: no bone was found for the ${missing.join(', ')}; limbs that need them stay still`]
    : [];
}

/** Fits a clip to a body. Every step works on the whole clip at once, in time that is linear in its length. */
export function retarget(rig: Rig, capture: Capture, place: string): Retargeted {
  rig.requireHumanoid('motion capture');
  const transferred = transfer(rig, capture, place);
  const { clip, hasLegs } = transferred;
  const result: Retargeted = {
    clip,
    joints: movedJoints(rig, capture, transferred),
    warnings: missingJointsWarning(capture),
  };
  if (hasLegs) standOnFloor(rig, clip);
  const contacts = hasLegs && frameCount(clip) > 1 ? findContacts(rig, clip) : undefined;
  const allowed = contacts && capture.balance && sourceImbalance(rig, transferred, contacts);
  if (contacts && capture.plantFeet) {
    const before = slideOf(rig, clip, contacts);
    plantFeet(rig, clip, contacts);
    result.feet = { stances: contacts.flat().length, before, after: 0 };
  }
  if (capture.clearArms) result.arms = clearArms(rig, clip, transferred.arms);
  if (allowed) result.leaning = keepBalance(rig, clip, contacts, allowed);
  if (contacts && result.feet) result.feet.after = slideOf(rig, clip, contacts);
  if (capture.placement === 'inPlace') keepInPlace(clip);
  return result;
}
