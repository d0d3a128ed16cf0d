import type { PhotoSettings } from "../../config/photo-settings.js";
import type { DeclineCode } from "../../ports/photo-reader.js";
import type { Survey } from "./survey-photo.js";

export type Decline = { code: DeclineCode; reason: string };

export const BLURRED: Decline = {
  code: "blurred",
  reason: "The photo is too blurred. Hold still, and focus on the leaf.",
};

/** Why a photo is of no use whatever the references are, or null. */
export function flawOf({ width, height, brightness, leaf }: Survey, settings: PhotoSettings): Decline | null {
  if (Math.min(width, height) < settings.min_photo_pixels)
    return {
      code: "too_small",
      reason: `The photo is too small: ${width} by ${height} pixels, where ${settings.min_photo_pixels} a side are needed.`,
    };
  if (brightness < settings.min_brightness)
    return { code: "too_dark", reason: "The photo is too dark. Take it again in more light." };
  if (!leaf) return { code: "no_leaf", reason: "No leaf was found. Photograph one leaf on plain paper." };
  if (leaf.length < settings.min_leaf_pixels)
    return { code: "too_small", reason: `The leaf is too small, at ${leaf.length} pixels long. Move closer.` };
  return leaf.sharpness < settings.min_sharpness ? BLURRED : null;
}
