import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { gather } from '../geometry/normals';
import { evenFaceStarts, faceCount, fromTriangles, type PolygonMesh } from '../geometry/polygon-mesh';
import { triangulate } from '../geometry/triangulate-polygons';
import { wedgesOf } from '../geometry/wedges';
import { InputError } from '../input-error';
import { withoutRepeats } from './coincident';
import { extractFaces, solidParts } from './parts';
import { makeManifold } from './repair';
import { diagnose, faceParts, findFaults } from './diagnosis';

/** How much a change of colour counts beside a move by the mesh's whole size. */
const COLOUR_WEIGHT = 0.02;

/**
 * Leaves about `share` of the triangles, by quadric edge collapse (meshoptimizer). The vertices that stay keep their
 * place, colour, mask and UVs, seams stay seams, and a closed manifold stays one.
 */
export async function decimate(mesh: PolygonMesh, share: number): Promise<PolygonMesh> {
  if (!faceCount(mesh)) throw new InputError('Decimate', 'this mesh has no faces');
  await MeshoptSimplifier.ready;
  const { corners, triangles } = triangulate(mesh);
  const wedges = mesh.uvs && wedgesOf(mesh, mesh.uvs);
  const atWedges = (values: Float32Array): Float32Array =>
    wedges ? gather(values, wedges.vertices, 3) : values;
  const indices = wedges ? corners.map((corner) => wedges.ofCorner[corner]) : triangles;
  const target = Math.min(indices.length, 3 * Math.max(4, Math.round((share * triangles.length) / 3)));
  const positions = atWedges(mesh.positions);
  const [kept] = mesh.colours
    ? MeshoptSimplifier.simplifyWithAttributes(
        indices,
        positions,
        3,
        atWedges(mesh.colours),
        3,
        Array(3).fill(COLOUR_WEIGHT),
        null,
        target,
        1,
        ['RegularizeLight'],
      )
    : MeshoptSimplifier.simplify(indices, positions, 3, target, 1, ['RegularizeLight']);
  const coarse = withoutRepeats({
    ...mesh,
    hiddenFaces: undefined,
    faceStarts: evenFaceStarts(kept.length / 3, 3),
    corners: wedges ? kept.map((wedge) => wedges.vertices[wedge]) : kept,
    uvs: wedges && gather(wedges.uvs, kept, 2),
  });
  // The simplifier does not test the link condition, so a thin part may come out as a fin or a pinch.
  const result = makeManifold(extractFaces(coarse, [...Array(faceCount(coarse)).keys()]));
  if (!faceCount(result)) throw new InputError('Decimate', 'no face would be left. Keep a larger share');
  if (
    findFaults(result).borderEdges.length &&
    !findFaults(fromTriangles({ ...mesh, triangles })).borderEdges.length
  ) {
    throw new InputError(
      'Decimate',
      'it would tear the surface where faces coincide or disagree. Repair or remesh it first',
    );
  }
  // Where the way into a cavity has been pinched shut, its wall is left inside as a part of its own.
  if (faceParts(result).count <= faceParts(mesh).count) return result;
  const { closed, flippedFaces } = diagnose(mesh);
  const solid = closed && !flippedFaces ? solidParts(result) : result;
  return faceCount(solid) ? solid : result;
}
