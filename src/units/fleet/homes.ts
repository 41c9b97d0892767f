import { Order } from '../orders/order.js';
import type { Roster } from '../orders/roster.js';
import type { Clock } from './clock.js';
import type { Destination, Destinations } from './destination.js';
import { Gathering } from './gathering.js';
import { NONE } from './moves.js';
import type { Occupancy } from './occupancy.js';
import { hope, startTrying } from './progress.js';
import { LEG } from './route.js';
import type { Walker } from './walker.js';

/** A unit claims a position on its path this many steps before it gets there. */
const FORESIGHT = 3;
/** A unit of a group that has got no further for this many steps takes the place where it is. */
const SETTLING_STEPS = 8;

/** Gives each unit a position to rest at, as it comes near to its goal, and takes it away again. */
export class Homes {
  /** Whether a home has been left since the last tick, so that another unit may move up. */
  hasVacancy = false;
  private readonly gatherings = new WeakMap<Destination, Gathering>();

  constructor(
    private readonly clock: Clock,
    private readonly occupancy: Occupancy,
    private readonly destinations: Destinations,
    private readonly roster: Roster<Walker>,
  ) {}

  /** Makes the place where a unit stands its home. Whoever had claimed that looks for another. */
  settle(walker: Walker): void {
    for (const owner of this.ownersUnder(walker)) this.evict(owner);
    this.occupancy.setHome(walker, walker.position);
    walker.replan(undefined, 0, []);
  }

  /** Takes a unit's home away. One that has no order is sent to where that was. */
  evict(walker: Walker): void {
    if (!walker.order) {
      this.roster.assign(walker, new Order<Walker>(walker.unit.goal, undefined, undefined, false));
      walker.aim = walker.home;
    }
    this.vacate(walker);
    startTrying(walker, this.clock.tick);
  }

  vacate(walker: Walker): void {
    if (walker.home === NONE) return;
    this.occupancy.setHome(walker, NONE);
    walker.hasArrived = walker.fallsShort = walker.isCutOff = false;
    walker.replan(undefined, 0, []);
  }

  /** After an edit, or a move of its goal: evicts a unit whose home no longer suits it. */
  review(walker: Walker, hasGoalMoved: boolean): void {
    const { moves, order, home, position, aim } = walker;
    if (home === NONE || !moves.isOpen(position)) return;
    const region = moves.regionOf(position);
    if (!order) return moves.isOpen(home) ? undefined : this.evict(walker);
    if (moves.regionOf(home) !== region) return this.evict(walker);
    const isPlain = !hasGoalMoved && !order.touch && !walker.isCutOff;
    if (isPlain && moves.regionOf(aim) === region) return;
    const destination = this.destinations.of(walker);
    if (destination.accepts(home) && !walker.fallsShort) return;
    const isAsBefore =
      destination.isOpen !== walker.isCutOff && (walker.fallsShort || !order.touch);
    if (hasGoalMoved || !isAsBefore) this.evict(walker);
  }

  /** Where a goal has come free, has those that rest short of it move up. */
  fillVacancies(walkers: readonly Walker[]): void {
    if (!this.hasVacancy) return;
    this.hasVacancy = false;
    const orders = new Set<Order<Walker>>();
    for (const { order, home, aim } of walkers)
      if (order && home !== aim && home !== NONE) orders.add(order);
    for (const order of orders) this.moveUp([...order.members]);
  }

  /** Has a unit claim a home, if it is near enough. Returns whether its path has yet to lead there. */
  claim(walker: Walker): boolean {
    const { moves, order, position, aim, route } = walker;
    if (!order || !route || walker.home !== NONE) return false;
    const { size } = order.members;
    const range = (order.within ?? 0) + 2 * LEG + (size > 1 ? 3 * moves.span * Math.sqrt(size) : 0);
    const isAtEnd =
      walker.mark === route.last && walker.path.length <= FORESIGHT && route.grade !== 'guess';
    const meetsMate = this.meetsMate(walker);
    const isNear =
      walker.remaining <= range || moves.distance(position, aim) <= (order.within ?? 0) + LEG;
    if (route.isDeadEnd || !(isNear || meetsMate)) return false;
    if (
      size === 1 &&
      !meetsMate &&
      walker.remaining > FORESIGHT &&
      !order.within &&
      !order.leader &&
      this.occupancy.isUnclaimed(moves, aim)
    )
      return false;
    const destination = this.destinations.of(walker);
    const { isArea } = destination;
    if ((size === 1 || isArea) && this.claimOnPath(walker, destination)) return false;
    const isDue = (isAtEnd && !route.isBroken) || meetsMate;
    if (!isDue && (isArea || (size === 1 && this.occupancy.isUnclaimed(moves, aim)))) return false;
    const gathering = this.gatheringOf(walker, destination);
    if (!isDue && !gathering.includes(walker, this.clock.tick)) return false;
    const home = gathering.pick(walker, this.clock.tick);
    if (home === NONE) return false;
    this.give(walker, home, destination);
    walker.replan(undefined, 0, []);
    return true;
  }

