import { capitalised } from '../../../wording';
import {
  arrays,
  GROUP,
  LONE_GROUP,
  pools,
  sizeNames,
  tallyNames,
  widthOf,
  type Pool,
  type Shape,
} from '../arrays';

function accessors(name: string, [pool, shape]: readonly [Pool, Shape]): string {
  const parted = typeof shape === 'number' && shape > 1;
  const [item, width] = [parted ? 'item: i32, part: i32' : 'item: i32', widthOf(shape)];
  const place = `origins.${name} + item * ${width}${parted ? ' + part' : ''}`;
  const [access, element] = pools[pool];
  const [get, set] = [`fn ${name}At(${item})`, `fn set${capitalised(name)}(${item}, value:`];
  // A function cannot return a pointer to an atomic.
  if (pool === 'counters') return `${get} -> i32 { return ${place}; }`;
  if (shape === 'float') return `${get} -> f32 { return bitcast<f32>(words[${place}]); }`;
  if (shape === 'block')
    return `${get} -> mat3x3f { let p = ${place}; return mat3x3f(${pool}[p].xyz, ${pool}[p + 1].xyz, ${pool}[p + 2].xyz); }
${set} mat3x3f) { let p = ${place}; ${[0, 1, 2].map((k) => `${pool}[p + ${k}] = vec4f(value[${k}], 0);`).join(' ')} }`;
  const getter = `${get} -> ${element} { return ${pool}[${place}]; }`;
  return access === 'read' ? getter : `${getter}\n${set} vec4f) { ${pool}[${place}] = value; }`;
}

const fields = (names: readonly string[]): string => names.map((name) => `${name}: i32`).join(', ');

/** Opens an entry point that has a thread for each `index`, in workgroup `group` at place `local`. */
export const kernel = (name: string, threads = GROUP): string => `
@compute @workgroup_size(${threads})
fn ${name}(@builtin(workgroup_id) groupId: vec3u, @builtin(local_invocation_index) localId: u32, @builtin(num_workgroups) groupCount: vec3u) {
  let group = i32(groupId.x);
  let local = i32(localId);
  let index = group * ${threads} + local;
  let threads = i32(groupCount.x) * ${threads};`;

