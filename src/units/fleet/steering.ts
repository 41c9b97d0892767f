import type { Clock } from './clock.js';
import type { DistanceTable, Penalty } from './distance-table.js';
import { costAlong, drawLine, groundBetween, ROUNDING } from './lines.js';
import { NONE } from './moves.js';
import type { Occupancy } from './occupancy.js';
import { LEG, type Route } from './route.js';
import type { Walker } from './walker.js';

/** How many positions a search may expand for each step that it spans: to keep a lane, and otherwise. */
const LANE_LIMIT = 8;
const LIMIT = 30;
/** The searches take the rest of the way to cost this many times what the ground suggests. */
const HASTE = 1.6;
const EVEN_HASTE = 1.2;
/** A line may cost this many times what is expected of a leg, and the path of a lane so many. */
const LINE_TOLERANCE = 1.09;
const LANE_TOLERANCE = 1.35;
/** Where its lane is shut, a unit tries these shares of its distance to the side of the route. */
const SPREADS = [1, 0.5];
/** How many positions the search for a way round all other units may expand. */
const FREE_WAY_LIMIT = 4000;
/** A unit tries this many detours without getting nearer than it has been. */
const DETOURS = 4;

/**
 * Lays the next leg of each unit's way. That is a piece of its route, or a line to a waypoint or to
 * its lane beside the route, or else what a short search finds round walls and units.
 */
export class Steering {
  constructor(
    private readonly clock: Clock,
    private readonly occupancy: Occupancy,
    /** For searches that end within the call. */
    readonly table: DistanceTable,
  ) {}

  /** Sees to the path of a unit that can step in this tick. Returns false if its route is no use. */
  steer(walker: Walker): boolean {
    const { moves, position, route, path, mark, next } = walker;
    const { clock, occupancy } = this;
    const isLegal = next !== NONE && moves.costOfMove(position, next) < Infinity;
    if (!isLegal) walker.replan(route, mark, []);
    if (!route && !isLegal) return false;
    const isShort =
      route &&
      path.length <= LEG / 2 &&
      walker.remaining > path.length &&
      route.after(mark, 1) > mark;
    const isDue = !isLegal || (isShort && !clock.isLate);
    if (isDue && !this.extend(walker, route!, path.length)) return false;
    if (walker.next === NONE) return true;
    const isHeld = occupancy.isHeld(moves, walker.next);
    // It waits for a unit that holds only if there is no other way.
    if (isHeld && !(route?.isShut && walker.next === route.cells[route.last]))
      return clock.isLate || this.detour(walker, Infinity) || walker.next === walker.goal;
    if (!isHeld && !clock.isLate && this.wantsDetour(walker))
      this.detour(walker, walker.isJammed ? Infinity : LEG / 2);
    return true;
  }

  /** A path from a unit to the nearest of some positions, if it is short and passes none that holds. */
  wayTo(walker: Walker, targets: readonly number[]): number[] {
    return this.search(walker, targets, LIMIT, this.occupancy.holdsFor(walker.moves)) ?? [];
  }

  /** A path from a unit to the nearest of some positions that meets no other unit, if one is near. */
  freeWayTo(walker: Walker, targets: readonly number[]): number[] | undefined {
    const { moves, position } = walker;
    const penalty = (cell: number): number => (this.occupancy.isTaken(walker, cell) ? Infinity : 0);
    const table = this.table.start(moves, targets, { towards: position, penalty });
    const cost = table.settle(position, FREE_WAY_LIMIT);
    this.clock.spend(LEG + table.expanded);
    return cost < Infinity ? table.pathFrom(position) : undefined;
  }

  private wantsDetour(walker: Walker): boolean {
    const { tick } = this.clock;
    return (
      walker.detours < DETOURS &&
      (walker.isJammed ||
        walker.isQueuing(tick - 1) ||
        this.occupancy.isSlowAt(walker, walker.next, tick - 1))
    );
  }

  /** Searches the next so many steps of a unit's path again. */
  private detour(walker: Walker, steps: number): boolean {
    const { route, mark, path } = walker;
    const kept = Math.max(path.length - steps, 0);
    const cells = this.search(walker, [path[kept]], LIMIT, this.penaltyFor(walker));
    walker.detours++;
    if (cells) walker.replan(route, mark, path.slice(0, kept).concat(cells.slice(1).toReversed()));
    return cells !== undefined;
  }

  /** Lays a path to a later cell of the route, for a unit that is `ahead` steps short of its mark. */
  private extend(walker: Walker, route: Route, ahead: number): boolean {
    const { moves, position, path } = walker;
    const { cells } = route;
    if (position === cells[walker.mark] && route.links.includes(walker.mark)) {
      const end = cells[walker.mark + 1];
      walker.replan(route, walker.mark + 1, [end]);
      return moves.costOfMove(position, end) < Infinity;
    }
    const mark = this.nextMark(walker, route, ahead);
    const isOnRoute = (path[0] ?? position) === cells[walker.mark];
    const legCost = route.isExact ? costAlong(moves, cells, walker.index, mark) : Infinity;
    if (this.keepLane(walker, route, mark, legCost)) return true;
    const piece =
      isOnRoute && legCost < Infinity ? cells.slice(walker.mark + 1, mark + 1) : undefined;
    const isClear = piece?.every((cell) => this.occupancy.stepsToAvoid(walker, cell) === 0);
    const target = cells[mark];
    if (!isClear) {
      const isQueuing = walker.isQueuing(this.clock.tick - 1);
      if (!isQueuing && this.goByLine(walker, mark, target, this.costTo(walker, target)))
        return true;
      if (this.goBySearch(walker, mark, target, LIMIT, this.penaltyFor(walker))) return true;
    }
    if (piece && (isClear || !this.occupancy.isAnyHeld(moves, piece))) {
      walker.replan(route, mark, piece.toReversed().concat(path));
      return true;
    }
    // From the start of a route that is up to date there is a way, however long.
    const isSure = position === cells[0] && route.version === this.clock.version;
    return this.goBySearch(
      walker,
      mark,
      target,
      isSure ? Infinity : LIMIT,
      this.occupancy.holdsFor(moves),
    );
  }

