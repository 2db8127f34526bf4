import type { PolygonMesh } from './polygon-mesh';

const BITS = 10;

/** Puts two zero bits after each of the ten lowest. */
function spread(value: number): number {
  let bits = (value | (value << 16)) & 0x030000ff;
  bits = (bits | (bits << 8)) & 0x0300f00f;
  bits = (bits | (bits << 4)) & 0x030c30c3;
  return (bits | (bits << 2)) & 0x09249249;
}

function radixOrder(keys: Uint32Array): Uint32Array {
  let order = keys.map((_, index) => index);
  let next = new Uint32Array(keys.length);
  for (let shift = 0; shift < 3 * BITS; shift += BITS) {
    const starts = new Uint32Array((1 << BITS) + 1);
    for (let i = 0; i < keys.length; i++) starts[((keys[i] >> shift) & 1023) + 1]++;
    for (let digit = 1; digit < starts.length; digit++) starts[digit] += starts[digit - 1];
    for (let i = 0; i < keys.length; i++) next[starts[(keys[order[i]] >> shift) & 1023]++] = order[i];
    [order, next] = [next, order];
  }
  return order;
}

/** Faces along a Morton curve and vertices as those faces first use them: what is near in space is near in memory. */
export function spatialOrder({ positions, faceStarts, corners }: PolygonMesh): {
  faceOrder: Uint32Array;
  vertexOrder: Uint32Array;
} {
  const low = [Infinity, Infinity, Infinity];
  let side = Number.MIN_VALUE;
  for (let axis = 0; axis < 3; axis++) {
    let high = -Infinity;
    for (let at = axis; at < positions.length; at += 3) {
      if (positions[at] < low[axis]) low[axis] = positions[at];
      if (positions[at] > high) high = positions[at];
    }
    side = Math.max(side, high - low[axis]);
  }
  const keys = new Uint32Array(Math.max(0, faceStarts.length - 1));
  for (let face = 0; face < keys.length; face++) {
    const first = corners[faceStarts[face]] * 3;
    for (let axis = 0; axis < 3; axis++)
      keys[face] |= spread(((positions[first + axis] - low[axis]) / side) * 1023) << axis;
  }
  const faceOrder = radixOrder(keys);

  const vertexOrder = new Uint32Array(positions.length / 3);
  const placed = new Uint8Array(vertexOrder.length);
  let count = 0;
  for (let i = 0; i < faceOrder.length; i++) {
    for (let corner = faceStarts[faceOrder[i]]; corner < faceStarts[faceOrder[i] + 1]; corner++) {
      if (!placed[corners[corner]]) vertexOrder[count++] = corners[corner];
      placed[corners[corner]] = 1;
    }
  }
  for (let vertex = 0; vertex < placed.length; vertex++) if (!placed[vertex]) vertexOrder[count++] = vertex;
  return { faceOrder, vertexOrder };
}

/** For each number, where `order` has it. */
export function inverseOrder(order: Uint32Array): Uint32Array {
  const places = new Uint32Array(order.length);
  for (let place = 0; place < order.length; place++) places[order[place]] = place;
  return places;
}
