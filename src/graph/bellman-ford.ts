import { MinHeap } from '../search/min-heap.js';
import { type Arcs, forEachArc } from './arcs.js';
import type { ShortestPathTree } from './shortest-path-tree.js';

/** More than the relative error of one addition and of one weight written in decimal. */
const ROUNDING = 2 * Number.EPSILON;

/**
 * Bellman-Ford from `starts` to every node. Each round expands the nodes that have changed, at
 * most once each and cheapest first, so a graph with few negative edges takes few rounds.
 *
 * A cycle among the parents is a negative cycle. Whatever it leads to is set aside, so that all
 * other nodes still get their true costs. A node that no start leads to for less costs `unreached`.
 */
export function bellmanFordTree(
  arcs: Arcs,
  starts: Iterable<number>,
  unreached = Infinity,
): ShortestPathTree & { expanded: number } {
  const { first, heads, weights } = arcs;
  const nodeCount = first.length - 1;
  const costs = new Float64Array(nodeCount).fill(unreached);
  // Paths are compared by sums rounded upwards, so 0.3 - 0.1 - 0.2 is not a negative cycle.
  const ceilings = costs.slice();
  const parents = new Int32Array(nodeCount).fill(-1);
  const hasChanged = new Uint8Array(nodeCount);
  const lastRound = new Int32Array(nodeCount);
  const cycles: number[][] = [];
  const open = new MinHeap();
  const waiting = [...starts];
  for (const start of waiting) {
    costs[start] = ceilings[start] = 0;
    hasChanged[start] = 1;
  }

  let expanded = 0;
  let workSinceCheck = 0;
  for (let round = 1; waiting.length > 0; round++) {
    for (const node of waiting.splice(0)) open.push(node, ceilings[node]);
    while (open.size > 0) {
      const node = open.pop();
      const cost = costs[node];
      if (lastRound[node] === round || cost === -Infinity) continue;
      lastRound[node] = round;
      hasChanged[node] = 0;
      expanded++;
      workSinceCheck += first[node + 1] - first[node];
      const ceiling = ceilings[node] + ROUNDING * Math.abs(ceilings[node]);
      for (let arc = first[node]; arc < first[node + 1]; arc++) {
        const head = heads[arc];
        const through = ceiling + weights[arc] + ROUNDING * Math.abs(weights[arc]);
        if (through >= ceilings[head] || costs[head] === -Infinity) continue;
        ceilings[head] = through;
        costs[head] = cost + weights[arc];
        parents[head] = node;
        if (lastRound[head] < round) open.push(head, through);
        else if (!hasChanged[head]) waiting.push(head);
        hasChanged[head] = 1;
      }
    }
    // A check visits every node, so it waits until the search has done as much work.
    if (workSinceCheck < nodeCount && waiting.length > 0) continue;
    workSinceCheck = 0;
    for (const cycle of parentCycles(costs, parents)) {
      setAside(arcs, costs, parents, cycle[0], cycles.push(cycle) - 1);
    }
  }
  return { costs, parents, cycles, expanded };
}

/**
 * Johnson's reweighting: for each node, the cost of the cheapest path that ends there, from
 * anywhere. With these as heights every arc is level or uphill.
 */
export function heightsOf(arcs: Arcs): ShortestPathTree {
  const tails: number[] = [];
  forEachArc(arcs, (tail, arc) => {
    if (arcs.weights[arc] < 0) tails.push(tail);
  });
  return bellmanFordTree(arcs, tails, 0);
}

/** The cycles that following `parents` runs into, each in order of travel and closed. */
function parentCycles(costs: Float64Array, parents: Int32Array): number[][] {
  const cycles: number[][] = [];
  const walkOf = new Int32Array(parents.length).fill(-1);
  for (let walk = 0; walk < parents.length; walk++) {
    if (costs[walk] === -Infinity) continue;
    let node = walk;
    for (; node >= 0 && walkOf[node] < 0; node = parents[node]) walkOf[node] = walk;
    if (node < 0 || walkOf[node] !== walk) continue;
    const cycle = [node];
    do cycle.push((node = parents[node]));
    while (node !== cycle[0]);
    cycles.push(cycle.toReversed());
  }
  return cycles;
}

/** Marks every node that `origin` leads to as spoilt by the cycle with index `cycle`. */
function setAside(
  { first, heads, weights }: Arcs,
  costs: Float64Array,
  parents: Int32Array,
  origin: number,
  cycle: number,
): void {
  const spoilt = [origin];
  costs[origin] = -Infinity;
  for (const node of spoilt) {
    parents[node] = cycle;
    for (let arc = first[node]; arc < first[node + 1]; arc++) {
      if (weights[arc] === Infinity || costs[heads[arc]] === -Infinity) continue;
      costs[heads[arc]] = -Infinity;
      spoilt.push(heads[arc]);
    }
  }
}
