import type { TriangleMesh, Vector } from './mesh';

export type ProfilePoint = [radius: number, height: number];

/** Joins rings of points into a skin. A ring of one point closes an end. */
export function loft(rings: readonly Vector[][]): TriangleMesh {
  const triangles: number[] = [];
  let first = 0;
  for (let ring = 1; ring < rings.length; ring++) {
    const [below, above] = [rings[ring - 1].length, rings[ring].length];
    for (let step = 0; step < Math.max(below, above); step++) {
      const [a, b] = [step, step + 1].map((each) => first + (each % below));
      const [d, c] = [step, step + 1].map((each) => first + below + (each % above));
      if (a !== b) triangles.push(a, b, c);
      if (c !== d) triangles.push(a, c, d);
    }
    first += below;
  }
  return { positions: Float32Array.from(rings.flat(2)), triangles: Uint32Array.from(triangles) };
}

/** Turns a profile about Y. It faces outwards if the profile runs from the middle of the bottom, outwards and up. */
export function lathe(profile: readonly ProfilePoint[], steps = 48): TriangleMesh {
  return loft(
    profile.map(([radius, height]) =>
      Array.from({ length: radius ? steps : 1 }, (_, step): Vector => {
        const angle = (2 * Math.PI * step) / steps;
        return [radius * Math.sin(angle), height, radius * Math.cos(angle)];
      }),
    ),
  );
}
