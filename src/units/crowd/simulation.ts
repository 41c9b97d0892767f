import { lengthOf } from '../../grid/paths/waypoint.js';
import type { Point } from '../../grid/map/point.js';
import { WendwayError } from '../../search/errors.js';
import { A_BOOLEAN, A_COST_LIMIT } from '../../search/options.js';
import type { Order } from '../orders/order.js';
import { Roster } from '../orders/roster.js';
import { Agent, CONTENT, DOUBTFUL, LOST, type Traits } from './agent.js';
import { Avoidance, LONGEST_MOVE } from './avoidance.js';
import { coast, planCoasting } from './coasting.js';
import { formUp } from './formation.js';
import { findRoom, tradeHomes, turnHome } from './gathering.js';
import { Homes } from './homes.js';
import { Planner } from './planner.js';
import { checkProgress, isInRange, yieldPlace } from './progress.js';
import { Neighbors, ROAMING } from './neighbors.js';
import { ROUNDING } from './segments.js';
import { steer } from './steering.js';
import { survey } from './swerving.js';
import { type Disc, discAt, distance, type Spot, spotAt, type World } from './terrain.js';
import type { CrowdUnit } from './unit.js';
import { Walls } from './walls.js';

/** A call of `step` is split into at most this many, so that it always ends. */
const MOST_SUBSTEPS = 10_000;
/** A long step finds more routes after each so many of its parts. */
const SUBSTEPS_PER_PLANNING = 4;

/** The agents of a crowd, and what happens to them in a step. */
export class Simulation extends Roster<Agent> {
  readonly homes = new Homes<Agent>();
  readonly planner = new Planner();
  /** The version of the map that the agents have heard of. */
  version: number;
  /** Whether something has changed that may let a blocked agent go on. */
  hasOpening = false;
  /** Whether the next step has anything to do, on the same map. */
  isBusy = false;
  private listed: Agent[] | undefined = [];
  readonly near = new Neighbors();
  private readonly substep = { near: this.near, seconds: 0 };
  private readonly avoidance = new Avoidance(this.substep);
  private readonly walls: Walls[] = [];
  private wallsVersion: number;
  /** Whether any agent may follow another. */
  private hasFollowers = true;
  /** The most radii that an agent walks in a second. */
  private briskness = 0;
  private readonly moved: CrowdUnit[] = [];

  constructor(readonly world: World) {
    super('crowd', { within: A_COST_LIMIT, touch: A_BOOLEAN });
    this.version = this.wallsVersion = world.version;
    // Vue and its like leave an object that cannot be extended, and all that it holds, unwrapped.
    Object.preventExtensions(this);
  }

  get isSettled(): boolean {
    return !this.isBusy && (this.version === this.world.version || this.members.size === 0);
  }

  /** In the order of their ids. */
  get agents(): Agent[] {
    return (this.listed ??= [...this.members.values()]);
  }

  /** Makes the agent for a unit, and nothing else. */
  create(traits: Traits, spot: Spot): Agent {
    const terrain = this.world.terrainOf(traits.finder);
    terrain.checkRadius(traits.radius);
    this.updateWalls();
    let size = 1;
    while (size < traits.radius) size *= 2;
    while (size / 2 >= traits.radius) size /= 2;
    let walls = this.walls.find((each) => each.terrain === terrain && each.radius === size);
    if (!walls) this.walls.push((walls = new Walls(terrain, size)));
    return new Agent(traits, spot, this.world, walls, this.homes);
  }

  override enrol(agent: Agent): void {
    super.enrol(agent);
    this.listed?.push(agent);
  }

  /**
   * Takes in a new agent at `spot`, or with `closest` as near as there is room. Throws if there is
   * none.
   */
  add(traits: Traits, spot: Spot, closest: boolean): Agent {
    let agent = this.create(traits, spot);
    const isFree = (disc: Disc): boolean => !this.near.overlapping(disc, this.agents);
    const room = closest && findRoom(agent, agent.walls, isFree);
    if (room) agent = this.create(traits, spotAt(room.x, room.y, room.z));
    const { radius, x, y } = agent;
    const other = this.near.overlapping(agent, this.agents);
    if (other || !agent.walls.fits(agent, radius)) {
      const what = other ? `unit ${other.unit.id}` : "a wall or the map's edge";
      throw new WendwayError(
        `A unit of radius ${radius} cannot be added at (${x}, ${y}): ${what} is in the way`,
      );
    }
    this.enrol(agent);
    this.near.drift = Infinity;
    agent.settle();
    return agent;
  }

