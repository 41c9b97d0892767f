import { isCheaper } from '../search/costs.js';
import type { Arcs } from './arcs.js';
import { graft } from './dijkstra.js';
import { bareTree, type ShortestPathTree } from './shortest-path-tree.js';

/** How many pivots one sweep applies. `nextWin` is written out for this number. */
const BLOCK = 4;

/**
 * Floyd-Warshall: a tree of cheapest paths from each node. No weight may be negative.
 *
 * Each sweep applies four pivots to two rows, so six loads serve eight comparisons. The pivots'
 * rows are copied as they would stand at their turns, which gives the textbook's result.
 */
export function floydWarshall(arcs: Arcs): ShortestPathTree[] {
  const nodeCount = arcs.first.length - 1;
  // Padded with isolated nodes to a whole number of blocks.
  const size = Math.ceil(nodeCount / BLOCK) * BLOCK;
  const rows = Array.from({ length: size }, (_, node) => singleArcs(arcs, node, size));
  const toPivots = new Float64Array(2 * BLOCK);
  const upperToPivots = toPivots.subarray(0, BLOCK);
  const lowerToPivots = toPivots.subarray(BLOCK);
  for (let block = 0; block < size; block += BLOCK) {
    const pivots: ShortestPathTree[] = [];
    for (const row of rows.slice(block, block + BLOCK)) {
      const copy = { ...row, costs: row.costs.slice(), parents: row.parents.slice() };
      pivots.forEach((pivot, turn) => graft(copy, pivot, copy.costs[block + turn]));
      pivots.push(copy);
    }
    for (let row = 0; row < size; row += 2) {
      measure(rows[row], pivots, block, upperToPivots);
      measure(rows[row + 1], pivots, block, lowerToPivots);
      sweep(rows[row], rows[row + 1], pivots, toPivots);
    }
  }
  return rows.slice(0, nodeCount);
}

function singleArcs({ first, heads, weights }: Arcs, node: number, size: number): ShortestPathTree {
  const row = bareTree(size, node);
  if (node >= first.length - 1) return row;
  for (let arc = first[node]; arc < first[node + 1]; arc++) {
    if (weights[arc] >= row.costs[heads[arc]]) continue;
    row.costs[heads[arc]] = weights[arc];
    row.parents[heads[arc]] = node;
  }
  return row;
}

/** Writes in `toPivots` what each pivot costs to reach from a row's node, at its turn. */
function measure(
  { costs }: ShortestPathTree,
  pivots: ShortestPathTree[],
  block: number,
  toPivots: Float64Array,
): void {
  for (let turn = 0; turn < BLOCK; turn++) {
    let cost = costs[block + turn];
    for (let earlier = 0; earlier < turn; earlier++) {
      const through = toPivots[earlier] + pivots[earlier].costs[block + turn];
      if (isCheaper(through, cost)) cost = through;
    }
    toPivots[turn] = cost;
  }
}

/** Takes the way to `node` through a pivot, if that is cheaper. */
function offer(
  row: ShortestPathTree,
  pivot: ShortestPathTree,
  toPivot: number,
  node: number,
): void {
  const through = toPivot + pivot.costs[node];
  if (!isCheaper(through, row.costs[node])) return;
  row.costs[node] = through;
  row.parents[node] = pivot.parents[node];
}

function sweep(
  upper: ShortestPathTree,
  lower: ShortestPathTree,
  pivots: ShortestPathTree[],
  toPivots: Float64Array,
): void {
  for (let node = 0; ; node++) {
    node = nextWin(upper.costs, lower.costs, pivots, toPivots, node);
    if (node === upper.costs.length) return;
    for (let turn = 0; turn < BLOCK; turn++) {
      offer(upper, pivots[turn], toPivots[turn], node);
      offer(lower, pivots[turn], toPivots[BLOCK + turn], node);
    }
  }
}

/** The first node from `start` on that a pivot improves in either row. It only reads, for speed. */
function nextWin(
  upper: Float64Array,
  lower: Float64Array,
  pivots: ShortestPathTree[],
  toPivots: Float64Array,
  start: number,
): number {
  const fromA = pivots[0].costs;
  const fromB = pivots[1].costs;
  const fromC = pivots[2].costs;
  const fromD = pivots[3].costs;
  const upperToA = toPivots[0];
  const upperToB = toPivots[1];
  const upperToC = toPivots[2];
  const upperToD = toPivots[3];
  const lowerToA = toPivots[4];
  const lowerToB = toPivots[5];
  const lowerToC = toPivots[6];
  const lowerToD = toPivots[7];
  let node = start;
  for (const size = upper.length; node < size; node++) {
    const upperCost = upper[node];
    const lowerCost = lower[node];
    const viaA = fromA[node];
    if (upperToA + viaA < upperCost || lowerToA + viaA < lowerCost) break;
    const viaB = fromB[node];
    if (upperToB + viaB < upperCost || lowerToB + viaB < lowerCost) break;
    const viaC = fromC[node];
    if (upperToC + viaC < upperCost || lowerToC + viaC < lowerCost) break;
    const viaD = fromD[node];
    if (upperToD + viaD < upperCost || lowerToD + viaD < lowerCost) break;
  }
  return node;
}
