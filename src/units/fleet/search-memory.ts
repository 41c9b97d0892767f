import { grown } from '../../search/arrays.js';
import { MinHeap } from '../../search/min-heap.js';

/** The memory of a search: an open list, and a number for each cell, which is 0 at first. */
export interface SearchMemory {
  readonly open: MinHeap;
  get(cell: number): number;
  set(cell: number, value: number): void;
}

/** Memory as large as the map, for one search after another. */
export class DenseMemory implements SearchMemory {
  readonly open = new MinHeap();
  private readonly values: Float64Array;
  private written = new Int32Array(256);
  private count = 0;

  constructor(cellCount: number) {
    this.values = new Float64Array(cellCount);
  }

  get(cell: number): number {
    return this.values[cell];
  }

  set(cell: number, value: number): void {
    if (this.values[cell] === 0) {
      if (this.count === this.written.length) this.written = grown(this.written);
      this.written[this.count++] = cell;
    }
    this.values[cell] = value;
  }

  /** Forgets the last search. */
  cleared(): this {
    while (this.count > 0) this.values[this.written[--this.count]] = 0;
    this.open.clear();
    return this;
  }
}

/** A page holds this many cells in a row, as a power of two. */
const PAGE_BITS = 3;
const PAGE = 1 << PAGE_BITS;
const FIRST_PAGES = 16;
const GOLDEN_RATIO = 0x9e3779b1 | 0;

/** Memory that grows with the cells written. They come in pages, which a hash table finds. */
export class SparseMemory implements SearchMemory {
  readonly open = new MinHeap();
  /** By slot. The first page is never written: it stands for every cell that has no page. */
  private values = new Float64Array(FIRST_PAGES * PAGE);
  /** Pairs of a page's number and its first slot, which is 0 in an empty pair. */
  private directory = new Int32Array(4 * FIRST_PAGES);
  private slotCount = PAGE;

  get(cell: number): number {
    return this.values[this.directory[this.pairOf(cell >> PAGE_BITS) + 1] + (cell & (PAGE - 1))];
  }

  set(cell: number, value: number): void {
    const page = cell >> PAGE_BITS;
    const first = this.directory[this.pairOf(page) + 1] || this.addPage(page);
    this.values[first + (cell & (PAGE - 1))] = value;
  }

  private pairOf(page: number): number {
    const { directory } = this;
    const mask = directory.length - 2;
    let pair = (Math.imul(page, GOLDEN_RATIO) >>> Math.clz32(mask)) & mask;
    while (directory[pair] !== page && directory[pair + 1] !== 0) pair = (pair + 2) & mask;
    return pair;
  }

  private addPage(page: number): number {
    const first = this.slotCount;
    if (first === this.values.length) this.grow();
    this.enter(page, first);
    this.slotCount += PAGE;
    return first;
  }

  private enter(page: number, first: number): void {
    const pair = this.pairOf(page);
    this.directory[pair] = page;
    this.directory[pair + 1] = first;
  }

  private grow(): void {
    const old = this.directory;
    this.values = grown(this.values);
    this.directory = new Int32Array(2 * old.length);
    for (let pair = 0; pair < old.length; pair += 2)
      if (old[pair + 1] !== 0) this.enter(old[pair], old[pair + 1]);
  }
}
