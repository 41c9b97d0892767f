// From polygons as people draw them to rings: closed lines that do not cross each other, with the
// wall on their left, grown by a unit's radius.

import {
  between,
  type Bounds,
  boundsOf,
  cross,
  distance,
  type Point,
  type Polygon,
} from '../geometry.js';
import type { Pixels } from './pixels.js';
import { NEGATIVE, NONZERO, POSITIVE, union } from './union.js';

/** A round corner sticks out by at most this factor of the radius. */
const MOST_REACH = 1.02;

/** The rings round an obstacle, as far as it lies on the map. */
export function obstacleRings(obstacle: Polygon, radius: number, pixels: Pixels): Polygon[] {
  const rings = union([clipped(obstacle, pixels.bounds)], NONZERO, pixels);
  return radius === 0 ? rings : union(grown(rings, radius, pixels), POSITIVE, pixels);
}

/** The rings round the floor that the outlines cover together. */
export function outlineRings(
  outlines: readonly Polygon[],
  radius: number,
  pixels: Pixels,
): Polygon[] {
  const turned = (rings: Polygon[]): Polygon[] => rings.map((ring) => ring.toReversed());
  const parts = outlines.flatMap((outline) => union([outline], NONZERO, pixels));
  const rings = turned(outlines.length > 1 ? union(parts, POSITIVE, pixels) : parts);
  return radius === 0 ? rings : turned(union(grown(rings, radius, pixels), NEGATIVE, pixels));
}

function grown(rings: readonly Polygon[], radius: number, pixels: Pixels): Polygon[] {
  return rings.map((ring) => clipped(offset(ring, radius, pixels), pixels.bounds));
}

/** The part of a polygon within a box (Sutherland and Hodgman, 1974). */
function clipped(polygon: Polygon, box: Bounds): Polygon {
  const own = boundsOf([polygon]);
  let kept = polygon;
  if (own.minX < box.minX) kept = cut(kept, 'x', box.minX, 1);
  if (own.maxX > box.maxX) kept = cut(kept, 'x', box.maxX, -1);
  if (own.minY < box.minY) kept = cut(kept, 'y', box.minY, 1);
  if (own.maxY > box.maxY) kept = cut(kept, 'y', box.maxY, -1);
  return kept;
}

function cut(polygon: Polygon, axis: 'x' | 'y', limit: number, inward: number): Polygon {
  const kept: Point[] = [];
  polygon.forEach((to, index) => {
    const from = polygon.at(index - 1)!;
    const [before, after] = [(from[axis] - limit) * inward, (to[axis] - limit) * inward];
    if (before * after < 0) {
      // Measured from the end inside, since the other may be so far off as to lose digits.
      const [inner, outer] = before > 0 ? [from, to] : [to, from];
      const share = (limit - inner[axis]) / (outer[axis] - inner[axis]);
      kept.push({ ...between(inner, outer, share), [axis]: limit });
    }
    if (after >= 0) kept.push(to);
  });
  return kept;
}

/**
 * A ring with each side moved to its right by `radius`. It has loops at inner corners, which a
 * union removes. An outer corner becomes tangents to its circle, so that nothing comes nearer than
 * the radius. It takes no sines, which differ between engines.
 */
function offset(ring: Polygon, radius: number, pixels: Pixels): Polygon {
  // Two pixels are left for snapping, so that it cannot close a gap which is wide enough.
  const reach = Math.max(MOST_REACH - (2 * pixels.size) / radius, 1.001);
  const tangent = Math.sqrt(reach * reach - 1);
  const cosine = 2 / (reach * reach) - 1;
  const sine = (2 * tangent) / (reach * reach);
  const moved: Point[] = [];
  ring.forEach((corner, index) => {
    const add = (x: number, y: number): unknown =>
      moved.push({ x: corner.x + x * radius, y: corner.y + y * radius });
    let { x, y } = rightOf(ring.at(index - 1)!, corner);
    const last = rightOf(corner, ring[index + 1] ?? ring[0]);
    const isSpike = x * last.x + y * last.y < -0.999;
    if (cross(x, y, last.x, last.y) < 0 && !isSpike) {
      add(x, y);
      add(0, 0);
      add(last.x, last.y);
      return;
    }
    while (x * last.x + y * last.y < cosine) {
      add(x - y * tangent, y + x * tangent);
      [x, y] = [x * cosine - y * sine, x * sine + y * cosine];
    }
    const rest = cross(x, y, last.x, last.y) / (1 + x * last.x + y * last.y);
    add(last.x + last.y * rest, last.y - last.x * rest);
  });
  return moved;
}

/** The unit vector to the right of a side. */
function rightOf(from: Point, to: Point): Point {
  const length = distance(from, to);
  return { x: (to.y - from.y) / length, y: (from.x - to.x) / length };
}
