import { Quaternion, Vector3 } from 'three';
import { anglesOf } from '../body/pose';
import { jointsOf } from '../body/template/measure';
import type { ShapePack } from '../body/template/pack';
import { distance, vertexAt } from '../body/vectors';
import type { Vector } from '../geometry/mesh';
import { orientationOf } from '../geometry/placement';
import { hasNoSize, LARGEST_RADIUS, type Design, type Metaball } from './design';
import { placeMetaballs } from './ellipsoids';
import { Field, peakOf } from './field';
import { humanoidJoints } from './humanoid';
import { placeJoints } from './joint-edits';
import { NormalEquations, solveSymmetric } from './least-squares';
import { makeMould, type Mould } from './skin/mould';
import { mirroredMetaball, twinOf } from './symmetry';

/** For each metaball: a shift, a turn about its own axes, and the logarithms of its radii. */
const UNKNOWNS = 9;
/** On the midline it may not shift or turn out of it. */
const KEEPS_MIDLINE = [0, 1, 1, 1, 0, 0, 1, 1, 1];
/** The departures from the start that each cost as much as one ray that is a millimetre out. They keep the anatomy. */
const SLACK = [0.0035, 0.0035, 0.0035, 0.06, 0.06, 0.06, 0.045, 0.045, 0.045];
/** It is muscle and fat that differ from one build to another. */
const BONE_STIFFNESS = 3;
const MILLIMETRE = 0.001;
/** Light shows a ripple far more than it shows an error of size, so the errors' Laplacian counts this much more. */
const RIPPLE_WEIGHT = 14;
/** Errors beyond this count only by their logarithm, so that a ray that slips into a crease does not rule the fit. */
const OUTLIER = 0.006;
const MISS = 0.03;
/** In slacks. A longer step can part a limb's metaballs. */
const LONGEST_STEP = 2.5;
const ROUNDS = 32;

export interface Fit {
  design: Design;
  /** Of the distances along the rays from hit to figure, in metres. */
  rootMeanSquare: number;
}

/** The design on the figure's own skeleton, unscaled. Branches keep their place on it. */
function onSkeleton(design: Design, template: ShapePack, figure: Float32Array): Design {
  const places = new Map(
    humanoidJoints(jointsOf(template, figure)).map(({ id, position }) => [id, position]),
  );
  for (const { id, parent, position } of design.joints) {
    if (places.has(id)) continue;
    const [was, is] = [design.joints.find((joint) => joint.id === parent)!.position, places.get(parent!)!];
    places.set(id, position.map((value, axis) => value + is[axis] - was[axis]) as Vector);
  }
  return placeJoints({ ...design, scalings: {} }, places);
}

/** Which block of unknowns moves a metaball. Mirror images share one, so that symmetry is kept. */
interface Tie {
  block: number;
  mirrored: boolean;
  onMidline: boolean;
}

function tiesOf(design: Design): Tie[] {
  const alike = (a: Metaball, b: Metaball): boolean =>
    a.joint === b.joint &&
    (['position', 'rotation', 'radii'] as const).every((key) => distance(a[key], b[key]) < 1e-5);
  const ties: Tie[] = [];
  let blocks = 0;
  for (const metaball of design.metaballs) {
    const image = mirroredMetaball(design, metaball);
    const twin = twinOf(design.metaballs, metaball.id);
    const earlier = twin && alike(twin, image) ? ties[design.metaballs.indexOf(twin)] : undefined;
    ties.push({
      block: earlier?.block ?? blocks++,
      mirrored: earlier !== undefined,
      onMidline: alike(metaball, image),
    });
  }
  return ties;
}

function displaced(design: Design, ties: Tie[], step: Float64Array): Design {
  const sources: Metaball[] = [];
  const metaballs = design.metaballs.map((metaball, index): Metaball => {
    const { block, mirrored } = ties[index];
    if (mirrored) {
      const { position, rotation, radii } = mirroredMetaball(design, sources[block]);
      return { ...metaball, position, rotation, radii };
    }
    const at = block * UNKNOWNS;
    const turn = new Vector3().fromArray(step, at + 3);
    const orientation = new Quaternion().setFromAxisAngle(turn.clone().normalize(), turn.length());
    return (sources[block] = {
      ...metaball,
      position: metaball.position.map((value, axis) => value + step[at + axis]) as Vector,
      rotation: anglesOf(orientationOf(metaball).multiply(orientation)),
      radii: metaball.radii.map((radius, axis) =>
        Math.min(LARGEST_RADIUS, radius * Math.exp(step[at + 6 + axis])),
      ) as Vector,
    });
  });
  return { ...design, metaballs };
}

