// When the first of a group comes near the end of its way, the group claims as many places there as
// it needs. Each unit picks one of them as it comes up, and trades with any mate that it would
// otherwise have to pass. Nothing but the homes outlasts a step, so there is no more to save.

import { lengthOf } from '../../grid/paths/waypoint.js';
import { MinHeap } from '../../search/min-heap.js';
import { type Agent, LOST } from './agent.js';
import type { Neighbors } from './neighbors.js';
import { type Disc, discAt, distance, type Spot, spotAt } from './terrain.js';
import type { Walls } from './walls.js';

/** Places are this many radii apart. */
const SPACING = 2.3;
/** Agents take places of one size if the smaller has this share of the radius. */
const ALIKE = 0.8;
/** A group spreads over the ground that this share of a radius can get through to. */
const SLIMNESS = 0.75;
/** The most places to look at: this many, and more for each unit. */
const LEAST_LOOK = 4000;
const LOOK_EACH = 8;
/** Room for one unit is looked for this many of its radii out. */
const FURTHEST_ROOM = 128;
/** More followers than this take no places, since they are packed round their leader already. */
const THRONG = 24;
/** The six neighbours on a lattice of triangles, along its two axes. */
const AROUND = [1, 0, 0, 1, 1, -1, -1, 1, 0, -1, -1, 0];
const ROW_HEIGHT = /* @__PURE__ */ Math.sqrt(0.75);

/** About how far from their goal the outermost of some agents will rest. */
export function spreadOf(agents: Iterable<Agent>): number {
  let squares = 0;
  for (const { radius } of agents) squares += radius * radius;
  return 0.53 * SPACING * Math.sqrt(squares);
}

/** Turns an agent towards a place of its own, if it is near enough to the end of its way. */
export function turnHome(agent: Agent): void {
  const { end, order, radius } = agent;
  if (!end || agent.remaining > 2 * agent.spread + 4 * radius) return;
  if (order?.leader && (!order.leader.hasRested || order.members.size > THRONG)) {
    agent.isHoming = order.leader.hasRested;
    return;
  }
  const before = agent.isOnLastLeg ? agent : agent.route[agent.route.length - 2];
  const length = distance(before, end);
  const heading =
    length > 0 && length < Infinity
      ? spotAt((end.x - before.x) / length, (end.y - before.y) / length, 0)
      : spotAt(1, 0, 0);
  if (!agent.home) claimPlaces(agent, heading);
  agent.isHoming = true;
  if (!agent.home) return;
  pickPlace(agent, heading);
  const { home, walls } = agent;
  if (distance(home, end) === 0) return;
  const isPlain = agent.isOnLastLeg && walls.isClear(agent, home, SLIMNESS * radius);
  if (isPlain) agent.headFor(home);
  else agent.need = LOST;
}

/**
 * Lets an agent trade homes with a mate near by, if they would otherwise have to pass each other.
 */
export function tradeHomes(agent: Agent, { found, count }: Neighbors): void {
  const { home, order, walls, radius } = agent;
  // Those with no order go back to their own places, unless that has failed.
  if (!home || (order ? order.members.size === 1 : agent.failures < 0.5)) return;
  for (let index = 0; index < count; index++) {
    const mate = found[index];
    const other = mate.home;
    if (mate.order !== order || !other || !mate.isHoming) continue;
    // Trading lowers the sum of the squared distances by twice this.
    const gain = (mate.x - agent.x) * (home.x - other.x) + (mate.y - agent.y) * (home.y - other.y);
    if (gain < radius * radius || !mayTrade(agent, mate)) continue;
    if (!walls.isClear(agent, other, 0) || !walls.isClear(mate, home, 0)) continue;
    agent.homes.trade(agent, mate);
    agent.headFor(other);
    mate.headFor(home);
    mate.waitFor(agent);
    return;
  }
}

function mayTrade(one: Agent, other: Agent): boolean {
  return (
    one.home?.radius === other.home?.radius &&
    one.walls.terrain === other.walls.terrain &&
    (one.order ? sharesEnd(one, other) : !one.isHolder && !other.isHolder) &&
    !other.hasGivenUp
  );
}

function sharesEnd({ end, radius }: Agent, other: Agent): boolean {
  return !!end && !!other.end && distance(end, other.end) <= 2 * (radius + other.radius);
}

