import type { Board } from '../../grid/map/board.js';
import type { Point } from '../../grid/map/point.js';
import type { Pathfinder } from '../../grid/pathfinder.js';
import { WendwayError } from '../../search/errors.js';
import { A_BOOLEAN, A_COUNT_LIMIT } from '../../search/options.js';
import type { Order } from '../orders/order.js';
import { Roster } from '../orders/roster.js';
import type { Unit } from '../orders/unit.js';
import { Clock } from './clock.js';
import { forgetDestinations } from './destination.js';
import { DistanceTable } from './distance-table.js';
import { Edits } from './edits.js';
import { Homes } from './homes.js';
import { Kinds } from './kinds.js';
import { LivePibt } from './live-pibt.js';
import { NONE } from './moves.js';
import { Occupancy } from './occupancy.js';
import { conclude, hasRested, judge, mayRetry, startTrying, TRIES } from './progress.js';
import { Refining } from './refining.js';
import { Reviews } from './reviews.js';
import { Routing } from './routing.js';
import { Steering } from './steering.js';
import { type FleetUnit, Walker } from './walker.js';

/** While others move, a unit that rests short of its goal looks for a free way once in so many ticks. */
const LOOK_TICKS = 32;
/** Before the fleet settles all of them look, for which it runs up to so much work into debt. */
const LAST_LOOK = 20_000;

/** What goes on inside a fleet. */
export class Simulation extends Roster<Walker> {
  readonly clock = new Clock();
  /** In the order of their ids. */
  readonly walkers: Walker[] = [];
  readonly occupancy: Occupancy;
  readonly homes: Homes;
  readonly refining: Refining;
  readonly pibt: LivePibt;
  /** The board's version when edits were last followed. */
  private boardVersion: number;
  private readonly routing: Routing;
  private readonly steering: Steering;
  private readonly kinds: Kinds;
  private readonly reviews: Reviews;

  constructor(readonly board: Board) {
    super('fleet', { within: A_COUNT_LIMIT, touch: A_BOOLEAN });
    const { clock } = this;
    const { cellCount } = board.lattice;
    const occupancy = (this.occupancy = new Occupancy(cellCount));
    this.boardVersion = board.version;
    this.kinds = new Kinds(board, occupancy);
    this.routing = new Routing(clock, occupancy, this.kinds);
    this.refining = new Refining(clock, occupancy, new DistanceTable(cellCount));
    this.steering = new Steering(clock, occupancy, new DistanceTable(cellCount));
    this.homes = new Homes(clock, occupancy, this.steering, this);
    this.reviews = new Reviews(clock, occupancy, this.routing, this.steering, this.homes);
    this.pibt = new LivePibt(clock, occupancy);
    // Vue and its like leave an object that cannot be extended, and all that it holds, unwrapped.
    Object.preventExtensions(this);
  }

  get isSettled(): boolean {
    const { clock } = this;
    if (this.boardVersion !== this.board.version || this.homes.hasVacancy) return false;
    for (const walker of this.walkers) {
      const { isActive, isBarred, isInDoubt, route } = walker;
      if (walker.readyAt > clock.tick || mayRetry(walker, clock)) return false;
      if (isInDoubt || aimOf(walker) !== walker.aim) return false;
      if (isActive && !(isBarred && clock.changedAt < clock.tick && !route?.isBroken)) return false;
    }
    return true;
  }

  /** Adds a unit. Throws if a wall or another unit is in the way. */
  add(finder: Pathfinder, point: Point, speed: number): FleetUnit {
    const { lattice } = this.board;
    const moves = this.kinds.movesOf(finder);
    const cell = lattice.cellAt(point);
    const isClosed = !moves.isOpen(cell);
    const [other] = moves
      .cellsUnder(cell)
      .flatMap((under) => this.occupancy.occupantOf(under) ?? []);
    const position = lattice.pointOf(cell);
    if (isClosed || other) {
      const what = isClosed ? "a wall or the map's edge" : `unit ${other.unit.id}`;
      throw new WendwayError(
        `A unit cannot be added at ${lattice.nameOf(cell)}: ${what} is in the way`,
      );
    }
    const unit = {
      id: this.nextId,
      finder,
      position,
      goal: { ...position },
      status: 'arrived',
    } as const;
    const walker = this.create(unit, speed);
    this.enrol(walker);
    this.place(walker);
    this.homes.settle(walker);
    return walker.unit;
  }

