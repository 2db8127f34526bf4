import { Quaternion, Vector3 } from 'three';
import { directionIn, SIDE } from '../grid';
import type { Scalp } from '../scalp';
import { CELL, directions, normalOn } from './on-scalp';

/** Over the skin, which it must not sink into between its corners. */
const CLEARANCE = 0.0011;

/** The cap's quads are two polygons a side. Each is named by its first polygon, and has four. */
const quadOf = (polygon: number): number => polygon - (polygon % 2) - SIDE * (Math.floor(polygon / SIDE) % 2);
const polygonsOf = (quad: number): number[] => [quad, quad + 1, quad + SIDE, quad + SIDE + 1];

const capQuads = (cover: Float32Array): number[] => [
  ...new Set([...cover.keys()].filter((polygon) => cover[polygon]).map(quadOf)),
];

export const capPolygons = (cover: Float32Array): number[] => capQuads(cover).flatMap(polygonsOf);
export const capTriangleCount = (cover: Float32Array): number => 2 * capQuads(cover).length;

/**
 * Flattens the cap into the unit square, with the distance from its middle standing for the angle. `span` is the angle
 * across the square.
 */
export function capChart(cover: Float32Array): { place(direction: Vector3): [number, number]; span: number } {
  const within = capPolygons(cover).map((polygon) => directions[polygon]);
  const middle = within.reduce((sum, each) => sum.add(each), new Vector3(0, 1e-3, 0)).normalize();
  const turn = new Quaternion().setFromUnitVectors(middle, new Vector3(0, 0, 1));
  const span = 2 * (Math.max(0, ...within.map((each) => each.angleTo(middle))) + 1.5 * CELL);
  const turned = new Vector3();
  return {
    span,
    place(direction) {
      const { x, y, z } = turned.copy(direction).applyQuaternion(turn);
      const sine = Math.sqrt(x * x + y * y);
      const scale = Math.atan2(sine, z) / span / (sine || 1);
      return [0.5 + x * scale, 0.5 + y * scale];
    },
  };
}

export interface CapVertex {
  position: Vector3;
  normal: Vector3;
  direction: Vector3;
  polygon: number;
}

/** A skin of painted hair under the cards, so that no bare scalp shows between them. */
export function capOf(cover: Float32Array, scalp: Scalp): { vertices: CapVertex[]; triangles: number[] } {
  const [vertices, numbers] = [[] as CapVertex[], new Map<string, number>()];
  const triangles = capQuads(cover).flatMap((quad) => {
    const [a, b, c, d] = polygonsOf(quad).map((polygon, corner) => {
      const direction = new Vector3(...directionIn(polygon, corner % 2, corner >> 1));
      const key = direction
        .toArray()
        .map((part) => Math.round(part * 1e4))
        .join();
      if (!numbers.has(key)) {
        const normal = normalOn(scalp, direction);
        const position = new Vector3()
          .fromArray(scalp.corners, 12 * polygon + 3 * corner)
          .addScaledVector(normal, CLEARANCE);
        numbers.set(key, vertices.push({ position, normal, direction, polygon }) - 1);
      }
      return numbers.get(key)!;
    });
    return [a, b, d, a, d, c];
  });
  return { vertices, triangles };
}
