import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import sharp from "sharp";

export type Painting = {
  paper?: string;
  /** Null for bare paper. */
  leaf?: string | null;
  spots?: number;
  /** 1 is a leaf 170 of the 256 pixels long. */
  size?: number;
  angle?: number;
  shadow?: boolean;
  /** More SVG, drawn under the leaf. */
  clutter?: string;
  seed?: number;
};

const OUTLINE = "M0,-85 C48,-45 48,50 0,85 C-48,50 -48,-45 0,-85";

/** An invented leaf on paper, as a JPEG of 256 pixels. */
export function paintLeaf(painting: Painting = {}): Promise<Buffer> {
  const { paper = "#e8e6e4", leaf = "#3c6e28", spots = 0, size = 1, angle = 20, clutter = "", seed = 1 } = painting;
  const scatter = (step: number): number => (Math.sin(seed * 12.9898 + step * 78.233) * 43758.5453) % 1;
  const veins = Array.from({ length: 9 }, (_, at) => `M-20,${at * 11 - 55} L0,${at * 11 - 42} L20,${at * 11 - 55}`);
  const marks = Array.from(
    { length: spots },
    (_, at) => `<circle cx="${scatter(at) * 22}" cy="${scatter(at + 99) * 48}" r="4" fill="#3a1808"/>`,
  );
  const placed = (shift: number, body: string): string =>
    `<g transform="translate(${128 + shift},${128 + shift}) rotate(${angle}) scale(${size})">${body}</g>`;
  const shadow = painting.shadow ? placed(14, `<path d="${OUTLINE}" opacity="0.4"/>`) : "";
  const blade = `<path d="${OUTLINE}" fill="${leaf}"/><path d="M0,-80 V80 ${veins.join(" ")}" fill="none" stroke="#96b45a"/>`;
  const drawn = leaf === null ? "" : placed(0, blade + marks.join(""));
  const svg = `<svg width="256" height="256"><rect width="256" height="256" fill="${paper}"/>${clutter}${shadow}${drawn}</svg>`;
  return sharp(Buffer.from(svg)).jpeg({ quality: 92 }).toBuffer();
}

export function writeFiles(folder: string, files: Record<string, Uint8Array | string>): string {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
