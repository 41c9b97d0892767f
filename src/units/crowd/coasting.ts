// Most of the time, most agents walk straight with nothing in their way. Those check once how far
// that can last, and until then only watch that nobody comes close.

import { lengthOf } from '../../grid/paths/waypoint.js';
import { type Agent, LOST } from './agent.js';
import type { Substep } from './neighbors.js';
import { ROUNDING } from './segments.js';
import { distance } from './terrain.js';

/** Moves an agent on as it is going, if its way is still free. Says whether it has. */
export function coast(agent: Agent, { near, seconds }: Substep): boolean {
  const stride = agent.pace * seconds;
  if (agent.freeWay < stride || agent.pushRank < Infinity || near.isAnyCloseTo(agent)) return false;
  agent.x += agent.velocityX * seconds;
  agent.y += agent.velocityY * seconds;
  agent.freeWay -= stride;
  agent.wallGap -= stride;
  agent.remaining -= stride;
  agent.hasMoved = true;
  return true;
}

/** Sets the free way of an agent that has just walked as it wished. */
export function planCoasting(agent: Agent, { near, seconds }: Substep): void {
  const { x, y, radius, pace, order, velocityX, velocityY, walls } = agent;
  const lag = lengthOf(velocityX - agent.wishX, velocityY - agent.wishY);
  if (agent.isCrowded || lag > ROUNDING * pace || agent.pause > 0) return;
  const next = agent.route[agent.leg];
  if (next.link !== undefined) return;
  let way = Math.min(walls.reach - radius, agent.gapTo(next) - pace * seconds);
  if (order && (order.leader || order.within !== undefined || order.touch)) {
    const toRange = distance(agent, order.leader ?? agent.goal) - (order.within ?? 0);
    way = Math.min(way, toRange / 2 - 2 * radius);
  }
  for (let index = 0; index < near.count; index++) {
    const other = near.found[index];
    const across = other.x - x;
    const down = other.y - y;
    if (across * (velocityX - other.wishX) + down * (velocityY - other.wishY) > 0)
      way = Math.min(way, (lengthOf(across, down) - radius - other.radius) / 2);
  }
  if (way < pace * seconds) return;
  if (way > agent.wallGap) {
    agent.block = walls.blockAt(agent, agent.block);
    const sweep = walls.sweep.set(x, y, (velocityX * way) / pace, (velocityY * way) / pace, radius);
    if (sweep.hits(agent.block.walls)) {
      if (!agent.sees(next, 0)) agent.need = LOST;
      return;
    }
  }
  agent.freeWay = way;
}
