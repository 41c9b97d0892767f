import type { Point } from '../../grid/map/lattice.js';
import type { Unit, Writable } from './unit.js';

/** Options of `send`. */
export interface SendOptions {
  /** Stop at most this far from the goal: in steps for a fleet, and in the map's units for a crowd. */
  within?: number;
  /** Stop next to the goal, which may be a wall or a unit. */
  touch?: boolean;
}

/** What a roster needs to know of each unit. A simulation adds its own fields. */
export interface Member {
  readonly unit: Writable<Unit>;
  /** None for a unit that is new, stopped or holding. */
  order: Order<this> | undefined;
}

/** The order of a group: of all who were sent to one goal between two ticks, by one call or many. */
export class Order<Kind> {
  readonly members = new Set<Kind>();
  /** What a simulation has worked out for it, and can work out again. */
  cache: unknown = undefined;

  constructor(
    /** It moves only with the leader, and is then another object. */
    public goal: Point,
    /** The unit to follow. Once that is removed, the goal stays where it last was. */
    public leader: Kind | undefined,
    readonly within: number | undefined,
    readonly touch: boolean,
  ) {}

  /** Whether it is to the goal itself, and not to anywhere near it. */
  get isToPoint(): boolean {
    return this.within === undefined && !this.touch && !this.leader;
  }

  /** Whether both ask the same. */
  isLike(other: Order<Kind>): boolean {
    const { goal, leader, within, touch } = other;
    if (leader !== this.leader || within !== this.within || touch !== this.touch) return false;
    return leader !== undefined || areSame(goal, this.goal);
  }
}

/** Whether two points are equal. */
export function areSame(one: Point & { z?: number }, other: Point & { z?: number }): boolean {
  return one.x === other.x && one.y === other.y && one.z === other.z;
}