export const common = /* wgsl */ `
struct Origins { ${fields(Object.keys(arrays))} }
struct Sizes { ${fields(sizeNames)} }
struct Settings {
  gravity: vec3f, timeStep: f32,
  wind: vec3f, airDensity: f32,
  /** The cloth's mean velocity. */
  drift: vec3f, floor: f32,
  colliderTravel: f32, collidersMoving: f32, pulls: f32, aims: f32,
}

${Object.entries(pools)
  .map(
    ([name, [access, element]], binding) =>
      `@group(0) @binding(${binding}) var<storage, ${access}> ${name}: array<${element}>;`,
  )
  .join('\n')}
/** The step's pulls, and then the first vertex, the end and the share of each collider's journey. */
@group(0) @binding(7) var<storage, read> orders: array<vec4f>;
@group(0) @binding(8) var<uniform> origins: Origins;
@group(0) @binding(9) var<uniform> sizes: Sizes;
@group(0) @binding(10) var<uniform> settings: Settings;
/** Which solve, panel, level or search this dispatch is for. */
@group(0) @binding(11) var<uniform> turn: i32;

${Object.entries(arrays)
  .map(([name, array]) => accessors(name, array))
  .join('\n')}

${tallyNames.map((name, place) => `const ${name}Tally = ${place};`).join('\n')}
const GROUP = ${GROUP};
const LONE_GROUP = ${LONE_GROUP};
// The controls. Each is a switch in x, unless it says otherwise.
const SOLVING = 0;
const ITERATING = 1;
/** The length of the step along the search direction. */
const DESCENT = 2;
/** The weight of the last direction in the next; r' z; and the r' z that is low enough. */
const TURNING = 3;
/** With how many steps it looks ahead. */
const SEARCHING = 4;
const UNRESOLVED = 5;

fn isOn(control: i32) -> bool { return controlAt(control).x != 0; }
fn switchTo(control: i32, on: bool) { setControl(control, vec4f(f32(on))); }

fn tally(which: i32) -> i32 { return atomicLoad(&counters[tallyAt(which)]); }
fn setTally(which: i32, value: i32) { atomicStore(&counters[tallyAt(which)], value); }
/** Gives the count before. */
fn count(which: i32) -> i32 { return atomicAdd(&counters[tallyAt(which)], 1); }
fn raise(which: i32, value: i32) { if (value > tally(which)) { atomicMax(&counters[tallyAt(which)], value); } }
/** Positive floats sort as their bits do, and what is not a number sorts last. */
fn magnitudeBits(value: f32) -> i32 { return bitcast<i32>(value) & 0x7fffffff; }
fn isFinite(value: f32) -> bool { return magnitudeBits(value) < 0x7f800000; }

fn unit(vector: vec3f) -> vec3f { return vector * inverseSqrt(dot(vector, vector) + 1e-30); }
fn outer(a: vec3f, b: vec3f) -> mat3x3f { return mat3x3f(a * b.x, a * b.y, a * b.z); }
fn diagonal(value: f32) -> mat3x3f { return mat3x3f(value, 0, 0, 0, value, 0, 0, 0, value); }
fn moveOf(vertex: i32) -> vec3f { return positionAt(vertex).xyz - startAt(vertex).xyz; }
fn thicknessOf(vertex: i32) -> f32 { return vertexAt(vertex, 0).z; }
/** Friction, share of gravity, damping rate and Poisson coupling. */
fn handlingOf(vertex: i32) -> vec4f { return materialAt(i32(vertexAt(vertex, 0).w)); }

/** The inverse of the transposed Cholesky factor. A pivot that is not positive drops its unknown. */
fn inverseFactor(block: mat3x3f) -> mat3x3f {
  let a = inverseRoot(block[0].x);
  let below = block[0].yz * a;
  let b = inverseRoot(block[1].y - below.x * below.x);
  let last = (block[1].z - below.x * below.y) * b;
  let c = inverseRoot(block[2].z - below.y * below.y - last * last);
  let first = vec3f(a, 0, 0);
  let second = (vec3f(0, 1, 0) - first * below.x) * b;
  return mat3x3f(first, second, (vec3f(0, 0, 1) - first * below.y - second * last) * c);
}
fn inverseRoot(pivot: f32) -> f32 { return select(0, inverseSqrt(max(pivot, 1e-20)), pivot > 1e-20); }

var<workgroup> shares: array<vec3f, GROUP>;
/** The first of every so many lanes gets their sum. Every thread of the workgroup must call it. */
fn teamSum(local: i32, lanes: i32, share: vec3f) -> vec3f {
  shares[local] = share;
  workgroupBarrier();
  var sum = vec3f();
  if (local % lanes == 0) { for (var lane = 0; lane < lanes; lane++) { sum += shares[local + lane]; } }
  return sum;
}

var<workgroup> verdict: i32;
/** The first thread's value for all, in a form that may steer a loop with barriers. */
fn agreed(local: i32, value: i32) -> i32 {
  if (local == 0) { verdict = value; }
  return workgroupUniformLoad(&verdict);
}

// The contact law of kernels/penalty.as.ts.
const CONTACT_STIFFNESS = 1e5;
const KNEE = 2e-5;
const BARRIER = 0.0012;
const CUSHION = 4e-4;
fn barrierAt(depth: f32) -> f32 { let square = depth * depth / (BARRIER * BARRIER); return square * square; }
fn pressureAt(depth: f32) -> f32 { return depth + depth * depth / KNEE * (1 + barrierAt(depth)); }
fn slopeAt(depth: f32) -> f32 { return 1 + depth / KNEE * (2 + 6 * barrierAt(depth)); }
fn cushionAt(depth: f32) -> f32 { let share = KNEE / (KNEE - depth * 0.5); return share * share; }
fn pivotDepth(before: f32, now: f32, thickness: f32) -> f32 {
  return clamp(select(max(before, min(now, thickness) * 0.4), before, turn == 0), 0, thickness);
}
fn linearPressure(pivot: f32, now: f32) -> f32 { return pressureAt(pivot) + slopeAt(pivot) * (now - pivot); }

/** Barycentric weights of the nearest point, for a triangle with a corner at the origin (Ericson 5.1.5). */
fn closestOnTriangle(point: vec3f, toB: vec3f, toC: vec3f) -> vec3f {
  let alongB = dot(toB, point);
  let alongC = dot(toC, point);
  let squareB = dot(toB, toB);
  let squareC = dot(toC, toC);
  let mixed = dot(toB, toC);
  let pastB = alongB - squareB;
  let besideB = alongC - mixed;
  let besideC = alongB - mixed;
  let pastC = alongC - squareC;
  let weights = vec3f(pastB * pastC - besideC * besideB, squareC * alongB - mixed * alongC, squareB * alongC - mixed * alongB);
  let onSides = saturate(vec3f(besideB - pastB, alongC, alongB) / (vec3f(squareB + squareC - 2 * mixed, squareC, squareB) + 1e-30));
  // Later cases overrule earlier ones, so that no thread branches.
  var found = weights / max(weights.x + weights.y + weights.z, 1e-30);
  found = select(found, vec3f(0, 1 - onSides.x, onSides.x), (weights.x <= 0) | (weights.y < 0) | (weights.z < 0));
  found = select(found, vec3f(1 - onSides.y, 0, onSides.y), (weights.y <= 0) & (alongC >= 0) & (pastC <= 0));
  found = select(found, vec3f(1 - onSides.z, onSides.z, 0), (weights.z <= 0) & (alongB >= 0) & (pastB <= 0));
  found = select(found, vec3f(0, 0, 1), (pastC >= 0) & (besideC <= pastC));
  found = select(found, vec3f(0, 1, 0), (pastB >= 0) & (besideB <= pastB));
  return select(found, vec3f(1, 0, 0), (alongB <= 0) & (alongC <= 0));
}
`;
