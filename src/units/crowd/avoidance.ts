// Agents move one at a time, each against the others as they then stand, and a move that would go
// into a wall or too far into another agent is never made. So no crush can squeeze them together.
// What keeps them from jamming is priority inheritance: an agent asks those of a worse rank to get
// out of its way, and they ask others in its name.

import { type Agent, LOST } from './agent.js';
import { HalfPlanes } from './half-planes.js';
import type { Neighbors } from './neighbors.js';
import { distance, lengthOf, spotAt } from './terrain.js';
import { anyStops, faces, nearestShare, ROUNDING } from './walls.js';

/** No move is longer than this many radii. */
export const LONGEST_MOVE = 0.5;

// Distances between two agents, as multiples of the sum of their radii.
/** An agent presses this near to one that it pushes. */
const SQUEEZE = 0.91;
/** It stays this far from one that goes first, which leaves a throng some room to move in. */
const ELBOW_ROOM = 1.04;
/** It swerves to pass by this much. */
const BERTH = 1.1;

/** An agent looks this many radii ahead, and less far while it sees more than a few others. */
const LEAST_SIGHT = 1;
const MOST_SIGHT = 8;
const A_FEW = 8;

/** In company it also minds a stream that comes its way: those near a spot this many radii ahead. */
const FORESIGHT = 18;
const PROBE = 6;
/** Those of the stream who are this many radii to its left will pass anyway. */
const LANE = 2;

// Swerves, as tangents.
const WIDEST_SWERVE = 1.3;
const SLIGHTEST_SWERVE = 0.06;
/** For each of several that come the other way, an agent keeps right by this much: lanes form. */
const KEEP_RIGHT = 0.6;
/** And by this much for each in a stream ahead, so that the lanes are there when they meet. */
const STREAM = 0.25;
/** In company it goes this wide of a corner, from so many radii off, or all would make for one point. */
const WIDE = 0.7;
const CORNER = 10;
/** It pushes one that comes the other way this much towards that one's lane. */
const ASIDE = 0.5;
/** The share of a swerve that an agent makes itself, if the other walks too. */
const OWN_SHARE = 0.6;
/** A swerve takes about as long as walking this many radii. */
const SWERVE_RADII = 0.8;

/** After waiting for this many radii, an agent takes those in its way along. */
const URGING = 6;

/** It takes this many seconds to reach full speed, or the time to walk this many radii if less. */
const RUN_UP_TIME = 0.1;
const RUN_UP_RADII = 0.75;

/** The rank just after this one. */
function behind(rank: number): number {
  return rank + Math.abs(rank) * 1e-4;
}

/** Moves agents round each other and along walls. `near` must have looked round each just before. */
export class Avoidance {
  /** The length of this step. */
  seconds = 0;
  private readonly move = new HalfPlanes();

  constructor(private readonly near: Neighbors) {}

  /** Moves an agent as near to its wish as walls and others allow. */
  walk(agent: Agent): void {
    const { move, seconds } = this;
    this.swerve(agent);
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
    agent.company = this.near.count;
    const isUnhindered = !agent.isCrowded && !meetsWalls;
    agent.freeWay = isUnhindered ? this.freeWayOf(agent) : 0;
  }

  /** Moves an agent on as it is going, if its way is still free. Says whether it has. */
  coast(agent: Agent): boolean {
    const stride = agent.pace * this.seconds;
    if (agent.freeWay < stride || agent.pushRank < Infinity) return false;
    if (this.near.lookRound(agent, agent.radius)) return false;
    agent.x += agent.velocityX * this.seconds;
    agent.y += agent.velocityY * this.seconds;
    agent.freeWay -= stride;
    agent.wallGap -= stride;
    agent.remaining -= stride;
    return (agent.hasMoved = true);
  }

