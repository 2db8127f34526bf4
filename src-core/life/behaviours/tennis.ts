import type { Vector } from '../../geometry/mesh';
import { GRAVITY } from '../../gravity';
import type { Footing } from '../../motion/posture';
import type { Behaviour, Conduct, Mind } from '../behaviour';
import { distanceBetween, eyeOf, fromActor, TICK, toActor, type Intention } from '../state';
import { BallWatch, foresee, type Flight } from './ball-watch';
import { choice, lasting } from './settings';
import { attending, lookAround, pause, pickUp, turnTo, walkTo } from './skills';

/** Where a forehand meets the ball: to the player's right, and ahead. */
const [WIDE, EARLY] = [0.85, 0.35];
/** The seconds of the swing before the ball is met, and after. */
const [SWING, FOLLOW_THROUGH] = [0.2, 0.45];
/** The width of what it keeps in view round the ball, in metres. */
const WINDOW = 3;

/** A player's frame has its origin where it waits, and looks towards the other player, who is `length` away. */
interface Court extends Footing {
  length: number;
}

/** The velocity that drops the ball three quarters of the way down the court, somewhere near the other's forehand. */
function strokeFrom(court: Court, from: Readonly<Vector>, aside: number): Vector {
  const to = fromActor(court, [aside, 0, 0.76 * court.length]);
  const seconds = 0.55 + 0.047 * court.length;
  return [
    (to[0] - from[0]) / seconds,
    (GRAVITY * seconds) / 2 - from[1] / seconds,
    (to[2] - from[2]) / seconds,
  ];
}

/** Where and when the ball will cross the player's line, or will be about to bounce a second time. */
function meeting(court: Court, flight: Flight): { point: Vector; seconds: number } | undefined {
  for (let [now, ticks] = [flight, 0]; ticks < 90; ticks++) {
    const next = foresee(now);
    const [from, to] = [now, next].map(({ position }) => toActor(court, position)[2]);
    const dropping =
      now.bounces > 0 && now.velocity[1] < 0 && now.position[1] < 0.8 && from < court.length / 2;
    if (to < EARLY || dropping) {
      const share = dropping ? 0 : Math.max(0, (from - EARLY) / (from - to));
      const point = now.position.map((at, axis) => at + share * (next.position[axis] - at)) as Vector;
      return { point, seconds: (ticks + share) * TICK };
    }
    now = next;
  }
  return undefined;
}

/** Sidesteps there, facing the net. */
function shuffle({ self }: Mind, court: Court, [x, , z]: Vector, fastest: number): Intention {
  const gap = Math.hypot(x - self.x, z - self.z);
  const pace = gap < 0.08 ? 0 : Math.min(fastest, 3.2 * gap) / gap;
  return { face: court.heading, walk: [pace * (x - self.x), pace * (z - self.z)] };
}

const backswing = ({ self }: Mind, height: number): Vector => fromActor(self, [-0.9, height + 0.1, -0.45]);
const finish = ({ self }: Mind): Vector => fromActor(self, [0.3, 0.9 * self.stature, 0.7]);
const spread = (mind: Mind): number => 0.55 + 1.5 * (mind.random() - 0.5);

/** Fetches the ball, goes back, drops it and strikes it. */
function* serve(mind: Mind, court: Court, ball: string): Conduct {
  if (!(yield* pickUp(mind, ball, 'left'))) return false;
  yield* walkTo(mind, [court.x, court.z], { doing: 'Going back to serve' });
  yield* turnTo(mind, court.heading);
  mind.report('Serving');
  const [held, met] = [0.85, 0.6].map((height) =>
    fromActor(mind.self, [-0.25, height * mind.self.stature, 0.55]),
  );
  yield* pause(mind, 1.2, () => ({
    face: court.heading,
    reach: { left: held, right: backswing(mind, met[1]) },
  }));
  met.splice(0, 3, ...fromActor(mind.self, mind.self.hands.left.at).with(1, met[1]));
  const strike = strokeFrom(court, met, spread(mind));
  yield { hold: { left: null }, reach: { left: held, right: backswing(mind, met[1]) } };
  yield* pause(mind, 0.4, () => ({ look: met, reach: { right: met }, strike }));
  yield* pause(mind, 0.15, () => ({ reach: { right: finish(mind) } }));
  return true;
}

