import { unusedName } from '../document/items';
import type { Scene } from '../document/scene';
import { InputError } from '../input-error';
import type { Behaviour } from '../life/behaviour';
import { createActor } from '../life/schema';
import { setupOf } from '../life/setup';
import { isPortable, TICKS_A_SECOND, type ActorState, type Intention } from '../life/state';
import { World } from '../life/world';
import type { Footing } from '../motion/posture';
import { ChessGame } from './chess/game';
import { companion } from './companion';
import type { Errand, Seat } from './errands';
import { clearSpot, FloorPlan, headingTo, type Spot } from './floor-plan';
import { Guidance } from './guidance';
import { pass, take } from './handling';
import { lookId } from './looks';
import { COMPANION, LOOKS, MOST_GUESTS, type Arrival, type Line, type Messages, type Role } from './protocol';
import { Puzzle } from './puzzle/puzzle';
import type { Person, RoomView } from './view';

/** How long the actor of a guest whose connection has dropped waits for them. */
export const GRACE_TICKS = 120 * TICKS_A_SECOND;
const KEPT_LINES = 100;

interface Guest {
  id: string;
  name: string;
  character: string;
  /** The room's own companion has none. */
  key?: string;
  autonomous: boolean;
  roles: Set<Role>;
  /** The tick at which its last connection went. */
  gone?: number;
  wantsStandIn: boolean;
  helping: boolean;
  guidance: Guidance;
  /** What it is to say or do in the next tick. */
  once: Intention;
  /** While the room plays it. */
  mind?: Errand<never>;
}

/** Voices and faces are only passed on, and are no matter for the rules. */
export type Deed = Exclude<keyof Messages, 'voice' | 'face'>;

/** A room's rules, with no network and no clock: who is there, what they may do, and what comes of it. */
export class Meeting {
  readonly plan: FloorPlan;
  readonly world: World;
  view!: RoomView;
  lines: Line[] = [];
  onLine: (line: Line) => void = () => {};
  onForgotten: (id: string) => void = () => {};
  private readonly guests = new Map<string, Guest>();
  private readonly chess = new ChessGame();
  private readonly puzzle = new Puzzle();
  private ticks = 0;
  private arrivals = 0;

  /** @param statures Of the scene's characters. */
  constructor(scene: Scene, statures?: ReadonlyMap<string, number>, behaviours?: readonly Behaviour[]) {
    this.plan = new FloorPlan(scene);
    const setup = setupOf(scene, statures);
    this.world = new World({ ...setup, behaviours, things: [...setup.things, ...this.plan.furniture] });
    const { x, z } = this.plan.middle;
    const resident = { id: COMPANION, name: 'Companion', character: lookId(LOOKS - 1), autonomous: true };
    const guest = this.enter(resident, { ...this.clearSpot({ x, z: z - 1 }), heading: 0 });
    guest.mind = companion(
      this.seatOf(guest),
      'Hello. Ask me for a game of chess, or for help with the puzzle.',
    );
    this.look();
  }

  idOf(key: string): string | undefined {
    return [...this.guests.values()].find((guest) => guest.key === key)?.id;
  }

  wantsStandIn(id: string): boolean {
    return this.guests.get(id)!.wantsStandIn;
  }

  /** Gives the guest's id. One who has been here before takes their actor over again, as it now is. */
  admit({ key, name, role, autonomous, look }: Arrival): string {
    let guest = this.guests.get(this.idOf(key) ?? '');
    if (!guest) {
      this.makeRoom();
      const spot = this.clearSpot(this.plan.entrance(this.guests.size - 1));
      const id = `room-guest-${++this.arrivals}`;
      // So that nobody can pass for somebody else.
      const ownName = unusedName(name, this.world.state.actors);
      const known = { id, key, name: ownName, character: lookId(look), autonomous };
      guest = this.enter(known, { ...spot, heading: headingTo(spot, this.plan.middle) });
    }
    if (guest.mind) this.letGo(guest);
    guest.roles.add(role);
    guest.gone = guest.mind = undefined;
    this.look();
    return guest.id;
  }

