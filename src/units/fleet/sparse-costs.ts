import { grown } from '../../search/arrays.js';

/** A page holds the costs of this many cells in a row, as a power of two. */
const PAGE_BITS = 3;
const PAGE = 1 << PAGE_BITS;
const FEWEST_PAGES = 16;
const GOLDEN_RATIO = 0x9e3779b1 | 0;

/**
 * A cost and a flag for each cell, in memory that grows with the cells written and not with the
 * map. Cells come in pages, which a hash table finds.
 */
export class SparseCosts {
  /** By slot. The first page is never written: it stands for every cell that has no page. */
  costs: Float64Array;
  isSettled: Uint8Array;
  /** Pairs of a page's number and its first slot, which is 0 in an empty pair. */
  private directory: Int32Array;
  private slotCount = PAGE;

  /** Starts with room for this many cells that are far apart. */
  constructor(cellCount: number) {
    const pages = Math.max(1 << (32 - Math.clz32(cellCount)), FEWEST_PAGES);
    this.costs = new Float64Array(pages * PAGE).fill(Infinity);
    this.isSettled = new Uint8Array(pages * PAGE);
    this.directory = new Int32Array(4 * pages);
  }

  /** Where to read about a cell. */
  slotOf(cell: number): number {
    return this.directory[this.pairOf(cell >> PAGE_BITS) + 1] + (cell & (PAGE - 1));
  }

  /** Where to write about a cell. It may replace `costs` and `isSettled`. */
  slotFor(cell: number): number {
    const slot = this.slotOf(cell);
    return slot >= PAGE ? slot : this.addPage(cell >> PAGE_BITS) + slot;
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
    if (first === this.costs.length) this.grow();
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
    this.costs = grown(this.costs).fill(Infinity, this.slotCount);
    this.isSettled = grown(this.isSettled);
    this.directory = new Int32Array(2 * old.length);
    for (let pair = 0; pair < old.length; pair += 2)
      if (old[pair + 1] !== 0) this.enter(old[pair], old[pair + 1]);
  }
}
