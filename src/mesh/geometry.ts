import type { Point } from '../grid/map/lattice.js';

export type { Point };

/** Three or more points, in either winding. The last is joined to the first. */
export type Polygon = readonly Point[];

/** A box along the axes, with its border. */
export interface Bounds {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

/** The smallest box round all the points. */
export function boundsOf(polygons: readonly Polygon[]): Bounds {
  const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const polygon of polygons) {
    for (const { x, y } of polygon) {
      box.minX = Math.min(box.minX, x);
      box.minY = Math.min(box.minY, y);
      box.maxX = Math.max(box.maxX, x);
      box.maxY = Math.max(box.maxY, y);
    }
  }
  return box;
}

/** The box with a margin on every side. */
export function padded({ minX, minY, maxX, maxY }: Bounds, margin: number): Bounds {
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}

/** Whether `box` shares a point with the box that has these two opposite corners. */
export function overlaps(box: Bounds, x1: number, y1: number, x2: number, y2: number): boolean {
  return (
    Math.min(x1, x2) <= box.maxX &&
    Math.max(x1, x2) >= box.minX &&
    Math.min(y1, y2) <= box.maxY &&
    Math.max(y1, y2) >= box.minY
  );
}

/** The corners of a box, which lies to the left of each side. */
export function rectangle({ minX, minY, maxX, maxY }: Bounds): Point[] {
  return [
    { x: minX, y: minY },
    { x: maxX, y: minY },
    { x: maxX, y: maxY },
    { x: minX, y: maxY },
  ];
}

/** Above 0 if the second vector points to the left of the first. "Left" is as if y pointed up. */
export function cross(x1: number, y1: number, x2: number, y2: number): number {
  return x1 * y2 - y1 * x2;
}

/** Unlike `Math.hypot`, it gives the same bits on every engine. */
export function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** The length of the straight line between two points. */
export function distance(one: Point, other: Point): number {
  return lengthOf(other.x - one.x, other.y - one.y);
}

/** The sum of the lines from each point to the next. */
export function lengthAlong(path: readonly Point[]): number {
  let length = 0;
  for (let index = 1; index < path.length; index++)
    length += distance(path[index - 1], path[index]);
  return length;
}

/** The point at a share of the way from `from` to `to`, and never past either. */
export function between(from: Point, to: Point, share: number): Point {
  if (share >= 1) return to;
  if (!(share > 0)) return from;
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** At what share of the way from `from` to `to` their line comes nearest to `point`. */
export function shareNearest(from: Point, to: Point, point: Point): number {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  return ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy);
}

/** The point of a segment that is nearest to `point`. */
export function nearestOn(from: Point, to: Point, point: Point): Point {
  return between(from, to, shareNearest(from, to, point));
}

/** How far `point` is from a segment. */
export function distanceFrom(from: Point, to: Point, point: Point): number {
  return distance(nearestOn(from, to, point), point);
}

/** The ends of a line, and its points that lie more than `slack` off the way between two others. */
export function bendsOf(line: readonly Point[], slack: number): Point[] {
  const bends = [line[0]];
  for (let index = 1; index < line.length - 1; index++) {
    if (distanceFrom(bends[bends.length - 1], line[index + 1], line[index]) > slack)
      bends.push(line[index]);
  }
  const end = line[line.length - 1];
  if (comparePoints(bends[bends.length - 1], end) !== 0) bends.push(end);
  return bends;
}

/** A point that the caller may keep and change. */
export function copyOf({ x, y }: Point): Point {
  return { x, y };
}

/** Orders points by x, and then by y. It is 0 for equal points. */
export function comparePoints(one: Point, other: Point): number {
  return one.x - other.x || one.y - other.y;
}
