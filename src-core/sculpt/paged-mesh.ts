import { z } from 'zod';
import { everyValue, joinPages, pagedSchema, paginate } from '../document/paged';
import type { Numbers, Paged } from '../document/paged';
import { gather } from '../geometry/normals';
import type { PolygonMesh } from '../geometry/polygon-mesh';
import { inverseOrder, spatialOrder } from '../geometry/spatial-order';

const floats = pagedSchema<Float32Array>(Float32Array);
const indices = pagedSchema<Uint32Array>(Uint32Array);

const fields = z.object({
  positions: floats,
  corners: indices,
  /** Absent where every face is a triangle. */
  faceStarts: indices.optional(),
  uvs: floats.optional(),
  colours: floats.optional(),
  mask: floats.optional(),
  hiddenFaces: pagedSchema<Uint8Array>(Uint8Array).optional(),
  /**
   * The number that each stored vertex and face has for the modeler and in exports. Dynamic topology drops this, and
   * leaves gaps: triangles whose corners are all 0, and vertices that no face uses.
   */
  order: z.object({ vertices: indices, faces: indices }).optional(),
});

/** A `PolygonMesh` as the document keeps it: in pages, and sorted so that a stroke touches few of them. */
export type PagedMesh = z.infer<typeof fields>;

export const storedFaceCount = ({ faceStarts, corners }: PagedMesh): number =>
  faceStarts ? faceStarts.length - 1 : corners.length / 3;

function isPermutation(order: Paged<Uint32Array>, count: number): boolean {
  const seen = new Uint8Array(count);
  return order.length === count && everyValue(order, (index) => index < count && !seen[index]++);
}

function faultOf(mesh: PagedMesh): string | undefined {
  const { positions, corners, faceStarts, uvs, colours, mask, hiddenFaces, order } = mesh;
  const [vertices, faces] = [positions.length / 3, storedFaceCount(mesh)];
  if (!Number.isInteger(vertices) || !everyValue(corners, (vertex) => vertex < vertices))
    return 'a face names a vertex that the mesh does not have';
  const starts = faceStarts && joinPages(faceStarts);
  const whole = starts
    ? starts.at(-1) === corners.length && starts.every((at, i) => (i ? at >= starts[i - 1] + 3 : at === 0))
    : Number.isInteger(faces);
  if (!whole) return 'the faces do not divide the corners into three or more each';
  const lengths: [Paged<Numbers> | undefined, number][] = [
    [uvs, corners.length * 2],
    [colours, positions.length],
    [mask, vertices],
    [hiddenFaces, faces],
  ];
  if (lengths.some(([values, length]) => values && values.length !== length))
    return 'the UVs, colours, mask or hidden faces do not match the mesh in number';
  if (!order)
    return faceStarts || uvs ? 'a mesh with UVs or with faces beyond triangles needs its order' : undefined;
  if (!isPermutation(order.vertices, vertices) || !isPermutation(order.faces, faces))
    return 'the order does not name each vertex and face once';
}

export const pagedMeshSchema = fields.superRefine((mesh, context) => {
  const message = faultOf(mesh);
  if (message) context.addIssue({ code: 'custom', message });
});

/** The mesh of just these vertices and faces, in this order. */
function reorder(mesh: PolygonMesh, vertices: Uint32Array, faces: Uint32Array): PolygonMesh {
  const faceStarts = new Uint32Array(faces.length + 1);
  for (let i = 0; i < faces.length; i++)
    faceStarts[i + 1] = faceStarts[i] + mesh.faceStarts[faces[i] + 1] - mesh.faceStarts[faces[i]];
  const sources = new Uint32Array(faceStarts[faces.length]);
  for (let i = 0; i < faces.length; i++) {
    for (let corner = faceStarts[i]; corner < faceStarts[i + 1]; corner++)
      sources[corner] = mesh.faceStarts[faces[i]] + corner - faceStarts[i];
  }
  const numbers = new Uint32Array(mesh.positions.length / 3);
  for (let i = 0; i < vertices.length; i++) numbers[vertices[i]] = i;
  const corners = new Uint32Array(sources.length);
  for (let i = 0; i < corners.length; i++) corners[i] = numbers[mesh.corners[sources[i]]];
  return {
    positions: gather(mesh.positions, vertices, 3),
    faceStarts,
    corners,
    ...(mesh.uvs && { uvs: gather(mesh.uvs, sources, 2) }),
    ...(mesh.colours && { colours: gather(mesh.colours, vertices, 3) }),
    ...(mesh.mask && { mask: gather(mesh.mask, vertices, 1) }),
    ...(mesh.hiddenFaces && { hiddenFaces: gather(mesh.hiddenFaces, faces, 1) }),
  };
}

