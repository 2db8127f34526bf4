import type { TriangleMesh } from '../../src-core/geometry/mesh';
import { vertexNormals } from '../../src-core/geometry/normals';
import { placedMeshOf, type FreeMesh } from '../../src-core/sculpt/free-mesh';
import { deformingMesh, setTriangles, setValues, type Drawable } from './drawable';
import { sculptMaterial } from './sculpt-material';

export class FreeMeshView implements Drawable {
  readonly object = deformingMesh(sculptMaterial);
  surface: TriangleMesh = { positions: new Float32Array(), triangles: new Uint32Array() };
  private shown?: FreeMesh;

  show(object: FreeMesh): void {
    if (object === this.shown) return;
    this.shown = object;
    const { positions, corners, faceStarts, colours, mask, hiddenFaces } = placedMeshOf(object);
    const triangles: number[] = [];
    for (let face = 0; face + 1 < faceStarts.length; face++) {
      if (hiddenFaces?.[face]) continue;
      for (let corner = faceStarts[face] + 2; corner < faceStarts[face + 1]; corner++)
        triangles.push(corners[faceStarts[face]], corners[corner - 1], corners[corner]);
    }
    this.surface = { positions, triangles: Uint32Array.from(triangles) };
    setTriangles(this.object, this.surface.triangles);
    const { geometry } = this.object;
    setValues(geometry, 'position', positions, 3);
    setValues(geometry, 'normal', vertexNormals(this.surface), 3);
    setValues(geometry, 'color', colours ?? new Float32Array(positions.length).fill(1), 3);
    setValues(geometry, 'mask', mask ?? new Float32Array(positions.length / 3), 1);
  }

  dispose(): void {
    this.object.geometry.dispose();
  }
}
