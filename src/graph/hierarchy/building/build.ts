import { bytesIn } from '../../../search/stored.js';
import type { Hierarchy } from '../hierarchy.js';
import { contract, type IndexPlan } from './contraction.js';
import { labelTopRanks } from './labels.js';
import { unpackTopShortcuts } from './runs.js';

/** What each node takes besides its arcs: its rank, number and rows, and its place in two upward searches. */
const NODE_BYTES = 24 + 2 * 16;
/** The share of the bytes left after contraction that goes to unpacked shortcuts, at most. */
const RUNS_SHARE = 0.3;

/** Builds the index, or says in a sentence why it would not keep to the plan's limits. */
export function buildHierarchy(plan: IndexPlan): Hierarchy | string {
  const arcBytes = plan.maxBytes - NODE_BYTES * plan.nodeCount;
  const contracted = contract(plan, arcBytes);
  if (typeof contracted === 'string') return contracted;
  const spareBytes = arcBytes - bytesIn(contracted.upward);
  const runs = unpackTopShortcuts(contracted, spareBytes * RUNS_SHARE);
  const { labels, labelledCount } = labelTopRanks(contracted, plan, spareBytes - runs.byteLength);
  const { nodeAt, rankOf, upward } = contracted;
  // Objects made by spreading vary in shape, which would make the engine compile queries again.
  return { nodeAt, rankOf, upward, labels, labelledCount, runs };
}
