import { Line3, Vector3 } from 'three';
import type { Vector } from '../geometry/mesh';
import { sides, type Side } from '../motion/rig';
import { random } from '../random';
import { Agent } from './agent';
import type { Behaviour } from './behaviour';
import { builtInBehaviours } from './behaviours';
import { moveActor, standingActor } from './motor';
import type { Actor, Thing } from './schema';
import { HAND_RADIUS } from './senses/touch';
import { Solid } from './solid';
import { distanceBetween, eyeOf, fromActor, isBarrier, isPortable, TICK, TICKS_A_SECOND } from './state';
import type { ActorState, Intention, SoundEvent, ThingState, WorldState } from './state';
import { fall, fly, inHand, RACKET_LENGTH } from './things';
import { secondsOfTone } from './tones';

export const USUAL_STATURE = 1.7;
/** A ball that passes this near the middle of a racket's head is struck. */
const SWEET_SPOT = 0.2;
/** The most by which each part of a stroke's velocity is off, as a share of its speed; and the hardest stroke. */
const [STROKE_ERROR, HARDEST_STROKE] = [0.015, 30];

export interface WorldSetup {
  seed: number;
  actors: readonly (Actor & { stature?: number })[];
  things: readonly Thing[];
  /** Besides the built-in ones, which they replace by name. */
  behaviours?: readonly Behaviour[];
}

/** The behavioural loop of the paper: all perceive and choose, and then all act. The same setup gives the same play. */
export class World {
  state: WorldState = { time: 0, actors: [], things: [], sounds: [] };
  readonly agents = new Map<string, Agent>();
  private ticks = 0;
  private readonly steered = new Map<string, Intention>();
  private readonly sources = new Map<string, { sound: NonNullable<Thing['sound']>; next: number }>();
  private readonly solids = new WeakMap<ThingState, Solid>();
  private readonly behaviours: Behaviour[];

  constructor(private readonly setup: WorldSetup) {
    this.behaviours = [...(setup.behaviours ?? []), ...builtInBehaviours];
    for (const thing of setup.things) this.addThing(thing);
    for (const actor of setup.actors) this.addActor(actor, actor.stature);
  }

  actor(id: string): ActorState | undefined {
    return this.state.actors.find((each) => each.id === id);
  }

  thing(id: string): ThingState | undefined {
    return this.state.things.find((each) => each.id === id);
  }

  /** One that is there already keeps its body and what it holds, and gets a new mind with these tasks. */
  addActor(actor: Actor, stature = USUAL_STATURE): void {
    const present = this.actor(actor.id);
    const state = present ?? standingActor(actor, stature);
    this.agents.set(actor.id, new Agent(actor, state, this.setup.seed, this.behaviours));
    if (present) return;
    this.state = { ...this.state, actors: [...this.state.actors, state] };
    if (actor.holds) this.give(actor.holds, actor.id, 'right');
  }

  /** What it held drops. */
  removeActor(id: string): void {
    for (const side of sides) this.release(id, side);
    this.state = { ...this.state, actors: this.state.actors.filter((each) => each.id !== id) };
    this.agents.delete(id);
    this.steered.delete(id);
  }

  /** It replaces one of the same id, unless that is in a hand. */
  addThing({ sound, media: _, ...thing }: Thing): void {
    if (this.thing(thing.id)?.holder) return;
    const state: ThingState = { ...thing, velocity: [0, 0, 0] };
    if (this.thing(thing.id)) this.replaceThing(state);
    else this.state = { ...this.state, things: [...this.state.things, state] };
    if (sound) this.sources.set(thing.id, { sound, next: this.state.time + sound.start });
  }

  /**
   * Guides an actor from outside, in place of its behaviours, which wait until it is given no intention. The
   * intention stands until the next; what it says and its gesture happen once. A guided actor still perceives.
   */
  steer(id: string, intention: Intention | undefined): void {
    const { say, gesture } = this.steered.get(id) ?? {};
    if (intention)
      this.steered.set(id, {
        ...intention,
        say: intention.say ?? say,
        gesture: intention.gesture ?? gesture,
      });
    else this.steered.delete(id);
  }

  /** Puts a thing in a hand, wherever it is. False if it is fixed or someone has it, or the hand is full. */
  give(thingId: string, actorId: string, side: Side): boolean {
    const [thing, actor] = [this.thing(thingId), this.actor(actorId)];
    if (!thing || !actor || !isPortable(thing) || thing.holder || actor.hands[side].holds) return false;
    const tool = thing.role === 'racket' ? RACKET_LENGTH : 0;
    const { at } = actor.hands[side];
    const girth = tool ? 0 : this.solidOf(thing).half[0];
    const hand = { at: [at[0], at[1], at[2] + tool] as Vector, reach: 1, tool, holds: thingId, girth };
    const holder = { ...actor, hands: { ...actor.hands, [side]: hand } };
    this.replaceActor(holder);
    this.replaceThing({ ...inHand(thing, holder, side), velocity: [0, 0, 0] });
    return true;
  }

  release(actorId: string, side: Side): void {
    const actor = this.actor(actorId);
    if (!actor?.hands[side].holds) return;
    const { holds, ...hand } = actor.hands[side];
    const { holder: _, ...thing } = this.thing(holds)!;
    this.replaceActor({ ...actor, hands: { ...actor.hands, [side]: { ...hand, tool: 0, girth: 0 } } });
    this.replaceThing(thing);
  }

