/** A square matrix, row by row. */
export type Square = { size: number; values: Float64Array };
type Vector = Float32Array | Float64Array;

export function dot(one: Vector, other: Vector, length: number = one.length): number {
  let sum = 0;
  for (let index = 0; index < length; index++) sum += (one[index] ?? 0) * (other[index] ?? 0);
  return sum;
}

export function rowOf({ size, values }: Square, row: number): Float64Array {
  return values.subarray(row * size, (row + 1) * size);
}

export function entryOf({ size, values }: Square, row: number, column: number): number {
  return values[row * size + column] ?? 0;
}

export function symmetric(size: number, entry: (row: number, column: number) => number): Square {
  const values = new Float64Array(size * size);
  for (let row = 0; row < size; row++)
    for (let column = 0; column <= row; column++)
      values[row * size + column] = values[column * size + row] = entry(row, column);
  return { size, values };
}

export function gramOf(vectors: Float32Array[]): Square {
  const none = new Float32Array();
  return symmetric(vectors.length, (row, column) => dot(vectors[row] ?? none, vectors[column] ?? none));
}

/** The inverse of a positive definite matrix, by Cholesky's method. */
export function invert(matrix: Square): Square {
  const { size } = matrix;
  const lower: Square = { size, values: new Float64Array(size * size) };
  const lowerRows = Array.from({ length: size }, (_, row) => rowOf(lower, row));
  for (const [row, own] of lowerRows.entries())
    for (let column = 0; column <= row; column++) {
      const rest = entryOf(matrix, row, column) - dot(own, lowerRows[column] ?? own, column);
      own[column] = row === column ? Math.sqrt(rest) : rest / entryOf(lower, column, column);
    }
  const solved = lowerRows.map((_, column) => {
    const solution = new Float64Array(size);
    for (let row = column; row < size; row++) {
      const rest = Number(row === column) - dot(lowerRows[row] ?? solution, solution, row);
      solution[row] = rest / entryOf(lower, row, row);
    }
    return solution;
  });
  const none = new Float64Array();
  return symmetric(size, (row, column) =>
    dot((solved[row] ?? none).subarray(row), (solved[column] ?? none).subarray(row)),
  );
}

/**
 * Given the inverse of a ridge regression's kernel, the covariance of a group's points under a fit that leaves the
 * whole group out. Times the group's dual weights, it gives their held-out errors, so no refitting is needed.
 */
export function heldOutCovariance(inverse: Square, group: number[]): Square {
  return invert(symmetric(group.length, (row, column) => entryOf(inverse, group[row] ?? 0, group[column] ?? 0)));
}
