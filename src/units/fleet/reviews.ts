import type { Order } from '../orders/order.js';
import type { Clock } from './clock.js';
import { destinationOf, forgetDestinations } from './destination.js';
import type { Edits } from './edits.js';
import type { Homes } from './homes.js';
import { type Moves, NONE } from './moves.js';
import type { Occupancy } from './occupancy.js';
import { isComplete, startTrying, TRIES } from './progress.js';
import { LEG } from './route.js';
import type { Routing } from './routing.js';
import type { Steering } from './steering.js';
import type { Walker } from './walker.js';

/** However busy a fleet is, a doubt is resolved once in this many ticks. */
const DOUBT_TICKS = 4;

/** Keeps the homes of units true to their orders, while walls, goals and other units move. */
export class Reviews {
  constructor(
    private readonly clock: Clock,
    private readonly occupancy: Occupancy,
    private readonly routing: Routing,
    private readonly steering: Steering,
    private readonly homes: Homes,
  ) {}

  /** Does what edits call for at once, and puts a unit in doubt if the rest takes a search. */
  afterEdits(walker: Walker, edits: Edits): void {
    const { moves, position, home, aim, order } = walker;
    if (edits.areNear(position, moves.span)) walker.isWalledIn = !moves.isOpen(position);
    if (walker.isCutOff) walker.isInDoubt ||= this.clock.openedAt === this.clock.version;
    const gap = order && home !== NONE ? moves.length(home, aim) : 0;
    if (!edits.areNear(order ? aim : home, gap + (order?.within ?? 0) + moves.span + LEG)) return;
    forgetDestinations(walker);
    this.review(walker, false);
    // It may have been parted from the goal that it rests beside.
    walker.isInDoubt ||= gap > 0;
  }

  /** After an edit, or a move of its goal: evicts a unit whose home no longer suits it. */
  review(walker: Walker, hasGoalMoved: boolean): void {
    const { moves, order, home, aim } = walker;
    if (home === NONE || walker.isWalledIn) return;
    if (moves.isOpen(home)) {
      if (!order || (home === aim && order.isToPoint)) return;
      const isAccepted = destinationOf(walker).accepts(home);
      const isAsBefore =
        !hasGoalMoved && moves.isOpen(walker.end) && (walker.fallsShort || !order.touch);
      if (isAccepted ? !walker.fallsShort : isAsBefore) return;
    }
    this.homes.evict(walker);
  }

  /** Takes the units that are in doubt by turns, as far as there is work to spare. */
  resolveDoubts(doubters: readonly Walker[]): void {
    const { clock } = this;
    const first = Math.floor(clock.tick / DOUBT_TICKS);
    for (let turn = 0; turn < doubters.length; turn++) {
      if (clock.savings <= 0 && (turn > 0 || clock.tick % DOUBT_TICKS > 0)) break;
      const walker = doubters[(first + turn) % doubters.length];
      if (walker.isInDoubt) this.resolveDoubt(walker);
    }
  }

  /** Finds out whether walls keep a unit from its goal as they did, and has it start over if not. */
  private resolveDoubt(walker: Walker): void {
    const { moves, order, route, home } = walker;
    walker.isInDoubt = false;
    if (!order || walker.isWalledIn) return;
    if (route && (route.isShut || home === NONE)) route.isBroken = true;
    if (route?.isShut || home === NONE) return;
    const destination = destinationOf(walker);
    const { end, isCutOff } = this.routing.wayFor(walker);
    const isNearer = isCutOff && destination.gapAt(end) < destination.gapAt(walker.end);
    const isChanged = isNearer || isCutOff !== walker.isCutOff;
    if (isChanged) this.homes.evict(walker);
    if (!isCutOff || !moves.isTwoWay) return;
    // One search answers for all of the group that are shut in together.
    const sectors = this.routing.kinds.sectorsOf(moves);
    for (const mate of order.members) {
      if (!mate.isInDoubt || mate.moves !== moves || mate.end !== walker.end || !mate.isHome)
        continue;
      if (mate.isWalledIn || !sectors.hasReached(mate.position)) continue;
      mate.isInDoubt = false;
      if (isChanged) this.homes.evict(mate);
    }
  }

