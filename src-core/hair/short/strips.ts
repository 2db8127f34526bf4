import { MathUtils, Vector3 } from 'three';
import { random } from '../../random';
import { directionIn, POLYGONS } from '../grid';
import { EVEN } from '../grow';
import type { Scalp } from '../scalp';
import { capTriangleCount } from './cap';
import type { Locks, Strips, Tile } from './card-hair';
import { packCards, SHOWN_AT_ROOT, type Card } from './deck';
import { blendedAt, directions, normalOn, patchOf, pointOn, slid } from './on-scalp';
import { flows, lengthShares } from './patterns';

const { lerp, clamp } = MathUtils;

/** Each has its share of the tiles, and this many pictures of one size hide the repetition. */
const [SIZES, VARIANTS] = [6, 4];
const SHORTEST = 0.003;
const LONGEST_SEGMENT = 0.013;

/** The hearts of tufts, about 15 mm apart: a Fibonacci spiral over the sphere. */
const TUFTS = Array.from({ length: 420 }, (_, tuft) =>
  new Vector3().setFromSphericalCoords(1, Math.acos(1 - (2 * tuft + 1) / 420), 2.399963 * tuft),
);

/** The offset vector at a place: the way it lies along the scalp, its angle to that, and its length. */
interface Offset {
  way: Vector3;
  lift: number;
  length: number;
}

function offsetAt(strips: Strips, scalp: Scalp, place: Vector3): Offset {
  const [flow, raised] = flows[strips.directions](place);
  const normal = normalOn(scalp, place);
  const way = flow.projectOnPlane(normal);
  if (way.lengthSq() < 1e-9) way.set(1, 1, 0).cross(normal);
  const lift = lerp(strips.lift, Math.PI / 2, raised);
  const { shell } = strips;
  const length = shell
    ? Math.min(0.2, blendedAt(place, (polygon) => shell[polygon]) / Math.sin(lift))
    : strips.length * lengthShares[strips.lengths](place);
  return { way: way.normalize(), lift, length: Math.max(SHORTEST, length) };
}

const segmentsFor = (length: number): number => Math.min(6, Math.ceil(length / LONGEST_SEGMENT));
const widthFor = ({ width }: Strips, length: number): number => Math.min(width, 0.003 + 0.6 * length);

/**
 * One strip between the scalp and the hair's outside (Yang and Huang 2002, section 2). From a scalp its offset vector
 * points outward. From a shell it points inward, so that the place is its tip's.
 */
function stripAt(
  strips: Strips,
  scalp: Scalp,
  place: Vector3,
  ownDice: (die: number) => number,
): Omit<Card, 'tile'> & { length: number } {
  const { randomAngle, randomLength, clump, shell } = strips;
  const offset = offsetAt(strips, scalp, place);
  // The strips of a tuft stray together, and lean towards its heart.
  const tuft = TUFTS.reduce(
    (best, each, index) => (each.dot(place) > TUFTS[best].dot(place) ? index : best),
    0,
  );
  const dice = (die: number): number =>
    lerp(ownDice(die), random(-2 - strips.seed, 16 * tuft + die), Math.sqrt(clump));
  const gathering = TUFTS[tuft]
    .clone()
    .sub(place)
    .multiplyScalar(clump * Math.min(scalp.radii[1], 3 * offset.length));
  const spread = (die: number): number => 1.3 * (dice(die) + dice(die + 1) - 1);
  const way = offset.way.applyAxisAngle(normalOn(scalp, place), 2 * randomAngle * spread(0));
  const lift = shell
    ? offset.lift
    : clamp(offset.lift * (0.55 + 0.6 * dice(2)) + randomAngle * spread(3), 0.1, 1.7);
  const root = shell
    ? slid(scalp, place, way.clone().multiplyScalar(-offset.length * Math.cos(lift)))
    : place;
  const length = Math.max(SHORTEST, offset.length * (1 - randomLength * dice(5) ** 1.5));
  const segments = segmentsFor(offset.length);

  // In steps along the scalp and up from it, so that hair follows the skull and never enters it.
  let [over, height] = [root, 0];
  const path = [{ middle: pointOn(scalp, root), normal: normalOn(scalp, root), way: way.clone(), height }];
  for (let segment = 0; segment < segments; segment++) {
    const along = (segment + 0.5) / segments;
    // Towards a shell it rises more at first and less at last, and so still gets there.
    const slope = shell
      ? lift + strips.bend * Math.min(lift, Math.PI / 2 - lift) * (0.5 - along)
      : lift * (1 - 1.5 * strips.bend * along * Math.cos(offset.lift));
    over = slid(
      scalp,
      over,
      way
        .clone()
        .multiplyScalar((Math.cos(slope) * length) / segments / (shell ? 1 : 1 + height / scalp.radii[1]))
        .addScaledVector(gathering, shell ? 0 : 1 / segments),
    );
    height = Math.max(0.0012, height + (Math.sin(slope) * length) / segments);
    const normal = normalOn(scalp, over);
    way.projectOnPlane(normal).normalize();
    const last = path[segment].middle;
    const step = pointOn(scalp, over).addScaledVector(normal, height).sub(last);
    path.push({
      middle: (shell ? step : step.setLength(length / segments)).add(last),
      normal,
      way: way.clone(),
      height,
    });
  }

  // Upright strips face every way, so that none of the views sees them all edge on.
  const twist = (ownDice(6) + ownDice(7) - 1) * (0.45 + 2.2 * Math.sin(lift) ** 4);
  const rungs = path.map(({ middle, normal, way: onward, height: above }, index) => {
    const tangent = path[Math.min(segments, index + 1)].middle
      .clone()
      .sub(path[Math.max(0, index - 1)].middle)
      .normalize();
    const half = normal
      .clone()
      .cross(onward)
      .applyAxisAngle(tangent, index ? twist : twist * Math.sin(lift) ** 2);
    const openness =
      lerp(0.4, 1, Math.min(1, above / (0.5 * offset.length * Math.sin(offset.lift)))) * (1 - 0.3 * dice(9));
    return { middle, normal, half: half.setLength(widthFor(strips, length) / 2), openness };
  });
  return { root, rungs, length };
}

