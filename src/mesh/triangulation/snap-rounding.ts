// Snap rounding (Hobby, 1999). A pixel is hot if a segment ends there or two cross there, and each
// segment is bent through every hot pixel that it meets. The pieces then meet only at their ends,
// and whatever touched before still does.

import Flatbush from 'flatbush';
import { orient2d } from 'robust-predicates';
import { WendwayError } from '../../search/errors.js';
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

/** The most vertices that a mesh may have, so that it fits in memory. */
export const MOST_VERTICES = 2_000_000;

/** Small nodes suit searches that find a handful of items. */
const NODE_SIZE = 8;

/** Numbered pixels, each with the true point that it stands for. */
export class HotPixels {
  readonly x: number[] = [];
  readonly y: number[] = [];
  readonly points: Point[] = [];
  private readonly reasons: number[] = [];
  /** The last pixel with each hash, and for each pixel the one before it. Engines are slow with keys of 52 bits. */
  private readonly lastByHash = new Map<number, number>();
  private readonly earlier: number[] = [];

  /** Makes a pixel hot, and gives its number. Which point it keeps does not depend on the order. */
  add(x: number, y: number, point: Point, reason: number = END): number {
    const { points, reasons } = this;
    const hash = (Math.imul(x, 0x9e_37_79_b1) + y) & 0x3f_ff_ff_ff;
    const last = this.lastByHash.get(hash) ?? -1;
    let pixel = last;
    while (pixel >= 0 && (this.x[pixel] !== x || this.y[pixel] !== y)) pixel = this.earlier[pixel];
    if (pixel < 0) {
      pixel = points.length;
      if (pixel === MOST_VERTICES) {
        throw new WendwayError(
          `With its round corners and the crossings of its sides, the map has over ${MOST_VERTICES} vertices, which is the most that a mesh may have`,
        );
      }
      this.lastByHash.set(hash, pixel);
      this.earlier.push(last);
      this.x.push(x | 0);
      this.y.push(y | 0);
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
    forEachCrossing(segments, segments.length, ({ from, to, x1, y1, x2, y2 }, share) =>
      heat(x1 + (x2 - x1) * share, y1 + (y2 - y1) * share, between(from, to, share), CROSSING),
    );
  }

  /** Bends each segment through the hot pixels that it meets, and tells of each piece. */
  snap(segments: readonly Segment[], onPiece: (from: number, to: number) => unknown): void {
    if (segments.length === 0) return;
    const { x, y, reasons } = this;
    const index = new Flatbush(x.length, NODE_SIZE);
    for (let pixel = 0; pixel < x.length; pixel++) index.add(x[pixel], y[pixel]);
    index.finish();
    for (const { x1, y1, x2, y2 } of segments) {
      const dx = x2 - x1;
      const dy = y2 - y1;
      const reach = (Math.abs(dx) + Math.abs(dy)) / 2;
      const stops = index.search(
        Math.floor(Math.min(x1, x2)),
        Math.floor(Math.min(y1, y2)),
        Math.floor(Math.max(x1, x2)),
        Math.floor(Math.max(y1, y2)),
        (pixel) =>
          reasons[pixel] !== COLD &&
          Math.abs(cross(dx, dy, x[pixel] + 0.5 - x1, y[pixel] + 0.5 - y1)) <= reach,
      );
      const order = (one: number, other: number): number =>
        (x[one] - x[other]) * dx + (y[one] - y[other]) * dy;
      // Nearly all meet just their ends, and a call of `sort` costs as much as the search.
      if (stops.length > 2) stops.sort(order);
      else if (stops.length === 2 && order(stops[0], stops[1]) > 0) stops.reverse();
      for (let stop = 1; stop < stops.length; stop++) onPiece(stops[stop - 1], stops[stop]);
    }
  }
}

/**
 * Tells of each point where one of the first `count` segments crosses any other, as a share of the
 * way along one of them.
 */
export function forEachCrossing(
  segments: readonly Segment[],
  count: number,
  onCrossing: (segment: Segment, share: number) => void,
): void {
  if (segments.length === 0) return;
  const index = new Flatbush(segments.length, NODE_SIZE);
  for (const { x1, y1, x2, y2 } of segments)
    index.add(Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2));
  index.finish();
  for (const segment of segments.slice(0, count)) {
    const { x1, y1, x2, y2 } = segment;
    index.search(Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2), (at) => {
      const other = segments[at];
      // Coordinates say which of a pair is measured along, so that their order in the list does not.
      if (at < count && (other.x1 - x1 || other.y1 - y1 || other.x2 - x2 || other.y2 - y2) <= 0)
        return false;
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
