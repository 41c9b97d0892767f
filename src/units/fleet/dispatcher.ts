import { NONE } from './moves.js';
import type { Floor } from './floor.js';
import type { Member } from './member.js';
import { Order } from './order.js';
import type { Party } from './party.js';
import { Route } from './route.js';

/** How many positions the searches of one tick may expand. A count, so that runs repeat. */
const SEARCH_BUDGET = 2000;
/** The short ways to homes get at least this many, however busy the long searches are. */
const HOMING_BUDGET = 600;
/** Taking a new order is as much work for a unit as this many positions are. */
const ORDER_WORK = 2;
/** A unit of a group that has got no further for this many ticks takes the place where it is. */
const SETTLING_TICKS = 8;

/** Gives each unit something to follow: its party's route, and near the goal a home of its own. */
export class Dispatcher {
  /** Whether some member was still without a current route at the end of the last tick. */
  isBehind = false;
  private readonly floor: Floor;
  private readonly cells: number[] = [];
  /** The parties that had members without a home in the last tick. */
  private travelling: Party[] = [];
  /** The orders since the last tick, by goal. */
  private readonly newOrders = new Map<number, Order>();
  /** What is left of the searching for this tick. */
  private budget = 0;

  constructor(floor: Floor) {
    this.floor = floor;
  }

  /** Sends members to a cell. */
  send(members: readonly Member[], goal: number, tick: number): void {
    const order = this.newOrders.get(goal) ?? new Order(goal, tick);
    this.newOrders.set(goal, order);
    for (const member of members) {
      this.reset(member, tick);
      member.order = order;
      order.tally(member, 1);
      member.hasArrived = false;
    }
  }

  /** Makes the place where a member stands its home. Whoever had claimed that looks for another. */
  halt(member: Member, tick: number): void {
    this.reset(member, tick);
    for (const owner of this.ownersUnder(member)) {
      if (owner.order) this.dropHome(owner);
      else this.send([owner], owner.home, tick);
    }
    this.settle(member);
  }

  /** After an edit, drops the party and the home of a member if they no longer suit it. */
  review(member: Member, tick: number): void {
    const { moves, order, party, home, position } = member;
    if (!moves.isOpen(position) || (member.isHome && !party?.fallsShort)) return;
    if (party && order?.partyOf(member) !== party) {
      member.party = undefined;
      this.dropHome(member);
    } else if (home !== NONE && moves.regionOf(home) !== moves.regionOf(position)) {
      if (order) this.dropHome(member);
      else if (!moves.isOpen(home)) this.send([member], home, tick);
    }
  }

  /** Brings the routes and homes of members up to date, as far as one tick's budget goes. */
  guide(members: readonly Member[], tick: number, version: number): void {
    const away = members.filter(({ isHome, moves, position }) => !isHome && moves.isOpen(position));
    this.budget = SEARCH_BUDGET;
    for (const member of away) if (member.order && !member.party) this.join(member, member.order);
    for (const { size } of this.newOrders.values()) this.budget -= ORDER_WORK * size;
    this.newOrders.clear();
    this.search(away, version);
    this.survey(away, tick);
    for (const member of away) if (member.isActive) this.findHome(member, tick);
    const homing = away.filter(
      ({ isHome, home, route }) => !isHome && home !== NONE && route?.goal !== home,
    );
    for (const member of homing) member.follow(new Route(member.moves, member.home, this.floor));
    this.budget = Math.max(this.budget, HOMING_BUDGET);
    this.search(homing, version);
    this.isBehind = away.some(({ isHome, route }) => !isHome && route?.version !== version);
  }

  /** Lets a member that is about to push a resting mate take that one's home, and send it on. */
  relay(member: Member): Member | undefined {
    const { moves, route, position, home } = member;
    if (!route || home === NONE || member.remaining === Infinity) return undefined;
    const mate = moves
      .cover(route.after(position), this.cells)
      .map((cell) => this.floor.occupantOf(cell))
      .find((other) => other?.isHome);
    if (mate?.kind !== member.kind || !mate.isMateOf(member)) return undefined;
    if (route.costFrom(mate.position) >= member.remaining) return undefined;
    this.floor.setHome(member, NONE);
    this.floor.setHome(mate, home);
    this.floor.setHome(member, mate.position);
    mate.follow(route);
    mate.remaining = mate.record = route.costFrom(mate.position);
    mate.edition = route.edition;
    mate.advancedAt = member.advancedAt;
    mate.takeHopeFrom(member);
    mate.rank = member.rank;
    member.follow(new Route(moves, member.home, this.floor));
    return mate;
  }

