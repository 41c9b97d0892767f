import { NONE } from './moves.js';

/** How many steps of its way a unit works out at a time. */
export const LEG = 16;

/** How a route came about: as a straight line, by a hasty search, or by an exact one. */
export type Grade = 'guess' | 'rough' | 'exact';

/** The whole way to a goal, for one unit or for a group that walks beside it. */
export class Route {
  /** The fleet's `version` when it was searched. */
  version = NONE;
  /** The tick in which it was made. The oldest are searched again first. */
  madeAt = 0;
  /** Whether a unit has found that it cannot go on by it. */
  isBroken = false;
  /** Whether the quick searches have failed, so that it waits for the thorough one. */
  isHard = false;
  /** Whether the search found no way at all. */
  isDeadEnd = false;

  constructor(
    /** They never change, so routes can share them. A guess, or an old route, may cross walls. */
    readonly cells: readonly number[],
    /** The cell that it was meant for. It ends short of that if it has to, or need go no further. */
    readonly goal: number,
    public grade: Grade,
  ) {}

  get last(): number {
    return this.cells.length - 1;
  }
}
