import type { Pixel } from './pictures';

/**
 * The lines that are traced on a face, by the numbers of MediaPipe's face mesh. Right and left are the sitter's own.
 * An eye begins at its outer corner and runs along the lower lid; a lip's line begins at the right corner.
 */
// prettier-ignore
const traced = {
  outline: [
    10, 338, 297, 332, 284, 251, 389, 356, 454, 323, 361, 288, 397, 365, 379, 378, 400, 377,
    152, 148, 176, 149, 150, 136, 172, 58, 132, 93, 234, 127, 162, 21, 54, 103, 67, 109,
  ],
  rightEye: [33, 163, 145, 154, 133, 157, 159, 161],
  leftEye: [263, 390, 374, 381, 362, 384, 386, 388],
  rightBrow: [70, 63, 105, 66, 107, 55, 65, 52, 53, 46],
  leftBrow: [300, 293, 334, 296, 336, 285, 295, 282, 283, 276],
  bridge: [168, 197, 5, 1],
  nose: [209, 129, 98, 97, 2, 326, 327, 358, 429],
  lips: [61, 40, 37, 0, 267, 270, 291, 321, 314, 17, 84, 91],
  mouth: [78, 80, 82, 13, 312, 310, 308, 318, 317, 14, 87, 88],
};

export type Feature = keyof typeof traced;

/** For each landmark, its number in the face mesh. */
export const meshNumbers: readonly number[] = Object.values(traced).flat();
export const LANDMARK_COUNT = meshNumbers.length;

const numbered = (meshNumber: number): number => meshNumbers.indexOf(meshNumber);

/** Each feature's landmarks, in order along it. */
export const features = Object.fromEntries(
  Object.entries(traced).map(([name, line]) => [name, line.map(numbered)]),
) as Record<Feature, number[]>;

export const featureOf = (landmark: number): Feature =>
  (Object.keys(features) as Feature[]).find((name) => features[name].includes(landmark))!;

export const keyLandmarks = {
  rightEyeCorner: numbered(33),
  leftEyeCorner: numbered(263),
  noseTip: numbered(1),
  rightMouthCorner: numbered(61),
  leftMouthCorner: numbered(291),
  chin: numbered(152),
};

/** Landmarks are three numbers each, in pixels: across, down, and away from the camera. */
export const pixelOf = (landmarks: ArrayLike<number>, landmark: number): Pixel => [
  landmarks[3 * landmark],
  landmarks[3 * landmark + 1],
];

export const lineOf = (landmarks: ArrayLike<number>, feature: Feature): Pixel[] =>
  features[feature].map((landmark) => pixelOf(landmarks, landmark));

export const span = (a: Pixel, b: Pixel): number => Math.hypot(b[0] - a[0], b[1] - a[1]);

export const meanPixel = (pixels: Pixel[]): Pixel => [
  pixels.reduce((sum, [x]) => sum + x, 0) / pixels.length,
  pixels.reduce((sum, [, y]) => sum + y, 0) / pixels.length,
];

/** How far a pixel lies inside a closed line; negative outside it. */
export function depthInside(line: Pixel[], x: number, y: number): number {
  let least = Infinity;
  let inside = false;
  for (let i = 0; i < line.length; i++) {
    const from = line[i];
    const to = line[(i + 1) % line.length];
    const alongX = to[0] - from[0];
    const alongY = to[1] - from[1];
    const offX = x - from[0];
    const offY = y - from[1];
    const share = Math.max(
      0,
      Math.min(1, (offX * alongX + offY * alongY) / (alongX ** 2 + alongY ** 2 || 1)),
    );
    least = Math.min(least, (offX - share * alongX) ** 2 + (offY - share * alongY) ** 2);
    if (from[1] > y !== to[1] > y && offX < (alongX * offY) / alongY) inside = !inside;
  }
  return inside ? Math.sqrt(least) : -Math.sqrt(least);
}

/** The features that move together: both lines of the mouth are one, and so are both of the nose. */
const partOf = (landmark: number): Feature =>
  (({ mouth: 'lips', bridge: 'nose' }) as Partial<Record<Feature, Feature>>)[featureOf(landmark)] ??
  featureOf(landmark);

/** Moves one landmark. Those of the same feature follow, less and less out to `reach` pixels. */
export function dragLandmark(
  landmarks: Float32Array,
  dragged: number,
  by: Pixel,
  reach: number,
): Float32Array {
  const moved = landmarks.slice();
  for (let landmark = 0; landmark < LANDMARK_COUNT; landmark++) {
    if (partOf(landmark) !== partOf(dragged)) continue;
    const away = span(pixelOf(landmarks, landmark), pixelOf(landmarks, dragged));
    const share = landmark === dragged ? 1 : away < reach ? (1 - (away / reach) ** 2) ** 2 : 0;
    moved[3 * landmark] += share * by[0];
    moved[3 * landmark + 1] += share * by[1];
  }
  return moved;
}
