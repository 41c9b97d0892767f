import { opposite } from '../../grid/map/directions.js';
import type { Point } from '../../grid/map/lattice.js';
import type { Order } from '../orders/order.js';
import { Places, type Site } from '../orders/places.js';
import type { Destination } from './destination.js';
import { DistanceTable } from './distance-table.js';
import { type Moves, NONE } from './moves.js';
import type { Occupancy } from './occupancy.js';
import { SparseMemory } from './search-memory.js';
import type { Walker } from './walker.js';

/** A unit picks its place when it is this many steps, and its own size, from where the crowd ends. */
const APPROACH = 3;
/** A gap between walls of up to this many cells is a doorway. */
const WIDEST_DOOR = 5;
/** A doorway puts the places behind it this many widths of the crowd further off. */
const DOORWAY_PENALTY = 2;
/** A unit that comes by itself chooses among this many places. */
const CHOICE = 8;

/** Where the units of one kind come to rest round a destination. */
export class Gathering implements Site<number> {
  readonly places = new Places(this);
  private readonly moves: Moves;
  private readonly table: DistanceTable;
  private readonly centre: number;
  /** How many cells the whole group covers. */
  private readonly area: number;
  /** Those of the last survey who are coming now: how many cells they cover, and how far out. */
  private wanted = 0;
  private rim = NONE;
  /** Where they come in from, unless they are about the goal already. */
  private entry = NONE;
  private surveyedAt = NONE;

  constructor(
    private readonly order: Order<Walker>,
    readonly destination: Destination,
    private readonly occupancy: Occupancy,
    first: Walker,
  ) {
    const { moves, ends } = destination;
    this.moves = moves;
    this.centre = ends[0];
    this.area = areaOf(order.members);
    // A crowd that spread back through the door that it comes in by would shut out the rest.
    const way = order.members.size > 1 ? (first.route?.cells.slice(first.index) ?? []) : [];
    const doorways = doorwaysOn(moves, way);
    const penalty = (position: number): number =>
      doorways.has(position)
        ? DOORWAY_PENALTY * Math.sqrt(this.area) * moves.costInto(position)
        : 0;
    this.table = new DistanceTable(moves, new SparseMemory(), ends, { penalty });
  }

  next(): number | undefined {
    const place = this.table.expand();
    return place === NONE ? undefined : place;
  }

  isFree(place: number): boolean {
    const { moves, occupancy, entry } = this;
    if (!occupancy.isUnclaimed(moves, place)) return false;
    if (entry === NONE || this.area === this.order.members.size) return true;
    // Large units cannot make way, so a gap behind them is out of reach.
    const { x, y } = moves.offsetBetween(place, entry);
    const share = (moves.span + 1) / moves.distance(place, entry);
    const before =
      share < 1 ? moves.lattice.shifted(place, Math.round(share * x), Math.round(share * y)) : NONE;
    return before === NONE || !moves.isOpen(before) || occupancy.isUnclaimed(moves, before);
  }

  offsetOf(place: number): Point {
    return this.moves.offsetBetween(this.centre, place);
  }

  /** Whether a unit is at most so many times as far out as the crowd will reach, and some steps. */
  includes(walker: Walker, tick: number, times = 1, steps = APPROACH): boolean {
    this.survey(walker, tick);
    const { moves, rim } = this;
    if (rim === NONE) return true;
    const reach = times * this.table.at(rim) + (steps + moves.span) * moves.costInto(rim);
    return this.table.at(walker.position) <= reach;
  }

  /** A free place for a unit, or `NONE`. */
  pick(walker: Walker, tick: number): number {
    this.survey(walker, tick);
    const { moves, places, table } = this;
    const { position } = walker;
    const count = Math.max(this.wanted - moves.area + 1, 1);
    this.wanted -= moves.area;
    if (count > 1 && this.entry !== NONE && !this.destination.isArea)
      return places.pick(this.offsetOf(position), this.offsetOf(this.entry), count) ?? NONE;
    const step = moves.costInto(position);
    const pull = this.destination.isArea
      ? 1e3
      : count > 1
        ? 0
        : this.order.members.size > 1
          ? 1e3
          : 2;
    const costOf = (place: number): number =>
      pull * table.at(place) +
      step * Math.min(moves.distance(position, place), moves.lattice.cellCount);
    return places
      .free(
        pull === 0 ? count : CHOICE + (this.destination.isArea ? this.destination.ends.length : 0),
      )
      .reduce((one, other) => (one === NONE || costOf(other) < costOf(one) ? other : one), NONE);
  }

  /** Once a tick, counts those that have no place and are not far behind the first to ask. */
  private survey(first: Walker, tick: number): void {
    if (this.surveyedAt === tick) return;
    const horizon = first.remaining + 4 * Math.sqrt(this.area);
    const isComing = ({ home, remaining }: Walker): boolean =>
      home === NONE && remaining <= horizon;
    this.surveyedAt = tick;
    this.wanted = areaOf([...this.order.members].filter(isComing));
    const entry = first.route?.cells[first.index] ?? first.position;
    const gap = this.moves.distance(entry, this.centre);
    this.entry = gap > Math.sqrt(this.wanted) / 4 && gap < Infinity ? entry : NONE;
    this.places.reopen();
    // The table is to reach some way beyond the rim.
    const free = this.places.free(2 * this.wanted + 40 * this.moves.area);
    this.rim = free[Math.min(Math.max(this.wanted, 1), free.length) - 1] ?? NONE;
  }
}

/** How many cells these units cover. */
export function areaOf(walkers: Iterable<Walker>): number {
  let area = 0;
  for (const { moves } of walkers) area += moves.area;
  return area;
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
