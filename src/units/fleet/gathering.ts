import { opposite } from '../../grid/map/directions.js';
import type { Order } from '../orders/order.js';
import type { Destination } from './destination.js';
import type { DistanceTable, Penalty } from './distance-table.js';
import { type Moves, NONE } from './moves.js';
import type { Occupancy } from './occupancy.js';
import type { Walker } from './walker.js';

/** A unit picks its place when it is this many steps, and its own size, from where the crowd ends. */
const APPROACH = 3;
/** A gap between walls of up to this many cells is a doorway. */
const WIDEST_DOOR = 5;
/** A doorway puts the places behind it this many widths of the crowd further off. */
const DOORWAY_PENALTY = 2;
/** A survey goes this many places beyond those that are wanted, or so many for each of a few. */
const SPARE = 40;
const SPARE_EACH = 20;
/** A place is worth this much less for each step that it lies to the side of a unit's way. */
const SWERVE = 0.3;

/** Where the units of one kind come to rest round the end of their route. */
export class Gathering {
  private readonly moves: Moves;
  private readonly penalty: Penalty;
  /** The cost to the centre from the positions that are known so far, nearest first. */
  private readonly costs = new Map<number, number>();
  private isComplete = false;
  /** How many cells the whole group covers. */
  private readonly area: number;
  /** As of the last survey: the nearest free places, and how many cells those who are coming cover. */
  private free: number[] = [];
  private wanted = 0;
  /** The place that the crowd will reach out to. */
  private rim = NONE;
  /** Where they come in from, unless they are about the goal already. */
  private entry = NONE;
  private surveyedAt = NONE;

  /** `way` is how the group comes up to `centre`. */
  constructor(
    private readonly order: Order<Walker>,
    private readonly destination: Destination,
    private readonly occupancy: Occupancy,
    private readonly table: DistanceTable,
    readonly centre: number,
    way: readonly number[],
  ) {
    const moves = (this.moves = destination.moves);
    this.area = areaOf(order.members);
    // A crowd that spread back through the door that it comes in by would shut out the rest.
    const doorways = doorwaysOn(moves, way);
    const steps = DOORWAY_PENALTY * Math.sqrt(this.area);
    const holds = occupancy.holdsFor(moves);
    this.penalty = (position) =>
      holds(position) + (doorways.has(position) ? steps * moves.costInto(position) : 0);
  }

  /** Whether a unit is at most so many times as far out as the crowd will reach, and some steps. */
  includes(walker: Walker, tick: number, times = 1, steps = APPROACH): boolean {
    this.survey(walker, tick);
    const { moves, rim, costs } = this;
    if (rim === NONE) return true;
    const reach = times * costs.get(rim)! + (steps + moves.span) * moves.costInto(rim);
    return (costs.get(walker.position) ?? Infinity) <= reach;
  }

  /** A free place for a unit, or `NONE`. Ask for those in front first. */
  pick(walker: Walker, tick: number): number {
    this.survey(walker, tick);
    const { moves, costs, destination, entry } = this;
    const { position } = walker;
    const count = Math.max(this.wanted - moves.area + 1, 1);
    const free = this.free.filter((place) => this.isFree(place));
    const stepsTo = (place: number): number => moves.length(position, place);
    this.wanted -= moves.area;
    if (destination.isArea) {
      const accepted = free.filter((place) => destination.accepts(place));
      if (accepted.length > 0) return leastOf(accepted, stepsTo);
      return leastOf(free, (place) => 2 * destination.stepsFrom(place) + stepsTo(place));
    }
    if (count === 1) {
      // The last of a group closes its gap, while a unit alone stops on its own side.
      const pull = (this.order.members.size > 1 ? 1e3 : 2) / moves.costInto(position);
      return leastOf(free, (place) => pull * costs.get(place)! + stepsTo(place));
    }
    if (entry === NONE) return leastOf(free.slice(0, count), stepsTo);
    // It goes to the far side, so that nobody has to cross the crowd, and keeps to its own line.
    const axis = moves.offsetBetween(this.centre, entry);
    const length = moves.distance(this.centre, entry);
    return leastOf(free.slice(0, count), (place) => {
      const { x, y } = moves.offsetBetween(position, place);
      return (SWERVE * Math.abs(x * axis.y - y * axis.x)) / length - moves.length(entry, place);
    });
  }

