import { allowing } from '../../search/costs.js';
import { STEP_X, STEP_Y } from '../map/directions.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import { lineCost, runCost } from './lines.js';
import { cheapestMove } from './moves.js';
import { LINK, type Route } from './route.js';
import { longestStretches } from './stretches.js';
import { middleOf, type Waypoint, waypoint } from './waypoint.js';

/** A route as straight lines at any angle between the middles of cells. */
export function smoothed(policy: ExpansionPolicy, route: Route): Waypoint[] {
  const { lattice } = policy.movement;
  let from = middleOf(lattice, route.start);
  const bends = [from];
  route.eachLeg(lattice, (to, direction, length, isOverSeam) => {
    const cost = runCost(policy, from, to, direction, length);
    if (direction === LINK || isOverSeam) from = middleOf(lattice, to, cost);
    else {
      const x = from.x + length * STEP_X[direction];
      from = waypoint(to, x, from.y + length * STEP_Y[direction], cost);
    }
    bends.push(from);
  });
  const kept = takeShortcuts(policy, bends);
  // A link and a line can join the same two cells. The list does not tell which is meant, so the cheaper is.
  for (let leg = 1; leg < kept.length; leg++) {
    const [start, end] = [kept[leg - 1].cell, kept[leg].cell];
    if (policy.linksAt(start).has(end))
      kept[leg].legCost = cheapestMove(policy, start, end, 'smooth');
  }
  return kept;
}

/**
 * Drops the points that a path does not need: from each point kept, one straight line replaces as
 * many legs as it can while it is legal, is no dearer than they are, and `isClear`.
 */
export function takeShortcuts(
  policy: ExpansionPolicy,
  points: Waypoint[],
  isClear?: (from: Waypoint, to: Waypoint) => boolean,
): Waypoint[] {
  const kept = longestStretches(points.length - 1, (anchor, reached, far) => {
    const from = points[anchor];
    const to = points[far];
    if (isWallBeside(policy, from, points[far - 1], to)) return false;
    const shortcut = lineCost(policy, from, to);
    if (shortcut === Infinity || shortcut > allowing(costOfLegs(points, reached, far)))
      return false;
    if (isClear && !isClear(from, to)) return false;
    to.legCost = shortcut;
    return true;
  });
  return kept.map((index) => points[index]);
}

/** The cost of the legs that end at the points from `first` to `last`. */
export function costOfLegs(points: Waypoint[], first = 1, last = points.length - 1): number {
  let sum = 0;
  for (let index = first; index <= last; index++) sum += points[index].legCost;
  return sum;
}

/**
 * Whether a line is inside a wall where it passes nearest to a bend. The wall that made a path bend
 * is what stops most shortcuts, and one look there saves following the line.
 */
function isWallBeside(
  { movement }: ExpansionPolicy,
  from: Waypoint,
  bend: Waypoint,
  to: Waypoint,
): boolean {
  const { lattice } = movement;
  const across = to.x - from.x;
  const down = to.y - from.y;
  const share =
    ((bend.x - from.x) * across + (bend.y - from.y) * down) / (across * across + down * down);
  if (!lattice.isSquare || !(share > 0 && share < 1)) return false;
  const x = from.x + share * across;
  const y = from.y + share * down;
  const isOnBorder = x === Math.floor(x) || y === Math.floor(y);
  return !isOnBorder && !movement.isOpen(lattice.cellOnAxes(x | 0, y | 0));
}
