import type { Member, Order } from '../orders/order.js';
import type { Writable } from '../orders/unit.js';
import type { Homes } from './homes.js';
import { type Disc, discAt, distance, type Spot } from './terrain.js';
import { waypointAt, type Waypoint, type World } from './terrain.js';
import { type CrowdUnit, LiveUnit } from './unit.js';
import type { Block, Walls } from './walls.js';

// How much an agent needs a route. Each is a bit, and the highest is served first.
export const CONTENT = 0;
/** An edit may have changed the best way. */
export const DOUBTFUL = 1;
/** It has none to its goal yet, and makes straight for that, or keeps to its last. */
export const GUESSING = 2;
/** Its way is shut. */
export const LOST = 4;

/** What a unit is added with. */
export type Traits = Pick<CrowdUnit, 'id' | 'finder' | 'radius' | 'speed'>;

/**
 * All that a crowd knows of one unit. It goes to the `end` of its way, turns there to a `home` that
 * it has claimed, and rests. If it is then pushed, it goes back.
 */
export class Agent implements Member, Disc {
  x: number;
  y: number;
  z: number;
  readonly radius: number;
  /** The velocity that its route asks for. */
  wishX = 0;
  wishY = 0;
  /** The lower rank goes first: below 0 on the way, above 0 on the way back, `Infinity` at rest. */
  rank = Infinity;
  /** The move that others ask of it, and the best of their ranks, which it inherits. */
  pushX = 0;
  pushY = 0;
  pushRank = Infinity;
  velocityX = 0;
  velocityY = 0;
  speed: number;
  /** Its speed on the ground where it is. */
  pace: number;
  /** The tangent of the angle by which it swerves to the right of its wish. */
  swerve = 0;
  /** How far beyond its rim it looks for others. That is less in a throng. */
  sight: number;
  /** How many it saw when it last looked. */
  company = 0;
  /** How many come towards it, further ahead than it looks for each of them. */
  oncoming = 0;
  /** How far it can keep its velocity without a thought, unless another comes close. */
  freeWay = 0;
  /** No wall is nearer to its rim. This only saves looking. */
  wallGap = 0;
  /** Where `Neighbors` has it, and its part of the lists there. */
  anchorX: number;
  anchorY: number;
  listStart = -1;
  listEnd = 0;
  /** Whether others have turned it from its way in its last move. */
  isCrowded = false;
  /** Whether it has anything to do in the next step. */
  isAwake = false;
  hasMoved = false;
  isHolder = false;

  /** It is empty while the agent rests. */
  route: Waypoint[] = [];
  /** The index of the waypoint that it makes for. */
  leg = 0;
  need = CONTENT;
  /** Whether its routes go round the units that hold. */
  avoidsHolders = false;
  /** How much of the link ahead it has waited out. */
  linkDone = 0;
  /** Where it stood from the middle of its group when they were sent, until it has a route. */
  offsetX = 0;
  offsetY = 0;
  /** How far to the right of its group's middle it walks. It is 0 for one that walks alone. */
  lane = 0;
  /** About how far from their goal the outermost of its group will rest. */
  spread = 0;

  /** Its goal, as it was when it set out. */
  goal: Spot;
  /** Where its way to the goal ends, once that is known. Its group gathers round this. */
  end: Spot | undefined = undefined;
  /** Whether walls, or units that hold, keep that end from the goal. */
  fallsShort = false;
  home: Disc | undefined = undefined;
  /** Whether its route leads to its home, and no longer to its goal. */
  isHoming = true;
  /** Whether it has come to rest since it set out, and whether it did so because it gave up. */
  hasRested = true;
  hasGivenUp = false;

  /** The length of its route from here, and the lowest that this has been. */
  remaining = 0;
  record = Infinity;
  /** How many radii of walking it has lost since it, or one that it waits for, set a record. */
  waited = 0;
  /** How often it has run out of patience, and the least that it then had to go. */
  failures = 0;
  failedAt = Infinity;
  /**
   * How many radii of walking it has lost in getting to its place between mates that have arrived.
   */
  jostled = 0;
  /** How many seconds it has been away from its rest. */
  away = 0;
  /** How many radii it could still walk before it turns back from giving way. */
  pause = 0;

  readonly unit: Writable<CrowdUnit>;
  order: Order<this> | undefined = undefined;
  /** The walls round it. */
  block: Block;

