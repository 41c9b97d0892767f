import { NONE } from '../../search/bucket-queue.js';
import { allowing } from '../../search/costs.js';
import type { Movement } from '../movement/movement.js';
import { Route } from '../paths/route.js';
import { walkedCost } from '../paths/route-cost.js';
import { arrival, type Outcome, type SearchTask } from './task.js';

/**
 * The canonical path to a single goal, if that is clear and costs no more than the heuristic says
 * any path must. It takes no search, and no tables.
 */
export function directPath(task: SearchTask): Outcome | undefined {
  const { policy, starts, goals, heuristic } = task;
  const { movement } = policy;
  if (goals.only === NONE || starts.length > 1 || task.maxExpanded === 0) return undefined;
  const from = movement.lattice.axesOf(starts[0]);
  const to = movement.lattice.axesOf(goals.only);
  const across = to.x - from.x;
  const down = to.y - from.y;
  if (!isDirect(movement, starts[0], goals.only, across, down, movement.prices.cheapest))
    return undefined;
  const route = new Route(goals.only);
  route.prependCanonical(movement.ordering.sectorOf(across, down), across, down);
  route.start = starts[0];
  const cost =
    policy.isBare && task.turnCost === 0
      ? heuristic.distance.span(across, down)
      : walkedCost(policy, route, task.turnCost);
  if (cost > allowing(Math.min(heuristic.at(from.x, from.y), task.maxCost))) return undefined;
  task.onExpand?.(starts[0]);
  return arrival(route, cost, true, 1);
}

/**
 * Whether the canonical path between two cells, which lie this far apart along the axes, is legal,
 * and enters only positions that cost `ground`.
 */
export function isDirect(
  movement: Movement,
  from: number,
  to: number,
  across: number,
  down: number,
  ground: number,
): boolean {
  const sector = movement.ordering.sectorOf(across, down);
  const bend = walk(movement, from, sector.diagonal, sector.diagonalLength(across, down), ground);
  // Steps over a seam lead round a floor, and so may end elsewhere.
  return (
    bend !== NONE &&
    walk(movement, bend, sector.straight, sector.straightLength(across, down), ground) === to
  );
}

/** Where `length` steps in one direction end, or `NONE` if they are not all clear. */
function walk(
  movement: Movement,
  from: number,
  direction: number,
  length: number,
  ground: number,
): number {
  const { masks, costs, isEven } = movement;
  const { isPlain, offsets } = movement.lattice;
  const offset = offsets[direction];
  let position = from;
  for (let left = length; left > 0; left--) {
    if (((masks[position] >> direction) & 1) === 0) return NONE;
    position = isPlain ? position + offset : movement.after(position, direction);
    if (!isEven && costs.at(position) !== ground) return NONE;
  }
  return position;
}
