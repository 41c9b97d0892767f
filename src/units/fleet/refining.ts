import type { Clock } from './clock.js';
import { destinationOf } from './destination.js';
import type { DistanceTable } from './distance-table.js';
import { costAlong, ROUNDING, straighten } from './lines.js';
import { NONE } from './moves.js';
import { HOLDING, type Occupancy } from './occupancy.js';
import { LEG, Route } from './route.js';
import type { Walker } from './walker.js';

/** A heuristic just too high breaks ties in favour of positions near the unit. */
const WEIGHT = 1 + 1e-6;
/** A rough route needs a search as much as an exact one that has missed so many edits. */
const ROUGHNESS = 16;

/** A search that may take many ticks. */
interface Search {
  readonly leader: Walker;
  readonly route: Route;
  readonly version: number;
}

/** Spends the work that ticks have to spare on making routes exact, one after another. */
export class Refining {
  search: Search | undefined = undefined;

  constructor(
    private readonly clock: Clock,
    private readonly occupancy: Occupancy,
    /** For it alone. */
    private readonly table: DistanceTable,
  ) {}

  /** Goes on with the routes of these units. */
  run(walkers: readonly Walker[]): void {
    const { clock, table } = this;
    while (clock.savings > 0) {
      const { leader, route } = this.search ?? {};
      if (!leader?.isActive || leader.route !== route) {
        const next = this.neediest(walkers);
        this.search = next && this.begin(next);
        if (!next) return;
      }
      if (!this.search) continue;
      const { moves, position } = this.search.leader;
      // A heuristic that heeds links takes as long as the rest of an expansion.
      const work = moves.movement.hasLinks ? 2 : 1;
      const { expanded } = table;
      const isFound = table.settle(position, Math.ceil(clock.savings / work)) < Infinity;
      clock.savings -= work * (table.expanded - expanded);
      if (!isFound && !table.isComplete) return;
      this.offer(this.search, isFound ? table.pathFrom(position) : undefined);
      this.search = undefined;
    }
  }

  /** Of the route that most needs a search, the unit that walks nearest to it. */
  private neediest(walkers: readonly Walker[]): Walker | undefined {
    const { clock } = this;
    let leader: Walker | undefined;
    let most = 0;
    for (const walker of walkers) {
      const { route, order } = walker;
      if (!route || route.isShut || route.isBroken || !walker.isActive) continue;
      const size = walker.home === NONE ? order!.members.size : 1;
      const need = size * (clock.version - route.version + (route.isExact ? 0 : ROUGHNESS));
      if (need < most || need === 0 || (need === most && asideOf(walker) >= asideOf(leader!)))
        continue;
      leader = walker;
      most = need;
    }
    if (leader) clock.savings -= LEG + walkers.length / 8;
    return leader;
  }

  /** Begins a search, unless a look along the route shows that it is still a cheapest one. */
  private begin(leader: Walker): Search | undefined {
    const { clock } = this;
    const { moves, position, home, end, isCutOff, index } = leader;
    const route = leader.route!;
    if (route.isExact) {
      const { cells, last } = route;
      const cost = costAlong(moves, cells, index, last, this.occupancy.holdsFor(moves));
      const least = moves.leastCostsFrom(cells[index], ROUNDING)(cells[last]);
      clock.savings -= (last - index) / 4;
      if (cost <= least || (cost < HOLDING && route.version >= clock.openedAt)) {
        route.version = clock.version;
        return undefined;
      }
    }
    // A goal that has moved a little keeps its route, so the search is to the same place.
    const isFixed = home !== NONE || isCutOff || route.goal !== leader.aim;
    const ends = isFixed ? [home === NONE ? end : home] : destinationOf(leader).ends;
    clock.savings -= ends.length;
    // The goal has been built over, and only routing notes that a unit is cut off.
    route.isBroken = !isFixed && !(ends.length > 0 && destinationOf(leader).accepts(ends[0]));
    if (route.isBroken) return undefined;
    this.table.start(moves, ends, {
      towards: position,
      weight: WEIGHT,
      estimate: moves.movement.hasLinks ? moves.leastCostsFrom(position, WEIGHT) : undefined,
      penalty: this.occupancy.penaltyFor(leader),
    });
    return { leader, route, version: clock.version };
  }

  /** Hands a path from where the leader stands to those who share its route. */
  private offer({ leader, route: old, version }: Search, found: number[] | undefined): void {
    const { moves, position, index, remaining, laneX, laneY } = leader;
    // The sectors will tell how far it can get.
    old.isBroken ||= !found || this.occupancy.isAnyHeld(moves, found);
    if (!found || old.isBroken) return;
    const penalty = this.occupancy.penaltyFor(leader);
    const { followers } = leader;
    const cells = followers.length > 1 ? straighten(moves, found, penalty) : found;
    this.clock.savings -= cells.length;
    old.version = version;
    const isAsGood =
      old.isExact &&
      costAlong(moves, old.cells, index, old.last, penalty) <=
        ROUNDING * costAlong(moves, cells, 0, cells.length - 1, penalty) +
          2 * moves.walkingCost(position, old.cells[index]);
    if (isAsGood) return;
    const isLink = (at: number): boolean => moves.directionOf(cells[at], cells[at + 1]) === NONE;
    const links = [...cells.keys()].slice(0, -1).filter(isLink);
    const route = new Route(cells, old.goal, version, links, undefined);
    for (const walker of followers) {
      const lead = remaining - walker.remaining;
      if (lead < -LEG) continue;
      walker.laneX -= laneX;
      walker.laneY -= laneY;
      if (walker.home === NONE) walker.end = cells[route.last];
      walker.replan(route, Math.max(Math.min(lead, route.last), 0), []);
    }
  }
}

function asideOf({ laneX, laneY }: Walker): number {
  return Math.abs(laneX) + Math.abs(laneY);
}
