import { MathUtils, SplineCurve, Vector2 } from 'three';
import type { MarkName } from '../../src-core/body/template/look-pack';
import type { Vector } from '../../src-core/geometry/mesh';

// All figures here are metres on the unmorphed mesh, whose origin is in the pelvis.

const { smoothstep } = MathUtils;

/** Roughly how far a point lies outside an ellipse. */
function outsideEllipse(u: number, v: number, radiusU: number, radiusV: number): number {
  const level = Math.hypot(u / radiusU, v / radiusV);
  return level ? (level * (level - 1)) / Math.hypot(u / radiusU ** 2, v / radiusV ** 2) : -radiusU;
}

/** The distance above a smooth line that runs from left to right, negative below it. */
function lineThrough(points: [number, number][]): (u: number, v: number) => number {
  const line = new SplineCurve(points.map(([u, v]) => new Vector2(u, v))).getSpacedPoints(600);
  return (u, v) => {
    const point = new Vector2(u, v);
    let nearest = 0;
    line.forEach((each, i) => {
      if (each.distanceToSquared(point) < line[nearest].distanceToSquared(point)) nearest = i;
    });
    const along = line[Math.min(nearest + 1, line.length - 1)].clone().sub(line[Math.max(nearest - 1, 0)]);
    return along.normalize().cross(point.sub(line[nearest]));
  };
}

const HEAD_RADIUS = 0.08;
const aroundHead = (degrees: number): number => MathUtils.degToRad(degrees) * HEAD_RADIUS;

/** Heights by degrees round from the brow: forehead, temple, sideburn, over the ear and down to the nape. */
// prettier-ignore
const hairline = lineThrough(([
  [-12, 0.7975], [0, 0.796], [12, 0.7975], [28, 0.796], [39, 0.786], [46, 0.769], [52, 0.753], [62, 0.738],
  [70, 0.722], [75, 0.711], [80, 0.717], [83, 0.734], [93, 0.743], [106, 0.738], [115, 0.716], [126, 0.686],
  [145, 0.662], [165, 0.655], [180, 0.654], [195, 0.655],
] as const).map(([degrees, height]) => [aroundHead(degrees), height]));

// prettier-ignore
const upperLip = lineThrough([
  [-0.005, 0.6718], [0, 0.6706], [0.005, 0.6718], [0.011, 0.6704], [0.018, 0.6664], [0.0255, 0.6612], [0.03, 0.658],
]);
// prettier-ignore
const lowerLip = lineThrough([
  [-0.008, 0.6506], [0, 0.65], [0.008, 0.6506], [0.016, 0.6533], [0.0255, 0.6608], [0.03, 0.665],
]);

const FAR = 0.05;

function spot([x, y, z]: Vector, [cx, cy, cz]: Vector, radius: number): number {
  return Math.exp(-((x - cx) ** 2 + (y - cy) ** 2 + (z - cz) ** 2) / radius ** 2);
}

function beard([x, y, z]: Vector, lips: number): number {
  const cheekLine =
    0.681 + 0.03 * smoothstep(x, 0.045, 0.074) - 0.008 * spot([x, 0, 0], [0.036, 0, 0], 0.012);
  const neckLine = 0.597 + 0.05 * smoothstep(x, 0.025, 0.06);
  return (
    smoothstep(cheekLine - y, -0.004, 0.006) *
    smoothstep(y - neckLine, -0.008, 0.012) *
    smoothstep(z, 0.058, 0.076) *
    smoothstep(-lips, 0, 0.003)
  );
}

const within = (...distances: number[]): number => Math.max(-FAR, Math.min(FAR, ...distances));

/** The base layer's outlines. They are cut on a real figure, brought to this frame, and so lie straight on one. */
export function baseLayerAt([side, y, z]: Vector): Record<'shorts' | 'top', number> {
  const x = Math.abs(side);
  const neckDepth = MathUtils.lerp(0.1, 0.14, smoothstep(z, -0.02, 0.06));
  return {
    shorts: within(0.125 - 0.13 * z - y, y + 0.105 - 0.17 * x, 0.3 - x),
    top: within(
      y - 0.305,
      0.62 - y,
      0.195 - x,
      outsideEllipse(x - 0.205, y - 0.55, 0.084, 0.175),
      outsideEllipse(x, y - 0.58, 0.084, neckDepth),
    ),
  };
}

export function marksAt([side, y, z]: Vector): Record<
  Exclude<MarkName, 'openness' | 'shorts' | 'top'>,
  number
> {
  const x = Math.abs(side);
  const place: Vector = [x, y, z];
  const nearMouth = z > 0.125 && x < 0.04 && Math.abs(y - 0.661) < 0.03;
  const lips = nearMouth ? Math.min(-upperLip(x, y), lowerLip(x, y)) : -0.01;
  return {
    scalp: y < 0.6 ? -FAR : within(hairline(Math.atan2(x, z - 0.055) * HEAD_RADIUS, y)),
    lips,
    beard: y > 0.55 ? beard(place, lips) : 0,
    oil: Math.min(
      1,
      spot(place, [0, 0.7, 0.165], 0.022) +
        0.7 * spot(place, [0, 0.77, 0.152], 0.035) +
        0.5 * spot(place, [0, 0.63, 0.15], 0.016) +
        0.5 * spot(place, [0.045, 0.708, 0.135], 0.018),
    ),
    flush: Math.min(
      1,
      0.7 * spot(place, [0.044, 0.696, 0.132], 0.024) +
        0.6 * spot(place, [0, 0.692, 0.164], 0.018) +
        spot(place, [0.086, 0.712, 0.046], 0.024),
    ),
  };
}