  setSpeed(unit: CrowdUnit, speed: number): void {
    const agent = this.memberOf(unit);
    agent.pace *= speed / agent.speed;
    agent.speed = agent.unit.speed = speed;
    agent.freeWay = 0;
  }

  /** The first agent that covers a spot. */
  agentAt(spot: Spot): Agent | undefined {
    return this.near.overlapping(discAt(spot, 0), this.agents);
  }

  /** Lets time pass, and gives the units that moved. */
  step(seconds: number): CrowdUnit[] {
    for (const order of this.newOrders.values()) formUp(order);
    this.updateOrders();
    if (this.isSettled) return [];
    const { agents } = this;
    this.followEdits();
    if (this.hasFollowers || this.hasOpening || this.homes.hasVacancy) this.reviewAll();
    for (let left = seconds, count = 0; left > 0 && count < MOST_SUBSTEPS; count++) {
      if (count % SUBSTEPS_PER_PLANNING === 0) this.planner.run(agents);
      if (this.setPaces() === 0) break;
      this.substep.seconds = left / Math.ceil((left * this.briskness) / LONGEST_MOVE);
      this.moveAll();
      left -= this.substep.seconds;
    }
    return this.collectMoved();
  }

  private moveAll(): void {
    const { agents, near, substep } = this;
    const stride = this.briskness * substep.seconds;
    near.drift += stride;
    if (near.drift > ROAMING * (1 + ROUNDING)) {
      near.anchor(agents);
      near.drift = stride;
      for (let index = 0; index < agents.length; index++)
        if (agents[index].isAwake) survey(agents[index], near);
    }
    for (let index = 0; index < agents.length; index++) {
      const agent = agents[index];
      if (agent.isAwake && !coast(agent, substep)) this.move(agent);
    }
  }

  /** Also notes whether the next step will have anything to do. */
  private collectMoved(): CrowdUnit[] {
    const { agents, moved } = this;
    let count = 0;
    let isBusy = this.homes.hasVacancy;
    for (let index = 0; index < agents.length; index++) {
      const agent = agents[index];
      if (agent.hasMoved) moved[count++] = agent.unit;
      isBusy ||= agent.isAwake || agent.hasMoved || agent.need !== CONTENT;
      agent.hasMoved = false;
    }
    this.isBusy = isBusy;
    return moved.slice(0, count);
  }

  protected readGoal(goal: Point): Point {
    return this.world.pointOf(this.world.read(goal, 'The goal'));
  }

  protected redirect(agent: Agent, former: Order<Agent> | undefined): void {
    this.updateWalls();
    this.isBusy = true;
    this.hasOpening ||= agent.isHolder;
    this.hasFollowers ||= agent.order?.leader !== undefined;
    agent.isHolder = agent.unit.status === 'holding';
    const { x, y, z = 0 } = (agent.order?.goal ?? agent) as Point & { z?: number };
    const goal = spotAt(x, y, z);
    const isMuchTheSame = former && agent.order && distance(goal, agent.goal) < agent.remaining / 4;
    if (!isMuchTheSame) {
      agent.forgive();
      agent.avoidsHolders = false;
    }
    agent.setOut(goal);
    if (agent.order) {
      if (!isMuchTheSame) startOff(agent);
    } else if (agent.walls.fits(agent, agent.radius)) {
      agent.velocityX = agent.velocityY = agent.pushX = agent.pushY = 0;
      agent.pushRank = Infinity;
      agent.settle();
    }
  }

  protected release(agent: Agent): void {
    this.homes.release(agent);
    this.listed = undefined;
    this.near.drift = Infinity;
    this.isBusy = this.hasOpening = true;
  }

  private updateWalls(): void {
    if (this.wallsVersion === this.world.version) return;
    const changes = this.world.changesSince(this.wallsVersion);
    for (const walls of this.walls) walls.forget(changes);
    this.wallsVersion = this.world.version;
  }

  private followEdits(): void {
    if (this.version === this.world.version) return;
    this.updateWalls();
    this.version = this.world.version;
    this.hasOpening = true;
    for (const agent of this.agents) {
      const { home, walls, radius } = agent;
      agent.freeWay = agent.wallGap = 0;
      const place = home ?? (agent.isResting ? agent : undefined);
      if (place && !walls.fits(place, radius)) agent.setOut();
      if (!agent.isResting)
        agent.need = walls.terrain.isOpen(agent) ? agent.need || DOUBTFUL : LOST;
    }
  }

