import { UpwardSearch } from './upward-search.js';
import type { Hierarchy, ViaArcs } from './hierarchy.js';

const UNKNOWN = -1;

/**
 * The cost between any node and the nearest of some ends, worked out from a hierarchy as it is
 * asked for. It stays a lower bound when weights rise, so it can lead A* round closed roads.
 */
export class HierarchyDistances {
  private readonly search: UpwardSearch;
  /** The arcs and labels on the side of the nodes that are asked about. */
  private readonly upward: ViaArcs;
  private readonly labels: ViaArcs;
  private readonly labelledCount: number;
  private readonly rankOf: Int32Array;
  private readonly known: Float64Array;
  private readonly knownRanks: Int32Array;
  private knownCount = 0;

  /** On side 0 the ends are starts, and costs are from them. On side 1 they are goals. */
  constructor(hierarchy: Hierarchy, side: number) {
    this.search = new UpwardSearch(hierarchy, side);
    this.upward = hierarchy.upward[1 - side];
    this.labels = hierarchy.labels[1 - side];
    this.labelledCount = hierarchy.labelledCount;
    this.rankOf = hierarchy.rankOf;
    this.known = new Float64Array(this.rankOf.length).fill(UNKNOWN);
    this.knownRanks = new Int32Array(this.rankOf.length);
  }

  /** Forgets every end. */
  clear(): void {
    this.search.clear();
    this.forget();
  }

  /** Adds an end, at which `cost` more is to pay. */
  addEnd(node: number, cost: number): void {
    this.search.addEnd(this.rankOf[node], cost, cost);
    this.forget();
  }

  /** The cost between `node` and the ends, or `Infinity`. */
  at(node: number): number {
    this.search.finish();
    return this.atRank(this.rankOf[node]);
  }

  private atRank(rank: number): number {
    if (this.known[rank] !== UNKNOWN) return this.known[rank];
    const { costs } = this.search;
    let least = costs[rank];
    if (rank < this.labelledCount) {
      const { first, heads, weights } = this.labels;
      for (let entry = first[rank], end = first[rank + 1]; entry < end; entry++) {
        const cost = weights[entry] + costs[heads[entry]];
        if (cost < least) least = cost;
      }
    } else {
      const { first, heads, weights } = this.upward;
      for (let arc = first[rank], end = first[rank + 1]; arc < end; arc++) {
        const cost = weights[arc] + this.atRank(heads[arc]);
        if (cost < least) least = cost;
      }
    }
    this.knownRanks[this.knownCount++] = rank;
    return (this.known[rank] = least);
  }

  private forget(): void {
    while (this.knownCount > 0) this.known[this.knownRanks[--this.knownCount]] = UNKNOWN;
  }
}
