import type { Vector } from '../geometry/mesh';

/**
 * Every scalp has the same polygons: the six faces of a cube, divided evenly by angle and seen from the middle of the
 * head. So a style made on one head fits any other.
 */
export const SIDE = 24;
export const POLYGONS = 6 * SIDE * SIDE;

/** The direction through a place in a polygon, whose sides run from 0 to 1. Beyond them it reaches into the next. */
export function directionIn(polygon: number, across = 0.5, up = 0.5): Vector {
  const face = Math.floor(polygon / SIDE ** 2);
  const [axis, sign] = [face >> 1, face % 2 ? -1 : 1];
  const slope = (cells: number): number => Math.tan((cells / SIDE - 0.5) * (Math.PI / 2));
  const direction: Vector = [0, 0, 0];
  direction[axis] = sign;
  direction[(axis + 1) % 3] = sign * slope((polygon % SIDE) + across);
  direction[(axis + 2) % 3] = slope((Math.floor(polygon / SIDE) % SIDE) + up);
  const length = Math.hypot(...direction);
  return direction.map((part) => part / length) as Vector;
}

export function polygonAt(direction: Vector): number {
  const sizes = direction.map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  const cell = (slope: number): number =>
    Math.min(SIDE - 1, Math.max(0, Math.floor((Math.atan(slope || 0) / (Math.PI / 2) + 0.5) * SIDE)));
  const face = 2 * axis + +(direction[axis] < 0);
  return (
    (face * SIDE + cell(direction[(axis + 2) % 3] / sizes[axis])) * SIDE +
    cell(direction[(axis + 1) % 3] / direction[axis])
  );
}

/** Four for each polygon: before and after it across, then below and above it. */
export const neighbours = new Uint16Array(4 * POLYGONS).map((_, index) => {
  const [across, up] = [
    [-0.5, 0.5],
    [1.5, 0.5],
    [0.5, -0.5],
    [0.5, 1.5],
  ][index % 4];
  return polygonAt(directionIn(index >> 2, across, up));
});

export function mirroredPolygon(polygon: number): number {
  const [x, y, z] = directionIn(polygon);
  return polygonAt([-x, y, z]);
}

/** In degrees: round from the nose towards the figure's left, and up from the level of the brows. */
export function bearingOf([x, y, z]: Vector): [azimuth: number, elevation: number] {
  return [Math.atan2(x, z), Math.asin(y)].map((angle) => (angle * 180) / Math.PI) as [number, number];
}

export function directionAt(azimuth: number, elevation: number): Vector {
  const [round, up] = [azimuth, elevation].map((degrees) => (degrees * Math.PI) / 180);
  return [Math.sin(round) * Math.cos(up), Math.sin(up), Math.cos(round) * Math.cos(up)];
}
