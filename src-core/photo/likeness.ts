import { Vector3 } from 'three';
import type { TemplateRecipe } from '../body/recipe';
import { addBlend, sliderBlend } from '../body/template/morph';
import type { ShapePack } from '../body/template/pack';
import { recent } from '../recent';
import { scatteredField } from './field';
import { errorOf, fitHead, type HeadFit } from './fit';

/** Metres: how far the changes reach that the sliders leave over, how large they usually are, and at most. */
const [REACH, USUAL_CHANGE, LARGEST_CHANGE] = [0.08, 0.0015, 0.006];
/** Where an expression has moved a landmark, this share of the move is in doubt too. */
const EXPRESSION_DOUBT = 0.6;

/** A bell that ends at 1 (Wendland 1995). */
function wendland(distance: number): number {
  const left = Math.max(0, 1 - distance);
  return left * left * left * left * (4 * distance + 1);
}

export interface Likeness {
  fit: HeadFit;
  /** All of the pack's points, with the photo's head at rest. */
  points: Float32Array;
  /** How far they were moved for that. */
  offsets: Float32Array;
}

/** Bends space, and so lids, eyes and teeth together, by what the sliders could not reach. Both sides go alike. */
function addRemainder(
  points: Float32Array,
  { camera, anchors, expressed }: HeadFit,
  landmarks: Float32Array,
): void {
  const toHead = camera.rotation.clone().invert();
  const places = anchors.map((anchor, landmark) => anchor.clone().sub(expressed[landmark]).toArray());
  const misses = anchors.map((anchor, landmark) => {
    const { x, y } = new Vector3().fromArray(landmarks, 3 * landmark).sub(camera.project(anchor));
    const miss = new Vector3(x, -y, 0).divideScalar(camera.scale).applyQuaternion(toHead);
    return miss.clampLength(0, LARGEST_CHANGE).toArray();
  });
  const field = scatteredField(
    places,
    misses,
    (distance) => wendland(distance / REACH),
    errorOf.map(
      (error, landmark) => ((error + EXPRESSION_DOUBT * expressed[landmark].length()) / USUAL_CHANGE) ** 2,
    ),
  );
  const lowest = Math.min(...places.map(([, y]) => y)) - REACH;
  for (let at = 0; at < points.length; at += 3) {
    if (points[at + 1] < lowest) continue;
    const [x, y, z] = [points[at], points[at + 1], points[at + 2]];
    const [own, opposite] = [field([x, y, z]), field([-x, y, z])];
    points[at] += (own[0] - opposite[0]) / 2;
    points[at + 1] += (own[1] + opposite[1]) / 2;
    points[at + 2] += (own[2] + opposite[2]) / 2;
  }
}

const SHAPING_THE_HEAD = ['sex', 'age', 'weight', 'african', 'asian', 'european'];

const likenesses = recent<Likeness>(3);

/** The head of a figure of this build that best explains the landmarks. The user's face sliders go on top of it. */
export function likenessOf(
  pack: ShapePack,
  shape: TemplateRecipe['shape'],
  landmarks: Float32Array,
): Likeness {
  const build = Object.entries(shape).filter(([slider]) => SHAPING_THE_HEAD.includes(slider));
  return likenesses(`${build.join()} ${landmarks.join()}`, () => {
    const plain = addBlend(pack.points.slice(), pack, sliderBlend(Object.fromEntries(build)));
    const fit = fitHead(pack, plain, landmarks);
    const points = addBlend(plain.slice(), pack, fit.blend);
    addRemainder(points, fit, landmarks);
    return { fit, points, offsets: points.map((value, i) => value - plain[i]) };
  });
}

/** Adds the recipe's share of its photo's shape, if it has one. */
export function addLikeness(
  points: Float32Array,
  pack: ShapePack,
  { shape, photo }: TemplateRecipe,
): Float32Array {
  if (!photo?.shape) return points;
  const { offsets } = likenessOf(pack, shape, photo.landmarks);
  for (let i = 0; i < points.length; i++) points[i] += photo.shape * offsets[i];
  return points;
}
