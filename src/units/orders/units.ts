import type { Point } from '../../grid/map/lattice.js';
import type { SendOptions } from './order.js';
import type { Unit } from './unit.js';

/** What {@link Units} asks of a roster. */
interface Orders {
  readonly members: ReadonlyMap<number, { readonly unit: Unit }>;
  remove(unit: Unit): void;
  send(units: Unit | Iterable<Unit>, goal: Point | Unit, options: SendOptions): void;
  halt(units: Unit | Iterable<Unit>, status: 'arrived' | 'holding'): void;
}

/** The orders that a fleet and a crowd both take, between any two ticks. */
export abstract class Units<Kind extends Unit> {
  /** @internal */
  abstract readonly simulation: Orders;

  /** The units, in the order in which they were added. */
  get units(): Kind[] {
    return Array.from(this.simulation.members.values(), ({ unit }) => unit as Kind);
  }

  /** Takes a unit out. Those that followed it go on to where it last was. */
  remove(unit: Kind): void {
    this.simulation.remove(unit);
  }

  /**
   * Sends a unit, or a group, to a point, or after another unit, in place of any earlier order.
   * Units take the free places nearest to the goal. If walls keep a unit from it, it goes as near
   * as it can and is `'blocked'`. An order may be given again at every tick.
   */
  send(units: Kind | Iterable<Kind>, goal: Kind['goal'] | Kind, options: SendOptions = {}): void {
    this.simulation.send(units, goal, options);
  }

  /** Ends the orders of a unit, or a group. Each has then arrived where it stands. */
  stop(units: Kind | Iterable<Kind>): void {
    this.simulation.halt(units, 'arrived');
  }

  /** Like `stop`, but they are `'holding'`, and never pushed, until they are sent or stopped. */
  hold(units: Kind | Iterable<Kind>): void {
    this.simulation.halt(units, 'holding');
  }
}
