import type { FoundLeaf } from "./find-leaf.js";
import { indicesOf } from "./mask.js";

/** A leaf's own axes in its mask: its centre, the direction of its length, and its extent along and across that. */
export type Pose = { x: number; y: number; cos: number; sin: number; length: number; breadth: number };

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function span(values: number[]): { middle: number; size: number } {
  const low = values.reduce((least, value) => Math.min(least, value));
  const high = values.reduce((most, value) => Math.max(most, value));
  return { middle: (low + high) / 2, size: high - low + 1 };
}

export function poseOf({ mask, paper }: FoundLeaf): Pose {
  const indices = indicesOf(mask);
  const meanX = mean(indices.map((index) => index % mask.width));
  const meanY = mean(indices.map((index) => Math.floor(index / mask.width)));
  const points = indices.map((index) => ({
    x: (index % mask.width) - meanX,
    y: Math.floor(index / mask.width) - meanY,
  }));
  let angle = mask.width > mask.height ? 0 : Math.PI / 2;
  if (paper) {
    angle = Math.atan2(2 * mean(points.map(({ x, y }) => x * y)), mean(points.map(({ x, y }) => x * x - y * y))) / 2;
    // The narrower end goes up, so that a leaf looks the same whichever way it lay.
    if (mean(points.map(({ x, y }) => (x * Math.cos(angle) + y * Math.sin(angle)) ** 3)) > 0) angle += Math.PI;
  }
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const along = span(points.map(({ x, y }) => x * cos + y * sin));
  const across = span(points.map(({ x, y }) => y * cos - x * sin));
  const x = meanX + along.middle * cos - across.middle * sin;
  const y = meanY + along.middle * sin + across.middle * cos;
  return { x, y, cos, sin, length: along.size, breadth: across.size };
}
