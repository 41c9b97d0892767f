import { lowestBit, STEP_X, STEP_Y } from '../map/directions.js';
import type { Query } from '../query/query.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import { lineCost, runCost } from './lines.js';
import { LINK } from './route.js';
import { middleOf } from './waypoint.js';

/** One way of getting from a point of a listed path to the next. */
export interface Move {
  /** The direction that a turn is counted from; `LINK` if none is. */
  readonly heading: number;
  /** What each of its steps costs. */
  readonly costs: number[];
}

/**
 * Each legal way from one position to another that a path listed as `points` can mean: a link, a
 * step, a run of steps, or a line. From a closed position, steps are those of an escape.
 */
export function movesBetween(
  policy: ExpansionPolicy,
  from: number,
  to: number,
  points: Query['points'],
): Move[] {
  const { lattice, settings } = policy.movement;
  const isLine = points === 'smooth' && policy.movement.isOpen(from);
  const start = middleOf(lattice, from);
  const way = lattice.between(from, to);
  const runLength = Math.max(Math.abs(way.x), Math.abs(way.y));
  const moves: Move[] = [];
  const link = policy.linksAt(from).get(to);
  if (link !== undefined) moves.push({ heading: LINK, costs: [policy.linkCost(from, to, link)] });
  if (lattice.floorOf(from) !== lattice.floorOf(to)) return moves.filter(isLegal);
  if (isLine)
    moves.push({ heading: LINK, costs: [lineCost(policy, start, middleOf(lattice, to))] });

  const offsets = 8 * lattice.siteOf(from);
  for (let left = lattice.directionsAt(from) & settings.directions; left !== 0; left &= left - 1) {
    const direction = lowestBit(left);
    const isStep = from + lattice.offsets[offsets + direction] === to;
    const isRun =
      points !== 'cells' &&
      way.x === runLength * STEP_X[direction] &&
      way.y === runLength * STEP_Y[direction];
    if (!isStep && !isRun) continue;
    if (isLine) {
      // A step over a seam is no line on the map.
      if (isStep && policy.allows(from, to, direction))
        moves.push({ heading: LINK, costs: [runCost(policy, start, to, direction, 1)] });
      continue;
    }
    const heading = policy.movement.isOpen(from) ? direction : LINK;
    if (isStep) moves.push({ heading, costs: stepCosts(policy, from, direction, 1) });
    if (isRun && runLength > 1)
      moves.push({ heading, costs: stepCosts(policy, from, direction, runLength) });
  }
  return moves.filter(isLegal);
}

/** What the cheapest of those moves costs, for neighbours or the ends of a line. */
export function cheapestMove(
  policy: ExpansionPolicy,
  from: number,
  to: number,
  points: Query['points'],
): number {
  return Math.min(...movesBetween(policy, from, to, points).map(({ costs }) => costs[0]));
}

function isLegal({ costs }: Move): boolean {
  return !costs.includes(Infinity);
}

/** What each of `count` steps in one direction costs, up to the first that is not legal. */
function stepCosts(
  policy: ExpansionPolicy,
  from: number,
  direction: number,
  count: number,
): number[] {
  const { movement } = policy;
  const costs: number[] = [];
  for (let cell = from; costs.length < count && costs.at(-1) !== Infinity;) {
    const next = movement.lattice.neighbor(cell, direction);
    if (!movement.isOpen(cell)) costs.push(escapeCost(policy, cell, next, direction));
    else
      costs.push(
        policy.allows(cell, next, direction) ? policy.cost(cell, next, direction) : Infinity,
      );
    cell = next;
  }
  return costs;
}

function escapeCost(policy: ExpansionPolicy, from: number, to: number, direction: number): number {
  const { movement } = policy;
  const ways = movement.stepsAmong(from, movement.lattice.directionsAt(from));
  const isOpen =
    (ways >> direction) & 1 && !policy.avoided?.(to) && policy.extra(from, to) < Infinity;
  return isOpen ? movement.settings.stepLengths[direction] * movement.prices.cheapest : Infinity;
}
