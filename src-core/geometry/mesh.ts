/** A point or direction: metres, Y up. */
export type Vector = [number, number, number];

/** An indexed surface: three floats a vertex, three indices a triangle, anticlockwise from outside. */
export interface TriangleMesh {
  positions: Float32Array;
  triangles: Uint32Array;
}
