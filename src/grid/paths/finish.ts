import type { Point } from '../map/lattice.js';
import type { Query } from '../query/query.js';
import type { Steps } from '../query/steps.js';
import { costOf } from './route-cost.js';
import type { Route } from './route.js';
import { withoutSawTeeth } from './saw-teeth.js';
import { costOfLegs, smoothed } from './smoothing.js';
import { breakTies, straightened } from './ties.js';

/** A path as the caller sees it. */
export interface Listing {
  path: Point[];
  cost: number;
}

/** Lists a route as the query asks. */
export function finish(steps: Steps, route: Route, query: Query): Listing {
  const { lattice } = steps.movement;
  if (query.points === 'smooth') {
    const bends = smoothed(steps, route);
    return { path: bends.map(({ cell }) => lattice.pointOf(cell)), cost: costOfLegs(bends) };
  }
  const path = route.points(lattice, query.points === 'cells');
  return { path, cost: costOf(steps, route, query.turnCost) };
}

/**
 * Of the routes that cost the same, the one that the query asks for, or that looks right.
 * A textbook's search gives the textbook's path.
 */
export function shaped(
  steps: Steps,
  route: Route,
  { ties, turnCost }: Query,
  isTextbook: boolean,
): Route {
  if (turnCost > 0) return route;
  const { lattice, hasCheapDiagonals } = steps.movement;
  let usual = route;
  if (!isTextbook) {
    if (lattice.isHex) usual = straightened(steps, route);
    else if (hasCheapDiagonals) usual = withoutSawTeeth(steps, route);
  }
  return ties === undefined ? usual : breakTies(steps, usual, ties);
}