  private reviewAll(): void {
    const { hasVacancy } = this.homes;
    this.homes.hasVacancy = this.hasFollowers = false;
    for (const agent of this.agents) {
      this.hasFollowers ||= agent.order?.leader !== undefined;
      this.review(agent, hasVacancy);
    }
    this.hasOpening = false;
  }

  /** Sees whether an agent has a reason to go somewhere else. */
  private review(agent: Agent, hasVacancy: boolean): void {
    const { order } = agent;
    if (!order || !(order.leader || hasVacancy || this.hasOpening)) return;
    const { home, end, radius, hasRested } = agent;
    const isAlone = order.members.size === 1;
    const way = Math.max(agent.remaining, lengthOf(agent.goal.x - agent.x, agent.goal.y - agent.y));
    const slack = isAlone && agent.unit.status === 'arrived' ? 0 : radius + way / 8;
    // A leader that has only stepped aside will be back.
    const aim = (order.leader?.hasRested && order.leader.home) || order.leader;
    if (aim && distance(aim, agent.goal) > slack) {
      if (hasRested && isInRange(agent)) return;
      agent.forgive();
      agent.setOut(spotAt(aim.x, aim.y, aim.z));
      if (agent.isOnLastLeg) startOff(agent);
    } else if (this.hasOpening && (agent.fallsShort || agent.hasGivenUp)) {
      agent.failures = 0;
      if (agent.hasGivenUp) agent.setOut();
      else agent.need ||= DOUBTFUL;
    } else if (hasVacancy && isAlone && home && end && distance(home, end) > 0) {
      if (agent.hasGivenUp || isInRange(agent)) return;
      if (this.homes.ownersAt(end, radius).every((owner) => owner === agent)) agent.setOut();
    }
  }

  /** Sets the pace of those awake, and gives the briskness. */
  private setPaces(): number {
    const { agents } = this;
    let briskness = 0;
    for (let index = 0; index < agents.length; index++) {
      const agent = agents[index];
      if (!agent.isAwake) continue;
      const pace = agent.speed / agent.walls.terrain.costAt(agent);
      if (pace !== agent.pace) agent.freeWay = 0;
      agent.pace = pace;
      if (pace > briskness * agent.radius) briskness = pace / agent.radius;
    }
    return (this.briskness = briskness);
  }

  private move(agent: Agent): void {
    const { near, avoidance, substep } = this;
    const isPushed = agent.pushRank < Infinity;
    if (agent.isResting) {
      agent.wishX = agent.wishY = 0;
      agent.rank = Infinity;
      if (!isPushed) {
        agent.velocityX = agent.velocityY = 0;
        agent.isAwake = false;
        return;
      }
    }
    // One that has just been woken did not count when the step was split.
    if (isPushed) agent.pace = Math.min(agent.pace, this.briskness * agent.radius);
    agent.block = agent.walls.blockAt(agent, agent.block);
    near.lookRound(agent);
    if (isPushed && agent.hasRested) yieldPlace(agent);
    if (agent.isResting) return avoidance.walk(agent);
    if (!agent.isHoming) turnHome(agent);
    else if (agent.isOnLastLeg) tradeHomes(agent, near);
    steer(agent, substep);
    avoidance.walk(agent);
    planCoasting(agent, substep);
    if (agent.route[agent.leg].link === undefined || !this.takeLink(agent))
      checkProgress(agent, substep);
  }

  /** Waits the link out, and then for room at its far end. Says whether all goes well. */
  private takeLink(agent: Agent): boolean {
    const { x, y, z } = agent;
    const exit = agent.route[agent.leg];
    agent.linkDone += agent.speed * this.substep.seconds;
    if (agent.linkDone >= exit.link!) {
      // The link may have been taken away, or built over, since the route was found.
      if (agent.need !== CONTENT) {
        agent.need = LOST;
        return false;
      }
      [agent.x, agent.y, agent.z] = [exit.x, exit.y, exit.z];
      this.near.lookAt(agent, 2 * agent.radius);
      if (!this.avoidance.clearRoom(agent)) {
        [agent.x, agent.y, agent.z] = [x, y, z];
        return false;
      }
      agent.linkDone = agent.wallGap = agent.velocityX = agent.velocityY = 0;
      agent.hasMoved = true;
      agent.leg++;
      this.near.anchor(this.agents);
    }
    agent.waited = 0;
    return true;
  }
}

/** Has an agent make straight for its goal until it has a route, unless that could trap it. */
function startOff(agent: Agent): void {
  if (agent.walls.terrain.isTwoWay) agent.headFor(agent.goal);
  else agent.follow([]);
}
