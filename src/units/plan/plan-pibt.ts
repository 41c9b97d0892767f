import { lowestBit } from '../../grid/map/directions.js';
import { type Heading, isWide } from '../fleet/corridors.js';
import type { Choices } from '../fleet/move-list.js';
import { type Moves, NONE } from '../fleet/moves.js';
import { Pibt } from '../fleet/pibt.js';
import type { Random } from '../fleet/random.js';
import type { Distances } from './distances.js';
import type { Problem } from './problem.js';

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

/** What the units of a plan like: steps that their tables call best, and that trouble nobody. */
export class PlanPibt extends Pibt {
  private readonly moves: Moves;
  private readonly goals: Int32Array;
  private readonly tables: readonly Distances[];
  private readonly rotations: boolean;
  /** By unit: what its table says of its position. */
  private readonly bestSteps: Uint8Array;
  /** By cell: `UNKNOWN`, `WIDE` or `NARROW`. */
  private readonly widths: Uint8Array;
  private isCareless = false;

  constructor(
    { moves, goals, tables, rotations }: Problem,
    private readonly random: Random,
  ) {
    super(new Int32Array(moves.lattice.cellCount).fill(NONE), goals.length);
    this.moves = moves;
    this.goals = goals;
    this.tables = tables;
    this.rotations = rotations;
    this.positions.set(goals);
    this.bestSteps = new Uint8Array(goals.length);
    this.widths = new Uint8Array(moves.lattice.cellCount);
  }

  /** Starts a tick with the units on these cells. */
  begin(cells: Int32Array): void {
    const { positions, targets, occupants, isClaimed, bestSteps, tables } = this;
    for (let unit = 0; unit < positions.length; unit++) {
      occupants[positions[unit]] = NONE;
      if (targets[unit] !== NONE) isClaimed[targets[unit]] = 0;
    }
    // In a loop of their own, these reads from far apart in memory overlap.
    for (let unit = 0; unit < positions.length; unit++)
      if (cells[unit] !== positions[unit]) bestSteps[unit] = tables[unit].bestSteps(cells[unit]);
    this.isCareless = this.random.below(CARELESS_ODDS) === 0;
    positions.set(cells);
    targets.fill(NONE);
    for (let unit = 0; unit < positions.length; unit++) occupants[positions[unit]] = unit;
  }

  /** Finds moves for all other units, in this order. False if a fixed move leaves one nowhere. */
  complete(order: Int32Array): boolean {
    const { positions, targets, goals, isClaimed } = this;
    for (let turn = 0; turn < order.length; turn++) {
      const unit = order[turn];
      if (targets[unit] !== NONE) continue;
      const cell = positions[unit];
      const mustLeave = isClaimed[cell] === 1;
      if (cell === goals[unit] && !mustLeave) targets[unit] = cell;
      else if (!this.takeTurn(unit, NONE, 0) && mustLeave) return false;
    }
    return true;
  }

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
    const isThere = unit !== NONE && !(isAhead && this.targets[unit] !== NONE);
    return isThere ? this.tables[unit] : undefined;
  }

  protected movesOf(): Moves {
    return this.moves;
  }

  protected mayFollow(unit: number, other: number): boolean {
    const from = this.positions[unit];
    let cell = this.targets[other];
    if (cell === this.positions[other]) return false;
    // Only a unit that is followed itself can close a ring.
    if (!this.rotations && this.isClaimed[from] === 1)
      while (cell !== NONE && cell !== from) cell = this.leadsTo(cell);
    return cell !== from;
  }

  protected favouriteStep(unit: number, pusher: number): number {
    const best = this.bestSteps[unit];
    if ((best & (best - 1)) === 0) return best === 0 ? NONE : lowestBit(best);
    const from = this.positions[unit];
    const wanted = pusher === NONE ? 0 : this.tables[pusher].bestSteps(from);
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

  protected headingInto(unit: number, to: number): Heading | undefined {
    const { widths } = this;
    if (widths[to] === UNKNOWN) widths[to] = isWide(this.moves, to) ? WIDE : NARROW;
    return widths[to] === WIDE ? undefined : this.tables[unit];
  }

  protected isPlainStep(): boolean {
    return true;
  }

  protected score(unit: number, pusher: number, choices: Choices, backsOut: boolean): number {
    const { count, ends, directions, scores } = choices;
    const from = this.positions[unit];
    const table = this.tables[unit];
    const wanted = pusher === NONE ? 0 : this.tables[pusher].bestSteps(from);
    const sign = backsOut ? -1 : 1;
    for (let move = 0, noise = this.random.bits(); move < count; move++, noise >>= 4) {
      const to = ends[move];
      const detour = this.isClaimed[to] === 1 ? Infinity : table.detour(from, to, directions[move]);
      const score =
        sign * Math.min(detour * STEP, WORST) + this.trouble(to, directions[move], wanted);
      scores[move] = detour === Infinity ? NEVER : (score | 0) + (noise & NOISE);
    }
    return this.isClaimed[from] === 1 ? NEVER : sign * WAITING + 1;
  }

  /** How much a move troubles others. `wanted` is the set of steps that a pusher wants next. */
  private trouble(to: number, direction: number, wanted: number): number {
    const other = this.occupants[to];
    const inTheWay = ((wanted >> direction) & 1) * IN_THE_WAY;
    if (other === NONE) return inTheWay;
    if (this.targets[other] === to) return STEP;
    if (this.targets[other] !== NONE || this.isCareless) return inTheWay;
    return inTheWay + (this.goals[other] === to ? ONTO_PARKED : ONTO_OTHER);
  }
}
