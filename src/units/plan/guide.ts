import { EVERY_WAY } from '../../grid/map/directions.js';
import type { Heading } from '../fleet/corridors.js';
import { DistanceTable } from '../fleet/distance-table.js';
import { MoveList } from '../fleet/move-list.js';
import type { Moves } from '../fleet/moves.js';
import { type DenseMemory, SparseMemory } from '../fleet/search-memory.js';

/** What one unit knows of the way to its goal, with no other unit on the map. */
export interface Guide extends Heading {
  /** The fewest ticks from its start to its goal; `Infinity` if there is no way. */
  readonly fewestTicks: number;
  /** The set of directions in which a step from `cell` is no detour. */
  bestSteps(cell: number): number;
  /**
   * How much dearer a move makes the way to the goal than the best move does, counted in cheapest
   * steps. It is `Infinity` if no way leads on.
   */
  detour(from: number, to: number, direction: number): number;
}

/** A detour below this share of the way is rounding. */
const TOLERANCE = 1e-11;

const exits = /* @__PURE__ */ new MoveList();

/** A guide for any grid and any rules. */
export class TableGuide implements Guide {
  readonly goal: number;
  readonly fewestTicks: number;
  private readonly moves: Moves;
  private readonly table: DistanceTable;
  private readonly step: number;

  /** `scratch` is for counting the fewest moves, where those are not the cheapest. */
  constructor(moves: Moves, start: number, goal: number, scratch: DenseMemory) {
    this.goal = goal;
    this.moves = moves;
    this.step = moves.cheapestStep;
    // An estimate just too low settles every cell of every best way before the cell that it leaves.
    const estimate = moves.leastCostsFrom(start, 0.9999);
    this.table = new DistanceTable(moves, new SparseMemory(), [goal], { estimate });
    this.fewestTicks = Math.round(
      moves.hasOneCost
        ? this.table.settle(start) / this.step
        : new DistanceTable(moves, scratch.cleared(), [goal], {
            // Just too high, so as to follow one of many equal ways to its end.
            estimate: (cell) => (1 + 1e-9) * moves.leastTicks(start, cell),
            countsMoves: true,
          }).settle(start),
    );
  }

  bestSteps(cell: number): number {
    const { count, ends, directions } = this.moves.listFrom(cell, exits);
    const here = this.table.settle(cell);
    let best = 0;
    for (let move = 0; move < count; move++) {
      const onward = this.table.at(ends[move]);
      if (this.detourBy(here, onward, this.moves.cost(cell, ends[move], directions[move])) === 0)
        best |= 1 << directions[move];
    }
    return best & EVERY_WAY;
  }

  detour(from: number, to: number, direction: number): number {
    const { table, moves } = this;
    return this.detourBy(table.settle(from), table.settle(to), moves.cost(from, to, direction));
  }

  isOnward(from: number, to: number): boolean {
    return this.table.settle(to) < this.table.settle(from);
  }

  private detourBy(here: number, there: number, cost: number): number {
    const excess = there + cost - here;
    // A move that leads no nearer is never better than a wait, however cheap it is.
    if (there >= here) return Math.max(excess / this.step, 1);
    return excess < here * TOLERANCE ? 0 : excess / this.step;
  }
}
