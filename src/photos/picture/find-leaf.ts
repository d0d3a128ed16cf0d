import { fillHoles, flood, grow, indicesOf, type Mask, maskOf, piecesOf, rimOf, shrink } from "./mask.js";
import { brightnessOf, type Colour, colourAt, medianColour, type Pixels } from "./pixels.js";

/** `paper` is null when no plain background shows, and the mask is then the whole frame. */
export type FoundLeaf = { mask: Mask; paper: Colour | null };

/** A colour in logarithms, where a shadow moves `light` and leaves the two hues nearly as they were. */
type Tone = { light: number; yellow: number; green: number };

/** Where a leaf is looked for: all but `outside`, which is a table or padding. `rim` is the edge of that area. */
type Scene = { picture: Pixels; tones: Tone[]; outside: Mask; rim: number[] };

/** How much darker than the paper a hard shadow may be, and how great a step between pixels is still shading. */
type Tolerance = { shadow: number; step: number };

// Added before the logarithm, so that noise in near-black pixels does not read as colour.
const BLACK_FLOOR = 16;
const LOGARITHMS = Float32Array.from({ length: 256 }, (_, value) => Math.log(value + BLACK_FLOOR));
const SAME_AS_PAPER = 0.12;
const USUAL: Tolerance = { shadow: 0.8, step: 0.075 };
// For a leaf that is nearly the paper's colour.
const STRICT: Tolerance = { shadow: 0, step: 0.03 };
const LEAST_LEAF_SHARE = 0.006;
const LEAST_PAPER_SHARE_OF_RIM = 0.12;
const RIM_DEPTH = 3;
const SHEET = { least_share: 0.15, least_brightness: 100, least_plain_rim: 0.6 };
// What software fills in around a photo that it has turned or padded.
const BRIGHTEST_PADDING = 10;

function toneOf([red, green, blue]: Colour): Tone {
  const r = LOGARITHMS[Math.round(red)] ?? 0;
  const g = LOGARITHMS[Math.round(green)] ?? 0;
  const b = LOGARITHMS[Math.round(blue)] ?? 0;
  return { light: (r + g + b) / 3, yellow: (r + g) / 2 - b, green: g - (r + b) / 2 };
}

function distance(one: Tone, other: Tone): number {
  return Math.sqrt((one.light - other.light) ** 2 + (one.yellow - other.yellow) ** 2 + (one.green - other.green) ** 2);
}

/** Green, yellow or brown. */
function isLeafColoured({ yellow, green }: Tone): boolean {
  return yellow > 0.25 || (yellow > 0.03 && green > 0.12);
}

/** Cream paper, or white paper under a lamp, is yellowish too, but paler than any leaf. */
function couldBePaper(tone: Tone): boolean {
  return !isLeafColoured(tone) || (tone.light > Math.log(150) && tone.yellow < 0.55 && tone.green < 0.25);
}

/** The commonest colour among these pixels, and of two as common the lighter, since the other is its shadow. */
function commonestColour(picture: Pixels, indices: number[]): Colour {
  const stride = Math.ceil(indices.length / 150);
  const colours = indices.filter((_, position) => position % stride === 0).map((index) => colourAt(picture, index));
  const tones = colours.map(toneOf);
  let best = { score: 0, colours };
  for (const tone of tones) {
    const alike = colours.filter((_, position) => distance(tone, tones[position] ?? tone) < SAME_AS_PAPER);
    const score = alike.length * Math.exp(tone.light);
    if (score > best.score) best = { score, colours: alike };
  }
  return medianColour(best.colours);
}

/** What cannot be reached from the rim over paper, shadow and gentle shading. A leaf's edge is sharp; those are not. */
function objectsOn({ picture, tones, outside, rim }: Scene, paper: Tone, tolerance: Tolerance): Mask {
  const isPaperOrShadow = (index: number): boolean => {
    const tone = tones[index] ?? paper;
    const yellower = tone.yellow - paper.yellow;
    const darker = paper.light - tone.light;
    const sameHue = yellower < 0.05 && yellower > -0.2 && Math.abs(tone.green - paper.green) < 0.06;
    return distance(tone, paper) < SAME_AS_PAPER || (sameHue && darker > -0.4 && darker < tolerance.shadow);
  };
  const isLeaf = ({ yellow, green }: Tone): boolean =>
    (green - paper.green > 0.1 && yellow - paper.yellow > 0.1) || (yellow - paper.yellow > 0.3 && green > paper.green);
  const background = { ...outside, data: outside.data.slice() };
  flood(background, rim.filter(isPaperOrShadow), (to, from) => {
    const tone = tones[to] ?? paper;
    return isPaperOrShadow(to) || (!isLeaf(tone) && distance(tone, tones[from] ?? paper) < tolerance.step);
  });
  return maskOf(picture, (index) => background.data[index] === 0);
}

