import { NONE } from '../../search/bucket-queue.js';

/** Spreads the numbers of neighbouring cells over the table: 2^32 over the golden ratio. */
const SCATTER = 0x9e3779b1 | 0;

/**
 * Numbers cells in the order in which they are added. It takes memory by its own size, not the
 * map's, and a third of the time and memory of a `Map`.
 */
export class CellMap {
  /** The cells, by their numbers. */
  readonly cells: number[] = [];
  /** A hash table of each cell's number plus 1. It is at most half full. */
  private slots: Int32Array;
  private shift: number;

  constructor(expectedSize = 0) {
    this.shift = Math.clz32(4 * expectedSize + 15);
    this.slots = new Int32Array(1 << (32 - this.shift));
  }

  /** One that holds these cells. */
  static of(cells: readonly number[]): CellMap {
    const map = new CellMap(cells.length);
    for (const cell of cells) map.add(cell);
    return map;
  }

  /** The number of `cell`, or `NONE`. */
  indexOf(cell: number): number {
    return this.slots[this.slotOf(cell)] + NONE;
  }

  has(cell: number): boolean {
    return this.slots[this.slotOf(cell)] !== 0;
  }

  /** Adds `cell` unless it is there, and says whether it was new. */
  add(cell: number): boolean {
    const slot = this.slotOf(cell);
    if (this.slots[slot] !== 0) return false;
    this.slots[slot] = this.cells.push(cell);
    if (2 * this.cells.length > this.slots.length) this.grow();
    return true;
  }

  private slotOf(cell: number): number {
    const { slots, cells } = this;
    let slot = Math.imul(cell, SCATTER) >>> this.shift;
    while (slots[slot] !== 0 && cells[slots[slot] - 1] !== cell) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private grow(): void {
    this.shift--;
    this.slots = new Int32Array(2 * this.slots.length);
    this.cells.forEach((cell, index) => (this.slots[this.slotOf(cell)] = index + 1));
  }
}
