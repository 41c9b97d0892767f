import type { FloorPoint, Point } from '../../grid/map/lattice.js';
import { refuse, WendwayError } from '../../search/errors.js';
import { checkOptions, type Rules } from '../../search/options.js';
import { areSame, type Member, Order, type SendOptions } from './order.js';
import type { Unit, UnitStatus } from './unit.js';

/**
 * Who is there, and who has which order. A simulation extends it with how units move, and hears of
 * each change through the abstract methods.
 */
export abstract class Roster<Kind extends Member> {
  /** By id, in the order of their ids. */
  readonly members = new Map<number, Kind>();
  /** The id for the next unit. */
  nextId = 0;
  /** The orders since the last tick, which others that are sent alike will join. */
  newOrders = new Map<string, Order<Kind>>();
  /** The orders that have a leader. */
  private readonly pursuits = new Set<Order<Kind>>();
  /** A key that only this roster's units have. Behind a proxy, objects cannot be compared. */
  private readonly badge = Symbol();

  constructor(
    /** What messages call the owner. */
    readonly noun: 'fleet' | 'crowd',
    private readonly sendRules: Rules<SendOptions>,
  ) {}

  /** Takes in a member whose unit has the id `nextId`, or a higher one. */
  enrol(member: Kind): void {
    Object.defineProperty(member.unit, this.badge, { value: true });
    this.members.set(member.unit.id, member);
    this.nextId = member.unit.id + 1;
  }

  remove(unit: Unit): void {
    const member = this.memberOf(unit);
    this.assign(member, undefined);
    this.members.delete(unit.id);
    for (const order of this.pursuits) {
      if (order.leader !== member) continue;
      this.track(order);
      order.leader = undefined;
      this.pursuits.delete(order);
      for (const follower of Array.from(order.members)) this.command(follower, order, 'moving');
    }
    this.release(member);
  }

  /** A unit that already has such an order goes on with it, and its simulation hears nothing. */
  send(units: Unit | Iterable<Unit>, goal: Point | Unit, options: SendOptions): void {
    checkOptions('send', options, this.sendRules);
    if (options.touch && options.within !== undefined)
      throw new WendwayError('touch says how near to go, so it takes no within');
    const leader = isUnit(goal) ? this.memberOf(goal) : undefined;
    const point = leader ? { ...leader.unit.position } : this.readGoal(goal as Point);
    const members = this.membersOf(units);
    if (leader && members.includes(leader))
      throw new WendwayError(`Unit ${leader.unit.id} cannot be sent to follow itself`);
    const order = new Order(point, leader, options.within, options.touch ?? false);
    let shared: Order<Kind> | undefined;
    for (const member of members)
      if (!member.order?.isLike(order))
        this.command(member, (shared ??= this.share(order)), 'moving');
  }

  /** Ends the orders of units, which stay where they are. */
  halt(units: Unit | Iterable<Unit>, status: 'arrived' | 'holding'): void {
    for (const member of this.membersOf(units))
      if (status !== 'holding' || member.unit.status !== status)
        this.command(member, undefined, status);
  }

  /** Changes the order of a member and nothing else. */
  assign(member: Kind, order: Order<Kind> | undefined): void {
    const former = member.order;
    former?.members.delete(member);
    if (former?.members.size === 0) this.pursuits.delete(former);
    member.order = order;
    order?.members.add(member);
    if (order?.leader) this.pursuits.add(order);
  }

  /** The new order that is like this one, which is this one if it is the first. */
  share(order: Order<Kind>): Order<Kind> {
    const { goal, leader, within, touch } = order;
    const { x, y, z } = goal as FloorPoint;
    const name = `${leader?.unit.id ?? `${x},${y},${z}`} ${within} ${touch}`;
    const known = this.newOrders.get(name);
    if (!known) this.newOrders.set(name, order);
    return known ?? order;
  }

  /** Due at the start of each tick: closes the new groups, and moves goals to their leaders. */
  protected updateOrders(): void {
    // In V8 a map that is cleared keeps its entries until a full collection, which slows the others.
    if (this.newOrders.size > 0) this.newOrders = new Map();
    for (const order of this.pursuits) this.track(order);
  }

  /** A copy of a goal as the caller gave it. Throws if it is none. */
  protected abstract readGoal(goal: Point): Point;

  /**
   * Hears that a member has another order, or has been stopped or told to hold: its `order`, and
   * its unit's `goal` and `status`, are already the new ones. The former order may be much the same.
   */
  protected abstract redirect(member: Kind, former: Order<Kind> | undefined): void;

  /** Hears that a member has been removed. */
  protected abstract release(member: Kind): void;

  private command(member: Kind, order: Order<Kind> | undefined, status: UnitStatus): void {
    const { unit, order: former } = member;
    this.assign(member, order);
    unit.goal = { ...(order?.goal ?? unit.position) };
    unit.status = status;
    this.redirect(member, former);
  }

  private track(order: Order<Kind>): void {
    const { position } = order.leader!.unit;
    if (areSame(position, order.goal)) return;
    order.goal = { ...position };
    for (const { unit } of order.members) unit.goal = { ...position };
  }

  protected memberOf(unit: Unit): Kind {
    const member = this.members.get(unit?.id);
    if (member && this.badge in unit) return member;
    const shown = unit?.id === undefined ? unit : { id: unit.id };
    return refuse('A unit', `one that was added to this ${this.noun}, and not removed`, shown);
  }

  private membersOf(units: Unit | Iterable<Unit>): Kind[] {
    if (!(Symbol.iterator in Object(units))) return [this.memberOf(units as Unit)];
    return [...(units as Iterable<Unit>)].map((unit) => this.memberOf(unit));
  }
}

function isUnit(goal: Point | Unit): goal is Unit {
  return 'finder' in Object(goal) && !('x' in goal);
}
