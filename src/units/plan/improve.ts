import { MoveList } from '../fleet/move-list.js';
import { NONE } from '../fleet/moves.js';
import { Random } from '../fleet/random.js';
import type { Path, Problem } from './problem.js';
import { Sipp, type Trip } from './sipp.js';
import { firstAfter, STAY, ReservationTable, UNIT } from './reservation-table.js';

/** How many units are planned afresh together. */
const GROUP_SIZES = [2, 4, 8, 16];
/** The share of a tactic's record that is kept each time it is used. */
const MEMORY = 0.99;
/** How often a tactic is picked at random, and not for its record. */
const CURIOSITY = 0.15;
/** How many walks may look for units that are in the way. */
const WALKS = 10;

/** A way to choose a group, with what it has gained of late and the search that this took. */
interface Tactic {
  readonly gather: (group: Set<number>, size: number) => void;
  readonly size: number;
  gain: number;
  effort: number;
}

/**
 * Large neighbourhood search: takes the paths of a few units out of a plan, finds each a new one
 * among all the rest, and keeps these if they are no dearer together and arrive no later in sum.
 */
export class Improver {
  private readonly problem: Problem;
  private readonly trips: Trip[];
  private readonly reservations: ReservationTable;
  private readonly sipp: Sipp;
  private readonly random = new Random();
  private readonly exits = new MoveList();
  private readonly tactics: Tactic[];
  private totalDelay = 0;

  constructor(problem: Problem, paths: readonly Path[]) {
    this.problem = problem;
    this.reservations = new ReservationTable(problem.moves.lattice.cellCount);
    this.sipp = new Sipp(problem, this.reservations);
    this.trips = paths.map((path, unit) => ({ path, delay: this.delayOf(unit, path) }));
    const gatherers = [
      this.gatherInTheWay.bind(this),
      this.gatherAtOnePlace.bind(this),
      this.gatherAny.bind(this),
    ];
    this.tactics = gatherers.flatMap((gather) =>
      GROUP_SIZES.map((size) => ({ gather, size, gain: 1, effort: 1 })),
    );
  }

  /** The best paths found by `deadline`, which is by `performance.now`. */
  improve(deadline: number): Path[] {
    const { sipp, trips } = this;
    for (let unit = 0; unit < trips.length && performance.now() < deadline; unit++) {
      this.reservations.add(unit, trips[unit].path);
      this.totalDelay += trips[unit].delay;
    }
    while (this.totalDelay > 1e-6 && performance.now() < deadline) {
      const tactic = this.pickTactic();
      const group = new Set<number>();
      tactic.gather(group, Math.min(tactic.size, trips.length));
      const before = sipp.effort;
      const gain = this.replan(this.random.shuffle([...group]), deadline);
      const upkeep = [...group].reduce((sum, unit) => sum + trips[unit].path.length, 0);
      tactic.gain = tactic.gain * MEMORY + gain;
      tactic.effort = tactic.effort * MEMORY + (sipp.effort - before) + upkeep;
      this.totalDelay -= gain;
    }
    return trips.map(({ path }) => path);
  }

  /** Returns the delay that is saved. */
  private replan(group: number[], deadline: number): number {
    const { reservations, trips } = this;
    let spareDelay = 0;
    let spareTicks = 0;
    for (const unit of group) {
      reservations.remove(trips[unit].path);
      spareDelay += trips[unit].delay;
      spareTicks += trips[unit].path.length;
    }
    const fresh: Trip[] = [];
    for (const unit of group) {
      const trip = performance.now() < deadline ? this.sipp.find(unit, spareDelay) : undefined;
      if (trip === undefined) break;
      reservations.add(unit, trip.path);
      fresh.push(trip);
      spareDelay -= trip.delay;
      spareTicks -= trip.path.length;
    }
    if (fresh.length === group.length && spareTicks >= 0) {
      group.forEach((unit, index) => (trips[unit] = fresh[index]));
      return spareDelay;
    }
    for (const { path } of fresh) reservations.remove(path);
    for (const unit of group) reservations.add(unit, trips[unit].path);
    return 0;
  }

  private pickTactic(): Tactic {
    const { tactics, random } = this;
    if (random.fraction() < CURIOSITY) return tactics[random.below(tactics.length)];
    return tactics.reduce((best, next) =>
      next.gain / next.effort > best.gain / best.effort ? next : best,
    );
  }

  /** A unit at random, the likelier the more it is delayed. */
  private pickDelayed(): number {
    let left = this.random.fraction() * this.totalDelay;
    return Math.max(
      this.trips.findIndex(({ delay }) => (left -= delay) < 0),
      0,
    );
  }

  /** A delayed unit, and those that it would meet on cheaper ways than its own. */
  private gatherInTheWay(group: Set<number>, size: number): void {
    group.add(this.pickDelayed());
    for (let walk = 0; walk < WALKS && group.size < size; walk++) {
      const unit = [...group][this.random.below(group.size)];
      this.walk(unit, group, size);
    }
  }

  /** Walks at random towards a unit's goal from some tick of its path, and notes whom it meets. */
  private walk(unit: number, group: Set<number>, size: number): void {
    const { reservations, random } = this;
    const table = this.problem.tables[unit];
    const { path } = this.trips[unit];
    const meet = (other: number): unknown =>
      other !== NONE && group.size < size && group.add(other);
    let tick = random.fraction() < 0.3 ? 0 : random.below(path.length);
    for (let cell = path[tick]; cell !== table.goal && group.size < size; tick++) {
      const { count, ends } = this.problem.moves.listFrom(cell, this.exits);
      let move = random.below(count);
      while (!table.isOnward(cell, ends[move])) move = (move + 1) % count;
      meet(reservations.unitAt(ends[move], tick + 1));
      if (reservations.exitAt(ends[move], tick) === cell) meet(reservations.unitAt(cell, tick + 1));
      cell = ends[move];
    }
    // Those who pass over its goal later keep it from staying there.
    const stays = reservations.staysAt(table.goal);
    for (let stay = stays.length - STAY; stay >= firstAfter(stays, tick); stay -= STAY)
      meet(stays[stay + UNIT]);
  }

  /** Units that pass one cell of a delayed unit's path at about the same time. */
  private gatherAtOnePlace(group: Set<number>, size: number): void {
    const { path } = this.trips[this.pickDelayed()];
    const tick = this.random.below(path.length);
    const stays = this.reservations.staysAt(path[tick]);
    const first = Math.max(firstAfter(stays, tick) - STAY * (1 + (size >> 1)), 0);
    for (let stay = first; stay < stays.length && group.size < size; stay += STAY)
      group.add(stays[stay + UNIT]);
  }

  private gatherAny(group: Set<number>, size: number): void {
    for (let draw = 0; draw < size; draw++)
      group.add(draw & 1 ? this.random.below(this.trips.length) : this.pickDelayed());
  }

  private delayOf(unit: number, path: Path): number {
    const { moves, tables } = this.problem;
    if (moves.hasOneCost) return path.length - 1 - tables[unit].fewestTicks;
    let delay = 0;
    for (let tick = 1; tick < path.length; tick++) {
      const [from, to] = [path[tick - 1], path[tick]];
      const { count, ends, directions } = moves.listFrom(from, this.exits);
      let least = from === to ? 1 : Infinity;
      for (let move = 0; move < count; move++)
        if (ends[move] === to)
          least = Math.min(least, tables[unit].detour(from, to, directions[move]));
      delay += least;
    }
    return delay;
  }
}
