import { writeFileSync } from 'node:fs';
import { Triangle, Vector3 } from 'three';
import { drawPortrait } from '../assets/photo/draw-portrait';
import { marksAt } from '../assets/template/marks';
import { readTargets } from '../assets/template/source';
import { defaultRecipe } from '../src-core/body/recipe';
import { loadLookPack } from '../src-core/body/template/look-pack';
import { loadShapePack, TARGET_UNIT } from '../src-core/body/template/pack';
import { findFace } from '../src-core/photo/detect';
import { features, meshNumbers } from '../src-core/photo/landmarks';
import { loadNetworks } from '../src-core/photo/network';
import { createNodePlatform } from '../src-main/platform';

// Writes assets/photo/anchors.json: where the networks put each landmark on a picture of the template itself.
// Their habits then cancel out when a photo is compared with the template.

const SIDE = 768;
/** MakeHuman's facial units that a sitter may show. */
const EXPRESSIONS = [
  ...['corner-puller', 'open', 'parling', 'upward-retraction', 'retraction', 'depression', 'pursing'].map(
    (unit) => `mouth-${unit}`,
  ),
  ...['left', 'right'].flatMap((side) => [`eye-${side}-closure`, `eye-${side}-slit`, `eyebrows-${side}-up`]),
];

const platform = createNodePlatform('.generated');
const [pack, look, networks] = await Promise.all([
  loadShapePack(platform),
  loadLookPack(platform),
  loadNetworks(platform),
]);
const targets = readTargets();
const unit = (name: string): Float32Array => targets.get(`expression/units/caucasian/${name}`)!();
const opening = unit('mouth-open');

// The lips are parted a little, so that each has its own line.
const { picture, points, project, depths } = drawPortrait(pack, look, defaultRecipe(), {
  side: SIDE,
  change(moved: Float32Array) {
    for (let i = 0; i < 3 * pack.skinVertices; i++) moved[i] += 0.16 * opening[i];
  },
});
const { landmarks } = findFace(networks, picture)!;

const seen = Array.from({ length: pack.skinVertices }, (_, vertex) => {
  const [x, y, z] = project(new Vector3().fromArray(points, 3 * vertex));
  const visible = y > 0 && y < SIDE && z > depths[Math.floor(y) * SIDE + Math.floor(x)] - 0.004;
  // In front of the ears, and not down the neck.
  const [height, forward] = pack.points.subarray(3 * vertex + 1);
  return {
    pixel: new Vector3(x, y, 0),
    visible: visible && forward > 0.075 + 1.2 * Math.max(0, 0.655 - height),
  };
});
const faces = Array.from({ length: pack.triangles.length / 3 }, (_, t) => [
  ...pack.triangles.subarray(3 * t, 3 * t + 3),
]).filter((corners) => corners.every((vertex) => seen[vertex].visible));

const drop = (vertex: number): number => -opening[3 * vertex + 1];
const [upperLip, lowerLip] = [features.mouth.slice(1, 6), features.mouth.slice(7)];

const found = meshNumbers.map((_, landmark) => new Vector3().fromArray(landmarks, 3 * landmark).setZ(0));
const mirrored = found.map((pixel) => pixel.clone().setX(SIDE - pixel.x));
/** The template is symmetric, so each is averaged with its opposite. */
const pixels = found.map((pixel) =>
  mirrored
    .reduce((a, b) => (b.distanceTo(pixel) < a.distanceTo(pixel) ? b : a))
    .clone()
    .lerp(pixel, 0.5),
);

function anchorNear(pixel: Vector3, landmark: number): { vertices: number[]; shares: number[] } {
  const onItsLip = (vertex: number): boolean =>
    upperLip.includes(landmark) ? drop(vertex) < 0.008 : !lowerLip.includes(landmark) || drop(vertex) > 0.012;
  const choices = faces
    .filter((corners) => corners.every(onItsLip))
    .map((vertices) => {
      const triangle = new Triangle(...vertices.map((vertex) => seen[vertex].pixel));
      const nearest = triangle.closestPointToPoint(pixel, new Vector3());
      return {
        vertices,
        shares: triangle.getBarycoord(nearest, new Vector3()),
        miss: nearest.distanceTo(pixel),
      };
    })
    .filter(({ shares }) => shares);
  const { vertices, shares } = choices.reduce((best, each) => (each.miss < best.miss ? each : best));
  return { vertices, shares: shares!.toArray().map((share) => Number(share.toFixed(3))) };
}

// The template's lips are known exactly: a landmark goes out to their colour's edge, or in to where they meet.
const anchors = pixels.map((pixel, landmark) => {
  const outwards = features.lips.slice(1, 6).includes(landmark)
    ? -1
    : Number(features.lips.slice(7).includes(landmark));
  if (upperLip.includes(landmark) || lowerLip.includes(landmark)) {
    const opposite = features.mouth[features.mouth.length - features.mouth.indexOf(landmark)];
    return anchorNear(pixel.clone().setY(pixels[opposite].y), landmark);
  }
  const tries = Array.from({ length: outwards ? 30 : 1 }, (_, step) => {
    const anchor = anchorNear(
      pixel.clone().setY(pixel.y + outwards * (outwards ? step / 2 - 3 : 0)),
      landmark,
    );
    const place = new Vector3();
    anchor.vertices.forEach((v, k) =>
      place.addScaledVector(new Vector3().fromArray(pack.points, 3 * v), anchor.shares[k]),
    );
    return { anchor, miss: Math.abs(marksAt(place.toArray()).lips) };
  });
  return tries.reduce((best, each) => (each.miss < best.miss ? each : best)).anchor;
});

const atAnchors = (offsets: Float32Array): number[] =>
  anchors.flatMap(({ vertices, shares }) =>
    [0, 1, 2].map((axis) =>
      Math.round(vertices.reduce((sum, v, k) => sum + shares[k] * offsets[3 * v + axis], 0) / TARGET_UNIT),
    ),
  );

writeFileSync(
  'assets/photo/anchors.json',
  JSON.stringify({
    about:
      'Model-labelled by scripts/photo-anchors.ts. Expressions are MakeHuman’s, in tenths of a millimetre.',
    vertices: anchors.flatMap(({ vertices }) => vertices),
    shares: anchors.flatMap(({ shares }) => shares),
    expressions: Object.fromEntries(EXPRESSIONS.map((name) => [name, atAnchors(unit(name))])),
  }),
);
