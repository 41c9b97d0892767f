import type { Edit } from '../../grid/map/board.js';
import type { Lattice, Point } from '../../grid/map/lattice.js';
import { WALL } from '../../grid/map/tile-costs.js';
import type { Moves } from './moves.js';

/** More edits than this are taken to be everywhere, which is sooner told. */
const FEW = 16;

/**
 * What the edits between two ticks may have done. It goes by the grid's own log, since what a
 * pathfinder makes of edits depends on when it is asked.
 */
export class Edits {
  /** The edited cells, if all edits are of tiles. */
  private readonly cells: number[] | undefined;
  private readonly places: Point[] | undefined;

  /** `edits` is `undefined` if they are too many to list. */
  constructor(
    private readonly lattice: Lattice,
    edits: readonly Edit[] | undefined,
  ) {
    const tiles = edits?.filter((edit) => edit.kind === 'tile');
    this.cells = tiles?.length === edits?.length ? tiles?.map(({ cell }) => cell) : undefined;
    const areFew = this.cells && this.cells.length <= FEW && lattice.wrap === 'none';
    this.places = areFew ? this.cells.map((cell) => lattice.placeOf(cell)) : undefined;
  }

  /** Whether any may lie within so many columns and rows of a cell. */
  areNear(cell: number, reach: number): boolean {
    if (!this.places) return true;
    const { x, y } = this.lattice.placeOf(cell);
    for (const place of this.places)
      if (Math.abs(place.x - x) <= reach && Math.abs(place.y - y) <= reach) return true;
    return false;
  }

  /** Whether they may have opened a way for one kind of unit. */
  mayOpen({ movement }: Moves): boolean {
    return !this.cells?.every((cell) => movement.prices.cells.at(cell) === WALL);
  }
}
