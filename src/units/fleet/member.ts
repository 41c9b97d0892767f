import { type Moves, NONE } from './moves.js';
import type { Order } from './order.js';
import type { Party } from './party.js';
import type { Route } from './route.js';

/**
 * What a unit is doing.
 *
 * - `'moving'`: it is on its way, or waits its turn.
 * - `'arrived'`: it stands at its goal, or in its place round it. A new unit has arrived.
 * - `'yielding'`: it had arrived, has stepped aside for another, and will go back.
 * - `'blocked'`: walls or other units keep it from its goal. It goes on by itself when it can.
 */
export type FleetStatus = 'moving' | 'arrived' | 'yielding' | 'blocked';

/** All that a fleet knows of one unit. */
export class Member {
  readonly id: number;
  /** Its number on the floor, which is used again once it is removed. */
  readonly seat: number;
  readonly moves: Moves;
  /** The same for members with one pathfinder. */
  readonly kind: number;
  position: number;
  status: FleetStatus = 'arrived';
  /** The cells under it. */
  readonly cells: number[];

  order: Order | undefined = undefined;
  /** Those of its order who go the same way, once that is known. */
  party: Party | undefined = undefined;
  /** The position that it has claimed to rest at, or `NONE` while it is far from its goal. */
  home = NONE;
  /** What it follows: its party's route, or its own to its home. */
  route: Route | undefined = undefined;
  /** Whether it has been at a home since its last order. */
  hasArrived = true;
  /** The last tick in which it was at its home. */
  homeAt = 0;

  /** The cost still to go by its route; `Infinity` if that is not known. */
  remaining = Infinity;
  /** The lowest `remaining` so far, and the edition of the route by which that was measured. */
  record = Infinity;
  edition = 0;
  /** The last tick in which it broke its record. */
  advancedAt = 0;
  /** The last tick in which it, or a unit that it waits for, is known to have got further. */
  hopefulAt = 0;
  /** How often it has broken its record, and stepped back to let a unit by, in this try. */
  streak = 0;
  backSteps = 0;
  /** How often it has given up. */
  failures = 0;
  /** The tick in which it gave up, or `NONE` while it is trying. */
  gaveUpAt = NONE;
  /** Units move in the order of their ranks, lowest first. */
  rank = 0;
  /** Taken off its rank, for having been cornered. */
  headStart = 0;
  /** Whether it has not advanced for a while. */
  isStalled = false;
  /** Whether nor has any that it waits for, so that it should try something else. */
  isJammed = false;

  /** Whether its move in this tick is decided, or is being decided. */
  hasHadTurn = false;
  /** Whether a push has failed to move it in this tick. It is not pushed twice. */
  isWedged = false;
  /** Where it moves in this tick, or `NONE`. */
  target = NONE;

  constructor(id: number, seat: number, moves: Moves, kind: number, position: number) {
    this.id = id;
    this.seat = seat;
    this.moves = moves;
    this.kind = kind;
    this.position = position;
    this.cells = moves.cover(position, []);
  }

  get isHome(): boolean {
    return this.position === this.home;
  }

  /** Whether it is trying to get somewhere. */
  get isActive(): boolean {
    return !this.isHome && this.gaveUpAt === NONE;
  }

  /** Whether both were sent to one goal. */
  isMateOf(other: Member): boolean {
    return this.order !== undefined && this.order.goal === other.order?.goal;
  }

  /** Begins a try, with its patience restored. */
  startTrying(tick: number): void {
    this.rest(tick);
    this.hopefulAt = tick;
  }

  /** Forgets the last try. */
  rest(tick: number): void {
    this.advancedAt = tick;
    this.streak = this.backSteps = this.headStart = 0;
    this.isStalled = this.isJammed = false;
    this.gaveUpAt = NONE;
    this.edition = 0;
  }

  /** A unit in a queue, or one that is pushed, stays patient while the other gets further. */
  takeHopeFrom(other: Member): void {
    this.hopefulAt = Math.max(this.hopefulAt, other.hopefulAt);
  }

  /** Takes up a route, with a fresh record. */
  follow(route: Route | undefined): void {
    this.route = route;
    this.remaining = this.record = Infinity;
    this.edition = 0;
  }
}