  constructor(
    { id, finder, radius, speed }: Traits,
    spot: Spot,
    world: World,
    readonly walls: Walls,
    readonly homes: Homes<Agent>,
  ) {
    this.x = this.anchorX = spot.x;
    this.y = this.anchorY = spot.y;
    this.z = spot.z;
    this.radius = radius;
    this.sight = 4 * radius;
    this.speed = this.pace = speed;
    this.goal = spot;
    this.block = walls.blockAt(spot);
    this.unit = new LiveUnit(id, finder, this, world);
  }

  get isResting(): boolean {
    return this.route.length === 0;
  }

  get isOnLastLeg(): boolean {
    return this.leg >= this.route.length - 1;
  }

  /** Like `distance`, but quicker, since the engine sees only one kind of object here. */
  gapTo(waypoint: Waypoint): number {
    const x = waypoint.x - this.x;
    const y = waypoint.y - this.y;
    return waypoint.z === this.z ? Math.sqrt(x * x + y * y) : Infinity;
  }

  /** Whether no wall close by comes within this share of its radius of its way to a spot. */
  sees(spot: Spot, share: number): boolean {
    const { x, y, radius } = this;
    const { walls } = this.block;
    const cut = Math.min((this.walls.reach - share * radius) / distance(this, spot), 1);
    return !this.walls.sweep
      .set(x, y, (spot.x - x) * cut, (spot.y - y) * cut, share * radius)
      .hits(walls);
  }

  /** Gives up its home, and asks for a way to `goal`. Meanwhile it keeps to its route. */
  setOut(goal: Spot = this.goal): void {
    this.homes.release(this);
    this.goal = goal;
    this.end = undefined;
    this.isHoming = this.hasRested = this.hasGivenUp = this.fallsShort = false;
    this.need = Math.max(this.need, GUESSING);
    this.pause = this.freeWay = 0;
    this.isAwake = true;
    this.report();
  }

  /** Restores its patience. */
  forgive(): void {
    this.waited = this.failures = this.jostled = 0;
    this.failedAt = this.record = Infinity;
  }

  /**
   * Is as patient as another that holds it up. Those who go back to a place, or follow a unit, can
   * make headway for ever, so they give hope only to their like.
   */
  waitFor(other: Agent): void {
    const isFutile = other.hasRested || (other.order?.leader && other.order !== this.order);
    if (this.hasRested || !isFutile) this.waited = Math.min(this.waited, other.waited);
  }

  /** Takes up a route. */
  follow(route: Waypoint[]): void {
    for (let index = route.length - 1; index > 0; index--) {
      const { rest, link } = route[index];
      route[index - 1].rest = rest + (link ?? distance(route[index - 1], route[index]));
    }
    this.route = route;
    this.leg = this.freeWay = 0;
    this.remaining = route.length > 0 ? route[0].rest + distance(this, route[0]) : 0;
    this.isAwake = true;
    this.report();
  }

  /** Makes straight for a spot, if that is on its floor. */
  headFor(spot: Spot): void {
    this.follow(spot.z === this.z ? [waypointAt(spot)] : []);
  }

  /** Rests where it is, as its home. Those who were on their way there look for another. */
  settle(): void {
    for (const owner of this.homes.ownersAt(this, this.radius))
      if (owner !== this && !owner.isResting) owner.setOut();
    this.homes.set(this, discAt(this, this.radius));
    this.rest();
  }

  /** Ends its walk. If it has no home, it will stay wherever it is pushed to. */
  rest(): void {
    this.route = [];
    this.isHoming = this.hasRested = true;
    this.leg = this.remaining = this.waited = this.linkDone = this.away = this.swerve = 0;
    this.wishX = this.wishY = this.freeWay = this.oncoming = 0;
    this.rank = Infinity;
    if (this.need !== DOUBTFUL || !this.fallsShort) this.need = CONTENT;
    this.report();
  }

  private report(): void {
    const { unit } = this;
    if (this.isHolder) unit.status = 'holding';
    else if (!this.hasRested) unit.status = 'moving';
    else if (this.order && (this.fallsShort || this.hasGivenUp)) unit.status = 'blocked';
    else unit.status = this.isResting ? 'arrived' : 'yielding';
  }
}
