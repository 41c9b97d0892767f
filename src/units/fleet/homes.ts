import { Order } from '../orders/order.js';
import type { Roster } from '../orders/roster.js';
import type { Clock } from './clock.js';
import { type Destination, destinationOf, forgetDestinations } from './destination.js';
import { Gathering } from './gathering.js';
import { NONE } from './moves.js';
import type { Occupancy } from './occupancy.js';
import { hope, startTrying, TRIES } from './progress.js';
import type { Steering } from './steering.js';
import type { Walker } from './walker.js';

/** A unit claims a position on its path this many steps before it gets there. */
const FORESIGHT = 3;
/** A unit of a group that has got no further for this many steps takes the place where it is. */
const SETTLING_STEPS = 8;

/** Gives each unit a position to rest at, as it comes near to its goal, and takes it away again. */
export class Homes {
  /** Whether a home may have come free that a unit could move up to. */
  hasVacancy = false;
  private readonly gatherings = new WeakMap<Destination, Gathering[]>();

  constructor(
    private readonly clock: Clock,
    private readonly occupancy: Occupancy,
    private readonly steering: Steering,
    private readonly roster: Roster<Walker>,
  ) {}

  /** Makes the place where a unit stands its home. Whoever had claimed that looks for another. */
  settle(walker: Walker): void {
    for (const owner of this.ownersAt(walker)) this.evict(owner);
    this.occupancy.setHome(walker, walker.position);
    walker.isCutOff = walker.isInDoubt = false;
    walker.replan(undefined, 0, []);
  }

  /** Takes a unit's home away. One that has no order is sent to where that was. */
  evict(walker: Walker): void {
    if (!walker.order) {
      this.roster.assign(walker, new Order<Walker>(walker.unit.goal, undefined, undefined, false));
      walker.aim = walker.home;
    }
    this.vacate(walker);
    this.hasVacancy = true;
    startTrying(walker, this.clock.tick);
  }

  vacate(walker: Walker): void {
    if (walker.home === NONE) return;
    this.occupancy.setHome(walker, NONE);
    walker.hasArrived = walker.fallsShort = false;
    walker.replan(undefined, 0, []);
  }

  /** Has a unit that cannot get to its home look for another, or in the end stay where it is. */
  forsake(walker: Walker): void {
    this.evict(walker);
    forgetDestinations(walker);
    // Over one-way steps, the places round a goal may be out of reach though the goal is not.
    if (walker.moves.isTwoWay || ++walker.failures < TRIES) return;
    this.settle(walker);
    walker.fallsShort = true;
  }

  /** Takes its home from a unit that has failed to get there for the last time, so that another may. */
  noteFailure(walker: Walker): void {
    if (walker.failures !== TRIES || walker.hasArrived || walker.home === NONE) return;
    this.vacate(walker);
    this.hasVacancy = true;
  }

  /** Whether a unit with no home is near enough to its goal that it may want one. */
  isNear(walker: Walker): boolean {
    const { moves, order, route } = walker;
    if (!order || !route || walker.home !== NONE) return false;
    const { size } = order.members;
    const range = moves.span * (2 * FORESIGHT + 5 * Math.sqrt(size - 1));
    const { within } = order;
    if (walker.remaining <= range || this.meetsMate(walker)) return true;
    return (
      within !== undefined && moves.stepsBetween(walker.position, walker.aim) <= within + range
    );
  }

  /** Has such a unit claim one, if it is time to. Returns whether its path has yet to lead there. */
  claim(walker: Walker): boolean {
    const { moves, order, aim, route, end } = walker;
    const isAlone = order!.members.size === 1;
    const destination = destinationOf(walker);
    const { isArea } = destination;
    if ((isAlone || isArea) && this.claimOnPath(walker, destination)) return false;
    if (route!.goal !== aim || route!.isBroken) return false;
    route!.isBroken = !moves.isOpen(end);
    if (route!.isBroken) return true;
    const isAtEnd = walker.mark === route!.last && walker.path.length <= FORESIGHT;
    const isDue = (isAtEnd && !route!.isShut) || this.meetsMate(walker);
    if (!isDue && (isArea || (isAlone && this.occupancy.isUnclaimed(moves, end)))) return false;
    if (route!.isShut && walker.isCutOff) return false;
    const gathering = this.gatheringOf(walker, destination);
    if (!isDue && !gathering.includes(walker, this.clock.tick)) return false;
    const home = gathering.pick(walker, this.clock.tick);
    if (home === NONE) return false;
    this.give(walker, home, destination);
    walker.replan(undefined, 0, []);
    this.hasVacancy ||= !destination.accepts(home);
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
    if (first.home === NONE && (first.route?.isBroken || first.route?.goal !== first.aim)) return;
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
      const { position, failures, moves, end } = walker;
      if (walker.isHome || walker.readyAt >= tick || walker.isWalledIn) continue;
      const destination = destinationOf(walker);
      const leniency = 1 + Math.min(failures, 2) / 3;
      const isInside = destination.isArea
        ? destination.accepts(position) || walker.fallsShort
        : moves.isOneFloor(position, end) &&
          this.gatheringOf(walker, destination).includes(walker, tick, leniency, 0);
      const owners = this.ownersAt(walker);
      if (!isInside || !owners.every((owner) => owner.isMateOf(walker))) continue;
      for (const owner of owners) this.vacate(owner);
      queue.push(...owners);
      this.hasVacancy ||= walker.home === walker.aim && hasNearerMate(walker);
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
    return other !== undefined && other.isHome && other.isMateOf(walker) && walker.moves.isOneCell;
  }

  /** Makes an unclaimed position the home of a unit that has an order. */
  give(walker: Walker, home: number, destination: Destination): void {
    const { within, touch } = walker.order!;
    const isAccepted = destination.accepts(home);
    this.occupancy.setHome(walker, home);
    walker.isCutOff &&= !isAccepted;
    walker.fallsShort = walker.isCutOff || (!isAccepted && (touch || within !== undefined));
    walker.advancedAt = this.clock.tick;
  }

  private gatheringOf(walker: Walker, destination: Destination): Gathering {
    const { occupancy, steering, gatherings } = this;
    const { order, end } = walker;
    const { table } = steering;
    // That of a unit alone is small, and is seldom needed twice.
    if (order!.members.size === 1)
      return new Gathering(order!, destination, occupancy, table, end, []);
    const all = gatherings.get(destination) ?? [];
    const known = all.find(({ centre }) => centre === end);
    if (known) return known;
    const way = steering.wayTo(walker, [end]);
    const gathering = new Gathering(order!, destination, occupancy, table, end, way);
    gatherings.set(destination, [...all, gathering]);
    return gathering;
  }

  /** The others whose homes a unit would be on at a position. */
  ownersAt(walker: Walker, position = walker.position): Walker[] {
    const owners = walker.moves
      .cellsUnder(position)
      .flatMap((cell) => this.occupancy.ownerOf(cell) ?? []);
    return [...new Set(owners)].filter((owner) => owner !== walker);
  }
}

/** Whether another of a unit's group and kind rests nearer to the goal than it stands. */
function hasNearerMate({ moves, position, aim, order }: Walker): boolean {
  const gap = moves.length(position, aim);
  return [...order!.members].some(
    (mate) => mate.moves === moves && mate.isHome && moves.length(mate.home, aim) < gap,
  );
}
