import type { WebGPURenderer } from 'three/webgpu';
import type { Scene } from '../../src-core/document/scene';
import type { Canvas } from '../../src-core/texture/canvas';
import type { SurfaceTexture } from '../../src-core/texture/texture';
import { TextureLayers, type Overlay } from './texture-layers';

/** The textures of a scene's figures and free meshes, by their owners' ids. */
export class StageTextures {
  private readonly layers = new Map<string, { texture: SurfaceTexture; layers: TextureLayers }>();

  constructor(private readonly onChange: () => void) {}

  /** Paint shows at once. Resolves when the pictures have been read too. */
  async show({ characters, meshes }: Pick<Scene, 'characters' | 'meshes'>): Promise<void> {
    const owners = [...characters, ...meshes];
    for (const [id, { layers }] of this.layers) {
      if (owners.some((owner) => owner.id === id && owner.texture)) continue;
      layers.dispose();
      this.layers.delete(id);
      this.onChange();
    }
    const shown = owners.map(async ({ id, texture }) => {
      if (!texture || texture === this.layers.get(id)?.texture) return;
      const layers = this.layers.get(id)?.layers ?? new TextureLayers();
      this.layers.set(id, { texture, layers });
      await layers.show(texture).finally(this.onChange);
    });
    await Promise.all(shown);
  }

  canvasOf(id: string): Canvas | undefined {
    return this.layers.get(id)?.layers.canvas;
  }

  overlayOf(id: string): Overlay | undefined {
    return this.layers.get(id)?.layers.overlay;
  }

  upload(renderer: WebGPURenderer): void {
    for (const { layers } of this.layers.values()) layers.upload(renderer);
  }
}
