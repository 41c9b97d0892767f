// Watches whether units advance: which go first, which give up, and when those try again. Only what
// can happen a limited number of times counts as a change, so a fleet always comes to rest.
import type { Order } from '../orders/order.js';
import type { UnitStatus } from '../orders/unit.js';
import type { Clock } from './clock.js';
import { NONE } from './moves.js';
import type { Occupancy } from './occupancy.js';
import type { Walker } from './walker.js';

/** A unit is jammed once neither it nor any that it waits for has advanced for this long. */
const JAM = 4;
/** After this long it gives up. */
const PATIENCE = 24;
/** Each step that it has had to go back adds this much patience. */
const PATIENCE_PER_SETBACK = 3;
/** A unit that has given up this often is blocked, and tries again only if something changes. */
export const TRIES = 3;
/** In a busy fleet it rests first: this long, and twice as long after each further failure. */
const FIRST_REST = 2;
const MOST_DOUBLINGS = 6;

/** Begins a try, with a unit's patience restored. */
export function startTrying(walker: Walker, tick: number): void {
  forgetTry(walker, tick);
  hope(walker, tick);
}

/** Notes that a unit, or one that it waits for or is pushed by, got further at some time. */
export function hope(walker: Walker, time: number): void {
  if (time <= walker.hopefulAt) return;
  walker.hopefulAt = time;
  walker.grace = 0;
}

/** Whether a unit that gave up has a reason to try again. */
export function mayRetry({ gaveUpAt, failures }: Walker, { changedAt }: Clock): boolean {
  return gaveUpAt !== NONE && (failures < TRIES || changedAt >= gaveUpAt);
}

/** Whether it has rested for long enough to. */
export function hasRested({ gaveUpAt, failures }: Walker, { tick }: Clock): boolean {
  return tick - gaveUpAt >= FIRST_REST << Math.min(failures, MOST_DOUBLINGS);
}

/** Whether none of a group is still to come and pick a home. Those have the first choice. */
export function isComplete({ members }: Order<Walker>): boolean {
  for (const { home, isComing } of members) if (home === NONE && isComing) return false;
  return true;
}

/** Before the moves of a tick: ranks a unit that is not at home, and has it give up if it must. */
export function judge(walker: Walker, { tick }: Clock): void {
  const { moves, grace, record, setback, streak, hasArrived } = walker;
  // The unit that is due first goes first, so none waits for ever behind newer orders.
  const due = hasArrived
    ? walker.homeAt + 2 * moves.lattice.cellCount
    : walker.orderedAt + stepsOf(walker);
  // A large unit is ahead of where its corner is, and hard to get going again.
  walker.rank = due - 2 * moves.span - walker.headStart;
  walker.isStalled = tick - walker.advancedAt - grace > JAM;
  walker.isJammed = tick - walker.hopefulAt - grace > JAM;
  // The formation is lost anyway, and its lane would only take it across the others.
  if (walker.isStalled) walker.laneX = walker.laneY = 0;
  const patience =
    PATIENCE + PATIENCE_PER_SETBACK * (setback - record) + (hasArrived ? 2 * streak : 0);
  if (tick - walker.hopefulAt - grace <= patience) return;
  walker.gaveUpAt = tick;
  walker.failures++;
}

/** Notes the step that a unit has just begun. */
export function noteStep(walker: Walker, clock: Clock): void {
  const { remaining } = walker;
  walker.setback = Math.max(walker.setback, remaining);
  walker.grace += walker.readyAt - walker.leftAt - 1;
  if (remaining < walker.best) {
    walker.best = remaining;
    walker.detours = 0;
  }
  if (remaining >= walker.record) return;
  walker.record = walker.setback = remaining;
  walker.streak++;
  walker.advancedAt = walker.readyAt;
  // Going back to a home is no sign that a jam will clear: the same push may come again.
  if (walker.hasArrived) return;
  hope(walker, walker.readyAt);
  if (walker.failures < TRIES && !walker.order?.leader) clock.noteChange();
}

/** After the moves of a tick: what to tell the caller of a unit. */
export function conclude(walker: Walker, clock: Clock, occupancy: Occupancy): UnitStatus {
  const { tick } = clock;
  const { isWalledIn } = walker;
  if (walker.isHolding) return 'holding';
  if (walker.isHome && (walker.readyAt <= tick || !walker.order)) {
    if (!walker.hasArrived && !walker.order?.leader) clock.noteChange();
    if (tick - clock.changedAt < PATIENCE) walker.failures = 0;
    if (walker.route || walker.path.length > 0) walker.replan(undefined, 0, []);
    walker.hasArrived = true;
    walker.homeAt = tick;
    forgetTry(walker, tick);
    return isWalledIn || walker.fallsShort || isKeptOff(walker, occupancy) ? 'blocked' : 'arrived';
  }
  const isUnderWay = walker.isActive && !walker.isStalled && walker.streak > JAM;
  const isStuck = walker.failures >= TRIES && !isUnderWay && !walker.isHome;
  if (isWalledIn || walker.isBarred || isStuck) return 'blocked';
  return walker.hasArrived ? 'yielding' : 'moving';
}

/**
 * Whether a unit rests short of a point, and not for want of room round it: it is alone and another
 * holds there, or the point is free and none of its group has got to it.
 */
function isKeptOff(walker: Walker, occupancy: Occupancy): boolean {
  const { order, home, aim, moves } = walker;
  if (!order?.isToPoint || home === aim) return false;
  if (order.members.size === 1 && occupancy.isHeld(moves, aim)) return true;
  if (!moves.isOpen(aim) || !occupancy.isUnclaimed(moves, aim) || !isComplete(order)) return false;
  const around = moves.cellsUnder(aim).flatMap((cell) => moves.lattice.around(cell));
  return !around.some((cell) => occupancy.ownerOf(cell)?.isMateOf(walker));
}

/** How far a unit has to go. All lanes are as long, so one that is in a lane goes by the route. */
function stepsOf({ moves, position, route, mark, laneX, laneY, record }: Walker): number {
  if (!route || (laneX === 0 && laneY === 0)) return record;
  return moves.stepsBetween(position, route.cells[mark]) + route.stepsFrom(mark);
}

function forgetTry(walker: Walker, tick: number): void {
  walker.advancedAt = tick;
  walker.record = walker.setback = walker.remaining;
  walker.streak = walker.headStart = walker.detours = 0;
  walker.isStalled = walker.isJammed = walker.isBarred = false;
  walker.gaveUpAt = NONE;
}
