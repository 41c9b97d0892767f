import { grown } from './arrays.js';
import { MinHeap } from './min-heap.js';

/** Stands for no node: what a queue returns when it is empty, and the parent of a start. */
export const NONE = -1;

const BUCKETS = 2048;
/** Keeps round keys off the edges of buckets, where rounding would part equal ones. */
const EDGE_OFFSET = 0.37;

/**
 * A bucket queue, as a loose open list: items leave a bucket of keys at a time, lowest bucket first,
 * and within a bucket newest first. Keys too high for the buckets wait in a heap.
 */
export class BucketQueue {
  /**
   * The newest entry of each bucket, or 0, and then the entries. An entry is the place of a pair:
   * an item, and the next entry of its bucket. One array for both saves the engine checks.
   */
  protected slots: Int32Array = new Int32Array(BUCKETS + 256);
  private slotsEnd = BUCKETS;
  private freeEntry = 0;
  private lowest = 0;
  private highest = 0;
  private origin = NaN;
  private bucketsPerUnit = NaN;
  private readonly overflow = new MinHeap();

  /** Empties the queue, for keys from `lowestKey` up. */
  reset(lowestKey: number, bucketWidth: number): void {
    // For a few buckets, a loop is faster than `fill`.
    for (let bucket = this.lowest, { slots, highest } = this; bucket <= highest; bucket++)
      slots[bucket] = 0;
    this.slotsEnd = BUCKETS;
    this.freeEntry = 0;
    this.overflow.clear();
    this.bucketsPerUnit = 1 / bucketWidth;
    this.startAt(lowestKey);
  }

  /** Where `key` lies, in buckets, from the start of the lowest. No waiting key is below 0. */
  heightOf(key: number): number {
    return (key - this.origin) * this.bucketsPerUnit - this.lowest;
  }

  push(item: number, key: number): void {
    this.enqueue(this.allocate(item), key);
  }

  /** Removes and returns an item of the lowest bucket that has one, or `NONE`. */
  pop(): number {
    return this.slots[this.lowest] !== 0 || this.advance() ? this.free(this.dequeue()) : NONE;
  }

  protected get hasLowest(): boolean {
    return this.slots[this.lowest] !== 0;
  }

  protected allocate(item: number): number {
    const entry = this.freeEntry || this.addEntry();
    const { slots } = this;
    this.freeEntry = slots[entry + 1];
    slots[entry] = item;
    return entry;
  }

  /** Gives up an entry that is in no bucket, and returns its item. */
  protected free(entry: number): number {
    const { slots } = this;
    slots[entry + 1] = this.freeEntry;
    this.freeEntry = entry;
    return slots[entry];
  }

  protected enqueue(entry: number, key: number): void {
    const position = (key - this.origin) * this.bucketsPerUnit;
    if (position >= BUCKETS) return this.overflow.push(entry, key);
    const { slots, lowest } = this;
    const bucket = position > lowest ? position | 0 : lowest;
    slots[entry + 1] = slots[bucket];
    slots[bucket] = entry;
    if (bucket > this.highest) this.highest = bucket;
  }

  /** Takes an entry out of the lowest bucket, which must have one. */
  protected dequeue(): number {
    const { slots, lowest } = this;
    const entry = slots[lowest];
    slots[lowest] = slots[entry + 1];
    return entry;
  }

  private addEntry(): number {
    const entry = this.slotsEnd;
    this.slotsEnd += 2;
    if (entry === this.slots.length) this.slots = grown(this.slots);
    this.slots[entry + 1] = 0;
    return entry;
  }

  /** Moves on to the first bucket that has an entry. False if there is none. */
  protected advance(): boolean {
    const { slots } = this;
    for (let bucket = this.lowest, highest = this.highest; bucket <= highest; bucket++) {
      if (slots[bucket] === 0) continue;
      this.lowest = bucket;
      return true;
    }
    return this.overflow.size > 0 && this.refill();
  }

  private startAt(key: number): void {
    this.origin = key - EDGE_OFFSET / this.bucketsPerUnit;
    this.lowest = this.highest = 0;
  }

  private refill(): true {
    const overflow = this.overflow;
    this.startAt(overflow.lowestKey);
    for (let key = this.origin; this.heightOf(key) < BUCKETS; key = overflow.lowestKey) {
      this.enqueue(overflow.pop(), key);
    }
    return true;
  }
}
