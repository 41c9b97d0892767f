import { lowestBit, NO_DIRECTION } from '../../grid/map/directions.js';
import { Corridors, type Crowd, type Heading, isWide } from '../fleet/corridors.js';
import { Choices, MoveList } from '../fleet/move-list.js';
import { type Moves, NONE, type Others } from '../fleet/moves.js';
import type { Random } from '../fleet/random.js';
import type { Guide } from './guide.js';
import type { Problem } from './problem.js';

/** A longer chain of pushes fails, so that the call stack cannot overflow. */
const LONGEST_CHAIN = 1000;

// What a choice is worse by, where a detour of one step counts `STEP`.
const STEP = 256;
const WAITING = STEP;
const IN_THE_WAY = 112;
const ONTO_PARKED = 96;
const ONTO_OTHER = 16;
/** Up to this much is added at random, to break ties. */
const NOISE = 15;
/** Once in this many ticks units pay no heed to who stands where, which breaks endless dances. */
const CARELESS_ODDS = 20;
const WORST = 2 ** 29;
const NEVER = 2 ** 30 - 1;

const UNKNOWN = 0;
const WIDE = 1;
const NARROW = 2;

/**
 * Priority inheritance with backtracking (PIBT): from where all units are, finds where each is a
 * tick later. Each in turn takes its best move. If a unit stands there, that one moves first, and
 * if it cannot, the next best move is tried.
 */
export class Pibt implements Crowd, Others {
  /** By unit: the cell that it goes to, or `NONE` if that is still open. */
  readonly targets: Int32Array;
  private readonly moves: Moves;
  private readonly goals: Int32Array;
  private readonly guides: readonly Guide[];
  private readonly random: Random;
  private readonly corridors: Corridors;
  private readonly hasDiagonals: boolean;
  private readonly positions: Int32Array;
  /** By unit: what its guide says of its position. */
  private readonly bestSteps: Uint8Array;
  /** By cell: the unit that stands there, or `NONE`. */
  private readonly occupants: Int32Array;
  /** By cell: 1 if a unit goes there. */
  private readonly isClaimed: Uint8Array;
  /** By cell: `UNKNOWN`, `WIDE` or `NARROW`. */
  private readonly widths: Uint8Array;
  /** By the length of the chain of pushes. */
  private readonly choices: Choices[] = [];
  private readonly exits = new MoveList();
  private isCareless = false;

  constructor({ moves, starts, goals, guides }: Problem, random: Random) {
    const { cellCount } = moves.lattice;
    this.moves = moves;
    this.goals = goals;
    this.guides = guides;
    this.random = random;
    this.hasDiagonals = moves.hasDiagonals;
    this.positions = goals.slice();
    this.targets = starts.slice();
    this.bestSteps = new Uint8Array(starts.length);
    this.occupants = new Int32Array(cellCount).fill(NONE);
    this.isClaimed = new Uint8Array(cellCount);
    this.widths = new Uint8Array(cellCount);
    this.corridors = new Corridors(moves, this);
  }

  /** Starts a tick with the units on these cells. */
  begin(cells: Int32Array): void {
    const { positions, targets, occupants, isClaimed, bestSteps, guides } = this;
    for (let unit = 0; unit < positions.length; unit++) {
      occupants[positions[unit]] = NONE;
      if (targets[unit] !== NONE) isClaimed[targets[unit]] = 0;
    }
    // In a loop of their own, these reads from far apart in memory overlap.
    for (let unit = 0; unit < positions.length; unit++)
      if (cells[unit] !== positions[unit]) bestSteps[unit] = guides[unit].bestSteps(cells[unit]);
    this.isCareless = this.random.below(CARELESS_ODDS) === 0;
    positions.set(cells);
    targets.fill(NONE);
    for (let unit = 0; unit < positions.length; unit++) occupants[positions[unit]] = unit;
  }

  /** Fixes the move of a unit, unless that collides with those that are fixed already. */
  fix(unit: number, to: number, direction: number): boolean {
    if (!this.isClear(this.positions[unit], to, direction)) return false;
    this.claim(unit, to);
    return true;
  }

  /** Finds moves for all other units, in this order. False if a fixed move leaves one nowhere. */
  complete(order: Int32Array): boolean {
    const { positions, targets, goals, isClaimed } = this;
    for (let turn = 0; turn < order.length; turn++) {
      const unit = order[turn];
      if (targets[unit] !== NONE) continue;
      const cell = positions[unit];
      const mustLeave = isClaimed[cell] === 1;
      if (cell === goals[unit] && !mustLeave) this.claim(unit, cell);
      else if (!this.takeTurn(unit, NONE, 0) && mustLeave) return false;
    }
    return true;
  }

  /** Where the unit on a cell goes, or `NONE`. */
  leadsTo(cell: number): number {
    const unit = this.occupants[cell];
    return unit === NONE ? NONE : this.targets[unit];
  }

  isParkedAt(cell: number): boolean {
    const unit = this.occupants[cell];
    return unit !== NONE && this.goals[unit] === cell;
  }

  headingAt(cell: number, isAhead: boolean): Heading | undefined {
    const unit = this.occupants[cell];
    return unit === NONE || (isAhead && this.targets[unit] !== NONE)
      ? undefined
      : this.guides[unit];
  }

