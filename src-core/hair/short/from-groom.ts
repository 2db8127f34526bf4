import { CatmullRomCurve3, MathUtils, Vector3 } from 'three';
import { newId } from '../../document/schema';
import { InputError } from '../../input-error';
import { random } from '../../random';
import { recordAt, valueAt } from '../database';
import { POLYGONS } from '../grid';
import type { Style } from '../groom';
import type { Lying } from '../grow';
import { curlAt } from '../locks';
import type { Scalp } from '../scalp';
import { capTriangleCount } from './cap';
import { MOST_TILES, type CardHair, type Tile } from './card-hair';
import { clustersOf, type Cluster } from './clusters';
import { packCards, SHOWN_AT_ROOT, type Card, type Rung } from './deck';
import { outwardOf } from './mass';
import { besideOf, directionOf, normalOn, pointOn } from './on-scalp';
import { FINEST_WAVE, pointOf, sampleOf, type Sample } from './sample';

const { clamp, lerp } = MathUtils;

/** Where along a strand it is compared with others, and how much that counts. Roots count most, which keeps partings. */
const COMPARED = [
  [0, 1.6],
  [0.25, 1],
  [0.5, 0.8],
  [0.75, 0.6],
  [1, 0.4],
];
/** Hairs that differ by no more than this are one lock, whatever the budget. */
const FINEST_LOCK = 0.0055;
/** From the deviation of hairs across a card to half its width: they lie evenly over root 3 of it, and cards overlap. */
const BREADTH = 2.7;
/** The share of the triangles that goes to cards of a few loose hairs, which soften the outline. */
const FLYAWAYS = 0.1;

const meanOf = (members: number[], valueOf: (member: number) => number): number =>
  members.reduce((sum, member) => sum + valueOf(member), 0) / members.length;

function segmentsFor(style: Style, polygon: number, length: number, budget: number): number {
  const { curlPitch } = style.type;
  const waves = curlAt(style, polygon) && curlPitch >= FINEST_WAVE ? (6 * length) / curlPitch : 0;
  const bends = 30 * Math.sqrt(length) * (budget / 17_000) ** 0.35 - 2.5;
  return clamp(Math.round(Math.max(waves * Math.min(1, budget / 17_000) ** 0.3, bends)), 1, 32);
}

/** The card for one lock: along its middle, as wide as its hairs lie, and turned outward. */
function cardFor(
  sample: Sample,
  members: number[],
  segments: number,
  curl: number,
  outward: (point: Vector3) => Vector3,
  scalp: Scalp,
): Rung[] {
  const { points, lengths } = sample;
  // The shorter hairs end within the card's picture.
  const longer = members.toSorted((a, b) => lengths[b] - lengths[a]).slice(0, Math.ceil(members.length / 2));
  const middleOf = (among: number[], point: number): Vector3 =>
    among
      .reduce((sum, strand) => sum.add(pointOf(sample, strand, point)), new Vector3())
      .divideScalar(among.length);
  const middles = Array.from({ length: points }, (_, point) => middleOf(longer, point));
  const spline = new CatmullRomCurve3(middles);
  const wobble = new Vector3().fromArray([0, 1, 2].map((die) => 2 * random(members[0], die) - 1));

  // Cards that stand up from the scalp face every way, so that no view sees them all edge on.
  const steepness = middles[points - 1]
    .clone()
    .sub(middles[0])
    .normalize()
    .dot(normalOn(scalp, directionOf(scalp, middles[0])));
  const twist = (2 * random(members[0], 3) - 1) * 1.5 * MathUtils.smoothstep(steepness, 0.15, 0.6);

  const rungs: Rung[] = [];
  for (let rung = 0; rung <= segments; rung++) {
    const along = rungPlace(rung, segments);
    const [middle, tangent] = [spline.getPoint(along), spline.getTangent(clamp(along, 0.02, 0.98))];
    const normal = rung ? outward(middle) : normalOn(scalp, directionOf(scalp, middle));
    const turned = normal.clone().addScaledVector(wobble, (curl ? 0.55 : 0.15) * (rung ? 1 : 0.3));
    const half = turned
      .cross(tangent)
      .applyAxisAngle(tangent, twist)
      .add(new Vector3(1e-6, 0, 0));
    const last = rungs.at(-1)?.half.clone().projectOnPlane(tangent).normalize();
    // Where hair points straight out, the normal says little, and the card keeps the turn that it had.
    if (last) half.multiplyScalar(Math.sign(half.dot(last)) || 1).addScaledVector(last, 0.3);
    half.normalize();
    const point = Math.round(along * (points - 1));
    const deviation = Math.sqrt(
      meanOf(members, (strand) => pointOf(sample, strand, point).sub(middles[point]).dot(half) ** 2),
    );
    const openness = meanOf(longer, (strand) => sample.openness[strand * points + point]) / 255;
    rungs.push({
      middle,
      normal,
      openness,
      half: half.multiplyScalar((curl ? 0.5 : 1) * BREADTH * deviation + 0.0015 + curl),
    });
  }
  // The picture gathers towards its tip, so the card need not. Widths are evened out, and the root stays within the hairline.
  const widths = rungs.map(({ half }) => half.length());
  const usual = meanOf([...widths.keys()], (rung) => widths[rung]);
  rungs.forEach(({ half }, rung) =>
    half.setLength(
      rung ? lerp(usual, Math.min(widths[rung], 2 * usual), 0.6) : Math.min(usual, 0.75 * widths[0]),
    ),
  );
  return rungs;
}

