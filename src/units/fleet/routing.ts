import type { Clock } from './clock.js';
import type { Destinations } from './destination.js';
import { DistanceTable } from './distance-table.js';
import { areaOf } from './gathering.js';
import { costAlong, drawLine, groundBetween, ROUNDING, straighten } from './lines.js';
import { NONE } from './moves.js';
import type { Occupancy } from './occupancy.js';
import { type Grade, LEG, Route } from './route.js';
import { DenseMemory } from './search-memory.js';
import type { Walker } from './walker.js';

/** How many positions the searches for routes may expand in a tick. A count, so that runs repeat. */
const BUDGET = 2500;
/** The thorough search gets this many, however busy the quick ones are. */
const THOROUGH_BUDGET = 600;
/** A quick search gives up after this many, or this many for each step of the way. */
const QUICK_LIMIT = 5000;
const QUICK_LIMIT_PER_STEP = 8;
/** Beginning a search, and each cell of a line, are as much work as so many positions. */
const SEARCH_WORK = 20;
const LINE_WORK = 1 / 8;
/** A hasty search takes the rest of the way to cost this many times what the ground suggests. */
const HASTE = 1.4;
/** A goal may move by this share of the way that is left before the route follows it. */
const DRIFT = 1 / 8;

/** The one search that may take many ticks. */
interface Thorough {
  readonly walker: Walker;
  readonly goal: number;
  readonly version: number;
  readonly grade: Grade;
  readonly isUrgent: boolean;
  readonly table: DistanceTable;
}

/**
 * Gives each unit a route: at once a straight line, as a guess, and then better ones as far as each
 * tick's budget goes. Units that cannot go on come first, and routes that are merely old come last.
 */
export class Routing {
  /** What is left for this tick. A search that overdraws it is paid for in the next. */
  budget = 0;
  thorough: Thorough | undefined = undefined;
  private thoroughMemory: DenseMemory | undefined = undefined;

  constructor(
    private readonly clock: Clock,
    private readonly occupancy: Occupancy,
    private readonly destinations: Destinations,
    private readonly memory: DenseMemory,
  ) {}

  /** Brings the routes of active units up to date. */
  update(walkers: readonly Walker[]): void {
    this.budget = Math.min(this.budget, 0) + BUDGET;
    for (const walker of walkers) {
      const { route } = walker;
      if (!route && walker.path.length === 0) this.guessForGroup(walker);
      else if (route && route.goal !== walker.goal) this.followGoal(walker, route);
    }
    const leaders = this.leadersInNeed(walkers);
    let hard: Walker | undefined;
    for (const leader of leaders) {
      const route = leader.route!;
      // Refining waits for a thorough search that has begun.
      const isPutOff = this.budget <= 0 || ((hard ?? this.thorough) && !isUrgent(route));
      if (!route.isHard && !isPutOff) route.isHard = !this.searchQuickly(leader);
      if (route.isHard) hard ??= leader;
    }
    this.searchThoroughly(hard);
  }

  /** Whether a unit's route is yet to be searched, for the first time or again. */
  isDue({ route }: Walker): boolean {
    return route
      ? route.version !== this.clock.version || route.grade !== 'exact' || route.isBroken
      : false;
  }

  /** Gives a unit a straight line to its goal, unless the map has one-way steps that could trap it. */
  guess(walker: Walker): Route {
    const { moves, position, goal } = walker;
    const cells = [position];
    const mayGuess = moves.isTwoWay && moves.distance(position, goal) < Infinity;
    const cost = mayGuess ? drawLine(moves, position, goal, cells) : Infinity;
    const route = this.routeOf(cells, goal, 'guess');
    route.isBroken = !mayGuess;
    route.isHard = this.thorough?.walker === walker;
    const least = moves.leastCostsFrom(position, ROUNDING)(goal);
    if (
      cost <= least &&
      !this.isHeldOn(walker, cells) &&
      !(walker.home === NONE && walker.order?.within)
    )
      route.grade = 'exact';
    walker.laneX = walker.laneY = 0;
    walker.replan(route, 0, []);
    return route;
  }

