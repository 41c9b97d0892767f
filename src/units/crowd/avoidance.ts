// Agents move one at a time, each against the others as they then stand, and a move that would go
// into a wall or too far into another agent is never made. So no crush can squeeze them together.
// What keeps them from jamming is priority inheritance: an agent asks those of a worse rank to get
// out of its way, and they ask others in its name.

import { lengthOf } from '../../grid/paths/waypoint.js';
import { type Agent, LOST } from './agent.js';
import { HalfPlanes } from './half-planes.js';
import type { Substep } from './neighbors.js';
import { faces, nearestShare, ROUNDING } from './segments.js';
import { isOncoming, swerve } from './swerving.js';
import { distance } from './terrain.js';

/** No move is longer than this many radii. */
export const LONGEST_MOVE = 0.5;

// Distances between two agents, as multiples of the sum of their radii.
/** An agent presses this near to one that it pushes. */
const SQUEEZE = 0.91;
/** It stays this far from one that goes first, which leaves a throng some room to move in. */
const ELBOW_ROOM = 1.04;
/** It asks for this much room at the end of a link. */
const LANDING_ROOM = 1.1;

/** It pushes one that comes the other way this much towards that one's lane. */
const ASIDE = 0.5;
/** After waiting for this many radii, an agent takes those in its way along. */
const URGING = 6;

/** It takes this many seconds to reach full speed, or the time to walk this many radii if less. */
const RUN_UP_TIME = 0.1;
const RUN_UP_RADII = 0.75;

/** The rank just after this one. */
function behind(rank: number): number {
  return rank + Math.abs(rank) * 1e-4;
}

/** Moves agents round each other and along walls. `near` must have looked round each first. */
export class Avoidance {
  private readonly move = new HalfPlanes();

  constructor(private readonly substep: Substep) {}

  /** Moves an agent as near to its wish as walls and others allow. */
  walk(agent: Agent): void {
    const { move, substep } = this;
    const { seconds } = substep;
    swerve(agent, substep);
    this.accelerate(agent);
    this.giveWay(agent);
    move.clear();
    const meetsOthers = this.meetOthers(agent);
    agent.rank = Math.min(agent.rank, agent.pushRank);
    agent.pushX = agent.pushY = 0;
    agent.pushRank = Infinity;
    const meetsWalls = this.meetWalls(agent);
    // A half-plane takes a corner for a whole wall, and would shut a gap that the agent just fits.
    if (meetsOthers || meetsWalls) move.solve();
    const share = Math.min((agent.pace * seconds) / lengthOf(move.x, move.y), 1);
    if (move.x !== 0 || move.y !== 0) agent.hasMoved = true;
    agent.x += share * move.x;
    agent.y += share * move.y;
    agent.velocityX = (share * move.x) / seconds;
    agent.velocityY = (share * move.y) / seconds;
    agent.wallGap -= agent.pace * seconds;
    agent.company = this.substep.near.count;
    agent.freeWay = 0;
  }

  /** Whether an agent has room where it has just been put. If not, it asks for that. */
  clearRoom(agent: Agent): boolean {
    const { found, count } = this.substep.near;
    let hasRoom = true;
    for (let index = 0; index < count; index++) {
      const other = found[index];
      if (other === agent) continue;
      const apart = lengthOf(other.x - agent.x, other.y - agent.y);
      const contact = agent.radius + other.radius;
      if (apart >= LANDING_ROOM * contact) continue;
      hasRoom &&= apart >= SQUEEZE * contact;
      if (other.isHolder || !goesFirst(agent, agent.rank, other)) continue;
      other.pushX +=
        apart > 0 ? (other.x - agent.x) * ((LANDING_ROOM * contact) / apart - 1) : contact;
      other.pushY += apart > 0 ? (other.y - agent.y) * ((LANDING_ROOM * contact) / apart - 1) : 0;
      urgeOn(agent, other, LANDING_ROOM * contact - apart);
      lean(agent, agent.rank, other);
    }
    return hasRoom;
  }

  /**
   * Sets the move by the wish and the swerve, but so that it does not differ too much from the
   * last.
   */
  private accelerate(agent: Agent): void {
    const { move } = this;
    const { seconds } = this.substep;
    const { velocityX, velocityY, wishX, wishY, pace, radius } = agent;
    const scale = 1 / lengthOf(1, agent.swerve);
    move.x = (wishX - agent.swerve * wishY) * scale;
    move.y = (wishY + agent.swerve * wishX) * scale;
    const most = pace * seconds * Math.max(1 / RUN_UP_TIME, pace / (RUN_UP_RADII * radius));
    const change = lengthOf(move.x - velocityX, move.y - velocityY);
    const isLanding = !agent.isResting && agent.remaining <= pace * seconds;
    if (change > most && !isLanding) {
      move.x = velocityX + ((move.x - velocityX) * most) / change;
      move.y = velocityY + ((move.y - velocityY) * most) / change;
    }
    move.x *= seconds;
    move.y *= seconds;
  }