  /** The index of an open cell of the route to make for, about a leg ahead. */
  private nextMark({ moves, mark }: Walker, route: Route, ahead: number): number {
    const first = route.after(mark, LEG - ahead);
    for (let next = first, last = route.after(first, LEG); next <= last; next++) {
      const cell = route.cells[next];
      if (moves.isOpen(cell) && !this.occupancy.isHeld(moves, cell)) return next;
    }
    return route.after(first, LEG);
  }

  /** Lays a path to the unit's place in the formation at a mark, or nearer to the route. */
  private keepLane(walker: Walker, route: Route, mark: number, legCost: number): boolean {
    const { moves, position, laneX, laneY } = walker;
    const { cells } = route;
    const isStop = route.links.includes(mark) || (route.isShut && mark === route.last);
    if (isStop || walker.home !== NONE || walker.order!.members.size === 1) return false;
    const start = cells[route.isExact ? walker.index : Math.max(mark - 1, 0)];
    const leg = moves.offsetBetween(start, cells[mark]);
    const length = moves.distance(start, cells[mark]);
    if (length === 0 || length === Infinity) return false;
    const lead = (laneX * leg.x + laneY * leg.y) / length;
    const [sideX, sideY] = [laneX - (lead * leg.x) / length, laneY - (lead * leg.y) / length];
    // One that is ahead of the others stays so when it leaves its lane.
    const further = route.after(mark, route.isExact ? Math.round(lead) : 0);
    for (const spread of SPREADS) {
      const beside = cells[spread === 1 ? mark : further];
      const across = spread === 1 ? laneX : Math.round(spread * sideX);
      const down = spread === 1 ? laneY : Math.round(spread * sideY);
      const target = moves.lattice.shifted(beside, across, down);
      if (target === NONE || !moves.isOpen(target) || this.occupancy.isHeld(moves, target))
        continue;
      // It may have to come back to its lane first.
      const stretch = Math.max(moves.distance(position, target) / length, 1);
      const cost = legCost < Infinity ? stretch * legCost : this.costTo(walker, target);
      if (this.goByLine(walker, mark, target, cost)) return true;
      const most = LANE_TOLERANCE * cost;
      if (this.goBySearch(walker, mark, target, LANE_LIMIT, this.penaltyFor(walker), most))
        return true;
    }
    return (
      further > mark &&
      this.goBySearch(walker, mark, cells[further], LIMIT, this.penaltyFor(walker))
    );
  }

  /** What it would cost a unit to get somewhere, over ground like the cheaper at the two ends. */
  private costTo({ moves, position }: Walker, target: number): number {
    const ground = Math.min(moves.costInto(position), moves.costInto(target));
    return (moves.walkingCost(position, target) * ground) / moves.cheapestStep;
  }

  private goByLine(walker: Walker, mark: number, target: number, cost: number): boolean {
    const { moves, position, route } = walker;
    const line: number[] = [];
    const [most, penalty] = [LINE_TOLERANCE * cost * ROUNDING, this.occupancy.penaltyFor(walker)];
    if (drawLine(moves, position, target, line, most, penalty) === Infinity) return false;
    walker.replan(route, mark, line.toReversed());
    return true;
  }

  private goBySearch(
    walker: Walker,
    mark: number,
    target: number,
    limit: number,
    penalty: Penalty,
    maxCost = Infinity,
  ): boolean {
    const cells = this.search(walker, [target], limit, penalty);
    if (!cells || this.table.at(walker.position) > maxCost) return false;
    walker.replan(walker.route, mark, cells.slice(1).toReversed());
    return true;
  }

  private search(
    { moves, position }: Walker,
    targets: readonly number[],
    limit: number,
    penalty: Penalty,
  ): number[] | undefined {
    const [target] = targets;
    if (!moves.isOpen(target)) return undefined;
    const weight = (moves.isEven ? EVEN_HASTE : HASTE) * groundBetween(moves, position, target);
    const table = this.table.start(moves, targets, { towards: position, weight, penalty });
    const steps = moves.isOneFloor(position, target) ? moves.stepsBetween(position, target) : 0;
    const cost = table.settle(position, limit * Math.max(Math.min(steps, 4 * LEG), LEG));
    this.clock.spend(LEG + table.expanded);
    const cells = cost < Infinity ? table.pathFrom(position) : undefined;
    return cells && !this.occupancy.isAnyHeld(moves, cells) ? cells : undefined;
  }

  private penaltyFor(walker: Walker): Penalty {
    return this.occupancy.penaltyFor(walker, this.clock.tick - 1);
  }
}