  /** Makes one guess for a unit and those of its group that are near it and have no route either. */
  private guessForGroup(first: Walker): void {
    const { moves, order } = first;
    if (this.budget <= -BUDGET) return;
    if (!order || order.members.size === 1 || first.home !== NONE) return void this.guess(first);
    const width = 4 + 3 * Math.sqrt(areaOf(order.members));
    const group = [...order.members].filter(
      (other) =>
        other.moves === moves &&
        !other.route &&
        other.home === NONE &&
        moves.distance(first.position, other.position) <= width,
    );
    this.budget -= LINE_WORK * order.members.size;
    const offsets = group.map(({ position }) => moves.offsetBetween(first.position, position));
    const middleX = offsets.reduce((sum, { x }) => sum + x, 0) / group.length;
    const middleY = offsets.reduce((sum, { y }) => sum + y, 0) / group.length;
    const gaps = offsets.map(({ x, y }) => moves.lattice.beeline(x - middleX, y - middleY));
    const central = gaps.reduce((best, gap, index) => (gap < gaps[best] ? index : best), 0);
    const route = this.guess(group[central]);
    group.forEach((walker, index) => {
      walker.laneX = offsets[index].x - offsets[central].x;
      walker.laneY = offsets[index].y - offsets[central].y;
      walker.replan(route, 0, []);
    });
  }

  /** Once a goal has moved far enough, bends the end of a route to it, or starts afresh. */
  private followGoal(walker: Walker, route: Route): void {
    const { moves, goal, order } = walker;
    const drift = moves.distance(route.goal, goal);
    if (drift <= DRIFT * walker.remaining && walker.mark < route.last) return;
    const kept = route.last - Math.ceil(2 * drift);
    const followers = order && walker.home === NONE ? followersOf(walker) : [walker];
    if (kept <= walker.index || !moves.isTwoWay) {
      for (const follower of followers) follower.replan(undefined, 0, []);
      return this.guessForGroup(walker);
    }
    const cells = route.cells.slice(0, kept + 1);
    drawLine(moves, cells[kept], goal, cells);
    const bent = this.routeOf(cells, goal, 'guess');
    bent.madeAt = route.madeAt;
    bent.isHard = route.isHard;
    for (const follower of followers) {
      if (follower.mark <= kept) follower.replan(bent, follower.mark, follower.path);
      else follower.replan(bent, Math.min(follower.index, kept), []);
    }
  }

  /** For each route that should be searched, the unit that walks nearest to it. Most urgent first. */
  private leadersInNeed(walkers: readonly Walker[]): Walker[] {
    const leaders = new Map<Route, Walker>();
    for (const walker of walkers) {
      if (!this.isDue(walker)) continue;
      const leader = leaders.get(walker.route!);
      if (!leader || asideOf(walker) < asideOf(leader)) leaders.set(walker.route!, walker);
    }
    return [...leaders.values()].toSorted(
      ({ route: one }, { route: other }) =>
        needOf(other!) - needOf(one!) || one!.madeAt - other!.madeAt,
    );
  }

  /** Tries the searches that end within the tick. Returns whether one has answered. */
  private searchQuickly(leader: Walker): boolean {
    const { moves, position, goal } = leader;
    const { lattice, finder } = moves;
    const { version } = this.clock;
    const ends = this.endsOf(leader);
    const distance = moves.distance(position, ends[0]);
    this.budget -= SEARCH_WORK;
    const isHasty = isUrgent(leader.route!) && !moves.isEven;
    if (isHasty && distance < Infinity) {
      const table = this.tableFor(leader, ends, this.memory, 'rough');
      table.settle(position, Math.min(QUICK_LIMIT_PER_STEP * (distance + LEG), QUICK_LIMIT));
      this.budget -= table.expanded;
      if (table.at(position) < Infinity)
        return this.offer(leader, table.pathFrom(position), goal, 'rough', version);
    }
    // The pathfinder's own search can jump, but it knows nothing of units.
    const points = ends.map((end) => lattice.pointOf(end));
    const result = finder.findPath(lattice.pointOf(position), points, { maxExpanded: QUICK_LIMIT });
    this.budget -= result.expanded;
    if (result.status !== 'found')
      return (
        result.reason !== 'max-expanded' && this.offer(leader, undefined, goal, 'exact', version)
      );
    const cells = lattice.cellsAt(result.path);
    return !this.isHeldOn(leader, cells) && this.offer(leader, cells, goal, 'exact', version);
  }

