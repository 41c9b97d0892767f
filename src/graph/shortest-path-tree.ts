import { show, WendwayError } from '../search/errors.js';
import { traceBack } from '../search/search-state.js';
import type { NodeName, NodeNames } from './node-names.js';

/** The cheapest paths from a start to every node. */
export interface ShortestPathTree {
  /** `Infinity` where no path leads, and `-Infinity` where a negative cycle does. */
  readonly costs: Float64Array;
  /** The node before each on its path, or -1 at the start. */
  readonly parents: Int32Array;
  /** The negative cycles. A node that costs `-Infinity` has the index of one as its parent. */
  readonly cycles: readonly number[][];
}

/** The cheapest paths from one node, in the graph as it was when they were found. */
export interface PathsFrom<Node extends NodeName = NodeName> {
  /** The cost to `node`, or `Infinity`. Throws if a negative cycle lies on the way. */
  costTo(node: Node): number;
  /** The path to `node`, both ends included, or `[]`. Throws as `costTo` does. */
  pathTo(node: Node): Node[];
}

const LONGEST_CYCLE_SHOWN = 12;

/** Thrown when there is no cheapest path, as each lap of a cycle on the way lowers the cost. */
export class NegativeCycleError<Node extends NodeName = NodeName> extends WendwayError {
  override name = 'NegativeCycleError';
  /** The nodes of the cycle in order of travel, with the first again at the end. */
  readonly cycle: Node[];

  constructor(cycle: Node[]) {
    const shown = cycle.slice(0, LONGEST_CYCLE_SHOWN).map(show);
    if (cycle.length > shown.length) shown.push(`… (${cycle.length - 1} edges)`);
    super(`There is no cheapest path, because of the negative cycle ${shown.join(' → ')}`);
    this.cycle = cycle;
  }
}

/** Throws a {@link NegativeCycleError} if one lies on the way to `node`. */
export function requireNoCycleTo(
  { costs, parents, cycles }: ShortestPathTree,
  node: number,
  names: NodeNames<NodeName>,
): void {
  if (costs[node] === -Infinity) throw new NegativeCycleError(names.namesOf(cycles[parents[node]]));
}

/** Reads `tree` by the names of its nodes. */
export function namedPaths<Node extends NodeName>(
  tree: ShortestPathTree,
  names: NodeNames<Node>,
): PathsFrom<Node> {
  const { costs, parents } = tree;
  const costTo = (node: Node): number => {
    const id = names.idOf(node);
    requireNoCycleTo(tree, id, names);
    return costs[id];
  };
  const pathTo = (node: Node): Node[] =>
    costTo(node) === Infinity ? [] : names.namesOf(traceBack(parents, names.idOf(node)));
  return { costTo, pathTo };
}

/**
 * Cuts out of `path` each stretch that comes back to where it began, as one over arcs of weight 0
 * can. Returns the new length. `places` has room for every node, and need not be cleared.
 */
export function cutLoops(path: Int32Array | number[], length: number, places: Int32Array): number {
  let kept = 0;
  for (let index = 0; index < length; index++) {
    const node = path[index];
    const place = places[node];
    if (place < kept && path[place] === node) kept = place;
    places[node] = kept;
    path[kept++] = node;
  }
  return kept;
}

/** A tree of `nodeCount` nodes in which only `start` has been reached. */
export function bareTree(nodeCount: number, start: number): ShortestPathTree {
  const costs = new Float64Array(nodeCount).fill(Infinity);
  costs[start] = 0;
  return { costs, parents: new Int32Array(nodeCount).fill(-1), cycles: [] };
}
