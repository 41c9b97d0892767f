import type { Box } from '../../map/box.js';
import type { Lattice } from '../../map/lattice.js';

/** A corner has this many bits for each axis. The highest is spare, and takes the borrow of a subtraction. */
const BITS = 15;
const HIGHEST = (1 << (BITS - 1)) - 1;
const BORROWS = (HIGHEST + 1) * (1 + (1 << BITS));

/**
 * Packs a box on the axes into two numbers, its top left and bottom right corners, so that one test
 * compares it with another. On a huge map, it rounds the box outwards.
 */
export class BoxPacker {
  private readonly offset: number;
  private readonly shift: number;

  constructor({ width, rowCount }: Lattice) {
    this.offset = width + rowCount;
    this.shift = 32 - Math.clz32((2 * this.offset) >> (BITS - 1));
  }

  /** A corner that is far off the map is moved nearer. */
  cornerAt(x: number, y: number): number {
    return this.packAxis(x) | (this.packAxis(y) << BITS);
  }

  /** Makes `box` the one with these corners. */
  unpack(first: number, last: number, box: Box): void {
    const { offset, shift } = this;
    box.left = ((first & HIGHEST) << shift) - offset;
    box.top = ((first >> BITS) << shift) - offset;
    box.right = (((last & HIGHEST) + 1) << shift) - 1 - offset;
    box.bottom = (((last >> BITS) + 1) << shift) - 1 - offset;
  }

  private packAxis(along: number): number {
    return Math.min(Math.max(along + this.offset, 0) >> this.shift, HIGHEST);
  }
}

/** Whether two packed boxes overlap. */
export function packedOverlap(
  first: number,
  last: number,
  otherFirst: number,
  otherLast: number,
): boolean {
  return (((otherLast - first) | (last - otherFirst)) & BORROWS) === 0;
}
