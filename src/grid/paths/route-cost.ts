import { ExactSum } from '../../search/costs.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import { LINK, type Route } from './route.js';

/** What a route costs, step by step, on the map as it is now. `Infinity` if it is not legal. */
export function walkedCost(policy: ExpansionPolicy, route: Route, turnCost: number): number {
  const { movement } = policy;
  const sum = new ExactSum();
  const isLegal = route.everyStep(movement.lattice, (from, to, direction) => {
    if (direction === LINK) {
      sum.add(policy.linkCost(from, to, policy.linksAt(from).get(to) ?? Infinity));
      return true;
    }
    if (!policy.allows(from, to, direction)) return false;
    sum.add(policy.cost(from, to, direction));
    return true;
  });
  if (turnCost > 0) sum.addTimes(turnCost, turnsOf(route));
  return isLegal && movement.isOpen(route.start) ? sum.total : Infinity;
}

/** The same, for a route that is known to be legal. */
export function costOf(policy: ExpansionPolicy, route: Route, turnCost: number): number {
  const { movement } = policy;
  if (!movement.isEven || policy.extraCost || turnCost > 0)
    return walkedCost(policy, route, turnCost);
  let steps = 0;
  let diagonals = 0;
  for (let leg = 0; leg < route.legCount; leg++) {
    const direction = route.directionOf(leg);
    if (direction === LINK) return walkedCost(policy, route, turnCost);
    steps += route.lengthOf(leg);
    diagonals += Math.imul(direction >> 2, route.lengthOf(leg));
  }
  const sum = new ExactSum();
  sum.addTimes(movement.stepCost(route.end, 0), steps - diagonals);
  sum.addTimes(movement.stepCost(route.end, 4), diagonals);
  return sum.total;
}

/** How often a route changes direction. Taking a link, or going on from one, is no turn. */
function turnsOf(route: Route): number {
  let turns = 0;
  for (let leg = 1; leg < route.legCount; leg++) {
    if (route.directionOf(leg) !== LINK && route.directionOf(leg - 1) !== LINK) turns++;
  }
  return turns;
}
