import { mix, texture, uv } from 'three/tsl';
import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
  Vector2,
} from 'three/webgpu';
import type { Node, WebGPURenderer } from 'three/webgpu';
import { checkPictureSize } from '../../src-core/formats/picture-size';
import { InputError } from '../../src-core/input-error';
import { Canvas } from '../../src-core/texture/canvas';
import { LARGEST_SIDE } from '../../src-core/texture/flatten';
import type { SurfaceTexture } from '../../src-core/texture/texture';

/** Lays a texture over a colour. */
export type Overlay = (colour: Node<'vec3'>) => Node<'vec3'>;

const look = {
  colorSpace: SRGBColorSpace,
  wrapS: RepeatWrapping,
  wrapT: RepeatWrapping,
  magFilter: LinearFilter,
  flipY: false,
  needsUpdate: true,
};
/** Paint has no smaller copies, which would have to be made anew at each dab, so a pixel reads it in four places. */
const TAPS = [
  [0.125, 0.375],
  [0.375, -0.125],
  [-0.125, -0.375],
  [-0.375, 0.125],
];

/** Top row first, and no larger than an adapter takes. */
export async function decodeImage(
  bytes: Uint8Array,
  name: string,
  options: ImageBitmapOptions = {},
): Promise<ImageBitmap> {
  checkPictureSize(bytes, name);
  const straight = { premultiplyAlpha: 'none' } as const;
  const whole = await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]), straight).catch(() => {
    throw new InputError(name, 'it cannot be read as a PNG or JPEG picture');
  });
  const scale = Math.min(1, LARGEST_SIDE / Math.max(whole.width, whole.height));
  const [resizeWidth, resizeHeight] = [whole.width, whole.height].map((side) => Math.ceil(side * scale));
  return createImageBitmap(whole, {
    ...straight,
    resizeWidth,
    resizeHeight,
    resizeQuality: 'high',
    ...options,
  }).finally(() => whole.close());
}

function overlayOf(image?: Texture, paint?: Texture): Overlay | undefined {
  if (!image && !paint) return undefined;
  return (colour) => {
    const under = image ? mix(colour, texture(image).rgb, texture(image).a) : colour;
    if (!paint) return under;
    const taps = TAPS.map(([x, y]) => texture(paint, uv().add(uv().dFdx().mul(x)).add(uv().dFdy().mul(y))));
    return taps
      .map((tap) => mix(under, tap.rgb, tap.a))
      .reduce((sum, each) => sum.add(each))
      .div(TAPS.length);
  };
}

/** One surface's picture and paint on the GPU. */
export class TextureLayers {
  canvas?: Canvas;
  /** Another function whenever a material must be made anew. */
  overlay?: Overlay;
  private shown: SurfaceTexture = {};
  private image?: Texture;
  private paint?: DataTexture;

  /** Resolves once the picture is there. */
  async show(next: SurfaceTexture): Promise<void> {
    const last = this.shown;
    this.shown = next;
    if (next.paint?.size !== last.paint?.size) {
      this.paint?.dispose();
      this.canvas = next.paint && new Canvas(next.paint);
      this.paint = this.canvas && this.textureOf(this.canvas.texels, this.canvas.size);
      this.overlay = overlayOf(this.image, this.paint);
    } else if (next.paint !== last.paint) this.canvas!.follow(next.paint);

    if (next.image?.bytes === last.image?.bytes) return;
    const bitmap = next.image && (await decodeImage(next.image.bytes, next.image.name));
    if (next.image?.bytes !== this.shown.image?.bytes) return bitmap?.close();
    this.image?.dispose();
    this.image =
      bitmap &&
      Object.assign(new Texture(bitmap), look, { minFilter: LinearMipmapLinearFilter, anisotropy: 4 });
    this.overlay = overlayOf(this.image, this.paint);
  }

  /** Sends only the rectangle that has changed. */
  upload(renderer: WebGPURenderer): void {
    const { canvas, paint } = this;
    if (!canvas || canvas.undrawn.isEmpty()) return;
    const { min } = canvas.undrawn;
    const [width, height] = canvas.undrawn.getSize(new Vector2()).addScalar(1);
    const part = new Uint32Array(width * height);
    for (let row = 0; row < height; row++) {
      const first = (min.y + row) * canvas.size + min.x;
      part.set(canvas.texels.subarray(first, first + width), row * width);
    }
    const source = this.textureOf(part, width);
    renderer.copyTextureToTexture(source, paint!, null, min);
    source.dispose();
    canvas.undrawn.makeEmpty();
  }

  dispose(): void {
    // A picture that is still being read is then let go.
    this.shown = {};
    this.image?.dispose();
    this.paint?.dispose();
  }

  private textureOf(texels: Uint32Array, width: number): DataTexture {
    const made = new DataTexture(new Uint8Array(texels.buffer), width, texels.length / width);
    return Object.assign(made, look, { minFilter: LinearFilter });
  }
}
