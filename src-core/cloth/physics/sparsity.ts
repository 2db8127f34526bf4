import type { BendingElements } from './bending';
import { nextCorner, placesByKey, previousCorner } from './lists';
import type { Sheet } from './sheet';

/** Off-diagonal entries of the matrix, row by row, with the constant that bending adds to each. */
export interface Rows {
  starts: Int32Array;
  columns: number[];
  bending: number[];
}

/** Near entries are a vertex's neighbours and get a block each; far entries are reached by bending alone. */
export interface Sparsity {
  near: Rows;
  far: Rows;
}

const ROUNDING = 1e-6;

export function findSparsity({ vertexCount, corners, fans }: Sheet, elements: BendingElements): Sparsity {
  const emptyRows = (): Rows => ({ starts: new Int32Array(vertexCount + 1), columns: [], bending: [] });
  const near = emptyRows();
  const far = emptyRows();
  const uses = placesByKey(elements.vertices, vertexCount);
  const lastRow = new Int32Array(vertexCount).fill(-1);
  const sums = new Float64Array(vertexCount);
  let vertex = 0;
  const enter = (rows: Rows, column: number): void => {
    if (lastRow[column] === vertex) return;
    lastRow[column] = vertex;
    sums[column] = 0;
    rows.columns.push(column);
  };
  const close = (rows: Rows): void => {
    for (let entry = rows.starts[vertex]; entry < rows.columns.length; entry++)
      rows.bending.push(sums[rows.columns[entry]]);
    rows.starts[vertex + 1] = rows.columns.length;
  };

  for (; vertex < vertexCount; vertex++) {
    lastRow[vertex] = vertex;
    for (let place = fans.starts[vertex]; place < fans.starts[vertex + 1]; place++) {
      enter(near, corners[nextCorner(fans.items[place])]);
      enter(near, corners[previousCorner(fans.items[place])]);
    }
    // In order, so that the branch on which side of the diagonal an entry lies can be predicted.
    near.columns.push(...near.columns.splice(near.starts[vertex]).sort((a, b) => a - b));
    for (let place = uses.starts[vertex]; place < uses.starts[vertex + 1]; place++) {
      const use = uses.items[place];
      const first = use - (use % 6);
      for (let other = 0; other < 6; other++) {
        const column = elements.vertices[first + other];
        enter(far, column);
        sums[column] += elements.stiffness[use * 6 + other];
      }
    }
    // Across the diagonal of a square, an entry is zero but for rounding.
    const reached = far.columns.splice(far.starts[vertex]);
    far.columns.push(
      ...reached.filter((column) => Math.abs(sums[column]) > ROUNDING * Math.abs(sums[vertex])),
    );
    // The kernel takes far entries four at a time; an entry on the diagonal multiplies a zero difference.
    sums[vertex] = 0;
    while (far.columns.length % 4) far.columns.push(vertex);
    close(near);
    close(far);
  }
  return { near, far };
}
