import { MinHeap } from '../../search/min-heap.js';
import { MoveList } from './move-list.js';
import { type Moves, NONE } from './moves.js';
import { SparseCosts } from './sparse-costs.js';

// Neither rounding nor a link that costs nothing may leave a field flat.
/** A move raises a cost by at least this factor. */
const LEAST_RISE = 1 + 1e-12;
/** No position but the goal costs less. */
const LEAST_COST = 1e-200;

/** What shapes a {@link Field}, besides the moves. */
export interface FieldOptions {
  /** The cost from where the search makes for to a position. Without it, the search spreads evenly. */
  estimate?: (position: number) => number;
  /** Multiplies the estimate. Above 1, costs may come out too high. */
  weight?: number;
  /** What passing over a position costs on top of the move. */
  toll?: (position: number) => number;
  /** A way to the goal from where the search makes for. The search then spreads from its first positions. */
  along?: readonly number[];
}

const entries = /* @__PURE__ */ new MoveList();

/**
 * The cost from each position to one goal, by an A* search backwards from the goal that goes on
 * only as far as it is asked to. From every position that has a cost, a move leads to a lower one.
 */
export class Field {
  readonly goal: number;
  private readonly moves: Moves;
  private readonly estimate: FieldOptions['estimate'];
  private readonly weight: number;
  private readonly toll: FieldOptions['toll'];
  private readonly table: SparseCosts;
  private open: MinHeap | undefined = new MinHeap();

  constructor(moves: Moves, goal: number, options: FieldOptions = {}) {
    this.goal = goal;
    this.moves = moves;
    this.estimate = options.estimate;
    this.weight = options.weight ?? 1;
    this.toll = options.toll;
    const { along = [goal] } = options;
    this.table = new SparseCosts(along.length);
    this.lay(along);
  }

  /** The lowest cost found so far from `position`; `Infinity` if the search has not come by. */
  at(position: number): number {
    return this.table.costs[this.table.slotOf(position)];
  }

  /** Whether the cost from `position` is final. */
  isSettled(position: number): boolean {
    return this.table.isSettled[this.table.slotOf(position)] === 1;
  }

  /** The final cost from `position`, for which the search goes on if it must. */
  settle(position: number): number {
    while (!this.isSettled(position) && this.expand() !== NONE);
    return this.at(position);
  }

  /**
   * A cost from `position` without more search: if it has none, one by way of its neighbours. This
   * lets a field grow where units stray.
   */
  patch(position: number): number {
    let cost = this.at(position);
    if (cost < Infinity) return cost;
    const { count, ends, directions } = this.moves.listFrom(position, entries);
    for (let move = 0; move < count; move++)
      cost = Math.min(cost, this.via(position, ends[move], directions[move], this.at(ends[move])));
    if (cost < Infinity)
      this.lower(position, this.table.slotFor(position), (cost += this.toll?.(position) ?? 0));
    return cost;
  }

  /** Ends the search for good, which frees its open list. `patch` still works. */
  close(): void {
    this.open = undefined;
  }

  /** Settles one more position and returns it, or `NONE` if none is left. */
  expand(): number {
    const { table, open } = this;
    if (open === undefined) return NONE;
    while (open.size > 0) {
      const position = open.pop();
      const slot = table.slotOf(position);
      if (table.isSettled[slot] === 1) continue;
      table.isSettled[slot] = 1;
      if (this.toll && position !== this.goal) table.costs[slot] += this.toll(position);
      this.relax(position, table.costs[slot]);
      return position;
    }
    return NONE;
  }

  /** Gives each position of a path its cost, and opens those near the path's start first. */
  private lay(path: readonly number[]): void {
    const costs = path.map(() => 0);
    for (let index = path.length - 2; index >= 0; index--) {
      const move = this.moves.listFrom(path[index], entries).indexOf(path[index + 1]);
      costs[index] = this.via(
        path[index],
        path[index + 1],
        entries.directions[move],
        costs[index + 1],
      );
    }
    path.forEach((position, index) => {
      const slot = this.table.slotFor(position);
      this.table.costs[slot] = costs[index];
      this.open?.push(position, costs[index] + this.weight * (costs[0] - costs[index]));
    });
  }

  private relax(position: number, onward: number): void {
    const { table } = this;
    const { count, ends, directions } = this.moves.listInto(position, entries);
    for (let move = 0; move < count; move++) {
      const origin = ends[move];
      const slot = table.slotFor(origin);
      if (table.isSettled[slot] === 1) continue;
      const cost = this.via(origin, position, directions[move], onward);
      if (cost * LEAST_RISE < table.costs[slot]) this.lower(origin, slot, cost);
    }
  }

  private via(from: number, to: number, direction: number, onward: number): number {
    const cost = this.moves.cost(from, to, direction);
    return Math.max(onward + cost, onward * LEAST_RISE, LEAST_COST);
  }

  private lower(position: number, slot: number, cost: number): void {
    this.table.costs[slot] = cost;
    this.open?.push(position, cost + this.weight * (this.estimate?.(position) ?? 0));
  }
}