  /** @param meant Whether they chose to go, rather than lost their connection. */
  depart(id: string, role: Role, meant: boolean): void {
    const guest = this.guests.get(id);
    if (!guest?.roles.delete(role)) return;
    guest.guidance.forget(role);
    this.letGo(guest);
    if (guest.roles.size) return;
    guest.gone = this.ticks;
    const apology = `${guest.name} is away, and I am standing in. What you write here will be waiting.`;
    if (guest.wantsStandIn) guest.mind = companion(this.seatOf(guest), apology);
    else if (meant) this.forget(guest);
    this.look();
  }

  has(id: string): boolean {
    return this.guests.has(id);
  }

  dress(id: string, character: string): void {
    this.guests.get(id)!.character = character;
  }

  /** Throws an InputError if the rules do not allow it. */
  act<Name extends Deed>(id: string, name: Name, message: Messages[Name], role: Role = 'page'): void {
    const guest = this.guests.get(id)!;
    const deeds: { [Each in Deed]: (message: Messages[Each]) => unknown } = {
      steer: (steering) => guest.guidance.note(role, steering, this.ticks),
      gesture: ({ name }) => (guest.once.gesture = name),
      say: ({ text }) => this.write(guest, (guest.once.say = text)),
      stature: ({ metres }) => this.resize(guest, metres),
      standIn: ({ wanted }) => (guest.wantsStandIn = wanted),
      take: ({ thing }) => take(this.world, id, thing),
      release: () => this.world.release(id, 'right'),
      pass: ({ to }) => pass(this.world, id, to),
      sit: ({ side }) => this.sit(id, side),
      lift: (lift) => this.chess.lift(id, lift),
      move: (move) => this.chess.move(id, move),
      arrange: (place) => this.puzzle.arrange(id, place),
      setDown: () => this.puzzle.setDown(id),
      help: ({ helping }) => (guest.helping = helping),
      restart: ({ game }) => (game === 'chess' ? this.chess.restart(id) : this.puzzle.restart()),
      ask: (request) => this.ask(id, request),
    };
    deeds[name](message);
  }

  tick(): RoomView {
    for (const guest of [...this.guests.values()]) {
      if (guest.mind) guest.guidance.note('page', guest.mind.next().value, this.ticks);
      else if (this.ticks - (guest.gone ?? this.ticks) > GRACE_TICKS) {
        this.forget(guest);
        continue;
      }
      const intention = guest.guidance.intend(this.world.actor(guest.id)!, this.ticks);
      this.world.steer(guest.id, { ...intention, ...guest.once });
      guest.once = {};
    }
    this.ticks++;
    for (const { source, text } of this.world.tick().sounds)
      if (text && !this.guests.has(source)) this.write(this.world.actor(source)!, text);
    return this.look();
  }

  private look(): RoomView {
    const { actors, things } = this.world.state;
    return (this.view = {
      tick: this.ticks,
      people: actors.map((actor) => this.personOf(actor)),
      things: things.filter(isPortable),
      chess: this.chess.view,
      puzzle: this.puzzle.view,
    });
  }

  private personOf({
    id,
    name,
    character,
    stature,
    x,
    z,
    heading,
    head,
    hands,
    gesture,
    speech,
  }: ActorState): Person {
    const guest = this.guests.get(id);
    const pose = guest?.guidance.pose ?? [];
    return {
      ...{ id, name, stature, x, z, heading, head, hands, gesture, speech, pose },
      character: guest?.character ?? character,
      kind: !guest || guest.autonomous || guest.mind ? 'autonomous' : pose.length ? 'participant' : 'guided',
      away: guest?.gone !== undefined,
      helping: guest?.helping ?? false,
    };
  }

