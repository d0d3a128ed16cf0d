/** One byte a pixel: 1 inside, 0 outside. */
export type Mask = { width: number; height: number; data: Uint8Array };
type Size = Pick<Mask, "width" | "height">;

export function maskOf({ width, height }: Size, inside: (index: number) => boolean): Mask {
  const data = new Uint8Array(width * height);
  for (let index = 0; index < data.length; index++) data[index] = inside(index) ? 1 : 0;
  return { width, height, data };
}

export function indicesOf({ data }: Mask): number[] {
  const indices: number[] = [];
  for (let index = 0; index < data.length; index++) if (data[index]) indices.push(index);
  return indices;
}

/** The pixels within `depth` of the frame's edge. */
export function rimOf({ width, height }: Size, depth: number): number[] {
  return indicesOf(
    maskOf({ width, height }, (index) => {
      const x = index % width;
      const y = (index - x) / width;
      return Math.min(x, y, width - 1 - x, height - 1 - y) < depth;
    }),
  );
}

/** Spreads from the seeds to each neighbour that `mayStep` allows. Marks `reached`, and gives the pixels it added. */
export function flood(reached: Mask, seeds: number[], mayStep: (to: number, from: number) => boolean): number[] {
  const { width, data } = reached;
  const queue = [...seeds];
  for (const seed of seeds) data[seed] = 1;
  const step = (to: number, from: number): void => {
    if (data[to] !== 0 || !mayStep(to, from)) return;
    data[to] = 1;
    queue.push(to);
  };
  for (const from of queue) {
    if (from % width > 0) step(from - 1, from);
    if (from % width < width - 1) step(from + 1, from);
    if (from >= width) step(from - width, from);
    if (from + width < data.length) step(from + width, from);
  }
  return queue;
}

export function piecesOf(mask: Mask): number[][] {
  const seen = maskOf(mask, () => false);
  const pieces: number[][] = [];
  for (const index of indicesOf(mask))
    if (!seen.data[index]) pieces.push(flood(seen, [index], (to) => mask.data[to] === 1));
  return pieces;
}

/** Turns to `value` each pixel with such a neighbour, by turns across and diagonally, which comes close to a disc. */
function spread(mask: Mask, value: 0 | 1, steps: number): Mask {
  const { width, height } = mask;
  let before = mask.data;
  for (let step = 0; step < steps; step++) {
    const after = before.slice();
    for (let y = 0; y < height; y++) {
      const up = Math.max(y - 1, 0) * width;
      const down = Math.min(y + 1, height - 1) * width;
      for (let x = 0, row = y * width; x < width; x++) {
        if (before[row + x] !== value) continue;
        const left = Math.max(x - 1, 0);
        const right = Math.min(x + 1, width - 1);
        after[row + left] = after[row + right] = after[up + x] = after[down + x] = value;
        if (step % 2 === 1) after[up + left] = after[up + right] = after[down + left] = after[down + right] = value;
      }
    }
    before = after;
  }
  return { width, height, data: before };
}

export function grow(mask: Mask, steps: number): Mask {
  return spread(mask, 1, steps);
}

export function shrink(mask: Mask, steps: number): Mask {
  return spread(mask, 0, steps);
}

export function fillHoles(mask: Mask): Mask {
  const outside = maskOf(mask, () => false);
  const open = (index: number): boolean => mask.data[index] === 0;
  flood(outside, rimOf(mask, 1).filter(open), open);
  return maskOf(mask, (index) => outside.data[index] === 0);
}
