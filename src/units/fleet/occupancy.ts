import type { Penalty } from './distance-table.js';
import { type Moves, NONE } from './moves.js';
import type { Walker } from './walker.js';

// How many steps a unit goes out of its way so as not to meet another.
/** Any, if it has had to queue. */
const QUEUING = 0.7;
/** One that rests, or is stuck. */
const RESTING = 2;
/** The same if one of the two is large, since those are hard to push. */
const LARGE = 6;
/** One that it would overtake. */
const SLOWER = 4;
/** One that holds. */
export const HOLDING = 1e7;
/** The first two are this many times as many for each time that it has given up. */
const RISES = [1, 8, 64, 512];
/** A unit is slower than another if its steps take this many times as long. */
const SLOWNESS = 1.15;

/** Who stands on each cell, who has just left it, and whose home it is. The tables hold seats. */
export class Occupancy {
  readonly occupants: Int32Array;
  readonly bySeat: Walker[] = [];
  holderCount = 0;
  private readonly owners: Int32Array;
  /** They count only while that unit's step lasts. */
  private readonly leavers: Int32Array;
  private readonly freeSeats: number[] = [];

  constructor(cellCount: number) {
    this.occupants = new Int32Array(cellCount).fill(NONE);
    this.owners = this.occupants.slice();
    this.leavers = this.occupants.slice();
  }

  /** A seat for a new unit. */
  takeSeat(): number {
    return this.freeSeats.pop() ?? this.bySeat.length;
  }

  /** Puts a unit on the map, with its home. */
  enter(walker: Walker): void {
    const later =
      walker.previous === NONE ? undefined : this.leaverOf(walker.previous, walker.readyAt);
    this.bySeat[walker.seat] = walker;
    this.setDown(walker);
    // Several of an unpacked fleet may last have left one position.
    if (later) this.setDown(later);
    mark(this.owners, walker.moves, walker.home, walker.seat);
  }

  leave(walker: Walker): void {
    this.setHome(walker, NONE);
    this.lift(walker);
    this.freeSeats.push(walker.seat);
  }

  /** Takes a unit off its cells, before it moves. */
  lift({ moves, position, previous, seat }: Walker): void {
    mark(this.occupants, moves, position, NONE);
    if (this.leavers[previous] === seat) this.leavers[previous] = NONE;
  }

  setDown({ moves, position, previous, seat }: Walker): void {
    mark(this.occupants, moves, position, seat);
    if (previous !== NONE) this.leavers[previous] = seat;
  }

  occupantOf(cell: number): Walker | undefined {
    return this.at(this.occupants, cell);
  }

  ownerOf(cell: number): Walker | undefined {
    return this.at(this.owners, cell);
  }

  /** The unit whose step off a position is still under way after a tick. */
  leaverOf(position: number, tick: number): Walker | undefined {
    const leaver = this.at(this.leavers, position);
    return leaver && leaver.readyAt > tick ? leaver : undefined;
  }

  /** Whether a unit could rest at `position` without being on the home of any but `owner`. */
  isUnclaimed(moves: Moves, position: number, owner?: Walker): boolean {
    for (let part = 0; part < moves.area; part++) {
      const seat = this.owners[moves.cellUnder(position, part)];
      if (seat !== NONE && seat !== owner?.seat) return false;
    }
    return true;
  }

  /** Gives a unit an unclaimed home, or `NONE`, in place of the one that it had. */
  setHome(walker: Walker, home: number): void {
    mark(this.owners, walker.moves, walker.home, NONE);
    mark(this.owners, walker.moves, (walker.home = home), walker.seat);
  }

  /** Whether a unit that holds keeps one with these moves from a position. */
  isHeld(moves: Moves, position: number): boolean {
    if (this.holderCount === 0) return false;
    for (let part = 0; part < moves.area; part++)
      if (this.occupantOf(moves.cellUnder(position, part))?.isHolding) return true;
    return false;
  }

  /** Whether any other unit keeps one from a position. */
  isTaken(walker: Walker, position: number): boolean {
    return this.stepsToAvoid(walker, position, 1) > 0;
  }

  /** The same as `isHeld` for any position of a way, short of its end. */
  isAnyHeld(moves: Moves, way: readonly number[]): boolean {
    return way.some((position, index) => index < way.length - 1 && this.isHeld(moves, position));
  }

  /** Whether a unit should overtake the one that is on a position, or is leaving it. */
  isSlowAt(walker: Walker, position: number, tick: number): boolean {
    const other = this.occupantOf(position) ?? this.leaverOf(position, tick);
    if (!other || other.speed >= walker.speed || !other.isActive) return false;
    const cost = walker.moves.costInto(position);
    return other.ticksFor(cost) > SLOWNESS * walker.ticksFor(cost);
  }

  /** What passing over others costs a unit. Given a tick, those that move in it count too. */
  penaltyFor(walker: Walker, tick?: number): Penalty {
    const { moves } = walker;
    const least = tick !== undefined && walker.isQueuing(tick) ? QUEUING : 0;
    return (position) => {
      const isSlow = tick !== undefined && this.isSlowAt(walker, position, tick);
      const steps = Math.max(this.stepsToAvoid(walker, position, least), isSlow ? SLOWER : 0);
      return steps && steps * moves.costInto(position);
    };
  }

  /** The same for those alone that hold. */
  holdsFor(moves: Moves): Penalty {
    return (position) => (this.isHeld(moves, position) ? HOLDING * moves.costInto(position) : 0);
  }

  /** How far a unit goes out of its way to avoid those under a position: `least` if they move. */
  stepsToAvoid(walker: Walker, position: number, least = 0): number {
    const { moves } = walker;
    let steps = 0;
    for (let part = 0; part < moves.area; part++) {
      const other = this.occupantOf(moves.cellUnder(position, part));
      if (other && other !== walker) steps = Math.max(steps, least, stepsRound(other, walker));
    }
    return steps;
  }

  private at(table: Int32Array, cell: number): Walker | undefined {
    return table[cell] === NONE ? undefined : this.bySeat[table[cell]];
  }
}

function stepsRound(other: Walker, walker: Walker): number {
  if (other.isHolding) return HOLDING;
  // Two that have failed to get past each other are both in the way, also while they try again.
  if (other.isActive && (other.failures < 2 || walker.failures < 2)) return 0;
  // Mates of one kind change places at no cost, and a group's route ends among its own.
  if (other.isMateOf(walker) && (other.moves === walker.moves || walker.home === NONE)) return 0;
  const steps = other.moves.isOneCell && walker.moves.isOneCell ? RESTING : LARGE;
  return steps * RISES[Math.min(walker.failures, RISES.length - 1)];
}

function mark(table: Int32Array, moves: Moves, position: number, seat: number): void {
  if (position === NONE) return;
  for (let part = 0; part < moves.area; part++) table[moves.cellUnder(position, part)] = seat;
}
