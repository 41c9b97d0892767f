// Unions are read off a triangulation. Clipper would be the usual tool, but it loses or misdraws
// polygons whose sides overlap, such as (9, 3), (8, 3), (7, 5), (10, 5), (8, 5), (7, 3).

import { bendsOf, comparePoints, cross, distance, type Point, type Polygon } from '../geometry.js';
import { type Pixels, TIE } from './pixels.js';
import { triangulate } from './retriangulate.js';
import { addSides, type Segment } from './snap-rounding.js';
import { next, triangleOf } from './triangulation.js';

/** Whether a point is filled, given how often the polygons go round it to the left. */
type FillRule = (winding: number) => boolean;

export const NONZERO: FillRule = (winding) => winding !== 0;
export const POSITIVE: FillRule = (winding) => winding > 0;
export const NEGATIVE: FillRule = (winding) => winding < 0;

/** The rings round what polygons on the map fill, which lies to their left. */
export function union(polygons: readonly Polygon[], fills: FillRule, pixels: Pixels): Polygon[] {
  if (polygons.every((polygon) => polygon.length < 3)) return [];
  const turn = polygons.length === 1 ? turnIfConvex(polygons[0], pixels) : 0;
  if (turn !== 0) return fills(turn) ? [turn > 0 ? polygons[0] : polygons[0].toReversed()] : [];

  const sides: Segment[] = [];
  for (const polygon of polygons) addSides(sides, polygon, pixels, pixels.frame);
  const mesh = triangulate(sides, pixels);
  const isFilled = (edge: number): boolean => fills(mesh.windings[triangleOf(edge)] - 1);
  const isTraced = new Uint8Array(3 * mesh.count);
  const rings: Polygon[] = [];
  for (let first = 0; first < isTraced.length; first++) {
    if (isTraced[first] || !mesh.isInUse(triangleOf(first))) continue;
    if (!isFilled(first) || isFilled(mesh.twin(first))) continue;
    const ring: Point[] = [];
    for (let edge = first; !isTraced[edge];) {
      isTraced[edge] = 1;
      ring.push(mesh.points[edge]);
      for (edge = next(edge); isFilled(mesh.twin(edge));) edge = next(mesh.twin(edge));
    }
    // The least point is surely a corner.
    const start = ring.indexOf(
      ring.reduce((one, other) => (comparePoints(other, one) < 0 ? other : one)),
    );
    const line = [...ring.slice(start), ...ring.slice(0, start + 1)];
    rings.push(bendsOf(line, FLAT * pixels.size).slice(1));
  }
  return rings.filter((ring) => ring.length > 2);
}

/** A point this many pixels from the line between its neighbours is no corner. */
const FLAT = TIE / 100;

/** 1 if a polygon turns left at every point and goes round once, −1 if right, and else 0. */
function turnIfConvex(polygon: Polygon, pixels: Pixels): number {
  let leftTurns = 0;
  let peaks = 0;
  for (let index = 0; index < polygon.length; index++) {
    const before = polygon.at(index - 1)!;
    const at = polygon[index];
    const after = polygon[index + 1] ?? polygon[0];
    const area = cross(at.x - before.x, at.y - before.y, after.x - at.x, after.y - at.y);
    const longest = Math.max(distance(before, at), distance(at, after));
    if (Math.abs(area) <= FLAT * pixels.size * longest) return 0;
    leftTurns += Math.sign(area);
    if (at.x > before.x && at.x >= after.x) peaks++;
  }
  return peaks === 1 && Math.abs(leftTurns) === polygon.length ? Math.sign(leftTurns) : 0;
}
