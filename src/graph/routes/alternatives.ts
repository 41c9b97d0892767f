import { allowing, isCheaper, roundingOf } from '../../search/costs.js';
import { MinHeap } from '../../search/min-heap.js';
import type { LowerBound } from './bounds.js';
import type { Planner } from './planner.js';
import { type RouteResult, routeOf, type RouteQuery } from './query.js';

/** Enough to leave a street and come back to it. Each further probe of a branch is twice the last. */
const FIRST_PROBE_SIZE = 8;

/** A route that has been given out. */
interface Trunk {
  readonly nodes: readonly number[];
  /** The place of each node in `nodes`. */
  readonly places: ReadonlyMap<number, number>;
}

/** All the routes that follow a trunk up to `place`, and then go on to none of `taken`. */
interface Branch {
  readonly trunk: Trunk;
  readonly place: number;
  readonly costSoFar: number;
  readonly taken: readonly number[];
  /** How many nodes its last probe could expand. */
  probeSize: number;
  /** The cheapest of them, once it has been searched for. */
  best?: readonly number[];
}

/**
 * The `count` cheapest routes that pass no node twice, cheapest first, for a query with one goal.
 *
 * This is Yen's algorithm. Each route that is given out parts the rest into branches, by where they
 * first leave it. A branch waits under a lower bound on its cost, and so most are never searched.
 * When its turn comes, a short probe may first raise that bound and send it back to wait.
 */
export function cheapestRoutes(planner: Planner, query: RouteQuery, count: number): RouteResult[] {
  const { network } = planner;
  const first = planner.cheapest(query);
  if (first.reason || count === 0) return [];
  const routes: RouteResult[] = [{ ...first, nodes: Array.from(first.nodes) }];
  if (count === 1) return routes;
  const costsToGoal = boundsToGoal(planner, query, first.cost);
  const branches: Branch[] = [];
  const waiting = new MinHeap();
  const limit = allowing(query.maxCost);

  /** Parts the routes that follow `nodes` up to `firstPlace`, and go on to none of `alsoTaken`. */
  const branchOff = (
    nodes: readonly number[],
    firstPlace: number,
    alsoTaken: readonly number[],
  ): void => {
    const trunk = { nodes, places: new Map(nodes.map((node, place) => [node, place])) };
    const toGoal = costsToGoal(0);
    let costSoFar = 0;
    network.stepsOf(nodes).forEach((step, place) => {
      if (place >= firstPlace) {
        const taken = [nodes[place + 1], ...(place === firstPlace ? alsoTaken : [])];
        const branch = { trunk, place, costSoFar, taken, probeSize: FIRST_PROBE_SIZE };
        const least = costSoFar + leastCostOnward(planner, branch, toGoal);
        if (least < Infinity && least <= limit) waiting.push(branches.push(branch) - 1, least);
      }
      costSoFar += step;
    });
  };

  branchOff(routes[0].nodes as number[], 0, []);
  let expanded = 0;
  while (routes.length < count && waiting.size > 0) {
    const bound = waiting.lowestKey;
    const id = waiting.pop();
    const branch = branches[id];
    if (branch.best) {
      // Rounding must not make a route look cheaper than one that it ties with.
      const cost = Math.max(network.costOf(branch.best), routes.at(-1)!.cost);
      routes.push(routeOf(branch.best, cost, expanded, false));
      expanded = 0;
      if (routes.length < count) branchOff(branch.best, branch.place, branch.taken);
      continue;
    }
    const onward: RouteQuery = {
      start: branch.trunk.nodes[branch.place],
      goals: query.goals,
      maxCost: limit - branch.costSoFar,
      isBarred: (from, to) => leaves(branch, from, to) || query.isBarred?.(from, to) === true,
    };
    if (!network.hasNegativeArc) {
      const size = branch.probeSize;
      const least = branch.costSoFar + probe(planner, onward, costsToGoal(size), size);
      branch.probeSize *= 2;
      if (least === Infinity || least > limit) continue;
      if (isCheaper(Math.max(bound, waiting.lowestKey), least)) {
        waiting.push(id, least);
        continue;
      }
    }
    const rest = planner.cheapest(onward);
    expanded += rest.expanded;
    if (rest.reason) continue;
    branch.best = branch.trunk.nodes.slice(0, branch.place).concat(Array.from(rest.nodes));
    // Rounding must not put it behind the many branches whose bounds it may tie with.
    const cost = branch.costSoFar + rest.cost;
    waiting.push(id, cost - roundingOf(cost));
  }
  return routes;
}

/** Whether no route of a branch takes this step, after the part that they all share. */
function leaves({ trunk, place, taken }: Branch, from: number, to: number): boolean {
  if ((trunk.places.get(to) ?? Infinity) <= place) return true;
  return from === trunk.nodes[place] && taken.includes(to);
}

/** A lower bound on what any route of a branch costs from where it leaves the trunk. */
function leastCostOnward({ network }: Planner, branch: Branch, toGoal: LowerBound): number {
  const { first, heads, weights } = network.forward;
  const node = branch.trunk.nodes[branch.place];
  let least = Infinity;
  for (let arc = first[node]; arc < first[node + 1]; arc++) {
    if (weights[arc] === Infinity || leaves(branch, node, heads[arc])) continue;
    least = Math.min(least, weights[arc] + toGoal.at(heads[arc]));
  }
  return least;
}

/** A lower bound on the cost of a query, from the first `size` expansions of A*. */
function probe(planner: Planner, query: RouteQuery, toGoal: LowerBound, size: number): number {
  const { start, goals, isBarred } = query;
  const search = planner.search(
    { arcs: planner.network.forward, start, isBarred, isGoal: (node) => node === goals[0] },
    { order: 'astar', estimate: (node) => toGoal.at(node) },
  );
  if (search.run(size) === 'unreachable') return Infinity;
  return search.costOf(search.current) + toGoal.at(search.current);
}

/**
 * Gives lower bounds on the costs to the goal, each time good until the planner's next query. It
 * may spend `work` more expansions on making them tighter.
 */
function boundsToGoal(
  planner: Planner,
  query: RouteQuery,
  bestCost: number,
): (work: number) => LowerBound {
  const { network, indexed } = planner;
  const { start, goals, isBarred } = query;
  if (network.hasNegativeArc) return () => ({ at: () => -Infinity });
  // Where the best route is not the index's, its costs would be too low for every branch alike.
  if (indexed && !isCheaper(indexed.lowerBoundsFor(query)?.toGoal.at(start) ?? -1, bestCost)) {
    return () => indexed.lowerBoundsFor(query)!.toGoal;
  }
  const isBarredBack = isBarred && ((to: number, from: number) => isBarred(from, to));
  const fromStart = planner.straightLineFor(query)?.fromStart;
  const estimate = (node: number): number => fromStart?.at(node) ?? 0;
  const search = planner.search(
    { arcs: network.backward, start: goals[0], isBarred: isBarredBack, isGoal: () => false },
    { order: 'astar', estimate },
    1,
  );
  const { marks, closed } = search.state;
  while (marks[start] !== closed && !search.run(1));
  return (work) => {
    // Other queries have aimed the estimate elsewhere since.
    planner.straightLineFor(query);
    // Whatever A* back from the goal has not closed has a key no lower than the last node it did.
    const key = search.run(work)
      ? Infinity
      : search.costOf(search.current) + estimate(search.current);
    const at = (node: number): number =>
      marks[node] === closed ? search.costOf(node) : Math.max(0, key - estimate(node));
    return { at };
  };
}
