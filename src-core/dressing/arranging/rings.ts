import { EllipseCurve } from 'three';
import type { Figure } from './figure';
import type { Obstacles } from './obstacles';
import { boxOf, type Piece } from './pieces';

const STEP = 0.005;
/** Left between the ends of a band that is as long as its way round. */
const OPENING = 0.02;

/** Wraps a one-piece collar or waistband around the neck or the waist, as closely as it is clear. */
export function wrapRing(piece: Piece, figure: Figure, obstacles: Obstacles): boolean {
  const { points, outward, region } = piece;
  const flat = points.map((point) => point.clone());
  const { min, max } = boxOf(flat);
  const isCollar = region === 'head';
  const { halfWidth, halfDepth, z } = isCollar ? figure.neckSection : figure.waistSection;
  const tries = Array.from({ length: isCollar ? 160 : 16 }, (_, index) => ({
    slack: obstacles.clearance + STEP * (index % 16),
    rise: isCollar ? figure.neck.y - min.y + STEP * Math.floor(index / 16) : 0,
  })).sort((a, b) => 2 * a.slack + a.rise - 2 * b.slack - b.rise);

  return tries.some(({ slack, rise }) => {
    const start = (Math.sign(outward.z) * Math.PI) / 2;
    const path = new EllipseCurve(0, z, halfWidth + slack, halfDepth + slack, start, start + 2 * Math.PI);
    // A band that is too long for the way round is gathered in.
    const girth = Math.max(path.getLength(), max.x - min.x + OPENING);
    flat.forEach(({ x, y }, vertex) => {
      const around = (-Math.sign(outward.z) * (x - (min.x + max.x) / 2)) / girth;
      const place = path.getPointAt((around + 1) % 1);
      points[vertex].set(place.x, y + rise, place.y);
    });
    return obstacles.allow(points);
  });
}
