import type { Vector } from '../geometry/mesh';

/** A named place on a figure, on which a panel can be dropped. */
export interface ArrangementPoint {
  label: string;
  /** The height that the panel's top goes to, or the part that it goes around. */
  level: 'head' | 'neck' | 'shoulder' | 'waistband' | 'waist' | 'leg' | 'arm' | 'wrist';
  /** The way that the panel faces. */
  facing: Vector;
  /** +1 on the figure's left, 0 across its middle. */
  side: 1 | 0 | -1;
  /** The panel goes all the way round, with its middle here. */
  ring?: boolean;
}

const FRONT: Vector = [0, 0, 1];
const BACK: Vector = [0, 0, -1];
const UP: Vector = [0, 1, 0];

const points = {
  hoodLeft: { label: 'Left of the hood', level: 'head', facing: [1, 0, 0], side: 1 },
  hoodRight: { label: 'Right of the hood', level: 'head', facing: [-1, 0, 0], side: -1 },
  collar: { label: 'Collar, from the nape', level: 'neck', facing: BACK, side: 0, ring: true },
  neckFront: { label: 'Front of the neck', level: 'neck', facing: FRONT, side: 0 },
  neckFrontLeft: { label: 'Left front of the neck', level: 'neck', facing: FRONT, side: 1 },
  neckFrontRight: { label: 'Right front of the neck', level: 'neck', facing: FRONT, side: -1 },
  neckBack: { label: 'Back of the neck', level: 'neck', facing: BACK, side: 0 },
  front: { label: 'Front', level: 'shoulder', facing: FRONT, side: 0 },
  frontLeft: { label: 'Left front', level: 'shoulder', facing: FRONT, side: 1 },
  frontRight: { label: 'Right front', level: 'shoulder', facing: FRONT, side: -1 },
  back: { label: 'Back', level: 'shoulder', facing: BACK, side: 0 },
  backLeft: { label: 'Left back', level: 'shoulder', facing: BACK, side: 1 },
  backRight: { label: 'Right back', level: 'shoulder', facing: BACK, side: -1 },
  sleeveLeft: { label: 'Left sleeve', level: 'arm', facing: UP, side: 1 },
  sleeveRight: { label: 'Right sleeve', level: 'arm', facing: UP, side: -1 },
  sleeveFrontLeft: { label: 'Front of the left sleeve', level: 'arm', facing: FRONT, side: 1 },
  sleeveFrontRight: { label: 'Front of the right sleeve', level: 'arm', facing: FRONT, side: -1 },
  sleeveBackLeft: { label: 'Back of the left sleeve', level: 'arm', facing: BACK, side: 1 },
  sleeveBackRight: { label: 'Back of the right sleeve', level: 'arm', facing: BACK, side: -1 },
  cuffLeft: { label: 'Left cuff', level: 'wrist', facing: UP, side: 1 },
  cuffRight: { label: 'Right cuff', level: 'wrist', facing: UP, side: -1 },
  waistbandFront: {
    label: 'Waistband, from the front',
    level: 'waistband',
    facing: FRONT,
    side: 0,
    ring: true,
  },
  waistbandBack: { label: 'Waistband, from the back', level: 'waistband', facing: BACK, side: 0, ring: true },
  skirtFront: { label: 'Skirt front', level: 'waist', facing: FRONT, side: 0 },
  skirtFrontLeft: { label: 'Left skirt front', level: 'waist', facing: FRONT, side: 1 },
  skirtFrontRight: { label: 'Right skirt front', level: 'waist', facing: FRONT, side: -1 },
  skirtBack: { label: 'Skirt back', level: 'waist', facing: BACK, side: 0 },
  skirtBackLeft: { label: 'Left skirt back', level: 'waist', facing: BACK, side: 1 },
  skirtBackRight: { label: 'Right skirt back', level: 'waist', facing: BACK, side: -1 },
  legFrontLeft: { label: 'Front of the left leg', level: 'leg', facing: FRONT, side: 1 },
  legFrontRight: { label: 'Front of the right leg', level: 'leg', facing: FRONT, side: -1 },
  legBackLeft: { label: 'Back of the left leg', level: 'leg', facing: BACK, side: 1 },
  legBackRight: { label: 'Back of the right leg', level: 'leg', facing: BACK, side: -1 },
} satisfies Record<string, ArrangementPoint>;

export type PointName = keyof typeof points;

export const arrangementPoints: Record<PointName, ArrangementPoint> = points;
export const pointNames = Object.keys(points) as PointName[];

export function mirroredPoint(name: PointName): PointName {
  return name.replace(/Left|Right/, (side) => (side === 'Left' ? 'Right' : 'Left')) as PointName;
}
