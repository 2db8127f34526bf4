/** One Catmull-Clark step on a closed mesh of quads. The finer vertices are the old ones, the edges', the faces'. */
export interface Subdivision {
  vertices: number;
  quads: Uint32Array;
  /** Four numbers an edge: its ends, and the quads on either side. */
  edges: Uint32Array;
}

export function triangulateQuads(quads: Uint32Array): Uint32Array {
  const corners = [0, 1, 2, 0, 2, 3];
  const triangles = new Uint32Array(quads.length * 1.5);
  for (let i = 0; i < triangles.length; i++) triangles[i] = quads[Math.floor(i / 6) * 4 + corners[i % 6]];
  return triangles;
}

/** Undoes `triangulateQuads`. */
export function quadsOf(triangles: Uint32Array): Uint32Array {
  return new Uint32Array(triangles.length / 1.5).map(
    (_, i) => triangles[(i >> 2) * 6 + (i % 4 === 3 ? 5 : i % 4)],
  );
}

/** The step, and its quads: four for each coarse one, each starting at the coarse corner of its number. */
export function planSubdivision(
  quads: Uint32Array,
  vertices: number,
): { subdivision: Subdivision; fineQuads: Uint32Array } {
  const edges: number[] = [];
  const known = new Map<number, number>();
  const edgeAfter = Uint32Array.from(quads, (from, corner) => {
    const quad = corner >> 2;
    const to = quads[quad * 4 + ((corner + 1) % 4)];
    const key = Math.min(from, to) * vertices + Math.max(from, to);
    if (!known.has(key)) known.set(key, edges.push(from, to, quad, quad) / 4 - 1);
    const edge = known.get(key)!;
    edges[edge * 4 + 3] = quad;
    return edge;
  });
  const fineQuads = new Uint32Array(quads.length * 4);
  quads.forEach((vertex, corner) => {
    const quad = corner >> 2;
    const edgeBefore = edgeAfter[quad * 4 + ((corner + 3) % 4)];
    const facePoint = vertices + edges.length / 4 + quad;
    fineQuads.set([vertex, vertices + edgeAfter[corner], facePoint, vertices + edgeBefore], corner * 4);
  });
  return { subdivision: { vertices, quads, edges: Uint32Array.from(edges) }, fineQuads };
}

/** Carries `width` numbers a vertex to the finer mesh, by the rules of Catmull and Clark (1978). */
export function subdivide(
  { vertices, quads, edges }: Subdivision,
  coarse: Float32Array,
  width: number,
): Float32Array {
  const firstFace = vertices + edges.length / 4;
  const fine = new Float32Array((firstFace + quads.length / 4) * width);
  const valence = new Uint8Array(vertices);
  for (let corner = 0; corner < quads.length; corner++) valence[quads[corner]]++;
  for (let k = 0; k < width; k++) {
    for (let q = 0; q < quads.length; q += 4) {
      const a = quads[q] * width + k;
      const b = quads[q + 1] * width + k;
      const c = quads[q + 2] * width + k;
      const d = quads[q + 3] * width + k;
      const mean = (coarse[a] + coarse[b] + coarse[c] + coarse[d]) / 4;
      fine[(firstFace + (q >> 2)) * width + k] = mean;
      fine[a] += mean;
      fine[b] += mean;
      fine[c] += mean;
      fine[d] += mean;
    }
    for (let e = 0; e < edges.length; e += 4) {
      const a = edges[e] * width + k;
      const b = edges[e + 1] * width + k;
      const faces =
        fine[(firstFace + edges[e + 2]) * width + k] + fine[(firstFace + edges[e + 3]) * width + k];
      fine[(vertices + (e >> 2)) * width + k] = (coarse[a] + coarse[b] + faces) / 4;
      fine[a] += coarse[b];
      fine[b] += coarse[a];
    }
    // So far each old vertex holds the sum of its n face points and n neighbours.
    for (let v = 0; v < vertices; v++) {
      const n = valence[v];
      fine[v * width + k] = (fine[v * width + k] / n + (n - 2) * coarse[v * width + k]) / n;
    }
  }
  return fine;
}
