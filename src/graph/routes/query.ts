import { allowing } from '../../search/costs.js';
import type { Reason } from '../../search/result.js';
import type { Barrier } from '../arcs.js';
import { MAX_NODES } from '../node-names.js';

/** A number of its own for the step from one node to another. */
export function stepKey(from: number, to: number): number {
  return from * MAX_NODES + to;
}

/** The two nodes of a `stepKey`. */
export function endsOfStep(key: number): [from: number, to: number] {
  return [Math.floor(key / MAX_NODES), key % MAX_NODES];
}

/** A checked request for a route, by the numbers of the nodes. */
export interface RouteQuery {
  readonly start: number;
  /** At least one. */
  readonly goals: readonly number[];
  readonly maxCost: number;
  readonly isBarred: Barrier | undefined;
}

/** What a search came to, by the numbers of the nodes. */
export interface RouteResult {
  /** Why there is no path, if there is none. */
  readonly reason: Reason | undefined;
  /** May be a view of a search's memory, which holds only until its next query. */
  readonly nodes: Int32Array | readonly number[];
  readonly cost: number;
  readonly optimal: boolean;
  readonly expanded: number;
}

/** A route that arrives. */
export function routeOf(
  nodes: RouteResult['nodes'],
  cost: number,
  expanded: number,
  optimal = true,
): RouteResult {
  return { reason: undefined, nodes, cost, optimal, expanded };
}

/** The answer that there is no route. */
export function noRoute(reason: Reason, expanded: number): RouteResult {
  return { reason, nodes: [], cost: Infinity, optimal: false, expanded };
}

/** `route`, counting also what an earlier attempt expanded. */
export function after(attempt: RouteResult, route: RouteResult): RouteResult {
  return { ...route, expanded: attempt.expanded + route.expanded };
}

/** `route`, unless it costs more than `maxCost`. */
export function within(maxCost: number, route: RouteResult): RouteResult {
  const isOver = !route.reason && route.cost > allowing(maxCost);
  return isOver ? noRoute('max-cost', route.expanded) : route;
}
