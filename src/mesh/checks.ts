import { refuse } from '../search/errors.js';
import type { Point, Polygon } from './geometry.js';

/** No coordinate is farther from 0, so that squares of distances keep their meaning. */
const MAX_COORDINATE = 1e15;

function isPoint(value: Point): boolean {
  const { x, y } = value ?? {};
  return (
    typeof x === 'number' &&
    typeof y === 'number' &&
    Math.abs(x) <= MAX_COORDINATE &&
    Math.abs(y) <= MAX_COORDINATE
  );
}

/** A plain copy of a point, so that the code within sees one kind of object. Throws unless it is one. */
export function readPoint(subject: string, point: Point): Point {
  return isPoint(point)
    ? { x: point.x, y: point.y }
    : refuse(subject, '{ x, y } with finite numbers, up to ±1e15', point);
}

/** A frozen copy of a polygon. Throws unless it is one. */
export function readPolygon(subject: string, polygon: Polygon): Polygon {
  if (!Array.isArray(polygon) || polygon.length < 3)
    refuse(subject, 'an array of at least three points', polygon);
  const copy: Point[] = [];
  for (const point of polygon) {
    if (!isPoint(point)) readPoint(`${subject}: point ${copy.length}`, point);
    copy.push(Object.freeze({ x: point.x, y: point.y }));
  }
  return Object.freeze(copy);
}
