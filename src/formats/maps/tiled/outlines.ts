import type { Point } from '../../../grid/map/lattice.js';
import type { ObjectFields } from './document.js';

/** Straight pieces in a quarter of an ellipse. */
const ARC_STEPS = 16;

/** An object's corners, from its own position. */
export function outlineOf(object: ObjectFields): Point[] {
  const { width = 0, height = 0 } = object;
  const corners = object.polygon ?? object.polyline;
  if (corners?.length) return corners;
  if (object.point) return [{ x: 0, y: 0 }];
  if (!object.ellipse && !object.capsule) return rectangle(0, 0, width, height);
  const radiusX = (object.capsule ? Math.min(width, height) : width) / 2;
  const radiusY = object.capsule ? radiusX : height / 2;
  const centres = rectangle(radiusX, radiusY, width - 2 * radiusX, height - 2 * radiusY);
  return centres.flatMap((centre, quarter) =>
    Array.from({ length: ARC_STEPS + 1 }, (_, step) => {
      const angle = ((quarter + step / ARC_STEPS) * Math.PI) / 2;
      return { x: centre.x - radiusX * Math.cos(angle), y: centre.y - radiusY * Math.sin(angle) };
    }),
  );
}

/** Clockwise from the top left. */
export function rectangle(x: number, y: number, width: number, height: number): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

/** The mean of the points. */
export function centreOf(points: readonly Point[]): Point {
  const mean = (axis: 'x' | 'y'): number =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean('x'), y: mean('y') };
}

/** `point` turned clockwise about the origin. */
export function rotated(point: Point, degrees: number): Point {
  if (degrees === 0) return point;
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  return { x: point.x * cos - point.y * sin, y: point.x * sin + point.y * cos };
}

/** The step from one point towards another that is at most `limit` along each axis. */
export function towards(from: Point, to: Point, limit: number): Point {
  const limited = (gap: number): number => Math.min(limit, Math.max(-limit, gap));
  return { x: limited(to.x - from.x), y: limited(to.y - from.y) };
}

/** The sum of two points. */
export function plus(a: Point, b: Point): Point {
  return { x: a.x + b.x, y: a.y + b.y };
}
