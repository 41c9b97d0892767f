import { grown } from '../../search/arrays.js';
import type { Clock } from './clock.js';
import { type Heading, isWide } from './corridors.js';
import type { Choices } from './move-list.js';
import { type Moves, NONE } from './moves.js';
import type { Occupancy } from './occupancy.js';
import { Pibt } from './pibt.js';
import { amendPath, NO_WAY_BACK, scoreMoves, WAITING } from './preferences.js';
import { hope, noteStep } from './progress.js';
import { Random } from './random.js';
import type { Walker } from './walker.js';

// What a choice is worse by for the sake of others, in steps.
const PUSHING = 0.3;
const PUSHING_THE_RESTING = 0.7;
const LEADING_THE_WAY = 0.5;
const STAYING_IN_THE_WAY = 2.5;
const EACH_CELL_IN_THE_WAY = 0.5;
/** A unit that is jammed takes a move that is up to this much worse than a wait. */
const RESTLESSNESS = 3;
/** Up to this much is added at random for a unit that is jammed or pushed. */
const NOISE = 0.2;
const SHOVE_CHANCE = 0.5;
/** Times that differ by less than this are equal but for rounding. */
const MOMENT = 1e-9;

/**
 * Moves live units by PIBT. A unit may cover many cells, and so push many others. None enters the
 * cells of one that is still deciding, so a unit that finds no move can always stay.
 */
export class LivePibt extends Pibt {
  readonly random = new Random();
  private readonly walkers: readonly Walker[];
  private movers: Walker[] = [];
  /** All who have had a turn in this tick. */
  private readonly asked: Walker[] = [];

  constructor(
    private readonly clock: Clock,
    private readonly occupancy: Occupancy,
  ) {
    super(occupancy.occupants, 0);
    this.walkers = occupancy.bySeat;
  }

  /** Makes room for a new unit. */
  admit({ seat, position }: Walker): void {
    if (seat === this.positions.length) {
      this.positions = grown(this.positions, 2 * seat + 1);
      this.targets = grown(this.targets, 2 * seat + 1).fill(NONE);
    }
    this.positions[seat] = position;
  }

  /** Gives these units their turns, in order, and begins the steps. Returns who moved. */
  advance(ready: readonly Walker[]): Walker[] {
    const { targets, occupancy } = this;
    const movers: Walker[] = (this.movers = []);
    for (const { seat } of ready) if (targets[seat] === NONE) this.takeTurn(seat, NONE, 0);
    for (const walker of movers) amendPath(walker, targets[walker.seat], occupancy);
    for (const walker of movers) occupancy.lift(walker);
    for (const walker of movers) this.beginStep(walker, targets[walker.seat]);
    for (const walker of movers) targets[walker.seat] = NONE;
    for (const walker of this.asked.splice(0)) {
      targets[walker.seat] = NONE;
      if (walker.isHeldUp && walker.readyAt < this.clock.tick) walker.grace++;
      walker.isWedged = walker.isHeldUp = false;
    }
    return movers;
  }

  leadsTo(cell: number): number {
    const other = this.occupancy.occupantOf(cell);
    const target = other ? this.targets[other.seat] : NONE;
    if (!other || target === NONE || target === other.position)
      return this.occupancy.leaverOf(cell, this.clock.tick - 1)?.position ?? NONE;
    const { moves, position } = other;
    return moves.isOneCell
      ? target
      : moves.cellUnder(target, moves.cellsUnder(position).indexOf(cell));
  }

  isParkedAt(cell: number): boolean {
    return this.occupancy.occupantOf(cell)?.isHome ?? false;
  }

  headingAt(cell: number, isAhead: boolean, seat: number): Heading | undefined {
    const walker = this.walkers[seat];
    const other = this.occupancy.occupantOf(cell);
    if (!other?.moves.isOneCell || other.isHolding) return undefined;
    // Mates exchange homes where they would have to change places.
    if (other.isMateOf(walker) && other.moves === walker.moves) return undefined;
    if (isAhead && this.targets[other.seat] !== NONE && this.isLeaving(other.seat))
      return undefined;
    if (other.isActive && other.next !== NONE) return other;
    // Wherever a unit at rest is pushed, it wants to come back.
    return isAhead ? { goal: cell, isOnward: (from) => from !== cell } : undefined;
  }

