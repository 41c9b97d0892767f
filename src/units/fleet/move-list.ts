import { grown } from '../../search/arrays.js';
import { NONE } from '../../search/bucket-queue.js';

/** The moves out of one position, or into it. It is filled again and again. */
export class MoveList {
  count = 0;
  /** The position at the other end of each move. */
  ends = new Int32Array(16);
  /** The direction in which each is taken; `NO_DIRECTION` for a link. */
  directions = new Uint8Array(16);

  add(end: number, direction: number): void {
    this.ends[this.count] = end;
    this.directions[this.count++] = direction;
  }

  /** Makes room for this many moves more, and a wait. */
  reserve(count: number): void {
    if (this.count + count < this.ends.length) return;
    this.ends = grown(this.ends, this.count + count + 1);
    this.directions = grown(this.directions, this.ends.length);
  }

  /** The index of the first move with this end, or `NONE`. */
  indexOf(end: number): number {
    const move = this.ends.indexOf(end);
    return move < this.count ? move : NONE;
  }
}

/** The moves of one unit in one tick, each with a score. Lower is better. */
export class Choices extends MoveList {
  readonly scores: number[] = [];

  /** The index of the best choice that scores below `limit`, or `NONE`. It is not offered again. */
  take(limit: number): number {
    const { scores, count } = this;
    let best = NONE;
    for (let move = 0, least = limit; move < count; move++) {
      if (scores[move] >= least) continue;
      least = scores[move];
      best = move;
    }
    if (best !== NONE) this.scores[best] = limit;
    return best;
  }
}
