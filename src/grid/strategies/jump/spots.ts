import type { Box } from '../../map/box.js';
import type { Lattice } from '../../map/lattice.js';

/** Each half of a spot has this many bits. The highest is spare, and takes the borrow of a subtraction. */
const HALF = 15;
const LAST = (1 << (HALF - 1)) - 1;
const BORROWS = (LAST + 1) * (1 + (1 << HALF));

/**
 * Packs a place on the axes into one number, a *spot*, so that a box is two numbers and one test
 * compares it with another. On a huge map, the cells of a small square share a spot.
 */
export class Spots {
  private readonly offset: number;
  private readonly shift: number;

  constructor({ width, height }: Lattice) {
    this.offset = width + height;
    this.shift = 32 - Math.clz32((2 * this.offset) >> (HALF - 1));
  }

  /** A place far off the map gets the nearest spot. */
  at(x: number, y: number): number {
    return this.half(x) | (this.half(y) << HALF);
  }

  /** Makes `box` hold every cell from the spot `first` to the spot `last`. */
  unpack(first: number, last: number, box: Box): void {
    const { offset, shift } = this;
    box.left = ((first & LAST) << shift) - offset;
    box.top = ((first >> HALF) << shift) - offset;
    box.right = (((last & LAST) + 1) << shift) - 1 - offset;
    box.bottom = (((last >> HALF) + 1) << shift) - 1 - offset;
  }

  private half(along: number): number {
    return Math.min(Math.max(along + this.offset, 0) >> this.shift, LAST);
  }
}

/** Whether two boxes, each from its top left spot to its bottom right one, share a spot. */
export function spansMeet(
  first: number,
  last: number,
  otherFirst: number,
  otherLast: number,
): boolean {
  return (((otherLast - first) | (last - otherFirst)) & BORROWS) === 0;
}