  /** Returns false if the unit has to stay for want of a choice. */
  private takeTurn(unit: number, pusher: number, depth: number): boolean {
    const from = this.positions[unit];
    if (depth < LONGEST_CHAIN) {
      // Most units can take one of their best steps, and need not weigh the rest.
      const direction = this.favouriteStep(unit, pusher);
      if (direction !== NONE) {
        const to = this.moves.neighbor(from, direction);
        const passer = this.findPasser(unit, to);
        if (passer !== NONE) return this.takeAny(unit, pusher, depth, passer);
        if (this.tryMove(unit, to, direction, depth)) return true;
      }
      return this.takeAny(unit, pusher, depth, NONE);
    }
    this.claim(unit, from);
    return false;
  }

  /** The direction of the best step that least troubles others, or `NONE` if it has none. */
  private favouriteStep(unit: number, pusher: number): number {
    const best = this.bestSteps[unit];
    if ((best & (best - 1)) === 0) return best === 0 ? NONE : lowestBit(best);
    const from = this.positions[unit];
    const wanted = pusher === NONE ? 0 : this.guides[pusher].bestSteps(from);
    let noise = this.random.bits();
    let favourite = NONE;
    for (let left = best, least = NEVER; left !== 0; left &= left - 1, noise >>= 4) {
      const direction = lowestBit(left);
      const to = this.moves.neighbor(from, direction);
      const score =
        this.trouble(to, direction, wanted) + (noise & NOISE) + this.isClaimed[to] * STEP;
      if (score >= least) continue;
      least = score;
      favourite = direction;
    }
    return favourite;
  }

  /** Tries every move, and the wait, best first. A unit with a passer tries the worst first. */
  private takeAny(unit: number, pusher: number, depth: number, passer: number): boolean {
    const from = this.positions[unit];
    const choices = (this.choices[depth] ??= new Choices());
    const { count, ends, directions } = this.moves.listFrom(from, choices);
    const { scores } = choices;
    const guide = this.guides[unit];
    const wanted = pusher === NONE ? 0 : this.guides[pusher].bestSteps(from);
    const sign = passer === NONE ? 1 : -1;
    for (let move = 0, noise = this.random.bits(); move < count; move++, noise >>= 4) {
      const to = ends[move];
      const detour = this.isClaimed[to] === 1 ? Infinity : guide.detour(from, to, directions[move]);
      const score =
        sign * Math.min(detour * STEP, WORST) + this.trouble(to, directions[move], wanted);
      scores[move] = detour === Infinity ? NEVER : (score | 0) + (noise & NOISE);
    }
    scores[count] = this.isClaimed[from] === 1 ? NEVER : sign * WAITING;
    choices.add(from, NO_DIRECTION);

    for (let move = choices.take(NEVER); move !== NONE; move = choices.take(NEVER)) {
      if (move === count) {
        this.claim(unit, from);
        return true;
      }
      if (!this.tryMove(unit, ends[move], directions[move], depth)) continue;
      if (passer !== NONE) this.draw(passer, from);
      return true;
    }
    this.claim(unit, from);
    return false;
  }

  /** How much a move troubles others. `wanted` is the set of steps that a pusher wants next. */
  private trouble(to: number, direction: number, wanted: number): number {
    const other = this.occupants[to];
    const inTheWay = ((wanted >> direction) & 1) * IN_THE_WAY;
    if (other === NONE || this.targets[other] !== NONE || this.isCareless) return inTheWay;
    return inTheWay + (this.goals[other] === to ? ONTO_PARKED : ONTO_OTHER);
  }

  /** Takes a move if it is clear, and whoever stands there can be pushed away. */
  private tryMove(unit: number, to: number, direction: number, depth: number): boolean {
    if (!this.fix(unit, to, direction)) return false;
    const other = this.occupants[to];
    return other === NONE || this.targets[other] !== NONE || this.takeTurn(other, unit, depth + 1);
  }

  /** The unit that this one has to let by, by backing out of a corridor; or else `NONE`. */
  private findPasser(unit: number, next: number): number {
    const { widths } = this;
    if (widths[next] === UNKNOWN) widths[next] = isWide(this.moves, next) ? WIDE : NARROW;
    if (widths[next] === WIDE) return NONE;
    const cell = this.corridors.findPasser(this.guides[unit], this.positions[unit], next);
    return cell === NONE ? NONE : this.occupants[cell];
  }

  /** Has a unit follow into the cell that another has just left, if it can. */
  private draw(unit: number, cell: number): void {
    if (this.targets[unit] !== NONE) return;
    const move = this.moves.listFrom(this.positions[unit], this.exits).indexOf(cell);
    if (move !== NONE) this.fix(unit, cell, this.exits.directions[move]);
  }

  private isClear(from: number, to: number, direction: number): boolean {
    if (this.isClaimed[to] === 1 || this.leadsTo(to) === from) return false;
    return !(this.hasDiagonals && this.moves.crosses(from, to, direction, this));
  }

  private claim(unit: number, cell: number): void {
    this.targets[unit] = cell;
    this.isClaimed[cell] = 1;
  }
}