  private enter(
    known: Pick<Guest, 'id' | 'name' | 'character' | 'key' | 'autonomous'>,
    place: Footing,
  ): Guest {
    const guest = { ...known, roles: new Set<Role>(), wantsStandIn: false, helping: false, once: {} };
    this.guests.set(guest.id, { ...guest, guidance: new Guidance() });
    this.embody(guest, place);
    return this.guests.get(guest.id)!;
  }

  /** A guest's senses are at the other end of the line. */
  private embody(
    { id, name, character }: Omit<Guest, 'guidance'>,
    { x, z, heading }: Footing,
    stature?: number,
  ): void {
    this.world.addActor(
      createActor(id, name, character, { x, z, heading, blind: true, deaf: true }),
      stature,
    );
  }

  private resize(guest: Guest, stature: number): void {
    const actor = this.world.actor(guest.id)!;
    if (Math.abs(actor.stature - stature) < 0.005) return;
    this.world.removeActor(guest.id);
    this.embody(guest, actor, stature);
    if (actor.hands.right.holds) this.world.give(actor.hands.right.holds, guest.id, 'right');
  }

  private clearSpot(wanted: Spot): Spot {
    return clearSpot(wanted, 0.55, this.world.state.things, this.world.state.actors);
  }

  /** In a full room, the one who has been away longest gives way. */
  private makeRoom(): void {
    const guests = [...this.guests.values()].filter(({ key }) => key);
    if (guests.length < MOST_GUESTS) return;
    const [longest] = guests.filter(({ gone }) => gone !== undefined).sort((a, b) => a.gone! - b.gone!);
    if (!longest) throw new InputError('The room', `it is full, with ${MOST_GUESTS} guests`);
    this.forget(longest);
  }

  private letGo({ id }: Guest): void {
    this.chess.putBack(id);
    this.puzzle.setDown(id);
  }

  private forget(guest: Guest): void {
    this.letGo(guest);
    this.sit(guest.id, null);
    this.world.removeActor(guest.id);
    this.guests.delete(guest.id);
    this.onForgotten(guest.id);
  }

  /** The companion gives its side to whoever wants it, and does not sit alone. */
  private sit(id: string, side: 'w' | 'b' | null): void {
    if (side && this.chess.sideOf(COMPANION) === side) this.chess.sit(COMPANION, null);
    this.chess.sit(id, side);
    const players = Object.values(this.chess.view.players);
    if (players.every((player) => !player || player === COMPANION)) this.chess.sit(COMPANION, null);
  }

  private ask(id: string, { game, wanted }: Messages['ask']): void {
    const [resident, side] = [this.guests.get(COMPANION)!, this.chess.sideOf(id)];
    if (game === 'chess') {
      if (!side) throw new InputError('Chess', 'take a side first');
      this.chess.sit(COMPANION, wanted ? (side === 'w' ? 'b' : 'w') : null);
      resident.helping &&= !wanted;
      return;
    }
    if (wanted && !side && this.chess.sideOf(COMPANION))
      throw new InputError(resident.name, 'it is playing chess');
    if (wanted) this.chess.sit(COMPANION, null);
    resident.helping = wanted;
  }

  private write({ id: from, name }: { id: string; name: string }, text: string): void {
    const line = { number: (this.lines.at(-1)?.number ?? 0) + 1, from, name, text };
    this.lines = [...this.lines.slice(1 - KEPT_LINES), line];
    this.onLine(line);
  }

  private seatOf({ id }: Guest): Seat {
    const current = (): RoomView => this.view;
    return {
      id,
      plan: this.plan,
      get view() {
        return current();
      },
      send: (name, message) => {
        try {
          this.act(id, name as Deed, message as Messages[Deed]);
        } catch (error) {
          // It is refused as any guest may be, and thinks again.
          if (!(error instanceof InputError)) throw error;
        }
      },
    };
  }
}
