import { lowestBit, STEP_X, STEP_Y } from '../../grid/map/directions.js';
import { LINKED, offsetsStart } from '../../grid/movement/move-masks.js';
import { grown } from '../../search/arrays.js';
import { MinHeap } from '../../search/min-heap.js';
import { MoveList } from './move-list.js';
import { type Moves, NONE } from './moves.js';

// Neither rounding nor a link that costs nothing may leave a table flat.
/** A move raises a cost by at least this factor. */
const LEAST_RISE = 1 + 1e-12;
/** What a goal costs, since 0 stands for no cost yet. */
const GOAL_COST = 1e-200;

/** Costs are kept in pages of so many cells in a row, so that memory grows with the search. */
const PAGE_BITS = 4;
const PAGE = 1 << PAGE_BITS;

/** What passing over a position costs on top of the move: `Infinity` if it cannot be passed. */
export type Penalty = (position: number) => number;

/** What shapes the search of a {@link DistanceTable}. */
export interface TableOptions {
  /** The position that it makes for. Without one, it spreads evenly. */
  towards?: number;
  /** The heuristic is this many times the octile distance from there. */
  weight?: number;
  /** A heuristic in place of that. */
  estimate?: ((position: number) => number) | undefined;
  penalty?: Penalty;
  /** Whether each move costs 1. */
  countsMoves?: boolean;
}

const list = /* @__PURE__ */ new MoveList();

/**
 * The cost from each position to the nearest goal, by an A* search backwards from the goals that
 * goes on only as far as it is asked to.
 */
export class DistanceTable {
  /** How many positions it has settled. */
  expanded = 0;
  private readonly open = new MinHeap();
  /** By page: its first slot. Slot 0 begins a blank page, which stands for all that have none. */
  private readonly directory: Int32Array;
  private readonly pages: number[] = [];
  /** By slot. A cost that is final is held as its negative. */
  private costs = new Float64Array(16 * PAGE);
  private moves!: Moves;
  private towards = NONE;
  private weight = NaN;
  private estimate: TableOptions['estimate'] = undefined;
  private penalty: Penalty | undefined = undefined;
  private countsMoves = false;

  /** Then `start` is due. */
  constructor(cellCount: number) {
    this.directory = new Int32Array((cellCount >> PAGE_BITS) + 1);
  }

  /** Whether the search has settled all that it can reach. */
  get isComplete(): boolean {
    return this.open.size === 0;
  }

  /** Forgets any earlier search, and begins one on the same map. */
  start(moves: Moves, goals: readonly number[], options: TableOptions): this {
    const { pages } = this;
    this.costs.fill(0, PAGE, PAGE * (pages.length + 1));
    while (pages.length > 0) this.directory[pages.pop()!] = 0;
    this.open.clear();
    this.expanded = 0;
    this.moves = moves;
    this.towards = options.towards ?? goals[0];
    this.weight = options.towards === undefined ? 0 : (options.weight ?? 1);
    this.estimate = options.estimate;
    this.penalty = options.penalty;
    this.countsMoves = options.countsMoves ?? false;
    for (const goal of goals)
      if (this.lower(goal, GOAL_COST)) this.open.push(goal, this.estimateAt(goal));
    return this;
  }

  /** The final cost from `position`; `Infinity` if the search has not settled it. */
  at(position: number): number {
    const cost = this.costs[this.slotOf(position)];
    return cost < 0 ? -cost : Infinity;
  }

  /** The same, for which the search goes on if it must, over up to `limit` more positions. */
  settle(position: number, limit = Infinity): number {
    const last = this.expanded + limit;
    while (this.costs[this.slotOf(position)] >= 0 && this.expanded < last)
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
    const { open, costs, penalty } = this;
    while (open.size > 0) {
      const position = open.pop();
      const slot = this.slotOf(position);
      if (costs[slot] < 0) continue;
      if (penalty && costs[slot] > GOAL_COST) costs[slot] += penalty(position);
      costs[slot] *= -1;
      this.expanded++;
      if (costs[slot] > -Infinity && this.moves.isOpen(position)) this.relax(position, slot);
      return position;
    }
    return NONE;
  }

  private relax(position: number, slot: number): void {
    const { moves, open, countsMoves, weight } = this;
    const { movement, lattice, octile } = moves;
    const { stepLengths } = movement.settings;
    const mask = movement.masks[position];
    const first = offsetsStart(mask);
    const onward = -this.costs[slot];
    const least = onward * LEAST_RISE;
    const ground = movement.costs.at(position);
    const isOctile = this.estimate === undefined && lattice.wrapOffsets.length === 1;
    const { x, y } = lattice.between(this.towards, position);
    for (let sides = movement.entriesOf(position); sides !== 0; sides &= sides - 1) {
      const side = lowestBit(sides);
      const origin = position + lattice.offsets[first + side];
      const total = onward + (countsMoves ? 1 : stepLengths[side] * ground);
      const cost = total > least ? total : least;
      if (!this.lower(origin, cost)) continue;
      const toCome = isOctile
        ? weight * octile.span(x + STEP_X[side], y + STEP_Y[side])
        : this.estimateAt(origin);
      open.push(origin, cost + toCome);
    }
    if (mask & LINKED) this.relaxLinks(position);
  }

  private relaxLinks(position: number): void {
    const onward = this.at(position);
    for (const [origin, step] of this.moves.movement.linksAt(position, true)) {
      const cost = Math.max(onward + (this.countsMoves ? 1 : step), onward * LEAST_RISE);
      if (this.moves.isOpen(origin) && this.lower(origin, cost))
        this.open.push(origin, cost + this.estimateAt(origin));
    }
  }

  private estimateAt(position: number): number {
    if (this.estimate) return this.estimate(position);
    const { x, y } = this.moves.offsetBetween(this.towards, position);
    return this.weight * this.moves.octile.span(x, y);
  }

  /** Notes a cost, and says so, if it is the lowest yet and the position is not settled. */
  private lower(position: number, cost: number): boolean {
    const slot = this.slotOf(position);
    const known = this.costs[slot];
    if (known !== 0 && cost * LEAST_RISE >= known) return false;
    const first = slot < PAGE ? this.addPage(position >> PAGE_BITS) : 0;
    this.costs[first + slot] = cost;
    return true;
  }

  private slotOf(position: number): number {
    return this.directory[position >> PAGE_BITS] + (position & (PAGE - 1));
  }

  private addPage(page: number): number {
    const first = PAGE * this.pages.push(page);
    if (first === this.costs.length) this.costs = grown(this.costs);
    return (this.directory[page] = first);
  }
}