  /** Changes the move so that it goes at least as far as the agent is pushed. */
  private giveWay(agent: Agent): void {
    if (agent.pushRank === Infinity) return;
    const { move } = this;
    const { pushX, pushY } = agent;
    const push = lengthOf(pushX, pushY);
    if (push > 0) {
      const wanted = Math.min(push, LONGEST_MOVE * agent.radius);
      const lack = Math.max(wanted - (move.x * pushX + move.y * pushY) / push, 0);
      move.x += (pushX * lack) / push;
      move.y += (pushY * lack) / push;
    }
    agent.isCrowded = true;
  }

  /** Limits the move by the walls. Says whether one is in its way. */
  private meetWalls(agent: Agent): boolean {
    const { move } = this;
    const { x, y, radius } = agent;
    const reach = radius + agent.pace * this.substep.seconds;
    if (radius + agent.wallGap > reach) return false;
    // One that has been built over, and has found no way out, breaks through.
    if (agent.failures >= 1 && !agent.end && !agent.hasRested && !agent.walls.fits(agent, radius))
      return false;
    const { walls } = agent.block;
    let least = agent.walls.reach * agent.walls.reach;
    for (let at = 0; at < walls.length; at += 4) {
      const share = nearestShare(walls, at, x, y);
      const toX = walls[at] + share * (walls[at + 2] - walls[at]) - x;
      const toY = walls[at + 1] + share * (walls[at + 3] - walls[at + 1]) - y;
      const squared = toX * toX + toY * toY;
      least = Math.min(least, squared);
      if (squared >= reach * reach || squared === 0 || !faces(walls, at, x, y)) continue;
      const gap = Math.sqrt(squared);
      move.add(toX / gap, toY / gap, gap - radius);
    }
    agent.wallGap = 0.99 * Math.sqrt(least) - radius;
    if (least >= reach * reach) return false;
    if (!agent.walls.sweep.set(x, y, move.x, move.y, radius).hits(walls)) return false;
    if (!agent.isResting && !agent.sees(agent.route[agent.leg], 0)) agent.need = LOST;
    return true;
  }

  /**
   * Limits the move by the others, and pushes those that it may. Says whether one is in its way.
   */
  private meetOthers(agent: Agent): boolean {
    const { move } = this;
    const { found, count } = this.substep.near;
    const { x, y, radius, wishX, wishY, pace } = agent;
    const stride = Math.max(pace * this.substep.seconds, lengthOf(move.x, move.y));
    let isStopped = false;
    for (let index = 0; index < count; index++) {
      const other = found[index];
      const contact = radius + other.radius;
      const squared = (other.x - x) * (other.x - x) + (other.y - y) * (other.y - y);
      const reach = ELBOW_ROOM * contact + stride;
      if (squared >= reach * reach) continue;
      const apart = Math.sqrt(squared);
      const normalX = (other.x - x) / apart;
      const normalY = (other.y - y) / apart;
      const isFixed = other.isHolder || other === agent.order?.leader;
      // It speaks for its pusher only to those in the way of the push, or a rank would go round for
      // ever.
      const isPassedOn = agent.pushX * normalX + agent.pushY * normalY > 0;
      const rank = isPassedOn ? Math.min(agent.rank, agent.pushRank) : agent.rank;
      const pushes = !isFixed && goesFirst(agent, rank, other);
      const gap = apart - contact * (pushes ? SQUEEZE : isFixed ? 1 : ELBOW_ROOM);
      const onward = move.x * normalX + move.y * normalY;
      move.add(normalX, normalY, gap);
      if (onward > Math.max(gap, 0)) {
        isStopped = agent.isCrowded = true;
        if (!pushes && other.rank < Infinity) agent.waitFor(other);
      }
      const depth = onward - (apart - contact);
      if (!pushes || depth <= 10 * ROUNDING * contact) continue;
      const aside = isOncoming(agent, other) ? ASIDE / pace : 0;
      other.pushX += depth * (normalX + aside * wishY);
      other.pushY += depth * (normalY - aside * wishX);
      if (agent.waited > URGING && !agent.isResting) urgeOn(agent, other, depth);
      lean(agent, rank, other);
    }
    return isStopped;
  }
}

function goesFirst(agent: Agent, rank: number, other: Agent): boolean {
  const others = Math.min(other.rank, other.pushRank);
  return rank < others || (rank === others && rank < 0 && agent.unit.id < other.unit.id);
}

/** Pushes another along an agent's route as well, which gets it out of a corner at a bend. */
function urgeOn({ route, leg, radius }: Agent, other: Agent, depth: number): void {
  const isAtBend = distance(other, route[leg]) < 2 * (radius + other.radius);
  const aim = (isAtBend && route[leg + 1]) || route[leg];
  const gap = distance(other, aim);
  if (gap === 0 || gap === Infinity) return;
  other.pushX += (depth * (aim.x - other.x)) / gap;
  other.pushY += (depth * (aim.y - other.y)) / gap;
}

/** Passes an agent's rank and patience on to one that it pushes. */
function lean(agent: Agent, rank: number, other: Agent): void {
  other.pushRank = Math.min(other.pushRank, behind(rank));
  other.waitFor(agent);
  // Making way for a stranger is no reason to give up one's place.
  const isForStranger = agent.hasRested
    ? rank < 0 && agent.jostled === 0
    : agent.order !== other.order;
  if (isForStranger && other.hasRested) other.jostled = 0;
  other.isAwake = true;
}
