import { isBlack } from '../../src-core/augmented/marker';
import { random } from '../../src-core/random';

// A ray tracer for a sheet on a table. It shares the printed pattern with the tracker, and none of its geometry.

type Vector = number[];
const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const mix = (a: Vector, p: number, b: Vector, q: number) => a.map((value, i) => p * value + q * b[i]);
const RADIAN = Math.PI / 180;
const SIDE = 0.16;

/** Angles are in degrees. `tilt` is from straight above; `pan` and `nod` take the marker off the picture's middle. */
export interface Shot {
  distance: number;
  tilt: number;
  around?: number;
  roll?: number;
  pan?: number;
  nod?: number;
  field?: number;
  width?: number;
  height?: number;
  /** Standard deviations, in pixels and in grey levels. */
  blur?: number;
  noise?: number;
  seed?: number;
  /** Replaces the pattern. */
  black?: (column: number, row: number) => boolean;
}

/** The camera's place and its axes, on the table. */
function cameraOf({ distance, tilt, around = 0, roll = 0, pan = 0, nod = 0 }: Shot) {
  const turned = (a: Vector, b: Vector, degrees: number) => {
    const [cosine, sine] = [Math.cos(degrees * RADIAN), Math.sin(degrees * RADIAN)];
    return [mix(a, cosine, b, sine), mix(a, -sine, b, cosine)];
  };
  let [right, up, back] = [
    [1, 0, 0],
    [0, 0, -1],
    [0, 1, 0],
  ];
  [right, up] = turned(right, up, around);
  [up, back] = turned(up, back, tilt);
  const eye = back.map((value) => value * distance);
  [back, right] = turned(back, right, pan);
  [up, back] = turned(up, back, nod);
  [right, up] = turned(right, up, roll);
  return { eye, right, up, back };
}

/** How far a tracked pose is from the shot's: as a share of the distance, and in degrees. */
export function poseError(
  shot: Shot,
  { position, rotation: [x, y, z, w] }: { position: Vector; rotation: Vector },
) {
  const { eye, right, up, back } = cameraOf(shot);
  const rows = [
    [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
    [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
    [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
  ];
  const trace = dot(rows[0], right) + dot(rows[1], up) + dot(rows[2], back);
  return {
    position: Math.hypot(...[right, up, back].map((axis, i) => position[i] + dot(axis, eye))) / shot.distance,
    rotation: Math.acos(Math.min(1, (trace - 1) / 2)) / RADIAN,
  };
}

/** Paper and planks, under light that falls off to one side, with a shadow across the marker. */
function radiance(x: number, z: number, black: NonNullable<Shot['black']>) {
  const onPaper = Math.abs(x) < 0.105 && z > -0.11 && z < 0.187;
  const plank = 0.1 + 0.15 * random(7, Math.floor(x / 0.09) & 255);
  const ink = onPaper && black(Math.floor((x / SIDE + 0.5) * 8), Math.floor((z / SIDE + 0.5) * 8));
  const falloff = 0.65 + (0.3 * x) / (0.1 + Math.abs(x));
  const shadow = Math.min(1, Math.max(0.45, 0.7 + 25 * (z - 0.6 * x - 0.03)));
  return (ink ? 0.04 : onPaper ? 0.9 : plank) * falloff * shadow;
}

function blurred(light: Float32Array, stride: number, deviation: number) {
  const reach = Math.ceil(2.5 * deviation);
  const kernel = Array.from({ length: 2 * reach + 1 }, (_, i) =>
    Math.exp(-0.5 * ((i - reach) / deviation) ** 2),
  );
  const total = kernel.reduce((sum, weight) => sum + weight);
  const result = light.slice();
  for (let at = reach * stride; at < light.length - reach * stride; at++) {
    let sum = 0;
    for (let i = 0; i < kernel.length; i++) sum += kernel[i] * light[at + (i - reach) * stride];
    result[at] = sum / total;
  }
  return result;
}

/** Blurs in linear light and then applies a gamma, as a camera does, so that white bleeds into black. */
export function photograph(shot: Shot) {
  const { width = 640, height = 480, field = 65, blur = 0.8, noise = 4, seed = 1, black = isBlack } = shot;
  const { eye, right, up, back } = cameraOf(shot);
  const pitch = (2 * Math.tan((field * RADIAN) / 2)) / Math.max(width, height);
  function trace(column: number, row: number) {
    const u = (column - width / 2) * pitch;
    const v = (height / 2 - row) * pitch;
    const reach = -eye[1] / (u * right[1] + v * up[1] - back[1]);
    if (!(reach > 0 && reach < 20)) return 0.3;
    const x = eye[0] + reach * (u * right[0] + v * up[0] - back[0]);
    return radiance(x, eye[2] + reach * (u * right[2] + v * up[2] - back[2]), black);
  }

  const coarse = new Float32Array(width * height).map((_, at) =>
    trace((at % width) + 0.5, Math.floor(at / width) + 0.5),
  );
  const neighbours = [1, -1, width, -width, width + 1, width - 1, 1 - width, -1 - width];
  const RAYS = 34;
  const fine = coarse.map((value, at) => {
    if (!neighbours.some((step) => Math.abs(coarse[at + step] - value) > 0.05)) return value;
    let sum = 0;
    // A Fibonacci lattice over the pixel.
    for (let ray = 0; ray < RAYS; ray++)
      sum += trace(
        (at % width) + (ray + 0.5) / RAYS,
        Math.floor(at / width) + (((21 * ray) % RAYS) + 0.5) / RAYS,
      );
    return sum / RAYS;
  });
  const grain = (at: number) => noise * Math.sqrt(6) * (random(seed, 2 * at) - random(seed, 2 * at + 1));
  const levels = blurred(blurred(fine, 1, blur), width, blur).map(
    (light, at) => 255 * light ** (1 / 2.2) + grain(at),
  );
  return { width, height, greys: new Uint8Array(new Uint8ClampedArray(levels).buffer) };
}

/** Seeded shots from every side, half of them within 12° of straight above, and the rest out to 70°. */
export function variedShots(
  count: number,
  nearest: number,
  furthest: number,
  common: Partial<Shot> = {},
): Shot[] {
  return Array.from({ length: count }, (_, index) => {
    const between = (which: number, low: number, high: number) =>
      low + (high - low) * random(100 + which, index);
    return {
      distance: between(0, nearest, furthest),
      tilt: index % 2 ? between(1, 0, 12) : between(1, 12, 70),
      around: between(2, -180, 180),
      roll: between(3, -25, 25),
      pan: between(4, -12, 12),
      nod: between(5, -5, 5),
      blur: between(6, 0.5, 1.6),
      noise: between(7, 2, 8),
      seed: index,
      ...common,
    };
  });
}

/** A YUV4MPEG2 movie in warm grey, which Chromium can take for a camera. */
export function y4m(pictures: ReturnType<typeof photograph>[]) {
  const { width, height } = pictures[0];
  const chroma = [120, 134].map((level) => Buffer.alloc((width * height) / 4, level));
  return Buffer.concat([
    Buffer.from(`YUV4MPEG2 W${width} H${height} F30:1 Ip A1:1 C420jpeg\n`),
    ...pictures.flatMap(({ greys }) => [
      Buffer.from('FRAME\n'),
      greys.map((grey) => 16.5 + (grey * 219) / 255),
      ...chroma,
    ]),
  ]);
}