/** Closer together near the root, where hair bends round the skull. */
const rungPlace = (rung: number, segments: number): number => (rung / segments) ** 1.25;

/** A copy that stands a little off its lock, and is turned so that it shows in the outline. */
function flyawayFrom({ root, tile, rungs }: Card, { length, frizz }: Tile, seed: number): Card {
  const lift = Math.min(0.1 * length, 0.0008 + 0.014 * frizz) * (0.4 + random(seed, 5));
  const twist = (2 * random(seed, 6) - 1) * Math.min(1, 0.15 + 3 * frizz);
  return {
    root,
    tile,
    rungs: rungs.map(({ middle, half, normal }, rung) => {
      const free = Math.min(1, (4 * rung) / rungs.length);
      const turned = half.clone().addScaledVector(normal, free * twist * half.length());
      return {
        normal,
        openness: 1,
        half: turned.setLength(half.length()),
        middle: middle.clone().addScaledVector(normal, free * lift),
      };
    }),
  };
}

/** Cards that are alike share a picture. Gives the pictures, and tells each card its own. */
function shareTiles(cards: Card[], wishes: Tile[]): Tile[] {
  const features = wishes.flatMap(
    ({ length, width, material, fullness, highlight, curlRadius, clump }, card) => [
      Math.log(length),
      0.6 * Math.log(width),
      10 * material,
      Math.log(fullness),
      3 * highlight,
      200 * curlRadius,
      clump,
      // So that neighbours differ.
      0.5 * random(card, 3),
    ],
  );
  return clustersOf(Float32Array.from(features), features.length / cards.length, MOST_TILES).map(
    ({ members }, tile) => {
      for (const member of members) cards[member].tile = tile;
      const mean = Object.keys(wishes[0]).map((key) => [
        key,
        meanOf(members, (card) => wishes[card][key as keyof Tile]),
      ]);
      return { ...(Object.fromEntries(mean) as Tile), material: wishes[members[0]].material };
    },
  );
}

/** The share of each polygon that is covered: its density against that of the densest one near it. */
function coverOf({ database }: Style): Float32Array {
  const densityAt = (polygon: number): number => valueAt(database, polygon, 'density');
  const usual = Array.from({ length: POLYGONS }, (_, polygon) => densityAt(polygon))
    .filter(Boolean)
    .sort((a, b) => a - b);
  const full = usual[Math.floor(0.6 * usual.length)];
  return new Float32Array(POLYGONS).map((_, polygon) =>
    Math.min(
      1,
      densityAt(polygon) / Math.min(full, Math.max(0.5 * full, ...besideOf(polygon).map(densityAt))),
    ),
  );
}

function rootsOf(sample: Sample, { database }: Style, { normals }: Scalp): Float32Array {
  const sums = Array.from({ length: POLYGONS }, () => ({ way: new Vector3(), count: 0 }));
  sample.polygons.forEach((polygon, strand) => {
    const point = Math.ceil((sample.points - 1) * Math.min(1, SHOWN_AT_ROOT / sample.lengths[strand]));
    sums[polygon].way.add(pointOf(sample, strand, point).sub(pointOf(sample, strand, 0)));
    sums[polygon].count++;
  });
  return Float32Array.from(
    sums.flatMap(({ way, count }, polygon) => [
      ...way
        .divideScalar(count || 1)
        .projectOnPlane(new Vector3().fromArray(normals, 3 * polygon))
        .clampLength(0, SHOWN_AT_ROOT),
      valueAt(database, polygon, 'material'),
    ]),
  );
}

