import sharp, { type Sharp } from "sharp";
import { findLeaf } from "../src/photos/picture/find-leaf.js";
import { grow, indicesOf } from "../src/photos/picture/mask.js";
import { brightnessOf, type Colour } from "../src/photos/picture/pixels.js";
import { pixelsOf } from "../src/photos/picture/survey-photo.js";

const SURVEY_PIXELS = 160;

async function takeApart(photo: Uint8Array, side: number, margin: number) {
  const leaf = findLeaf(await pixelsOf(photo, SURVEY_PIXELS));
  if (!leaf?.paper) return null;
  const { data, width, height } = grow(leaf.mask, margin);
  const cover = await sharp(
    data.map((inside) => inside * 255),
    { raw: { width, height, channels: 1 } },
  )
    .resize(side, side, { fit: "fill" })
    .extractChannel(0)
    .raw()
    .toBuffer();
  const pixels = await sharp(photo).resize(side, side, { fit: "fill" }).raw().toBuffer();
  return { cover, pixels, paper: leaf.paper };
}

/** A square photo with its leaf painted out, each row shaded from the paper at one side to that at the other. */
async function paperOf(photo: Uint8Array, side: number): Promise<{ pixels: Buffer; paper: Colour } | null> {
  const parts = await takeApart(photo, side, 6);
  if (!parts) return null;
  const { cover, pixels, paper } = parts;
  for (let y = 0; y < side; y++) {
    const covered = indicesOf({ width: side, height: 1, data: cover.subarray(y * side, (y + 1) * side) });
    const [left, right] = [(covered[0] ?? 0) - 1, (covered.at(-1) ?? -1) + 1];
    for (const [channel, plain] of paper.entries()) {
      const at = (x: number): number => (x < 0 || x >= side ? plain : (pixels[(y * side + x) * 3 + channel] ?? plain));
      for (let x = left + 1; x < right; x++)
        pixels[(y * side + x) * 3 + channel] = at(left) + ((at(right) - at(left)) * (x - left)) / (right - left);
    }
  }
  return { pixels, paper };
}

/** The leaf of one photo on the paper of another, as PNG. With `relight`, it takes on that paper's colour cast too. */
export async function swapBackground(photo: Uint8Array, donor: Uint8Array, relight: boolean): Promise<Buffer | null> {
  const { width: side } = await sharp(photo).metadata();
  const [leaf, ground] = [await takeApart(photo, side, 0), await paperOf(donor, side)];
  if (!leaf || !ground) return null;
  const castOf = (paper: Colour, channel: number): number => (paper[channel] ?? 0) / brightnessOf(paper);
  const gains = [0, 1, 2].map((channel) => (relight ? castOf(ground.paper, channel) / castOf(leaf.paper, channel) : 1));
  const mixed = ground.pixels.map((behind, at) => {
    const share = (leaf.cover[Math.floor(at / 3)] ?? 0) / 255;
    return Math.round(Math.min(255, (leaf.pixels[at] ?? 0) * (gains[at % 3] ?? 1)) * share + behind * (1 - share));
  });
  return sharp(mixed, { raw: { width: side, height: side, channels: 3 } })
    .png()
    .toBuffer();
}

/** The paper of a square photo without its leaf, as JPEG. */
export async function barePaper(photo: Uint8Array): Promise<Buffer | null> {
  const { width: side } = await sharp(photo).metadata();
  const ground = await paperOf(photo, side);
  return (
    ground &&
    sharp(ground.pixels, { raw: { width: side, height: side, channels: 3 } })
      .jpeg()
      .toBuffer()
  );
}

const RETAKEN_PIXELS = 256;
const RETAKES: ((photo: Sharp) => Sharp)[] = [
  (photo) => photo,
  (photo) => photo.linear(0.5, 0),
  (photo) => photo.linear(1.3, 25),
  (photo) => photo.blur(1.5),
  (photo) => photo.rotate(25, { background: "black" }),
  (photo) => photo.extend({ left: 40, right: 30, top: 30, bottom: 50, background: "#5a3c28" }),
  (photo) => photo.sharpen({ sigma: 2, m1: 2, m2: 4 }),
];

/** At 256 pixels, and by turns as it was, dim, bright, soft, tilted, on a table, or over-sharpened. */
export async function retake(photo: Uint8Array, turn: number): Promise<Buffer> {
  const changed = await RETAKES[turn % RETAKES.length]?.(sharp(photo)).png().toBuffer();
  return sharp(changed).resize(RETAKEN_PIXELS, RETAKEN_PIXELS).jpeg({ quality: 75 }).toBuffer();
}