/** The rays that are fitted, each with its weight and its neighbours' numbers among them. */
function chooseRays(
  { rays, points }: Mould,
  oneSide: boolean,
): { ray: number; weight: number; around: number[] }[] {
  const { vertices, loose, sampled, neighbours } = rays;
  const chosen = [...vertices.keys()].filter(
    (ray) => !loose[ray] && (!oneSide || points[vertices[ray] * 3] > -1e-4),
  );
  const numbers = new Map(chosen.map((ray, index) => [vertices[ray], index]));
  return chosen.map((ray) => {
    const vertex = vertices[ray];
    const beside = [...neighbours.list.subarray(neighbours.starts[vertex], neighbours.starts[vertex + 1])];
    const spacing =
      beside.reduce((sum, other) => sum + distance(vertexAt(points, vertex), vertexAt(points, other)), 0) /
      beside.length;
    return {
      ray,
      // By area, so that a finely meshed place does not outvote the rest.
      weight:
        (oneSide ? 1 : 0.5) *
        Math.min(1.5, Math.max(0.15, (spacing / 0.018) ** 2)) *
        Math.max(0.3, sampled[ray]),
      around: beside.flatMap((other) => numbers.get(other) ?? []),
    };
  });
}

/** A ray that finds nothing cannot say how to mend that, so the metaballs round a gap first grow until it is shut. */
function closeGaps(
  start: Design,
  { rays }: Mould,
  chosen: { ray: number }[],
  ties: Tie[],
  size: number,
): Design {
  let design = start;
  for (let round = 0; round < 12; round++) {
    const field = new Field(placeMetaballs(design), rays.groups);
    const step = new Float64Array(size);
    for (const { ray } of chosen) {
      field.aim(rays.lines, ray, rays.shares, 0, rays.lengths[ray]);
      if (field.exit(rays.lengths[ray]) > 0) continue;
      for (const met of field.met.subarray(0, field.count)) {
        const at = ties[met].block * UNKNOWNS;
        const { weight, tissue } = design.metaballs[met];
        if (weight > 0 && tissue !== 'bone') step.fill(0.05, at + 6, at + UNKNOWNS);
      }
    }
    if (!step.some(Boolean)) break;
    design = displaced(design, ties, step);
  }
  return design;
}

/** Each ray's error and, where `jacobian` is given, its derivatives: those of the field over its slope along the ray. */
function measure(
  design: Design,
  { rays }: Mould,
  chosen: { ray: number }[],
  ties: Tie[],
  jacobian?: Float32Array[],
): Float64Array {
  const ellipsoids = placeMetaballs(design);
  const field = new Field(ellipsoids, rays.groups);
  const sourceOf = ties.map(({ block }) => ties.findIndex((tie) => tie.block === block));
  const turns = design.metaballs.map((metaball) => orientationOf(metaball));
  const backs = turns.map((turn) => turn.clone().invert());
  const [hit, local, pull, other] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  return Float64Array.from(chosen, ({ ray }, index) => {
    field.aim(rays.lines, ray, rays.shares);
    const found = field.exit(rays.lengths[ray]);
    const row = jacobian?.[index].fill(0);
    if (found < 0) return -MISS;
    field.at(found);
    const outlying = (found - rays.lengths[ray]) / OUTLIER;
    const steepness = Math.max(-field.slope, 10) * Math.hypot(1, outlying);
    hit.fromArray(rays.lines, ray * 6).addScaledVector(other.fromArray(rays.lines, ray * 6 + 3), found);
    for (let k = 0; row && k < field.count; k++) {
      const { block, mirrored, onMidline } = ties[field.met[k]];
      const source = sourceOf[field.met[k]];
      const { radii, reach, weight } = design.metaballs[source];
      local
        .copy(hit)
        .setX(mirrored ? -hit.x : hit.x)
        .sub(ellipsoids[source].centre)
        .applyQuaternion(backs[source]);
      pull.copy(local).divide(other.fromArray(radii).multiplyScalar(reach).multiply(other));
      const inside = 1 - local.dot(pull);
      if (inside <= 0) continue;
      const factor = (6 * peakOf(weight, reach) * field.felt[k] * inside ** 2) / steepness;
      const derivatives = [
        ...other.copy(pull).applyQuaternion(turns[source]),
        ...other.crossVectors(local, pull),
        ...other.multiplyVectors(local, pull),
      ];
      derivatives.forEach(
        (value, i) => (row[block * UNKNOWNS + i] += factor * value * (onMidline ? KEEPS_MIDLINE[i] : 1)),
      );
    }
    return OUTLIER * Math.asinh(outlying);
  });
}

