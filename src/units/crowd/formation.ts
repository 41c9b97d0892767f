// Every shortest path hugs the same corners, so a group that kept to them would go in single file.
// Instead each agent keeps the lane that it had in its group, wherever there is room for that.

import { lengthOf } from '../../grid/paths/waypoint.js';
import type { Order } from '../orders/order.js';
import type { Agent } from './agent.js';
import { spreadOf } from './gathering.js';
import { distance, type Spot, spotAt, type Waypoint, waypointAt } from './terrain.js';

/** A group closes in on a door or its goal from this many times its own spread. */
const CLOSING_IN = 2;
/** An agent that is more than this many spreads from the middle of its group has no lane. */
const STRAYING = 4;
/** A group rounds a corner at this share of its width, or at a half or a quarter of that. */
const CORNERING = 0.8;

/** Notes where each agent stands in its group. */
export function formUp({ members }: Order<Agent>): void {
  let [sumX, sumY] = [0, 0];
  for (const { x, y } of members) [sumX, sumY] = [sumX + x, sumY + y];
  const spread = spreadOf(members);
  for (const agent of members) {
    agent.spread = spread;
    agent.offsetX = agent.x - sumX / members.size;
    agent.offsetY = agent.y - sumY / members.size;
    agent.lane = 0;
  }
}

/** Due when an agent has a new route to its goal: notes how wide of each corner it would go. */
export function planLane(agent: Agent): void {
  const { route, offsetX, offsetY, spread } = agent;
  const offset = lengthOf(offsetX, offsetY);
  if (offset > 0 && offset < STRAYING * spread) {
    const [x, y] = [route[0].x - agent.x + offsetX, route[0].y - agent.y + offsetY];
    agent.lane = (x * offsetY - y * offsetX) / lengthOf(x, y) || spread / 1024;
  }
  agent.offsetX = agent.offsetY = 0;
  if (agent.lane === 0 || agent.avoidsHolders) return;
  for (let index = 0; index < route.length - 1; index++) {
    const [bend, next] = [route[index], route[index + 1]];
    if (bend.link !== undefined || next.link !== undefined) continue;
    const inward = headingOf(route[index - 1] ?? agent, bend);
    const onward = headingOf(bend, next);
    const turn = Math.sign(inward.x * onward.y - inward.y * onward.x);
    const [x, y] = [inward.x - onward.x, inward.y - onward.y];
    const wide = CORNERING * Math.min(Math.max(spread - turn * agent.lane, 0), 2 * spread);
    bend.wideX = (x * wide) / lengthOf(x, y) || 0;
    bend.wideY = (y * wide) / lengthOf(x, y) || 0;
  }
  keepLane(agent);
}

/**
 * Due at the start of each leg: moves the leg's end into the agent's lane, or else most of the leg.
 */
export function keepLane(agent: Agent): void {
  const { route, leg, lane } = agent;
  if (lane === 0 || agent.isHoming || agent.avoidsHolders) return;
  const bend = route[leg];
  if (bend.link !== undefined) return;
  const length = distance(agent, bend);
  const wide = lengthOf(bend.wideX, bend.wideY);
  for (let share = Math.min(length / wide, 1), tries = wide > 0 ? 3 : 0; tries > 0; tries--) {
    const spot = spotAt(bend.x + share * bend.wideX, bend.y + share * bend.wideY, bend.z);
    share /= 2;
    if (!isWayBy(agent, spot, route[leg + 1])) continue;
    route[leg] = waypointAt(spot);
    route[leg].rest = bend.rest;
    if (tries === 3) return;
    break;
  }
  const end = route[leg];
  const share = 1 - (CLOSING_IN * Math.max(Math.abs(lane), agent.spread)) / length;
  if (share < 0.5) return;
  const heading = headingOf(agent, end);
  const x = agent.x + share * (end.x - lane * heading.y - agent.x);
  const y = agent.y + share * (end.y + lane * heading.x - agent.y);
  const parting = waypointAt(spotAt(x, y, end.z));
  parting.rest = end.rest + distance(parting, end);
  if (isWayBy(agent, parting, end)) route.splice(leg, 0, parting);
}

/** Whether an agent can go by `spot` to `next`, on ground as good as that of its route. */
function isWayBy(agent: Agent, spot: Spot, next: Waypoint): boolean {
  const { walls, radius, route, leg } = agent;
  return (
    walls.fits(spot, radius) &&
    walls.isClear(spot, next, radius / 2) &&
    walls.isClear(agent, spot, 0.9 * radius) &&
    walls.isNoDearer(agent, route[leg], spot) &&
    walls.isNoDearer(next, route[leg], spot)
  );
}

function headingOf(from: Spot, to: Spot): Spot {
  const length = distance(from, to) || 1;
  return spotAt((to.x - from.x) / length, (to.y - from.y) / length, 0);
}
