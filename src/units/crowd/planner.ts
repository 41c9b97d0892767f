import { type Agent, CONTENT, DOUBTFUL, LOST } from './agent.js';
import { spreadOf } from './gathering.js';
import { type Disc, distance, lengthOf, type Spot, spotAt } from './terrain.js';
import { waypointAt, type Waypoint } from './terrain.js';

/** How much searching is done at a time, for each thousand units. A short route counts 1. */
const BUDGET = 24;
/** The share of that for routes that may still be good. */
const SECOND_THOUGHTS = 1 / 4;
/** A route counts one more for each so many radii of its length. */
const RADII_PER_WORK = 200;
/** A group closes in on its first bend from this many times its own spread. */
const CLOSING_IN = 2;

/**
 * Finds routes for the agents that need them, by turns. The work is counted by what the routes are,
 * and never by what it took to find them, which depends on `prepare` and on earlier queries.
 */
export class Planner {
  /** The index of the agent whose turn is next. */
  turn = 0;
  private holders: Agent[] | undefined = undefined;

  run(agents: readonly Agent[]): void {
    const budget = BUDGET * Math.max(agents.length / 1000, 1);
    const left = this.serve(agents, LOST, budget);
    this.serve(agents, DOUBTFUL, Math.min(left, SECOND_THOUGHTS * budget));
    this.holders = undefined;
  }

  /** Returns what is left of the budget. */
  private serve(agents: readonly Agent[], need: number, budget: number): number {
    let left = budget;
    for (let count = 0, index = this.turn; count < agents.length && left > 0; count++, index++) {
      if (index >= agents.length) index = 0;
      const agent = agents[index];
      if (agent.need !== need) continue;
      if (agent.avoidsHolders) this.holders ??= agents.filter(({ isHolder }) => isHolder);
      const avoid = agent.avoidsHolders ? this.holders! : [];
      const isHomeward = agent.isHoming && agent.home && (need === LOST || !agent.fallsShort);
      agent.need = CONTENT;
      if (isHomeward) planHomeward(agent, avoid);
      else planOutward(agent, avoid);
      left -= 1 + agent.remaining / (RADII_PER_WORK * agent.radius);
      this.turn = index + 1;
    }
    return left;
  }
}

function planHomeward(agent: Agent, avoid: readonly Disc[]): void {
  const home = agent.home!;
  const route = agent.walls.terrain.findRoute(agent, home, false, avoid);
  if (route.fallsShort) agent.setOut();
  else agent.follow(endingAt(home, route.waypoints));
}

function planOutward(agent: Agent, holders: readonly Agent[]): void {
  const { order, goal, walls, radius, end: former } = agent;
  const avoid = holders.filter((holder) => distance(holder, goal) > holder.radius + radius);
  const touch = order?.touch === true && !order.leader && !walls.terrain.isOpen(goal);
  const { waypoints, fallsShort } = walls.terrain.findRoute(agent, goal, touch, avoid);
  const { x, y, z } = waypoints.at(-1) ?? agent;
  const end = walls.fit(spotAt(x, y, z), radius) ?? spotAt(x, y, z);
  if (former && agent.isHoming && agent.fallsShort && fallsShort) {
    if (!(distance(end, goal) < distance(former, goal) - radius)) return;
  }
  if (former && (agent.isHoming || distance(end, former) > 0)) agent.setOut();
  agent.need = CONTENT;
  agent.end = end;
  agent.fallsShort = fallsShort;
  agent.follow(inFormation(agent, endingAt(end, waypoints)));
}

/** Makes a route end at a spot close to its own end. */
function endingAt(end: Spot, route: Waypoint[]): Waypoint[] {
  if (route.at(-1)?.link === undefined) route.pop();
  route.push(waypointAt(end));
  return route;
}

/** Lets an agent of a group go the first leg abreast of the others, and not make for one point. */
function inFormation(agent: Agent, route: Waypoint[]): Waypoint[] {
  const { offsetX, offsetY, walls, radius } = agent;
  const [bend] = route;
  const offset = lengthOf(offsetX, offsetY);
  agent.offsetX = agent.offsetY = 0;
  const wayX = bend.x - agent.x + offsetX;
  const wayY = bend.y - agent.y + offsetY;
  const share = 1 - (CLOSING_IN * Math.max(offset, spreadOf(agent))) / lengthOf(wayX, wayY);
  // One that is far from the others is not in their formation.
  if (offset === 0 || offset > 4 * spreadOf(agent) || share <= 0 || agent.avoidsHolders)
    return route;
  const parting = spotAt(agent.x + share * wayX, agent.y + share * wayY, agent.z);
  const isFree =
    walls.isClear(agent, parting, radius) &&
    walls.isClear(parting, bend, radius / 2) &&
    walls.isNoDearer(agent, bend, parting) &&
    walls.isNoDearer(parting, agent, bend);
  return isFree ? [waypointAt(parting), ...route] : route;
}
