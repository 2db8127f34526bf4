/** A mesh as modelers know it: faces of any size, and UVs that may part at a seam without parting the surface. */
export interface PolygonMesh {
  positions: Float32Array;
  /** Face `f` has the corners from `faceStarts[f]` up to `faceStarts[f + 1]`, anticlockwise from outside. */
  faceStarts: Uint32Array;
  /** Each corner's vertex. */
  corners: Uint32Array;
  /** Two a corner. */
  uvs?: Float32Array;
  /** Linear RGB, three a vertex. */
  colours?: Float32Array;
  /** One a vertex, from 0 to 1, where 1 keeps brushes off. */
  mask?: Float32Array;
  /** One a face: 1 if it is hidden. */
  hiddenFaces?: Uint8Array;
}
