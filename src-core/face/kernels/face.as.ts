// Subdivides the offsets of a face's vertices, and finds the skin's normals. Tables hold addresses. A vector is four
// floats, of which the last means nothing, except in the skin's own arrays, where it is the next vertex's first.

function entry(row: usize, index: i32): usize {
  return load<u32>(row + 4 * index);
}
function vectorOf(row: usize, index: i32): v128 {
  return v128.load(entry(row, index));
}
function storeThree(address: usize, vector: v128): void {
  v128.store_lane<u64>(address, vector, 0);
  v128.store_lane<u32>(address + 8, vector, 2);
}
function turned(vector: v128): v128 {
  return f32x4.shuffle(vector, vector, 1, 2, 0, 3);
}

/** Rows of a fine vertex and the four of which it is the mean. */
export function average(rows: usize, end: usize): void {
  for (let row = rows; row < end; row += 20) {
    const sum = f32x4.add(
      f32x4.add(vectorOf(row, 1), vectorOf(row, 2)),
      f32x4.add(vectorOf(row, 3), vectorOf(row, 4)),
    );
    v128.store(entry(row, 0), f32x4.mul(sum, f32x4.splat(0.25)));
  }
}

/** Catmull and Clark's rule for an old vertex: the fine one, itself, its valence, and that many pairs of a neighbour and a face point. */
export function smooth(rows: usize, end: usize): void {
  for (let row = rows; row < end;) {
    const valence = <f32>entry(row, 2);
    const next = row + 12 + 8 * entry(row, 2);
    let sum = f32x4.splat(0);
    for (let pair = row + 12; pair < next; pair += 8)
      sum = f32x4.add(sum, f32x4.add(vectorOf(pair, 0), vectorOf(pair, 1)));
    const share = f32x4.splat(1 / valence);
    v128.store(
      entry(row, 0),
      f32x4.mul(
        f32x4.add(f32x4.mul(sum, share), f32x4.mul(vectorOf(row, 1), f32x4.splat(valence - 2))),
        share,
      ),
    );
    row = next;
  }
}

/** Rows of a drawn position, its offset, and the sum for its normal. `still` is the way from a position to its own at rest. */
export function place(rows: usize, end: usize, still: usize): void {
  for (let row = rows; row < end; row += 12) {
    storeThree(entry(row, 0), f32x4.add(v128.load(entry(row, 0) + still), vectorOf(row, 1)));
    v128.store(entry(row, 2), f32x4.splat(0));
  }
}

/** Rows of a quad's four positions, and their four sums. */
export function sumNormals(rows: usize, end: usize): void {
  for (let row = rows; row < end; row += 32) {
    const first = f32x4.sub(vectorOf(row, 2), vectorOf(row, 0));
    const second = f32x4.sub(vectorOf(row, 3), vectorOf(row, 1));
    const normal = turned(f32x4.sub(f32x4.mul(first, turned(second)), f32x4.mul(turned(first), second)));
    v128.store(entry(row, 4), f32x4.add(vectorOf(row, 4), normal));
    v128.store(entry(row, 5), f32x4.add(vectorOf(row, 5), normal));
    v128.store(entry(row, 6), f32x4.add(vectorOf(row, 6), normal));
    v128.store(entry(row, 7), f32x4.add(vectorOf(row, 7), normal));
  }
}

/** For the rows of `place`. `normals` is the way from a position to its normal. */
export function normalise(rows: usize, end: usize, normals: usize): void {
  for (let row = rows; row < end; row += 12) {
    const sum = vectorOf(row, 2);
    const squares = f32x4.mul(sum, sum);
    const square = f32x4.add(f32x4.add(squares, turned(squares)), turned(turned(squares)));
    storeThree(entry(row, 0) + normals, f32x4.div(sum, f32x4.sqrt(f32x4.add(square, f32x4.splat(1e-34)))));
  }
}
