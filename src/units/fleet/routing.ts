import type { Clock } from './clock.js';
import { type Destination, destinationOf } from './destination.js';
import { areaOf, leastOf } from './gathering.js';
import type { Kinds } from './kinds.js';
import { drawLine, groundBetween, ROUNDING } from './lines.js';
import { NONE } from './moves.js';
import type { Occupancy } from './occupancy.js';
import { LEG, Route } from './route.js';
import { type Area, SECTOR, type Sectors } from './sectors.js';
import type { Walker } from './walker.js';

// Work, in positions expanded.
const SEARCH_WORK = 10;
const AREA_WORK = 3;
const CELL_WORK = 1 / 8;
/** The search takes the rest of the way to cost this many times what the ground suggests. */
const HASTE = 1.25;
/** A goal may move by this share of the way that is left before the route follows it. */
const DRIFT = 1 / 8;

/** A route, and the position that it would end at if no unit held it up. */
export interface Way {
  readonly route: Route;
  readonly end: number;
  /** Whether walls keep that from being what the order asks. */
  readonly isCutOff: boolean;
}

/** Gives units their routes, at once: a straight line where none is cheaper, or else a rough one. */
export class Routing {
  constructor(
    private readonly clock: Clock,
    private readonly occupancy: Occupancy,
    readonly kinds: Kinds,
  ) {}

  /** Whether a unit has no route, or one that no longer leads to its goal. */
  isDue(walker: Walker): boolean {
    const { route, moves, goal, order } = walker;
    if (!route) return walker.path.length === 0;
    if (route.isBroken || route.goal === goal) return route.isBroken;
    const { remaining } = walker;
    const isNear = remaining <= LEG / 2 + 2 * moves.span * Math.sqrt(order!.members.size - 1);
    return isNear || moves.distance(route.goal, goal) > DRIFT * remaining;
  }

  /**
   * Gives one route to a unit, and to those of its group that are near it and need one too. Returns
   * false if it has a home that it cannot get to.
   */
  assign(first: Walker): boolean {
    const { moves, home } = first;
    if (home !== NONE) {
      const way = this.find(first, undefined);
      first.laneX = first.laneY = 0;
      first.replan(way?.route, 0, []);
      return way !== undefined;
    }
    const group = this.groupOf(first);
    const leader = group.length === 1 ? first : centralOf(group);
    const { route, end, isCutOff } = this.wayFor(leader);
    for (const walker of group) {
      // What shuts the leader in need not shut in those on the other side of it.
      if (route.isShut && !this.kinds.sectorsOf(moves).hasReached(walker.position)) continue;
      ({ x: walker.laneX, y: walker.laneY } = moves.offsetBetween(
        leader.position,
        walker.position,
      ));
      walker.end = end;
      walker.isCutOff = isCutOff;
      walker.isInDoubt = false;
      walker.replan(route, 0, []);
    }
    return true;
  }

  /** Has a unit that must wait for a route head for its goal, unless one-way steps could trap it. */
  guess(walker: Walker): void {
    const { moves, position, goal } = walker;
    const line: number[] = [];
    const limit = (LEG / 2) * moves.costInto(position);
    if (moves.isTwoWay)
      drawLine(moves, position, goal, line, limit, this.occupancy.holdsFor(moves));
    if (line.length === 0) return;
    const route = this.routeOf([goal], goal, [], [moves.stepsBetween(line.at(-1)!, goal)]);
    route.isBroken = true;
    walker.replan(route, 0, line.toReversed());
  }

  /** The way to where a unit was sent, or as near as it can get. */
  wayFor(walker: Walker): Way {
    return this.find(walker, destinationOf(walker))!;
  }

  private groupOf(first: Walker): Walker[] {
    const { moves, position, order, route } = first;
    if (order!.members.size === 1) return [first];
    const width = 4 + 3 * Math.sqrt(areaOf(order!.members));
    this.clock.spend(CELL_WORK * order!.members.size);
    return [...order!.members].filter(
      (other) =>
        other.moves === moves &&
        other.home === NONE &&
        other.aim === first.aim &&
        (!other.route || other.route === route || other.route.isBroken) &&
        !other.isWalledIn &&
        moves.distance(position, other.position) <= width,
    );
  }

