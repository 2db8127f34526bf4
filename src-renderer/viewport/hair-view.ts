import { Box3, BufferAttribute, BufferGeometry, Group, type Color } from 'three/webgpu';
import type { Ribbons } from '../../src-core/hair/ribbons';
import { deformingMesh, NO_SURFACE, type Drawable } from './drawable';
import { HairMaterial } from './hair-material';

export interface HairLook {
  ribbons: Ribbons;
  /** Whether these are the strands for a still picture, or the few for a moving one. */
  fine: boolean;
  /** The character whose scalp it covers, and its colour at the roots. */
  covers?: { character: string; colour: Color };
}

const ATTRIBUTES = {
  position: 'positions',
  direction: 'tangents',
  tint: 'colours',
  surface: 'surfaces',
} as const;

function ribbonGeometry({ strands, points }: Ribbons): BufferGeometry {
  const index = new Uint32Array(6 * strands * (points - 1));
  for (let strand = 0, at = 0; strand < strands; strand++) {
    for (let vertex = 2 * strand * points; vertex < 2 * (strand + 1) * points - 2; vertex += 2) {
      for (const corner of [0, 1, 2, 2, 1, 3]) index[at++] = vertex + corner;
    }
  }
  return new BufferGeometry().setIndex(new BufferAttribute(index, 1));
}

/** One groom's strands: a few wide ones for drafts, and as many as the adapter can take once it lies still. */
export class HairView implements Drawable {
  readonly object = new Group();
  readonly surface = NO_SURFACE;
  covers?: HairLook['covers'];
  private readonly meshes = {
    coarse: deformingMesh(new HairMaterial()),
    fine: deformingMesh(new HairMaterial()),
  };
  private fineIsCurrent = false;
  private readonly box = new Box3();

  constructor() {
    for (const mesh of Object.values(this.meshes)) this.object.add(Object.assign(mesh, { renderOrder: 2 }));
  }

  show({ ribbons, fine, covers }: HairLook): void {
    const mesh = this.meshes[fine ? 'fine' : 'coarse'];
    const layout = `${ribbons.strands} ${ribbons.points}`;
    if (mesh.geometry.name !== layout) {
      mesh.geometry.dispose();
      mesh.geometry = Object.assign(ribbonGeometry(ribbons), { name: layout });
    }
    for (const [name, key] of Object.entries(ATTRIBUTES)) {
      const attribute = mesh.geometry.getAttribute(name) as BufferAttribute | undefined;
      if (attribute) attribute.copyArray(ribbons[key]).needsUpdate = true;
      else
        mesh.geometry.setAttribute(
          name,
          new BufferAttribute(ribbons[key], name === 'position' ? 3 : 4, name !== 'position'),
        );
    }
    mesh.material.width.value = ribbons.width;
    if (!fine || this.box.isEmpty()) this.box.setFromArray(ribbons.positions);
    [this.fineIsCurrent, this.covers] = [fine, covers];
  }

  setDetail(fine: boolean): void {
    const shown =
      this.fineIsCurrent && (fine || !this.meshes.coarse.geometry.index)
        ? this.meshes.fine
        : this.meshes.coarse;
    for (const mesh of Object.values(this.meshes))
      mesh.visible = mesh === shown && !!mesh.geometry.index?.count;
    shown.castShadow = fine;
  }

  bounds(): Box3 {
    return this.box;
  }

  dispose(): void {
    for (const { geometry, material } of Object.values(this.meshes)) {
      geometry.dispose();
      material.dispose();
    }
  }
}
