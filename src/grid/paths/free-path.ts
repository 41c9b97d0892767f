import type { Movement } from '../movement/movement.js';
import type { Corridor } from './corridor.js';
import type { Route } from './route.js';
import { takeShortcuts } from './smoothing.js';
import { Funnel } from './funnel.js';
import { keepsClear } from './vertices.js';
import {
  A_FEW_HAIRS,
  distanceBetween,
  isInItsCell,
  type Waypoint,
  waypoint,
  withLegCost,
} from './waypoint.js';

/** The way from `start` to `end` along `route`, pulled tight, by means of an empty corridor. */
export function freePath(
  corridor: Corridor,
  route: Route,
  start: Waypoint,
  end: Waypoint,
): Waypoint[] {
  const { policy, radius } = corridor;
  const { movement } = policy;
  const tight = new Funnel(corridor, start).follow(route, end);
  if (distanceBetween(start, end) === 0) return [start];
  // The tight path keeps clear of walls, but a unit may stand anywhere. A shortcut, though, can
  // only begin or end in an open cell, and knows the radius only for a unit as wide as it is high.
  const { unitWidth, unitHeight } = movement.settings;
  const isOblong = radius > 0 && unitWidth !== unitHeight;
  if (!isOblong && isInItsCell(movement.lattice, start)) beginAt(movement, tight, start);
  if (!isOblong && isInItsCell(movement.lattice, end)) endAt(movement, tight, end);
  const path = takeShortcuts(
    policy,
    tight,
    (from, to) => radius === 0 || keepsClear(policy, from, to, radius),
  );
  if (isOblong) {
    // Going along its length first could take the unit towards a corner at its side.
    const aside = (point: Waypoint, clear: Waypoint): Waypoint =>
      unitWidth < unitHeight
        ? waypoint(point.cell, clear.x, point.y)
        : waypoint(point.cell, point.x, clear.y);
    beginAt(movement, path, aside(start, path[0]));
    endAt(movement, path, aside(end, path[path.length - 1]));
  }
  beginAt(movement, path, start);
  endAt(movement, path, end);
  return path;
}

/** Puts `start` before the first point, or in its place if they are as good as one. */
function beginAt(movement: Movement, path: Waypoint[], start: Waypoint): void {
  const gap = distanceBetween(start, path[0]);
  if (gap === 0) return;
  if (gap > A_FEW_HAIRS || path.length === 1) path.unshift(withLegCost(path[0], 0));
  const added = distanceBetween(start, path[1]) - distanceBetween(path[0], path[1]);
  path[1].legCost += costOn(movement, start.cell, added);
  path[0] = start;
}

/** Puts `end` after the last point, or in its place if they are as good as one. */
function endAt(movement: Movement, path: Waypoint[], end: Waypoint): void {
  const gap = distanceBetween(end, path[path.length - 1]);
  if (gap === 0) return;
  const before = path[path.length - 1];
  const replaced = gap > A_FEW_HAIRS || path.length === 1 ? withLegCost(before, 0) : path.pop()!;
  const from = path[path.length - 1];
  const added = distanceBetween(from, end) - distanceBetween(from, replaced);
  path.push(withLegCost(end, replaced.legCost + costOn(movement, end.cell, added)));
}

function costOn({ costs, settings }: Movement, cell: number, length: number): number {
  return length * costs.at(cell) * settings.straight;
}
