import { NONE } from '../fleet/moves.js';
import type { Path } from './problem.js';

/** The last tick of a stay that never ends. */
export const FOREVER = 2 ** 30 - 2;

// A stay is four numbers in the list of its cell.
/** Its first tick. */
export const FIRST = 0;
/** Its last tick. */
export const LAST = 1;
/** Who stays. */
export const UNIT = 2;
/** The cell that the unit goes on to. */
export const NEXT = 3;
/** How many numbers a stay takes. */
export const STAY = 4;

const NO_STAYS: readonly number[] = [];

/** Who is on each cell, and when. */
export class ReservationTable {
  /** By cell: the index of its list, which is 0 until it has one. */
  private readonly listOf: Int32Array;
  private readonly lists = [NO_STAYS as number[]];

  constructor(cellCount: number) {
    this.listOf = new Int32Array(cellCount);
  }

  /** The stays on a cell, earliest first. */
  staysAt(cell: number): readonly number[] {
    return this.lists[this.listOf[cell]];
  }

  /** The unit on a cell at a tick, or `NONE`. */
  unitAt(cell: number, tick: number): number {
    const stays = this.staysAt(cell);
    const stay = firstAfter(stays, tick) - STAY;
    return stay >= 0 && stays[stay + LAST] >= tick ? stays[stay + UNIT] : NONE;
  }

  /** Where a unit goes that is on a cell for the last time at this tick, or `NONE`. */
  exitAt(cell: number, tick: number): number {
    const stays = this.staysAt(cell);
    const stay = firstAfter(stays, tick) - STAY;
    return stay >= 0 && stays[stay + LAST] === tick ? stays[stay + NEXT] : NONE;
  }

  add(unit: number, path: Path): void {
    for (let first = 0, last = 0; first < path.length; first = ++last) {
      const cell = path[first];
      while (last + 1 < path.length && path[last + 1] === cell) last++;
      const isEnd = last + 1 === path.length;
      const stays = this.lists[(this.listOf[cell] ||= this.lists.push([]) - 1)];
      let stay = stays.length;
      stays.push(0, 0, 0, 0);
      for (; stay > 0 && stays[stay - STAY + FIRST] > first; stay -= STAY)
        copy(stays, stay - STAY, stay);
      stays[stay + FIRST] = first;
      stays[stay + LAST] = isEnd ? FOREVER : last;
      stays[stay + UNIT] = unit;
      stays[stay + NEXT] = isEnd ? NONE : path[last + 1];
    }
  }

  remove(path: Path): void {
    for (let tick = 0; tick < path.length; tick++) {
      if (tick > 0 && path[tick] === path[tick - 1]) continue;
      const stays = this.lists[this.listOf[path[tick]]];
      for (let stay = firstAfter(stays, tick); stay < stays.length; stay += STAY)
        copy(stays, stay, stay - STAY);
      // Setting the length would be a slow call into the engine.
      for (let field = 0; field < STAY; field++) stays.pop();
    }
  }
}

/** The index of the first stay that begins after `tick`, or else the length of the list. */
export function firstAfter(stays: readonly number[], tick: number): number {
  let low = 0;
  for (let high = stays.length >> 2; low < high;) {
    const middle = (low + high) >> 1;
    if (stays[middle * STAY + FIRST] > tick) high = middle;
    else low = middle + 1;
  }
  return low * STAY;
}

function copy(stays: number[], from: number, to: number): void {
  for (let field = 0; field < STAY; field++) stays[to + field] = stays[from + field];
}
