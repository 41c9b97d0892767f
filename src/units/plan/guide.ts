import { EVERY_WAY } from '../../grid/map/directions.js';
import type { Heading } from '../fleet/corridors.js';
import { Field } from '../fleet/field.js';
import { MoveList } from '../fleet/move-list.js';
import type { Moves } from '../fleet/moves.js';
import type { TickCounter } from './tick-counter.js';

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
export class FieldGuide implements Guide {
  readonly goal: number;
  readonly fewestTicks: number;
  private readonly moves: Moves;
  private readonly field: Field;
  private readonly step: number;

  constructor(moves: Moves, start: number, goal: number, counter: TickCounter) {
    this.goal = goal;
    this.moves = moves;
    this.step = moves.cheapestStep;
    // An estimate just too low settles every cell of every best way before the cell that it leaves.
    this.field = new Field(moves, goal, { estimate: moves.leastCostsFrom(start), weight: 0.9999 });
    this.fewestTicks = moves.hasOneCost
      ? Math.round(this.field.settle(start) / this.step)
      : counter.between(start, goal);
  }

  bestSteps(cell: number): number {
    const { count, ends, directions } = this.moves.listFrom(cell, exits);
    const here = this.field.settle(cell);
    let best = 0;
    for (let move = 0; move < count; move++) {
      const onward = this.field.at(ends[move]);
      if (this.detourBy(here, onward, this.moves.cost(cell, ends[move], directions[move])) === 0)
        best |= 1 << directions[move];
    }
    return best & EVERY_WAY;
  }

  detour(from: number, to: number, direction: number): number {
    const { field, moves } = this;
    return this.detourBy(field.settle(from), field.settle(to), moves.cost(from, to, direction));
  }

  isOnward(from: number, to: number): boolean {
    return this.field.settle(to) < this.field.settle(from);
  }

  private detourBy(here: number, there: number, cost: number): number {
    const excess = there + cost - here;
    // A move that leads no nearer is never better than a wait, however cheap it is.
    if (there >= here) return Math.max(excess / this.step, 1);
    return excess < here * TOLERANCE ? 0 : excess / this.step;
  }
}
