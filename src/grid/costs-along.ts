import { lostFrom } from '../search/costs.js';
import { refuse } from '../search/errors.js';
import { checkOptions, type Rules } from '../search/options.js';
import type { Point } from './map/lattice.js';
import { contextOf, type Pathfinder } from './pathfinder.js';
import { type Move, movesBetween } from './paths/moves.js';
import { LINK } from './paths/route.js';
import { type FindPathOptions, readStepQuery, sharedRules } from './query/query.js';
import { policyFor } from './query/expansion-policy.js';

/** Options of {@link costsAlong}. They mean what they do for `findPath`. */
export type CostsAlongOptions<P extends Point = Point> = Pick<
  FindPathOptions<P>,
  'avoid' | 'extraCost' | 'turnCost' | 'escape' | 'points'
>;

/** One way of having come so far. Its cost is `sum`, with what rounding has `lost` from that. */
interface Arrival {
  readonly heading: number;
  readonly sum: number;
  readonly lost: number;
}

const RULES: Rules<CostsAlongOptions> = sharedRules(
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
      arrivals = movesBetween(policy, cells[index - 1], cell, points).map((move) =>
        before.map((arrival) => after(arrival, move, turnCost)).reduce(cheaper),
      );
    }
    return arrivals.length > 0 ? costOf(arrivals.reduce(cheaper)) : Infinity;
  });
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
