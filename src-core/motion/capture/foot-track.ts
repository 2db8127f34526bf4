import { MathUtils, Quaternion, Vector3 } from 'three';
import type { PosedJoint } from '../../body/pose';
import type { Clip } from '../clip';
import { reachWithLimb, limbLength } from '../limb';
import type { Rig } from '../rig';
import { plantedFrames, type Contacts } from './contacts';
import { Cursor } from './cursor';
import { fitCurve, raiseCurve, runsOf, type Smoothness } from './curves';
import { pitchOf, pointOn, solesOf, type Sole } from './sole';

/** A foot in the scene throughout a clip, apart from the body that it belongs to. */
export interface FootTrack {
  sole: Sole;
  planted: Uint8Array;
  ankles: PosedJoint[];
  /** The rotation of the toes, in the scene. */
  toes: Quaternion[];
  /** From hip to ankle, which says how bent the knee is. */
  spans: Float64Array;
}

export function trackFeet(rig: Rig, clip: Clip, contacts: Contacts): FootTrack[] {
  const cursor = new Cursor(rig, clip);
  const tracks = solesOf(rig).map((sole, side): FootTrack => ({
    sole,
    planted: plantedFrames(contacts[side], cursor.frames),
    ankles: [],
    toes: [],
    spans: new Float64Array(cursor.frames),
  }));
  for (let frame = 0; frame < cursor.frames; frame++) {
    const placed = cursor.load(frame);
    for (const { sole, ankles, toes, spans } of tracks) {
      const { position, rotation } = placed[sole.leg[2]];
      ankles.push({ position: position.clone(), rotation: rotation.clone() });
      toes.push(placed[sole.toes ?? sole.leg[2]].rotation.clone());
      spans[frame] = position.distanceTo(placed[sole.leg[0]].position);
    }
  }
  return tracks;
}

/** A knee snaps as it straightens fully, so a leg is stretched no further than this share of its length. */
const STRAIGHTEST = 0.999;

/** A planted leg, and where its hip is in each frame. */
interface Leg extends FootTrack {
  hips: Vector3[];
  length: number;
  /** From 0 to 1, as it comes to push off behind the body. */
  pushing: Float64Array;
  /** From 0 to 1, as it is about to land. */
  bearing: Float64Array;
}

/** A heel may rise for this many seconds before its foot leaves the floor. */
const PUSH_OFF = 0.35;
/** The pelvis starts to come down to a foot this many seconds before it lands. */
const LANDING = 0.15;

function legsOf(cursor: Cursor, tracks: FootTrack[]): Leg[] {
  const { rig, frames, clip } = cursor;
  const legs = tracks.map((track): Leg => {
    const length = limbLength(rig, track.sole.leg);
    return {
      ...track,
      hips: [],
      length,
      pushing: new Float64Array(frames),
      bearing: Float64Array.from(track.planted),
    };
  });
  for (let frame = 0; frame < frames; frame++) {
    const placed = cursor.load(frame);
    for (const { sole, hips } of legs) hips.push(placed[sole.leg[0]].position.clone());
  }
  for (const { sole, planted, ankles, hips, length, pushing, bearing } of legs) {
    for (const [from, to] of runsOf(frames, (frame) => !!planted[frame])) {
      for (let frame = from - 1; frame >= 0 && (from - frame) * clip.frameTime < LANDING; frame--)
        bearing[frame] ||= 1 - MathUtils.smoothstep((from - frame) * clip.frameTime, 0, LANDING);
      for (let frame = from; frame < to && to < frames; frame++) {
        const { position, rotation } = ankles[frame];
        const front = sole.ball.clone().sub(sole.heel).applyQuaternion(rotation).setY(0).normalize();
        const behind = MathUtils.smoothstep(
          hips[frame].clone().sub(position).dot(front) / length,
          0.05,
          0.25,
        );
        pushing[frame] =
          behind * (1 - MathUtils.smoothstep((to - frame) * clip.frameTime, PUSH_OFF / 2, PUSH_OFF));
      }
    }
  }
  return legs;
}

/** How far the hip must come down to be `span` from the ankle. */
function dropFor({ hips, ankles }: Leg, frame: number, span: number): number {
  const { x, y, z } = hips[frame].clone().sub(ankles[frame].position);
  return y - Math.sqrt(Math.max(span * span - x * x - z * z, (y * y) / 4));
}

/** The pelvis's height says little about a leg that lies flat. */
const isUpright = ({ hips, ankles, spans }: Leg, frame: number): boolean =>
  hips[frame].y - ankles[frame].position.y > 0.5 * spans[frame];