  /** The member for a unit. Then `enrol` and `place` are due. */
  create(unit: Unit<Pathfinder>, speed: number): Walker {
    const moves = this.kinds.movesOf(unit.finder);
    return new Walker(unit, this.occupancy.takeSeat(), moves, speed, this.clock);
  }

  setSpeed(unit: Unit, speed: number): void {
    const walker = this.memberOf(unit);
    walker.speed = walker.unit.speed = speed;
  }

  /** Puts a member on the map. */
  place(walker: Walker): void {
    this.walkers.push(walker);
    this.occupancy.enter(walker);
    this.pibt.admit(walker);
    if (walker.isHolding) this.noteHold(walker, true);
  }

  /** Runs one tick. Returns the units that began a step. */
  step(): FleetUnit[] {
    const { clock, homes, walkers } = this;
    const wasSettled = this.isSettled;
    const doubters = this.catchUp();
    const tick = clock.advance(walkers.length);
    this.reviews.resolveDoubts(doubters);
    const isStill = !walkers.some(({ isComing }) => isComing);
    const ready: Walker[] = [];
    for (const walker of walkers) {
      if (mayRetry(walker, clock) && (isStill || hasRested(walker, clock))) this.retry(walker);
      if (!walker.isActive || walker.readyAt >= tick) continue;
      if (!walker.isWalledIn) ready.push(walker);
      else {
        walker.isBarred = true;
        walker.replan(undefined, 0, []);
      }
    }
    for (const walker of ready) this.navigate(walker);
    this.refining.run(walkers);
    // A unit whose route has just been replaced has no path yet.
    for (const walker of ready) if (walker.next === NONE) this.navigate(walker);
    const near = ready.filter((walker) => homes.isNear(walker));
    // Those in front choose first.
    for (const walker of sortedBy(near, eighthsToGo))
      if (walker.route && homes.claim(walker)) this.navigate(walker);
    const moved = this.pibt.advance(this.lineUp(ready));
    for (const { unit, position } of moved) unit.position = this.board.lattice.pointOf(position);
    if (!wasSettled) {
      for (let index = tick % LOOK_TICKS; index < walkers.length; index += LOOK_TICKS)
        if (!clock.isLate) this.reviews.takeFreeWay(walkers[index]);
    }
    for (const walker of walkers) {
      const status = conclude(walker, clock, this.occupancy);
      if (status !== walker.unit.status) walker.unit.status = status;
    }
    // One at a time, so that the way stays free.
    if (!wasSettled && this.isSettled)
      walkers.some((walker) => clock.savings > -LAST_LOOK && this.reviews.takeFreeWay(walker));
    return moved.map(({ unit }) => unit);
  }

  /** Follows the edits of the grid. */
  followEdits(): void {
    const { board, clock, walkers } = this;
    if (this.boardVersion === board.version) return;
    const edits = new Edits(board.lattice, board.editsSince(this.boardVersion));
    this.boardVersion = board.version;
    const kinds = this.kinds.catchUp(walkers);
    clock.noteVersion(kinds.some((moves) => edits.mayOpen(moves)));
    for (const walker of walkers) this.reviews.afterEdits(walker, edits);
  }

  protected readGoal(goal: Point): Point {
    const { lattice } = this.board;
    return lattice.pointOf(lattice.cellAt(goal, 'The goal'));
  }

  protected redirect(walker: Walker, former: Order<Walker> | undefined): void {
    const { clock, homes } = this;
    const { order, home } = walker;
    const isHolding = walker.unit.status === 'holding';
    if (isHolding !== walker.isHolding) this.noteHold(walker, isHolding);
    walker.isHolding = isHolding;
    homes.hasVacancy ||= home !== NONE && (order !== undefined || !walker.isHome);
    homes.vacate(walker);
    walker.aim = order ? this.board.lattice.cellAt(order.goal) : NONE;
    walker.hasArrived = !order;
    if (!order) homes.settle(walker);
    else if (former?.within !== order.within || former?.touch !== order.touch)
      walker.replan(undefined, 0, []);
    walker.orderedAt = clock.tick;
    walker.failures = 0;
    walker.best = Infinity;
    startTrying(walker, clock.tick);
    clock.noteChange();
  }

  protected release(walker: Walker): void {
    this.walkers.splice(this.walkers.indexOf(walker), 1);
    this.occupancy.leave(walker);
    walker.replan(undefined, 0, []);
    if (walker.isHolding) this.noteHold(walker, false);
    // Its followers now have a point for their goal.
    this.walkers.forEach(forgetDestinations);
    this.homes.hasVacancy = true;
    this.clock.noteChange();
  }

