import { allowing } from '../../search/costs.js';
import type { Lattice } from '../map/lattice.js';
import type { Movement } from '../movement/movement.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import type { Corridor } from './corridor.js';
import { lineCost } from './lines.js';
import type { Route } from './route.js';
import { takeShortcuts } from './smoothing.js';
import { Funnel } from './funnel.js';
import { keepsClear } from './vertices.js';
import {
  A_FEW_HAIRS,
  distanceBetween,
  HAIR,
  isInItsCell,
  middleOf,
  type Waypoint,
  waypoint,
  withLegCost,
} from './waypoint.js';

/** A point is on a leg if going by way of it adds less than this, which is only rounding. */
const STRAY = 1e-12;
/** A path gets clear of walls and to the middle of its first cell in fewer legs than this. */
const RETREAT_LEGS = 4;

/**
 * The way from `start` to `end` along `route`, pulled tight, by means of an empty corridor.
 *
 * The tight path keeps clear of walls, but a unit may stand anywhere, and so may its goal. It must
 * not be sent back to get clear from a point of its own path, or asking again would never arrive.
 */
export function freePath(
  corridor: Corridor,
  route: Route,
  start: Waypoint,
  end: Waypoint,
): Waypoint[] {
  const { movement } = corridor.policy;
  const tight = new Funnel(corridor, start).follow(route, end);
  if (distanceBetween(start, end) === 0) return [start];
  const isCramped = !movement.footprint.isOneCell && distanceBetween(tight.at(-1)!, end) > 0;
  const path =
    isCramped && isOnApproach(movement.lattice, start, end)
      ? approach(corridor, start, end)
      : shortened(corridor, tight, start, end);
  beginAt(movement, path, start);
  endAt(movement, path, end);
  return withoutRetreat(corridor.policy, path);
}

/** The tight path with its shortcuts, which begin and end as near to its true ends as they can. */
function shortened(
  corridor: Corridor,
  tight: Waypoint[],
  start: Waypoint,
  end: Waypoint,
): Waypoint[] {
  const { policy, radius } = corridor;
  const { movement } = policy;
  const first = movedAside(corridor, start, tight[0]);
  const last = movedAside(corridor, end, tight.at(-1)!);
  // A shortcut can only begin or end in an open cell.
  if (isInItsCell(movement.lattice, first)) beginAt(movement, tight, first);
  if (isInItsCell(movement.lattice, last)) endAt(movement, tight, last);
  const path = takeShortcuts(
    policy,
    tight,
    (from, to) => radius === 0 || keepsClear(policy, from, to, radius),
  );
  beginAt(movement, path, first);
  endAt(movement, path, last);
  return path;
}

/** The last stretch to a goal by a wall: straight, once an oblong unit is abreast of that goal. */
function approach(
  { policy: { movement }, radius }: Corridor,
  start: Waypoint,
  end: Waypoint,
): Waypoint[] {
  const { width, height } = movement.footprint;
  const isWide = width > height;
  const isAbreast = Math.abs(end.x - start.x) > Math.abs(end.y - start.y) !== isWide;
  if (radius === 0 || width === height || isAbreast) return [start];
  const middle = middleOf(movement.lattice, end.cell);
  const inLane = (at: number, lane: number): number =>
    Math.min(Math.max(at, lane - 0.5 + radius), lane + 0.5 - radius);
  const [first, last] = [start, end].map(({ cell, x, y }) =>
    isWide ? waypoint(cell, x, inLane(y, middle.y)) : waypoint(cell, inLane(x, middle.x), y),
  );
  const path = [first];
  endAt(movement, path, last);
  return path;
}

/** The path from where it last passes its own start, as it does if it first steps back along a leg. */
function withoutRetreat(policy: ExpansionPolicy, path: Waypoint[]): Waypoint[] {
  const [start] = path;
  const { lattice } = policy.movement;
  for (let leg = Math.min(path.length - 1, RETREAT_LEGS); leg > 1; leg--) {
    const [from, to] = [path[leg - 1], path[leg]];
    const detour =
      distanceBetween(from, start) + distanceBetween(start, to) - distanceBetween(from, to);
    if (detour > STRAY || !isInItsCell(lattice, start) || !isInItsCell(lattice, to)) continue;
    // The leg may be a link, which is no line.
    const cost = lineCost(policy, start, to);
    if (cost <= allowing(to.legCost)) return [start, withLegCost(to, cost), ...path.slice(leg + 1)];
  }
  return path;
}

/** Whether `point` is in the box round `end` and its cell. A unit at that cell covers all of it. */
function isOnApproach(lattice: Lattice, point: Waypoint, end: Waypoint): boolean {
  const { x, y } = lattice.placeOf(end.cell);
  const isBetween = (at: number, side: number, goal: number): boolean =>
    at >= Math.min(side, goal) - HAIR && at <= Math.max(side + 1, goal) + HAIR;
  const isOnFloor = lattice.floorOf(point.cell) === lattice.floorOf(end.cell);
  return isOnFloor && isBetween(point.x, x, end.x) && isBetween(point.y, y, end.y);
}

/**
 * An end of a path; or for an oblong unit with a wall at its side, the place abreast of it that is
 * level with `clear`. Going along its length first could take the unit towards a corner there.
 */
function movedAside({ policy, radius }: Corridor, point: Waypoint, clear: Waypoint): Waypoint {
  const { lattice, footprint } = policy.movement;
  if (radius === 0 || footprint.width === footprint.height) return point;
  const isWide = footprint.width > footprint.height;
  const aside = isWide
    ? waypoint(point.cell, point.x, clear.y)
    : waypoint(point.cell, clear.x, point.y);
  if (!isInItsCell(lattice, point)) return aside;
  // What moved it may be only other ground or a one-way edge, which lines do cross.
  const isPassable = (from: number, side: number): boolean =>
    policy.isOpen(from) && (((policy.from(from) | policy.into(from)) >> side) & 1) === 1;
  const middle = middleOf(lattice, point.cell);
  const [sideways, upright] = [point.x > middle.x ? 0 : 2, point.y > middle.y ? 1 : 3];
  const [across, along] = isWide ? [upright, sideways] : [sideways, upright];
  const isNearEnd =
    Math.abs(isWide ? point.x - middle.x : point.y - middle.y) > 0.5 - radius + HAIR;
  const hasRoom =
    isPassable(point.cell, across) &&
    (!isNearEnd ||
      isPassable(point.cell, along) === isPassable(lattice.neighbor(point.cell, across), along));
  return hasRoom ? point : aside;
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
