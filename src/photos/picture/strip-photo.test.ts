import { randomBytes } from "node:crypto";
import sharp from "sharp";
import { expect, test } from "vitest";
import { photoSettings } from "../../config/photo-settings.js";
import { paintLeaf } from "../testing/paint-leaf.js";
import { stripPhoto } from "./strip-photo.js";

const strip = (bytes: Uint8Array): Promise<Uint8Array> => stripPhoto(bytes, photoSettings.parse({}));

test("a phone's photo is turned upright and shrunk, and loses its metadata", async () => {
  const photo = await sharp(await paintLeaf())
    .resize(4000, 3000)
    .withExif({ IFD0: { Artist: "Invented Grower" }, IFD3: { GPSLatitudeRef: "S", GPSLatitude: "0/1 22/1 0/1" } })
    .withMetadata({ orientation: 6 })
    .jpeg()
    .toBuffer();
  expect(photo.includes("Invented Grower")).toBe(true);
  const stripped = Buffer.from(await strip(photo));
  const { width, height, exif, xmp, icc } = await sharp(stripped).metadata();
  expect({ width, height, exif, xmp, icc }).toEqual({ width: 768, height: 1024 });
  expect(stripped.includes("Invented Grower")).toBe(false);
});

test("PNG, WebP, TIFF, grey and CMYK photos all become colour JPEGs", async () => {
  const photo = sharp(await paintLeaf());
  for (const variant of [
    photo.clone().ensureAlpha(0.5).png(),
    photo.clone().toColourspace("rgb16").png(),
    photo.clone().webp(),
    photo.clone().tiff(),
    photo.clone().toColourspace("b-w").jpeg(),
    photo.clone().toColourspace("cmyk").jpeg(),
  ])
    expect(await sharp(await strip(await variant.toBuffer())).metadata()).toMatchObject({
      format: "jpeg",
      channels: 3,
    });
});

test("HEIC is refused by name", async () => {
  const heic = Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic", "latin1");
  await expect(strip(heic)).rejects.toMatchObject({
    code: "photo_format_unsupported",
    message: expect.stringMatching(/HEIC/),
  });
});

test("what is empty, cut short, noise or a drawing is refused", async () => {
  const photo = await paintLeaf();
  const drawing = Buffer.from('<svg width="99" height="99"><rect width="9" height="9"/></svg>');
  const noise = Buffer.concat([photo.subarray(0, 3), Buffer.alloc(4), randomBytes(500)]);
  for (const bytes of [Buffer.alloc(0), photo.subarray(0, photo.length / 2), noise, drawing])
    await expect(strip(bytes)).rejects.toMatchObject({ code: "photo_unreadable", kind: "invalid" });
});

test("an enormous picture is refused from its header alone", async () => {
  const photo = await paintLeaf();
  const frame = photo.indexOf(Buffer.from([0xff, 0xc0]));
  photo.writeUInt16BE(60_000, frame + 5);
  photo.writeUInt16BE(60_000, frame + 7);
  await expect(strip(photo)).rejects.toMatchObject({ code: "photo_too_large", kind: "too_large" });
});
