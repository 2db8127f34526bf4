import { MathUtils, Quaternion, Vector3 } from 'three';
import type { PosedJoint } from '../../body/pose';
import type { Clip } from '../clip';
import { turnAboutVertical } from '../posture';
import type { Rig } from '../rig';
import { fromRotationVector, rotationVector, vectorAt } from '../rotation-vector';
import { findContacts, type Contacts } from './contacts';
import { Correction, easing } from './correction';
import { fitCurve, raiseCurve, runsOf, type Run } from './curves';
import { followFeet, trackFeet, type FootTrack } from './foot-track';
import { lowestOf, pitchOf, pointOn } from './sole';

const UP = new Vector3(0, 1, 0);
/** In radians: a planted foot that is pitched and rolled less than this is flat, and one that turns less is not pivoting. */
const [FLAT_PITCH, FLAT_ROLL, STEADY_HEADING] = [0.09, 0.35, 0.2];

function levelled(rotation: Quaternion): Quaternion {
  return new Quaternion().setFromUnitVectors(UP.clone().applyQuaternion(rotation), UP).multiply(rotation);
}

/** Lays a foot that is nearly flat quite flat, and stops it from swivelling. */
function flatten(track: FootTrack, frameTime: number): void {
  const { ankles, toes, planted } = track;
  const correction = new Correction(ankles.length);
  const isFlat = (frame: number): boolean => {
    const { rotation } = ankles[frame];
    const tilt = UP.clone().applyQuaternion(rotation).angleTo(UP);
    return !!planted[frame] && tilt < FLAT_ROLL && Math.abs(pitchOf(track.sole, rotation)) < FLAT_PITCH;
  };
  for (const [from, to] of runsOf(ankles.length, isFlat)) {
    if ((to - from) * frameTime < 0.08) continue;
    const flat = ankles.slice(from, to).map(({ rotation }) => levelled(rotation));
    const headings = flat.map((rotation) => rotationVector(flat[0].clone().invert().multiply(rotation)).y);
    const mean = headings.reduce((sum, heading) => sum + heading, 0) / flat.length;
    const isSteady = headings.every((heading) => Math.abs(heading - mean) < STEADY_HEADING);
    flat.forEach((rotation, at) => {
      const wanted = isSteady ? turnAboutVertical(mean).multiply(flat[0]) : rotation;
      correction.pin(from + at, rotationVector(ankles[from + at].rotation.clone().invert().multiply(wanted)));
    });
  }
  const turns = correction.spread(easing(0.06, frameTime));
  ankles.forEach(({ rotation }, frame) => {
    const bend = rotation.clone().invert().multiply(toes[frame]);
    toes[frame].copy(rotation.multiply(fromRotationVector(vectorAt(turns, frame)))).multiply(bend);
  });
}

/** As a planted heel rises, the toes stay on the floor. */
function bendToes(rig: Rig, track: FootTrack, frameTime: number): void {
  const { sole, ankles, toes, planted } = track;
  if (sole.toes === undefined) return;
  const [axis, [, most]] = [rig.anatomy.axis(sole.toes, 0), rig.anatomy.ranges(sole.toes)[0]];
  const correction = new Correction(ankles.length);
  ankles.forEach(({ rotation }, frame) => {
    if (!planted[frame]) return;
    const bend = new Quaternion().setFromAxisAngle(
      axis,
      MathUtils.clamp(pitchOf(track.sole, rotation), 0, most),
    );
    correction.pin(frame, rotationVector(toes[frame].clone().invert().multiply(rotation).multiply(bend)));
  });
  const turns = correction.spread(easing(0.05, frameTime));
  toes.forEach((rotation, frame) => rotation.multiply(fromRotationVector(vectorAt(turns, frame))));
}

/** How far the sole's lowest skin is above the floor. */
function clearance(rig: Rig, track: FootTrack, frame: number): number {
  const [{ rim, toeRim }, ankle] = [track.sole, track.ankles[frame]];
  const toes: PosedJoint = { position: pointOn(ankle, track.sole.pivot), rotation: track.toes[frame] };
  return Math.min(lowestOf(ankle, rim), lowestOf(toes, toeRim)) - rig.floor;
}

/** The ankle's moves that make a foot roll, over its heel and then its ball, on the spot that is nearest to where it was. */
function rollWithoutSliding(rig: Rig, track: FootTrack, [from, to]: Run): Vector3[] {
  const { ankles, sole } = track;
  const moves = [new Vector3()];
  for (let frame = from + 1; frame < to; frame++) {
    const pivot = pitchOf(track.sole, ankles[frame].rotation) < -0.01 ? sole.heel : sole.pivot;
    moves.push(
      pointOn(ankles[frame - 1], pivot)
        .sub(pointOn(ankles[frame], pivot))
        .add(moves.at(-1)!),
    );
  }
  const mean = moves.reduce((sum, move) => sum.add(move), new Vector3()).divideScalar(moves.length);
  return moves.map((move, at) => move.sub(mean).setY(-clearance(rig, track, from + at)));
}

function pinToFloor(rig: Rig, track: FootTrack, runs: Run[], frameTime: number): void {
  const { ankles, planted } = track;
  const correction = new Correction(ankles.length);
  for (const run of runs)
    rollWithoutSliding(rig, track, run).forEach((move, at) => correction.pin(run[0] + at, move));
  const moves = correction.spread(easing(0.1, frameTime));
  ankles.forEach(({ position }, frame) => position.add(vectorAt(moves, frame)));

  // A swinging foot is lifted over the floor.
  const depths = ankles.map((_, frame) => (planted[frame] ? 0 : -clearance(rig, track, frame)));
  const lift = raiseCurve(new Float64Array(ankles.length), depths, easing(0.02, frameTime));
  ankles.forEach(({ position }, frame) => (position.y += planted[frame] ? 0 : lift[frame]));
}

/** A knee near straight trembles at the least change of span, so while the figure steps, its legs are a little shorter. */
function softenKnees(rig: Rig, tracks: FootTrack[], frameTime: number): void {
  const onOneFoot = tracks[0].planted.map((left, frame) => Number(left !== tracks[1].planted[frame]));
  const stepping = fitCurve(onOneFoot, 1, { tension: 0.25 / frameTime });
  for (const { spans } of tracks)
    stepping.forEach(
      (share, frame) => (spans[frame] -= 0.006 * rig.hipHeight * MathUtils.smoothstep(share, 0, 0.4)),
    );
}

/** Takes foot skate out of a clip that stands on the floor, in place. */
export function plantFeet(rig: Rig, clip: Clip, contacts: Contacts = findContacts(rig, clip)): void {
  const tracks = trackFeet(rig, clip, contacts);
  tracks.forEach((track, side) => {
    flatten(track, clip.frameTime);
    bendToes(rig, track, clip.frameTime);
    pinToFloor(rig, track, contacts[side], clip.frameTime);
  });
  softenKnees(rig, tracks, clip.frameTime);
  followFeet(rig, clip, tracks);
}
