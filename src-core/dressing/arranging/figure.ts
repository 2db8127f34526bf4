import { Vector3 } from 'three';
import type { Body, TapeName } from '../../body/body';
import { boundsOf, middleOf } from '../../body/vectors';

export type Side = 1 | -1;

/** The ellipse of a girth, and how far forward its middle is. */
interface Section {
  halfWidth: number;
  halfDepth: number;
  z: number;
}

/** What arranging needs of a body, measured from `origin`: on the floor, under the middle of the chest. */
export interface Figure {
  origin: Vector3;
  stature: number;
  waist: number;
  crotch: number;
  neck: Vector3;
  neckSection: Section;
  waistSection: Section;
  upperArmRadius: number;
  wristRadius: number;
  /** The height of the top of the shoulder, at a distance from the midline. */
  shoulderHeight(x: number): number;
  /** Shoulder, elbow and wrist. The left side is +1. */
  arm(side: Side): Vector3[] | undefined;
  /** Hip, knee and ankle. */
  leg(side: Side): Vector3[] | undefined;
}

const STRIP = 0.012;

/** Where a plain mesh does not give a tape away, the usual share of stature stands in for it. */
export function surveyFigure(body: Body): Figure {
  const { positions } = body.surface();
  const { low, high } = boundsOf(positions);
  const stature = high[1] - low[1];
  const [x, , z] = middleOf(body.tapes?.chest?.path ?? [low, high]);
  const origin = new Vector3(x, low[1], z);
  const height = (name: TapeName, share: number): number =>
    (body.tapes?.[name]?.height ?? low[1] + share * stature) - low[1];
  const radius = (name: TapeName, share: number): number =>
    (body.tapes?.[name]?.value ?? share * stature) / (2 * Math.PI);
  const limb = (side: Side, names: string[]): Vector3[] | undefined => {
    const joints = names.map((name) => body.landmarks?.[`${side > 0 ? 'left' : 'right'}${name}`]);
    return joints.every((joint) => joint !== undefined)
      ? joints.map((joint) => new Vector3(...joint).sub(origin))
      : undefined;
  };

  const neckHeight = height('neck', 0.85);
  const tops: number[] = [];
  for (let offset = 0; offset < positions.length; offset += 3) {
    const strip = Math.floor(Math.abs(positions[offset] - x) / STRIP);
    const y = positions[offset + 1] - low[1];
    if (y < neckHeight + STRIP) tops[strip] = Math.max(tops[strip] ?? 0, y);
  }
  const section = (name: TapeName, share: number): Section => {
    const path = body.tapes?.[name]?.path;
    if (!path) return { halfWidth: radius(name, share), halfDepth: radius(name, share), z: 0 };
    const box = boundsOf(Float32Array.from(path.flat()));
    return {
      halfWidth: (box.high[0] - box.low[0]) / 2,
      halfDepth: (box.high[2] - box.low[2]) / 2,
      z: (box.low[2] + box.high[2]) / 2 - z,
    };
  };
  const neckPath = body.tapes?.neck?.path;
  return {
    origin,
    stature,
    waist: height('waist', 0.62),
    crotch: height('crotchHeight', 0.46),
    neck: new Vector3(0, neckHeight, neckPath ? middleOf(neckPath)[2] - z : 0),
    neckSection: section('neck', 0.22),
    waistSection: section('waist', 0.46),
    upperArmRadius: radius('upperArm', 0.18),
    wristRadius: radius('wrist', 0.1),
    shoulderHeight(across) {
      const strip = Math.floor(Math.abs(across) / STRIP);
      return Math.max(tops[strip - 1] ?? 0, tops[strip] ?? 0);
    },
    arm: (side) => limb(side, ['UpperArm', 'LowerArm', 'Hand']),
    leg: (side) => limb(side, ['UpperLeg', 'LowerLeg', 'Foot']),
  };
}
