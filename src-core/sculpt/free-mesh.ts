import { Matrix4, Vector3 } from 'three';
import { z } from 'zod';
import { idSchema, newId, vectorSchema } from '../document/schema';
import { faceSchema } from '../face/face';
import type { Vector } from '../geometry/mesh';
import { orientationOf, transformed } from '../geometry/placement';
import type { PolygonMesh } from '../geometry/polygon-mesh';
import { textureSchema } from '../texture/texture';
import { pagedMeshSchema, pageMesh, unpageMesh, type PagedMesh } from './paged-mesh';

export const freeMeshSchema = z.object({
  id: idSchema,
  name: z.string(),
  hidden: z.boolean().optional(),
  position: vectorSchema,
  /** XYZ Euler angles. */
  rotation: vectorSchema,
  scale: z.number().positive(),
  /** Whether brushes split and collapse its edges. Only a mesh of triangles without UVs can have this. */
  dynamicTopology: z.boolean().optional(),
  /** In the object's own frame, whose plane x = 0 is the mirror for symmetry. */
  mesh: pagedMeshSchema,
  /** It shows only while the mesh has UVs. */
  texture: textureSchema.optional(),
  face: faceSchema.optional(),
});

/** Something to sculpt and model that is no part of a character. */
export type FreeMesh = z.infer<typeof freeMeshSchema>;

export const isPolygonMesh = (mesh: PolygonMesh | PagedMesh): mesh is PolygonMesh =>
  mesh.positions instanceof Float32Array;

export function createFreeMesh(
  name: string,
  mesh: PolygonMesh | PagedMesh,
  position: Vector = [0, 0, 0],
): FreeMesh {
  const paged = isPolygonMesh(mesh) ? pageMesh(mesh) : mesh;
  return { id: newId('mesh'), name, position, rotation: [0, 0, 0], scale: 1, mesh: paged };
}

/** From the object's own frame to the scene's. */
export function matrixOf({ position, rotation, scale }: FreeMesh): Matrix4 {
  return new Matrix4().compose(
    new Vector3(...position),
    orientationOf({ rotation }),
    new Vector3(scale, scale, scale),
  );
}

/** Only the last is kept, since the history holds on to every earlier mesh. */
let lastRead: { paged: PagedMesh; mesh: PolygonMesh } | undefined;

/** In the object's own frame. Do not write into it. */
export function polygonMeshOf({ mesh: paged }: FreeMesh): PolygonMesh {
  if (lastRead?.paged !== paged) lastRead = { paged, mesh: unpageMesh(paged) };
  return lastRead.mesh;
}

/** In the scene's frame. */
export function placedMeshOf(object: FreeMesh): PolygonMesh {
  const mesh = polygonMeshOf(object);
  return { ...mesh, positions: transformed(mesh.positions, matrixOf(object)) };
}
