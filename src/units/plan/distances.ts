import { EVERY_WAY } from '../../grid/map/directions.js';
import type { Heading } from '../fleet/corridors.js';
import { DistanceTable } from '../fleet/distance-table.js';
import { MoveList } from '../fleet/move-list.js';
import type { Moves } from '../fleet/moves.js';

/** What one unit knows of the way to its goal, with no other unit on the map. */
export interface Distances extends Heading {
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

/** A heuristic just too low settles every cell of every best way before the cell that it leaves. */
const WEIGHT = 0.9999;

const exits = /* @__PURE__ */ new MoveList();

/** Distances for any grid and any rules. */
export class CostDistances implements Distances {
  readonly goal: number;
  readonly fewestTicks: number;
  private readonly moves: Moves;
  private readonly table: DistanceTable;
  private readonly step: number;

  /** `scratch` is for counting the fewest moves, where those are not the cheapest. */
  constructor(moves: Moves, start: number, goal: number, scratch: DistanceTable) {
    this.goal = goal;
    this.moves = moves;
    this.step = moves.cheapestStep;
    const { hasLinks } = moves.movement;
    this.table = new DistanceTable(moves.lattice.cellCount).start(moves, [goal], {
      towards: start,
      weight: WEIGHT,
      estimate: hasLinks ? moves.leastCostsFrom(start, WEIGHT) : undefined,
    });
    // Just too high, so as to follow one of many equal ways to its end.
    const estimate = (cell: number): number =>
      hasLinks ? 0 : (1 + 1e-9) * moves.stepsBetween(start, cell);
    this.fewestTicks = Math.round(
      moves.hasOneCost
        ? this.table.settle(start) / this.step
        : scratch.start(moves, [goal], { estimate, countsMoves: true }).settle(start),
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
