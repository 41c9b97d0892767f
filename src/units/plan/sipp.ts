import { grown } from '../../search/arrays.js';
import { MinHeap } from '../../search/min-heap.js';
import { MoveList } from '../fleet/move-list.js';
import { type Moves, NONE } from '../fleet/moves.js';
import type { Distances } from './distances.js';
import type { Path, Problem } from './problem.js';
import {
  FIRST,
  firstAfter,
  FOREVER,
  LAST,
  NEXT,
  STAY,
  type ReservationTable,
} from './reservation-table.js';

/**
 * Of two nodes with one delay, the one nearer to the goal goes first by this much for each tick.
 */
const TIE_BREAK = 1e-6;

/** A path, and what its waits and detours add to the cost of the unit's best way, in steps. */
export interface Trip {
  readonly path: Path;
  readonly delay: number;
}

/**
 * Safe interval path planning (SIPP): A* for one unit among the paths of all others. A node is a
 * gap between two stays on a cell, so that a long wait is one move and not many.
 */
export class Sipp {
  /** How many nodes all searches have expanded. */
  effort = 0;
  /** The tick in which the move that is being judged begins. */
  private departure = 0;
  private readonly problem: Problem;
  private readonly moves: Moves;
  private readonly reservations: ReservationTable;
  private readonly hasDiagonals: boolean;
  private readonly open = new MinHeap();
  private readonly exits = new MoveList();

  /** By cell: the search that last met it, and the node of its first gap in that search. */
  private readonly metIn: Int32Array;
  private readonly firstNodes: Int32Array;
  private searchCount = 0;
  private nodeCount = 0;
  // By node. The rest hold only if `reachedIn` is this search, or its negative once expanded.
  private reachedIn = new Int32Array(1024);
  private cells = new Int32Array(1024);
  private arrivals = new Int32Array(1024);
  private parents = new Int32Array(1024);
  private delays = new Float64Array(1024);
  /** No trip can have less delay, since others pass over the goal until late. */
  private leastDelay = 0;

  constructor(problem: Problem, reservations: ReservationTable) {
    this.problem = problem;
    this.moves = problem.moves;
    this.reservations = reservations;
    this.hasDiagonals = problem.moves.hasDiagonals;
    this.metIn = new Int32Array(problem.moves.lattice.cellCount);
    this.firstNodes = new Int32Array(problem.moves.lattice.cellCount);
  }

  /** The trip with the least delay, up to `maxDelay`, for a unit that is not in the reservations. */
  find(unit: number, maxDelay: number): Trip | undefined {
    const { open, reservations } = this;
    const table = this.problem.tables[unit];
    const atGoal = reservations.staysAt(table.goal);
    const freeFrom = atGoal.length > 0 ? atGoal[atGoal.length - STAY + LAST] + 1 : 0;
    this.leastDelay = this.moves.hasOneCost ? freeFrom - table.fewestTicks : 0;
    if (this.leastDelay > maxDelay) return undefined;
    const search = ++this.searchCount;
    this.nodeCount = 0;
    open.clear();
    this.reach(this.problem.starts[unit], 0, 0, 0, NONE);
    while (open.size > 0) {
      const node = open.pop();
      if (this.reachedIn[node] !== search) continue;
      this.reachedIn[node] = -search;
      if (this.cells[node] === table.goal && this.arrivals[node] >= freeFrom)
        return this.tripTo(node);
      this.expand(node, table, maxDelay);
    }
    return undefined;
  }

  /** Where the unit on a cell goes, in the tick of the move that is being judged. */
  leadsTo(cell: number): number {
    return this.reservations.exitAt(cell, this.departure);
  }

  private expand(node: number, table: Distances, maxDelay: number): void {
    const { reservations } = this;
    const from = this.cells[node];
    const soonest = this.arrivals[node] + 1;
    const here = reservations.staysAt(from);
    const nextStay = (node - this.firstNodes[from]) * STAY;
    const mustLeaveBy = nextStay < here.length ? here[nextStay + FIRST] : FOREVER;
    const { count, ends, directions } = this.moves.listFrom(from, this.exits);
    this.effort++;
    for (let move = 0; move < count; move++) {
      const to = ends[move];
      const delay = this.delays[node] + table.detour(from, to, directions[move]);
      if (delay > maxDelay) continue;
      const latest = Math.min(mustLeaveBy, soonest + (maxDelay - delay));
      const stays = reservations.staysAt(to);
      // Each gap is named by the stay that ends it.
      for (let gap = firstAfter(stays, soonest); gap <= stays.length; gap += STAY) {
        const opens = gap > 0 ? stays[gap - STAY + LAST] + 1 : 0;
        if (opens > latest) break;
        const closes = Math.min(latest, gap < stays.length ? stays[gap + FIRST] - 1 : FOREVER);
        let arrival = Math.max(soonest, opens);
        if (arrival === opens && stays[gap - STAY + NEXT] === from) continue;
        if (this.hasDiagonals) arrival = this.uncrossed(from, to, directions[move], arrival);
        if (arrival === mustLeaveBy && this.closesRing(from, to, arrival - 1)) continue;
        if (arrival <= closes) this.reach(to, gap >> 2, arrival, delay + (arrival - soonest), node);
      }
    }
  }

  /** Whether a move would be one of a ring, where none may be. */
  private closesRing(from: number, to: number, departure: number): boolean {
    if (this.problem.rotations) return false;
    let cell = to;
    while (cell !== NONE && cell !== from) cell = this.reservations.exitAt(cell, departure);
    return cell === from;
  }

  /** The first arrival, from this one on, for which a move crosses no other. */
  private uncrossed(from: number, to: number, direction: number, arrival: number): number {
    this.departure = arrival - 1;
    while (this.moves.crosses(from, to, direction, this)) this.departure++;
    return this.departure + 1;
  }

  private reach(cell: number, gap: number, arrival: number, delay: number, parent: number): void {
    const search = this.searchCount;
    if (this.metIn[cell] !== search) this.meet(cell);
    const node = this.firstNodes[cell] + gap;
    const state = this.reachedIn[node];
    if (Math.abs(state) === search && this.delays[node] <= delay) return;
    // The successors of an expanded node rely on its being reached no later than it was.
    if (state === -search && arrival > this.arrivals[node]) return;
    this.reachedIn[node] = search;
    this.cells[node] = cell;
    this.arrivals[node] = arrival;
    this.delays[node] = delay;
    this.parents[node] = parent;
    this.open.push(node, Math.max(delay, this.leastDelay) + (delay - arrival) * TIE_BREAK);
  }

  /** Sets a node aside for each gap of a cell. */
  private meet(cell: number): void {
    this.metIn[cell] = this.searchCount;
    this.firstNodes[cell] = this.nodeCount;
    this.nodeCount += (this.reservations.staysAt(cell).length >> 2) + 1;
    if (this.nodeCount <= this.cells.length) return;
    const length = 2 * this.nodeCount;
    this.reachedIn = grown(this.reachedIn, length);
    this.cells = grown(this.cells, length);
    this.arrivals = grown(this.arrivals, length);
    this.parents = grown(this.parents, length);
    this.delays = grown(this.delays, length);
  }

  private tripTo(last: number): Trip {
    const { cells, arrivals, parents } = this;
    const path = new Int32Array(arrivals[last] + 1);
    for (let node = last, tick = arrivals[last]; node !== NONE; node = parents[node])
      for (; tick >= arrivals[node]; tick--) path[tick] = cells[node];
    return { path, delay: this.delays[last] };
  }
}
