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

/** Where a path may end, and the wall that it then lies on. */
interface End {
  readonly point: Point;
  readonly wall: number | undefined;
}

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
  const tie = TIE * size;
  let best = { path: [start.point], gap: gapBetween(start.point, goals), length: 0 };
  search.begin([start], [0]);
  for (let node: number; (node = search.pop(budget * perUnit)) !== NO_NODE;) {
    const back: Point[] = [];
    search.trace(node, back);
    const [root] = back;
    const left = budget - lengthAlong(back);
    const hopes = goals.filter((goal) => distance(root, goal) - left <= best.gap + tie);
    if (left < 0 || hopes.length === 0) continue;
    const ends: End[] = [];
    const consider = (goal: Point, point: Point | undefined, wall?: number): void => {
      if (point && distance(point, goal) <= best.gap + tie) ends.push({ point, wall });
    };
    for (const goal of hopes) consider(goal, between(root, goal, left / distance(root, goal)));
    graph.sight.onWall = (wall) => {
      const [from, to] = [mesh.points[wall], mesh.points[next(wall)]];
      for (const goal of hopes) consider(goal, nearestWithin(from, to, goal, root, left), wall);
    };
    search.expand(node);
    graph.sight.onWall = undefined;
    for (const { point, wall } of ends.toSorted((one, other) =>
      comparePoints(one.point, other.point),
    )) {
      const gap = gapBetween(point, hopes);
      const length = budget - left + distance(root, point);
      if (Math.abs(gap - best.gap) <= tie ? length >= best.length : gap > best.gap) continue;
      const end = wall === undefined ? placeOf(mesh, point) : placeOnWall(mesh, wall, point);
      if (
        end?.point === point &&
        sees(mesh, node > 0 ? placeAtStart(mesh, graph.wallOf(node)) : start, end)
      )
        best = { path: [...back.toReversed(), point], gap, length };
    }
  }
  return best.path;
}

/** How far a point is from the nearest goal. */
export function gapBetween(point: Point, goals: readonly Point[]): number {
  return goals.reduce((least, goal) => Math.min(least, distance(point, goal)), Infinity);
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