  /** Once a tick, counts those that have no place and are not far behind the first to ask. */
  private survey(first: Walker, tick: number): void {
    if (this.surveyedAt === tick) return;
    const { moves } = this;
    const horizon = first.remaining + 4 * Math.sqrt(this.area);
    const isComing = ({ home, remaining }: Walker): boolean =>
      home === NONE && remaining <= horizon;
    this.surveyedAt = tick;
    this.wanted = areaOf([...this.order.members].filter(isComing));
    const entry = first.route?.isExact ? first.route.cells[first.index] : first.position;
    const gap = moves.distance(entry, this.centre);
    this.entry = gap > Math.sqrt(this.wanted) / 4 && gap < Infinity ? entry : NONE;
    const spare = Math.min(SPARE, SPARE_EACH * this.order.members.size);
    const free = (this.free = this.nearestFree(2 * this.wanted + spare * moves.area));
    this.rim = free[Math.min(Math.max(this.wanted, 1), free.length) - 1] ?? NONE;
  }

  private nearestFree(count: number): number[] {
    const { moves, costs, penalty } = this;
    for (;;) {
      const free = [...costs.keys()].filter((place) => this.isFree(place));
      if (free.length >= count || this.isComplete) return free.slice(0, count);
      const table = this.table.start(moves, [this.centre], { penalty });
      for (let left = 2 * costs.size + count; left > 0 && !this.isComplete; left--) {
        const place = table.expand();
        if (place === NONE) this.isComplete = true;
        else costs.set(place, table.at(place));
      }
    }
  }

  private isFree(place: number): boolean {
    const { moves, occupancy, entry } = this;
    if (!moves.isOpen(place) || !occupancy.isUnclaimed(moves, place)) return false;
    if (entry === NONE || this.area === this.order.members.size) return true;
    // Large units cannot make way, so a gap behind them is out of reach.
    const { x, y } = moves.offsetBetween(place, entry);
    const share = (moves.span + 1) / moves.distance(place, entry);
    const before =
      share < 1 ? moves.lattice.shifted(place, Math.round(share * x), Math.round(share * y)) : NONE;
    return before === NONE || !moves.isOpen(before) || occupancy.isUnclaimed(moves, before);
  }
}

/** How many cells these units cover. */
export function areaOf(walkers: Iterable<Walker>): number {
  let area = 0;
  for (const { moves } of walkers) area += moves.area;
  return area;
}

/** The first of the places with the lowest score, or `NONE`. */
export function leastOf(places: readonly number[], scoreOf: (place: number) => number): number {
  let [best, least] = [places[0] ?? NONE, Infinity];
  for (const place of places) {
    const score = scoreOf(place);
    if (score >= least) continue;
    best = place;
    least = score;
  }
  return best;
}

/** The positions across each narrow passage on a way, where it opens out towards its end. */
function doorwaysOn(moves: Moves, way: readonly number[]): Set<number> {
  const doorways = new Set<number>();
  let gap: number[] = [];
  for (const position of way) {
    const next = gapAt(moves, position);
    if (next.length === 0) for (const inGap of gap) doorways.add(inGap);
    gap = next;
  }
  return doorways;
}

/** The positions from wall to wall through `position` if those are near, and otherwise none. */
function gapAt(moves: Moves, position: number): number[] {
  const most = WIDEST_DOOR - moves.span + 1;
  for (const axis of [0, 1]) {
    const gap = [position];
    for (const direction of [axis, opposite(axis)]) {
      for (let at = position; gap.length <= most && moves.canStep(at, direction);)
        gap.push((at = moves.neighbor(at, direction)));
    }
    if (gap.length <= most) return gap;
  }
  return [];
}
