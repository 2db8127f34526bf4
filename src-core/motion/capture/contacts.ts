import type { Vector3 } from 'three';
import type { Clip } from '../clip';
import type { Rig } from '../rig';
import { vectorAt } from '../rotation-vector';
import { ALL_BUT_FINGERS, Cursor } from './cursor';
import { fitVectors, quantile, runsOf, type Run } from './curves';
import { pointOn, soleHeight, solesOf } from './sole';

/** When each foot is planted, left and then right. */
export type Contacts = Run[][];

/** In hip heights: how far from the floor a planted sole may seem to be, how fast it may go, and how far it may creep. */
const [NEAR_FLOOR, STILL, CREEP] = [0.07, 0.22, 0.14];
/** A difference in build makes a planted foot slide at up to this share of the body's speed. */
const SLIP = 0.3;
/** In seconds: the shortest stance, and the shortest step. */
const [SHORTEST, SHORTEST_GAP] = [0.06, 0.1];

/** No file says where its floor is. This puts a clip down on the level that its lowest part keeps coming back to. */
export function standOnFloor(rig: Rig, clip: Clip): void {
  const [cursor, soles] = [new Cursor(rig, clip, ALL_BUT_FINGERS), solesOf(rig)];
  const others = ['hips', 'upperChest', 'head', 'leftLowerLeg', 'rightLowerLeg', 'leftHand', 'rightHand']
    .filter((name) => rig.has(name))
    .map((name) => ({ joint: rig.index(name), flesh: (/Hand|Leg/.test(name) ? 0.025 : 0.06) * rig.stature }));
  const lowest = new Float64Array(cursor.frames).map((_, frame) => {
    const placed = cursor.load(frame);
    return Math.min(
      ...soles.map((sole) => soleHeight(sole, placed)),
      ...others.map(({ joint, flesh }) => placed[joint].position.y - flesh),
    );
  });
  const level = Math.min(quantile(lowest, 0.3), quantile(lowest, 0.02) + 0.03);
  for (let frame = 0; frame < cursor.frames; frame++) clip.shifts[3 * frame + 1] += rig.floor - level;
}

function speedsOf(path: Float64Array, frameTime: number, seconds: number): Float64Array {
  const smooth = fitVectors(path, 1, { stiffness: seconds / frameTime });
  return new Float64Array(path.length / 3).map((_, frame, { length }) => {
    const [before, after] = [Math.max(frame - 1, 0), Math.min(frame + 1, length - 1)];
    return vectorAt(smooth, before).distanceTo(vectorAt(smooth, after)) / ((after - before || 1) * frameTime);
  });
}

/** A foot that creeps on and on is meant to. It is let go for as long as a step takes, to catch up. */
function splitCreeping([from, to]: Run, paths: Float64Array[], most: number, gap: number): Run[] {
  const runs: Run[] = [];
  for (let start = from, frame = from; frame <= to; frame++) {
    const hasCrept = (path: Float64Array): boolean =>
      vectorAt(path, frame).distanceTo(vectorAt(path, start)) > most;
    if (frame < to && !paths.every(hasCrept)) continue;
    runs.push([start, frame]);
    start = frame += gap;
  }
  return runs;
}

/** A foot is planted while its sole's skin is near the floor, and the skin of its heel or its ball is nearly still. */
export function findContacts(rig: Rig, clip: Clip): Contacts {
  const [cursor, soles] = [new Cursor(rig, clip), solesOf(rig)];
  const { frames } = cursor;
  const framesIn = (seconds: number): number => Math.ceil(seconds / clip.frameTime);
  const tracks = soles.map(() => ({
    heights: new Float64Array(frames),
    paths: [new Float64Array(3 * frames), new Float64Array(3 * frames)],
  }));
  for (let frame = 0; frame < frames; frame++) {
    const placed = cursor.load(frame);
    soles.forEach((sole, side) => {
      tracks[side].heights[frame] = soleHeight(sole, placed) - rig.floor;
      [sole.heel, sole.ball].forEach((point, at) =>
        pointOn(placed[sole.leg[2]], point).toArray(tracks[side].paths[at], 3 * frame),
      );
    });
  }
  const travel = Float64Array.from(clip.shifts, (value, at) => (at % 3 === 1 ? 0 : value));
  const pace = speedsOf(travel, clip.frameTime, 0.15);

  return tracks.map(({ heights, paths }) => {
    const [heel, ball] = paths.map((path) => speedsOf(path, clip.frameTime, 0.015));
    const excess = (frame: number): number =>
      Math.min(heel[frame], ball[frame]) / (STILL * rig.hipHeight + SLIP * pace[frame]);
    const runs: Run[] = [];
    for (const run of runsOf(
      frames,
      (frame) => heights[frame] < NEAR_FLOOR * rig.hipHeight && excess(frame) < 1,
    )) {
      const last = runs.at(-1);
      const [left, landed] = [last?.[1] ?? 0, run[0]].map((frame) => vectorAt(paths[1], frame));
      const isTremor =
        last && run[0] - last[1] < framesIn(SHORTEST_GAP) && left.distanceTo(landed) < 0.05 * rig.hipHeight;
      if (isTremor) last[1] = run[1];
      else runs.push(run);
    }
    return runs
      .flatMap((run) => splitCreeping(run, paths, CREEP * rig.hipHeight, framesIn(0.25)))
      .filter(([from, to]) => to - from >= framesIn(SHORTEST) || to === frames || !from);
  });
}

export function plantedFrames(runs: Run[], frames: number): Uint8Array {
  const planted = new Uint8Array(frames);
  for (const [from, to] of runs) planted.fill(1, from, to);
  return planted;
}

/** The mean speed over the floor, while they are planted, of the soles' stillest points. */
export function slideOf(rig: Rig, clip: Clip, contacts: Contacts): number {
  const cursor = new Cursor(rig, clip);
  let [distance, steps] = [0, 0];
  solesOf(rig).forEach(({ leg, heel, pivot }, side) => {
    for (const [from, to] of contacts[side]) {
      let before: Vector3[] | undefined;
      for (let frame = from; frame < to; frame++) {
        const placed = cursor.load(frame);
        const points = [heel, pivot].map((point) => pointOn(placed[leg[2]], point).setY(0));
        if (before) distance += Math.min(...points.map((point, at) => point.distanceTo(before![at])));
        if (before) steps++;
        before = points;
      }
    }
  });
  return distance / (steps * clip.frameTime || 1);
}
