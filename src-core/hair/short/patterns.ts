import { MathUtils, Vector3 } from 'three';
import { CROWN } from '../scalp';
import type { DirectionPattern, LengthPattern } from './card-hair';

const { smoothstep, lerp } = MathUtils;

const onTop = ({ y }: Vector3): number => smoothstep(y, 0.2, 0.72);
const inFront = (place: Vector3): number => onTop(place) * smoothstep(place.z, -0.1, 0.75);
const onCrest = ({ x, y }: Vector3): number =>
  (1 - smoothstep(Math.abs(x), 0.14, 0.34)) * smoothstep(y, -0.7, 0.1);
const tapered = (place: Vector3, sides: number): number =>
  lerp(sides * lerp(0.45, 1, smoothstep(place.y, -0.7, 0.2)), 1, onTop(place));

/** The share of the full length, by the place on the scalp. */
export const lengthShares: Record<LengthPattern, (place: Vector3) => number> = {
  even: () => 1,
  tapered: (place) => tapered(place, 0.4),
  quiff: (place) => tapered(place, 0.3) * lerp(0.6, 1, inFront(place)),
  // Up to one level, a little above the top of the head.
  'flat-top': (place) => lerp(0.15, Math.min(1, 0.35 + 2.2 * (1 - place.y)), smoothstep(place.y, 0.35, 0.68)),
  crest: (place) => lerp(0.12, 1, onCrest(place)),
};

const fromCrown = (place: Vector3): Vector3 =>
  place
    .clone()
    .cross(place.clone().cross(new Vector3(...CROWN)))
    .normalize();

/** The sides and the back grow down and backwards, whatever the top does. */
const withSides = (place: Vector3, top: Vector3): Vector3 =>
  new Vector3(0, -1, -0.45).lerp(top, smoothstep(place.y, 0.25, 0.7));

/** The way that hair lies, and how far it is raised from its usual lift towards upright. */
export const flows: Record<DirectionPattern, (place: Vector3) => [way: Vector3, raised: number]> = {
  crown: (place) => [
    withSides(place, fromCrown(place)).lerp(fromCrown(place), smoothstep(-place.z, 0, 0.5)),
    0,
  ],
  forward: (place) => [fromCrown(place).add(new Vector3(0, 0, 0.9 * smoothstep(place.z, -0.6, 0))), 0],
  back: (place) => [
    new Vector3(0, lerp(-0.7, 0.45, smoothstep(place.z, -0.5, 0.7) * onTop(place)), -1),
    0.15 * inFront(place),
  ],
  parted: (place) => {
    const aside = new Vector3(Math.sign(place.x - 0.38), -0.1, -0.3 * smoothstep(place.z, 0, 0.8));
    return [
      withSides(place, fromCrown(place).lerp(aside, smoothstep(place.z, -0.6, -0.2))),
      0.1 * inFront(place),
    ];
  },
  quiff: (place) => [
    withSides(place, fromCrown(place).lerp(new Vector3(-0.5, 1, -0.3), smoothstep(place.z, 0.15, 0.6))),
    0.75 * inFront(place),
  ],
  crest: (place) => [withSides(place, new Vector3(-4 * place.x, 0, -0.3)), 0.85 * onCrest(place)],
  tousled: (place) => {
    const { x, y, z } = place.clone().multiplyScalar(9);
    const eddy = new Vector3(Math.sin(y + 1.7 * z), Math.sin(z + 1.3 * x), Math.sin(1.9 * x - y));
    return [
      withSides(place, fromCrown(place).addScaledVector(eddy, 0.9)),
      onTop(place) * (0.25 + 0.2 * eddy.y),
    ];
  },
};
