import type { TriangleMesh, Vector } from '../geometry/mesh';
import type { ClothMaterial } from './material';

/** Seconds in one frame of simulation. */
export const FRAME = 1 / 60;

/**
 * Cut panels, meshed. No vertex is shared between panels: sewing joins them inside the solver, which
 * then reports exactly the same position for the two ends of a stitch.
 */
export interface ClothMesh {
  /** Pattern coordinates in metres, two a vertex. The warp runs along the second axis. */
  flat: Float32Array;
  /** Anticlockwise seen from the right side of the fabric; in `flat` they may wind either way. */
  triangles: Uint32Array;
  /** Pairs of vertices that are sewn together. */
  stitches: Uint32Array;
}

/** A side of the mesh that is pressed to an angle: positive makes a ridge on the right side. */
export interface Crease {
  from: number;
  to: number;
  angle: number;
}

/** A side of the mesh that elastic draws in to a length. */
export interface Gather {
  from: number;
  to: number;
  length: number;
}

/** What a cloth is made of, and what has been done to it. */
export interface MakeUp {
  material: ClothMaterial;
  /** Other materials, and for each triangle 0 for `material` or one more than the index of its own. */
  patches?: { materials: ClothMaterial[]; ofTriangle: Uint16Array };
  creases?: Crease[];
  gathers?: Gather[];
  /** Vertices held as in a clamp, which fixes the slope too. */
  clamped?: Uint32Array;
  /** Vertices whose stitches wait until all the others are shut. */
  sewnLast?: Uint32Array;
}

export interface Cloth extends MakeUp {
  id: string;
  mesh: ClothMesh;
  positions: Float32Array;
  /** False while any stitch is open: elastics then pull those shut, and the panels merge. */
  sewn: boolean;
}

/** A body or a prop: cloth stays outside it. */
export interface Collider extends TriangleMesh {
  id: string;
  /** Scales the fabric's own friction; 1 if absent. */
  grip?: number;
  /** Scales it again, at each vertex. */
  grips?: Float32Array;
}

export interface ClothPoint {
  cloth: string;
  vertex: number;
}

/** One end of an elastic: on a cloth, on a collider (which it follows), or fixed in space. */
export type Anchor = ClothPoint | { collider: string; vertex: number } | { position: Vector };

export interface Pin extends ClothPoint {
  id: string;
  position: Vector;
}

export interface Elastic {
  id: string;
  from: Anchor;
  to: Anchor;
  /** Slack below this length. */
  length: number;
  /** N/m. */
  stiffness: number;
}

/** A tool's push on one place of a cloth, which slackens as the cloth gives way. */
export interface Press {
  cloth: string;
  /** The place, as a weighted sum of vertices. */
  shares: { vertex: number; weight: number }[];
  /** The force in N while that place is at `point`, and the N/m by which it falls. */
  point: Vector;
  force: Vector;
  stiffness: number;
}

/** Thumb and finger, closed on a place of a cloth. */
export interface Pinch extends Pick<Press, 'cloth' | 'shares'> {
  /** A spring of so many N/m draws that place to `target`, with `strength` newtons at most. */
  target: Vector;
  stiffness: number;
  strength: number;
  /** The fingers close along this unit vector, and squeeze the cloth between them into a plane. */
  axis: Vector;
}

export interface Environment {
  gravity: Vector;
  /** Air velocity in m/s. */
  wind: Vector;
  /** kg/m3; 0 is a vacuum. */
  airDensity: number;
  /** Height of an endless floor, or null for none. */
  floor: number | null;
}

/** Live takes longer and rougher steps, to keep up with the clock. */
export type Quality = 'live' | 'high';

/** Seconds in a frame of playback. */
export const frameTimes: Record<Quality, number> = { live: 2 * FRAME, high: FRAME };

/** What two hands do to a whole cloth. */
export type Handiwork =
  | { kind: 'throw'; velocity: Vector }
  /** Turns the lesser part of cloth that lies flat over a line. */
  | { kind: 'fold'; from: Vector; to: Vector }
  | { kind: 'crumple'; seed: number };

export type ClothEdit =
  /** Adds a cloth, or replaces the one with the same id. It starts at rest, unless it has velocities. */
  | { type: 'setCloth'; cloth: Cloth; velocities?: Float32Array }
  | { type: 'removeCloth'; id: string }
  | ({ type: 'setMaterial'; id: string } & Pick<MakeUp, 'material' | 'patches'>)
  /** Adds or replaces a collider at once. Cloth left a little inside it is pushed out. */
  | { type: 'setCollider'; collider: Collider }
  /** Moves a collider's vertices there over `duration` seconds, or, unless `punctual`, slower to spare the cloth. */
  | { type: 'moveCollider'; id: string; positions: Float32Array; duration?: number; punctual?: boolean }
  | { type: 'removeCollider'; id: string }
  | { type: 'setPins'; pins: Pin[] }
  | { type: 'setElastics'; elastics: Elastic[] }
  /** Pulls the cloth around a vertex towards a target with a hand's strength; repeat it to drag. */
  | { type: 'grab'; point: ClothPoint; target: Vector }
  | { type: 'release' }
  | { type: 'handle'; id: string; work: Handiwork }
  /** It lasts until the next one; null ends it. */
  | { type: 'press'; press: Press | null }
  | { type: 'pinch'; pinch: Pinch | null }
  | { type: 'setEnvironment'; environment: Partial<Environment> }
  /** Puts cloths back as a snapshot has them, at rest. */
  | { type: 'restore'; snapshot: ClothSnapshot };

export interface ClothState {
  id: string;
  positions: Float32Array;
  sewn: boolean;
}

export type ClothSnapshot = ClothState[];

export interface StepReport {
  /** Simulated seconds so far. */
  time: number;
  /** Gravity is off while sewing; `settling` follows, damped, until the new garment has come down. */
  phase: 'sewing' | 'settling' | 'moving' | 'resting';
  /** How far the seams have closed, from 0 to 1. */
  sewingProgress: number;
  /** The fastest vertex, in m/s. */
  speed: number;
  /** Whether a collider is still on its way to where it was sent. */
  collidersMoving: boolean;
  /** Things to tell the user, such as a return to the last good state. */
  notices: string[];
}

export interface ClothStatistics {
  vertices: number;
  triangles: number;
  /** Edges that pass through cloth, and points that lie inside a collider. */
  crossings: number;
  penetrations: number;
}

export interface ClothQueries {
  statistics: { request: null; answer: ClothStatistics };
  /** The edits that let a new solver carry on from here. Open seams start again from their present width. */
  state: { request: null; answer: ClothEdit[] };
}

/** Every back end has this interface. Calls take effect in the order in which they are made. */
export interface ClothSolver {
  /** Advances by one frame, 1/60 s in high quality unless told. A resting solver still steps: the caller may stop asking. */
  step(duration?: number, quality?: Quality): Promise<StepReport>;
  edit(edit: ClothEdit): Promise<void>;
  query<Kind extends keyof ClothQueries>(
    kind: Kind,
    request: ClothQueries[Kind]['request'],
  ): Promise<ClothQueries[Kind]['answer']>;
  snapshot(): Promise<ClothSnapshot>;
  /** While a haptic loop runs, a solver that would keep every core busy gives one up. */
  leaveCore(leave: boolean): Promise<void>;
  dispose(): void;
}