/** The mesh as it is stored: sorted, and with any gaps. */
export function storedMesh(mesh: PagedMesh): PolygonMesh {
  return {
    positions: joinPages(mesh.positions),
    faceStarts: mesh.faceStarts
      ? joinPages(mesh.faceStarts)
      : new Uint32Array(storedFaceCount(mesh) + 1).map((_, face) => face * 3),
    corners: joinPages(mesh.corners),
    ...(mesh.uvs && { uvs: joinPages(mesh.uvs) }),
    ...(mesh.colours && { colours: joinPages(mesh.colours) }),
    ...(mesh.mask && { mask: joinPages(mesh.mask) }),
    ...(mesh.hiddenFaces && { hiddenFaces: joinPages(mesh.hiddenFaces) }),
  };
}

/** Gives back what `pageMesh` was given, with every vertex and face under its old number. */
export function unpageMesh(mesh: PagedMesh): PolygonMesh {
  const stored = storedMesh(mesh);
  if (mesh.order) {
    const { vertices, faces } = mesh.order;
    return reorder(stored, inverseOrder(joinPages(vertices)), inverseOrder(joinPages(faces)));
  }
  const { corners, positions } = stored;
  const faces = new Uint32Array(corners.length / 3)
    .map((_, face) => face)
    .filter((face) => corners[face * 3] !== corners[face * 3 + 1]);
  const used = new Uint8Array(positions.length / 3);
  for (const face of faces) for (let k = 0; k < 3; k++) used[corners[face * 3 + k]] = 1;
  const vertices = new Uint32Array(used.length).map((_, vertex) => vertex).filter((vertex) => used[vertex]);
  return reorder(stored, vertices, faces);
}

function pageInOrder(
  mesh: PolygonMesh,
  vertices: Uint32Array,
  faces: Uint32Array,
  previous?: PagedMesh,
): PagedMesh {
  const { positions, corners, faceStarts, uvs, colours, mask, hiddenFaces } = reorder(mesh, vertices, faces);
  return {
    positions: paginate(positions, previous?.positions),
    corners: paginate(corners, previous?.corners),
    ...(corners.length > faces.length * 3 && { faceStarts: paginate(faceStarts, previous?.faceStarts) }),
    ...(uvs && { uvs: paginate(uvs, previous?.uvs) }),
    ...(colours && { colours: paginate(colours, previous?.colours) }),
    ...(mask && { mask: paginate(mask, previous?.mask) }),
    ...(hiddenFaces && { hiddenFaces: paginate(hiddenFaces, previous?.hiddenFaces) }),
    order: {
      vertices: paginate(vertices, previous?.order?.vertices),
      faces: paginate(faces, previous?.order?.faces),
    },
  };
}

/** A mesh with the same faces as `previous` keeps that one's order, and shares all the pages that it can. */
export function pageMesh(mesh: PolygonMesh, previous?: PagedMesh): PagedMesh {
  if (
    previous?.order &&
    previous.positions.length === mesh.positions.length &&
    previous.corners.length === mesh.corners.length &&
    storedFaceCount(previous) === mesh.faceStarts.length - 1
  ) {
    const { vertices, faces } = previous.order;
    const alike = pageInOrder(mesh, joinPages(vertices), joinPages(faces), previous);
    if (alike.corners === previous.corners) return alike;
  }
  const { vertexOrder, faceOrder } = spatialOrder(mesh);
  return pageInOrder(mesh, vertexOrder, faceOrder, previous);
}
