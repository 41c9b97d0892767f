import { BucketQueue } from '../../search/bucket-queue.js';
import { MoveList } from '../fleet/move-list.js';
import { type Moves, NONE } from '../fleet/moves.js';

/**
 * Counts the fewest moves between two cells, whatever they cost, by A*. It keeps nothing but the
 * count, so one table serves all the units of a plan.
 */
export class TickCounter {
  private readonly moves: Moves;
  /** By cell: the search that last came there, and in how many moves. */
  private readonly metIn: Int32Array;
  private readonly ticks: Int32Array;
  private readonly queue = new BucketQueue();
  private readonly exits = new MoveList();
  private searchCount = 0;

  constructor(moves: Moves) {
    this.moves = moves;
    this.metIn = new Int32Array(moves.lattice.cellCount);
    this.ticks = new Int32Array(moves.lattice.cellCount);
  }

  /** `Infinity` if there is no way. */
  between(start: number, goal: number): number {
    const { moves, metIn, ticks, queue } = this;
    const search = ++this.searchCount;
    const reach = (cell: number, count: number): void => {
      metIn[cell] = search;
      ticks[cell] = count;
      queue.push(cell, count + moves.leastTicks(cell, goal));
    };
    queue.reset(moves.leastTicks(start, goal), 1);
    reach(start, 0);
    for (let cell = queue.pop(); cell !== NONE; cell = queue.pop()) {
      if (cell === goal) return ticks[goal];
      const { count, ends } = moves.listFrom(cell, this.exits);
      for (let move = 0; move < count; move++) {
        const next = ends[move];
        if (metIn[next] !== search || ticks[next] > ticks[cell] + 1) reach(next, ticks[cell] + 1);
      }
    }
    return Infinity;
  }
}
