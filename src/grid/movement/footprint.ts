import { NONE } from '../../search/bucket-queue.js';
import { CellMap } from '../map/cell-map.js';
import type { Lattice } from '../map/lattice.js';

/** Hashing more positions than this takes longer than clearing a table of the whole map. */
const MOST_HASHED = 4096;

type CellTest = (cell: number) => boolean;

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

  /** Tells whether a unit at a position covers any of `cells`, but for those under it at `start`. */
  coverTest(cells: readonly number[] | CellTest, start: number): CellTest {
    if (this.isOneCell) {
      if (typeof cells === 'function') return (position) => position !== start && cells(position);
      const listed = CellMap.of(cells);
      return (position) => position !== start && listed.has(position);
    }
    const exempt = new Set(start === NONE ? [] : this.cellsUnder(start));
    if (typeof cells !== 'function') return this.overAny(cells.filter((cell) => !exempt.has(cell)));
    // A search asks about each position many times.
    const known = new Map<number, boolean>();
    const counts = (cell: number): boolean => !exempt.has(cell) && cells(cell);
    return (position) => {
      if (!known.has(position)) known.set(position, this.cellsUnder(position).some(counts));
      return known.get(position)!;
    };
  }

  private overAny(cells: number[]): CellTest {
    const { lattice, width, height } = this;
    if (cells.length * width * height <= MOST_HASHED) {
      const listed = CellMap.of(cells.flatMap((cell) => this.positionsOver(cell)));
      return (position) => listed.has(position);
    }
    const isOver = new Uint8Array(lattice.cellCount);
    for (const cell of cells) {
      if (lattice.isInland(cell, Math.max(width, height))) {
        for (let up = 0, end = cell + 1; up < height; up++, end -= lattice.width)
          for (let position = end - width; position < end; position++) isOver[position] = 1;
      } else for (const position of this.positionsOver(cell)) isOver[position] = 1;
    }
    return (position) => isOver[position] === 1;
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
