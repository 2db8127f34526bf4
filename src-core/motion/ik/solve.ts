import { MathUtils, type Vector3 } from 'three';
import { solveSymmetric } from '../../metaballs/least-squares';
import type { Posture } from '../posture';
import type { Rig } from '../rig';
import { balanceTask, massShares, tasksOf, type Goal, type Task } from './goal';
import { Linkage, type Freedom } from './linkage';

export interface IkOptions {
  /** The joints that may turn, if not all. With the root among them it may shift too. */
  joints?: readonly number[];
  /** By joint, in place of `stiffnessOf`. */
  stiffness?: readonly number[];
  /** Of the root's shift, per square metre as a joint's is per square radian. `Infinity` holds it. */
  shiftStiffness?: number;
  /** What the joints are drawn to, as far as the goals leave them free. Without it, the start. */
  reference?: Posture;
  /** A place that the centre of mass stays over, unless a goal needs otherwise. */
  balance?: Vector3;
  iterations?: number;
}

export interface IkResult {
  posture: Posture;
  /** For each goal, how far it is from being met, in metres; a radian counts as 15 cm. */
  misses: number[];
}

// prettier-ignore
const STIFFNESS: [RegExp, number][] = [
  [/Hand$/, 1.5], [/Shoulder$/, 8], [/^(neck|head)$/, 3], [/^(spine|chest|upperChest)$/, 50], [/Leg$|Foot$/, 2],
];
const ROOT_STIFFNESS = 60;
const SHIFT_STIFFNESS = 400;
/** The most that a goal of weight 1 pulls with, in stiffness per metre. It outdoes every joint. */
const PULL = 2000;
const BALANCE_WEIGHT = 0.15;
/** In metres. An error well below this counts as none. */
const SLACK = 1e-4;
/** In radians or metres, for one iteration. */
const LONGEST_STEP = 0.35;
const SETTLED = 2e-4;
/** A straight hinge has no first-order way to shorten its limb, so the search starts from this bend. */
const FIRST_BEND = 0.15;

/** An arm moves before the spine, and the spine before the pelvis. A creature's joints stiffen with what they carry. */
export function stiffnessOf({ joints, isHumanoid }: Rig): number[] {
  const carried = joints.map(() => 1);
  for (let joint = joints.length - 1; joint > 0; joint--) carried[joints[joint].parent] += carried[joint];
  return joints.map(({ name, parent }, joint) => {
    if (parent < 0) return ROOT_STIFFNESS;
    if (!isHumanoid) return Math.min(carried[joint], ROOT_STIFFNESS / 2);
    return STIFFNESS.find(([names]) => names.test(name))?.[1] ?? 1;
  });
}

/** The given joints and all that they hang from, parents first. */
export function withAncestors({ joints }: Rig, ends: readonly number[]): number[] {
  const found = new Set<number>();
  for (const end of ends) for (let joint = end; joint >= 0; joint = joints[joint].parent) found.add(joint);
  return [...found].sort((a, b) => a - b);
}

/** One equation: the freedoms' changes, weighed by `row`, should come to `error`. It gives by `compliance` per unit of force. */
interface Equation {
  row: Float64Array;
  error: number;
  compliance: number;
}

const distanceOf = ({ directions }: Task, error: Vector3): number =>
  Math.hypot(...directions.map((direction) => direction.dot(error)));

function equationsOf(task: Task, count: number): Equation[] {
  const error = task.error();
  // Reweighting by the distance makes the cost linear in it: an exact penalty, so that weights are priorities.
  const compliance = Math.hypot(distanceOf(task, error), SLACK) / (PULL * task.weight);
  return task.directions.map((direction) => {
    const row = new Float64Array(count);
    task.addRow(direction, row);
    return { row, error: direction.dot(error), compliance };
  });
}

/** Weighted damped least squares, f = (J C Jᵀ + D)⁻¹ (e − J z), for the step z + C Jᵀ f. */
function forcesFor(equations: Equation[], give: Float64Array, drift: Float64Array): Float64Array {
  const size = equations.length;
  const [matrix, right] = [new Float64Array(size * size), new Float64Array(size)];
  equations.forEach(({ row, error, compliance }, i) => {
    right[i] = error;
    matrix[i * size + i] = compliance;
    for (let k = 0; k < row.length; k++) {
      if (row[k] === 0) continue;
      right[i] -= row[k] * drift[k];
      for (let j = 0; j <= i; j++) matrix[i * size + j] += row[k] * give[k] * equations[j].row[k];
    }
  });
  return solveSymmetric(matrix, right);
}