/**
 * Moves, turns and sizes a human design's metaballs until their skin lies on a template figure's, by the method of
 * Levenberg and Marquardt. Weights, reaches and groups stay. `progress` goes from 0 to 1.
 */
export function fitDesign(
  template: ShapePack,
  figure: Float32Array,
  start: Design,
  progress: (fraction: number) => void = () => {},
): Fit {
  let design = onSkeleton(start, template, figure);
  const [mould, ties] = [makeMould(template, figure, design), tiesOf(design)];
  const symmetric = ties.every(
    ({ block, onMidline }, i) =>
      onMidline || hasNoSize(design.metaballs[i]) || ties.some((tie) => tie.mirrored && tie.block === block),
  );
  const chosen = chooseRays(mould, symmetric);
  const size = UNKNOWNS * (Math.max(-1, ...ties.map(({ block }) => block)) + 1);
  const jacobian = chosen.map(() => new Float32Array(size));
  const isBone = new Set(
    ties.filter((_, i) => design.metaballs[i].tissue === 'bone').map(({ block }) => block),
  );
  const stiffness = (i: number): number =>
    (MILLIMETRE / SLACK[i % UNKNOWNS]) ** 2 * (isBone.has(Math.floor(i / UNKNOWNS)) ? BONE_STIFFNESS : 1);
  const rippleAt = (errors: Float64Array, index: number): number =>
    chosen[index].around.reduce((sum, other) => sum + (errors[index] - errors[other]) / 4, 0);
  const isWhole = (index: number): boolean =>
    [index, ...chosen[index].around].every((each) => errors[each] !== -MISS);
  const costOf = (errors: Float64Array, departure: Float64Array): number =>
    chosen.reduce(
      (sum, { weight }, i) => sum + weight * (errors[i] ** 2 + RIPPLE_WEIGHT * rippleAt(errors, i) ** 2),
      0,
    ) + departure.reduce((sum, value, i) => sum + stiffness(i) * value ** 2, 0);

  design = closeGaps(design, mould, chosen, ties, size);
  let departure = new Float64Array(size);
  let errors = measure(design, mould, chosen, ties);
  let damping = 100;
  const ripple = new Float32Array(size);
  for (let round = 0; round < ROUNDS; round++) {
    progress(round / ROUNDS);
    measure(design, mould, chosen, ties, jacobian);
    const equations = new NormalEquations(size);
    chosen.forEach(({ weight, around }, index) => {
      const row = jacobian[index];
      for (let i = 0; i < size; i++) ripple[i] = (around.length / 4) * row[i];
      for (const other of around)
        for (let i = 0, beside = jacobian[other]; i < size; i++) ripple[i] -= beside[i] / 4;
      equations.add(row, errors[index], weight);
      if (isWhole(index)) equations.add(ripple, rippleAt(errors, index), RIPPLE_WEIGHT * weight);
    });
    const cost = costOf(errors, departure);
    let gain = 0;
    for (let attempt = 0; attempt < 6 && gain <= 0; attempt++) {
      const matrix = equations.matrix.slice();
      for (let i = 0; i < size; i++) matrix[i * size + i] += (1 + damping) * stiffness(i);
      const step = solveSymmetric(
        matrix,
        equations.gradient.map((value, i) => -value - stiffness(i) * departure[i]),
      ).map(
        (value, i) =>
          LONGEST_STEP * SLACK[i % UNKNOWNS] * Math.tanh(value / (LONGEST_STEP * SLACK[i % UNKNOWNS])),
      );
      const [tried, further] = [displaced(design, ties, step), departure.map((value, i) => value + step[i])];
      const triedErrors = measure(tried, mould, chosen, ties);
      gain = cost - costOf(triedErrors, further) || 0;
      if (gain > 0) [design, errors, departure] = [tried, triedErrors, further];
      damping = gain > 0 ? damping / 2.5 : 5 * damping + 1;
    }
    if (gain < 0.002 * cost && (damping < 3 || gain <= 0)) break;
  }
  const sum = (term: (weight: number, error: number) => number): number =>
    chosen.reduce((total, { weight }, i) => total + term(weight, errors[i]), 0);
  return {
    design,
    rootMeanSquare: Math.sqrt(
      sum((weight, error) => weight * Math.min(0.05, Math.abs(OUTLIER * Math.sinh(error / OUTLIER))) ** 2) /
        sum((weight) => weight),
    ),
  };
}