  /** With no destination, it is to the unit's home, and there may be none. */
  private find(walker: Walker, destination: Destination | undefined): Way | undefined {
    const { moves, position, goal } = walker;
    const { clock } = this;
    clock.spend(SEARCH_WORK);
    const line = destination?.accepts(position)
      ? this.routeOf([position], goal)
      : this.lineFor(walker);
    if (line) return { route: line, end: line.cells[line.last], isCutOff: false };
    const sectors = this.kinds.sectorsOf(moves);
    const ends = destination?.ends ?? [goal];
    const nearest = new Map<Area, number>();
    for (const end of ends) {
      const area = sectors.areaOf(end);
      const rival = nearest.get(area);
      if (rival === undefined || moves.length(position, end) < moves.length(position, rival))
        nearest.set(area, end);
    }
    // Between the ground as it is and the cheapest, so as not to overlook a road.
    const ground = Math.sqrt(groundBetween(moves, position, goal));
    const estimate = moves.leastCostsFrom(goal, HASTE * ground);
    const area = sectors.search(position, nearest, estimate);
    clock.spend(ends.length / 2 + AREA_WORK * sectors.settled.length);
    if (!area && !destination) return undefined;
    // Going nearer could trap a unit that one-way steps keep from its goal.
    const stays = !area && !moves.isTwoWay && ends.some((end) => moves.areJoined(position, end));
    const end = area ? nearest.get(area)! : stays ? position : this.closest(sectors, destination!);
    const route = this.trace(walker, sectors, end);
    route.isShut ||= stays;
    const isCovered = destination?.isArea === false && destination.stepsFrom(end) === 0;
    return { route, end, isCutOff: destination?.accepts(end) === false && !isCovered };
  }

  /** The straight line to a unit's goal, if no unit holds it, and it is short or the cheapest way. */
  private lineFor({ moves, position, goal, failures }: Walker): Route | undefined {
    if (failures > 0 || !moves.isOpen(goal)) return undefined;
    const cells = [position];
    const steps = moves.stepsBetween(position, goal);
    const dearest = steps <= LEG ? Infinity : moves.cheapestStep;
    const penalty = (cell: number): number =>
      moves.costInto(cell) > dearest || (cell !== goal && this.occupancy.isHeld(moves, cell))
        ? Infinity
        : 0;
    const cost = drawLine(moves, position, goal, cells, Number.MAX_VALUE, penalty);
    this.clock.spend(CELL_WORK * cells.length);
    if (cost === Infinity) return undefined;
    if (cost <= moves.leastCostsFrom(position, ROUNDING)(goal)) return this.routeOf(cells, goal);
    return steps <= LEG ? this.routeOf([position, goal], goal, [], [steps, 0]) : undefined;
  }

  private routeOf(
    cells: number[],
    goal: number,
    links: number[] = [],
    stepsLeft?: number[],
  ): Route {
    return new Route(cells, goal, this.clock.version, links, stepsLeft);
  }

  /** Of all the positions that the last search has reached, the nearest to the goal. */
  private closest(sectors: Sectors, destination: Destination): number {
    const gaps = sectors.settled.map(({ centre }) => destination.gapAt(centre));
    const most = gaps.reduce((one, other) => Math.min(one, other)) + 2 * SECTOR;
    const near = sectors.settled.filter((_, index) => gaps[index] <= most);
    const positions = near.flatMap((area) => sectors.positionsOf(area));
    this.clock.spend(CELL_WORK * positions.length);
    return leastOf(positions, (position) => destination.gapAt(position));
  }

  /** The route to a position that the last search has reached, as far as the first that is held. */
  private trace({ moves, position, goal }: Walker, sectors: Sectors, end: number): Route {
    const edges = [];
    for (let edge = sectors.areaOf(end).arrival; edge; edge = edge.from.arrival) edges.push(edge);
    const cells = [position];
    const links: number[] = [];
    let isShut = false;
    for (let edge = edges.pop(); edge && !isShut; edge = edges.pop()) {
      const { link, to } = edge;
      if (link) links.push(cells.push(...link) - 2);
      // Where it enters or leaves an area by a link, or ends there, the centre is out of its way.
      else if (edges.length > 0 && (to.isHeld || !edges.at(-1)!.link)) cells.push(to.centre);
      isShut = to.isHeld && edges.length > 0;
    }
    if (!isShut && cells.at(-1) !== end) cells.push(end);
    const stepsLeft = cells.map(() => 0);
    for (let index = cells.length - 2; index >= 0; index--) {
      const steps = links.includes(index) ? 1 : moves.stepsBetween(cells[index], cells[index + 1]);
      stepsLeft[index] = stepsLeft[index + 1] + steps;
    }
    const route = this.routeOf(cells, goal, links, stepsLeft);
    route.isShut = isShut;
    return route;
  }
}

/** The unit that is nearest to the middle of a group of one kind. */
function centralOf(group: readonly Walker[]): Walker {
  const [{ moves, position: first }] = group;
  const offsets = group.map(({ position }) => moves.offsetBetween(first, position));
  const middleX = offsets.reduce((sum, { x }) => sum + x, 0) / group.length;
  const middleY = offsets.reduce((sum, { y }) => sum + y, 0) / group.length;
  const gaps = offsets.map(({ x, y }) => moves.lattice.beeline(x - middleX, y - middleY));
  return group[leastOf([...gaps.keys()], (index) => gaps[index])];
}
