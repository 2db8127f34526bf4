/** Calls `paint` for every texel of a square image whose centre lies in a triangle, with the values there. */
export function rasterise(
  { uvs, triangles }: { uvs: Float32Array; triangles: Uint32Array },
  values: Float32Array,
  size: number,
  paint: (texel: number, values: Float32Array) => void,
): void {
  const width = values.length / (uvs.length / 2);
  const blended = new Float32Array(width);
  for (let t = 0; t < triangles.length; t += 3) {
    const [a, b, c] = [triangles[t], triangles[t + 1], triangles[t + 2]];
    const [ax, bx, cx] = [a, b, c].map((v) => uvs[v * 2] * size - 0.5);
    const [ay, by, cy] = [a, b, c].map((v) => uvs[v * 2 + 1] * size - 0.5);
    const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
    if (area === 0) continue;
    const [right, bottom] = [Math.max(ax, bx, cx), Math.max(ay, by, cy)].map((end) =>
      Math.min(end, size - 1),
    );
    for (let y = Math.max(0, Math.ceil(Math.min(ay, by, cy))); y <= bottom; y++) {
      for (let x = Math.max(0, Math.ceil(Math.min(ax, bx, cx))); x <= right; x++) {
        const ofB = ((x - ax) * (cy - ay) - (y - ay) * (cx - ax)) / area;
        const ofC = ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / area;
        const ofA = 1 - ofB - ofC;
        if (ofA < -1e-6 || ofB < -1e-6 || ofC < -1e-6) continue;
        for (let k = 0; k < width; k++) {
          blended[k] =
            ofA * values[a * width + k] + ofB * values[b * width + k] + ofC * values[c * width + k];
        }
        paint(y * size + x, blended);
      }
    }
  }
}

/** Spreads the painted texels of a square RGBA image outwards, so that filtering shows no seams. */
export function padIslands(pixels: Uint8Array, painted: Uint8Array, rounds: number): void {
  const size = Math.sqrt(painted.length);
  const texels = new Uint32Array(pixels.buffer, pixels.byteOffset, painted.length);
  const steps = [-1, 1, -size, size];
  // `painted` comes to hold the round that reached each texel, counting from 1.
  for (let round = 1; round <= rounds; round++) {
    for (let texel = size; texel < painted.length - size; texel++) {
      if (painted[texel] !== round) continue;
      for (const step of steps) {
        if (painted[texel + step]) continue;
        texels[texel + step] = texels[texel];
        painted[texel + step] = round + 1;
      }
    }
  }
}
