import { NONE } from '../../search/bucket-queue.js';
import { allowing } from '../../search/costs.js';
import { withoutBarred } from '../arcs.js';
import { bellmanFordTree } from '../bellman-ford.js';
import type { NodeName, NodeNames } from '../node-names.js';
import { type PathsFrom, requireNoCycleTo } from '../shortest-path-tree.js';
import type { Planner } from './planner.js';
import type { RouteQuery } from './query.js';

/** Everywhere that can be reached for a given cost, in the graph as it was when asked. */
export interface NodeRange<Node extends NodeName = NodeName> extends PathsFrom<Node> {
  /** Cheapest first. Any other node costs `Infinity`, and has the path `[]`. */
  readonly nodes: Node[];
}

/** The range of a query's start. Its goals play no part. */
export function rangeOf<Node extends NodeName>(
  planner: Planner,
  names: NodeNames<Node>,
  { start, isBarred, maxCost }: RouteQuery,
): NodeRange<Node> {
  const { network } = planner;
  const reached = new Map<number, { cost: number; parent: number }>();
  let parentOf = (node: number): number => reached.get(node)!.parent;
  if (network.hasNegativeArc) {
    // A path may pass the limit and come back under it, so no node can be left unsearched.
    const tree = bellmanFordTree(withoutBarred(network.forward, isBarred), [start]);
    const { costs, parents } = tree;
    const limit = Math.min(allowing(maxCost), Number.MAX_VALUE);
    const inRange = [...costs.keys()].filter((node) => costs[node] <= limit);
    for (const node of inRange.toSorted((one, other) => costs[one] - costs[other])) {
      requireNoCycleTo(tree, node, names);
      reached.set(node, { cost: costs[node], parent: parents[node] });
    }
    parentOf = (node) => parents[node];
  } else {
    const search = planner.search(
      { arcs: network.forward, start, isBarred, isGoal: () => false },
      { order: 'dijkstra', maxCost },
    );
    while (!search.run(1)) {
      const node = search.current;
      reached.set(node, { cost: search.costOf(node), parent: search.state.parents[node] });
    }
  }
  return {
    nodes: names.namesOf([...reached.keys()]),
    costTo: (node) => reached.get(names.idOf(node))?.cost ?? Infinity,
    pathTo(node) {
      const path: number[] = [];
      if (!reached.has(names.idOf(node))) return [];
      for (let at = names.idOf(node); at !== NONE; at = parentOf(at)) path.push(at);
      return names.namesOf(path.toReversed());
    },
  };
}
