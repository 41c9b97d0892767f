import { MoveList } from './move-list.js';
import { type Moves, NONE } from './moves.js';
import type { SearchMemory } from './search-memory.js';

// Neither rounding nor a link that costs nothing may leave a table flat.
/** A move raises a cost by at least this factor. */
const LEAST_RISE = 1 + 1e-12;
/** What a goal costs, since 0 stands for no cost yet. */
const GOAL_COST = 1e-200;

/** What passing over a position costs on top of the move. */
export type Penalty = (position: number) => number;

/** What shapes a {@link DistanceTable}, besides the moves. */
export interface TableOptions {
  /** The cost from where the search makes for to a position. Without it, it spreads evenly. */
  estimate?: (position: number) => number;
  penalty?: Penalty;
  /** Whether each move costs 1. */
  countsMoves?: boolean;
}

const list = /* @__PURE__ */ new MoveList();

/**
 * The cost from each position to the nearest goal, by an A* search backwards from the goals that
 * goes on only as far as it is asked to. The memory holds a cost that is final as its negative.
 */
export class DistanceTable {
  /** How many positions it has settled. */
  expanded = 0;
  private readonly estimate: TableOptions['estimate'];
  private readonly penalty: Penalty | undefined;
  private readonly countsMoves: boolean;

  constructor(
    private readonly moves: Moves,
    private readonly memory: SearchMemory,
    goals: readonly number[],
    { estimate, penalty, countsMoves = false }: TableOptions = {},
  ) {
    this.estimate = estimate;
    this.penalty = penalty;
    this.countsMoves = countsMoves;
    for (const goal of goals) this.lower(goal, GOAL_COST);
  }

  /** Whether the search has settled all that it can reach. */
  get isComplete(): boolean {
    return this.memory.open.size === 0;
  }

  /** The final cost from `position`; `Infinity` if the search has not settled it. */
  at(position: number): number {
    const value = this.memory.get(position);
    return value < 0 ? -value : Infinity;
  }

  /** The same, for which the search goes on if it must, over up to `limit` more positions. */
  settle(position: number, limit = Infinity): number {
    for (let left = limit; left > 0 && this.memory.get(position) >= 0; left--)
      if (this.expand() === NONE) break;
    return this.at(position);
  }

  /** The positions from a settled one to a goal. There are none if an edit has cut that way. */
  pathFrom(start: number): number[] | undefined {
    const { moves } = this;
    const path = [start];
    for (let from = start; this.at(from) > GOAL_COST; path.push(from)) {
      const { count, ends, directions } = moves.listFrom(from, list);
      const here = this.at(from);
      let best = NONE;
      for (let move = 0, least = Infinity; move < count; move++) {
        const onward = this.at(ends[move]);
        if (onward >= here) continue;
        const cost = onward + moves.cost(from, ends[move], directions[move]);
        if (cost >= least) continue;
        least = cost;
        best = ends[move];
      }
      if (best === NONE) return undefined;
      from = best;
    }
    return path;
  }

  /** Settles one more position and returns it, or `NONE` if none is left. */
  expand(): number {
    const { memory, penalty } = this;
    const { open } = memory;
    while (open.size > 0) {
      const position = open.pop();
      let cost = memory.get(position);
      if (cost < 0) continue;
      if (penalty && cost > GOAL_COST) cost += penalty(position);
      memory.set(position, -cost);
      this.relax(position, cost);
      this.expanded++;
      return position;
    }
    return NONE;
  }

  private relax(position: number, onward: number): void {
    const { moves, memory } = this;
    const { count, ends, directions } = moves.listInto(position, list);
    for (let move = 0; move < count; move++) {
      const origin = ends[move];
      const known = memory.get(origin);
      if (known < 0) continue;
      const step = this.countsMoves ? 1 : moves.cost(origin, position, directions[move]);
      const cost = Math.max(onward + step, onward * LEAST_RISE);
      if (known === 0 || cost * LEAST_RISE < known) this.lower(origin, cost);
    }
  }

  private lower(position: number, cost: number): void {
    this.memory.set(position, cost);
    this.memory.open.push(position, this.estimate ? cost + this.estimate(position) : cost);
  }
}