  /** Searches on for the routes of these members that are missing or out of date. */
  private search(members: readonly Member[], version: number): void {
    const routes: Route[] = [];
    for (const member of members) {
      const { route, position } = member;
      if (!route) continue;
      if (route.costFrom(position) === Infinity && !route.hasNoWayFor(member)) route.version = NONE;
      const needsSearch = route.version !== version || route.isRough;
      if (needsSearch && route.waiting.push(member) === 1) routes.push(route);
    }
    // Those that are most out of date go first, and of them the short ways that many wait for.
    routes.sort((one, other) => one.version - other.version || one.effortEach - other.effortEach);
    for (const route of routes) {
      if (this.budget > 0) this.budget = route.search(this.budget, version);
      route.waiting.length = 0;
    }
  }

  private join(member: Member, order: Order): void {
    member.party = order.partyOf(member);
    if (!member.party && this.budget > 0) {
      member.party = order.found(member, this.floor);
      // Finding the nearest position to a goal that is cut off takes a look at all that are nearer.
      const gap = member.moves.distance(member.party.route.goal, order.goal);
      this.budget -= 1 + gap * gap;
    }
    member.follow(member.party?.route);
  }

  /** Has each party look over the places for those of its members that are near and have none. */
  private survey(members: readonly Member[], tick: number): void {
    const travelling: Party[] = [];
    for (const { order } of members) if (order) order.unplacedArea = 0;
    for (const member of members) {
      const { party, order, home, cells } = member;
      if (!party || !order || home !== NONE) continue;
      order.unplacedArea += cells.length;
      if (party.travelledAt !== tick) travelling.push(party);
      party.travelledAt = tick;
      if (party.isNear(member)) party.near.push(member);
    }
    for (const party of travelling) party.survey(tick);
    for (const party of this.travelling) if (party.travelledAt !== tick) party.route.forget();
    this.travelling = travelling;
  }

  private findHome(member: Member, tick: number): void {
    const { party, order } = member;
    if (!party?.places || !order || !party.isNear(member)) return;
    if (member.home === NONE) {
      this.floor.setHome(member, party.gathering.pick(member, party.places));
      if (member.home !== NONE) member.advancedAt = tick;
    }
    // A unit that has the goal to itself makes do with nothing less.
    const isOneOfMany =
      order.size > 1 || (member.home !== NONE && member.home !== party.route.goal);
    // Units that push each other off their homes by turns always seem to advance, until they fail.
    const isInVain =
      tick - member.advancedAt > SETTLING_TICKS || (member.hasArrived && member.failures > 0);
    if (isOneOfMany && member.isJammed && isInVain) this.settleInCrowd(member);
  }

  /** Has a member stay where it is, if that is in its crowd, and so too the mates it displaces. */
  private settleInCrowd(first: Member): void {
    const queue = [first];
    for (const member of queue) {
      const { party } = member;
      if (member.isHome || !party?.places || !party.gathering.includes(member, party.places))
        continue;
      const owners = this.ownersUnder(member);
      if (!owners.every((owner) => owner.isMateOf(member))) continue;
      for (const owner of owners) this.dropHome(owner);
      queue.push(...owners);
      this.settle(member);
    }
  }

  private settle(member: Member): void {
    this.floor.setHome(member, member.position);
    member.follow(undefined);
  }

  private ownersUnder({ cells, seat }: Member): Member[] {
    const owners = cells.flatMap((cell) => this.floor.ownerOf(cell) ?? []);
    return owners.filter(
      (owner, index) =>
        owner.seat !== seat && owners.findIndex((other) => other.seat === owner.seat) === index,
    );
  }

  private dropHome(member: Member): void {
    this.floor.setHome(member, NONE);
    member.follow(member.party?.route);
  }

  private reset(member: Member, tick: number): void {
    this.floor.vacate(member);
    member.order?.tally(member, -1);
    member.order = undefined;
    member.party = undefined;
    member.follow(undefined);
    member.startTrying(tick);
    member.failures = 0;
  }
}