  tick(): WorldState {
    const before = this.state;
    const [things, people] = [
      before.things.map((thing) => this.solidOf(thing)),
      before.actors.map(Solid.ofActor),
    ];
    const barriers = things.filter(({ label }) => isBarrier(label));
    const [solids, inTheWay] = [things.concat(people), people.concat(barriers)];

    const intentions = before.actors.map((actor) => {
      const agent = this.agents.get(actor.id)!;
      agent.perceive(actor, before.time, before.sounds, solids, barriers);
      const steered = this.steered.get(actor.id);
      if (steered) this.steered.set(actor.id, { ...steered, say: undefined, gesture: undefined });
      return steered ?? agent.choose();
    });

    const time = ++this.ticks / TICKS_A_SECOND;
    const actors = before.actors.map((actor, index) =>
      moveActor(actor, intentions[index], inTheWay, this.agents.get(actor.id)!.actor.fieldOfView, time),
    );
    const sounds = actors.flatMap((actor, index) => this.soundsOf(actor, before.actors[index], time));
    const moved = before.things.map((thing) => this.moveThing(thing, actors, intentions, barriers, sounds));
    this.state = { time, actors, things: moved, sounds };
    actors.forEach(({ id }, index) => this.useHands(id, intentions[index]));
    for (const [id, source] of this.sources) {
      if (source.next > time) continue;
      const { sound, next: start } = source;
      const { position } = this.thing(id)!;
      sounds.push({
        source: id,
        kind: sound.kind,
        position,
        start,
        duration: secondsOfTone(sound),
        level: sound.level,
      });
      source.next += sound.period;
    }
    return this.state;
  }

  private solidOf(thing: ThingState): Solid {
    if (!this.solids.has(thing)) this.solids.set(thing, Solid.ofThing(thing));
    return this.solids.get(thing)!;
  }

  private replaceActor(next: ActorState): void {
    this.state = {
      ...this.state,
      actors: this.state.actors.map((each) => (each.id === next.id ? next : each)),
    };
  }

  private replaceThing(next: ThingState): void {
    this.state = {
      ...this.state,
      things: this.state.things.map((each) => (each.id === next.id ? next : each)),
    };
  }

  private soundsOf(actor: ActorState, before: ActorState, start: number): SoundEvent[] {
    const { id: source, speech, gait, x, z } = actor;
    const sounds: SoundEvent[] = [];
    if (speech && speech !== before.speech) {
      const { voice } = this.agents.get(source)!.actor;
      sounds.push({ ...speech, source, kind: 'speech', position: eyeOf(actor), level: 66, voice });
    }
    if (gait.stepping && gait.phase % 0.5 < before.gait.phase % 0.5)
      sounds.push({ source, kind: 'step', position: [x, 0.05, z], start, duration: 0.1, level: 42 });
    return sounds;
  }

  private useHands(id: string, { hold }: Intention): void {
    for (const side of hold ? sides : []) {
      if (hold![side] === null) this.release(id, side);
      const [thing, actor] = [this.thing(hold![side] ?? ''), this.actor(id)!];
      const palm = fromActor(actor, actor.hands[side].at);
      if (thing && distanceBetween(this.solidOf(thing).nearestTo(palm), palm) <= HAND_RADIUS)
        this.give(thing.id, id, side);
    }
  }

  private moveThing(
    thing: ThingState,
    actors: ActorState[],
    intentions: Intention[],
    barriers: Solid[],
    sounds: SoundEvent[],
  ): ThingState {
    if (!isPortable(thing)) return thing;
    const holder = actors.find(({ id }) => id === thing.holder);
    if (holder) return inHand(thing, holder, holder.hands.left.holds === thing.id ? 'left' : 'right');
    if (thing.role !== 'ball') return fall(thing, this.solidOf(thing), barriers);

    const { ball, impact } = fly(thing, this.solidOf(thing).half[1], barriers);
    const sound = { source: ball.id, position: ball.position, start: this.ticks * TICK, duration: 0.12 };
    if (impact) sounds.push({ ...sound, kind: 'bounce', level: 50 + 20 * Math.log10(impact) });
    const flight = new Line3(new Vector3(...thing.position), new Vector3(...ball.position));
    for (const [index, { strike }] of intentions.entries()) {
      const actor = actors[index];
      const hand = [actor.hands.right, actor.hands.left].find(({ tool }) => tool);
      if (!strike || !hand) continue;
      const [head, stroke] = [new Vector3(...fromActor(actor, hand.at)), new Vector3(...strike)];
      const nearest = flight.distanceSq()
        ? flight.closestPointToPoint(head, true, new Vector3())
        : flight.end;
      // One that already goes that way has just been struck.
      const leaving = stroke.dot(new Vector3(...ball.velocity)) > stroke.lengthSq() / 2;
      if (leaving || nearest.distanceTo(head) > SWEET_SPOT) continue;
      const error = STROKE_ERROR * stroke.clampLength(0, HARDEST_STROKE).length();
      const velocity = stroke
        .toArray()
        .map((part, axis) => part + error * (2 * random(this.setup.seed, 3 * this.ticks + axis) - 1));
      sounds.push({ ...sound, source: actor.id, kind: 'stroke', level: 76 });
      return { ...ball, position: nearest.toArray(), velocity: velocity as Vector };
    }
    return ball;
  }
}