  /** Goes on with the thorough search, or begins one for `waiting` if that is more urgent. */
  private searchThoroughly(waiting: Walker | undefined): void {
    const { walker: former, goal: formerGoal = NONE, isUrgent: wasUrgent } = this.thorough ?? {};
    const isWanted =
      former?.isActive &&
      former.route?.isHard &&
      former.moves.distance(formerGoal, former.goal) <= LEG + DRIFT * former.remaining;
    if (!isWanted || (waiting && isUrgent(waiting.route!) && !wasUrgent))
      this.thorough = waiting && this.begin(waiting);
    if (!this.thorough) return;
    const { walker, table, goal, grade, version } = this.thorough;
    const { expanded } = table;
    const isFound =
      table.settle(walker.position, Math.max(this.budget, THOROUGH_BUDGET)) < Infinity;
    this.budget -= Math.min(table.expanded - expanded, Math.max(this.budget, 0));
    if (!isFound && !table.isComplete) return;
    this.thorough = undefined;
    const cells = isFound ? table.pathFrom(walker.position) : undefined;
    if (cells || !isFound) this.offer(walker, cells, goal, cells ? grade : 'exact', version);
  }

  private begin(walker: Walker): Thorough {
    const route = walker.route!;
    const grade = route.grade === 'guess' ? 'rough' : 'exact';
    const memory = (this.thoroughMemory ??= new DenseMemory(walker.moves.lattice.cellCount));
    const table = this.tableFor(walker, this.endsOf(walker), memory, grade);
    const { version } = this.clock;
    return { walker, goal: walker.goal, version, grade, isUrgent: isUrgent(route), table };
  }

  private tableFor(
    walker: Walker,
    ends: readonly number[],
    memory: DenseMemory,
    grade: Grade,
  ): DistanceTable {
    const { moves, position } = walker;
    // An estimate just too high breaks ties in favour of positions near the unit.
    const weight = grade === 'exact' ? 1 + 1e-6 : HASTE * groundBetween(moves, position, ends[0]);
    const estimate = moves.leastCostsFrom(position, weight);
    const penalty = this.occupancy.penaltyFor(walker);
    return new DistanceTable(moves, memory.cleared(), ends, { estimate, penalty });
  }

  private endsOf(walker: Walker): readonly number[] {
    if (walker.home !== NONE) return [walker.home];
    const destination = this.destinations.of(walker);
    const { ends } = destination;
    this.budget -= destination.effort;
    destination.effort = 0;
    return ends;
  }

  /** Hands a way from where a leader stands, or the news of none, to those who share its route. */
  private offer(
    leader: Walker,
    found: number[] | undefined,
    goal: number,
    grade: Grade,
    version: number,
  ): true {
    const { moves, position, index } = leader;
    const old = leader.route!;
    const followers = leader.home === NONE ? followersOf(leader) : [leader];
    const penalty = this.occupancy.penaltyFor(leader);
    const cells = found && followers.length > 1 ? straighten(moves, found, penalty) : found;
    this.budget -= LINE_WORK * (cells?.length ?? 0) * (followers.length > 1 ? 8 : 2);
    const isAsGood =
      cells !== undefined &&
      !old.isBroken &&
      cells.at(-1) === old.cells[old.last] &&
      costAlong(moves, old.cells, index, old.last, penalty) <=
        ROUNDING * costAlong(moves, cells, 0, cells.length - 1, penalty) +
          2 * moves.walkingCost(position, old.cells[index]);
    const route = this.routeOf(isAsGood ? old.cells : (cells ?? [position]), goal, grade);
    route.version = version;
    route.isDeadEnd = cells === undefined;
    const { laneX, laneY } = leader;
    for (const walker of cells ? followers : [leader]) {
      const lead = walker.index - index;
      if (isAsGood) walker.replan(route, walker.mark, walker.path);
      else if (lead >= -LEG) {
        walker.laneX -= laneX;
        walker.laneY -= laneY;
        walker.replan(route, Math.max(Math.min(lead, route.last), 0), []);
      }
    }
    return true;
  }

  private routeOf(cells: readonly number[], goal: number, grade: Grade): Route {
    const route = new Route(cells, goal, grade);
    route.version = this.clock.version;
    route.madeAt = this.clock.tick;
    if (grade === 'guess') this.budget -= LINE_WORK * cells.length;
    return route;
  }

  /** Whether a unit that holds stands on a way, short of its end. */
  private isHeldOn({ moves }: Walker, cells: readonly number[]): boolean {
    return this.occupancy.isAnyHeld(moves, cells);
  }
}

/** Those of a unit's group who share its route. */
function followersOf({ order, route }: Walker): Walker[] {
  return [...order!.members].filter((other) => other.route === route);
}

function asideOf({ laneX, laneY }: Walker): number {
  return Math.abs(laneX) + Math.abs(laneY);
}

/** A short guess needs no search, since steering finds its way round what is in it. */
function needOf({ isBroken, grade, last }: Route): number {
  return isBroken ? 2 : Number(grade === 'guess' && last > LEG);
}

function isUrgent(route: Route): boolean {
  return needOf(route) > 0;
}