  /** Has a unit that is stuck among its group stay where it is, and so too the mates it displaces. */
  settleIfStuck(first: Walker): void {
    const { tick } = this.clock;
    // Units that push each other off their homes by turns always seem to advance, until they fail.
    const isInVain =
      tick - first.advancedAt - first.grace > SETTLING_STEPS ||
      (first.hasArrived && first.failures > 0);
    if (!first.isJammed || !isInVain || !first.order || first.next === NONE) return;
    // A unit that has the goal to itself makes do with nothing less.
    if (first.order.members.size === 1 && (first.home === NONE || first.home === first.aim)) return;
    // One that is only held up by those who are still coming would shut them out.
    const isAtCrowd =
      first.hasArrived ||
      first.failures > 0 ||
      first.moves.cellsUnder(first.next).some((cell) => {
        const other = this.occupancy.occupantOf(cell);
        return other !== first && other?.hasArrived;
      });
    if (!isAtCrowd) return;
    const queue = [first];
    for (const walker of queue) {
      const { position, failures, moves, aim } = walker;
      if (walker.isHome || walker.readyAt >= tick || !moves.isOpen(position)) continue;
      const destination = this.destinations.of(walker);
      const leniency = 1 + Math.min(failures, 2) / 3;
      const isInside = destination.isArea
        ? destination.accepts(position) || walker.fallsShort
        : moves.distance(position, aim) < Infinity &&
          this.gatheringOf(walker, destination).includes(walker, tick, leniency, 0);
      const owners = this.ownersUnder(walker);
      if (!isInside || !owners.every((owner) => owner.isMateOf(walker))) continue;
      for (const owner of owners) this.vacate(owner);
      queue.push(...owners);
      this.give(walker, position, destination);
      walker.replan(undefined, 0, []);
    }
  }

  /** Lets a unit that is about to push a resting mate take that one's home, and send it on. */
  relay(walker: Walker): Walker | undefined {
    const { moves, path, home, route, mark } = walker;
    if (home === NONE) return undefined;
    for (let ahead = 1; ahead <= Math.min(moves.span, path.length); ahead++) {
      const place = path[path.length - ahead];
      const mate = this.occupancy.occupantOf(place);
      if (mate?.home !== place || !mate.isHome || mate.moves !== moves || !mate.isMateOf(walker))
        continue;
      if (mate.order!.within !== walker.order!.within || mate.order!.touch !== walker.order!.touch)
        continue;
      this.occupancy.setHome(walker, NONE);
      this.occupancy.setHome(mate, home);
      this.occupancy.setHome(walker, place);
      [mate.fallsShort, walker.fallsShort] = [walker.fallsShort, mate.fallsShort];
      mate.replan(route, mark, path.slice(0, -ahead));
      walker.replan(undefined, 0, path.slice(-ahead));
      mate.advancedAt = walker.advancedAt;
      hope(mate, walker.hopefulAt);
      mate.rank = walker.rank;
      return mate;
    }
    return undefined;
  }

  /** Claims the first of the next few positions at which a unit is where it was sent. */
  private claimOnPath(walker: Walker, destination: Destination): boolean {
    const { moves, position, path } = walker;
    for (let ahead = 0; ahead <= Math.min(FORESIGHT, path.length); ahead++) {
      const place = ahead === 0 ? position : path[path.length - ahead];
      if (!destination.accepts(place) || !this.occupancy.isUnclaimed(moves, place)) continue;
      this.give(walker, place, destination);
      walker.replan(undefined, 0, path.slice(path.length - ahead));
      return true;
    }
    return false;
  }

  /** Whether a unit is about to walk into one that rests at the same goal. */
  private meetsMate(walker: Walker): boolean {
    const { next } = walker;
    const other = next === NONE ? undefined : this.occupancy.occupantOf(next);
    return (
      other !== undefined &&
      other !== walker &&
      other.isHome &&
      other.isMateOf(walker) &&
      other.moves.regionOf(next) === walker.moves.regionOf(next) &&
      walker.moves.isOneCell
    );
  }

  private moveUp(group: Walker[]): void {
    const placed = group.filter(({ moves, position }) => moves.isOpen(position));
    if (placed.length === 0 || group.some(({ home }) => home === NONE)) return;
    const gapOf = ({ moves, home, aim }: Walker): number => moves.distance(home, aim);
    const short = placed.filter(
      (walker) => !walker.isCutOff && !this.destinations.of(walker).accepts(walker.home),
    );
    if (short.length === 0) return;
    const nearest = short.reduce((one, other) => (gapOf(other) < gapOf(one) ? other : one));
    const { ends, isArea } = this.destinations.of(nearest);
    const free = ends.filter((end) => this.occupancy.isUnclaimed(nearest.moves, end, nearest));
    if (free.length === 0) return;
    // A whole group moves up only if the crowd that kept it off has gone.
    const isFar = !isArea && gapOf(nearest) > 1 + nearest.moves.span;
    const sorted = short.toSorted((one, other) => gapOf(one) - gapOf(other) || 0);
    for (const walker of isFar ? sorted : sorted.slice(0, free.length)) this.evict(walker);
  }

  private give(walker: Walker, home: number, destination: Destination): void {
    const { within, touch } = walker.order!;
    const isAccepted = destination.accepts(home);
    this.occupancy.setHome(walker, home);
    walker.isCutOff = !isAccepted && destination.isCutOff;
    walker.fallsShort = walker.isCutOff || (!isAccepted && (touch || within !== undefined));
    walker.advancedAt = this.clock.tick;
  }

  private gatheringOf(walker: Walker, destination: Destination): Gathering {
    if (!this.gatherings.has(destination))
      this.gatherings.set(
        destination,
        new Gathering(walker.order!, destination, this.occupancy, walker),
      );
    return this.gatherings.get(destination)!;
  }

  private ownersUnder(walker: Walker): Walker[] {
    const owners = walker.moves
      .cellsUnder(walker.position)
      .flatMap((cell) => this.occupancy.ownerOf(cell) ?? []);
    return [...new Set(owners)].filter((owner) => owner !== walker);
  }
}
