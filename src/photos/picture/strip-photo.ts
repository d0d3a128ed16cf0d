import sharp from "sharp";
import type { PhotoSettings } from "../../config/photo-settings.js";
import { messageOf, SababuError } from "../../domain/sababu-error.js";

type Limits = Pick<PhotoSettings, "max_megapixels" | "stored_pixels">;

const THUMBNAIL_PIXELS = 240;
const DECODE_SECONDS = 30;

/** By its first bytes, whatever the file is called. Other formats, SVG above all, never reach a decoder. */
function requirePhotoFormat(bytes: Uint8Array): void {
  const start = Buffer.from(bytes.subarray(0, 40)).toString("latin1");
  const isReadable =
    ["\xff\xd8\xff", "\x89PNG", "II*\0", "MM\0*"].some((mark) => start.startsWith(mark)) ||
    /^(RIFF.{4}WEBP|.{4}ftyp.*avif)/s.test(start);
  if (isReadable) return;
  if (/^.{4}ftyp(hei|hev|mif1|msf1)/s.test(start))
    throw new SababuError(
      "photo_format_unsupported",
      'This is a HEIC photo, which cannot be read. Export it as JPEG, or set the camera to "Most Compatible".',
    );
  const what = bytes.length === 0 ? "The file is empty" : "This is not a JPEG, PNG, WebP, AVIF or TIFF photo";
  throw new SababuError("photo_unreadable", `${what}. Send the photo again.`);
}

/** The photo as an upright JPEG of modest size, with none of its metadata. */
export async function stripPhoto(bytes: Uint8Array, limits: Limits): Promise<Uint8Array> {
  requirePhotoFormat(bytes);
  try {
    // Phones write JPEGs that draw harmless warnings, so only errors count.
    const photo = sharp(bytes, { failOn: "error", limitInputPixels: false });
    const { width, height } = await photo.metadata();
    if (width * height > limits.max_megapixels * 1e6)
      throw new SababuError(
        "photo_too_large",
        `The photo is too large: ${width} by ${height} pixels, and the limit is ${limits.max_megapixels} megapixels. Shrink it.`,
        { kind: "too_large" },
      );
    return await photo
      .autoOrient()
      .resize(limits.stored_pixels, limits.stored_pixels, { fit: "inside", withoutEnlargement: true })
      .flatten({ background: "white" })
      .toColourspace("srgb")
      .jpeg({ quality: 95, chromaSubsampling: "4:4:4" })
      .timeout({ seconds: DECODE_SECONDS })
      .toBuffer();
  } catch (error) {
    if (error instanceof SababuError) throw error;
    const detail = messageOf(error).split("\n")[0];
    throw new SababuError("photo_unreadable", `The photo is corrupt or cut short (${detail}). Send it again.`, {
      cause: error,
    });
  }
}

export function thumbnailOf(stripped: Uint8Array): Promise<Uint8Array> {
  return sharp(stripped)
    .resize(THUMBNAIL_PIXELS, THUMBNAIL_PIXELS, { fit: "inside", withoutEnlargement: true })
    .jpeg()
    .toBuffer();
}
