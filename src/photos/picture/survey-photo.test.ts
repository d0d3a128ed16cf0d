import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { photoSettings } from "../../config/photo-settings.js";
import { type Painting, paintLeaf } from "../testing/paint-leaf.js";
import type { CutOut } from "./cut-out-leaf.js";
import { flawOf } from "./photo-flaw.js";
import { surveyPhoto } from "./survey-photo.js";

async function cutOutOf(painting: Painting): Promise<CutOut> {
  const { cutOut } = await surveyPhoto(await paintLeaf(painting));
  if (!cutOut) throw new Error("no leaf was found");
  return cutOut;
}

function meanDifference(one: ArrayLike<number>, other: ArrayLike<number>): number {
  return Array.from(one).reduce((sum, value, at) => sum + Math.abs(value - (other[at] ?? 0)), 0) / one.length;
}

async function flawIn(photo: Uint8Array): Promise<string | undefined> {
  return flawOf((await surveyPhoto(photo)).survey, photoSettings.parse({}))?.code;
}

const SHEET = '<rect x="30" y="20" width="200" height="215" fill="#e8e6e4"/>';

describe("cutting out the leaf", () => {
  test.each<[string, Painting]>([
    ["on blue paper", { paper: "#64b4dc" }],
    ["on pale green paper", { paper: "#b4dcb4" }],
    ["on black cloth", { paper: "#141414" }],
    ["on cardboard", { paper: "#a07846" }],
    ["on cream paper beside a table", { paper: "#e6d7a0", clutter: '<rect width="30" height="256" fill="#222"/>' }],
    ["on a sheet that lies on a brown table", { paper: "#5a3c28", clutter: SHEET }],
    ["on a sheet that lies on a black table", { paper: "#181818", clutter: SHEET }],
    ["touching black padding", { angle: 90, clutter: '<rect width="46" height="256"/>' }],
    ["with a hard shadow", { shadow: true }],
    ["that is brown", { leaf: "#6e3c1e" }],
    ["that is yellow", { leaf: "#d2c83c" }],
    ["lying another way", { angle: 125 }],
    ["far from the camera", { size: 0.5 }],
    ["reaching the frame's edges", { size: 1.52, angle: 90 }],
    ["touching a table's edge", { angle: 0, clutter: '<path d="M0,0 H256 V8 H132 V50 H124 V8 H0" fill="#402010"/>' }],
  ])("gives the same outline for a leaf %s", async (_, painting) => {
    expect(meanDifference((await cutOutOf(painting)).cover, (await cutOutOf({})).cover)).toBeLessThan(0.07);
  });

  test("takes out the light's colour cast", async () => {
    const photo = await paintLeaf({ leaf: "#6e8c50" });
    const tinted = await sharp(photo).linear([0.95, 0.8, 1], [0, 0, 0]).jpeg({ quality: 92 }).toBuffer();
    const greenness = async (bytes: Buffer): Promise<number> => {
      const { data = [], cover = [] } = (await surveyPhoto(bytes)).cutOut ?? {};
      const total = (channel: number): number =>
        Array.from(cover).reduce((sum, share, at) => sum + (share === 1 ? (data[at * 3 + channel] ?? 0) : 0), 0);
      return total(1) / total(0);
    };
    expect((await greenness(tinted)) / (await greenness(photo))).toBeCloseTo(1, 1);
  });

  test("keeps the whole frame when the leaf fills it", async () => {
    expect((await cutOutOf({ size: 6, spots: 30 })).cover.filter((share) => share < 1).length).toBeLessThan(500);
  });
});

describe("flaws", () => {
  test("a good photo has none", async () => {
    expect(await flawIn(await paintLeaf())).toBeUndefined();
  });

  test.each(["#ffffff", "#c8aad2", "#50963c", "#a07846"])("bare %s paper shows no leaf", async (paper) => {
    expect(await flawIn(await paintLeaf({ paper, leaf: null }))).toBe("no_leaf");
  });

  test("a bare sheet on a table is no leaf", async () => {
    expect(await flawIn(await paintLeaf({ paper: "#5a3c28", clutter: SHEET, leaf: null }))).toBe("no_leaf");
  });

  test("a small leaf on black cloth is not too dark", async () => {
    expect(await flawIn(await paintLeaf({ paper: "#080808", size: 0.5 }))).toBeUndefined();
  });

  test("a shadow is no leaf", async () => {
    const clutter =
      '<filter id="b"><feGaussianBlur stdDeviation="12"/></filter><circle cx="90" cy="190" r="70" opacity="0.4" filter="url(#b)"/>';
    expect(await flawIn(await paintLeaf({ leaf: null, clutter }))).toBe("no_leaf");
  });

  test("dark, blurred and tiny photos are told apart", async () => {
    const photo = await paintLeaf();
    expect(await flawIn(await sharp(photo).linear(0.1, 0).toBuffer())).toBe("too_dark");
    expect(await flawIn(await sharp(photo).blur(5).jpeg({ quality: 95 }).toBuffer())).toBe("blurred");
    expect(await flawIn(await sharp(photo).resize(40).toBuffer())).toBe("too_small");
  });

  test.each([
    [1, 1],
    [1000, 1],
    [2, 900],
  ])("a picture of %i by %i pixels is too small", async (width, height) => {
    expect(
      await flawIn(
        await sharp(await paintLeaf())
          .resize(width, height)
          .toBuffer(),
      ),
    ).toBe("too_small");
  });
});
