import type { Board } from '../../grid/map/board.js';
import { contextOf, type Pathfinder } from '../../grid/pathfinder.js';
import { WendwayError } from '../../search/errors.js';
import { Moves } from './moves.js';
import type { Occupancy } from './occupancy.js';
import { Sectors } from './sectors.js';
import type { Walker } from './walker.js';

/** The moves and the sectors of each pathfinder that a fleet's units use. */
export class Kinds {
  /** By the id of a pathfinder. */
  private readonly moves = new Map<symbol, Moves>();
  private readonly sectors = new Map<Moves, Sectors>();

  constructor(
    private readonly board: Board,
    private readonly occupancy: Occupancy,
  ) {}

  /** They are up to date. Throws unless the pathfinder is one for this grid. */
  movesOf(finder: Pathfinder): Moves {
    const { id, movement } = contextOf(finder);
    if (movement.board.id !== this.board.id)
      throw new WendwayError("The pathfinder of a unit must be one for the fleet's own grid");
    const moves = this.moves.get(id) ?? new Moves(finder);
    if (!this.moves.has(id)) this.sectors.set(moves, new Sectors(moves, this.occupancy));
    this.moves.set(id, moves);
    this.sectorsOf(moves).catchUp();
    return moves;
  }

  sectorsOf(moves: Moves): Sectors {
    return this.sectors.get(moves)!;
  }

  /** Has the kinds that these units use follow the edits of the grid, and drops the others. */
  catchUp(walkers: readonly Walker[]): Moves[] {
    for (const [id, moves] of this.moves) {
      if (walkers.some((walker) => walker.moves === moves)) this.sectorsOf(moves).catchUp();
      else if (this.moves.delete(id)) this.sectors.delete(moves);
    }
    return [...this.moves.values()];
  }

  /** Due when a unit on these cells begins or ends a hold. */
  noteHold(cells: readonly number[]): void {
    for (const sectors of this.sectors.values()) sectors.noteHold(cells);
  }
}
