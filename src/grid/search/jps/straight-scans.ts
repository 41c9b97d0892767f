import { lowestBit, STRAIGHT } from '../../map/directions.js';
import type { Movement } from '../../movement/movement.js';
import { IRREGULAR } from '../../movement/move-masks.js';
import type { Budget } from '../../query/budget.js';
import { ScanLines } from './scan-lines.js';

/** A tile is as high as a block of a scan line is long. */
const TILE = 32;

/**
 * The {@link ScanLines} of each direction in which scans go straight. They read the map as they need it, a
 * *tile* at a time. A tile holds whole blocks, so on slanted axes it is as wide as the map.
 */
export class StraightScans {
  /** How many numbers of four bytes they take. */
  readonly size: number = 0;
  private readonly movement: Movement;
  private readonly all: ScanLines[] = [];
  /** The same, at `direction & 3`: no canonical ordering has two straight directions that share that. */
  private readonly byDirection: ScanLines[] = [];
  private readonly tilesAcross: number;
  private readonly isRead: Uint8Array;
  /** Each tile before this has been read. */
  private nextTile = 0;

  constructor(movement: Movement) {
    this.movement = movement;
    const { isSquare, lineLength, lineCount } = movement.lattice;
    this.tilesAcross = isSquare ? Math.ceil(lineLength / TILE) : 1;
    this.isRead = new Uint8Array(this.tilesAcross * Math.ceil(lineCount / TILE));
    for (let left = movement.ordering.straights; left !== 0; left &= left - 1) {
      const lines = new ScanLines(movement, lowestBit(left));
      this.all.push(lines);
      this.byDirection[lowestBit(left) & 3] = lines;
      this.size += lines.blocks.length;
    }
  }

  linesOf(direction: number): ScanLines {
    return this.byDirection[direction & 3];
  }

  /** Reads ahead until it is late, since one scan could need many tiles. Says whether all are read. */
  readAll(budget: Budget): boolean {
    for (; this.nextTile < this.isRead.length; this.nextTile++) {
      if (this.isRead[this.nextTile] === 1) continue;
      this.read(this.nextTile);
      if (budget.isLate) return false;
    }
    return true;
  }

  /** Follows a change to a position. */
  follow(position: number): void {
    const { lattice } = this.movement;
    for (const cell of [position, ...lattice.around(position)]) {
      const { x, y } = lattice.axesOf(cell);
      if (this.isRead[this.tileAt(x, y)] === 0) continue;
      for (const lines of this.all) {
        lines.read(cell, x, y);
        lines.forgetBefore(x, y);
      }
    }
  }

  /** Reads the tile that holds `x`, `y` on the axes, unless it has been. */
  require(x: number, y: number): void {
    const tile = this.tileAt(x, y);
    if (this.isRead[tile] === 0) this.read(tile);
  }

  private tileAt(x: number, y: number): number {
    const { lattice } = this.movement;
    return (lattice.lineOf(x, y) >> 5) * this.tilesAcross + (lattice.isSquare ? x >> 5 : 0);
  }

  private read(tile: number): void {
    this.isRead[tile] = 1;
    const { width, isSquare, lineCount, lineLength, linesAreRows } = this.movement.lattice;
    const firstLine = ((tile / this.tilesAcross) | 0) * TILE;
    const first = (tile % this.tilesAcross) * TILE;
    const count = isSquare ? Math.min(TILE, lineLength - first) : lineLength;
    for (let line = firstLine; line < Math.min(firstLine + TILE, lineCount); line++) {
      this.readCells(linesAreRows ? line * width + first : line, linesAreRows ? 1 : width, count);
    }
  }

  /** A scan ends only next to a wall or at an irregular cell, so the others are passed over. */
  private readCells(first: number, stride: number, count: number): void {
    const { movement, all } = this;
    const { masks, lattice } = movement;
    const { directions } = movement.ordering;
    for (let cell = first, end = first + stride * count; cell < end; cell += stride) {
      const mask = masks[cell];
      if (mask === 0) continue;
      if ((mask & (IRREGULAR | directions)) === directions) {
        // With 4 neighbours, the end of a wall shows only in the move masks on either side.
        if (directions !== STRAIGHT) continue;
        const beside = masks[movement.after(cell, 0)] & masks[movement.after(cell, 2)];
        if ((beside & STRAIGHT) === STRAIGHT) continue;
      }
      const { x, y } = lattice.axesOf(cell);
      for (let index = 0; index < all.length; index++) all[index].read(cell, x, y);
    }
  }
}
