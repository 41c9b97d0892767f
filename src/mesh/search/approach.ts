import {
  between,
  comparePoints,
  distance,
  lengthAlong,
  type Point,
  shareNearest,
} from '../geometry.js';
import { type Place, placeAtStart, placeOf, placeOnWall, sees } from '../triangulation/places.js';
import { TIE } from '../triangulation/pixels.js';
import { next } from '../triangulation/triangulation.js';
import { NO_NODE } from './corner-search.js';
import type { Floor } from './floor.js';
import { ALL_THE_WAY } from './sight.js';

/**
 * The path of at most `budget` that ends nearest to a goal, none of which is within it. Its last
 * line leaves the start or a corner, and either heads for the goal or ends on a wall.
 */
export function approach(
  { mesh, graph, search }: Floor,
  start: Place,
  goals: readonly Point[],
  budget: number,
): Point[] {
  const { perUnit, size } = mesh.pixels;
  const gapOf = (point: Point): number =>
    goals.reduce((least, goal) => Math.min(least, distance(point, goal)), Infinity);
  let best = { path: [start.point], gap: gapOf(start.point), length: 0 };
  search.begin([start], [0]);
  for (let node: number; (node = search.pop(budget * perUnit)) !== NO_NODE;) {
    const root = node > 0 ? placeAtStart(mesh, graph.wallOf(node)) : start;
    const back: Point[] = [];
    search.trace(node, back);
    const left = budget - lengthAlong(back);
    if (left < 0 || gapOf(root.point) - left > best.gap + TIE * size) continue;
    const ends: { point: Point; wall?: number }[] = [];
    const walls = new Set<number>();
    graph.sight.onWall = (wall) => walls.add(wall);
    graph.sight.begin(root.x, root.y, 0, ALL_THE_WAY, node);
    graph.sight.lookRound(root);
    graph.sight.onWall = undefined;
    for (const goal of goals) {
      ends.push({ point: between(root.point, goal, left / distance(root.point, goal)) });
      for (const wall of walls) {
        const point = nearestWithin(
          mesh.points[wall],
          mesh.points[next(wall)],
          goal,
          root.point,
          left,
        );
        if (point) ends.push({ point, wall });
      }
    }
    for (const { point, wall } of ends.toSorted((one, other) =>
      comparePoints(one.point, other.point),
    )) {
      const gap = gapOf(point);
      const length = budget - left + distance(root.point, point);
      const isTied = Math.abs(gap - best.gap) <= TIE * size;
      if (isTied ? length >= best.length : gap > best.gap) continue;
      const end = wall === undefined ? placeOf(mesh, point) : placeOnWall(mesh, wall, point);
      if (end && sees(mesh, root, end)) best = { path: [...back.toReversed(), point], gap, length };
    }
    search.expand(node);
  }
  return best.path;
}

/** The point of a segment that is nearest to `goal`, of those at most `reach` from `centre`. */
function nearestWithin(
  from: Point,
  to: Point,
  goal: Point,
  centre: Point,
  reach: number,
): Point | undefined {
  const middle = shareNearest(from, to, centre);
  const length = distance(from, to);
  const slant = distance(from, centre) / length;
  const half = Math.sqrt((reach * reach) / (length * length) - (slant * slant - middle * middle));
  if (!(middle - half <= 1 && middle + half >= 0)) return undefined;
  const share = Math.min(Math.max(shareNearest(from, to, goal), middle - half), middle + half);
  return between(from, to, share);
}
