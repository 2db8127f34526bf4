// The rows are cut into chunks of whole coarse cells; triangles and points into chunks of a fixed size.
import { CELL, CHUNK, Slot } from './layout';
import { address, count } from './vector.as';

export function firstCell(chunk: i32): i32 {
  return load<i32>(address(Slot.ChunkStart) + chunk * 4);
}
export function cellVertex(cell: i32): i32 {
  return load<i32>(address(Slot.Cells) + cell * CELL);
}
export function firstVertex(chunk: i32): i32 {
  return cellVertex(firstCell(chunk));
}
export function chunksOf(items: Slot): i32 {
  return (count(items) + CHUNK - 1) / CHUNK;
}
export function chunkEnd(chunk: i32, items: Slot): i32 {
  return min((chunk + 1) * CHUNK, count(items));
}
