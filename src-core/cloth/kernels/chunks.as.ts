// The rows are cut into chunks of whole coarse cells; triangles and points into chunks of a fixed size.
import { CELL, CHUNK, Slot } from './layout';
import { address, count } from './vector.as';

@inline export function firstCell(chunk: i32): i32 { return load<i32>(address(Slot.ChunkStart) + chunk * 4); }
@inline export function cellVertex(cell: i32): i32 { return load<i32>(address(Slot.Cells) + cell * CELL); }
@inline export function firstVertex(chunk: i32): i32 { return cellVertex(firstCell(chunk)); }
@inline export function chunksOf(items: Slot): i32 { return (count(items) + CHUNK - 1) / CHUNK; }
@inline export function chunkEnd(chunk: i32, items: Slot): i32 { return min((chunk + 1) * CHUNK, count(items)); }
