import { grown, roomFor } from './arrays.js';
import { NONE } from './bucket-queue.js';
import { ExactQueue } from './exact-queue.js';
import { Successors } from './successors.js';

const LAST_MARK = 0xffff;
/** A scheduler uses two at once, and so does a search with a turn cost. */
const MOST_SPARES = 2;

/**
 * The memory of one search over numbered nodes, made once and used again. A node's cost and
 * parent count only while its mark is `open` or `closed`, so starting anew clears nothing.
 */
export class SearchState {
  costs = new Float64Array(16);
  parents = new Int32Array(16);
  marks = new Uint16Array(16);
  /** The mark of an open node. Lower marks are left from earlier searches. */
  open = 0;
  /** The mark of a closed node. */
  closed = 1;
  /** Also serves as a loose list, through `push` and `pop`. */
  readonly queue: ExactQueue = new ExactQueue();
  readonly successors: Successors = new Successors();
  /** The fine part of each node's cost. It has no room until some search needs it. */
  private fineCosts = new Float64Array(0);

  /** Forgets every node. */
  reset(): void {
    if (this.closed === LAST_MARK) {
      this.marks.fill(0);
      this.open = 0;
    }
    this.open += 2;
    this.closed = this.open + 1;
  }

  /** Makes room for the nodes up to `last`. */
  reserve(last: number): void {
    if (last < this.marks.length) return;
    const length = Math.max(last + 1, roomFor(this.marks.length));
    this.costs = grown(this.costs, length);
    this.parents = grown(this.parents, length);
    this.marks = grown(this.marks, length);
  }

  /** Whether the search has opened `node`, and perhaps closed it since. */
  has(node: number): boolean {
    return this.marks[node] >= this.open;
  }

  /** Opens `node`, at this cost and with this parent. */
  record(node: number, cost: number, parent: number): void {
    this.marks[node] = this.open;
    this.costs[node] = cost;
    this.parents[node] = parent;
  }

  /** The fine part of the cost of a node, from `recordFine`. */
  fineOf(node: number): number {
    return node < this.fineCosts.length ? this.fineCosts[node] : 0;
  }

  /** Notes the fine part of the cost of a node. See `BestFirstSearch`. */
  recordFine(node: number, fine: number): void {
    if (node >= this.fineCosts.length) {
      if (fine === 0) return;
      this.fineCosts = grown(this.fineCosts, this.marks.length);
    }
    this.fineCosts[node] = fine;
  }
}

/** The path that ends at `end`, from the node whose parent is `NONE`. */
export function traceBack(parents: Int32Array, end: number): number[] {
  const path: number[] = [];
  for (let node = end; node !== NONE; node = parents[node]) path.push(node);
  return path.toReversed();
}

/**
 * Lends out search states. A search that is paused, or whose callback starts another, keeps its
 * own; one that is never given back is simply collected.
 */
export class StatePool {
  private readonly spares: SearchState[] = [];

  /** A state with room for `nodeCount` nodes. */
  borrow(nodeCount: number): SearchState {
    const state = this.spares.pop() ?? new SearchState();
    state.reserve(nodeCount - 1);
    return state;
  }

  giveBack(state: SearchState): void {
    if (this.spares.length < MOST_SPARES) this.spares.push(state);
  }
}
