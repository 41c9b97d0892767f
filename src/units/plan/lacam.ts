import { NO_DIRECTION } from '../../grid/map/directions.js';
import { areEqual } from '../../search/arrays.js';
import { MoveList } from '../fleet/move-list.js';
import { NONE } from '../fleet/moves.js';
import { Random } from '../fleet/random.js';
import { PlanPibt } from './plan-pibt.js';
import type { Path, Problem } from './problem.js';

/** Once its configurations take this many bytes, the search starts over with a quarter more. */
const FIRST_MEMORY = 2 ** 28;
const BYTES_PER_UNIT = 8;
const BYTES_PER_CONFIGURATION = 400;
/** How often a search that is going in circles goes back to the start: once in this many times. */
const RESTART_ODDS = 1000;

/** Where all units are at one tick. */
interface Configuration {
  readonly cells: Int32Array;
  /** The units, from the one that has been away from its goal the longest. */
  readonly order: Int32Array;
  readonly parent: Configuration | undefined;
  /** Another with the same hash. */
  readonly twin: Configuration | undefined;
  /**
   * The choices that the first units of `order` are held to in the next attempt at a successor.
   * It counts up like an odometer, and gains a digit each time it has gone all the way round.
   */
  readonly constraints: number[];
  /** Shifts which choice each digit stands for. */
  readonly shift: number;
}

/**
 * Lazy constraints addition search (LaCAM): depth-first over the positions of all units together.
 * PIBT proposes one successor at a time. Each time the search comes back to a configuration it
 * holds more units to given moves, so in the end it has tried every successor, and is complete.
 */
export class Lacam {
  private readonly problem: Problem;
  private readonly random = new Random();
  private readonly pibt: PlanPibt;
  /** The order among units that left their goals in the same tick. */
  private readonly seniority: Int32Array;
  private readonly choices = new MoveList();

  constructor(problem: Problem) {
    const { starts, tables } = problem;
    this.problem = problem;
    this.pibt = new PlanPibt(problem, this.random);
    this.seniority = starts
      .map((_, unit) => unit)
      .toSorted((one, other) => tables[other].fewestTicks - tables[one].fewestTicks || one - other);
  }

  /** A path for each unit, or why there is none. `deadline` is by `performance.now`. */
  solve(deadline: number): Path[] | 'impossible' | 'time-limit' {
    const size = BYTES_PER_UNIT * this.problem.starts.length + BYTES_PER_CONFIGURATION;
    for (let memory = FIRST_MEMORY; ; memory *= 1.25) {
      const outcome = this.search(deadline, memory / size);
      if (outcome !== 'full') return outcome;
    }
  }

  private search(
    deadline: number,
    capacity: number,
  ): Path[] | 'impossible' | 'time-limit' | 'full' {
    const { starts, goals } = this.problem;
    const { targets } = this.pibt;
    const root = this.configuration(starts, undefined, undefined);
    const seen = new Map([[hashOf(starts), root]]);
    const stack = [root];
    for (let count = 1; stack.length > 0;) {
      const top = stack.at(-1)!;
      if (areEqual(top.cells, goals)) return this.pathsTo(top);
      if (performance.now() >= deadline) return 'time-limit';
      if (top.constraints.length > starts.length) stack.pop();
      else if (this.propose(top)) {
        const hash = hashOf(targets);
        const twin = seen.get(hash);
        let next = twin;
        while (next && !areEqual(next.cells, targets)) next = next.twin;
        if (next === undefined) {
          if (++count > capacity) return 'full';
          seen.set(hash, (next = this.configuration(targets, top, twin)));
        } else if (this.random.below(RESTART_ODDS) === 0) next = root;
        if (next !== top && next.constraints.length <= starts.length) stack.push(next);
      }
    }
    return 'impossible';
  }

  /** Tries the next constraints of a configuration. If they work, PIBT holds the successor. */
  private propose(configuration: Configuration): boolean {
    const { cells, order, constraints, shift } = configuration;
    this.pibt.begin(cells);
    for (let digit = 0; digit < constraints.length; digit++) {
      const unit = order[digit];
      const { count, ends, directions } = this.choicesAt(cells[unit]);
      const move = (constraints[digit] + (shift >>> (digit & 15))) % count;
      const [from, to] = [cells[unit], ends[move]];
      // A one-way step may lead to where no way goes on to the goal.
      const isTrap =
        from !== to && this.problem.tables[unit].detour(from, to, directions[move]) === Infinity;
      if (!isTrap && this.pibt.fix(unit, to, directions[move])) continue;
      this.countUp(configuration, digit);
      return false;
    }
    this.countUp(configuration, constraints.length - 1);
    return this.pibt.complete(order);
  }

  /** Moves on to the next constraints that differ at or before this digit. */
  private countUp({ cells, order, constraints }: Configuration, last: number): void {
    let digit = last;
    while (digit !== NONE && ++constraints[digit] === this.choicesAt(cells[order[digit]]).count)
      digit--;
    constraints.fill(0, digit + 1);
    if (digit === NONE) constraints.push(0);
  }

  private choicesAt(cell: number): MoveList {
    this.problem.moves.listFrom(cell, this.choices).add(cell, NO_DIRECTION);
    return this.choices;
  }

  private configuration(
    source: Int32Array,
    parent: Configuration | undefined,
    twin: Configuration | undefined,
  ): Configuration {
    const { goals } = this.problem;
    const { seniority } = this;
    const cells = source.slice();
    const order = new Int32Array(cells.length);
    const before = parent?.order ?? seniority;
    let count = 0;
    for (let turn = 0; turn < before.length; turn++) {
      const unit = before[turn];
      if (cells[unit] !== goals[unit]) order[count++] = unit;
    }
    for (let turn = 0; turn < seniority.length; turn++) {
      const unit = seniority[turn];
      if (cells[unit] === goals[unit]) order[count++] = unit;
    }
    return { cells, order, parent, twin, constraints: [], shift: this.random.bits() >>> 2 };
  }

  private pathsTo(last: Configuration): Path[] {
    const ticks: Int32Array[] = [];
    for (let at: Configuration | undefined = last; at; at = at.parent) ticks.push(at.cells);
    ticks.reverse();
    return Array.from(last.cells, (goal, unit) => {
      let arrival = ticks.length - 1;
      while (arrival > 0 && ticks[arrival - 1][unit] === goal) arrival--;
      const path = new Int32Array(arrival + 1);
      for (let tick = 0; tick <= arrival; tick++) path[tick] = ticks[tick][unit];
      return path;
    });
  }
}

function hashOf(cells: Int32Array): number {
  let hash = 0;
  for (let unit = 0; unit < cells.length; unit++)
    hash = Math.imul(hash ^ (hash >>> 15) ^ cells[unit], 0x2c1b3c6d);
  return hash >> 2;
}
