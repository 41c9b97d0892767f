import { NONE } from '../../search/bucket-queue.js';
import { UpwardSearch } from './upward-search.js';
import { type Hierarchy, arcTo } from './hierarchy.js';
import { Unpacker } from './unpacker.js';

/**
 * The memory for asking a {@link Hierarchy} for paths. Two upward searches, one from each end, go up to
 * the top, where the labels join them.
 *
 * A query is `clear()`, any number of `addEnd`, then `search()`. It allocates nothing once its
 * buffers have grown, and does not depend on earlier queries.
 */
export class HierarchyQuery {
  /** Holds the nodes of the last path found, from a source to a target. */
  readonly unpacker: Unpacker;
  /** How many nodes the last search expanded. */
  expanded = 0;
  private readonly rankOf: Int32Array;
  private readonly forward: UpwardSearch;
  private readonly backward: UpwardSearch;

  constructor(hierarchy: Hierarchy) {
    this.unpacker = new Unpacker(hierarchy, hierarchy.runs);
    this.rankOf = hierarchy.rankOf;
    this.forward = new UpwardSearch(hierarchy, 0);
    this.backward = new UpwardSearch(hierarchy, 1);
  }

  /** Forgets the ends of the last query. */
  clear(): void {
    this.forward.clear();
    this.backward.clear();
    this.expanded = this.unpacker.length = 0;
  }

  /**
   * Lets the path start (side 0) or end (side 1) at `node`, for `cost` more. `estimate` must not be
   * above the cost of the rest of the path; the nearer it is, the more ends are skipped.
   */
  addEnd(side: number, node: number, cost: number, estimate: number): void {
    (side ? this.backward : this.forward).addEnd(this.rankOf[node], cost, cost + estimate);
  }

  /**
   * The least cost from a start to an end, or `bound` if none is below that. If there is such a
   * path, its nodes are in `unpacker`. Where arcs of weight 0 form a cycle, a node may come twice.
   */
  search(bound = Infinity): number {
    const { forward, backward } = this;
    let bestCost = bound;
    let meeting = NONE;
    // With several starts the two take turns, so that a first path is soon known and rules some out.
    const takesTurns = forward.open.size > 1;
    for (let isBackward = true; ;) {
      const isForwardOver = forward.open.lowestKey >= bestCost;
      const isBackwardOver = backward.open.lowestKey >= bestCost;
      if (isForwardOver && isBackwardOver) break;
      isBackward = isForwardOver || (takesTurns && !isBackward && !isBackwardOver);
      const search = isBackward ? backward : forward;
      this.expanded += isBackward
        ? backward.expandNext(forward.costs, isForwardOver)
        : forward.expandNext(backward.costs, isBackwardOver);
      if (search.bestCost >= bestCost) continue;
      bestCost = search.bestCost;
      meeting = search.meeting;
    }
    if (meeting !== NONE) {
      const { unpacker } = this;
      this.unpackUpTo(0, meeting);
      const middle = --unpacker.length;
      this.unpackUpTo(1, meeting);
      const { path } = unpacker;
      for (let low = middle, high = unpacker.length - 1; low < high; low++, high--) {
        const node = path[low];
        path[low] = path[high];
        path[high] = node;
      }
    }
    return bestCost;
  }

  /** Unpacks the search of one side, from where it began up to `top`. */
  private unpackUpTo(side: number, top: number): void {
    const { parents, upward, labels, labelledCount } = side ? this.backward : this.forward;
    let rank = parents[top];
    if (rank === NONE) return this.unpacker.add(top);
    this.unpackUpTo(side, rank);
    while (rank !== top) {
      const arc =
        rank < labelledCount ? labels.vias[arcTo(labels, rank, top)] : arcTo(upward, rank, top);
      const next = upward.heads[arc];
      this.unpacker.step(side, rank, next, upward.vias[arc]);
      rank = next;
    }
  }
}
