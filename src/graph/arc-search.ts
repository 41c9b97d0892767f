import { type BestFirstOptions, BestFirstSearch } from '../search/best-first.js';
import { precisionLimit } from '../search/costs.js';
import { SearchState } from '../search/search-state.js';
import type { Successors } from '../search/successors.js';
import type { Arcs, Barrier } from './arcs.js';
import { bareTree, type ShortestPathTree } from './shortest-path-tree.js';
import { largestOf } from './precision.js';

/** Where a search over arcs begins, where it may end, and what it may not do. */
export interface ArcProblem {
  readonly arcs: Arcs;
  readonly start: number;
  readonly isGoal: (node: number) => boolean;
  readonly isBarred?: Barrier | undefined;
}

/**
 * The textbook's loop over arcs, ready to run. `state` must have room for every node. A negative
 * weight counts as 0, which will do only for the orders that ignore costs.
 */
export function searchArcs(
  { arcs, start, isGoal, isBarred }: ArcProblem,
  state: SearchState,
  options: BestFirstOptions,
): BestFirstSearch {
  const { first, heads, weights } = arcs;
  const expand = (node: number, successors: Successors): void => {
    for (let arc = first[node]; arc < first[node + 1]; arc++) {
      if (weights[arc] === Infinity || isBarred?.(node, heads[arc])) continue;
      successors.add(heads[arc], Math.max(weights[arc], 0), arc);
    }
  };
  const search = new BestFirstSearch({ expand, isGoal }, state, options);
  search.startAt(start);
  return search;
}

/** A tree from `start`, found again if the `finest` weight is too small to count in its costs. */
export function madePrecise(
  rough: ShortestPathTree,
  arcs: Arcs,
  start: number,
  finest: number,
): ShortestPathTree {
  if (largestOf(rough.costs) <= precisionLimit(finest)) return rough;
  const nodeCount = arcs.first.length - 1;
  const state = new SearchState();
  state.reserve(nodeCount - 1);
  const search = searchArcs({ arcs, start, isGoal: () => false }, state, { order: 'dijkstra' });
  search.run(Infinity);
  const tree = bareTree(nodeCount, start);
  for (let node = 0; node < nodeCount; node++) {
    if (!state.has(node)) continue;
    tree.costs[node] = search.costOf(node);
    tree.parents[node] = state.parents[node];
  }
  return tree;
}
