import type { Vector } from '../../geometry/mesh';
import { wrapAngle } from '../../geometry/wrap-angle';
import type { Side } from '../../motion/rig';
import type { Conduct, Frozen, Mind } from '../behaviour';
import { secondsToSay } from '../motor';
import { cellAt, UNKNOWN } from '../senses/floor-map';
import type { Sighting } from '../senses/memory';
import { fromActor, type Intention } from '../state';
import { routeTo, routeToUnseen, type Spot } from './route';
import { beneath, distanceTo, glance, headingTo, spotOf, stepAlong } from './steering';

/** The seconds between two plans of a way, and those without headway after which it gives up. */
const [REPLANNING, PATIENCE] = [0.5, 8];
/** It stands this far from what it picks up. */
const ARMS_LENGTH = 0.42;

export function* pause(mind: Mind, seconds: number, meanwhile: () => Intention = () => ({})): Conduct<void> {
  for (const end = mind.time + seconds; mind.time < end;) yield meanwhile();
}

/** Looks at what it remembers of someone or something, and turns when that is well to the side. */
export function attending(mind: Mind, what: string): Intention {
  const seen = mind.memory.recall(what);
  if (!seen) return {};
  const [x, y, z] = seen.position;
  const heading = headingTo(mind, [x, z]);
  const turns =
    Math.abs(wrapAngle(heading - mind.self.heading)) > (Math.abs(mind.self.turning) > 0.2 ? 0.1 : 0.45);
  return {
    look: [x, seen.role === 'actor' ? 0.9 * mind.self.stature : y, z],
    face: turns ? heading : undefined,
  };
}

export function* turnTo(mind: Mind, heading: number): Conduct<void> {
  while (Math.abs(wrapAngle(heading - mind.self.heading)) > 0.1)
    yield { face: heading, look: glance(mind, heading) };
}

export function* say(mind: Mind, text: string, to = ''): Conduct<void> {
  if (!text) return;
  yield { ...attending(mind, to), say: text };
  yield* pause(mind, secondsToSay(text), () => attending(mind, to));
}

/** To either side, which with the width of its view is nearly all round. It stops as soon as `until` holds. */
export function* lookAround(mind: Mind, until: () => unknown = () => false): Conduct<void> {
  const { time: start } = mind;
  while (mind.time < start + 2.4 && !until())
    yield {
      look: glance(mind, mind.self.heading + 1.7 * Math.sin((2 * Math.PI * (mind.time - start)) / 2.4)),
    };
}

export interface Errand {
  /** How near is there. */
  within?: number;
  speed?: number;
  /** Someone whom it does not step round. */
  meeting?: string;
  /** Whether it looks from side to side as it goes. */
  scanning?: boolean;
  /** What it tells the user. */
  doing?: string;
  /** Ends it early, as a success. */
  until?(): unknown;
}

/** By the best way that it knows of, planned again as it sees more. The goal may be one that moves. */
export function* walkTo(mind: Mind, goal: Spot | (() => Spot), errand: Errand = {}): Conduct {
  const { within = 0.25, speed = mind.habits.speed, meeting, doing = 'Walking', until } = errand;
  let [route, due] = [[] as Spot[], 0];
  let headway = { spot: spotOf(mind), time: mind.time };
  for (;;) {
    const to = typeof goal === 'function' ? goal() : goal;
    const left = distanceTo(mind, to);
    if (left <= within || until?.()) return true;
    // It can get no nearer to something that stands on a table, or is one.
    if (left < within + 0.45 && mind.touches.some(({ label }) => label.role === 'obstacle')) return true;
    if (distanceTo(mind, headway.spot) > 0.5) headway = { spot: spotOf(mind), time: mind.time };
    if (mind.time > headway.time + PATIENCE) return false;
    if (mind.time >= due) {
      route = routeTo(mind.memory.map, spotOf(mind), to);
      due = mind.time + REPLANNING * (0.8 + 0.4 * mind.random());
      mind.report(doing, route);
    }
    const step = stepAlong(mind, route, Math.min(speed, 0.3 + 1.5 * (left - within)), meeting);
    yield errand.scanning
      ? { ...step, look: glance(mind, mind.self.heading + 0.9 * Math.sin(2 * mind.time)) }
      : step;
  }
}

