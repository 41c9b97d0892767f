import { allowing, precisionLimit } from '../search/costs.js';
import { WendwayError } from '../search/errors.js';
import { checkOptions, type NoOptions } from '../search/options.js';
import { madePrecise } from './arc-search.js';
import { type Arcs, forEachArc, reversed } from './arcs.js';
import { bellmanFordTree, heightsOf } from './bellman-ford.js';
import { dijkstraTree } from './dijkstra.js';
import { floydWarshall } from './floyd-warshall.js';
import { type Graph, networkOf } from './graph.js';
import type { NodeName } from './node-names.js';
import { namedPaths, type PathsFrom, type ShortestPathTree } from './shortest-path-tree.js';
import { finestOf, largestOf } from './precision.js';

/** The most nodes that `allPairs` accepts. Its table takes 12 bytes a pair. */
export const MAX_ALL_PAIRS_NODES = 4096;

/** Arcs are thinned for as long as a round leaves less than this share of them. */
const WORTHWHILE_THINNING = 0.75;

/** The cheapest path between every two nodes, in the graph as it was when they were found. */
export interface AllPairs<Node extends NodeName = NodeName> {
  /** The cost, or `Infinity`. Throws a `NegativeCycleError` if such a cycle lies on the way. */
  cost(from: Node, to: Node): number;
  /** The path, both ends included, or `[]`. Throws as `cost` does. */
  path(from: Node, to: Node): Node[];
}

/**
 * Finds every cheapest path, by Floyd-Warshall or, where that is faster, by a search from each
 * node. Edges may be negative. Throws past {@link MAX_ALL_PAIRS_NODES} nodes.
 *
 * @example
 * const table = allPairs(Graph.undirected([[1, 0, 2], [0, 2, 3]]));
 * table.cost(1, 2); // 5
 * table.path(1, 2); // [1, 0, 2]
 */
export function allPairs<Node extends NodeName>(
  graph: Graph<Node>,
  options: NoOptions = {},
): AllPairs<Node> {
  checkOptions('allPairs()', options, {});
  const { names, nodeCount, forward, hasNegativeArc } = networkOf(graph);
  if (nodeCount > MAX_ALL_PAIRS_NODES) {
    throw new WendwayError(
      `A table of all pairs can have at most ${MAX_ALL_PAIRS_NODES} nodes, but the graph has ` +
        `${nodeCount}; ask for single routes, or for the paths from one node`,
    );
  }
  const trees = hasNegativeArc ? treesWithNegativeArcs(forward) : preciseTreesOf(forward);
  const rows = trees.map((tree) => namedPaths(tree, names));
  const rowOf = (from: Node): PathsFrom<Node> => rows[names.idOf(from)];
  return {
    cost: (from, to) => rowOf(from).costTo(to),
    path: (from, to) => rowOf(from).pathTo(to),
  };
}

function preciseTreesOf(arcs: Arcs): ShortestPathTree[] {
  const finest = finestOf(arcs.weights);
  return treesOf(arcs).map((tree, start) => madePrecise(tree, arcs, start, finest));
}

function treesOf(allArcs: Arcs): ShortestPathTree[] {
  const nodeCount = allArcs.first.length - 1;
  let arcs = allArcs;
  for (let hub = 0; hub < nodeCount; hub++) {
    const before = arcs.heads.length;
    arcs = withoutDetours(arcs, hub);
    if (arcs.heads.length >= before * WORTHWHILE_THINNING) break;
  }
  // The work for one row, in steps of Floyd-Warshall's inner loop.
  const searchWork = 3 * arcs.heads.length + 150 * nodeCount;
  if (searchWork > nodeCount * nodeCount) return floydWarshall(allArcs);
  const trees: ShortestPathTree[] = [];
  for (let start = 0; start < nodeCount; start++) trees.push(dijkstraTree(arcs, start, trees));
  return trees;
}

/**
 * Leaves out each arc that weighs more than a way round by `hub`. In a complete graph with random
 * weights that is most of them, and makes the table three times as fast.
 */
function withoutDetours(arcs: Arcs, hub: number): Arcs {
  const fromHub = dijkstraTree(arcs, hub).costs;
  const toHub = dijkstraTree(reversed(arcs), hub).costs;
  const first = new Int32Array(arcs.first.length);
  const heads = arcs.heads.slice();
  const weights = arcs.weights.slice();
  let kept = 0;
  for (let node = 0; node < toHub.length; node++) {
    for (let arc = arcs.first[node]; arc < arcs.first[node + 1]; arc++) {
      if (weights[arc] > allowing(toHub[node] + fromHub[heads[arc]])) continue;
      heads[kept] = heads[arc];
      weights[kept++] = weights[arc];
    }
    first[node + 1] = kept;
  }
  return { first, heads: heads.subarray(0, kept), weights: weights.subarray(0, kept) };
}

/** Johnson's algorithm: the trees of the graph with its arcs reweighted by heights. */
function treesWithNegativeArcs(arcs: Arcs): ShortestPathTree[] {
  const { first, heads } = arcs;
  const nodes = Array.from({ length: first.length - 1 }, (_, node) => node);
  const { costs: heights, cycles } = heightsOf(arcs);
  const areHeightsUsable =
    cycles.length === 0 && largestOf(heights) <= precisionLimit(finestOf(arcs.weights));
  if (!areHeightsUsable) return nodes.map((start) => bellmanFordTree(arcs, [start]));

  const weights = arcs.weights.slice();
  forEachArc(arcs, (tail, arc) => {
    weights[arc] = Math.max(0, weights[arc] + (heights[tail] - heights[heads[arc]]));
  });
  const trees = treesOf({ first, heads, weights });
  trees.forEach(({ costs }, start) => {
    for (const node of nodes) costs[node] += heights[node] - heights[start];
  });
  return trees;
}