/** A groom as it lies, as cards within a budget of triangles. */
export function turnIntoCards(name: string, lying: Lying, budget: number): CardHair {
  const { style, scalp } = lying;
  const sample = lying.polygons.length ? sampleOf(lying) : undefined;
  if (!sample?.count) throw new InputError(name, 'it has no hair to make cards of');
  const cover = coverOf(style);
  const features = new Float32Array(3 * COMPARED.length * sample.count);
  for (let strand = 0; strand < sample.count; strand++) {
    COMPARED.forEach(([along, weight], index) =>
      pointOf(sample, strand, Math.round(along * (sample.points - 1)))
        .multiplyScalar(weight)
        .toArray(features, 3 * (COMPARED.length * strand + index)),
    );
  }
  const lengthOf = ({ members }: Cluster): number => meanOf(members, (strand) => sample.lengths[strand]);
  const segmentsOf = (lock: Cluster): number =>
    segmentsFor(style, sample.polygons[lock.members[0]], lengthOf(lock), budget);
  const halfway = (strand: number): number =>
    sample.openness[strand * sample.points + (sample.points >> 1)] / 255;
  let left = budget - capTriangleCount(cover);
  const locks = clustersOf(
    features,
    3 * COMPARED.length,
    left * (1 - FLYAWAYS),
    (lock) => 2 * segmentsOf(lock),
    // What shows is divided more finely than what lies beneath. A lock of very few hairs has no width to measure.
    ({ scatter, members }) =>
      members.length < 8 || scatter < members.length * FINEST_LOCK ** 2
        ? 0
        : (scatter / Math.sqrt(members.length)) * (0.25 + meanOf(members, halfway)),
  );

  const outward = outwardOf(sample.positions, scalp);
  const wishes: Tile[] = [];
  const cards = locks.map((lock): Card => {
    const { members } = lock;
    const polygon = sample.polygons[members[members.length >> 1]];
    const { material, randomScale, thinning, clump, frizz, highlight, wet } = recordAt(
      style.database,
      polygon,
    );
    const curlRadius = style.type.curlPitch < FINEST_WAVE ? curlAt(style, polygon) : 0;
    const rungs = cardFor(sample, members, segmentsOf(lock), curlRadius, outward, scalp);
    const [length, width] = [
      lengthOf(lock),
      meanOf([...rungs.keys()], (rung) => 2 * rungs[rung].half.length()),
    ];
    wishes.push({
      material,
      length: clamp(length, 1e-3, 5),
      width: Math.min(width, 0.5),
      // What lies outside is wispier, and lets the layers beneath show.
      fullness: lerp(1.7, 0.6, meanOf(members, halfway)) * Math.min(1, 0.45 + length / 0.1),
      ragged: Math.min(0.8, 0.12 + randomScale + 0.5 * thinning),
      clump: lerp(clump, 0.9, wet),
      frizz,
      highlight,
      curlRadius,
      curlPitch: style.type.curlPitch,
    });
    return { root: directionOf(scalp, rungs[0].middle), tile: 0, rungs };
  });
  for (const { rungs } of cards) left -= 2 * rungs.length - 2;
  const exposure = cards.map(({ rungs }, card) => rungs[rungs.length >> 1].openness + 0.5 * random(card, 4));
  const outermost = [...cards.keys()].sort((a, b) => exposure[b] - exposure[a]);
  for (const card of outermost.slice(0, cards.length / 4)) {
    if ((left -= 2 * cards[card].rungs.length - 2) < 0) break;
    cards.push(flyawayFrom(cards[card], wishes[card], card));
    wishes.push({ ...wishes[card], fullness: 0.07, ragged: 0.7, clump: 0, frizz: 1 });
  }
  const tiles = shareTiles(cards, wishes);
  return {
    id: newId('cards'),
    name,
    cover,
    materials: style.materials,
    source: {
      kind: 'locks',
      radii: scalp.radii,
      tiles,
      roots: rootsOf(sample, style, scalp),
      ...packCards(cards, (root) => pointOn(scalp, root)),
    },
  };
}