const pelvisSmoothing = (frameTime: number): Smoothness => ({
  tension: 0.02 / frameTime,
  stiffness: 0.04 / frameTime,
});

/** How far to lower the pelvis, smoothly, for the knees that carry it to bend as they did. */
function pelvisDrop(legs: Leg[], frames: number, frameTime: number): Float64Array {
  const [wanted, weights] = [new Float64Array(frames), new Float64Array(frames)];
  for (const leg of legs) {
    for (let frame = 0; frame < frames; frame++) {
      if (!leg.bearing[frame] || !isUpright(leg, frame)) continue;
      // The straighter a knee is, the more a millimetre bends it.
      const weight =
        (leg.bearing[frame] - 0.95 * leg.pushing[frame]) /
        (1 + 30 * Math.sqrt(Math.max(0, 1 - leg.spans[frame] / leg.length)));
      wanted[frame] += weight * dropFor(leg, frame, leg.spans[frame]);
      weights[frame] += weight;
    }
  }
  return fitCurve(
    wanted.map((sum, frame) => sum / (weights[frame] || 1)),
    weights.map((weight) => (weight ? 1 : 0.02)),
    pelvisSmoothing(frameTime),
  );
}

/** Raises or lowers a heel that is pushing off, so that its knee bends as it did and the pelvis need not dip. */
function adjustHeel(leg: Leg, drop: Float64Array, frameTime: number): void {
  const { sole, ankles, hips, planted, pushing } = leg;
  const across = new Vector3(0, 1, 0).cross(sole.ball.clone().sub(sole.heel)).normalize();
  const pitches = ankles.map(({ rotation }) => Math.max(0, pitchOf(sole, rotation)));
  const wanted = pushing.map((share, frame) => {
    if (!share) return 0;
    const { position, rotation } = ankles[frame];
    const toHip = hips[frame]
      .clone()
      .sub(position)
      .setY(hips[frame].y - drop[frame] - position.y);
    const excess = toHip.length() - leg.spans[frame];
    const rate = sole.pivot.clone().cross(across).applyQuaternion(rotation).dot(toHip.normalize());
    return share * MathUtils.clamp(excess / Math.max(rate, 0.1 * leg.length), -0.7 * pitches[frame], 0.35);
  });
  const weights = Float64Array.from(planted, (isPlanted) => (isPlanted ? 1 : 0.02));
  fitCurve(wanted, weights, { tension: 0.01 / frameTime, stiffness: 0.02 / frameTime }).forEach(
    (angle, frame) => {
      const { position, rotation } = ankles[frame];
      const pivot = pointOn(ankles[frame], sole.pivot);
      const turn = new Quaternion().setFromAxisAngle(across, Math.max(angle, -pitches[frame]));
      position.copy(pivot.sub(sole.pivot.clone().applyQuaternion(rotation.multiply(turn))));
    },
  );
}

/** Bends a clip's legs, and moves its pelvis up or down, to bring the feet onto their tracks. */
export function followFeet(rig: Rig, clip: Clip, tracks: FootTrack[]): void {
  const cursor = new Cursor(rig, clip);
  const legs = legsOf(cursor, tracks);
  const longest = ({ spans, length }: Leg, frame: number): number =>
    Math.max(spans[frame], STRAIGHTEST * length);
  const wanted = pelvisDrop(legs, cursor.frames, clip.frameTime);
  for (const leg of legs) adjustHeel(leg, wanted, clip.frameTime);
  const least = wanted.map((_, frame) =>
    Math.max(
      ...legs.map((leg) =>
        leg.planted[frame] && isUpright(leg, frame) ? dropFor(leg, frame, longest(leg, frame)) : -Infinity,
      ),
    ),
  );
  const drop = raiseCurve(wanted, least, pelvisSmoothing(clip.frameTime));
  for (let frame = 0; frame < cursor.frames; frame++) {
    clip.shifts[3 * frame + 1] -= drop[frame];
    const placed = cursor.load(frame);
    legs.forEach((leg) => {
      const { sole, ankles, toes } = leg;
      const [{ position, rotation }, hip] = [ankles[frame], placed[sole.leg[0]].position];
      const target = position.clone().sub(hip).clampLength(0, longest(leg, frame)).add(hip);
      reachWithLimb(rig, cursor.posture, sole.leg, target, rotation, placed);
      if (sole.toes !== undefined)
        cursor.posture.rotations[sole.toes].copy(rotation).invert().multiply(toes[frame]);
    });
    cursor.save();
  }
}
