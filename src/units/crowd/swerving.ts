// How agents steer round each other while there is still room to. Nothing here has to succeed:
// `avoidance.ts` keeps them apart in any case.

import { lengthOf } from '../../grid/paths/waypoint.js';
import type { Agent } from './agent.js';
import type { Neighbors, Substep } from './neighbors.js';
import { distance, spotAt } from './terrain.js';

/** An agent swerves to pass another by this multiple of the sum of their radii. */
const BERTH = 1.1;

/** An agent looks this many radii ahead, and less far while it sees more than a few others. */
const LEAST_SIGHT = 1;
const MOST_SIGHT = 8;
const A_FEW = 8;

/**
 * In company it also minds a stream that comes its way: those near a spot this many radii ahead.
 */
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
/**
 * In company it goes this wide of a corner, from so many radii off, or all would make for one
 * point.
 */
const WIDE = 0.7;
const CORNER = 10;
/** The share of a swerve that an agent makes itself, if the other walks too. */
const OWN_SHARE = 0.6;
/** A swerve takes about as long as walking this many radii. */
const SWERVE_RADII = 0.8;

/** Due for an agent that has just been anchored: sets how far it looks, and what it expects. */
export function survey(agent: Agent, near: Neighbors): void {
  const { radius, company, wishX, wishY, pace } = agent;
  const sight = agent.sight * (company > A_FEW ? 0.5 : 1.6);
  agent.sight = Math.min(Math.max(sight, LEAST_SIGHT * radius), MOST_SIGHT * radius);
  agent.oncoming = 0;
  if (company < 2 || agent.remaining < 2 * FORESIGHT * radius) return;
  const ahead = (FORESIGHT * radius) / pace;
  const spot = spotAt(agent.x + ahead * wishX, agent.y + ahead * wishY, agent.z);
  near.lookAt(spot, PROBE * radius);
  const { found, count } = near;
  let oncoming = 0;
  for (let index = 0; index < count; index++) {
    const other = found[index];
    if (other.order === agent.order || !isOncoming(agent, other)) continue;
    if ((wishX * (other.y - agent.y) - wishY * (other.x - agent.x)) / pace > -LANE * radius)
      oncoming++;
  }
  if (oncoming > 2 && agent.walls.isClear(agent, spot, 0)) agent.oncoming = oncoming;
}

/** Sets how far an agent turns aside from those that it would run into. */
export function swerve(agent: Agent, { near, seconds }: Substep): void {
  const { found, count } = near;
  const { wishX, wishY } = agent;
  const squared = wishX * wishX + wishY * wishY;
  const horizon = agent.remaining * Math.sqrt(squared);
  let tangent = 0;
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
    tangent += ((other.rank === Infinity ? 1 : OWN_SHARE) * headOn * aside) / approach;
  }
  if (oncoming > 1) tangent += KEEP_RIGHT * oncoming;
  tangent += STREAM * agent.oncoming;
  if (count > 2) tangent -= WIDE * turnAhead(agent);
  tangent = Math.min(Math.max(tangent, -WIDEST_SWERVE), WIDEST_SWERVE);
  const ease = (agent.pace * seconds) / (SWERVE_RADII * agent.radius);
  tangent = agent.swerve + (tangent - agent.swerve) * ease;
  if (Math.abs(tangent) < SLIGHTEST_SWERVE * ease || agent.remaining < agent.radius) tangent = 0;
  agent.swerve = tangent;
  agent.isCrowded = tangent !== 0;
}

/** Whether two agents want to go more or less opposite ways. */
export function isOncoming(agent: Agent, other: Agent): boolean {
  return agent.wishX * other.wishX + agent.wishY * other.wishY < -0.5 * agent.pace * other.pace;
}

/**
 * The sine of the turn to the right that an agent's route is about to make: at most a right angle.
 */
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