function tilesFor({ clump, curl }: Strips, sizeAt: (size: number) => Pick<Tile, 'length' | 'width'>): Tile[] {
  return Array.from({ length: SIZES * VARIANTS }, (_, tile) => ({
    ...sizeAt(Math.floor(tile / VARIANTS)),
    material: 0,
    fullness: 0.16 + 0.17 * (tile % VARIANTS),
    ragged: 0.6,
    clump,
    frizz: 0.12 + 100 * curl,
    highlight: 0,
    curlRadius: curl,
    curlPitch: 0.004 + 2.5 * curl,
  }));
}

/** The same seed gives the same strips. */
export function deriveStrips(strips: Strips, cover: Float32Array, scalp: Scalp): Locks {
  const polygons = [...cover.keys()].filter((polygon) => cover[polygon] && (strips.shell?.[polygon] ?? 1));
  const offsets = directions.map((place, polygon) =>
    cover[polygon] ? offsetAt(strips, scalp, place) : undefined,
  );
  const lengths = polygons.map((polygon) => offsets[polygon]!.length);
  const wanted = polygons.map((polygon) => cover[polygon] * scalp.areas[polygon]);
  const cost = wanted.reduce((sum, share, index) => sum + 2 * share * segmentsFor(lengths[index]), 0);
  let left = strips.triangles - capTriangleCount(cover);
  // A small area needs no more than so many strips to a square centimetre, whatever the budget.
  const density = Math.min(left / cost, (strips.triangles / 1000) * 1e4);

  const [shortest, longest] = [SHORTEST, Math.max(2 * SHORTEST, ...lengths)];
  const cards: Card[] = [];
  let owed = 0;
  polygons.forEach((polygon, index) => {
    const seed = strips.seed * POLYGONS + polygon;
    owed += wanted[index] * density;
    for (let strip = 0; owed >= 1; strip++, owed--) {
      const dice = (die: number): number => random(seed, 16 * strip + die);
      // At a hairline, the best of a few tries.
      const [place] = Array.from(
        { length: patchOf(polygon).every((other) => cover[other] === 1) ? 1 : 3 },
        (_, attempt) => {
          const [across, up] = EVEN.map(
            (step, axis) => (random(seed, -1 - axis) + step * (3 * strip + attempt)) % 1,
          );
          const direction = new Vector3(...directionIn(polygon, across, up));
          return { direction, covered: blendedAt(direction, (other) => cover[other]) };
        },
      ).sort((a, b) => b.covered - a.covered);
      const { length, ...card } = stripAt(strips, scalp, place.direction, dice);
      const size = Math.round(((SIZES - 1) * Math.log(length / shortest)) / Math.log(longest / shortest));
      // The first variant is the thinnest, which is what a hairline needs.
      const variant = Math.floor(VARIANTS * dice(8) * MathUtils.smoothstep(place.covered, 0.6, 1));
      if ((left -= 2 * card.rungs.length - 2) >= 0)
        cards.push({ ...card, tile: VARIANTS * Math.min(SIZES - 1, size) + variant });
    }
  });

  const roots = new Float32Array(4 * POLYGONS);
  offsets.forEach((offset, polygon) =>
    offset?.way
      .multiplyScalar(clamp(offset.length * Math.cos(offset.lift), 0.002, SHOWN_AT_ROOT))
      .toArray(roots, 4 * polygon),
  );
  const tiles = tilesFor(strips, (size) => {
    const length = shortest * (longest / shortest) ** (size / (SIZES - 1));
    return { length, width: widthFor(strips, length) };
  });
  return {
    kind: 'locks',
    radii: scalp.radii,
    tiles,
    roots,
    ...packCards(cards, (root) => pointOn(scalp, root)),
  };
}
