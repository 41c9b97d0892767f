import type { BestFirstOptions } from '../../search/best-first.js';
import { show, WendwayError } from '../../search/errors.js';
import type { SearchOrder } from '../../search/order.js';
import type { Network } from '../network.js';
import type { Planner } from './planner.js';
import type { RouteResult, RouteQuery } from './query.js';
import { distance } from './straight-line.js';

/** The algorithms that a router can be asked for. */
export type RouterAlgorithm = 'auto' | SearchOrder | 'bellman-ford';

/** A measure between two numbered nodes, such as a caller's heuristic. */
export type Measure = (node: number, goal: number) => number;

const CHEAPEST: readonly RouterAlgorithm[] = ['auto', 'astar', 'dijkstra', 'bellman-ford'];

/** Answers a query by the algorithm, and with the heuristic, that the caller chose. */
export function routeBy(
  algorithm: RouterAlgorithm,
  heuristic: Measure | undefined,
  planner: Planner,
  query: RouteQuery,
): RouteResult {
  if (algorithm === 'bellman-ford') return planner.byBellmanFord(query);
  requireUsableWeights(algorithm, planner.network);
  if (algorithm !== 'auto')
    return planner.byTextbook(query, optionsFor(algorithm, heuristic, planner, query));
  const isHeuristicOfUse =
    heuristic &&
    !planner.network.hasNegativeArc &&
    !planner.indexed &&
    !query.goals.includes(query.start);
  return isHeuristicOfUse ? routeBy('astar', heuristic, planner, query) : planner.cheapest(query);
}

/** Throws unless `algorithm` finds cheapest paths on this graph, as `method` needs. */
export function requireCheapest(
  method: string,
  algorithm: RouterAlgorithm,
  network: Network,
): void {
  if (CHEAPEST.includes(algorithm)) return requireUsableWeights(algorithm, network);
  throw new WendwayError(
    `${method} does not work with the algorithm ${show(algorithm)}; ` +
      `use ${CHEAPEST.map(show).join(' or ')}`,
  );
}

function requireUsableWeights(algorithm: RouterAlgorithm, network: Network): void {
  if (algorithm === 'astar' || algorithm === 'dijkstra') {
    network.requireNoNegativeArc(`The algorithm '${algorithm}'`);
  }
}

function optionsFor(
  order: SearchOrder,
  heuristic: Measure | undefined,
  planner: Planner,
  query: RouteQuery,
): BestFirstOptions {
  const { positions } = planner.network;
  const toNearestGoal = (measure: Measure) => (node: number) =>
    query.goals.reduce((least, goal) => Math.min(least, measure(node, goal)), Infinity);
  if (order !== 'astar' && order !== 'greedy') return { order };
  if (heuristic)
    return { order, estimate: toNearestGoal(heuristic), isAdmissible: false, reopens: true };
  if (order === 'greedy') {
    // It only compares estimates, so their units do not matter.
    const estimate = positions && toNearestGoal((node, goal) => distance(positions, node, goal));
    return { order, estimate };
  }
  const toGoal = planner.straightLineFor(query)?.toGoal;
  return { order, estimate: toGoal && ((node) => toGoal.at(node)) };
}