  /** Due when a unit begins or ends a hold. */
  private noteHold({ moves, position }: Walker, isBeginning: boolean): void {
    this.occupancy.holderCount += isBeginning ? 1 : -1;
    this.kinds.noteHold(moves.cellsUnder(position));
    this.clock.noteVersion(!isBeginning);
  }

  /** Follows what has happened since the last tick. Returns the units that are in doubt. */
  private catchUp(): Walker[] {
    const { reviews, clock, walkers } = this;
    const doubters: Walker[] = [];
    this.updateOrders();
    this.followEdits();
    for (const walker of walkers) {
      const { route } = walker;
      if (route?.isShut && route.version < clock.openedAt) walker.isInDoubt = true;
      if (walker.isInDoubt) doubters.push(walker);
      const aim = aimOf(walker);
      if (aim === walker.aim) continue;
      walker.aim = aim;
      walker.best = Infinity;
      reviews.review(walker, true);
    }
    reviews.fillVacancies(walkers);
    return doubters;
  }

  /** Sees to the route and the path of a unit that can step in this tick. */
  private navigate(walker: Walker): void {
    const { routing, clock } = this;
    for (let tries = 0; tries < 2 && walker.isActive; tries++) {
      if (!clock.isLate && routing.isDue(walker) && !routing.assign(walker))
        this.homes.forsake(walker);
      if (clock.isLate && walker.next === NONE) {
        if (routing.isDue(walker) && walker.failures === 0) routing.guess(walker);
        return;
      }
      if (this.steering.steer(walker)) return;
      // If the map has changed, its whole group needs a new route. If not, it has lost sight of it.
      const { route } = walker;
      if (route && route.version < clock.version) {
        route.isBroken = true;
        walker.replan(route, walker.mark, []);
      } else walker.replan(undefined, 0, []);
    }
  }

  private retry(walker: Walker): void {
    // A route of its own is refined to go further round those who are in the way.
    if (walker.failures === 2) walker.replan(undefined, 0, []);
    startTrying(walker, this.clock.tick);
  }

  /** Those of these units, and of the mates that they send on, who take a turn; in their order. */
  private lineUp(ready: readonly Walker[]): Walker[] {
    const { clock, homes, occupancy } = this;
    const line: Walker[] = [];
    for (const walker of ready) {
      const { next, route } = walker;
      const isQueuing =
        route?.isShut && (walker.isJammed || walker.isBarred || walker.remaining === 0);
      walker.isBarred = isQueuing || (next !== NONE && occupancy.isHeld(walker.moves, next));
      // Waiting for a search, or for a unit that holds, takes no patience.
      const isWaiting = walker.isBarred || (next === NONE && !walker.isHome && clock.isLate);
      if (isWaiting) walker.grace++;
      else if (!walker.isHome) judge(walker, clock);
      if (!isWaiting) homes.settleIfStuck(walker);
      if (walker.gaveUpAt === clock.tick) homes.noteFailure(walker);
      if (!walker.isBarred) line.push(walker);
    }
    // The loop takes in those that it adds, so a whole line of mates moves up in one tick.
    for (const walker of line) {
      const mate = walker.isActive ? homes.relay(walker) : undefined;
      if (mate && mate.readyAt < clock.tick) line.push(mate);
    }
    return sortedBy(
      line.filter(({ isActive, next }) => isActive && next !== NONE),
      ({ rank }) => rank,
    );
  }
}

/** A follower ignores the steps that get its leader no further, or the two could drive each other for ever. */
function aimOf({ order, aim }: Walker): number {
  const leader = order?.leader;
  if (!leader) return aim;
  if (leader.gaveUpAt !== NONE && leader.failures >= TRIES) return leader.position;
  if (leader.hasArrived) return leader.home;
  return leader.remaining <= leader.record && !leader.isStalled ? leader.position : aim;
}

function eighthsToGo({ moves, position, aim }: Walker): number {
  return 8 * moves.length(position, aim);
}

/** Sorts by a score, rounded down, and keeps the order of equals. Bare numbers sort much faster. */
function sortedBy(walkers: readonly Walker[], scoreOf: (walker: Walker) => number): Walker[] {
  const { length } = walkers;
  const keys = new Float64Array(length);
  walkers.forEach((walker, index) => (keys[index] = Math.floor(scoreOf(walker)) * length + index));
  const sorted: Walker[] = [];
  for (const key of keys.sort()) sorted.push(walkers[key - Math.floor(key / length) * length]);
  return sorted;
}
