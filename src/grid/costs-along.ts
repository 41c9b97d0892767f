import { lostFrom } from '../search/costs.js';
import { refuse } from '../search/errors.js';
import { checkOptions, type Rules } from '../search/options.js';
import { lowestBit, STEP_X, STEP_Y } from './map/directions.js';
import type { Point } from './map/lattice.js';
import { contextOf, type Pathfinder } from './pathfinder.js';
import { legCost } from './paths/lines.js';
import { LINK } from './paths/route.js';
import { type FindPathOptions, readStepQuery, sharedRules } from './query/query.js';
import { type ExpansionPolicy, policyFor } from './query/expansion-policy.js';
import { escapeCost, escapeSteps } from './search/escape.js';

/** Options of {@link costsAlong}. They mean what they do for `findPath`. */
export type CostsAlongOptions<P extends Point = Point> = Pick<
  FindPathOptions<P>,
  'avoid' | 'extraCost' | 'turnCost' | 'escape' | 'points'
>;

/** One way of getting from a point of a listed path to the next. */
interface Move {
  /** The direction that a turn is counted from; `LINK` if none is. */
  readonly heading: number;
  /** What each of its steps costs. */
  readonly costs: number[];
}

/** One way of having come so far. Its cost is `sum`, with what rounding has `lost` from that. */
interface Arrival {
  readonly heading: number;
  readonly sum: number;
  readonly lost: number;
}

const RULES: Rules<CostsAlongOptions> = /* @__PURE__ */ sharedRules(
  'avoid',
  'extraCost',
  'turnCost',
  'escape',
  'points',
);

/**
 * The cost so far at each point of a path, on the grid as it is now; `Infinity` from the first
 * illegal step. Given the options that the path was found with, the last cost is the path's own.
 * A point that repeats the one before is a wait, which is free.
 *
 * @example
 * const grid = Grid.fromText('..3..');
 * const finder = new Pathfinder(grid);
 * const { path } = finder.findPath({ x: 0, y: 0 }, { x: 4, y: 0 });
 * costsAlong(finder, path); // [0, 1, 4, 5, 6]
 * grid.set(3, 0, '#');
 * costsAlong(finder, path); // [0, 1, 4, Infinity, Infinity]
 */
export function costsAlong<P extends Point>(
  finder: Pathfinder<P>,
  path: readonly NoInfer<P>[],
  options: CostsAlongOptions<NoInfer<P>> = {},
): number[] {
  const movement = contextOf(finder).catchUp();
  if (!Array.isArray(path)) refuse('path', 'an array of points', path);
  checkOptions('costsAlong', options, RULES);
  const { turnCost = 0, escape = false, points = 'cells' } = options;
  const cells = movement.lattice.cellsAt(path);
  const policy = policyFor(movement, readStepQuery(movement.board, options), cells[0]);
  // A link and a step can join the same two cells. Which is cheaper may depend on the next turn.
  let arrivals: Arrival[] = [{ heading: LINK, sum: 0, lost: 0 }];
  if (!escape && !movement.isOpen(cells[0])) arrivals = [];
  return cells.map((cell, index) => {
    const before = arrivals;
    if (index > 0 && before.length > 0 && cell !== cells[index - 1]) {
      arrivals = movesBetween(policy, cells[index - 1], cell, points)
        .filter(({ costs }) => !costs.includes(Infinity))
        .map((move) => before.map((arrival) => after(arrival, move, turnCost)).reduce(cheaper));
    }
    return arrivals.length > 0 ? costOf(arrivals.reduce(cheaper)) : Infinity;
  });
}

/** What two points of a path that is listed as `points` can mean: a link, steps, or a line. */
function movesBetween(
  policy: ExpansionPolicy,
  from: number,
  to: number,
  points: FindPathOptions['points'],
): Move[] {
  const { lattice } = policy.movement;
  const isOpen = policy.movement.isOpen(from);
  if (points === 'smooth' && isOpen) return [{ heading: LINK, costs: [legCost(policy, from, to)] }];
  const link = policy.linksAt(from).get(to);
  const moves =
    link === undefined ? [] : [{ heading: LINK, costs: [policy.linkCost(from, to, link)] }];
  const { x, y } = lattice.between(from, to);
  const length = points === 'cells' ? 0 : Math.max(Math.abs(x), Math.abs(y));
  for (let left = lattice.directionsAt(from); left !== 0; left &= left - 1) {
    const direction = lowestBit(left);
    const heading = isOpen ? direction : LINK;
    if (lattice.neighbor(from, direction) === to)
      moves.push({ heading, costs: stepCosts(policy, from, direction, 1) });
    if (length > 1 && x === length * STEP_X[direction] && y === length * STEP_Y[direction])
      moves.push({ heading, costs: stepCosts(policy, from, direction, length) });
  }
  return moves;
}

/** What each of `count` steps in one direction costs, up to the first that is not legal. */
function stepCosts(
  policy: ExpansionPolicy,
  start: number,
  direction: number,
  count: number,
): number[] {
  const { movement } = policy;
  const costs: number[] = [];
  for (let from = start; costs.length < count;) {
    const to = movement.lattice.neighbor(from, direction);
    const isInWall = !movement.isOpen(from);
    const isLegal = isInWall
      ? (escapeSteps(policy, from) >> direction) & 1
      : policy.allows(from, to, direction);
    if (!isLegal) return [Infinity];
    costs.push(isInWall ? escapeCost(movement, direction) : policy.cost(from, to, direction));
    from = to;
  }
  return costs;
}

function after(arrival: Arrival, { heading, costs }: Move, turnCost: number): Arrival {
  const turns = heading !== arrival.heading && heading !== LINK && arrival.heading !== LINK;
  let { sum, lost } = arrival;
  for (const cost of turns ? [turnCost, ...costs] : costs) {
    lost += lostFrom(sum + cost, sum, cost);
    sum += cost;
  }
  return { heading, sum, lost };
}

function costOf({ sum, lost }: Arrival): number {
  return sum + lost;
}

function cheaper(one: Arrival, other: Arrival): Arrival {
  return costOf(other) < costOf(one) ? other : one;
}
