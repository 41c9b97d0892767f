import { type Agent, CONTENT, DOUBTFUL, GUESSING, LOST } from './agent.js';
import { planLane } from './formation.js';
import { distance, type Route, type Spot, spotAt } from './terrain.js';
import { waypointAt, type Waypoint } from './terrain.js';

/** How much searching is done at a time, for each thousand units. A short route counts 1. */
const BUDGET = 16;
/**
 * A spell of searching starts at this share of that, and rises by as much each time. Its first
 * searches find nothing cached.
 */
const WARMING = 1 / 8;
/** The share of the budget for routes that may still be good. */
const SECOND_THOUGHTS = 1 / 4;
/** A route counts one more for each so many radii of its length. */
const RADII_PER_WORK = 200;
/** Borrowing a route counts this share of finding its first leg. */
const BORROWING = 1 / 16;
/** An agent borrows from a mate within this many radii, and this share of the route's length. */
const [LENDING_RADII, LENDING_SHARE] = [40, 1 / 4];

/**
 * Finds routes for the agents that need them, by turns. The work is counted by what the routes are,
 * and never by what it took to find them, which depends on `prepare` and on earlier queries.
 */
export class Planner {
  /** The index of the agent whose turn is next. */
  turn = 0;
  /** The share of the budget that the last run had, if it used that up. */
  effort = 0;
  /** What is left for searching, and for lending. */
  private left = 0;
  private leftToLend = 0;
  private holders: Agent[] | undefined = undefined;

  run(agents: readonly Agent[]): void {
    let needs = 0;
    for (let index = 0; index < agents.length; index++) needs |= agents[index].need;
    const budget = BUDGET * Math.max(agents.length / 1000, 1);
    this.effort = Math.min(this.effort + WARMING, 1);
    this.left = this.leftToLend = this.effort * budget;
    if (needs & LOST) this.serve(agents, LOST);
    if (needs & GUESSING) this.serve(agents, GUESSING);
    this.left = Math.min(this.left, SECOND_THOUGHTS * budget);
    if (needs & DOUBTFUL) this.serve(agents, DOUBTFUL);
    if (this.left > 0 && this.leftToLend > 0) this.effort = 0;
    this.holders = undefined;
  }

  private serve(agents: readonly Agent[], need: number): void {
    for (let count = 0, index = this.turn; count < agents.length && this.left > 0; count++) {
      if (index >= agents.length) index = 0;
      const agent = agents[index++];
      if (agent.need !== need) continue;
      if (need === LOST && agent.isCrowded) agent.lane = 0;
      if (agent.avoidsHolders) this.holders ??= agents.filter(({ isHolder }) => isHolder);
      const holders = agent.avoidsHolders ? this.holders! : [];
      const route = isHomeward(agent) ? planHomeward(agent, holders) : planOutward(agent, holders);
      this.left -= 1 + agent.remaining / (RADII_PER_WORK * agent.radius);
      this.turn = index;
      if (route && !agent.avoidsHolders) this.lend(agent, route);
    }
  }

  /** Lets the mates near an agent take its route, which is quick and keeps a group together. */
  private lend(lender: Agent, { waypoints, fallsShort }: Route): void {
    const { order, radius, goal, walls } = lender;
    const reach = Math.min(LENDING_RADII * radius, LENDING_SHARE * lender.remaining);
    for (const mate of order?.members ?? []) {
      if (mate.need === CONTENT || mate.need === LOST || distance(mate, lender) > reach) continue;
      if (mate.radius > radius || mate.walls.terrain !== walls.terrain) continue;
      if (isHomeward(mate) || mate.avoidsHolders || distance(mate.goal, goal) > 0) continue;
      if (this.leftToLend <= 0 || waypoints.length === 0) return;
      this.leftToLend -= BORROWING * (1 + distance(mate, waypoints[0]) / (RADII_PER_WORK * radius));
      const first = joiningPoint(mate, waypoints);
      if (first >= 0) takeRoute(mate, { waypoints: waypoints.slice(first), fallsShort });
    }
  }
}

function isHomeward({ isHoming, home, need, fallsShort }: Agent): boolean {
  return isHoming && home !== undefined && (need !== DOUBTFUL || !fallsShort);
}

function planHomeward(agent: Agent, holders: readonly Agent[]): undefined {
  const home = agent.home!;
  const route = agent.walls.terrain.findRoute(agent, home, false, holders);
  agent.need = CONTENT;
  if (route.fallsShort) agent.setOut();
  else agent.follow(endingAt(home, route.waypoints));
}

function planOutward(agent: Agent, holders: readonly Agent[]): Route {
  const { order, goal, walls, radius } = agent;
  const avoid = holders.filter((holder) => distance(holder, goal) > holder.radius + radius);
  const touch = order?.touch === true && !order.leader && !walls.terrain.isOpen(goal);
  const route = walls.terrain.findRoute(agent, goal, touch, avoid);
  takeRoute(agent, route);
  return route;
}

/** The index of the last of the first waypoints that an agent can walk straight to, or -1. */
function joiningPoint(agent: Agent, waypoints: readonly Waypoint[]): number {
  const { walls, radius } = agent;
  let found = -1;
  for (let index = 0; index < Math.min(waypoints.length, 3); index++) {
    const waypoint = waypoints[index];
    if (waypoint.link !== undefined) break;
    if (walls.isClear(agent, waypoint, 0.99 * radius) && walls.isNoDearer(agent, agent, waypoint))
      found = index;
    else if (found >= 0) break;
  }
  return found;
}

/** Has an agent follow a route to its goal, unless it has come as near already. */
function takeRoute(agent: Agent, { waypoints, fallsShort }: Route): void {
  const { goal, walls, radius, end: former } = agent;
  const { x, y, z } = waypoints.at(-1) ?? agent;
  const end = walls.fit(spotAt(x, y, z), radius) ?? spotAt(x, y, z);
  agent.need = CONTENT;
  if (former && agent.isHoming && agent.fallsShort && fallsShort) {
    if (!(distance(end, goal) < distance(former, goal) - radius)) return;
  }
  if (former && (agent.isHoming || distance(end, former) > 0)) agent.setOut();
  if (!former) agent.record = Infinity;
  agent.need = CONTENT;
  agent.end = end;
  agent.fallsShort = fallsShort;
  agent.follow(endingAt(end, waypoints));
  planLane(agent);
}

/** A copy of a route that ends at a spot close to its own end. */
function endingAt(end: Spot, waypoints: readonly Waypoint[]): Waypoint[] {
  const route = waypoints.map((waypoint) => waypointAt(waypoint, waypoint.link));
  if (route.at(-1)?.link === undefined) route.pop();
  route.push(waypointAt(end));
  return route;
}
