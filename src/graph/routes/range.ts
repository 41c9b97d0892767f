import { NONE } from '../../search/bucket-queue.js';
import { allowing } from '../../search/costs.js';
import type { NodeName, NodeNames } from '../node-names.js';
import { type PathsFrom, requireNoCycleTo } from '../shortest-path-tree.js';
import type { Planner } from './planner.js';
import type { RouteQuery } from './query.js';
import { bellmanFordFrom } from './textbook.js';

/** Everywhere that can be reached for a given cost, in the graph as it was when asked. */
export interface NodeRange<Node extends NodeName = NodeName> extends PathsFrom<Node> {
  /** Cheapest first. Any other node costs `Infinity`, and has the path `[]`. */
  readonly nodes: Node[];
}

/** The range of a query's start. Its goals play no part. */
export function rangeOf<Node extends NodeName>(
  planner: Planner,
  names: NodeNames<Node>,
  query: RouteQuery,
): NodeRange<Node> {
  const { network } = planner;
  const limit = Math.min(allowing(query.maxCost), Number.MAX_VALUE);
  const reached = new Map<number, { cost: number; parent: number }>();
  let parentOf = (node: number): number => reached.get(node)!.parent;
  if (network.hasNegativeArc) {
    // A path may pass the limit and come back under it, so no node can be left unsearched.
    const tree = bellmanFordFrom(network, query);
    const { costs, parents } = tree;
    const inRange = [...costs.keys()].filter((node) => costs[node] <= limit);
    for (const node of inRange.toSorted((one, other) => costs[one] - costs[other])) {
      requireNoCycleTo(tree, node, names);
      reached.set(node, { cost: costs[node], parent: parents[node] });
    }
    parentOf = (node) => parents[node];
  } else {
    planner.settle({ ...query, arcs: network.forward }, (node, cost, parent) => {
      if (cost <= limit) reached.set(node, { cost, parent });
      return cost > limit;
    });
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
