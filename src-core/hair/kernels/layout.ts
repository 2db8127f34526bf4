// The memory layout that the hair kernels and their TypeScript driver agree on. Both compilers read this file.
// Strands go four abreast: a number is four floats, one for each strand of a group. Sizes are in bytes.

export const LANES = 4;
export const NUMBER = 16;
export const VECTOR = 48;
export const MATRIX = 144;

/** Below this lies the compiler's own data. */
export const HEADER = 4096;
export const WORKSPACE = 8192;
export const FIRST_FREE = 16384;

/** Words of the header. A vector takes three and a quaternion four. */
export enum Slot {
  Groups = 0,
  Segments = 1,
  Roots = 2,
  Records = 3,
  Sweep = 4,
  TimeStep = 5,
  Gravity = 6,
  Wind = 9,
  Drag = 12,
  Relaxation = 13,
  Friction = 14,
  /** A group that has been still for this many steps is passed over. With 0, none is. */
  Sleep = 15,
  /** The head at the start of a step, and how it moves during it. */
  HeadRotation = 16,
  HeadPosition = 20,
  HeadSpin = 23,
  HeadVelocity = 26,
  /** The address of each field's description, or 0. */
  HeadField = 29,
  BodyField = 30,
  Crowd = 31,
  CrowdOrigin = 32,
  CrowdCell = 35,
  Cling = 36,
  Pressure = 37,
  Packing = 38,
  /** The deceleration by dry friction among the hairs: at rest, and then sliding. */
  Stiction = 39,
  /** The trunk, in whose frame the body's field is. It has the same four parts as the head. */
  TrunkRotation = 41,
  TrunkPosition = 45,
  TrunkSpin = 48,
  TrunkVelocity = 51,
}

export const CROWD_SIDE = 40;

/** Words at the start of a distance field. Its samples follow, each a normal and a distance. */
export enum Field {
  Origin = 0,
  Cell = 3,
  Counts = 4,
  Samples = 8,
}

/** A group's roots, in the head's frame. */
export const ROOT_POSITION = 0;

/** The volume of the hairs that one point of the guide stands for. */
export const ROOT_BULK = 48;
/** One word for the whole group: the steps for which it has been still. */
export const ROOT_STILL = 64;
export const ROOT = 80;

/** A segment, the joint at its start and the point at its end. Forces are per unit of a segment's mass. */
export const POSITION = 0;
export const VELOCITY = 48;
export const FRAME = 96;
/** The turn from the frame before, at which the joint has no stress. */
export const REST = 160;
export const STIFFNESS = 224;
export const LENGTH = 272;
export const MASS = 288;
/** How far from a surface the point stays. */
export const MARGIN = 304;
/** A place in the head's frame, and 1 if the point is drawn to it. */
export const PIN = 320;
export const TENSION = 384;
export const PUSH = 400;
export const RECORD = 448;

/** What the sweep to the root leaves for the sweep back, for each segment of one group. */
export const INERTIA = 0;
export const MOMENTUM = 144;
export const EDGE = 192;
export const BY_VELOCITY = 240;
export const BY_SPIN = 384;
export const OWN_SPIN = 528;
export const SWEPT = 576;
