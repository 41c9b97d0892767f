import { isCheaper } from '../search/costs.js';
import { MinHeap } from '../search/min-heap.js';
import type { Arcs } from './arcs.js';
import { bareTree, type ShortestPathTree } from './shortest-path-tree.js';

/**
 * Dijkstra's algorithm from `start` to every node. No weight may be negative.
 *
 * `finished` holds the trees from the first nodes, if they are known. The search takes over those
 * of the start's neighbours, and then expands only the nodes that it can reach more cheaply. That
 * makes all pairs of a sparse graph nearly twice as fast.
 */
export function dijkstraTree(
  { first, heads, weights }: Arcs,
  start: number,
  finished: readonly ShortestPathTree[] = [],
): ShortestPathTree {
  const tree = bareTree(first.length - 1, start);
  const { costs, parents } = tree;
  const open = new MinHeap();
  open.push(start, 0);
  while (open.size > 0) {
    const cost = open.lowestKey;
    const node = open.pop();
    if (cost > costs[node]) continue;
    for (let arc = first[node], end = first[node + 1]; arc < end; arc++) {
      const head = heads[arc];
      const through = cost + weights[arc];
      if (!isCheaper(through, costs[head])) continue;
      costs[head] = through;
      parents[head] = node;
      if (node === start && head < finished.length) graft(tree, finished[head], through);
      else open.push(head, through);
    }
  }
  return tree;
}

/**
 * Takes each path of `branch`, whose start costs `cost` to reach, that improves `tree`. It must win
 * by more than rounding, or cycles of weight 0 could tangle the parents.
 */
export function graft(
  { costs, parents }: ShortestPathTree,
  branch: ShortestPathTree,
  cost: number,
): void {
  const { costs: branchCosts, parents: branchParents } = branch;
  for (let node = 0; node < costs.length; node++) {
    const through = cost + branchCosts[node];
    if (!isCheaper(through, costs[node])) continue;
    costs[node] = through;
    parents[node] = branchParents[node];
  }
}
