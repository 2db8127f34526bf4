// One implicit Euler step of chains of rigid segments with elastic joints. The unknowns are the segments' spins, so
// length is kept exactly. Their energy is quadratic and couples neighbours only, so one sweep from the tip and one back
// minimise it (a Riccati recursion, as in Featherstone's articulated bodies).
import {
  add,
  addDiagonal,
  addMatrix,
  addOuter,
  addVector,
  all,
  axesOf,
  compose,
  cross,
  dot,
  get,
  invert,
  mul,
  normalise,
  product,
  readSetting,
  row,
  scaleVector,
  set,
  setDiagonal,
  setting,
  times,
  timesFromLeft,
  transpose,
  word,
} from './algebra.as';
import {
  CONTACT_END,
  HEAD_AXES,
  HEAD_POSITION,
  HEAD_SPIN,
  HEAD_VELOCITY,
  TRUNK_AXES,
  TRUNK_POSITION,
  TRUNK_SPIN,
  TRUNK_VELOCITY,
  hold,
  stick,
  touch,
} from './contact.as';
import {
  BY_SPIN,
  BY_VELOCITY,
  EDGE,
  FRAME,
  INERTIA,
  LENGTH,
  MASS,
  MATRIX,
  MOMENTUM,
  NUMBER,
  OWN_SPIN,
  POSITION,
  PUSH,
  RECORD,
  REST,
  ROOT,
  ROOT_POSITION,
  ROOT_STILL,
  Slot,
  STIFFNESS,
  SWEPT,
  TENSION,
  VECTOR,
  VELOCITY,
} from './layout';

export { mingle } from './crowd.as';

// What lies beyond a point costs v'Av/2 + w'Bv + w'Cw/2 + a'v + c'w, for its velocity v and the spin w that leads to it.
const A = CONTACT_END;
const B = A + MATRIX;
const C = B + MATRIX;
const AXES = C + MATRIX;
const JOINT = AXES + MATRIX;
const INVERSE = JOINT + MATRIX;
const FIRST = INVERSE + MATRIX;
const SECOND = FIRST + MATRIX;
const LINEAR = SECOND + MATRIX;
const ANGULAR = LINEAR + VECTOR;
const TORQUE = ANGULAR + VECTOR;
const SPARE = TORQUE + VECTOR;
const OTHER = SPARE + VECTOR;
const SPEED = OTHER + VECTOR;
const SPIN = SPEED + VECTOR;
const POINT = SPIN + VECTOR;
const HEAD = POINT + VECTOR;
const TURN = HEAD + 4 * NUMBER;
const STRAIN = TURN + 4 * NUMBER;

/** Metres a second. Slower than this, a lock is held by the static friction of the hair around it. */
const STILL: f32 = 0.006;

/** The point's inertia and momentum, with gravity, the air and whatever it touches. */
function loadPoint(record: usize, swept: usize): void {
  const step = setting(Slot.TimeStep);
  const mass = get(record + MASS);
  const drag = mul(mul(step, mass), setting(Slot.Drag));
  const tangent = row(AXES, 2);
  setDiagonal(swept + INERTIA, add(mass, drag));
  addOuter(swept + INERTIA, tangent, f32x4.neg(drag));
  readSetting(SPARE, Slot.Gravity);
  addVector(SPARE, SPARE, record + PUSH, all(1));
  addVector(SPARE, record + VELOCITY, SPARE, step);
  scaleVector(swept + MOMENTUM, SPARE, mass);
  readSetting(SPARE, Slot.Wind);
  addVector(SPARE, SPARE, tangent, f32x4.neg(dot(SPARE, tangent)));
  addVector(swept + MOMENTUM, swept + MOMENTUM, SPARE, drag);
  hold(record, swept);
  if (word(Slot.Stiction)) stick(record, swept);
  if (word(Slot.HeadField)) touch(word(Slot.HeadField), true, record, swept);
  if (word(Slot.BodyField)) touch(word(Slot.BodyField), false, record, swept);
}

