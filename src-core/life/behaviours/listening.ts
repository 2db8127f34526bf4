import { wrapAngle } from '../../geometry/wrap-angle';
import type { Behaviour, Frozen, Mind } from '../behaviour';
import { WALL_LOSS, type Heard } from '../senses/hearing';
import { isClear, type Spot } from './route';
import { choice, lasting } from './settings';
import { pause, turnTo, walkTo } from './skills';
import { ahead, distanceTo, glance, headingTo, spotOf } from './steering';

/** The seconds of silence after which it gives up. */
const SILENCE = 65;
const [BEARING_ERROR, LEVEL_ERROR] = [0.06, 1.5];

const ofKind = (mind: Mind, kind: string): Frozen<Heard>[] =>
  mind.memory.sounds.filter((sound) => !kind || sound.kind === kind);

/**
 * Where a source most likely is, along the bearing that it was last heard from. Earlier bearings cross there, and
 * earlier levels agree with the distances to it, give or take a wall.
 */
export function locate(sounds: readonly Frozen<Heard>[]): Spot {
  const last = sounds.at(-1)!;
  let [best, least] = [last.from as Spot, Infinity];
  for (let distance = 0.3; distance < 30; distance *= 1.08) {
    const spot = ahead(last.from, last.bearing, distance);
    const loudness = ({ level, from }: Frozen<Heard>): number =>
      level + 20 * Math.log10(Math.hypot(spot[0] - from[0], spot[1] - from[1], 1));
    let cost = 0.2 * Math.log(distance / 5) ** 2;
    for (const sound of sounds.slice(-8, -1).filter(({ kind }) => kind === last.kind)) {
      const off = wrapAngle(Math.atan2(spot[0] - sound.from[0], spot[1] - sound.from[1]) - sound.bearing);
      const louder = loudness(sound) - loudness(last);
      const unexplained = louder - WALL_LOSS * Math.round(louder / WALL_LOSS);
      // Cauchy's loss, so that a sound from another source does not drag it away.
      cost += Math.log1p((off / BEARING_ERROR) ** 2) + 0.4 * Math.log1p((unexplained / LEVEL_ERROR) ** 2);
    }
    if (cost < least) [best, least] = [spot, cost];
  }
  return best;
}

const sound = choice('sound', 'Sound', 'sound', 'The kind to heed. Without one, any but footsteps.');

export const followSound: Behaviour<{ sound: string }> = {
  name: 'follow-sound',
  label: 'Follow a sound',
  help: 'Turns to the sound, and goes to where it comes from.',
  settings: [sound],
  *run(mind, { sound: kind }) {
    const latest = (): Frozen<Heard> | undefined => ofKind(mind, kind).at(-1);
    for (let used: Frozen<Heard> | undefined; ;) {
      mind.report('Listening');
      for (const end = mind.time + SILENCE; (latest() ?? used) === used; yield {})
        if (mind.time > end) return false;
      if (!used) yield* turnTo(mind, latest()!.bearing);
      const heard = (used = latest()!);
      const source = locate(ofKind(mind, kind));
      const short = ahead(source, headingTo(mind, source), -0.25);
      if (
        distanceTo(mind, source) < 1.1 &&
        distanceTo(mind, heard.from) < 0.3 &&
        isClear(mind.memory.map, spotOf(mind), short, 0)
      ) {
        yield* pause(mind, 1, () => ({ face: heard.bearing, look: [source[0], 0.4, source[1]] }));
        return true;
      }
      const there = (): boolean =>
        distanceTo(mind, source) < 0.8 && isClear(mind.memory.map, spotOf(mind), short, 0);
      if (
        !(yield* walkTo(mind, source, {
          doing: `Following the ${heard.kind}`,
          until: () => latest() !== heard || there(),
        }))
      )
        return false;
    }
  },
};

export const turnToSound: Behaviour<{ sound: string; seconds: number }> = {
  name: 'turn-to-sound',
  label: 'Turn to sounds',
  help: 'Stays where it is, and faces whatever it heard last.',
  settings: [sound, lasting(30)],
  run: (mind, { sound: kind, seconds }) =>
    pause(mind, seconds, () => {
      const face = ofKind(mind, kind).at(-1)?.bearing;
      return face === undefined ? {} : { face, look: glance(mind, face) };
    }),
};
