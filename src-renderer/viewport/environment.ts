import { atan, cos, Fn, sin, texture3D, vec3 } from 'three/tsl';
import {
  Data3DTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  MathUtils,
  RepeatWrapping,
  Vector3,
} from 'three/webgpu';
import type { Node } from 'three/webgpu';

/** A round source. Its azimuth is from the camera's, positive to the viewer's right. */
export interface Softbox {
  azimuth: number;
  elevation: number;
  /** In radians. */
  radius: number;
  radiance: [number, number, number];
}

export const keyBox: Softbox = { azimuth: -0.72, elevation: 0.58, radius: 0.24, radiance: [5.2, 5, 4.7] };
const softboxes: Softbox[] = [
  keyBox,
  { azimuth: 0.95, elevation: 0.15, radius: 0.42, radiance: [1.05, 1.12, 1.25] },
  { azimuth: 2.45, elevation: 0.45, radius: 0.3, radiance: [5.2, 5.6, 6.4] },
  { azimuth: -2.35, elevation: 0.3, radius: 0.26, radiance: [4.2, 3.9, 3.6] },
];

const [WIDTH, HEIGHT, LAYERS] = [128, 64, 8];

export function directionOf(azimuth: number, elevation: number): Vector3 {
  return new Vector3().setFromSphericalCoords(1, Math.PI / 2 - elevation, azimuth);
}

/** How much of a source is seen at an angle from its centre, through a surface of some roughness. */
function blurredSource({ radius }: Softbox, cosine: number, roughness: number): number {
  // At full roughness the layer is used for diffuse light: the source's solid angle, by Lambert's law, over pi.
  if (roughness === 1) return radius ** 2 * Math.max(0, (cosine + 0.2) / 1.2) ** 1.2;
  const blur = 0.04 + 2.2 * roughness ** 2;
  const spread = Math.max(radius, blur);
  const edge = Math.min(spread, blur);
  const angle = Math.acos(Math.min(1, cosine));
  return (radius / spread) ** 2 * (1 - MathUtils.smoothstep(angle, spread - edge, spread + edge));
}

/**
 * The studio as a panorama, with one layer for each roughness. Three's own prefiltering takes seconds on a
 * software adapter; round sources can be blurred in closed form.
 */
function panorama(): Data3DTexture {
  const texels = new Uint16Array(WIDTH * HEIGHT * LAYERS * 4);
  const radiance = new Float32Array(3);
  const centres = softboxes.map(({ azimuth, elevation }) => directionOf(azimuth, elevation));
  for (let texel = 0; texel < WIDTH * HEIGHT; texel++) {
    const direction = directionOf(
      (((texel % WIDTH) + 0.5) / WIDTH) * 2 * Math.PI,
      ((Math.floor(texel / WIDTH) + 0.5) / HEIGHT - 0.5) * Math.PI,
    );
    const walls = 0.2 + 0.07 * direction.y;
    const cosines = centres.map((centre) => centre.dot(direction));
    for (let layer = 0; layer < LAYERS; layer++) {
      radiance.fill(walls);
      for (let box = 0; box < softboxes.length; box++) {
        const share = blurredSource(softboxes[box], cosines[box], layer / (LAYERS - 1));
        for (let channel = 0; channel < 3 && share > 0; channel++)
          radiance[channel] += share * softboxes[box].radiance[channel];
      }
      for (let channel = 0; channel < 3; channel++)
        texels[(layer * WIDTH * HEIGHT + texel) * 4 + channel] = DataUtils.toHalfFloat(radiance[channel]);
    }
  }
  return Object.assign(new Data3DTexture(texels, WIDTH, HEIGHT, LAYERS), {
    type: HalfFloatType,
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    wrapS: RepeatWrapping,
    needsUpdate: true,
  });
}

/** What three's lighting asks of an environment node. */
interface EnvironmentContext {
  getUV(): Node<'vec3'>;
  getTextureLevel(): Node<'float'>;
}

/** Image-based light for every standard material, turned about the vertical by `azimuth`. */
export function studioEnvironment(azimuth: Node<'float'>): Node<'vec3'> {
  const image = panorama();
  return Fn((builder) => {
    const context = builder.context as EnvironmentContext;
    const direction = context.getUV();
    const right = direction.x.mul(cos(azimuth)).sub(direction.z.mul(sin(azimuth)));
    const forward = direction.x.mul(sin(azimuth)).add(direction.z.mul(cos(azimuth)));
    const place = vec3(
      atan(right, forward).div(2 * Math.PI),
      direction.y.clamp(-1, 1).asin().div(Math.PI).add(0.5),
      context
        .getTextureLevel()
        .mul(LAYERS - 1)
        .add(0.5)
        .div(LAYERS),
    );
    return texture3D(image, place, 0).rgb;
  })();
}
