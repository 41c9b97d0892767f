import type { Penalty } from './distance-table.js';
import { type Moves, NONE } from './moves.js';

/** The direction of each step, at `3 * down + across + 4`. */
const DIRECTIONS = [6, 3, 7, 2, NONE, 0, 5, 1, 4];
const RUN = 8;
/** Costs that differ by less than this factor are equal but for rounding. */
export const ROUNDING = 1 + 1e-9;

/**
 * Adds to `cells` those after `from` on the straightest way to `to`, and returns what they cost. It
 * gives up, with `Infinity`, at a wall, or once that is over `limit`.
 */
export function drawLine(
  moves: Moves,
  from: number,
  to: number,
  cells: number[],
  limit: number,
  penalty?: Penalty,
): number {
  if (!moves.isOneFloor(from, to)) return Infinity;
  const { x, y } = moves.offsetBetween(from, to);
  const [wide, high] = [Math.abs(x), Math.abs(y)];
  const across = DIRECTIONS[Math.sign(x) + 4];
  const down = DIRECTIONS[3 * Math.sign(y) + 4];
  const diagonal = DIRECTIONS[3 * Math.sign(y) + Math.sign(x) + 4];
  const isDiagonal = wide > 0 && high > 0 && moves.hasDirection(diagonal);
  // Bresenham's line, of two kinds of step.
  const main = wide >= high ? across : down;
  const other = isDiagonal ? diagonal : wide >= high ? down : across;
  const others = Math.min(wide, high);
  const count = isDiagonal ? Math.max(wide, high) : wide + high;
  let cost = 0;
  let cell = from;
  // With four neighbours each change of step is a right angle, so those come in runs.
  const run = moves.hasDirection(5) ? 1 : RUN;
  let direction = main;
  for (let step = 0, taken = 0; step < count; step++) {
    // It takes the other step if that leaves it nearer to the line at the end of the run.
    if (step % run === 0)
      direction = (step + run) * others >= (taken + run / 2) * count ? other : main;
    if (taken === others) direction = main;
    else if (others - taken === count - step) direction = other;
    if (direction === other && taken < others) taken++;
    if (!moves.canStep(cell, direction)) return Infinity;
    cell = moves.neighbor(cell, direction);
    cost += moves.movement.stepCost(cell, direction) + (penalty ? penalty(cell) : 0);
    if (cost > limit) return Infinity;
    cells.push(cell);
  }
  return cell === to ? cost : Infinity;
}

/** What it costs to go from one index of `cells` to another; `Infinity` if a move is not legal. */
export function costAlong(
  moves: Moves,
  cells: readonly number[],
  first: number,
  last: number,
  penalty?: Penalty,
): number {
  let cost = 0;
  for (let index = first; index < last && cost < Infinity; index++)
    cost += moves.costOfMove(cells[index], cells[index + 1]) + (penalty?.(cells[index + 1]) ?? 0);
  return cost;
}

/** A way with the same ends that is no dearer, with lines in place of as many bends as may be. */
export function straighten(moves: Moves, cells: readonly number[], penalty: Penalty): number[] {
  const costs = [0];
  for (let index = 1; index < cells.length; index++)
    costs.push(costs[index - 1] + costAlong(moves, cells, index - 1, index));
  const straight = [cells[0]];
  for (let first = 0, last = 0; first < cells.length - 1; first = last) {
    const { length } = straight;
    for (last = cells.length - 1; last > first + 1; last = first + ((3 * (last - first)) >> 2)) {
      const limit = (costs[last] - costs[first]) * ROUNDING;
      if (drawLine(moves, cells[first], cells[last], straight, limit, penalty) < Infinity) break;
      straight.length = length;
    }
    if (straight.length === length) straight.push(cells[last]);
  }
  return straight;
}

/** How many times the cheapest ground that between two positions costs, by a few samples. */
export function groundBetween(moves: Moves, from: number, to: number): number {
  if (moves.isEven || !moves.isOneFloor(from, to)) return 1;
  const { x, y } = moves.offsetBetween(from, to);
  // A way goes round the dearest ground, so this takes the second cheapest.
  let [least, second] = [Infinity, Infinity];
  for (let share = 0; share <= 1; share += 1 / 4) {
    const cell = moves.lattice.shifted(from, Math.round(share * x), Math.round(share * y));
    const cost = cell !== NONE && moves.isOpen(cell) ? moves.costInto(cell) : Infinity;
    second = Math.min(second, Math.max(least, cost));
    least = Math.min(least, cost);
  }
  // One that ends on a road should make for that road.
  const end = moves.isOpen(to) ? moves.costInto(to) : Infinity;
  return Math.min(second < Infinity ? second : least, end) / moves.cheapestStep;
}
