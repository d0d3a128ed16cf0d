import sharp from "sharp";
import { FRAME } from "../backbone/embedding.js";
import { type CutOut, cutOutLeaf, toneCurves } from "./cut-out-leaf.js";
import { findLeaf } from "./find-leaf.js";
import { poseOf } from "./leaf-pose.js";
import { grow, indicesOf, type Mask } from "./mask.js";
import { brightnessOf, colourAt, medianColour, type Pixels, quantile } from "./pixels.js";

/** What can be told of a photo without the backbone. */
export type Survey = {
  width: number;
  height: number;
  /** Of the brightest twentieth of the picture or, on dark cloth, of the leaf. From 0 to 255. */
  brightness: number;
  /** The four corners' colours, which show only the background. */
  corners: number[];
  leaf: { length: number; sharpness: number } | null;
};

const SURVEY_PIXELS = 160;
const CORNER_PIXELS = 10;
// What rounding to whole grey levels adds to a squared bend.
const ROUNDING_NOISE = 0.7;
// In grey levels. A frame with no background and less detail than this is coloured paper.
const LEAST_DETAIL = 3;

/** Decodes a stripped photo, scaled so that its longer side is `side`. */
export async function pixelsOf(stripped: Uint8Array, side: number): Promise<Pixels> {
  const { data, info } = await sharp(stripped)
    .resize(side, side, { fit: "inside", fastShrinkOnLoad: false })
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

function cornersOf(picture: Pixels): number[] {
  const { width, height } = picture;
  const side = Math.min(CORNER_PIXELS, width, height);
  const starts = [0, width - side, (height - side) * width, (height - side + 1) * width - side];
  return starts.flatMap((start) =>
    medianColour(
      Array.from({ length: side * side }, (_, at) =>
        colourAt(picture, start + Math.floor(at / side) * width + (at % side)),
      ),
    ),
  );
}

/** How sharply brightness bends over `step` pixels, on and around the leaf. */
function detailOf(grey: Float32Array, region: Mask, step: number): number {
  const { width, height } = region;
  let squares = 0;
  let count = 0;
  for (const index of indicesOf(region)) {
    const x = index % width;
    const y = (index - x) / width;
    if (Math.min(x, y, width - 1 - x, height - 1 - y) < 3) continue;
    for (const offset of [step, step * width])
      squares += ((grey[index - offset] ?? 0) - 2 * (grey[index] ?? 0) + (grey[index + offset] ?? 0)) ** 2;
    count += 2;
  }
  return Math.sqrt(Math.max(0, squares / Math.max(count, 1) - ROUNDING_NOISE));
}

/** Measures a stripped photo. `cutOut` is null when it shows no leaf. */
export async function surveyPhoto(stripped: Uint8Array): Promise<{ survey: Survey; cutOut: CutOut | null }> {
  const { width, height } = await sharp(stripped).metadata();
  const picture = await pixelsOf(stripped, SURVEY_PIXELS);
  const grey = Float32Array.from({ length: picture.width * picture.height }, (_, index) =>
    brightnessOf(colourAt(picture, index)),
  );
  const survey: Survey = { width, height, brightness: quantile(grey, 0.95), corners: cornersOf(picture), leaf: null };
  const leaf = findLeaf(picture);
  if (!leaf) return { survey, cutOut: null };
  const region = grow(leaf.mask, 3);
  const coarseDetail = detailOf(grey, region, 3);
  if (!leaf.paper && coarseDetail < LEAST_DETAIL) return { survey, cutOut: null };

  const pose = poseOf(leaf);
  const length = Math.round((pose.length * Math.max(width, height)) / SURVEY_PIXELS);
  // Where there is no fine detail at all, a third of the step bends a ninth as much.
  const sharpness = Math.max(0, detailOf(grey, region, 1) / Math.max(coarseDetail, 1e-6) - 1 / 9);
  // Scaled so that the leaf is about the frame's size, and sampling it loses and aliases nothing.
  const zoom = Math.min(FRAME.height / pose.length, (1.2 * FRAME.width) / pose.breadth, 8);
  const photo = await pixelsOf(stripped, Math.round(SURVEY_PIXELS * zoom));
  const onLeaf = indicesOf(leaf.mask).map((index) => grey[index] ?? 0);
  const brightness = Math.max(survey.brightness, quantile(onLeaf, 0.95));
  return {
    survey: { ...survey, brightness, leaf: { length, sharpness } },
    cutOut: cutOutLeaf(photo, leaf, pose, toneCurves(picture, leaf)),
  };
}
