import type { Board } from '../../grid/map/board.js';
import type { Point } from '../../grid/map/lattice.js';
import { contextOf, type Pathfinder } from '../../grid/pathfinder.js';
import { WendwayError } from '../../search/errors.js';
import { A_BOOLEAN, A_COUNT_LIMIT } from '../../search/options.js';
import type { Order } from '../orders/order.js';
import { Roster } from '../orders/roster.js';
import type { Unit } from '../orders/unit.js';
import { Clock } from './clock.js';
import { Destinations } from './destination.js';
import { Homes } from './homes.js';
import { Moves, NONE, twinOf } from './moves.js';
import { Occupancy } from './occupancy.js';
import { conclude, hasRested, judge, mayRetry, startTrying } from './progress.js';
import { Routing } from './routing.js';
import { DenseMemory } from './search-memory.js';
import { Steering } from './steering.js';
import { Traffic } from './traffic.js';
import { type FleetUnit, Walker } from './walker.js';

/** The moves of one pathfinder, and how many units have it. */
interface Kind {
  readonly moves: Moves;
  count: number;
}

/** What goes on inside a fleet. */
export class Simulation extends Roster<Walker> {
  readonly clock = new Clock();
  readonly destinations = new Destinations();
  readonly occupancy: Occupancy;
  readonly homes: Homes;
  readonly routing: Routing;
  readonly traffic: Traffic;
  /** The board's version at the last tick. */
  boardVersion: number;
  private readonly steering: Steering;
  private readonly kinds = new Map<symbol, Kind>();

  constructor(readonly board: Board) {
    super('fleet', { within: A_COUNT_LIMIT, touch: A_BOOLEAN });
    const { clock, destinations } = this;
    const memory = new DenseMemory(board.lattice.cellCount);
    const occupancy = (this.occupancy = new Occupancy(board.lattice.cellCount));
    this.boardVersion = board.version;
    this.homes = new Homes(clock, occupancy, destinations, this);
    this.routing = new Routing(clock, occupancy, destinations, memory);
    this.steering = new Steering(clock, occupancy, memory);
    this.traffic = new Traffic(clock, occupancy);
    // Vue and its like leave an object that cannot be extended, and all that it holds, unwrapped.
    Object.preventExtensions(this);
  }

  get isSettled(): boolean {
    const { clock } = this;
    if (this.boardVersion !== this.board.version || this.homes.hasVacancy) return false;
    for (const walker of this.members.values()) {
      const { isActive, isBarred } = walker;
      if (walker.readyAt > clock.tick || mayRetry(walker, clock)) return false;
      if (aimOf(walker) !== walker.aim) return false;
      if (isActive && !(isBarred && clock.changedAt < clock.tick && !this.routing.isDue(walker)))
        return false;
    }
    return true;
  }

