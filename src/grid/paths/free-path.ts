import { allowing } from '../../search/costs.js';
import type { Movement } from '../movement/movement.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import type { Funnel } from './funnel.js';
import { StringPuller } from './string-pulling.js';
import { lineCost } from './lines.js';
import type { Route } from './route.js';
import { costOfLegs, takeShortcuts } from './smoothing.js';
import { keepsClear } from './vertices.js';
import {
  A_FEW_HAIRS,
  distanceBetween,
  isInItsCell,
  STRAY,
  type Waypoint,
  waypoint,
  withLegCost,
} from './waypoint.js';

/**
 * The way from `start` to `end` along `route`, pulled tight.
 *
 * The tight path keeps clear of walls, but a unit may stand anywhere, and so may its goal. It must
 * not be sent back to get clear from a point of its own path, or asking again would never arrive.
 */
export function freePath(funnel: Funnel, route: Route, start: Waypoint, end: Waypoint): Waypoint[] {
  const { policy, radius } = funnel;
  const { movement } = policy;
  const { width, height, isOneCell } = movement.footprint;
  if (distanceBetween(start, end) === 0 && route.legCount === 0) return [start];
  let path = new StringPuller(funnel, start).follow(route, end);
  // An oblong unit gets clear sideways first. Going along its length could take it towards a corner.
  const aside = (point: Waypoint, clear: Waypoint): Waypoint => {
    if (radius === 0 || width === height) return point;
    return width > height
      ? waypoint(point.cell, point.x, clear.y)
      : waypoint(point.cell, clear.x, point.y);
  };
  const head = [aside(start, path[0]), start];
  const tail = [aside(end, path.at(-1)!), end];
  if (!isOneCell && route.legCount === 0 && distanceBetween(path.at(-1)!, end) > 0) {
    // A big unit on its last stretch to a goal by a wall goes straight, once it is abreast of that.
    const isAbreast = Math.abs(end.x - start.x) > Math.abs(end.y - start.y) !== width > height;
    if (isAbreast) head[0] = tail[0] = start;
    path = [head[0]];
  } else {
    // A shortcut can only begin or end in an open cell.
    const isInside = (point: Waypoint): boolean => isInItsCell(movement.lattice, point);
    while (head.length > 0 && isInside(head[0])) beginAt(movement, path, head.shift()!);
    while (tail.length > 0 && isInside(tail[0])) endAt(movement, path, tail.shift()!);
    path = takeShortcuts(
      policy,
      path,
      (from, bend, to) =>
        !isWallBeside(movement, from, bend, to) && keepsClear(policy, from, to, radius),
    );
  }
  for (const point of head) beginAt(movement, path, point);
  for (const point of tail) endAt(movement, path, point);
  return withoutRetreat(policy, path, radius);
}

/**
 * Whether a line is inside a wall where it passes nearest to a bend. The wall that made a path bend
 * is what stops most shortcuts, and one look there saves following the line.
 */
function isWallBeside(movement: Movement, from: Waypoint, bend: Waypoint, to: Waypoint): boolean {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const share =
    ((bend.x - from.x) * across + (bend.y - from.y) * down) / (across * across + down * down);
  const [x, y] = [from.x + share * across, from.y + share * down];
  const isInside = share > 0 && share < 1 && x !== Math.floor(x) && y !== Math.floor(y);
  return isInside && !movement.isOpen(movement.lattice.cellOnAxes(x | 0, y | 0));
}

/** The path without bends within a cell of its start, if that is on a later leg, or has a clear line. */
function withoutRetreat(policy: ExpansionPolicy, path: Waypoint[], radius: number): Waypoint[] {
  const [start] = path;
  const { lattice } = policy.movement;
  const firstFar = path.findIndex((point) => distanceBetween(start, point) > Math.SQRT2);
  if (firstFar === 1) return path;
  const last = path.length - 1;
  for (let leg = firstFar < 0 ? last : Math.min(firstFar + 1, last); leg > 1; leg--) {
    const to = path[leg];
    if (!isInItsCell(lattice, start) || !isInItsCell(lattice, to)) continue;
    const cost = lineCost(policy, start, to);
    if (cost > allowing(costOfLegs(path, 1, leg))) continue;
    if (isOnLeg(start, path[leg - 1], to) || keepsClear(policy, start, to, radius))
      return [start, withLegCost(to, cost), ...path.slice(leg + 1)];
  }
  return path;
}

function isOnLeg(point: Waypoint, from: Waypoint, to: Waypoint): boolean {
  const length = distanceBetween(from, to);
  const area = (point.x - from.x) * (to.y - from.y) - (point.y - from.y) * (to.x - from.x);
  const isBetween = Math.max(distanceBetween(from, point), distanceBetween(point, to)) <= length;
  return isBetween && Math.abs(area) <= STRAY * length;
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
