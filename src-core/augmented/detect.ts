import { fitCorners, median, type CornerFit } from './edge-fit';
import { mapOf, type Corners } from './homography';
import { edges } from './marker';
import { darkOutlines } from './outlines';
import { greyAt, halved, type Picture } from './picture';

/** The share of the inner edges that must show, at rough corners and at fitted ones. */
const [PROMISING, CONVINCING] = [0.6, 0.82];
const LEAST_CONTRAST = 10;
/** Corners that are less sure than this, in pixels, have not locked onto the pattern. */
const MOST_NOISE = 0.3;
const COARSEST_SIDE = 400;

export interface Sighting extends CornerFit {
  /** The paper's grey level, which tells how bright the room is. */
  white: number;
}

/** Compares only neighbouring cells, so that a shadow across the marker changes little. */
function read(picture: Picture, corners: Corners): { agreement: number; white: number } {
  const map = mapOf(corners);
  const sides = edges
    .filter(({ outer }) => !outer)
    .map(({ middle: [column, row], across: [right, down] }) =>
      [-0.5, 0.5].map((side) => greyAt(picture, ...map(column + side * right, row + side * down)) || 0),
    );
  const rises = sides.map(([black, white]) => white - black);
  const enough = Math.max(LEAST_CONTRAST, 0.25 * median(rises));
  return {
    agreement: rises.filter((rise) => rise > enough).length / rises.length,
    white: median(sides.map(([, white]) => white)),
  };
}

function confirm(picture: Picture, rough: Corners): Sighting | undefined {
  const fit = read(picture, rough).agreement >= PROMISING && fitCorners(picture, rough);
  if (!fit || fit.noise > MOST_NOISE) return undefined;
  const { agreement, white } = read(picture, fit.corners);
  return agreement >= CONVINCING ? { ...fit, white } : undefined;
}

function search(picture: Picture): Sighting | undefined {
  const pyramid = [picture];
  while (Math.max(pyramid[0].width, pyramid[0].height) > COARSEST_SIDE) pyramid.unshift(halved(pyramid[0]));
  for (const [level, reduced] of pyramid.entries()) {
    const factor = 2 ** (pyramid.length - 1 - level);
    for (const outline of darkOutlines(reduced)) {
      const corners: Corners = outline.map(([x, y]) => [factor * x, factor * y]);
      for (let first = 0; first < 4; first++) {
        const sighting = confirm(picture, [...corners.slice(first), ...corners.slice(0, first)]);
        if (sighting) return sighting;
      }
    }
  }
  return undefined;
}

/** @param last Where it was a moment ago. From there it is followed even if a finger or the picture's rim breaks its outline. */
export function detectMarker(picture: Picture, last?: Corners): Sighting | undefined {
  const followed = last && confirm(picture, last);
  // After a long way, a second fit starts from near enough to be exact.
  return (followed && confirm(picture, followed.corners)) ?? search(picture);
}
