import type { Point } from '../../grid/map/point.js';
import type { Pathfinder } from '../../grid/pathfinder.js';
import type { Member, Order } from '../orders/order.js';
import type { Unit, Writable } from '../orders/unit.js';
import type { Clock } from './clock.js';
import type { Heading } from './corridors.js';
import { type Moves, NONE } from './moves.js';
import type { Route } from './route.js';

/** A unit of a fleet, which keeps these fields current. */
export interface FleetUnit<P extends Point = Point> extends Unit<Pathfinder<P>> {
  /** Its top-left cell, or the one that it is stepping onto. Each move puts a new point here. */
  readonly position: P;
  readonly goal: P;
  /** Where to draw it: on the way to `position` while a slow step lasts. */
  readonly exactPosition: P;
  /** The cost that it covers in a tick: `Infinity` if each step takes one. */
  readonly speed: number;
}

const WALKER = /* @__PURE__ */ Symbol();

/** It is worked out when it is read, so that a tick pays nothing for units that are not drawn. */
const EXACT_POSITION = {
  enumerable: true,
  get(this: { [WALKER]: Walker }): Point {
    return this[WALKER].exactPosition;
  },
};

/** All that a fleet knows of one unit. Time is in ticks, and tick `t` ends at the time `t`. */
export class Walker implements Member, Heading {
  order: Order<this> | undefined = undefined;
  /** The cell of its order's goal. */
  aim = NONE;
  orderedAt = 0;
  /** The position that it has claimed to rest at, or `NONE` while it is far from its goal. */
  home = NONE;
  /** Whether that home is not what its order asks, so that it is blocked there. */
  fallsShort = false;
  /** Where the route for its order ends, and whether walls keep that from being what was asked. */
  end = NONE;
  isCutOff = false;
  /** Whether something has changed that may have cut it off, or opened its way. */
  isInDoubt = false;
  isHolding = false;
  /** Whether a wall has been built on it. */
  isWalledIn = false;
  /** Whether it has been at a home since its last order, and the last tick in which it was. */
  hasArrived = true;
  homeAt = 0;

  /** Its last step: from where, and from when until when. */
  previous = NONE;
  leftAt = 0;
  readyAt = 0;

  route: Route | undefined = undefined;
  /** Its next few positions, the nearest last. */
  path: number[] = [];
  /** The position that it wants next, or `NONE`. */
  next = NONE;
  /** The index in the route to which the path leads. */
  mark = 0;
  /** How many steps it has to go, as far as it knows. */
  remaining = 0;
  /** Its place in the formation: how far beside the route it walks, along the axes. */
  laneX = 0;
  laneY = 0;

  /** The lowest and the highest `remaining` since it last got further. */
  record = 0;
  setback = 0;
  /** The lowest `remaining` for this goal, and how many detours it has tried since it was that. */
  best = Infinity;
  detours = 0;
  /** When it last broke its record. */
  advancedAt = 0;
  /** When it, or a unit that it waits for, is last known to have got further. */
  hopefulAt = 0;
  /** The ticks since then that do not count, as they went on slow steps: its own, or of one ahead. */
  grace = 0;
  /** How often it has broken its record in this try. */
  streak = 0;
  /** How often it has given up. */
  failures = 0;
  /** The tick in which it gave up, or `NONE` while it is trying. */
  gaveUpAt = NONE;
  /** The clock's `changedAt` when it last took a free way. It takes one for each change. */
  freedAt = NONE;
  /** Taken off its rank, for having been cornered. */
  headStart = 0;

  // These hold for one tick.
  /** Units move in the order of their ranks, lowest first. */
  rank = 0;
  /** Whether it has not advanced for a while. */
  isStalled = false;
  /** Whether nor has any that it waits for, so that it should try something else. */
  isJammed = false;
  /** Whether it has no way, or one that a unit that holds has shut. */
  isBarred = false;
  /** Whether it has met one that is in the middle of a step. */
  isHeldUp = false;
  /** Whether it is trying a move, and pushing those who are in its way. */
  isDeciding = false;
  /** Whether all whom it pushes are to go its own direction. */
  isShoving = false;
  /** Whether a push has failed to move it. It is not pushed twice. */
  isWedged = false;

  readonly unit: Writable<FleetUnit>;
  position: number;

  constructor(
    { id, finder, position, goal, status }: Unit<Pathfinder>,
    /** Its number among the units, which is used again once it is removed. */
    readonly seat: number,
    readonly moves: Moves,
    /** `Infinity` if each step takes a tick. */
    public speed: number,
    private readonly clock: Clock,
  ) {
    this.position = moves.lattice.cellAt(position);
    this.unit = Object.defineProperties(
      { id, finder, position, goal, status, speed } as FleetUnit,
      {
        exactPosition: EXACT_POSITION,
        [WALKER]: { value: this, writable: true },
      },
    );
  }

  /** Where it is going. */
  get goal(): number {
    return this.home === NONE ? this.aim : this.home;
  }

  get isHome(): boolean {
    return this.position === this.home;
  }

  /** Whether it is trying to get somewhere. */
  get isActive(): boolean {
    return this.position !== this.home && this.gaveUpAt === NONE;
  }

  /** Whether it is trying, and no unit that holds has shut its way. */
  get isComing(): boolean {
    return this.isActive && !this.isBarred;
  }

  /** About where it is along a route that is exact. */
  get index(): number {
    return Math.max(this.mark - this.path.length, 0);
  }

  /** Those of its group who share its route, itself among them. */
  get followers(): Walker[] {
    const { order, route, home } = this;
    return home === NONE ? [...order!.members].filter((other) => other.route === route) : [this];
  }

  /** How many ticks a step of this cost takes it. */
  ticksFor(cost: number): number {
    return Math.max(cost / this.speed, 1);
  }

  /** Whether it has stood for a while, by the end of a tick. */
  isQueuing(tick: number): boolean {
    return tick - Math.max(this.readyAt, this.orderedAt, this.homeAt) >= 1;
  }

  /** Whether both were sent to one goal. */
  isMateOf(other: Walker): boolean {
    return this.aim !== NONE && this.aim === other.aim;
  }

  /** From off its path, any move is taken to lead back to it. */
  isOnward(from: number, to: number): boolean {
    const { path } = this;
    const index = from === this.position ? path.length : path.lastIndexOf(from);
    return index > 0 ? path[index - 1] === to : from !== this.home;
  }

  /** Where it is to be drawn. A step over a link or a seam is a jump. */
  get exactPosition(): Point {
    const { unit, moves, previous, position, readyAt } = this;
    const left = (readyAt - this.clock.tick) / (readyAt - this.leftAt);
    if (!(left > 0) || moves.lattice.directionTo(previous, position) === NONE) return unit.position;
    const [from, to] = [moves.lattice.pointOf(previous), unit.position];
    if (Math.abs(from.x - to.x) > 2 || Math.abs(from.y - to.y) > 2) return to;
    from.x = to.x + left * (from.x - to.x);
    from.y = to.y + left * (from.y - to.y);
    return from;
  }

  /** Due when its path has been altered in place. */
  notePath(): void {
    const { route, path } = this;
    this.next = path.length > 0 ? path[path.length - 1] : NONE;
    this.remaining = path.length + (route ? route.stepsFrom(this.mark) : 0);
  }

  /** Changes its plans, which counts neither as getting further nor as a setback. */
  replan(route: Route | undefined, mark: number, path: number[]): void {
    const before = this.remaining;
    this.route = route;
    this.mark = mark;
    this.path = path;
    this.notePath();
    this.record += this.remaining - before;
    this.setback += this.remaining - before;
  }
}
