import { FRAME } from "../backbone/embedding.js";
import type { FoundLeaf } from "./find-leaf.js";
import type { Pose } from "./leaf-pose.js";
import { indicesOf, type Mask } from "./mask.js";
import { brightnessOf, type Colour, colourAt, type Pixels, quantile } from "./pixels.js";

/** `cover` is how much of each pixel is leaf. */
export type CutOut = Pixels & { cover: Float32Array };

const BACKDROP = 230;
const MARGIN = 1.04;
const MOST_STRETCH = 1.2;
// Beyond this the paper is coloured, not the light.
const MOST_CAST = 1.25;
// Black cloth says nothing of the light.
const DARKEST_WHITE = 50;
const USUAL_LEAF_BRIGHTNESS = 100;

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

function sample(grid: Pixels | Mask, channels: number, channel: number, x: number, y: number): number {
  const { width, height, data } = grid;
  const atX = clamp(x, 0, width - 1.001);
  const atY = clamp(y, 0, height - 1.001);
  const right = atX - Math.floor(atX);
  const down = atY - Math.floor(atY);
  const upper = (Math.floor(atY) * width + Math.floor(atX)) * channels + channel;
  const lower = upper + width * channels;
  return (
    ((data[upper] ?? 0) * (1 - right) + (data[upper + channels] ?? 0) * right) * (1 - down) +
    ((data[lower] ?? 0) * (1 - right) + (data[lower + channels] ?? 0) * right) * down
  );
}

/** A table for each channel that takes out the paper's colour cast, and goes halfway to a usual exposure. */
export function toneCurves(picture: Pixels, { mask, paper }: FoundLeaf): Uint8Array[] {
  const brightness = quantile(
    indicesOf(mask).map((index) => brightnessOf(colourAt(picture, index))),
    0.5,
  );
  const fullGamma = Math.log(USUAL_LEAF_BRIGHTNESS / 255) / Math.log(clamp(brightness, 5, 240) / 255);
  const gamma = Math.sqrt(clamp(fullGamma, 0.4, 1.6));
  const white: Colour = paper && brightnessOf(paper) >= DARKEST_WHITE ? paper : [255, 255, 255];
  return white.map((level) => {
    const gain = clamp((brightnessOf(white) + 1) / (level + 1), 1 / MOST_CAST, MOST_CAST);
    return Uint8Array.from({ length: 256 }, (_, value) => Math.round(255 * Math.min(1, (value * gain) / 255) ** gamma));
  });
}

/** From 0 for the paper's own colour, as seen through a hole in the leaf, to 1. */
function unlikePaper(colour: Colour, paper: Colour): number {
  const apart = Math.max(
    Math.abs(colour[0] - paper[0]),
    Math.abs(colour[1] - paper[1]),
    Math.abs(colour[2] - paper[2]),
  );
  return clamp((apart / (brightnessOf(paper) + 16) - 0.08) / 0.15, 0, 1);
}

/** The leaf alone, upright and filling the backbone's frame, on a plain backdrop. `photo` may be finer than the mask. */
export function cutOutLeaf(photo: Pixels, { mask, paper }: FoundLeaf, pose: Pose, curves: Uint8Array[]): CutOut {
  const { width, height } = FRAME;
  const fitAlong = (pose.length * (paper ? MARGIN : 1)) / height;
  const fitAcross = (pose.breadth * (paper ? MARGIN : 1)) / width;
  const stretch = paper ? MOST_STRETCH : height / width;
  const stepAlong = Math.max(fitAlong, fitAcross / stretch);
  const stepAcross = Math.max(fitAcross, fitAlong / stretch);
  const data = new Uint8Array(width * height * 3).fill(BACKDROP);
  const cover = new Float32Array(width * height);
  for (let index = 0; index < cover.length; index++) {
    const along = (Math.floor(index / width) + 0.5 - height / 2) * stepAlong;
    const across = ((index % width) + 0.5 - width / 2) * stepAcross;
    const x = pose.x + along * pose.cos + across * pose.sin;
    const y = pose.y + along * pose.sin - across * pose.cos;
    if (x < -0.5 || y < -0.5 || x > mask.width - 0.5 || y > mask.height - 0.5) continue;
    // The outermost half pixel is left out, since the paper bleeds into it.
    const inside = sample(mask, 1, 0, x, y) * 2 - 1;
    if (inside <= 0) continue;
    const photoX = ((x + 0.5) * photo.width) / mask.width - 0.5;
    const photoY = ((y + 0.5) * photo.height) / mask.height - 0.5;
    const level = (channel: number): number => Math.round(sample(photo, 3, channel, photoX, photoY));
    const colour: Colour = [level(0), level(1), level(2)];
    const share = inside * (paper ? unlikePaper(colour, paper) : 1);
    cover[index] = share;
    for (let channel = 0; channel < 3; channel++)
      data[index * 3 + channel] = Math.round(
        (curves[channel]?.[colour[channel] ?? 0] ?? 0) * share + BACKDROP * (1 - share),
      );
  }
  return { width, height, data, cover };
}
