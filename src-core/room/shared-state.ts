import { schema, t, type MapSchema, type SchemaType } from '@colyseus/schema';
import { wrapAngle } from '../geometry/wrap-angle';
import type { Hand } from '../life/state';
import type { Person, PortableThing, RoomView } from './view';

/** Lengths go in millimetres, and angles and shares in thousandths. Only fields that have changed are sent. */
const fixed = (value: number): number => Math.max(-32767, Math.min(32767, Math.round(1000 * value))) || 0;

const SharedPoint = schema({ x: t.int16(), y: t.int16(), z: t.int16(), extra: t.int16() }, 'Point');
type SharedPoint = SchemaType<typeof SharedPoint>;

const SharedPerson = schema(
  {
    /** In JSON: what seldom changes. */
    facts: t.string(),
    /** Its `y` is the heading. */
    place: SharedPoint,
    head: SharedPoint,
    left: SharedPoint,
    right: SharedPoint,
    pose: t.array('uint32'),
  },
  'Person',
);
type SharedPerson = SchemaType<typeof SharedPerson>;

const SharedThing = schema({ holder: t.string(), position: SharedPoint, rotation: SharedPoint }, 'Thing');
type SharedThing = SchemaType<typeof SharedThing>;

export const SharedState = schema(
  {
    tick: t.uint32(),
    people: t.map(SharedPerson),
    things: t.map(SharedThing),
    /** Each part of a game's view, in JSON. */
    chess: t.map('string'),
    puzzle: t.map('string'),
  },
  'Room',
);
export type SharedState = SchemaType<typeof SharedState>;

function writePoint(point: SharedPoint, [x, y, z = 0]: readonly number[], extra = 0): void {
  [point.x, point.y, point.z, point.extra] = [x, y, z, extra].map(fixed);
}

const readPoint = ({ x, y, z }: SharedPoint): [number, number, number] => [x / 1000, y / 1000, z / 1000];

function writePerson(shared: SharedPerson, { x, z, heading, head, hands, pose, ...facts }: Person): void {
  const grips = [hands.left, hands.right].map(({ tool, holds }) => ({ tool, holds }));
  shared.facts = JSON.stringify({ ...facts, grips });
  writePoint(shared.place, [x, wrapAngle(heading), z]);
  writePoint(shared.head, [head.yaw, head.pitch]);
  writePoint(shared.left, hands.left.at, hands.left.reach);
  writePoint(shared.right, hands.right.at, hands.right.reach);
  if (shared.pose.length > pose.length) shared.pose.clear();
  pose.forEach((word, index) => {
    if (index >= shared.pose.length) shared.pose.push(word);
    else if (shared.pose[index] !== word) shared.pose[index] = word;
  });
}

function readPerson(shared: SharedPerson): Person {
  const { grips, ...facts } = JSON.parse(shared.facts);
  const [[x, heading, z], [yaw, pitch]] = [readPoint(shared.place), readPoint(shared.head)];
  const [left, right] = [shared.left, shared.right].map((hand, side): Hand => ({
    ...grips[side],
    at: readPoint(hand),
    reach: hand.extra / 1000,
  }));
  return { ...facts, x, z, heading, head: { yaw, pitch }, hands: { left, right }, pose: [...shared.pose] };
}

function writeThing(shared: SharedThing, { holder = '', position, rotation }: PortableThing): void {
  shared.holder = holder;
  writePoint(shared.position, position);
  writePoint(shared.rotation, rotation.map(wrapAngle));
}

function writeAll<Item extends { id: string }, Shared>(
  map: MapSchema<Shared>,
  items: Item[],
  create: () => Shared,
  write: (shared: Shared, item: Item) => void,
): void {
  for (const id of [...map.keys()]) if (!items.some((item) => item.id === id)) map.delete(id);
  for (const item of items) {
    if (!map.has(item.id)) map.set(item.id, create());
    write(map.get(item.id)!, item);
  }
}

function writeParts(map: MapSchema<string>, parts: object): void {
  for (const [name, part] of Object.entries(parts)) {
    const json = JSON.stringify(part);
    if (map.get(name) !== json) map.set(name, json);
  }
}

const readParts = <Parts>(map: MapSchema<string>): Parts =>
  Object.fromEntries([...map.entries()].map(([name, json]) => [name, JSON.parse(json)])) as Parts;

export function writeState(state: SharedState, { tick, people, things, chess, puzzle }: RoomView): void {
  const point = (): SharedPoint => new SharedPoint();
  const person = (): SharedPerson =>
    new SharedPerson({ facts: '', place: point(), head: point(), left: point(), right: point() });
  state.tick = tick;
  writeAll(state.people, people, person, writePerson);
  writeAll(
    state.things,
    things,
    () => new SharedThing({ holder: '', position: point(), rotation: point() }),
    writeThing,
  );
  writeParts(state.chess, chess);
  writeParts(state.puzzle, puzzle);
}

export function readState(state: SharedState): RoomView {
  return {
    tick: state.tick,
    people: [...state.people.values()].map(readPerson),
    things: [...state.things.entries()].map(([id, { holder, position, rotation }]) => ({
      id,
      position: readPoint(position),
      rotation: readPoint(rotation),
      holder: holder || undefined,
    })),
    chess: readParts(state.chess),
    puzzle: readParts(state.puzzle),
  };
}
