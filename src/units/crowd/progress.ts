// When an agent is done: because it is there, or near enough, or has tried for long enough.

import { type Agent, CONTENT, GUESSING, LOST } from './agent.js';
import { findRoom } from './gathering.js';
import type { Neighbors, Substep } from './neighbors.js';
import { discAt, distance } from './terrain.js';

/** How many radii an agent could walk while it waits, before it tries something else. */
const PATIENCE = 16;
/** After this many tries it rests. One that is already among its group rests sooner. */
const MOST_FAILURES = 5;
const MOST_FAILURES_IN_GROUP = 2;
/** One that has been at its place knows that it can be reached, and tries for longer. */
const MOST_FAILURES_TO_RETURN = 15;
/** Being pushed from its place by one that only returns to its own counts as this much of a try. */
const NUDGE = 0.25;
/**
 * An agent that has lost this many radii in working its way through its group stays where it is.
 */
const MOST_JOSTLING = 6;
/** Getting this many radii further than where it failed makes up for an agent's failures. */
const FRESH_START = 8;
/** Walking back over lost ground uses up this share of the patience that waiting does. */
const REGAINING = 0.1;
/** How many radii an agent could walk between being pushed from its place and turning back. */
const PAUSE = 1;
/** One that has failed backs off by this many radii, which undoes a wedge. */
const BACKING_OFF = 3;
/** Two agents touch if they are within this multiple of the sum of their radii. */
const TOUCH = 1.1;

/**
 * Has an agent that was pushed from its rest, or on its way back, wait a little and then return.
 */
export function yieldPlace(agent: Agent): void {
  const isPassing = agent.pushRank < 0;
  if (isPassing) agent.failures = 0;
  if (agent.isResting && !agent.home) {
    const { homes, radius } = agent;
    const willReturn = isPassing && !agent.hasGivenUp && agent.jostled <= MOST_JOSTLING;
    if (!willReturn || homes.ownersAt(agent, radius).length > 0) return;
    homes.set(agent, discAt(agent, radius));
  }
  agent.pause = PAUSE;
  if (isPassing || agent.isResting) agent.record = Infinity;
  if (!agent.isResting) return;
  // Two whose ways home lead over each other's homes would take turns for ever.
  if (!isPassing) agent.failures += NUDGE;
  agent.headFor(agent.home!);
}

/** Brings an agent that has just moved to rest, if it is time. */
export function checkProgress(agent: Agent, substep: Substep): void {
  const { near, seconds } = substep;
  const { radius, home } = agent;
  agent.pause -= (agent.pace * seconds) / radius;
  if (agent.isOnLastLeg && agent.gapTo(agent.route[agent.leg]) <= 1e-6 * radius) {
    if (!agent.isHoming) agent.need ||= GUESSING;
    else if (!home) agent.settle();
    else if (distance(agent, home) <= 1e-6 * radius) agent.rest();
  } else if (isInRange(agent) && hasRoom(agent)) {
    agent.fallsShort = agent.hasGivenUp = false;
    agent.settle();
  } else if (agent.hasRested && agent.failures > patienceOf(agent) && agent.pause <= 0) {
    giveUp(agent, near);
  } else {
    keepHope(agent, substep);
  }
}

/** Whether an agent is as near to its goal as `within` or `touch` ask, or up against its leader. */
export function isInRange(agent: Agent): boolean {
  const { order, radius } = agent;
  if (!order || (order.within === undefined && !order.touch && !order.leader)) return false;
  const { leader, within, touch } = order;
  const goal = leader ?? agent.goal;
  const gap = distance(agent, goal);
  if (gap <= (within ?? -1)) return true;
  if (gap > TOUCH * (radius + (leader?.radius ?? 0))) return false;
  // Behind a leader that walks on, it would stop and start by turns.
  const isMet =
    leader && leader.wishX * (leader.x - agent.x) + leader.wishY * (leader.y - agent.y) <= 0;
  return (touch || isMet === true) && agent.walls.isClear(agent, goal, 0);
}

function hasRoom(agent: Agent): boolean {
  const { homes, walls, radius, pause } = agent;
  const isGone = (owner: Agent): boolean => owner === agent || !owner.hasRested;
  return pause <= 0 && walls.fits(agent, radius) && homes.ownersAt(agent, radius).every(isGone);
}

