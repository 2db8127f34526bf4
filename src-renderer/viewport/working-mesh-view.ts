import {
  BufferAttribute,
  BufferGeometry,
  LineSegments,
  type Box2,
  type Box3,
  type Matrix4,
  type Mesh,
  type MeshStandardNodeMaterial,
} from 'three/webgpu';
import { rangesOf, type IndexSet } from '../../src-core/sculpt/marks';
import type { WorkingMesh } from '../../src-core/sculpt/working-mesh';
import { deformingMesh } from './drawable';
import { sidesOf, windowOn } from './retouching';
import { sculptMaterial, wireMaterial } from './sculpt-material';
import type { TexturedSurface } from './textured-surface';

const attributeNames = { positions: 'position', normals: 'normal', colours: 'color', mask: 'mask' } as const;

/** Writes `width` indices for each triangle of these faces. A hidden face's stay zero, and draw nothing. */
function fillIndex(
  mesh: WorkingMesh,
  index: Uint32Array,
  width: 3 | 6,
  { start, count }: { start: number; count: number },
): void {
  const { triangles, rings } = mesh;
  index.fill(0, mesh.firstTriangle(start) * width, mesh.firstTriangle(start + count) * width);
  for (let face = start; face < start + count; face++) {
    if (mesh.hiddenFaces?.[face]) continue;
    for (let at = mesh.firstTriangle(face) * 3; at < mesh.firstTriangle(face + 1) * 3; at++) {
      const from = triangles[at];
      if (width === 3) index[at] = from;
      else {
        const to = triangles[at % 3 === 2 ? at - 2 : at + 1];
        // A diagonal is no face's edge.
        if (!rings.edgeUses(from, to)) continue;
        index[at * 2] = from;
        index[at * 2 + 1] = to;
      }
    }
  }
}

/** Draws a working mesh from its own arrays, and sends the GPU only the ranges that have changed. */
export class WorkingMeshView {
  readonly object: Mesh = Object.assign(deformingMesh(sculptMaterial), {
    matrixAutoUpdate: false,
    castShadow: false,
  });
  private readonly wire: LineSegments = Object.assign(
    new LineSegments(new BufferGeometry(), [wireMaterial]),
    {
      frustumCulled: false,
    },
  );
  /** Draws the faces in this one's stead. */
  textured?: TexturedSurface;
  /** The arrays that the geometry was made for. */
  private laidOut: unknown[] = [];
  private drawn?: WorkingMesh;

  constructor(public mesh: WorkingMesh) {
    this.object.add(this.wire);
  }

  place(matrix: Matrix4): void {
    this.object.matrix.copy(matrix);
    this.object.matrixWorldNeedsUpdate = true;
  }

  bounds(): Box3 {
    return this.mesh.tree.bounds().applyMatrix4(this.object.matrix);
  }

  /** Whether the last picture shows this very mesh, but for its `disturbed` box. */
  get canRetouch(): boolean {
    return this.drawn === this.mesh && !this.textured;
  }

  /** Where the last picture is out of date. */
  staleWindow(toClip: Matrix4): Box2 {
    return windowOn(this.mesh.disturbed, toClip.clone().multiply(this.object.matrix));
  }

  /** In clay, only the faces near this window are drawn. */
  cull(window: Box2, toClip: Matrix4): void {
    const { mesh, object, wire } = this;
    const own = toClip.clone().multiply(object.matrix);
    const runs = mesh.tree.runsWithin(sidesOf(window, own));
    for (const [{ geometry }, width] of [
      [object, 3],
      [wire, 6],
    ] as const) {
      geometry.clearGroups();
      for (const { start, count } of runs) {
        const first = mesh.firstTriangle(start);
        geometry.addGroup(first * width, (mesh.firstTriangle(start + count) - first) * width);
      }
    }
  }

  /** Call it before each frame. Without a `lit` material it is drawn in clay. */
  upload(lit?: MeshStandardNodeMaterial): void {
    const { mesh, object, wire } = this;
    const wired = wireMaterial.visible && !lit;
    // A list of materials is what makes three draw by groups.
    Object.assign(object, {
      material: this.textured ? [] : (lit ?? [sculptMaterial]),
      castShadow: lit !== undefined,
    });
    this.textured?.upload(mesh, lit);
    const arrays = [mesh.positions, mesh.triangles, wired];
    if (arrays.some((array, index) => array !== this.laidOut[index])) this.layOut(wired);
    else {
      for (const [channel, name] of Object.entries(attributeNames)) {
        const attribute = object.geometry.getAttribute(name) as BufferAttribute;
        this.send(attribute, mesh.undrawn[channel as keyof typeof attributeNames], attribute.itemSize);
      }
      for (const [index, width] of this.indices(wired)) {
        for (const range of rangesOf(mesh.undrawn.triangles, mesh.triangles.length / 3))
          fillIndex(mesh, index.array as Uint32Array, width, range);
        this.send(index, mesh.undrawn.triangles, width);
      }
    }
    this.laidOut = arrays;
    this.drawn = mesh;
    mesh.undrawn.clear();
    mesh.disturbed.makeEmpty();
    object.geometry.setDrawRange(0, mesh.triangleCount * 3);
    wire.geometry.setDrawRange(0, mesh.triangleCount * 6);
    wire.visible = wired;
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.wire.geometry.dispose();
  }

  private indices(wired: boolean): [BufferAttribute, 3 | 6][] {
    const faces: [BufferAttribute, 3] = [this.object.geometry.index!, 3];
    return wired ? [faces, [this.wire.geometry.index!, 6]] : [faces];
  }

  private send(attribute: BufferAttribute, blocks: IndexSet, width: number): void {
    for (const { start, count } of rangesOf(blocks, attribute.array.length / width)) {
      attribute.addUpdateRange(start * width, count * width);
      attribute.needsUpdate = true;
    }
  }

  private layOut(wired: boolean): void {
    const { mesh, object, wire } = this;
    this.dispose();
    const indexed = (width: number): BufferGeometry =>
      new BufferGeometry().setIndex(
        new BufferAttribute(new Uint32Array((mesh.triangles.length / 3) * width), 1),
      );
    [object.geometry, wire.geometry] = [indexed(3), indexed(wired ? 6 : 0)];
    for (const [channel, name] of Object.entries(attributeNames)) {
      const attribute = new BufferAttribute(
        mesh[channel as keyof typeof attributeNames],
        name === 'mask' ? 1 : 3,
      );
      object.geometry.setAttribute(name, attribute);
      if (wired) wire.geometry.setAttribute(name, attribute);
    }
    for (const [index, width] of this.indices(wired))
      fillIndex(mesh, index.array as Uint32Array, width, { start: 0, count: mesh.faceCount });
  }
}
