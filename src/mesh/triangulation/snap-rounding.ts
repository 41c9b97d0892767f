// Snap rounding (Hobby, 1999). A pixel is hot if a segment ends there or two cross there, and each
// segment is bent through every hot pixel that it meets. The pieces then meet only at their ends,
// and whatever touched before still does.

import Flatbush from 'flatbush';
import { orient2d } from 'robust-predicates';
import { between, type Bounds, comparePoints, cross, overlaps, type Point } from '../geometry.js';
import type { Pixels } from './pixels.js';

/** A side of a polygon: its true ends, and the same in pixels, not yet rounded. */
export interface Segment {
  readonly from: Point;
  readonly to: Point;
  readonly x1: number;
  readonly y1: number;
  readonly x2: number;
  readonly y2: number;
}

/** Adds to `segments` the sides of a polygon that may meet a box of pixels. */
export function addSides(
  segments: Segment[],
  polygon: readonly Point[],
  pixels: Pixels,
  box: Bounds,
): void {
  let from = polygon[polygon.length - 1];
  for (const to of polygon) {
    const x1 = pixels.x(from.x);
    const y1 = pixels.y(from.y);
    const x2 = pixels.x(to.x);
    const y2 = pixels.y(to.y);
    if (overlaps(box, x1, y1, x2, y2)) segments.push({ from, to, x1, y1, x2, y2 });
    from = to;
  }
}

// Why a pixel is hot. The true point of a later reason wins over that of an earlier one.
const COLD = 0;
const CROSSING = 1;
const END = 2;

/** More than a frame has rows. */
const ROWS = 2 ** 26;

/** Small nodes suit searches that find a handful of items. */
const NODE_SIZE = 8;

/** Numbered pixels, each with the true point that it stands for. */
export class HotPixels {
  readonly x: number[] = [];
  readonly y: number[] = [];
  readonly points: Point[] = [];
  private readonly reasons: number[] = [];
  private readonly numbers = new Map<number, number>();
  private index: Flatbush | undefined;

  /** Makes a pixel hot, and gives its number. Which point it keeps does not depend on the order. */
  add(x: number, y: number, point: Point, reason: number = END): number {
    const { points, reasons } = this;
    let pixel = this.numbers.get(x * ROWS + y);
    if (pixel === undefined) {
      pixel = points.length;
      this.numbers.set(x * ROWS + y, pixel);
      this.x.push(x);
      this.y.push(y);
      this.index = undefined;
    } else if ((reason - reasons[pixel] || comparePoints(points[pixel], point)) <= 0) return pixel;
    points[pixel] = point;
    reasons[pixel] = reason;
    return pixel;
  }

  /** Within `box`, leaves hot only the ends and crossings of `segments`, which form closed rings. */
  reheat(box: Bounds, segments: readonly Segment[]): void {
    this.x.forEach((x, pixel) => {
      if (overlaps(box, x, this.y[pixel], x, this.y[pixel])) this.reasons[pixel] = COLD;
    });
    const heat = (x: number, y: number, point: Point, reason: number): void => {
      const column = Math.floor(x);
      const row = Math.floor(y);
      if (overlaps(box, column, row, column, row)) this.add(column, row, point, reason);
    };
    for (const { x1, y1, from } of segments) heat(x1, y1, from, END);
    forEachCrossing(segments, ({ from, to, x1, y1, x2, y2 }, share) =>
      heat(x1 + (x2 - x1) * share, y1 + (y2 - y1) * share, between(from, to, share), CROSSING),
    );
  }

  /** The hot pixels that a segment meets, in order. */
  along({ x1, y1, x2, y2 }: Segment): number[] {
    const { x, y, reasons } = this;
    const dx = x2 - x1;
    const dy = y2 - y1;
    const reach = (Math.abs(dx) + Math.abs(dy)) / 2;
    const met = (this.index ??= this.buildIndex()).search(
      Math.floor(Math.min(x1, x2)),
      Math.floor(Math.min(y1, y2)),
      Math.floor(Math.max(x1, x2)),
      Math.floor(Math.max(y1, y2)),
      (pixel) =>
        reasons[pixel] !== COLD &&
        Math.abs(cross(dx, dy, x[pixel] + 0.5 - x1, y[pixel] + 0.5 - y1)) <= reach,
    );
    return met.toSorted((one, other) => (x[one] - x[other]) * dx + (y[one] - y[other]) * dy);
  }

  private buildIndex(): Flatbush {
    const index = new Flatbush(this.x.length, NODE_SIZE);
    this.x.forEach((x, pixel) => index.add(x, this.y[pixel]));
    index.finish();
    return index;
  }
}

/** Tells of each point where two segments cross, as a share of the way along one of them. */
function forEachCrossing(
  segments: readonly Segment[],
  onCrossing: (segment: Segment, share: number) => void,
): void {
  if (segments.length === 0) return;
  const index = new Flatbush(segments.length, NODE_SIZE);
  for (const { x1, y1, x2, y2 } of segments)
    index.add(Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2));
  index.finish();
  for (const segment of segments) {
    const { x1, y1, x2, y2 } = segment;
    index.search(Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2), (at) => {
      const other = segments[at];
      // Coordinates say which of a pair is measured along, so that their order in the list does not.
      if ((other.x1 - x1 || other.y1 - y1 || other.x2 - x2 || other.y2 - y2) <= 0) return false;
      if (other.from === segment.to || other.to === segment.from) return false;
      const before = sideOf(other, x1, y1);
      const after = sideOf(other, x2, y2);
      if (
        before * after < 0 &&
        sideOf(segment, other.x1, other.y1) * sideOf(segment, other.x2, other.y2) < 0
      )
        onCrossing(segment, before / (before - after));
      return false;
    });
  }
}

function sideOf({ x1, y1, x2, y2 }: Segment, x: number, y: number): number {
  return orient2d(x1, y1, x2, y2, x, y);
}
