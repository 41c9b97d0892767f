import { grown } from './arrays.js';
import { BucketQueue, NONE } from './bucket-queue.js';
import { allowing, gapBetween } from './costs.js';

// What orders an entry. Entries are even numbers, so these four are from `2 * entry` in the ranks.
const KEY = 0;
const FINE_KEY = 1;
const PROGRESS = 2;
const TURN = 3;

/** How far from the top of the stack an entry may be sorted in. */
const NEAR_TOP = 16;

/** A width that puts every key in one bucket, for keys whose spacing is not known. */
export const ONE_BUCKET = 1e300;

/**
 * The textbook's open list, in exact order: the lowest key first, among equals the one that has
 * made most progress, then the newest. A key is the sum of two parts, as a cost is in
 * `BestFirstSearch`. Only the lowest bucket is kept in order, so narrow buckets pay.
 */
export class ExactQueue extends BucketQueue {
  private ranks: Float64Array = new Float64Array(0);
  /** Entries of the lowest bucket, sorted with the first on top, where most new ones belong. */
  private stack: Int32Array = new Int32Array(16);
  private stackSize = 0;
  /** Those that belong deep in the stack. */
  private heap: Int32Array = new Int32Array(16);
  private heapSize = 0;
  private turn = 0;

  override reset(lowestKey: number, bucketWidth: number): void {
    super.reset(lowestKey, bucketWidth);
    this.heapSize = this.stackSize = this.turn = 0;
  }

  /** Adds a node, under a finite key. An earlier entry for the same node stays in the list. */
  insert(node: number, key: number, fineKey: number, progress: number): void {
    const entry = this.allocate(node);
    const ranks = 2 * entry < this.ranks.length ? this.ranks : this.growRanks();
    ranks[2 * entry + KEY] = key;
    ranks[2 * entry + FINE_KEY] = fineKey;
    ranks[2 * entry + PROGRESS] = progress;
    ranks[2 * entry + TURN] = this.turn++;
    if (this.heightOf(key + fineKey) < 1) this.sortIn(entry);
    else this.enqueue(entry, key + fineKey);
  }

  /** Removes and returns the first node whose mark is not `closed`, or `NONE`. */
  takeFirst(marks: Uint16Array, closed: number): number {
    for (;;) {
      const first = this.firstEntry();
      if ((first === 0 || this.couldTieWithWaiting(first)) && this.sortInNextBucket(marks, closed))
        continue;
      if (first === 0) return NONE;
      if (this.heapSize > 0 && first === this.heap[0]) this.dropTopOfHeap();
      else this.stackSize--;
      const node = this.free(first);
      if (marks[node] !== closed) return node;
    }
  }

  private growRanks(): Float64Array {
    return (this.ranks = grown(this.ranks, 2 * this.slots.length));
  }

  /** False if no entry waits in a bucket. */
  private sortInNextBucket(marks: Uint16Array, closed: number): boolean {
    if (!this.advance()) return false;
    while (this.hasLowest) {
      const entry = this.dequeue();
      if (marks[this.slots[entry]] === closed) this.free(entry);
      else this.sortIn(entry);
    }
    return true;
  }

  private firstEntry(): number {
    const top = this.stackSize > 0 ? this.stack[this.stackSize - 1] : 0;
    if (this.heapSize === 0) return top;
    return top !== 0 && precedes(this.ranks, top, this.heap[0]) ? top : this.heap[0];
  }

  private couldTieWithWaiting(entry: number): boolean {
    const { ranks } = this;
    return this.heightOf(allowing(ranks[2 * entry + KEY] + ranks[2 * entry + FINE_KEY])) >= 1;
  }

  private sortIn(entry: number): void {
    if (this.stackSize === this.stack.length) this.stack = grown(this.stack);
    const { stack, ranks, stackSize } = this;
    let hole = stackSize;
    if (hole >= NEAR_TOP && precedes(ranks, stack[hole - NEAR_TOP], entry))
      return this.addToHeap(entry);
    for (; hole > 0 && precedes(ranks, stack[hole - 1], entry); hole--)
      stack[hole] = stack[hole - 1];
    stack[hole] = entry;
    this.stackSize++;
  }

  private addToHeap(entry: number): void {
    let hole = this.heapSize++;
    if (hole === this.heap.length) this.heap = grown(this.heap);
    const { heap, ranks } = this;
    while (hole > 0 && precedes(ranks, entry, heap[(hole - 1) >> 1])) {
      heap[hole] = heap[(hole - 1) >> 1];
      hole = (hole - 1) >> 1;
    }
    heap[hole] = entry;
  }

  private dropTopOfHeap(): void {
    const { heap, ranks } = this;
    const size = --this.heapSize;
    const last = heap[size];
    let hole = 0;
    for (let child = 1; child < size; child = 2 * hole + 1) {
      if (child + 1 < size && precedes(ranks, heap[child + 1], heap[child])) child++;
      if (!precedes(ranks, heap[child], last)) break;
      heap[hole] = heap[child];
      hole = child;
    }
    heap[hole] = last;
  }
}

function precedes(ranks: Float64Array, one: number, other: number): boolean {
  let gap = gapBetween(ranks[2 * one + KEY], ranks[2 * other + KEY]);
  if (ranks[2 * one + FINE_KEY] !== ranks[2 * other + FINE_KEY]) {
    gap += gapBetween(ranks[2 * one + FINE_KEY], ranks[2 * other + FINE_KEY]);
  }
  if (gap === 0) gap = gapBetween(ranks[2 * other + PROGRESS], ranks[2 * one + PROGRESS]);
  return gap === 0 ? ranks[2 * one + TURN] > ranks[2 * other + TURN] : gap < 0;
}
