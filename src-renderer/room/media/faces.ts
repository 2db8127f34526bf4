import {
  CanvasTexture,
  Mesh,
  MeshBasicNodeMaterial,
  SRGBColorSpace,
  type BufferGeometry,
} from 'three/webgpu';
import { FACE_SIZE } from '../../../src-core/room/protocol';
import type { Likeness } from '../../life/likeness';
import type { Troupe } from '../../life/troupe';
import { discard } from '../../viewport/drawable';
import { faceMask } from './face-mask';

/** A face that has not been renewed for this long is taken off. */
const FRESH_MS = 5000;

interface Face {
  canvas: HTMLCanvasElement;
  mesh: Mesh<BufferGeometry, MeshBasicNodeMaterial>;
  time: number;
}

/** Webcam pictures on actors' heads. */
export class Faces {
  private readonly faces = new Map<string, Face>();
  private readonly masks = new WeakMap<Likeness, BufferGeometry | undefined>();

  constructor(
    private readonly troupe: Troupe,
    private readonly onChange: () => void,
  ) {}

  has(id: string): boolean {
    return Boolean(this.faces.get(id)?.mesh.parent);
  }

  /** An empty picture takes it off. */
  async show(id: string, jpeg: Uint8Array): Promise<void> {
    if (!jpeg.length) return this.remove(id);
    const picture = await createImageBitmap(new Blob([jpeg as Uint8Array<ArrayBuffer>])).catch(
      () => undefined,
    );
    if (!picture) return;
    if (!this.faces.has(id)) {
      const canvas = Object.assign(document.createElement('canvas'), { width: FACE_SIZE, height: FACE_SIZE });
      const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
      // It brings its own light with it.
      const material = new MeshBasicNodeMaterial({
        map,
        transparent: true,
        vertexColors: true,
        depthWrite: false,
      });
      material.lights = false;
      this.faces.set(id, {
        canvas,
        mesh: Object.assign(new Mesh(undefined, material), { renderOrder: 1 }),
        time: 0,
      });
    }
    const face = this.faces.get(id)!;
    face.canvas.getContext('2d')!.drawImage(picture, 0, 0, FACE_SIZE, FACE_SIZE);
    picture.close();
    face.mesh.material.map!.needsUpdate = true;
    face.time = performance.now();
    this.onChange();
  }

  /** Keeps each on its head, whose character may have changed. */
  follow(): void {
    for (const [id, { mesh, time }] of this.faces) {
      const { likeness, joints } = this.troupe.actors.get(id) ?? {};
      const head = joints?.get('head');
      if (performance.now() - time > FRESH_MS) this.remove(id);
      else if (head && likeness?.rig && mesh.parent !== head) {
        if (!this.masks.has(likeness)) this.masks.set(likeness, faceMask(likeness.rig));
        if (!this.masks.get(likeness)) continue;
        mesh.geometry = this.masks.get(likeness)!;
        head.add(mesh);
        this.onChange();
      }
    }
  }

  private remove(id: string): void {
    const { mesh } = this.faces.get(id) ?? {};
    this.faces.delete(id);
    discard(mesh);
    mesh?.material.map!.dispose();
    mesh?.material.dispose();
    this.onChange();
  }
}
