/** How many steps of its way a unit works out at a time. */
export const LEG = 16;

/**
 * The whole way to a goal, for one unit or for a group that walks beside it. An exact route lists
 * every position of a cheapest path. A rough one has a waypoint in each sector.
 */
export class Route {
  /** Whether its units need another. */
  isBroken = false;
  /** Whether it stops short: at a unit that holds, or at once, if one-way steps bar the goal. */
  isShut = false;

  constructor(
    readonly cells: readonly number[],
    /** The cell that it was meant for. It ends short of that if it has to, or need go no further. */
    readonly goal: number,
    /** The clock's `version` when it was searched. */
    public version: number,
    /** The indexes of the cells from which it takes a link. */
    readonly links: readonly number[],
    /** For a rough route, about how many steps each waypoint is from the end. */
    readonly stepsLeft: readonly number[] | undefined,
  ) {}

  get isExact(): boolean {
    return this.stepsLeft === undefined;
  }

  get last(): number {
    return this.cells.length - 1;
  }

  /** How many steps it has from an index on. */
  stepsFrom(index: number): number {
    return this.stepsLeft ? this.stepsLeft[index] : this.last - index;
  }

  /** The first index that is so many steps after another, or the last before a link or the end. */
  after(index: number, steps: number): number {
    const stop = this.links.find((link) => link >= index) ?? this.last;
    const left = this.stepsFrom(index) - steps;
    let next = index;
    while (next < stop && this.stepsFrom(next) > left) next++;
    return next;
  }
}