/** The joint's energy is f'Kf/2, for f twice the vector part of its turn away from rest. */
function loadJoint(record: usize, before: usize): void {
  const step = setting(Slot.TimeStep);
  compose(TURN, before, record + FRAME, -1);
  compose(STRAIN, record + REST, TURN, -1);
  const reach = mul(step, add(step, setting(Slot.Relaxation)));
  setDiagonal(JOINT, all(0));
  for (let axis = 0; axis < 3; axis++) {
    const stiffness = get(record + STIFFNESS, axis);
    set(SPARE, axis, mul(mul(add(step, step), stiffness), get(STRAIN, axis)));
    addOuter(JOINT, row(AXES, axis), mul(reach, stiffness));
  }
  cross(OTHER, SPARE, STRAIN);
  addVector(OTHER, OTHER, SPARE, get(STRAIN, 3));
  timesFromLeft(TORQUE, OTHER, AXES);
}

/** Each row, crossed with the edge from the left. */
function crossRows(out: usize, edge: usize, matrix: usize): void {
  cross(out, edge, matrix);
  cross(row(out, 1), edge, row(matrix, 1));
  cross(row(out, 2), edge, row(matrix, 2));
}

/** Takes the cost from the end of a segment to its start, and leaves the rule for its best spin. */
function eliminate(record: usize, swept: usize): void {
  const edge = swept + EDGE;
  const one = all(1);
  addMatrix(A, A, swept + INERTIA, one);
  addVector(LINEAR, LINEAR, swept + MOMENTUM, all(-1));

  // The end moves at v + w x e.
  crossRows(FIRST, edge, B);
  transpose(SECOND, FIRST);
  addMatrix(C, C, SECOND, one);
  crossRows(FIRST, edge, A);
  transpose(SECOND, FIRST);
  addMatrix(B, B, SECOND, one);
  crossRows(FIRST, edge, B);
  addMatrix(C, C, FIRST, one);
  cross(SPARE, edge, LINEAR);
  addVector(ANGULAR, ANGULAR, SPARE, one);

  // Tension straightens a strand, too stiffly to be explicit (Tournier et al. 2015's geometric stiffness).
  const taut = mul(mul(setting(Slot.TimeStep), get(record + TENSION)), get(record + LENGTH));
  addDiagonal(C, taut);
  addOuter(C, row(AXES, 2), f32x4.neg(taut));

  addMatrix(FIRST, C, JOINT, one);
  invert(INVERSE, FIRST);
  transpose(FIRST, B);
  product(swept + BY_VELOCITY, FIRST, INVERSE);
  product(swept + BY_SPIN, JOINT, INVERSE);
  times(OTHER, INVERSE, TORQUE);
  times(SPARE, INVERSE, ANGULAR);
  addVector(swept + OWN_SPIN, SPARE, OTHER, one);

  // Written as products, since the usual differences lose a stiff joint in single precision.
  times(ANGULAR, JOINT, SPARE);
  times(SPARE, C, OTHER);
  addVector(ANGULAR, ANGULAR, SPARE, all(-1));
  times(SPARE, FIRST, swept + OWN_SPIN);
  addVector(LINEAR, LINEAR, SPARE, all(-1));
  product(SECOND, swept + BY_VELOCITY, FIRST);
  addMatrix(A, A, SECOND, all(-1));
  product(B, swept + BY_SPIN, FIRST);
  product(FIRST, swept + BY_SPIN, C);
  transpose(C, FIRST);
  addMatrix(C, C, FIRST, one);
  addMatrix(C, C, C, all(-0.5));
}

