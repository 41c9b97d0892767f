import { allowing } from '../../search/costs.js';
import { WendwayError } from '../../search/errors.js';
import type { Network } from '../network.js';
import { cheapestRoutes } from './alternatives.js';
import type { Planner } from './planner.js';
import { type RouteQuery, type RouteResult, routeOf, stepKey } from './query.js';

/** No route may cost more than this many times the best. */
const MOST_STRETCH = 1.4;

/** The first penalty for a shared edge, as a share of its weight, and how it grows until it bites. */
const FIRST_PENALTY = 0.3;
const PENALTY_GROWTH = 3;
const SEARCHES_PER_ROUTE = 6;

/** The weight of each step of a route, both ways round, by its `stepKey`. */
type Steps = ReadonlyMap<number, number>;

/**
 * The best route, and up to `count - 1` more that share at most `maxShared` of its cost with each
 * other one, cheapest first. The query has one goal.
 *
 * This is the penalty method: each new route is the cheapest once the edges of those before it are
 * made dearer. The penalty is raised while that route shares too much, and lowered while it is too
 * long. To find every such route is NP-hard, and this may miss one.
 */
export function dissimilarRoutes(
  planner: Planner,
  query: RouteQuery,
  count: number,
  maxShared: number,
): RouteResult[] {
  const { network } = planner;
  if (network.hasNegativeArc) {
    throw new WendwayError('maxShared has no meaning in a graph with a negative edge');
  }
  const routes = cheapestRoutes(planner, query, Math.min(count, 1));
  if (routes.length === 0) return routes;
  const bestCost = routes[0].cost;
  const maxCost = Math.min(query.maxCost, MOST_STRETCH * bestCost);
  const mostShared = allowing(maxShared * bestCost);
  const taken = [stepsOf(network, routes[0].nodes)];
  const sharesTooMuch = ({ nodes }: RouteResult): boolean =>
    taken.some((steps) => sharedWith(steps, nodes) > mostShared);
  // Where a route may share all of the best, no penalty is needed to keep the next ones apart.
  const cheapest =
    mostShared >= bestCost ? cheapestRoutes(planner, { ...query, maxCost }, count) : undefined;

  const byPenalties = (): RouteResult | undefined => {
    let [tooLow, tooHigh, expanded] = [0, Infinity, 0];
    for (let penalty = FIRST_PENALTY, search = 0; search < SEARCHES_PER_ROUTE; search++) {
      // Any route that would do costs no more than this, with its penalties.
      const bound = maxCost + penalty * mostShared * taken.length;
      const route = planner.penalised({ ...query, maxCost: bound }, penaltiesOn(taken, penalty));
      if (route.reason) return undefined;
      expanded += route.expanded;
      const cost = Math.max(network.costOf(route.nodes), bestCost);
      if (cost > allowing(maxCost)) tooHigh = penalty;
      else if (sharesTooMuch(route)) tooLow = penalty;
      else return routeOf(route.nodes, cost, expanded, false);
      penalty = tooHigh < Infinity ? (tooLow + tooHigh) / 2 : penalty * PENALTY_GROWTH;
    }
    return undefined;
  };

  while (routes.length < count) {
    const route = cheapest ? cheapest[routes.length] : byPenalties();
    if (!route || sharesTooMuch(route)) break;
    routes.push(route);
    taken.push(stepsOf(network, route.nodes));
  }
  return routes.toSorted((one, other) => one.cost - other.cost);
}

function stepsOf({ forwardFinder }: Network, nodes: ArrayLike<number>): Steps {
  const steps = new Map<number, number>();
  for (let place = 1; place < nodes.length; place++) {
    const [from, to] = [nodes[place - 1], nodes[place]];
    const weight = forwardFinder.lightest(from, to);
    steps.set(stepKey(from, to), weight).set(stepKey(to, from), weight);
  }
  return steps;
}

function sharedWith(steps: Steps, nodes: ArrayLike<number>): number {
  let shared = 0;
  for (let place = 1; place < nodes.length; place++) {
    shared += steps.get(stepKey(nodes[place - 1], nodes[place])) ?? 0;
  }
  return shared;
}

function penaltiesOn(taken: readonly Steps[], penalty: number): Map<number, number> {
  const penalties = new Map<number, number>();
  for (const steps of taken) {
    steps.forEach((weight, key) =>
      penalties.set(key, (penalties.get(key) ?? 0) + penalty * weight),
    );
  }
  return penalties;
}
