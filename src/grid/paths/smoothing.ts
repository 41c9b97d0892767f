import { allowing } from '../../search/costs.js';
import { STEP_X, STEP_Y } from '../map/directions.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import { legCost, lineCost, runCost } from './lines.js';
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
  for (let leg = 1; leg < kept.length; leg++) {
    const [start, end] = [kept[leg - 1].cell, kept[leg].cell];
    if (policy.linksAt(start).has(end)) kept[leg].legCost = legCost(policy, start, end);
  }
  return kept;
}

/**
 * Drops the points that a path does not need: from each point kept, one straight line replaces as
 * many legs as it can while it `isClear` past the last of their bends, is legal, and is no dearer.
 */
export function takeShortcuts(
  policy: ExpansionPolicy,
  points: Waypoint[],
  isClear?: (from: Waypoint, bend: Waypoint, to: Waypoint) => boolean,
): Waypoint[] {
  const kept = longestStretches(points.length - 1, (anchor, reached, far) => {
    const from = points[anchor];
    const to = points[far];
    if (isClear && !isClear(from, points[far - 1], to)) return false;
    const shortcut = lineCost(policy, from, to);
    if (shortcut === Infinity || shortcut > allowing(costOfLegs(points, reached, far)))
      return false;
    to.legCost = shortcut;
    return true;
  });
  return [0, ...kept].map((index) => points[index]);
}

/** The cost of the legs that end at the points from `first` to `last`. */
export function costOfLegs(points: Waypoint[], first = 1, last = points.length - 1): number {
  let sum = 0;
  for (let index = first; index <= last; index++) sum += points[index].legCost;
  return sum;
}
