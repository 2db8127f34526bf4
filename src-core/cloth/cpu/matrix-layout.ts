import { BLOCK, CORNER, FAR_ENTRY, NEAR_ENTRY, Slot, STRESS, TRIANGLE, VECTOR } from '../kernels/layout';
import type { Heap } from './heap';
import { nextCorner, previousCorner, triangleOf } from '../physics/lists';
import type { Sheet } from '../physics/sheet';
import type { Sparsity } from '../physics/sparsity';

/** Writes the triangles; `materials` holds the address of each of the sheet's. */
export function layTriangles(
  heap: Heap,
  { corners, gradients, areas, materials: ofTriangle }: Sheet,
  materials: number[],
): void {
  heap.setCount(Slot.TriangleCount, areas.length);
  heap.allocate(Slot.Stresses, areas.length * STRESS);
  let record = heap.allocate(Slot.Triangles, areas.length * TRIANGLE);
  const { words, floats } = heap;
  for (let triangle = 0; triangle < areas.length; triangle++, record += TRIANGLE / 4) {
    for (let side = 0; side < 3; side++) words[record + side] = corners[triangle * 3 + side];
    words[record + 3] = materials[ofTriangle[triangle]];
    for (let place = 0; place < 4; place++) floats[record + 4 + place] = gradients[triangle * 6 + 2 + place];
    floats[record + 8] = areas[triangle];
  }
}

/** Writes the structure of the fine matrix, and makes room for the vectors that it works on. */
export function layMatrix(heap: Heap, sheet: Sheet, { near, far }: Sparsity): void {
  const { vertexCount, corners, fans, gradients } = sheet;
  heap.setCount(Slot.VertexCount, vertexCount);
  const vectors = [
    Slot.Start,
    Slot.Position,
    Slot.Velocity,
    Slot.Residual,
    Slot.Correction,
    Slot.Direction,
    Slot.Product,
    Slot.LinkProduct,
    Slot.Searched,
    Slot.Ahead,
  ];
  for (const slot of vectors) heap.allocate(slot, vertexCount * VECTOR);
  for (const slot of [Slot.RowSum, Slot.LinkDiagonal, Slot.Inverse]) heap.allocate(slot, vertexCount * BLOCK);

  const addressOf = (column: number): number => heap.count(Slot.Direction) + column * VECTOR;
  heap.upload(Slot.NearStart, near.starts);
  heap.upload(Slot.NearColumns, new Int32Array(near.columns).map(addressOf));
  heap.allocate(Slot.NearBlocks, near.columns.length * BLOCK);
  heap.upload(Slot.FarStart, far.starts);
  heap.upload(Slot.CornerStart, fans.starts);
  const nearEntries = heap.allocate(Slot.NearEntries, near.columns.length * NEAR_ENTRY);
  const farEntries = heap.allocate(Slot.FarEntries, far.columns.length * FAR_ENTRY);
  let record = heap.allocate(Slot.Corners, corners.length * CORNER);
  const { words, floats } = heap;
  near.bending.forEach((bending, entry) => (floats[nearEntries + (entry * NEAR_ENTRY) / 4 + 2] = bending));
  far.columns.forEach((column, entry) => {
    words[farEntries + entry * 2] = addressOf(column);
    floats[farEntries + entry * 2 + 1] = far.bending[entry];
  });

  for (const corner of fans.items) {
    const row = near.starts[corners[corner]];
    const next = nextCorner(corner);
    const previous = previousCorner(corner);
    for (let axis = 0; axis < 2; axis++) {
      floats[record + axis] = gradients[corner * 2 + axis];
      floats[record + 2 + axis] = gradients[next * 2 + axis];
      floats[record + 4 + axis] = gradients[previous * 2 + axis];
    }
    words[record + 6] = triangleOf(corner);
    words[record + 7] =
      (near.columns.indexOf(corners[next], row) - row) |
      ((near.columns.indexOf(corners[previous], row) - row) << 16);
    record += CORNER / 4;
  }
}