  protected movesOf(seat: number): Moves {
    return this.walkers[seat].moves;
  }

  protected mayFollow(seat: number, otherSeat: number): boolean {
    const other = this.walkers[otherSeat];
    const walker = this.walkers[seat];
    hope(walker, other.hopefulAt);
    walker.isHeldUp ||= other.readyAt >= this.clock.tick;
    if (this.targets[otherSeat] !== NONE) return !other.isDeciding && this.isLeaving(otherSeat);
    return !other.isWedged && !other.isHolding && other.readyAt < this.clock.tick;
  }

  protected favouriteStep(seat: number): number {
    const { moves, position, next, isActive } = this.walkers[seat];
    return isActive && next !== NONE ? moves.directionOf(position, next) : NONE;
  }

  protected headingInto(seat: number, to: number): Heading | undefined {
    const walker = this.walkers[seat];
    return walker.moves.isOneCell && !isWide(walker.moves, to) ? walker : undefined;
  }

  /** In most turns the way is free, or the one ahead is going on too. */
  protected isPlainStep(seat: number, to: number): boolean {
    const walker = this.walkers[seat];
    const { moves } = walker;
    if (walker.isJammed || walker.isShoving) return false;
    for (let part = 0; part < moves.area; part++) {
      const other = this.occupancy.occupantOf(moves.cellUnder(to, part));
      if (
        other &&
        other !== walker &&
        this.targets[other.seat] === NONE &&
        !isGoingOn(other, walker)
      )
        return false;
    }
    return true;
  }

  protected score(seat: number, pusherSeat: number, choices: Choices, backsOut: boolean): number {
    const walker = this.walkers[seat];
    const pusher = pusherSeat === NONE ? undefined : this.walkers[pusherSeat];
    const { count, ends, directions, scores } = choices;
    const limit = this.limitFor(walker, pusher);
    const wanted = pusher ? this.wantedBy(pusher) : [];
    const shove = pusher?.isShoving
      ? pusher.moves.directionOf(pusher.position, this.targets[pusherSeat])
      : NONE;
    const noise = pusher || walker.isJammed ? NOISE : 0;
    const isTaken = (position: number): boolean => this.isClaimed[position] === 1;
    scoreMoves(walker, choices, this.occupancy, isTaken);
    for (let move = 0; move < count; move++) {
      if (backsOut && scores[move] < NO_WAY_BACK) scores[move] *= -1;
      if (scores[move] >= limit) continue;
      scores[move] += this.trouble(walker, ends[move], scores[move], wanted);
      if (noise > 0) scores[move] += noise * this.random.fraction();
      if (directions[move] === shove) scores[move] = -Infinity;
    }
    return limit;
  }

  protected override takeTurn(seat: number, pusherSeat: number, depth: number): boolean {
    const walker = this.walkers[seat];
    const pusher = pusherSeat === NONE ? undefined : this.walkers[pusherSeat];
    if (pusher) hope(walker, pusher.hopefulAt);
    // Large units lock in an arch before a door, where each one's own choice blocks another's.
    // Moving as one block always fits together.
    walker.isShoving =
      pusher?.isShoving ??
      (!walker.moves.isOneCell && walker.isStalled && this.random.fraction() < SHOVE_CHANCE);
    const hasMoved = super.takeTurn(seat, pusherSeat, depth);
    const { isShoving } = walker;
    walker.isShoving = false;
    if (hasMoved) return true;
    this.asked.push(walker);
    // One that cannot clear these cells may well move elsewhere. One that merely waits, or could
    // not shove its way on, may yet be pushed.
    this.targets[seat] = NONE;
    walker.isWedged ||= pusher !== undefined;
    // A unit that is cornered by one that has failed before goes first, and pushes its way out.
    if (
      pusher &&
      pusher.failures > 0 &&
      walker.isActive &&
      walker.isJammed &&
      walker.rank >= pusher.rank
    )
      walker.headStart += walker.rank - pusher.rank + 1;
    if (!pusher && !isShoving) this.targets[seat] = walker.position;
    return false;
  }

