import { lengthOf } from '../../grid/paths/waypoint.js';
import type { Agent } from './agent.js';
import { keepLane } from './formation.js';
import type { Substep } from './neighbors.js';
import { distance, type Spot, spotAt } from './terrain.js';

/** In a throng, an agent may cut a bend from this many radii off. */
const CUTTING = 8;
/** What each failure adds to the way that an agent is ranked by, in radii: others get a chance. */
const DEMOTION = 64;
/** An agent can take a link from this many radii off its entrance. */
const ENTRANCE = 1.5;

/** Sets the wish and the rank of an agent, by its route. */
export function steer(agent: Agent, substep: Substep): void {
  const { seconds } = substep;
  const { route, radius } = agent;
  if (route[agent.leg].link !== undefined) {
    if (distance(agent, route[agent.leg - 1]) > 2 * ENTRANCE * radius) agent.leg--;
  }
  const { leg } = agent;
  while (!agent.isOnLastLeg && hasPassed(agent, substep)) agent.leg++;
  if (agent.leg > leg) keepLane(agent);
  const next = route[agent.leg];
  if (next.link === undefined) {
    const x = next.x - agent.x;
    const y = next.y - agent.y;
    const length = lengthOf(x, y);
    agent.remaining = length + next.rest;
    let speed = Math.min(agent.pace, agent.remaining / seconds);
    if (agent.pause > 0) speed = agent.hasRested ? 0 : -agent.pace;
    agent.wishX = length > 0 ? (x * speed) / length : 0;
    agent.wishY = length > 0 ? (y * speed) / length : 0;
  } else {
    agent.remaining = next.link + next.rest;
    agent.wishX = agent.wishY = 0;
  }
  // Whoever is nearest to its end goes first, and so gets nearer still: two never take turns at
  // pushing each other back. Of those that only return to their places, the longest away is first.
  // One that backs out of a wedge is before them all.
  if (agent.hasRested) agent.rank = 1 / (agent.away += seconds);
  else if (agent.pause > 0) agent.rank = -1 / radius;
  else agent.rank = -1 / (agent.remaining + radius * (1 + DEMOTION * agent.failures));
  const leader = agent.order?.leader;
  if (leader && leader.rank < 0) agent.rank = Math.max(agent.rank, leader.rank / 2);
}

/** Whether an agent is done with its next waypoint. */
function hasPassed(agent: Agent, { seconds }: Substep): boolean {
  const { route, leg, radius, isCrowded } = agent;
  const bend = route[leg];
  const next = route[leg + 1];
  if (bend.link !== undefined) return false;
  const gap = agent.gapTo(bend);
  if (gap <= agent.pace * seconds) return true;
  if (!isCrowded || gap > CUTTING * radius) return false;
  if (next.link !== undefined) {
    // Those in a queue wait the link out together, as they would walk a stair one behind another.
    agent.linkDone += agent.speed * seconds;
    return gap <= ENTRANCE * radius && agent.sees(bend, 0);
  }
  const onward = (agent.x - bend.x) * (next.x - bend.x) + (agent.y - bend.y) * (next.y - bend.y);
  const isClose = gap < (agent.avoidsHolders && onward <= 0 ? radius : 2 * radius);
  if (!isClose && agent.avoidsHolders) return false;
  const berth = onward > 0 ? 0 : 0.5;
  if (!agent.sees(next, berth)) return false;
  const { walls } = agent;
  const beyond = along(bend, next, 2 * CUTTING * radius);
  if (!walls.isClear(agent, beyond, berth * radius)) return false;
  return isClose || onward > 0 || walls.isNoDearer(agent, bend, beyond);
}

/**
 * A spot on the leg from a bend, far enough on that one who can go there has the corner behind it.
 */
function along(bend: Spot, next: Spot, reach: number): Spot {
  const share = Math.min(reach / distance(bend, next), 1);
  return spotAt(bend.x + share * (next.x - bend.x), bend.y + share * (next.y - bend.y), bend.z);
}