  /** Due for an agent that has just been anchored: sets how far it looks, and what it expects. */
  survey(agent: Agent): void {
    const { radius, company, wishX, wishY, pace } = agent;
    const sight = agent.sight * (company > A_FEW ? 0.5 : 1.6);
    agent.sight = Math.min(Math.max(sight, LEAST_SIGHT * radius), MOST_SIGHT * radius);
    agent.oncoming = 0;
    if (company < 2 || agent.remaining < 2 * FORESIGHT * radius) return;
    const ahead = (FORESIGHT * radius) / pace;
    const spot = spotAt(agent.x + ahead * wishX, agent.y + ahead * wishY, agent.z);
    this.near.lookAt(spot, PROBE * radius);
    const { found, count } = this.near;
    let oncoming = 0;
    for (let index = 0; index < count; index++) {
      const other = found[index];
      if (other.order === agent.order || !isOncoming(agent, other)) continue;
      if ((wishX * (other.y - agent.y) - wishY * (other.x - agent.x)) / pace > -LANE * radius)
        oncoming++;
    }
    if (oncoming > 2 && agent.walls.isClear(agent, spot, 0)) agent.oncoming = oncoming;
  }

  /** Whether an agent has room where it has just been put. If not, it asks for that. */
  clearRoom(agent: Agent): boolean {
    const { found, count } = this.near;
    let hasRoom = true;
    for (let index = 0; index < count; index++) {
      const other = found[index];
      if (other === agent) continue;
      const apart = lengthOf(other.x - agent.x, other.y - agent.y);
      const contact = agent.radius + other.radius;
      if (apart >= BERTH * contact) continue;
      hasRoom &&= apart >= SQUEEZE * contact;
      if (other.isHolder || !goesFirst(agent, agent.rank, other)) continue;
      other.pushX += apart > 0 ? (other.x - agent.x) * ((BERTH * contact) / apart - 1) : contact;
      other.pushY += apart > 0 ? (other.y - agent.y) * ((BERTH * contact) / apart - 1) : 0;
      urgeOn(agent, other, BERTH * contact - apart);
      lean(agent, agent.rank, other);
    }
    return hasRoom;
  }

  /** Turns the wish aside from those that the agent would run into, and puts that in `move`. */
  private swerve(agent: Agent): void {
    const { move } = this;
    const { found, count } = this.near;
    const { wishX, wishY } = agent;
    const squared = wishX * wishX + wishY * wishY;
    const horizon = agent.remaining * Math.sqrt(squared);
    let swerve = 0;
    let oncoming = 0;
    for (let index = 0; index < count; index++) {
      const other = found[index];
      const x = other.x - agent.x;
      const y = other.y - agent.y;
      const ahead = x * wishX + y * wishY;
      if (ahead <= 0 || ahead >= horizon) continue;
      // Wishes, unlike velocities, do not answer each other's swerves, so nobody dithers.
      const closingX = wishX - other.wishX;
      const closingY = wishY - other.wishY;
      const approach = x * closingX + y * closingY;
      if (approach <= 0) continue;
      const headOn = (closingX * wishX + closingY * wishY) / squared;
      if (headOn > 1.3 && other.order !== agent.order) oncoming++;
      const miss = closingX * y - closingY * x;
      const berth = BERTH * (agent.radius + other.radius) * lengthOf(closingX, closingY);
      if (Math.abs(miss) >= berth) continue;
      const aside = miss > 0.05 * berth ? miss - berth : miss + berth;
      swerve += ((other.rank === Infinity ? 1 : OWN_SHARE) * headOn * aside) / approach;
    }
    if (oncoming > 1) swerve += KEEP_RIGHT * oncoming;
    swerve += STREAM * agent.oncoming;
    if (count > 2) swerve -= WIDE * turnAhead(agent);
    swerve = Math.min(Math.max(swerve, -WIDEST_SWERVE), WIDEST_SWERVE);
    const ease = (agent.pace * this.seconds) / (SWERVE_RADII * agent.radius);
    swerve = agent.swerve + (swerve - agent.swerve) * ease;
    if (Math.abs(swerve) < SLIGHTEST_SWERVE * ease || agent.remaining < agent.radius) swerve = 0;
    agent.swerve = swerve;
    agent.isCrowded = swerve !== 0;
    const scale = 1 / lengthOf(1, swerve);
    move.x = (wishX - swerve * wishY) * scale;
    move.y = (wishY + swerve * wishX) * scale;
  }