/** Takes the best of the places of the mates that are still to come up. */
function pickPlace(agent: Agent, heading: Spot): void {
  let best = agent;
  let most = -Infinity;
  for (const mate of agent.order?.members ?? []) {
    if (!mate.home || (mate.isHoming && mate !== agent)) continue;
    const worth = worthOf(mate.home.x - agent.x, mate.home.y - agent.y, heading);
    if (worth <= most || !mayTrade(agent, mate)) continue;
    best = mate;
    most = worth;
  }
  if (best !== agent) agent.homes.trade(agent, best);
}

function worthOf(x: number, y: number, heading: Spot): number {
  return x * heading.x + y * heading.y - 0.7 * Math.abs(x * heading.y - y * heading.x);
}

/** Gives a home to an agent, and to its mates whose ways end there too: the largest innermost. */
function claimPlaces(first: Agent, heading: Spot): void {
  const { homes } = first;
  let waiting = [...(first.order?.members ?? [first])]
    .filter((mate) => !mate.home && !mate.isHoming && sharesEnd(first, mate))
    .toSorted((one, other) => other.radius - one.radius || one.remaining - other.remaining);
  const look = LEAST_LOOK + LOOK_EACH * waiting.length;
  while (waiting.length > 0) {
    const [{ radius, walls }] = waiting;
    const isAlike = (mate: Agent): boolean =>
      mate.walls.terrain === walls.terrain && mate.radius >= ALIKE * radius;
    const alike = waiting.filter(isAlike);
    waiting = waiting.filter((mate) => !isAlike(mate));
    let placed = 0;
    for (const place of placesRound(alike[0], heading, look)) {
      if (homes.ownersAt(place, radius).length > 0) continue;
      homes.set(alike[placed], discAt(place, radius));
      if (++placed === alike.length) break;
    }
    // There is no room for the rest. They come as near as they can.
    for (const mate of alike.slice(placed)) mate.isHoming = true;
  }
}

/** The spots of a lattice round an agent's end that it can get to and fits at, nearest first. */
function* placesRound({ end, walls, radius }: Agent, heading: Spot, look: number): Generator<Spot> {
  const root = end!;
  if (walls.fits(root, radius)) yield root;
  const nodes = [{ across: 0, down: 0, spot: root }];
  const seen = new Set([0]);
  const open = new MinHeap();
  for (let [node] = nodes; nodes.length < look;) {
    for (let side = 0; side < AROUND.length; side += 2) {
      const across = node.across + AROUND[side];
      const down = node.down + AROUND[side + 1];
      if (seen.has(across * 0x8000 + down)) continue;
      const back = SPACING * radius * (across + down / 2);
      const aside = SPACING * radius * down * ROW_HEIGHT;
      const x = root.x - back * heading.x + aside * heading.y;
      const y = root.y - back * heading.y - aside * heading.x;
      const spot = walls.fit(spotAt(x, y, root.z), radius);
      if (!spot || !walls.isClear(node.spot, spot, SLIMNESS * radius)) continue;
      seen.add(across * 0x8000 + down);
      // Of two that are as near, the one on the side that the group comes from is first.
      open.push(nodes.push({ across, down, spot }) - 1, lengthOf(back, aside) - back / 64);
    }
    if (open.size === 0) return;
    node = nodes[open.pop()];
    if (walls.terrain.isOpen(node.spot)) yield node.spot;
  }
}

/**
 * The nearest spot, whatever lies between, at which a disc fits and `isFree`, if one is close by.
 */
export function findRoom(
  disc: Disc,
  walls: Walls,
  isFree: (disc: Disc) => boolean,
): Disc | undefined {
  const { radius } = disc;
  for (let reach = 4; reach <= FURTHEST_ROOM; reach *= 2) {
    const spots: Disc[] = [];
    for (let down = -reach; down <= reach; down++) {
      for (let across = -reach; across <= reach; across++) {
        const squared = across * across + down * down;
        if (squared > reach * reach || (reach > 4 && 4 * squared <= reach * reach)) continue;
        spots.push({ z: disc.z, x: disc.x + across * radius, y: disc.y + down * radius, radius });
      }
    }
    for (const spot of spots.toSorted(
      (one, other) => distance(one, disc) - distance(other, disc),
    )) {
      const fitted = walls.fit(spot, radius);
      const room = fitted && discAt(fitted, radius);
      if (room && isFree(room) && walls.terrain.isOpen(room)) return room;
    }
  }
  return undefined;
}
