import { DataTexture, LinearFilter, LinearMipmapLinearFilter, SRGBColorSpace } from 'three/webgpu';
import { PICTURE_SIZE } from '../../src-core/body/template/look-pack';

/** A texture that takes the figure's pictures, and uploads one only when it is new. */
export class PictureSlot {
  readonly texture = Object.assign(new DataTexture(null, PICTURE_SIZE, PICTURE_SIZE), {
    colorSpace: SRGBColorSpace,
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
    magFilter: LinearFilter,
  });

  show(pixels: Uint8Array): void {
    if (this.texture.image.data === pixels) return;
    const side = Math.sqrt(pixels.length / 4);
    this.texture.image = { data: pixels, width: side, height: side };
    this.texture.needsUpdate = true;
  }
}
