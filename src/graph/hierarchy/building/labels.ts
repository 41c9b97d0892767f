import { allowing } from '../../../search/costs.js';
import { type Contracted, DIRECT, type Hierarchy, type ViaArcs } from '../hierarchy.js';
import type { IndexPlan } from './contraction.js';
import { ARC_BYTES, ArcWriter, makeSides } from './arc-writer.js';

/**
 * Hub labels for as many of the top ranks as fit in `maxBytes`. A node's label lists the hubs that
 * are the most important node of some cheapest path from it (or to it), each with its cost and the
 * way on.
 * Labels are made from those of higher nodes, so the work can stop anywhere with none wasted.
 */
export function labelTopRanks(
  { upward }: Contracted,
  { nodeCount, isSymmetric, onProgress }: IndexPlan,
  maxBytes: number,
): Pick<Hierarchy, 'labels' | 'labelledCount'> {
  const labels = makeSides(isSymmetric, () => new ArcWriter(nodeCount));
  const costs = new Float64Array(nodeCount).fill(Infinity);
  const vias = new Int32Array(nodeCount);
  let node = 0;
  let bytes = 0;

  const label = (side: number): void => {
    const arcs = upward[side];
    const own = labels[side];
    const hubs: number[] = [];
    const { first, heads, weights } = own;
    for (let arc = arcs.first[node]; arc < arcs.first[node + 1]; arc++) {
      const next = arcs.heads[arc];
      for (let entry = first[next], end = first[next + 1]; entry < end; entry++) {
        const hub = heads[entry];
        const cost = arcs.weights[arc] + weights[entry];
        if (cost >= costs[hub]) continue;
        if (costs[hub] === Infinity) hubs.push(hub);
        costs[hub] = cost;
        vias[hub] = arc;
      }
    }
    for (const hub of hubs)
      if (!isCovered(hub, costs, labels[1 - side])) own.add(hub, costs[hub], vias[hub]);
    for (const hub of hubs) costs[hub] = Infinity;
    own.add(node, 0, DIRECT);
    own.endRow(node);
    bytes += (own.count - first[node]) * ARC_BYTES;
  };

  for (; node < nodeCount; node++) {
    makeSides(isSymmetric, label);
    if (bytes > maxBytes) break;
    if (node % 1024 === 0) onProgress(0.7 + 0.29 * Math.max(node / nodeCount, bytes / maxBytes));
  }
  return {
    labels: makeSides(isSymmetric, (side) => labels[side].finish(node)),
    labelledCount: node,
  };
}

/** Whether the way to `hub` through a more important hub is as cheap. */
function isCovered(hub: number, costs: Float64Array, { first, heads, weights }: ViaArcs): boolean {
  const limit = allowing(costs[hub]);
  // The last entry is the hub itself.
  for (let entry = first[hub], end = first[hub + 1] - 1; entry < end; entry++) {
    if (costs[heads[entry]] + weights[entry] <= limit) return true;
  }
  return false;
}
