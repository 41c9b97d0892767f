import type { Clock } from './clock.js';
import { DistanceTable, type Penalty } from './distance-table.js';
import { costAlong, drawLine, groundBetween, ROUNDING } from './lines.js';
import { NONE } from './moves.js';
import type { Occupancy } from './occupancy.js';
import { LEG, type Route } from './route.js';
import type { DenseMemory } from './search-memory.js';
import type { Walker } from './walker.js';

/** How many positions the searches for paths may expand in a tick, and how many more for each unit. */
const BUDGET = 1500;
const BUDGET_PER_UNIT = 1.5;
/** How many one search may expand: to keep a lane, and to get back to the route or round a unit. */
const LANE_LIMIT = 8 * LEG;
const DETOUR_LIMIT = 30 * LEG;
/** The searches take the rest of the way to cost this many times what the ground suggests. */
const HASTE = 1.2;
/** A unit keeps its lane if that costs at most this many times what the route does. */
const LANE_TOLERANCE = 1.35;
/** Where its lane is shut, a unit tries these shares of its distance from the route. */
const SPREADS = [1, 0.5];
/** A unit tries this many detours without getting nearer than it has been. */
const DETOURS = 4;

/**
 * Lays the next leg of each unit's way. That is a piece of its route, or of its lane beside the
 * route, or else what a short search finds round walls and units.
 */
export class Steering {
  private budget = 0;

  constructor(
    private readonly clock: Clock,
    private readonly occupancy: Occupancy,
    private readonly memory: DenseMemory,
  ) {}

  /** Steers the units that can step in this tick, and first those that have nowhere to. */
  update(walkers: readonly Walker[]): void {
    this.budget = BUDGET + BUDGET_PER_UNIT * walkers.length;
    const others: Walker[] = [];
    for (const walker of walkers) {
      const { moves, position, next } = walker;
      if (next !== NONE && moves.costOfMove(position, next) < Infinity) others.push(walker);
      else {
        walker.replan(walker.route, walker.index, []);
        this.steer(walker);
      }
    }
    for (const walker of others) this.steer(walker);
  }

  steer(walker: Walker): void {
    const { route, path, mark } = walker;
    const isShort = path.length === 0 || (path.length <= LEG / 2 && mark < (route?.last ?? 0));
    if (route && isShort && !route.isDeadEnd) this.extend(walker, route);
    if (walker.next !== NONE && this.budget > 0 && this.wantsDetour(walker)) this.detour(walker);
  }

  private wantsDetour(walker: Walker): boolean {
    const { moves, next, detours, isJammed } = walker;
    if (detours >= DETOURS) return false;
    const { occupancy, clock } = this;
    return (
      isJammed ||
      walker.isQueuing(clock.tick - 1) ||
      occupancy.isHeld(moves, next) ||
      occupancy.isSlowAt(walker, next, clock.tick - 1)
    );
  }

  private detour(walker: Walker): void {
    const { moves, route, mark, path } = walker;
    const way = this.search(walker, path[0], DETOUR_LIMIT);
    walker.detours++;
    if (way) walker.replan(route, mark, way);
    else if (!this.occupancy.isHeld(moves, walker.next)) return;
    else if (!route) walker.replan(undefined, 0, []);
    else if (route.version !== this.clock.version) route.isBroken = true;
  }

  private extend(walker: Walker, route: Route): void {
    const { moves, position, path } = walker;
    const { cells } = route;
    const mark = this.nextMark(walker, route);
    const legCost = costAlong(moves, cells, walker.index, mark);
    if ((walker.laneX !== 0 || walker.laneY !== 0) && this.keepLane(walker, route, mark, legCost))
      return;
    const isOnRoute = (path[0] ?? position) === cells[walker.mark] && legCost < Infinity;
    if (!isOnRoute || !this.isClear(walker, route, mark)) {
      if (
        this.budget <= 0 ||
        (route.isBroken && legCost === Infinity && path.length === 0 && walker.detours++ > 0)
      )
        return;
      const way =
        this.search(walker, cells[mark], DETOUR_LIMIT) ??
        (isOnRoute || legCost === Infinity
          ? undefined
          : this.search(walker, cells[mark], DETOUR_LIMIT, false));
      if (way) return walker.replan(route, mark, way);
      // A unit that has lost sight of its route gets one of its own.
      if (!isOnRoute && legCost < Infinity) return walker.replan(undefined, 0, []);
      route.isBroken ||=
        !isOnRoute || route.version !== this.clock.version || route.grade === 'guess';
      if (!isOnRoute) return;
    }
    walker.replan(
      route,
      mark,
      cells
        .slice(walker.mark + 1, mark + 1)
        .toReversed()
        .concat(path),
    );
  }

