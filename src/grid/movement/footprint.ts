import { NONE } from '../../search/bucket-queue.js';
import type { Lattice } from '../map/lattice.js';

/** The cells that a unit covers. Its position is the top-left one. */
export class Footprint {
  readonly isOneCell: boolean;
  readonly width: number;
  readonly height: number;
  private readonly lattice: Lattice;

  constructor(lattice: Lattice, width: number, height: number) {
    this.isOneCell = width * height === 1;
    this.lattice = lattice;
    this.width = width;
    this.height = height;
  }

  /** The cells under a unit at `position`. */
  cellsUnder(position: number): number[] {
    return this.isOneCell ? [position] : this.block(position, 1);
  }

  /** The positions at which a unit covers `cell`. */
  positionsOver(cell: number): number[] {
    return this.isOneCell ? [cell] : this.block(cell, -1);
  }

  private block(corner: number, way: number): number[] {
    const { x, y } = this.lattice.placeOf(corner);
    const floor = this.lattice.floorOf(corner);
    const cells: number[] = [];
    for (let down = 0; down < this.height; down++) {
      for (let across = 0; across < this.width; across++) {
        const cell = this.lattice.locate((x + way * across) | 0, (y + way * down) | 0, floor);
        if (cell !== NONE) cells.push(cell);
      }
    }
    return cells;
  }
}