/** Counts how long an agent has got no further, and has it try something else in the end. */
function keepHope(agent: Agent, { near, seconds }: Substep): void {
  const { remaining, radius } = agent;
  const stride = (agent.pace * seconds) / radius;
  const onward = agent.velocityX * agent.wishX + agent.velocityY * agent.wishY;
  const loss = stride * Math.min(Math.max(1 - onward / (agent.pace * agent.pace), REGAINING), 1);
  agent.waited += loss;
  if (agent.isHoming && (agent.isCrowded || agent.pause > 0) && isJostling(agent, near)) {
    const isInside = !agent.end || distance(agent, agent.end) < 1.2 * agent.spread + radius;
    // One that is still outside stops last, and one inside with no place to get to stops first.
    agent.jostled += loss * (!isInside && !agent.hasRested ? 1 / 3 : agent.home ? 1 : 3);
    if (agent.jostled > MOST_JOSTLING && agent.walls.fits(agent, radius))
      return giveUp(agent, near);
  }
  if (remaining < agent.record - radius / 2) {
    if (agent.record < Infinity) agent.waited = 0;
    agent.record = remaining;
    if (remaining < agent.failedAt - FRESH_START * radius && !agent.hasRested) agent.failures = 0;
  }
  if (agent.waited >= PATIENCE / 4) noticeHolders(agent, near);
  if (agent.waited >= PATIENCE) fail(agent, near);
}

/** If an agent is up against one that holds, has its whole group look for a way round such. */
function noticeHolders(agent: Agent, { found, count }: Neighbors): void {
  const { order, radius } = agent;
  const next = agent.route[agent.leg];
  // At a link, it has just looked round the far end.
  const spot = next.link === undefined ? agent : next;
  for (let index = 0; index < count && !agent.avoidsHolders; index++) {
    const other = found[index];
    if (!other.isHolder || other === order?.leader) continue;
    if (distance(spot, other) > TOUCH * (radius + other.radius)) continue;
    for (const mate of order?.members ?? [agent]) {
      mate.avoidsHolders = true;
      if (!mate.isResting) mate.need = Math.max(mate.need, GUESSING);
    }
  }
}

/** Has an agent that has run out of patience try again, behind the others, or rest. */
function fail(agent: Agent, near: Neighbors): void {
  const { radius } = agent;
  agent.waited = agent.away = 0;
  agent.failedAt = Math.min(agent.failedAt, agent.record);
  agent.need = LOST;
  agent.failures++;
  if (!agent.hasRested) agent.pause = BACKING_OFF;
  if (agent.failures < MOST_FAILURES && !agent.walls.fits(agent, radius)) breakOut(agent, near);
  else if (
    agent.failures >= (isAmongGroup(agent, near) ? MOST_FAILURES_IN_GROUP : patienceOf(agent))
  )
    giveUp(agent, near);
}

/** Sends an agent that is stuck in a wall to the nearest free ground, through any other walls. */
function breakOut(agent: Agent, near: Neighbors): void {
  const room = findRoom(agent, agent.walls, (disc) => near.overlapping(disc) === undefined);
  if (!room) return;
  agent.setOut(agent.order ? agent.goal : room);
  agent.need = CONTENT;
  agent.headFor(room);
}

/** Whether an agent is among its mates, and not just driven far off with some of them. */
function isJostling(agent: Agent, near: Neighbors): boolean {
  return (!agent.hasRested || agent.remaining < agent.spread) && meetsArrivedMate(agent, near);
}

/** Whether an agent is near enough to its group to have arrived, if it gets no further. */
function isAmongGroup(agent: Agent, near: Neighbors): boolean {
  const { order, end, home, radius, walls } = agent;
  if (meetsArrivedMate(agent, near)) return true;
  if (!end || distance(agent, end) > 1.5 * agent.spread + 2 * radius) return false;
  const isAlone = order?.members.size === 1 && distance(home ?? end, end) === 0;
  return !isAlone && (walls.isClear(agent, end, 0) || walls.isClear(agent, home ?? end, 0));
}

function meetsArrivedMate(agent: Agent, { found, count }: Neighbors): boolean {
  for (let index = 0; index < count && agent.order; index++) {
    const mate = found[index];
    if (mate.order !== agent.order || !mate.hasRested || mate.hasGivenUp) continue;
    if (mate.fallsShort !== agent.fallsShort) continue;
    if (distance(agent, mate) < 1.5 * (agent.radius + mate.radius) && agent.sees(mate, 0))
      return true;
  }
  return false;
}

/** How many failures an agent puts up with. */
function patienceOf(agent: Agent): number {
  return agent.hasRested && !isAsGoodAsHome(agent) ? MOST_FAILURES_TO_RETURN : MOST_FAILURES;
}

function isAsGoodAsHome(agent: Agent): boolean {
  return agent.home !== undefined && distance(agent, agent.home) < agent.radius;
}

/** Has an agent rest where it is, with no claim to the spot. */
function giveUp(agent: Agent, near: Neighbors): void {
  agent.hasGivenUp = !isAsGoodAsHome(agent) && !isAmongGroup(agent, near);
  agent.homes.release(agent);
  agent.rest();
}
