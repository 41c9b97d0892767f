import { NONE } from './moves.js';
import type { FleetStatus, Member } from './member.js';

/**
 * A unit is jammed after this many ticks in which neither it nor any that it waits for advanced.
 */
const JAM_TICKS = 4;
/** After this many it gives up. */
const PATIENCE = 40;
/** Each step taken backwards to let a unit by adds this many ticks of patience, up to a limit. */
const TICKS_PER_BACK_STEP = 3;
const MOST_BACK_STEPS = 200;
/** A unit that has given up this often is blocked, and tries again only if something changes. */
const TRIES = 3;
/** In a busy fleet it rests first: this long, and twice as long after each further failure. */
const FIRST_REST = 16;
const LONGEST_REST = 256;

/**
 * Watches whether units advance: which go first, which give up, and when those try again. Only
 * what can happen a limited number of times counts as a change, so a fleet always comes to rest.
 */
export class Progress {
  /** The last tick in which something happened that might let a blocked unit through. */
  private changedAt = NONE;

  /** Notes that units, orders or walls have changed. */
  noteChange(tick: number): void {
    this.changedAt = tick;
  }

  /** Whether a member that gave up has a reason to try again. */
  mayRetry({ gaveUpAt, failures, remaining }: Member): boolean {
    if (gaveUpAt === NONE || remaining === Infinity) return false;
    return failures < TRIES || this.changedAt >= gaveUpAt;
  }

  /** Has a member try again, if it has a reason and has rested. */
  retry(member: Member, tick: number, isFleetStill: boolean): void {
    if (!this.mayRetry(member)) return;
    const { gaveUpAt, failures, route } = member;
    const rest = Math.min(FIRST_REST * 2 ** (failures - TRIES), LONGEST_REST);
    if (!isFleetStill && tick - gaveUpAt < rest) return;
    member.startTrying(tick);
    // A new search goes further round those who are in the way.
    if (route) route.version = NONE;
  }

  /** Before the moves of a tick: reads how far a member has to go, and judges it by that. */
  measure(member: Member, tick: number): void {
    const { route, moves, position, order } = member;
    const isWalledIn = !moves.isOpen(position);
    member.remaining = route && !isWalledIn ? route.costFrom(position) : Infinity;
    if (member.isHome) return;
    if (member.remaining < Infinity) this.keepRecord(member, tick);
    else if (member.isActive && (isWalledIn || route?.hasNoWayFor(member))) member.gaveUpAt = tick;
    // Waiting for a route takes no patience.
    else if (member.isActive && !member.hasArrived) member.startTrying(tick);

    const ticksToGo = Math.min(member.record / moves.cheapestStep, moves.lattice.cellCount);
    // The unit that is due first goes first, so none waits for ever behind newer orders.
    const due =
      order && !member.hasArrived
        ? order.tick + ticksToGo
        : member.homeAt + 2 * moves.lattice.cellCount;
    // A large unit is ahead of where its corner is, and hard to get going again.
    member.rank = due - 2 * moves.span - member.headStart;
    member.isStalled = tick - member.advancedAt > JAM_TICKS;
    member.isJammed = tick - member.hopefulAt > JAM_TICKS;
    if (member.isActive && tick > this.deadlineOf(member)) {
      member.gaveUpAt = tick;
      member.failures++;
    }
  }

  /** After the moves of a tick: what to tell the caller of a member. */
  conclude(member: Member, tick: number): FleetStatus {
    if (member.isHome) {
      if (!member.hasArrived) this.changedAt = tick;
      if (tick - this.changedAt < PATIENCE) member.failures = 0;
      member.hasArrived = true;
      member.homeAt = tick;
      member.rest(tick);
      const isWalledIn = !member.moves.isOpen(member.position);
      return isWalledIn || member.party?.fallsShort ? 'blocked' : 'arrived';
    }
    const isUnderWay =
      member.isActive && tick - member.advancedAt < JAM_TICKS && member.streak > JAM_TICKS;
    const isCutOff = !member.isActive && member.remaining === Infinity;
    if (isCutOff || (member.failures >= TRIES && !isUnderWay)) return 'blocked';
    return member.hasArrived ? 'yielding' : 'moving';
  }

  private keepRecord(member: Member, tick: number): void {
    const edition = member.route?.edition ?? 0;
    if (member.edition !== edition) member.record = member.remaining;
    member.edition = edition;
    if (member.remaining >= member.record) return;
    if (member.record < Infinity) member.streak++;
    member.record = member.remaining;
    member.advancedAt = tick;
    // Going back to a home is no sign that a jam will clear: the same push may come again.
    if (member.hasArrived) return;
    member.hopefulAt = tick;
    if (member.failures < TRIES) this.changedAt = tick;
  }

  private deadlineOf({ hopefulAt, backSteps, hasArrived, streak }: Member): number {
    const passing = TICKS_PER_BACK_STEP * Math.min(backSteps, MOST_BACK_STEPS);
    return hopefulAt + PATIENCE + passing + (hasArrived ? 2 * streak : 0);
  }
}