/** Plays until the ball lies dead on its own side, and gives the ball's id; or until the time is up. */
function* rally(mind: Mind, court: Court, ball: string, end: number): Conduct<string | undefined> {
  const watch = new BallWatch(mind, ball);
  const home: Vector = [court.x, 0, court.z];
  let [aside, swungAt, liveAt] = [spread(mind), -Infinity, mind.time];
  for (const start = mind.time; mind.time < end;) {
    watch.update();
    const { flight } = watch;
    const unseen = mind.time - Math.max(start, watch.seenAt);
    if (!flight || unseen > 0.6) {
      mind.report('Looking for the ball');
      // First down the court, and then all round.
      const heading = court.heading + 1.6 * Math.max(0, unseen - 2.5);
      const look = fromActor({ ...mind.self, heading }, [0, 0.4, 3]);
      yield unseen < 2.5 ? { ...shuffle(mind, court, home, 1.2), look } : { face: heading, look };
      liveAt = mind.time;
      continue;
    }
    const look = foresee(flight).position;
    const eyes = { look, fieldOfView: 2 * Math.atan(WINDOW / 2 / distanceBetween(look, eyeOf(mind.self))) };
    const [along, approach] = [
      toActor(court, flight.position)[2],
      -toActor({ ...court, x: 0, z: 0 }, flight.velocity)[2],
    ];
    if (flight.position[1] > 0.3) liveAt = mind.time;
    if (mind.time - liveAt > 1 && along < court.length / 2)
      return mind.vision.labels.find(({ id, name, role }) =>
        ball ? [id, name].includes(ball) : role === 'ball',
      )?.id;

    const met =
      watch.sure && approach > 1.5 && along > -0.5 && mind.time > swungAt + FOLLOW_THROUGH
        ? meeting(court, flight)
        : undefined;
    if (!met) {
      mind.report('Watching the ball');
      const reach = mind.time < swungAt + FOLLOW_THROUGH ? { right: finish(mind) } : undefined;
      yield { ...shuffle(mind, court, home, 1.2), ...eyes, reach };
      continue;
    }
    mind.report('Going for the ball');
    const stand = fromActor({ x: met.point[0], z: met.point[2], heading: court.heading }, [WIDE, 0, -EARLY]);
    const right =
      met.seconds < SWING ? met.point : met.seconds < 0.9 ? backswing(mind, met.point[1]) : undefined;
    yield {
      ...shuffle(mind, court, stand, 2.6),
      ...eyes,
      reach: { right },
      strike: strokeFrom(court, met.point, aside),
    };
    if (met.seconds < TICK) [aside, swungAt] = [spread(mind), mind.time];
  }
  return undefined;
}

export const tennis: Behaviour<{ against: string; ball: string; seconds: number }> = {
  name: 'tennis',
  label: 'Play tennis',
  help: 'Watches the ball, runs to meet it and returns it. Whoever has it lying on their side serves. It needs a racket in hand.',
  settings: [
    choice('against', 'Against', 'actor', 'The court runs from where it starts to where it first sees them.'),
    choice('ball', 'Ball', 'thing', 'Without one, any ball that it sees.'),
    lasting(600),
  ],
  *run(mind, { against, ball, seconds }) {
    const end = mind.time + seconds;
    yield* lookAround(mind, () => mind.memory.recall(against));
    if (!mind.memory.recall(against) || !mind.self.hands.right.tool) return false;
    yield* pause(mind, 0.3, () => ({ ...attending(mind, against), fieldOfView: 0.4 }));
    const [{ x, z }, [otherX, , otherZ]] = [mind.self, mind.memory.recall(against)!.position];
    const court = {
      x,
      z,
      heading: Math.atan2(otherX - x, otherZ - z),
      length: Math.hypot(otherX - x, otherZ - z),
    };
    while (mind.time < end) {
      const dead = yield* rally(mind, court, ball, end);
      if (dead) yield* serve(mind, court, dead);
      else yield {};
    }
  },
};