  protected override tryMove(seat: number, to: number, direction: number, depth: number): boolean {
    const walker = this.walkers[seat];
    walker.isDeciding = true;
    const hasMoved = super.tryMove(seat, to, direction, depth);
    walker.isDeciding = false;
    if (hasMoved) this.movers.push(walker);
    return hasMoved;
  }

  protected override draw(seat: number, cell: number, depth: number): void {
    if (this.walkers[seat].readyAt >= this.clock.tick) return;
    super.draw(seat, cell, depth);
    hope(this.occupancy.occupantOf(cell)!, this.walkers[seat].hopefulAt);
  }

  /** The score from which a unit would rather stay where it is. */
  private limitFor(walker: Walker, pusher: Walker | undefined): number {
    if (pusher) return pusher.isJammed ? Infinity : NO_WAY_BACK;
    if (walker.isJammed) return WAITING + RESTLESSNESS * this.random.fraction();
    const ahead = this.occupancy.occupantOf(walker.next);
    const isInStep = ahead && ahead.readyAt >= this.clock.tick && ahead.speed >= walker.speed;
    // It does not swerve for one that is as fast, and is only in the middle of a step.
    return isInStep && isGoingOn(ahead, walker) ? PUSHING : WAITING;
  }

  /** The cells that a pusher will want in the tick after this. */
  private wantedBy({ moves, seat, path, next }: Walker): number[] {
    const target = this.targets[seat];
    return moves.cellsUnder((target === next && path.at(-2)) || target);
  }

  /** What a move is worse by for pushing others, or for ending on the cells that a pusher wants. */
  private trouble(walker: Walker, to: number, score: number, wanted: readonly number[]): number {
    const { moves } = walker;
    let pushing = 0;
    let inTheWay = 0;
    for (let part = 0; part < moves.area; part++) {
      const cell = moves.cellUnder(to, part);
      const other = this.occupancy.occupantOf(cell);
      if (wanted.includes(cell)) inTheWay++;
      if (other && other !== walker && this.targets[other.seat] === NONE)
        pushing = Math.max(pushing, other.isActive ? PUSHING : PUSHING_THE_RESTING);
    }
    if (inTheWay === 0) return pushing;
    // A unit that is going the pusher's way need not let it overtake.
    if (score >= 0 && score < WAITING) return pushing + LEADING_THE_WAY;
    return pushing + STAYING_IN_THE_WAY + inTheWay * EACH_CELL_IN_THE_WAY;
  }

  private beginStep(walker: Walker, target: number): void {
    const { occupancy, clock } = this;
    const { moves, position } = walker;
    this.claim(moves, target, 0);
    walker.isHeldUp = false;
    walker.leftAt = Math.max(walker.readyAt, clock.tick - 1);
    const ticks =
      walker.speed === Infinity ? 1 : walker.ticksFor(moves.costOfMove(position, target));
    // It gets there no sooner than the one before it has left.
    const end = Math.max(
      walker.leftAt + ticks,
      occupancy.leaverOf(target, clock.tick)?.readyAt ?? 0,
    );
    walker.readyAt = Math.abs(end - Math.round(end)) < MOMENT ? Math.round(end) : end;
    walker.previous = position;
    walker.position = this.positions[walker.seat] = target;
    occupancy.setDown(walker);
    noteStep(walker, clock);
  }
}

/** Whether a unit is on its way, and not towards one that comes up to it. */
function isGoingOn(ahead: Walker, behind: Walker): boolean {
  return (
    ahead.isActive && !ahead.isStalled && ahead.next !== NONE && ahead.next !== behind.position
  );
}