  /** The index of a good position to make for, about a leg ahead. */
  private nextMark(
    { moves, position, index, mark }: Walker,
    { cells, last, grade }: Route,
  ): number {
    const dearest = grade === 'guess' ? moves.costInto(position) : Infinity;
    const first = Math.min(Math.max(index + LEG, mark), last);
    for (let next = first; next <= Math.min(first + LEG, last); next++) {
      const cell = cells[next];
      if (
        moves.isOpen(cell) &&
        moves.costInto(cell) <= dearest &&
        !this.occupancy.isHeld(moves, cell)
      )
        return next;
    }
    return first;
  }

  /** Whether the next piece of a route has nobody to go round, nor dear ground if it is a guess. */
  private isClear(walker: Walker, { cells, grade }: Route, mark: number): boolean {
    const { moves, position } = walker;
    const penalty = this.occupancy.penaltyFor(walker);
    const dearest = grade === 'guess' ? moves.costInto(position) : Infinity;
    for (let index = walker.mark + 1; index <= mark; index++)
      if (penalty(cells[index]) > 0 || moves.costInto(cells[index]) > dearest) return false;
    return true;
  }

  /** Lays a path to the unit's place in the formation at a mark, or nearer to the route. */
  private keepLane(walker: Walker, route: Route, mark: number, legCost: number): boolean {
    const { moves, position, laneX, laneY, index } = walker;
    const { cells, last } = route;
    const leg = moves.offsetBetween(cells[index], cells[mark]);
    const length = moves.distance(cells[index], cells[mark]);
    if (length === 0 || length === Infinity) return false;
    const cost = legCost < Infinity ? legCost : length * moves.costInto(position);
    // One that is ahead of the others stays so when it closes in on the route.
    const lead = Math.max((laneX * leg.x + laneY * leg.y) / length, 0);
    const penalty = this.occupancy.penaltyFor(walker);
    for (const spread of SPREADS) {
      const beside = cells[Math.min(mark + Math.round((1 - spread) * lead), last)];
      const target = moves.lattice.shifted(
        beside,
        Math.round(spread * laneX),
        Math.round(spread * laneY),
      );
      if (target === NONE || !moves.isOpen(target)) continue;
      // It may have to come back to its lane first.
      const stretch = Math.max(moves.distance(position, target) / length, 1);
      const line: number[] = [];
      let way: number[] | undefined;
      if (
        drawLine(moves, position, target, line, 1.09 * stretch * cost * ROUNDING, penalty) <
        Infinity
      )
        way = line.toReversed();
      else if (this.budget <= 0) return true;
      else
        way = this.search(
          walker,
          target,
          stretch * LANE_LIMIT,
          true,
          LANE_TOLERANCE * stretch * cost,
        );
      if (!way) continue;
      walker.replan(route, mark, way);
      return true;
    }
    const ahead = Math.min(mark + Math.round(lead), last);
    const way = ahead > mark ? this.search(walker, cells[ahead], DETOUR_LIMIT) : undefined;
    if (way) walker.replan(route, mark, way);
    return way !== undefined;
  }

  /** A path to a position nearby, if one is soon found that passes no unit that holds. */
  private search(
    walker: Walker,
    target: number,
    limit: number,
    heedsUnits = true,
    maxCost = Infinity,
  ): number[] | undefined {
    const { moves, position } = walker;
    if (!moves.isOpen(target)) return undefined;
    const estimate = moves.leastCostsFrom(position, HASTE * groundBetween(moves, position, target));
    const penalty: Penalty | undefined = heedsUnits
      ? this.occupancy.penaltyFor(walker, this.clock.tick - 1)
      : undefined;
    const table = new DistanceTable(moves, this.memory.cleared(), [target], { estimate, penalty });
    const cost = table.settle(position, limit);
    this.budget -= LEG + table.expanded;
    const cells = cost < Infinity && cost <= maxCost ? table.pathFrom(position) : undefined;
    if (!cells || (heedsUnits && this.occupancy.isAnyHeld(moves, cells))) return undefined;
    return cells.slice(1).toReversed();
  }
}
