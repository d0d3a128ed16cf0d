/** Eight-bit sRGB, three bytes a pixel, row by row. */
export type Pixels = { width: number; height: number; data: Uint8Array };
export type Colour = [red: number, green: number, blue: number];

export function colourAt({ data }: Pixels, index: number): Colour {
  return [data[index * 3] ?? 0, data[index * 3 + 1] ?? 0, data[index * 3 + 2] ?? 0];
}

export function brightnessOf([red, green, blue]: Colour): number {
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

/** The value below which this share of them lie; 0 when there are none. */
export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = Float64Array.from(values).sort();
  const position = share * (sorted.length - 1);
  const below = sorted[Math.floor(position)] ?? 0;
  return below + ((sorted[Math.ceil(position)] ?? 0) - below) * (position % 1);
}

export function medianColour(colours: Colour[]): Colour {
  const median = (channel: 0 | 1 | 2): number =>
    quantile(
      colours.map((colour) => colour[channel]),
      0.5,
    );
  return [median(0), median(1), median(2)];
}
