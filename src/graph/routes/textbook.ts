import type { BestFirstOptions } from '../../search/best-first.js';
import { allowing, ExactSum } from '../../search/costs.js';
import { type SearchState, traceBack } from '../../search/search-state.js';
import { searchArcs } from '../arc-search.js';
import { forEachArc } from '../arcs.js';
import { bellmanFordTree } from '../bellman-ford.js';
import type { Network } from '../network.js';
import { requireNoCycleTo } from '../shortest-path-tree.js';
import { noRoute, type RouteResult, routeOf, type RouteQuery } from './query.js';

/** A route by the textbook's A* or one of its relatives, step for step. */
export function bestFirstRoute(
  network: Network,
  { start, goals, maxCost, isBarred }: RouteQuery,
  state: SearchState,
  options: BestFirstOptions,
): RouteResult {
  const goalSet = new Set(goals);
  const isGoal =
    goals.length === 1 ? (node: number) => node === goals[0] : (node: number) => goalSet.has(node);
  const search = searchArcs({ arcs: network.forward, start, isGoal, isBarred }, state, {
    ...options,
    maxCost: network.hasNegativeArc ? Infinity : maxCost,
  });
  const ending = search.run(Infinity)!;
  if (ending !== 'found') return noRoute(ending, search.expanded);
  const nodes = traceBack(state.parents, search.current);
  return routeOf(nodes, costOf(network, nodes), search.expanded, search.isOptimal(search.current));
}

/** Bellman-Ford from a query's start to every node, by the steps that it allows. */
export function bellmanFordFrom(
  { forward }: Network,
  { start, isBarred }: RouteQuery,
): ReturnType<typeof bellmanFordTree> {
  const { first, heads } = forward;
  const weights = isBarred ? forward.weights.slice() : forward.weights;
  if (isBarred) {
    forEachArc(forward, (tail, arc) => {
      if (isBarred(tail, heads[arc])) weights[arc] = Infinity;
    });
  }
  return bellmanFordTree({ first, heads, weights }, [start]);
}

/** A route by Bellman-Ford. Throws if a negative cycle lies on the way to any goal. */
export function bellmanFordRoute(network: Network, query: RouteQuery): RouteResult {
  const { goals } = query;
  const tree = bellmanFordFrom(network, query);
  const { costs, parents, expanded } = tree;
  const goal = goals.reduce((best, other) => (costs[other] < costs[best] ? other : best));
  requireNoCycleTo(tree, goal, network.names);
  if (costs[goal] === Infinity) return noRoute('unreachable', expanded);
  return routeOf(traceBack(parents, goal), costs[goal], expanded);
}

/** `route`, unless it costs more than `maxCost`. */
export function within(maxCost: number, route: RouteResult): RouteResult {
  return route.reason || route.cost <= allowing(maxCost)
    ? route
    : noRoute('max-cost', route.expanded);
}

/** The sum of the lightest arcs between each node of a path and the next. */
export function costOf(network: Network, nodes: ArrayLike<number>): number {
  const sum = new ExactSum();
  for (const step of network.stepsOf(nodes)) sum.add(step);
  return sum.total;
}