  /** Where a goal has come free, has those that rest short of it move up. */
  fillVacancies(walkers: readonly Walker[]): void {
    if (!this.homes.hasVacancy) return;
    const orders = new Set<Order<Walker>>();
    for (const walker of walkers) if (this.mayMoveUp(walker)) orders.add(walker.order!);
    const complete = [...orders].filter(isComplete);
    for (const { members } of complete) this.moveUp([...members]);
    this.homes.hasVacancy = complete.length < orders.size;
  }

  /**
   * Sends on a unit that has given up, or made do with less, if a way is free of all other units.
   * Jams end in too many ways to hear of each, so this goes by what is on the map.
   */
  takeFreeWay(walker: Walker): boolean {
    const { clock, homes } = this;
    const { isHome, home, order } = walker;
    if (walker.isActive || walker.isCutOff || walker.isWalledIn) return false;
    if (walker.freedAt === clock.changedAt || walker.readyAt > clock.tick) return false;
    if (isHome ? !order || destinationOf(walker).accepts(home) : walker.failures < TRIES)
      return false;
    const ends = order ? this.freeEnds(walker) : [];
    if (ends.length === 0 && home !== NONE && !this.occupancy.isTaken(walker, home))
      ends.push(home);
    if (ends.length === 0 || (isHome && (ends[0] === home || !isComplete(order!)))) return false;
    const way = this.steering.freeWayTo(walker, ends);
    if (!way) return false;
    const place = way.at(-1)!;
    for (const owner of homes.ownersAt(walker, place)) homes.evict(owner);
    if (place !== home) homes.give(walker, place, destinationOf(walker));
    walker.replan(undefined, 0, way.slice(1).toReversed());
    startTrying(walker, clock.tick);
    // A detour would lead back into the jam.
    walker.detours = Infinity;
    walker.freedAt = clock.changedAt;
    return true;
  }

  /** The positions that a unit was sent to on which no other stands, and to which none is coming. */
  private freeEnds(walker: Walker): number[] {
    const destination = destinationOf(walker);
    return destination.ends.filter(
      (end) =>
        !this.occupancy.isTaken(walker, end) &&
        destination.accepts(end) &&
        !this.homes.ownersAt(walker, end).some(({ isComing }) => isComing),
    );
  }

  /** Whether a unit rests short of where it was sent, and there may be room for it there. */
  private mayMoveUp(walker: Walker): boolean {
    const { moves, order, home, aim } = walker;
    if (!order || home === NONE || walker.isCutOff || walker.isWalledIn) return false;
    if (order.isToPoint && moves.isOpen(aim))
      return home !== aim && this.occupancy.isUnclaimed(moves, aim, walker);
    return !destinationOf(walker).accepts(home);
  }

  /** Gives the free positions that a group was sent to to the nearest of those who rest short. */
  private moveUp(group: readonly Walker[]): void {
    const gapOf = ({ moves, home, aim }: Walker): number => moves.length(home, aim);
    const short = group.filter((walker) => this.mayMoveUp(walker));
    const full = new Set<Moves>();
    for (const walker of short.toSorted((one, other) => gapOf(one) - gapOf(other))) {
      const { moves } = walker;
      if (full.has(moves)) continue;
      const destination = destinationOf(walker);
      const free = destination.ends.filter(
        (end) => this.occupancy.isUnclaimed(moves, end, walker) && destination.accepts(end),
      );
      const place = free.length > 0 ? this.steering.wayTo(walker, free).at(-1) : undefined;
      const isAlike = short.length === group.length && group.every((each) => each.moves === moves);
      if (place === undefined) full.add(moves);
      // The crowd that kept the whole group off has gone.
      else if (isAlike && !destination.isArea && gapOf(walker) > 1 + moves.span)
        return group.forEach((each) => this.homes.evict(each));
      else {
        this.homes.vacate(walker);
        this.homes.give(walker, place, destination);
        startTrying(walker, this.clock.tick);
        if (!destination.isArea) full.add(moves);
      }
    }
  }
}
