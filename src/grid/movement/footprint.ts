import type { Lattice } from '../map/lattice.js';

/** The cells that a unit covers. Its position is the top-left one. */
export class Footprint {
  readonly isOneCell: boolean;

  constructor(
    private readonly lattice: Lattice,
    readonly width: number,
    readonly height: number,
  ) {
    this.isOneCell = width * height === 1;
  }

  /** The cells under a unit at `position`. */
  cellsUnder(position: number): number[] {
    return this.block(position, 0, 1);
  }

  /** The positions at which a unit covers `cell`. */
  positionsOver(cell: number): number[] {
    return this.block(cell, 1, 0);
  }

  /** The cells that a unit can cover together with `cell`. */
  cellsRound(cell: number): number[] {
    return this.block(cell, 1, 1);
  }

  /** `before` and `after` are 1 to reach that way from `cell` by the rest of the unit's size. */
  private block(cell: number, before: number, after: number): number[] {
    if (this.isOneCell) return [cell];
    const { lattice, width, height } = this;
    const { x, y } = lattice.placeOf(cell);
    return lattice.cellsIn({
      left: x - before * (width - 1),
      top: y - before * (height - 1),
      right: x + after * (width - 1),
      bottom: y + after * (height - 1),
      floor: lattice.floorOf(cell),
    });
  }
}
