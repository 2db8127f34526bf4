import { Vector3 } from 'three';
import type { PosedJoint } from '../../body/pose';
import type { Prop } from '../../document/prop';
import { clipDuration, FRAME_TIME, frameOf, recordClip, sampleClip, type Clip } from '../clip';
import {
  copyPosture,
  footingOf,
  placeJoints,
  standingPosture,
  turnAboutVertical,
  type Posture,
} from '../posture';
import type { Rig } from '../rig';
import { fromRotationVector } from '../rotation-vector';
import { Contacts } from './contacts';
import { forwardDynamics, type JointLoad } from './forward';
import { JointTissue } from './joints';
import { linksOf, stateOf, velocityAt, type Acceleration, type Link, type LinkState } from './links';
import { scaling } from './matrices';
import { Obstacles } from './obstacles';
import type { Dynamics } from './schema';
import { shapesOf } from './shapes';

const STEPS_A_FRAME = 4;
const STEP = FRAME_TIME / STEPS_A_FRAME;
/** Radians a second. Nothing human turns faster, and a step could not follow it. */
const FASTEST_SPIN = 50;

/** What the free part of a body starts from, and is carried by. */
export interface Surroundings {
  /** The motion beneath, for as long as the simulation is to run. */
  beneath: Clip;
  /** Its posture a frame before that, which gives the first velocities. */
  before: Posture;
  props: readonly Prop[];
  /** A torque for a joint to exert, in the scene's axes, besides that of its tissue. */
  drive?(joint: string, time: number): Vector3;
}

/** A body, or one branch of it, under gravity. The rest goes on as the motion beneath has it. */
class Ragdoll {
  private readonly whole: Link[];
  private readonly links: Link[];
  private readonly tissues: (JointTissue | undefined)[];
  private readonly contacts: Contacts;
  private readonly start: Posture;
  /** The joint that the branch hangs from, or -1. */
  private readonly anchor: number;
  /** The free links, and all of the rig's joints as they are beneath. */
  private readonly states: LinkState[];
  private carriers: LinkState[];
  private time = 0;

  constructor(
    private readonly rig: Rig,
    settings: Omit<Dynamics, 'kind' | 'duration'>,
    private readonly surroundings: Surroundings,
  ) {
    const links = (this.links = linksOf(rig, settings.joint));
    this.whole = linksOf(rig);
    this.start = frameOf(surroundings.beneath, 0);
    this.anchor = rig.joints[links[0].joint].parent;
    this.carriers = this.carriersAt(this.start, placeJoints(rig, surroundings.before), FRAME_TIME);
    this.states = links.map(({ joint }) => copyOf(this.carriers[joint]));
    if (this.anchor < 0) this.topple(settings.push);
    this.hangLinks();
    this.tissues = links.map(({ joint }) =>
      joint ? new JointTissue(rig, links, joint, this.start, settings) : undefined,
    );
    this.contacts = new Contacts(
      this.whole,
      shapesOf(rig, this.whole, this.start),
      this.whole.map(({ joint }) => links.findIndex((link) => link.joint === joint)),
      [this.start, standingPosture(rig)]
        .map((posture) => placeJoints(rig, posture))
        .map((placed) => this.whole.map(({ joint }) => placed[joint])),
      rig.floor,
      new Obstacles(surroundings.props),
    );
  }

  /** Joints of the branch that are no link, such as fingers, stay as they started. */
  get posture(): Posture {
    const posture = copyPosture(this.start);
    this.links.forEach(({ joint }, index) => {
      const { rotation } = this.states[index];
      posture.rotations[joint] =
        this.tissues[index]?.within(this.parentOf(index).rotation, rotation) ?? rotation.clone();
    });
    if (this.anchor < 0)
      posture.shift.copy(this.states[0].position).sub(new Vector3(...this.rig.joints[0].position));
    return posture;
  }

