import { cameraProjectionMatrix, float, mix, modelViewMatrix, positionLocal, vec3, vec4 } from 'three/tsl';
import { cross, dFdx, dFdy, positionView, positionViewDirection, texture3D, uniform } from 'three/tsl';
import { Data3DTexture, LinearFilter, MathUtils, RepeatWrapping, type Node } from 'three/webgpu';

/** A slow adapter draws a moving picture as a draft, and a fast one live. Each is followed by a finished one. */
export type Finish = 'draft' | 'live' | 'finished';

/** 1 in a full-quality frame and 0 in a draft. Shaders branch on it to skip fine detail. */
export const fullDetail = uniform(1);

const NOISE_CELLS = 32;

const noiseImage = Object.assign(
  new Data3DTexture(
    Uint8Array.from(
      { length: NOISE_CELLS ** 3 * 4 },
      (_, i) => 256 * MathUtils.seededRandom(i ? undefined : 7),
    ),
    NOISE_CELLS,
    NOISE_CELLS,
    NOISE_CELLS,
  ),
  {
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    wrapR: RepeatWrapping,
    needsUpdate: true,
  },
);

/** Four independent value noises from -1 to 1, with one cell to a unit. */
export function noise(place: Node<'vec3'>): Node<'vec4'> {
  return texture3D(noiseImage, place.div(NOISE_CELLS), 0).mul(2).sub(1);
}

/** Falls from 1 to 0 as a feature of this size shrinks below the pixel, where it would only flicker. */
export function resolved(size: number, pixel: Node<'float'>): Node<'float'> {
  return pixel.smoothstep(size * 0.6, size * 2.2).oneMinus();
}

/** From 0 outside an outline to 1 inside it, over one pixel or `softness` metres, whichever is wider. */
export function inside(distance: Node<'float'>, pixel: Node<'float'>, softness = 0): Node<'float'> {
  return distance.div(pixel.max(softness)).add(0.5).saturate();
}

/** Tilts a view-space normal by a height in metres (Mikkelsen 2010, "Bump mapping unparametrized surfaces"). */
export function bumped(normal: Node<'vec3'>, height: Node<'float'>): Node<'vec3'> {
  const [alongX, alongY] = [dFdx(positionView), dFdy(positionView)];
  const [acrossY, acrossX] = [cross(alongY, normal), cross(normal, alongX)];
  const determinant = alongX.dot(acrossY);
  const slope = acrossY
    .mul(dFdx(height))
    .add(acrossX.mul(dFdy(height)))
    .mul(determinant.sign());
  // Limited, since on a silhouette one pixel spans so much surface that the differences mean nothing.
  const facing = normal.dot(positionViewDirection).smoothstep(0.1, 0.45);
  return normal
    .sub(slope.div(determinant.abs().max(slope.length().mul(1.6)).max(1e-20)).mul(facing))
    .normalize();
}

/**
 * A vertex moved straight away from the camera, by a few pixels' worth times `share`. Seen at a slant, a pixel spans
 * more depth than the gap under cloth, and a body would sparkle through.
 */
export function behindCloth(share: Node<'float'> = float(1)): Node<'vec4'> {
  const inView = modelViewMatrix.mul(vec4(positionLocal, 1)).xyz;
  // The projection of (0, 1, 0) has w = 1 in a parallel view, with y the inverse of half its height; else w = 0.
  const probe = cameraProjectionMatrix.mul(vec4(0, 1, 0, 1));
  const away = mix(inView, vec3(0, 0, float(-5).div(probe.y)), probe.w);
  return cameraProjectionMatrix.mul(vec4(inView.add(away.mul(mix(0.004, 0.002, fullDetail).mul(share))), 1));
}

/** On the edge of a fold a smoothed normal turns side-on or away, where reflections flare into speckles. */
export function towardsViewer(normal: Node<'vec3'>): Node<'vec3'> {
  const shortfall = normal.dot(positionViewDirection).negate().add(0.3).max(0);
  return normal.add(positionViewDirection.mul(shortfall)).normalize();
}
