import { type Box, emptyBox } from '../../map/box.js';
import type { Lattice, Point } from '../../map/lattice.js';
import { BoxPacker } from './packed-boxes.js';

/** Edits are tracked in square blocks, 16 cells a side. */
const BLOCK_BITS = 4;
/** Scanning again is faster than looking at more blocks than this. */
const MOST_BLOCKS = 256;

/** When each part of a map was last edited. It may name a later time than the true one. */
export class EditStamps {
  /** Rises with each edit. */
  now = 0;
  readonly packer: BoxPacker;
  private readonly lattice: Lattice;
  /** Blocks share places in this table, so that it suits axes of any extent. */
  private readonly times: Int32Array;
  private readonly rowStride: number;
  private readonly box: Box = emptyBox();

  constructor(lattice: Lattice) {
    this.packer = new BoxPacker(lattice);
    this.lattice = lattice;
    this.times = new Int32Array(2 << (32 - Math.clz32(lattice.cellCount >> (2 * BLOCK_BITS))));
    this.rowStride = (lattice.width >> BLOCK_BITS) + 1;
  }

  /** Notes an edit at `position`. It matters to the scans that pass within a step of it. */
  stamp(position: number): void {
    const place = this.lattice.axesOf(position);
    this.now++;
    for (const wrapOffset of this.lattice.wrapOffsets) {
      const x = place.x + wrapOffset.x;
      const y = place.y + wrapOffset.y;
      for (let row = (y - 1) >> BLOCK_BITS; row <= (y + 1) >> BLOCK_BITS; row++) {
        this.times[this.placeOf((x - 1) >> BLOCK_BITS, row)] = this.now;
        this.times[this.placeOf((x + 1) >> BLOCK_BITS, row)] = this.now;
      }
    }
  }

  /** Where some positions lie on the axes, and where they seem to from over each seam. */
  placesOf(positions: readonly number[]): Point[] {
    return positions.flatMap((position) => {
      const { x, y } = this.lattice.axesOf(position);
      return this.lattice.wrapOffsets.map((offset) => ({ x: x + offset.x, y: y + offset.y }));
    });
  }

  /** The packed boxes that a scan must overlap for edits at these places to matter to it. */
  boxesRound(places: readonly Point[]): number[] {
    const { packer } = this;
    return places.flatMap(({ x, y }) => [
      packer.cornerAt(x - 1, y - 1),
      packer.cornerAt(x + 1, y + 1),
    ]);
  }

  /** Whether an edit after `time` may matter to a scan that kept within a packed box. */
  hasEditSince(time: number, first: number, last: number): boolean {
    this.packer.unpack(first, last, this.box);
    const { left, top, right, bottom } = this.box;
    let blocksLeft = MOST_BLOCKS;
    for (let row = top >> BLOCK_BITS; row <= bottom >> BLOCK_BITS; row++) {
      for (let column = left >> BLOCK_BITS; column <= right >> BLOCK_BITS; column++) {
        if (this.times[this.placeOf(column, row)] > time || blocksLeft-- === 0) return true;
      }
    }
    return false;
  }

  private placeOf(column: number, row: number): number {
    return (Math.imul(row, this.rowStride) + column) & (this.times.length - 1);
  }
}