  /** Adds a unit. Throws if a wall or another unit is in the way. */
  add(finder: Pathfinder, point: Point, speed: number): FleetUnit {
    const { lattice } = this.board;
    const { moves } = this.kindOf(finder);
    const cell = lattice.cellAt(point);
    // Asking for the region also finds the regions now, and not in the tick of the first order.
    const isWall = moves.regionOf(cell) === 0;
    const [other] = moves
      .cellsUnder(cell)
      .flatMap((under) => this.occupancy.occupantOf(under) ?? []);
    const position = lattice.pointOf(cell);
    if (isWall || other) {
      const what = isWall ? "a wall or the map's edge" : `unit ${other.unit.id}`;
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
    const kind = this.kindOf(unit.finder);
    const { moves } = kind;
    kind.count++;
    const position = this.board.lattice.cellAt(unit.position);
    return new Walker(
      { ...unit, exactPosition: unit.position },
      this.occupancy.takeSeat(),
      moves,
      speed,
      position,
    );
  }

  /** Puts a member on the map. */
  place(walker: Walker): void {
    this.occupancy.enter(walker);
    this.traffic.admit(walker);
  }

  /** Runs one tick. Returns the units that began a step. */
  step(): FleetUnit[] {
    const { clock, homes, routing, steering } = this;
    const walkers = [...this.members.values()];
    this.catchUp(walkers);
    const tick = ++clock.tick;
    const isStill = !walkers.some(({ isActive, isBarred }) => isActive && !isBarred);
    const active: Walker[] = [];
    for (const walker of walkers) {
      if (mayRetry(walker, clock) && (isStill || hasRested(walker, clock))) this.retry(walker);
      if (!walker.isActive) continue;
      if (walker.moves.isOpen(walker.position)) active.push(walker);
      else {
        walker.isBarred = true;
        walker.replan(undefined, 0, []);
      }
    }
    routing.update(active);
    const ready = active.filter(({ readyAt }) => readyAt < tick);
    steering.update(ready);
    for (const walker of ready.toSorted((one, other) => one.headway - other.headway)) {
      if (!homes.claim(walker) || walker.isHome) continue;
      routing.guess(walker);
      steering.steer(walker);
    }
    const moved = this.traffic.advance(this.lineUp(ready));
    for (const { unit, position } of moved) unit.position = this.board.lattice.pointOf(position);
    for (const walker of walkers) {
      walker.unit.status = conclude(walker, clock);
      if (walker.readyAt > tick - 1) this.draw(walker);
    }
    return moved.map(({ unit }) => unit);
  }

  /** Brings the place where a unit is drawn up to date. It jumps over a link or a seam. */
  draw({ unit, moves, position, previous, leftAt, readyAt }: Walker): void {
    const left = (readyAt - this.clock.tick) / (readyAt - leftAt);
    const { x, y } = (unit.exactPosition = unit.position);
    if (!(left > 0) || moves.lattice.directionTo(previous, position) === NONE) return;
    const from = moves.lattice.pointOf(previous);
    if (Math.abs(from.x - x) > 2 || Math.abs(from.y - y) > 2) return;
    from.x = x + left * (from.x - x);
    from.y = y + left * (from.y - y);
    unit.exactPosition = from;
  }

  protected readGoal(goal: Point): Point {
    const { lattice } = this.board;
    return lattice.pointOf(lattice.cellAt(goal, 'The goal'));
  }

  protected redirect(walker: Walker, former: Order<Walker> | undefined): void {
    const { clock, homes } = this;
    const { order, home } = walker;
    const isHolding = walker.unit.status === 'holding';
    if (isHolding !== walker.isHolding) clock.version++;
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
    this.occupancy.leave(walker);
    walker.replan(undefined, 0, []);
    this.kinds.get(contextOf(walker.unit.finder).id)!.count--;
    if (walker.isHolding) this.clock.version++;
    this.homes.hasVacancy = true;
    this.clock.noteChange();
  }

  /** Throws unless the pathfinder is one for this grid. */
  private kindOf(finder: Pathfinder): Kind {
    const { id, movement } = contextOf(finder);
    if (movement.board.id !== this.board.id)
      throw new WendwayError("The pathfinder of a unit must be one for the fleet's own grid");
    const kind = this.kinds.get(id) ?? { moves: new Moves(twinOf(finder)), count: 0 };
    this.kinds.set(id, kind);
    kind.moves.catchUp();
    return kind;
  }

  /** Follows the edits, the units that are followed, and the homes that have been left. */
  private catchUp(walkers: readonly Walker[]): void {
    const { clock, homes } = this;
    const isEdited = this.boardVersion !== this.board.version;
    this.updateOrders();
    for (const [id, { count }] of this.kinds) if (count === 0) this.kinds.delete(id);
    if (isEdited) {
      for (const { moves } of this.kinds.values()) moves.catchUp();
      this.boardVersion = this.board.version;
      this.destinations.forget();
      clock.version++;
      clock.noteChange();
    }
    for (const walker of walkers) {
      const aim = aimOf(walker);
      const hasGoalMoved = aim !== walker.aim;
      walker.aim = aim;
      if (hasGoalMoved) walker.best = Infinity;
      if (isEdited || hasGoalMoved) homes.review(walker, hasGoalMoved);
    }
    homes.fillVacancies(walkers);
  }

  private retry(walker: Walker): void {
    // A search of its own goes further round those who are in the way.
    if (walker.failures === 2)
      Object.assign(this.routing.guess(walker), { isHard: true, isBroken: true });
    startTrying(walker, this.clock.tick);
  }

  /** Those of these units, and of the mates that they send on, who take a turn; in their order. */
  private lineUp(ready: readonly Walker[]): Walker[] {
    const { clock, homes, occupancy } = this;
    const line: Walker[] = [];
    for (const walker of ready) {
      const { next, route } = walker;
      walker.isBarred = route?.isDeadEnd || (next !== NONE && occupancy.isHeld(walker.moves, next));
      // Waiting for a search, or for a unit that holds, takes no patience.
      const isWaiting =
        walker.isBarred || (next === NONE && !walker.isHome && this.routing.isDue(walker));
      if (isWaiting) walker.grace++;
      else if (!walker.isHome) judge(walker, clock);
      if (!isWaiting) homes.settleIfStuck(walker);
      if (!walker.isBarred) line.push(walker);
    }
    // The loop takes in those that it adds, so a whole line of mates moves up in one tick.
    for (const walker of line) {
      const mate = walker.isActive ? homes.relay(walker) : undefined;
      if (mate && mate.readyAt < clock.tick) line.push(mate);
    }
    return line
      .filter(({ isActive, next }) => isActive && next !== NONE)
      .toSorted((one, other) => one.rank - other.rank);
  }
}

/** A follower ignores the steps that its leader is pushed, or the two could drive each other for ever. */
function aimOf({ order, aim }: Walker): number {
  const leader = order?.leader;
  if (!leader) return aim;
  if (leader.hasArrived) return leader.home;
  return leader.remaining <= leader.record ? leader.position : aim;
}