  /** Semi-implicit Euler: velocities first, and then places by the new velocities. */
  step(): void {
    const { links, states } = this;
    const wanted = sampleClip(this.surroundings.beneath, this.time + STEP);
    const next = this.anchor < 0 ? this.carriers : this.carriersAt(wanted, this.carriers, STEP);
    const joints = links.map(({ joint }, index): JointLoad => {
      const load = this.tissues[index]?.load(
        this.parentOf(index),
        states[index],
        wanted.rotations[joint],
        STEP,
      );
      const driven = this.surroundings.drive?.(this.rig.joints[joint].name, this.time);
      if (driven) load?.torque.add(driven);
      return load ?? { torque: new Vector3(), resistance: scaling(0) };
    });
    const points = this.contacts.loads(this.wholeStates(), STEP);
    const accelerations = forwardDynamics(links, states, joints, points, this.baseAcceleration(next));
    states[0].position.addScaledVector(
      states[0].velocity.addScaledVector(accelerations[0].linear, STEP),
      STEP,
    );
    states.forEach(({ spin, rotation }, index) => {
      spin.addScaledVector(accelerations[index].angular, STEP).clampLength(0, FASTEST_SPIN);
      rotation.premultiply(fromRotationVector(spin.clone().multiplyScalar(STEP))).normalize();
    });
    this.hangLinks();
    this.carriers = next;
    this.time += STEP;
  }

  /** A shove tips the body about the floor beneath it. @param speed That of the root. */
  private topple(speed: number): void {
    const [root] = this.states;
    const facing = turnAboutVertical(footingOf(this.rig, this.start).heading);
    const height = Math.max(root.position.y - this.rig.floor, this.rig.stature / 2);
    root.velocity.add(new Vector3(0, 0, speed).applyQuaternion(facing));
    for (const { spin } of this.states) spin.add(new Vector3(speed / height, 0, 0).applyQuaternion(facing));
  }

  private baseAcceleration(next: LinkState[]): Acceleration | undefined {
    if (this.anchor < 0) return undefined;
    return {
      linear: next[this.links[0].joint].velocity.clone().sub(this.states[0].velocity).divideScalar(STEP),
      angular: next[this.anchor].spin.clone().sub(this.carriers[this.anchor].spin).divideScalar(STEP),
    };
  }

  private carriersAt(posture: Posture, before: readonly PosedJoint[], seconds: number): LinkState[] {
    return placeJoints(this.rig, posture).map((now, joint) => stateOf(before[joint], now, seconds));
  }

  private parentOf(link: number): LinkState {
    return this.states[this.links[link].parent] ?? this.carriers[this.anchor];
  }

  private wholeStates(): LinkState[] {
    return this.whole.map(
      ({ joint }) =>
        this.states[this.links.findIndex((link) => link.joint === joint)] ?? this.carriers[joint],
    );
  }

  /** Each link's joint is where its parent has it. */
  private hangLinks(): void {
    this.links.forEach(({ parent, offset }, index) => {
      if (parent < 0) return;
      const arm = offset.clone().applyQuaternion(this.states[parent].rotation);
      this.states[index].velocity = velocityAt(this.states[parent], arm);
      this.states[index].position = arm.add(this.states[parent].position);
    });
  }
}

function copyOf({ position, rotation, velocity, spin }: LinkState): LinkState {
  return {
    position: position.clone(),
    rotation: rotation.clone(),
    velocity: velocity.clone(),
    spin: spin.clone(),
  };
}

/** Lets a branch or the whole body go. The clip says nothing of the other joints but how they started. */
export function simulate(
  rig: Rig,
  settings: Omit<Dynamics, 'kind' | 'duration'>,
  surroundings: Surroundings,
): Clip {
  const ragdoll = new Ragdoll(rig, settings, surroundings);
  return recordClip(rig, clipDuration(surroundings.beneath), (time) => {
    for (let step = 0; time > 0 && step < STEPS_A_FRAME; step++) ragdoll.step();
    return ragdoll.posture;
  });
}
