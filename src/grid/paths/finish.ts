import type { Point } from '../map/lattice.js';
import type { Query } from '../query/query.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import { costOf } from './route-cost.js';
import type { Route } from './route.js';
import { costOfLegs, smoothed } from './smoothing.js';

/** A path as the caller sees it. */
export interface Listing {
  path: Point[];
  cost: number;
}

/** Lists a route as the query asks. */
export function finish(policy: ExpansionPolicy, route: Route, query: Query): Listing {
  const { lattice } = policy.movement;
  if (query.points === 'smooth') {
    const bends = smoothed(policy, route);
    return { path: bends.map(({ cell }) => lattice.pointOf(cell)), cost: costOfLegs(bends) };
  }
  const path = route.points(lattice, query.points === 'cells');
  return { path, cost: costOf(policy, route, query.turnCost) };
}
