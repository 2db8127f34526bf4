import { CubicBezierCurve, Vector2 } from 'three';
import { lathe, loft, type ProfilePoint } from '../geometry/lathe';
import type { TriangleMesh, Vector } from '../geometry/mesh';
import type { PropShape } from './prop';

/** One mesh of several parts, with its origin halfway up. */
function assembled(parts: TriangleMesh[], height: number): PropShape {
  const [positions, triangles]: number[][] = [[], []];
  for (const part of parts) {
    triangles.push(...part.triangles.map((vertex) => vertex + positions.length / 3));
    positions.push(...part.positions.map((value, at) => (at % 3 === 1 ? value - height / 2 : value)));
  }
  const mesh = { positions: Float32Array.from(positions), triangles: Uint32Array.from(triangles) };
  return { kind: 'mesh', mesh, scale: 1 };
}

/** From millimetres, with the corners cut twice (Chaikin 1974). */
function rounded(millimetres: ProfilePoint[]): ProfilePoint[] {
  let profile = millimetres.map(([radius, height]): ProfilePoint => [radius / 1000, height / 1000]);
  for (let round = 0; round < 2; round++) {
    const cut = profile.slice(1).flatMap(([radius, height], index) => {
      const [from, base] = profile[index];
      return [0.25, 0.75].map((share): ProfilePoint => [
        from + share * (radius - from),
        base + share * (height - base),
      ]);
    });
    profile = [profile[0], ...cut, profile.at(-1)!];
  }
  return profile;
}

/** A flattened tube that leaves the cup's wall and comes back to it. */
function cupHandle(): TriangleMesh {
  const corners = [
    [0.0335, 0.026],
    [0.06, 0.03],
    [0.088, 0.094],
    [0.0365, 0.081],
  ];
  const path = new CubicBezierCurve(...corners.map(([x, y]) => new Vector2(x, y)));
  const rings = Array.from({ length: 25 }, (_, ring) => {
    const [{ x, y }, way] = [path.getPoint(ring / 24), path.getTangent(ring / 24)];
    return Array.from({ length: 12 }, (_, step): Vector => {
      const [thick, wide] = [
        0.0036 * Math.cos((step * Math.PI) / 6),
        0.0065 * Math.sin((step * Math.PI) / 6),
      ];
      return [x - thick * way.y, y + thick * way.x, wide];
    });
  });
  const ends = [path.v0, path.v3].map(({ x, y }): Vector[] => [[x, y, 0]]);
  return loft([ends[0], ...rings, ends[1]]);
}

export function cupShape(): PropShape {
  // prettier-ignore
  const wall = rounded([
    [0, 0], [20, 0], [28, 0], [34, 8], [37, 50], [38, 96], [38.4, 100], [34.6, 100], [34.5, 96], [33.5, 50], [30.5, 11], [25, 6], [0, 6],
  ]);
  return assembled([lathe(wall, 40), cupHandle()], 0.1);
}

export function bottleShape(): PropShape {
  // prettier-ignore
  const wall = rounded([
    [0, 0], [26, 0], [33, 0], [33, 8], [33, 130], [33, 160], [14, 190], [12, 238], [12, 243], [14.5, 244], [14.5, 255], [11, 255], [0, 255],
  ]);
  return assembled([lathe(wall, 32)], 0.255);
}

/** An upright bar between two heights, whose foot may be slimmer. */
function bar([x, z]: number[], [width, depth]: number[], low: number, high: number, taper = 1): TriangleMesh {
  const ring = (y: number, share: number): Vector[] =>
    [
      [1, 1],
      [1, -1],
      [-1, -1],
      [-1, 1],
    ].map(([across, along]) => [x + (across * share * width) / 2, y, z + (along * share * depth) / 2]);
  return loft([[[x, low, z]], ring(low, taper), ring(high, 1), [[x, high, z]]]);
}

export function tableShape(): PropShape {
  const legs = [-0.43, 0.43].flatMap((x) =>
    [-0.23, 0.23].map((z) => bar([x, z], [0.05, 0.05], 0, 0.73, 0.6)),
  );
  const rails = [-1, 1].flatMap((side) => [
    bar([0, 0.23 * side], [0.82, 0.02], 0.66, 0.725),
    bar([0.43 * side, 0], [0.02, 0.42], 0.66, 0.725),
  ]);
  return assembled([bar([0, 0], [1, 0.6], 0.72, 0.75, 0.98), ...legs, ...rails], 0.75);
}