  /** Makes the velocity in `move` a move that does not differ too much from the last. */
  private accelerate(agent: Agent): void {
    const { move, seconds } = this;
    const { velocityX, velocityY, pace, radius } = agent;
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

  /** How far an agent that nothing has hindered can go on in the same way. */
  private freeWayOf(agent: Agent): number {
    const { x, y, radius, pace, order, route, velocityX, velocityY } = agent;
    const lag = lengthOf(velocityX - agent.wishX, velocityY - agent.wishY);
    if (lag > ROUNDING * pace || agent.pause > 0 || route.length === 0) return 0;
    const next = route[agent.leg];
    if (next.link !== undefined) return 0;
    let way = Math.min(agent.walls.reach - radius, agent.gapTo(next) - pace * this.seconds);
    if (order && (order.leader || order.within !== undefined || order.touch))
      way = Math.min(
        way,
        (distance(agent, order.leader ?? agent.goal) - (order.within ?? 0)) / 2 - 2 * radius,
      );
    const { found, count } = this.near;
    for (let index = 0; index < count; index++) {
      const other = found[index];
      const across = other.x - x;
      const down = other.y - y;
      if (across * (velocityX - other.wishX) + down * (velocityY - other.wishY) > 0)
        way = Math.min(way, (lengthOf(across, down) - radius - other.radius) / 2);
    }
    if (way < pace * this.seconds) return 0;
    if (way <= agent.wallGap) return way;
    agent.block = agent.walls.blockAt(agent, agent.block);
    const time = way / pace;
    if (!anyStops(agent.block.walls, x, y, velocityX * time, velocityY * time, radius)) return way;
    if (!agent.sees(next, 0)) agent.need = LOST;
    return 0;
  }

  /** Limits the move by the walls. Says whether one is in its way. */
  private meetWalls(agent: Agent): boolean {
    const { move } = this;
    const { x, y, radius } = agent;
    const reach = radius + agent.pace * this.seconds;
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
    if (least >= reach * reach || !anyStops(walls, x, y, move.x, move.y, radius)) return false;
    if (!agent.isResting && !agent.sees(agent.route[agent.leg], 0)) agent.need = LOST;
    return true;
  }

  /** Limits the move by the others, and pushes those that it may. Says whether one is in its way. */
  private meetOthers(agent: Agent): boolean {
    const { move } = this;
    const { found, count } = this.near;
    const { x, y, radius, wishX, wishY, pace } = agent;
    const stride = Math.max(pace * this.seconds, lengthOf(move.x, move.y));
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
      // It speaks for its pusher only to those in the way of the push, or a rank would go round for ever.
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

/** The sine of the turn to the right that an agent's route is about to make: at most a right angle. */
function turnAhead(agent: Agent): number {
  const { route, leg, radius } = agent;
  if (leg + 1 >= route.length || route[leg + 1].link !== undefined) return 0;
  const bend = route[leg];
  const next = route[leg + 1];
  const x = bend.x - agent.x;
  const y = bend.y - agent.y;
  if (x * x + y * y > CORNER * CORNER * radius * radius) return 0;
  const turn = x * (next.y - bend.y) - y * (next.x - bend.x);
  if (x * (next.x - bend.x) + y * (next.y - bend.y) < 0) return Math.sign(turn);
  return turn / (lengthOf(x, y) * distance(bend, next)) || 0;
}

function isOncoming(agent: Agent, other: Agent): boolean {
  return agent.wishX * other.wishX + agent.wishY * other.wishY < -0.5 * agent.pace * other.pace;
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
