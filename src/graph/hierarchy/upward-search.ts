import { NONE } from '../../search/bucket-queue.js';
import { MinHeap } from '../../search/min-heap.js';
import type { Hierarchy, ViaArcs } from './hierarchy.js';

/**
 * The search up a hierarchy from one end of a path, over ranks. It follows arcs until it comes
 * to nodes with labels, and reaches their hubs. It clears only what it used.
 */
export class UpwardSearch {
  readonly costs: Float64Array;
  /** The rank before each, or `NONE` at an end. */
  readonly parents: Int32Array;
  /** The ranks that have a cost, up to `reachedCount`. */
  readonly reached: Int32Array;
  reachedCount = 0;
  readonly open: MinHeap = new MinHeap();
  readonly upward: ViaArcs;
  readonly labels: ViaArcs;
  readonly labelledCount: number;
  /** The cheapest path known through a rank that both this search and the other have reached. */
  bestCost = Infinity;
  meeting: number = NONE;
  private readonly isWaiting: Uint8Array;

  /** Side 0 goes up from the start of a path, and side 1 from its end, against the arcs. */
  constructor({ rankOf, upward, labels, labelledCount }: Hierarchy, side: number) {
    this.costs = new Float64Array(rankOf.length).fill(Infinity);
    this.parents = new Int32Array(rankOf.length);
    this.reached = new Int32Array(rankOf.length);
    this.isWaiting = new Uint8Array(rankOf.length);
    this.upward = upward[side];
    this.labels = labels[side];
    this.labelledCount = labelledCount;
  }

  clear(): void {
    const { costs, reached } = this;
    for (let index = this.reachedCount - 1; index >= 0; index--) costs[reached[index]] = Infinity;
    this.reachedCount = 0;
    this.open.clear();
    this.bestCost = Infinity;
    this.meeting = NONE;
  }

  /** Lets the search begin at `rank`, for `cost`. It waits its turn under `key`. */
  addEnd(rank: number, cost: number, key: number): void {
    if (cost >= this.costs[rank]) return;
    if (this.costs[rank] === Infinity) this.reached[this.reachedCount++] = rank;
    this.costs[rank] = cost;
    this.parents[rank] = NONE;
    this.isWaiting[rank] = 1;
    this.open.push(rank, key);
  }

  /**
   * Takes the first waiting rank, and returns how many it expanded: 0 or 1. Once the other search is
   * over, a hub matters only if the two meet there, so the rest are not written down.
   */
  expandNext(otherCosts: Float64Array, isOtherOver: boolean): number {
    const { costs, parents, reached, isWaiting, open } = this;
    const rank = open.pop();
    // It has been expanded at this cost, or a label that covers its own has reached it.
    if (!isWaiting[rank]) return 0;
    isWaiting[rank] = 0;
    const cost = costs[rank];
    const isBelowLabels = rank >= this.labelledCount;
    const { first, heads, weights } = isBelowLabels ? this.upward : this.labels;
    const mustMeet = isOtherOver && !isBelowLabels;
    let { reachedCount, bestCost } = this;
    if (cost + otherCosts[rank] < bestCost) {
      bestCost = cost + otherCosts[rank];
      this.meeting = rank;
    }
    for (let arc = first[rank], end = first[rank + 1]; arc < end; arc++) {
      const head = heads[arc];
      const through = cost + weights[arc];
      if (mustMeet && through + otherCosts[head] >= bestCost) continue;
      if (through >= costs[head]) continue;
      if (costs[head] === Infinity) reached[reachedCount++] = head;
      costs[head] = through;
      parents[head] = rank;
      isWaiting[head] = +isBelowLabels;
      if (isBelowLabels) open.push(head, through);
      if (through + otherCosts[head] >= bestCost) continue;
      bestCost = through + otherCosts[head];
      this.meeting = head;
    }
    this.reachedCount = reachedCount;
    this.bestCost = bestCost;
    return 1;
  }

  /** Goes up as far as it can, with no other search to meet. */
  finish(): void {
    while (this.open.size > 0) this.expandNext(this.costs, false);
  }
}
