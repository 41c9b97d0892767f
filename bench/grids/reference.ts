// The judge of every answer. It shares no code with the library.
import type { Point } from 'wendway';
import { type Board, cellAt, pointOf, samePoint } from './board.js';
import { Steps } from './steps.js';

const STEPS_X = [1, 0, -1, 0, 1, 1, -1, -1];
const STEPS_Y = [0, 1, 0, -1, 1, -1, 1, -1];
/** The heading of a unit that has just started, or come through a link. */
const NO_HEADING = 8;
const LINK_COST = 1;
const ROUNDING = 1e-6;

/** A lower bound on the cost from a cell to `goals`: that of reaching their box over open ground. */
function estimateFor(
  { width, rules = {} }: Board,
  neighbors: 4 | 8,
  goals: readonly Point[],
): (cell: number) => number {
  if (goals.length === 0 || rules.wraps || rules.links) return () => 0;
  const diagonal = neighbors === 4 ? 2 : rules.hexagons ? 1 : (rules.diagonal ?? Math.SQRT2);
  const [xs, ys] = [goals.map(({ x }) => x), goals.map(({ y }) => y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
  return (cell) => {
    const x = cell % width;
    const y = (cell - x) / width;
    const across = Math.max(left - x, 0, x - right);
    const down = Math.max(top - y, 0, y - bottom);
    return across + down + Math.min(diagonal - 2, 0) * Math.min(across, down);
  };
}

/**
 * The cost from `from` to each cell, by Dijkstra's algorithm. With `goals` it is A*, and only the
 * cost of the cheapest of them can be relied on.
 */
export function costsFrom(
  board: Board,
  neighbors: 4 | 8,
  from: Point,
  goals: readonly Point[] = [],
): Float64Array {
  const { width, tiles, rules: { turnCost = 0, links } = {} } = board;
  const steps = new Steps(board);
  // Where turns cost, a state is a cell and a heading. Otherwise it is just a cell.
  const headings = turnCost > 0 ? NO_HEADING + 1 : 1;
  const stateCosts = new Float64Array(tiles.length * headings).fill(Infinity);
  const costs = headings === 1 ? stateCosts : new Float64Array(tiles.length).fill(Infinity);
  const estimate = estimateFor(board, neighbors, goals);
  // States by their cost and estimate, rounded down. One that improves is simply taken again.
  const buckets: number[][] = [];
  let level = 0;
  const reach = (cell: number, heading: number, cost: number): void => {
    const state = headings === 1 ? cell : cell * headings + heading;
    if (cost >= stateCosts[state]) return;
    stateCosts[state] = cost;
    costs[cell] = Math.min(costs[cell], cost);
    const bucket = Math.max(level, Math.floor(cost + estimate(cell)));
    while (buckets.length <= bucket) buckets.push([]);
    buckets[bucket].push(state);
  };

  if (hasRoom(steps, from)) reach(cellAt(board, from), NO_HEADING, 0);
  for (; level < buckets.length; level++) {
    if (goals.some((goal) => costs[cellAt(board, goal)] <= level)) break;
    for (const state of buckets[level]) {
      const cost = stateCosts[state];
      const cell = Math.floor(state / headings);
      if (cost + estimate(cell) < level - ROUNDING) continue;
      const heading = state % headings;
      const x = cell % width;
      const y = (cell - x) / width;
      for (let step = 0; step < neighbors; step++) {
        const next = steps.cellAt(x + STEPS_X[step], y + STEPS_Y[step]);
        // No step costs under 1, and no heading is worth more than a turn.
        if (costs[next] + turnCost <= cost + 1) continue;
        const price = steps.cost(x, y, STEPS_X[step], STEPS_Y[step]);
        if (price === 0) continue;
        const turn = heading === step || heading === NO_HEADING ? 0 : turnCost;
        reach(next, step, cost + price + turn);
      }
      const exit = links?.get(cell);
      if (exit !== undefined && hasRoom(steps, pointOf(board, exit)))
        reach(exit, NO_HEADING, cost + LINK_COST);
    }
    buckets[level] = [];
  }
  return costs;
}

function hasRoom(steps: Steps, { x, y }: Point): boolean {
  return steps.groundAt(x, y) > 0;
}

/** The cost of the cheapest path to any of `goals`; `Infinity` if there is none. */
export function cheapestCost(
  board: Board,
  neighbors: 4 | 8,
  from: Point,
  goals: readonly Point[],
): number {
  const costs = costsFrom(board, neighbors, from, goals);
  return Math.min(...goals.map((goal) => costs[cellAt(board, goal)]));
}

/** The cost of walking a path of straight lines, diagonals and links; `NaN` if a step is illegal. */
export function walkedCost(board: Board, neighbors: 4 | 8, path: readonly Point[]): number {
  const { turnCost = 0, links, wraps } = board.rules ?? {};
  const steps = new Steps(board);
  const shortWay = (offset: number, side: number): number =>
    wraps && Math.abs(offset) === side - 1 ? -Math.sign(offset) : offset;
  let cost = hasRoom(steps, path[0]) ? 0 : NaN;
  let heading: Point | undefined;
  for (let index = 1; index < path.length; index++) {
    const [from, to] = [path[index - 1], path[index]];
    if (links?.get(cellAt(board, from)) === cellAt(board, to)) {
      cost += hasRoom(steps, to) ? LINK_COST : NaN;
      heading = undefined;
      continue;
    }
    const across = shortWay(to.x - from.x, board.width);
    const down = shortWay(to.y - from.y, board.height);
    const isDiagonal = across !== 0 && down !== 0;
    if (isDiagonal && (neighbors === 4 || Math.abs(across) !== Math.abs(down))) return NaN;
    const step = { x: Math.sign(across), y: Math.sign(down) };
    if (heading && !samePoint(heading, step)) cost += turnCost;
    heading = step;
    for (let taken = 0; taken < Math.max(Math.abs(across), Math.abs(down)); taken++) {
      cost += steps.cost(from.x + taken * step.x, from.y + taken * step.y, step.x, step.y) || NaN;
    }
  }
  return cost;
}

/** Whether two costs agree as closely as lengths rounded to two decimals or six digits can. */
export function sameCost(actual: number, expected: number): boolean {
  return (
    actual === expected ||
    Math.abs(actual - expected) <= 0.011 ||
    Math.abs(actual / expected - 1) <= 5e-6
  );
}