function stepGroup(root: usize, records: usize, segments: i32): void {
  const step = setting(Slot.TimeStep);
  const sweep = word(Slot.Sweep);

  memory.fill(A, 0, 3 * MATRIX);
  memory.fill(LINEAR, 0, 2 * VECTOR);
  for (let index = segments - 1; index >= 0; index--) {
    const record = records + index * RECORD;
    const swept = sweep + index * SWEPT;
    axesOf(AXES, record + FRAME);
    scaleVector(swept + EDGE, row(AXES, 2), get(record + LENGTH));
    loadPoint(record, swept);
    loadJoint(record, index ? record - RECORD + FRAME : HEAD);
    eliminate(record, swept);
  }

  timesFromLeft(POINT, root + ROOT_POSITION, HEAD_AXES);
  cross(SPEED, HEAD_SPIN, POINT);
  addVector(SPEED, SPEED, HEAD_VELOCITY, all(1));
  addVector(POINT, POINT, HEAD_POSITION, all(1));
  addVector(POINT, POINT, SPEED, step);
  scaleVector(SPIN, HEAD_SPIN, all(1));
  for (let index = 0; index < segments; index++) {
    const record = records + index * RECORD;
    const swept = sweep + index * SWEPT;
    timesFromLeft(SPARE, SPIN, swept + BY_SPIN);
    timesFromLeft(OTHER, SPEED, swept + BY_VELOCITY);
    addVector(SPIN, SPARE, OTHER, all(-1));
    addVector(SPIN, SPIN, swept + OWN_SPIN, all(-1));
    cross(SPARE, SPIN, swept + EDGE);
    addVector(SPEED, SPEED, SPARE, all(1));
    scaleVector(record + VELOCITY, SPEED, all(1));

    scaleVector(TURN, SPIN, mul(step, all(0.5)));
    set(TURN, 3, all(1));
    compose(STRAIN, TURN, record + FRAME, 1);
    normalise(record + FRAME, STRAIN);
    axesOf(AXES, record + FRAME);
    addVector(POINT, POINT, row(AXES, 2), get(record + LENGTH));
    scaleVector(record + POSITION, POINT, all(1));
  }

  // The impulse that each segment passed on, for the next step's geometric stiffness.
  scaleVector(OTHER, SPEED, all(0));
  let fastest = all(0);
  for (let index = segments - 1; index >= 0; index--) {
    const record = records + index * RECORD;
    const swept = sweep + index * SWEPT;
    fastest = f32x4.pmax(fastest, dot(record + VELOCITY, record + VELOCITY));
    times(SPARE, swept + INERTIA, record + VELOCITY);
    addVector(OTHER, OTHER, swept + MOMENTUM, all(1));
    addVector(OTHER, OTHER, SPARE, all(-1));
    set(record + TENSION, 0, f32x4.pmax(f32x4.div(dot(OTHER, swept + EDGE), get(record + LENGTH)), all(0)));
  }
  const moves = v128.any_true(f32x4.gt(fastest, all(STILL * STILL)));
  store<u32>(root + ROOT_STILL, moves ? 0 : load<u32>(root + ROOT_STILL) + 1);
}

/** Gives the number of groups that were awake. */
export function step(): i32 {
  readSetting(TURN, Slot.TrunkRotation);
  set(TURN, 3, setting(Slot.TrunkRotation, 3));
  axesOf(TRUNK_AXES, TURN);
  readSetting(TRUNK_POSITION, Slot.TrunkPosition);
  readSetting(TRUNK_SPIN, Slot.TrunkSpin);
  readSetting(TRUNK_VELOCITY, Slot.TrunkVelocity);
  readSetting(HEAD, Slot.HeadRotation);
  set(HEAD, 3, setting(Slot.HeadRotation, 3));
  axesOf(HEAD_AXES, HEAD);
  readSetting(HEAD_POSITION, Slot.HeadPosition);
  readSetting(HEAD_SPIN, Slot.HeadSpin);
  readSetting(HEAD_VELOCITY, Slot.HeadVelocity);
  const segments = <i32>word(Slot.Segments);
  let awake = 0;
  for (let group = 0; group < <i32>word(Slot.Groups); group++) {
    const root = word(Slot.Roots) + group * ROOT;
    if (word(Slot.Sleep) && load<u32>(root + ROOT_STILL) >= <u32>word(Slot.Sleep)) continue;
    stepGroup(root, word(Slot.Records) + group * segments * RECORD, segments);
    awake++;
  }
  return awake;
}
