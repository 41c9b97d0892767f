import { MinHeap } from '../../search/min-heap.js';
import type { Streets } from './streets.js';

/** The search from one end. */
export class Side {
  readonly costs: Float64Array;
  /** The junction before each. Where the search began, it is `~node` for the end of the route. */
  readonly parents: Int32Array;
  /** The street from the parent. Where the search began, it is the node next to the end. */
  readonly ways: Int32Array;
  readonly isClosed: Uint8Array;
  readonly open: MinHeap = new MinHeap();
  private readonly reached: Int32Array;
  private reachedCount = 0;

  constructor(
    readonly streets: Streets,
    readonly isForward: boolean,
  ) {
    const count = streets.first.length - 1;
    this.costs = new Float64Array(count).fill(Infinity);
    this.parents = new Int32Array(count);
    this.ways = new Int32Array(count);
    this.isClosed = new Uint8Array(count);
    this.reached = new Int32Array(count);
  }

  clear(): void {
    for (let index = 0; index < this.reachedCount; index++)
      this.costs[this.reached[index]] = Infinity;
    this.reachedCount = 0;
    this.open.clear();
  }

  record(junction: number, cost: number, parent: number, way: number): void {
    if (this.costs[junction] === Infinity) this.reached[this.reachedCount++] = junction;
    this.costs[junction] = cost;
    this.parents[junction] = parent;
    this.ways[junction] = way;
    this.isClosed[junction] = 0;
  }
}
