import type { Arcs } from '../arcs.js';

/** Changes whenever the meaning of a {@link Hierarchy}'s arrays does, so stored ones are rebuilt. */
export const HIERARCHY_VERSION = 'hierarchy 3';

/** The `via` of an arc of the original graph. */
export const DIRECT = -1;

/** Something for travel away from a node, then for travel towards it. The same twice if symmetric. */
export type Sides<Item> = readonly [outward: Item, inward: Item];

/** Arcs that may stand for longer paths: shortcuts, or the entries of hub labels. */
export interface ViaArcs extends Arcs {
  /** How to unpack each arc. For a shortcut, a rank that it passes through, or a run. */
  readonly vias: Int32Array;
}

/** A contracted graph. Nodes are numbered by rank, from 0 for the most important. */
export interface Contracted {
  /** The original number of each rank. */
  readonly nodeAt: Int32Array;
  readonly rankOf: Int32Array;
  /** Each node's arcs to and from more important nodes. */
  readonly upward: Sides<ViaArcs>;
}

/**
 * An exact index of cheapest paths: a contraction hierarchy, with hub labels for as much of its
 * top as fits. It is plain data that no query writes to, so it can be stored and shared.
 */
export interface Hierarchy extends Contracted {
  /** The ranks below this have labels. */
  readonly labelledCount: number;
  /** Each entry is a hub, its cost, and as its via the upward arc that leads there. The last is the node itself. */
  readonly labels: Sides<ViaArcs>;
  /**
   * Shortcuts unpacked ahead of time: a count, then that many inner nodes, from the lower end to
   * the upper. A shortcut whose run starts at `place` has the via `~place`, so `DIRECT` is run 0.
   */
  readonly runs: Int32Array;
}

/** The arc from `row` to `head`, which must exist. */
export function arcTo({ first, heads }: ViaArcs, row: number, head: number): number {
  let arc = first[row];
  while (heads[arc] !== head) arc++;
  return arc;
}