/** A freedom that would pass a limit is held at it, and the others are solved again (Baerlocher and Boulic 2004). */
function limitedStep(
  freedoms: Freedom[],
  equations: Equation[],
  damping: Float64Array,
): { step: Float64Array; forces: Float64Array } {
  const give = damping.map((extra, k) => 1 / (freedoms[k].stiffness + extra));
  const drift = give.map(
    (each, k) => each * freedoms[k].stiffness * (freedoms[k].reference - freedoms[k].value),
  );
  for (;;) {
    const forces = forcesFor(equations, give, drift);
    const step = drift.slice();
    equations.forEach(({ row }, i) => {
      for (let k = 0; k < step.length; k++) step[k] += give[k] * row[k] * forces[i];
    });
    const scale = Math.min(1, LONGEST_STEP / Math.max(...step.map(Math.abs)));
    let held = false;
    freedoms.forEach(({ value, least, most }, k) => {
      step[k] *= scale;
      if (give[k] === 0 || (value + step[k] >= least && value + step[k] <= most)) return;
      [give[k], drift[k], held] = [0, MathUtils.clamp(step[k], least - value, most - value), true];
    });
    if (!held) return { step, forces };
  }
}

/** A pull on a lever resists its turning, which the Jacobian does not show. Without this a stretched limb would shake. */
function geometricStiffness(
  linkage: Linkage,
  tasks: Task[],
  forces: Float64Array,
  gain: number,
): Float64Array {
  const damping = new Float64Array(linkage.freedoms.length);
  let row = 0;
  for (const { directions, point, joint } of tasks) {
    const force = Math.hypot(...forces.subarray(row, (row += directions.length)));
    for (const index of linkage.moversOf(joint)) {
      const { pivot } = linkage.freedoms[index];
      if (point && pivot) damping[index] += gain * force * point.distanceTo(pivot);
    }
  }
  return damping;
}

function settle(linkage: Linkage, tasks: Task[], iterations: number): void {
  const { freedoms } = linkage;
  let damping: Float64Array = new Float64Array(freedoms.length);
  let last: Float64Array = new Float64Array(freedoms.length);
  let [gain, leastGain] = [0.3, 0.03];
  for (let iteration = 0; iteration < iterations; iteration++) {
    const equations = tasks.flatMap((task) => equationsOf(task, freedoms.length));
    const { step, forces } = limitedStep(freedoms, equations, damping);
    const turnedBack = step.reduce((sum, change, k) => sum + change * last[k], 0) < 0;
    if (turnedBack) leastGain *= 1.5;
    gain = MathUtils.clamp(gain * (turnedBack ? 2.5 : 0.7), Math.min(leastGain, 1), 10);
    damping = geometricStiffness(linkage, tasks, forces, gain);
    last = step;
    freedoms.forEach((freedom, k) => (freedom.value += step[k]));
    linkage.place();
    if (step.every((change) => Math.abs(change) < SETTLED)) return;
  }
}

/**
 * The posture nearest to the reference, by stiffness and within the joints' limits, that meets the goals. The search
 * sets out from `start`, which is left as it is; on a clip or in a drag, the last answer is the quickest start.
 */
export function solveIk(rig: Rig, start: Posture, goals: readonly Goal[], options: IkOptions = {}): IkResult {
  const { reference = start, balance, shiftStiffness = SHIFT_STIFFNESS, iterations = 60 } = options;
  const stiffness = options.stiffness ?? stiffnessOf(rig);
  const ends = goals.map(({ joint }) => joint);
  const weighed = balance ? massShares(rig).map(({ joint }) => joint) : [];
  const linkage = new Linkage(rig, start, withAncestors(rig, [...ends, ...weighed]));
  for (const joint of withAncestors(rig, ends)) {
    if (options.joints && !options.joints.includes(joint)) continue;
    if (stiffness[joint] < Infinity) linkage.freeJoint(joint, reference.rotations[joint], stiffness[joint]);
    if (joint === 0 && shiftStiffness < Infinity) linkage.freeShift(reference.shift, shiftStiffness);
  }
  const byGoal = goals.map((goal) => tasksOf(rig, linkage, goal));
  const misses = (): number[] =>
    byGoal.map((tasks) => Math.max(0, ...tasks.map((task) => distanceOf(task, task.error()))));
  const tasks = byGoal.flat().filter(({ weight }) => weight > 0);
  if (balance) tasks.push(balanceTask(rig, linkage, balance, BALANCE_WEIGHT));

  if (misses().some((miss) => miss > SLACK))
    for (const hinge of linkage.hinges()) hinge.value = Math.max(hinge.value, FIRST_BEND);
  linkage.place();
  settle(linkage, tasks, iterations);
  return { posture: linkage.posture, misses: misses() };
}