/** Goes from one edge of what it has seen to the next, until `until` holds or nothing is left to see. */
export function* explore(mind: Mind, until: () => unknown, doing = 'Exploring'): Conduct {
  const { map } = mind.memory;
  const [base, shunned] = [spotOf(mind), [] as Spot[]];
  mind.report(doing);
  yield* lookAround(mind, until);
  while (!until()) {
    const edge = routeToUnseen(map, spotOf(mind), mind.self.heading, base, shunned)?.at(-1);
    if (!edge) return false;
    const unseen = (): boolean => map.cells[cellAt(...edge)] === UNKNOWN;
    const start = mind.time;
    // It keeps to a choice for a moment, so as not to dither between two.
    const over = (): unknown =>
      until() || (!unseen() && mind.time > start + 0.4) || map.room[cellAt(...edge)] < 3;
    yield* walkTo(mind, edge, { doing, within: 0.1, scanning: true, until: over });
    if (unseen() || mind.time === start) shunned.push(edge);
    if (mind.time === start) yield {};
  }
  return true;
}

/** Gives what it remembers of a thing or a person, after searching if it has never seen them. */
export function* lookFor(mind: Mind, what: string): Conduct<Frozen<Sighting> | undefined> {
  if (!mind.memory.recall(what)) yield* explore(mind, () => mind.memory.recall(what), 'Searching');
  return mind.memory.recall(what);
}

export function* goTo(mind: Mind, what: string, errand: Errand = {}): Conduct {
  const found = yield* lookFor(mind, what);
  if (!found) return false;
  const { id, name, role } = found;
  const within = role === 'actor' ? 1.1 : role === 'mark' ? 0.5 : 0.8;
  const where = (): Spot => beneath(mind.memory.recall(id)!.position);
  return yield* walkTo(mind, where, { within, meeting: id, doing: `Going to ${name}`, ...errand });
}

/** Finds it, walks up to it, and reaches for where it sees it until the hand has it. */
export function* pickUp(mind: Mind, what: string, side: Side = 'right'): Conduct {
  for (let attempt = 0; attempt < 4; attempt++) {
    if (!(yield* goTo(mind, what, { within: 0.9 }))) return false;
    const { id, name } = mind.memory.recall(what)!;
    mind.report(`Picking up ${name}`);
    for (const end = mind.time + 5; mind.time < end;) {
      if (mind.self.hands[side].holds === id) return true;
      const { position, time } = mind.memory.recall(id)!;
      const [face, left] = [headingTo(mind, beneath(position)), distanceTo(mind, beneath(position))];
      if (left > 1.5) break;
      const pace = Math.max(-0.3, Math.min(0.6, 2.5 * (left - ARMS_LENGTH)));
      const near = left < ARMS_LENGTH + 0.2 && Math.abs(wrapAngle(face - mind.self.heading)) < 0.5;
      yield {
        face,
        walk: Math.abs(pace) > 0.12 ? [pace * Math.sin(face), pace * Math.cos(face)] : undefined,
        look: position,
        fieldOfView: mind.time - time < 0.2 ? 1 : undefined,
        reach: near ? { [side]: position } : undefined,
        hold: { [side]: id },
      };
    }
    yield* lookAround(mind);
  }
  return false;
}

/** On the floor before it, or on whatever stands there. */
export function* putDown(mind: Mind, side: Side = 'right'): Conduct<void> {
  const place: Vector = fromActor(mind.self, [side === 'left' ? 0.1 : -0.1, 0.1, ARMS_LENGTH]);
  const rests = (): boolean =>
    mind.touches.some(({ sensor, label }) => sensor === `${side}Hand` && label.role === 'obstacle');
  for (const end = mind.time + 1.2; mind.time < end && !rests();)
    yield { reach: { [side]: place }, look: place };
  yield { hold: { [side]: null } };
  yield* pause(mind, 0.8);
}