/** Large, central and leaf-coloured scores high; a table's edge or a hand's shadow lies along the rim. */
function leafScore(piece: number[], { width, height }: Mask, tones: Tone[], paper: Tone): number {
  let score = 0;
  for (const index of piece) {
    const offCentre = Math.max(Math.abs((index % width) / width - 0.5), Math.abs(index / width / height - 0.5)) * 2;
    const tone = tones[index] ?? paper;
    const coloured = isLeafColoured(tone) || tone.yellow - paper.yellow > 0.15;
    score += (1 - offCentre ** 2) ** 2 * (coloured ? 1 : 0.4);
  }
  return score;
}

function leafOn(scene: Scene, paper: Colour, tolerance: Tolerance): Mask | null {
  const { picture, tones, rim } = scene;
  const paperTone = toneOf(paper);
  const objects = objectsOn(scene, paperTone, tolerance);
  // Opening by `reach` cuts the thin links that would tie the leaf to something else; its own tips then grow back.
  const bestObject = (reach: number): Mask | null => {
    const [best] = piecesOf(grow(shrink(objects, reach), reach))
      .map((piece) => ({ piece, score: leafScore(piece, objects, tones, paperTone) }))
      .sort((one, other) => other.score - one.score);
    if (!best || best.piece.length < LEAST_LEAF_SHARE * tones.length || best.score < 0.1 * best.piece.length)
      return null;
    const core = maskOf(picture, () => false);
    for (const index of best.piece) core.data[index] = 1;
    const near = grow(core, reach + 2);
    flood(core, best.piece, (to) => objects.data[to] === 1 && near.data[to] === 1);
    return core;
  };
  const first = bestObject(2);
  if (!first) return null;
  // At the rim it may have run into a table's edge.
  const meetsRim = rim.some((index) => first.data[index] === 1);
  const leaf = (meetsRim && bestObject(Math.ceil(Math.sqrt(indicesOf(first).length) / 12))) || first;
  // Closing takes back glints and grey lesions at the margin, which look like paper.
  return fillHoles(shrink(grow(leaf, 3), 3));
}

function leafIn(scene: Scene, paper: Colour): Mask | null {
  return leafOn(scene, paper, USUAL) ?? leafOn(scene, paper, STRICT);
}

function without(scene: Scene, surround: Mask): Scene {
  // Grown, since the surround bleeds into its neighbours.
  const outside = grow(surround, 2);
  const edge = grow(outside, RIM_DEPTH);
  for (const index of scene.rim) edge.data[index] = 1;
  return { ...scene, outside, rim: indicesOf(edge).filter((index) => outside.data[index] === 0) };
}

function withoutPadding(scene: Scene): Scene {
  const isBlack = (index: number): boolean => Math.max(...colourAt(scene.picture, index)) <= BRIGHTEST_PADDING;
  const padding = maskOf(scene.picture, () => false);
  return flood(padding, scene.rim.filter(isBlack), isBlack).length > 0 ? without(scene, padding) : scene;
}

/** What was found may be the sheet that the leaf lies on, with a table around it. */
function asSheet(scene: Scene, found: Mask): { sheet: Scene; paper: Colour } | null {
  if (indicesOf(found).length < SHEET.least_share * scene.tones.length) return null;
  const sheet = without(
    scene,
    maskOf(found, (index) => found.data[index] === 0),
  );
  const plain = sheet.rim.filter((index) => {
    const colour = colourAt(scene.picture, index);
    return brightnessOf(colour) >= SHEET.least_brightness && couldBePaper(toneOf(colour));
  });
  return plain.length > SHEET.least_plain_rim * sheet.rim.length
    ? { sheet, paper: commonestColour(scene.picture, plain) }
    : null;
}

/** Finds the leaf in a picture of about 160 pixels a side. Null when there is only background. */
export function findLeaf(picture: Pixels): FoundLeaf | null {
  const tones = Array.from({ length: picture.width * picture.height }, (_, index) => toneOf(colourAt(picture, index)));
  const frame: Scene = { picture, tones, outside: maskOf(picture, () => false), rim: rimOf(picture, RIM_DEPTH) };
  const plainRim = frame.rim.filter((index) => couldBePaper(toneOf(colourAt(picture, index))));
  const paperShows = plainRim.length >= LEAST_PAPER_SHARE_OF_RIM * frame.rim.length;
  const paper = commonestColour(picture, paperShows ? plainRim : frame.rim);
  const wholeFrame = { mask: maskOf(picture, () => true), paper: null };
  // A green rim is the leaf itself, or the bush. A brown or yellow one may be cardboard.
  if (!paperShows && toneOf(paper).green > 0.15) return wholeFrame;
  const mask = leafIn(brightnessOf(paper) >= SHEET.least_brightness ? withoutPadding(frame) : frame, paper);
  if (!mask) return paperShows ? null : wholeFrame;
  const under = asSheet(frame, mask);
  if (!under) return indicesOf(mask).length > 0.92 * tones.length ? wholeFrame : { mask, paper };
  const onSheet = leafIn(under.sheet, under.paper);
  return onSheet && { mask: onSheet, paper: under.paper };
}
