// The positions of a grid as nodes for the textbook's search.

import type { Successors } from '../../search/successors.js';
import { lowestBit, NO_DIRECTION, opposite } from '../map/directions.js';
import type { Lattice } from '../map/lattice.js';
import { LINKED, offsetsStart } from '../movement/move-masks.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';

/** The direction of a step of `x` and `y`, at `3 * y + x + 4`. */
const DIRECTIONS = [6, 3, 7, 2, NO_DIRECTION, 0, 5, 1, 4];

/**
 * Lists the links of a position, and its steps in a set of directions; or if `isBackward`, those
 * into it. Each is labelled with its direction from `position`, and a link with `NO_DIRECTION`.
 */
export function listSteps(
  policy: ExpansionPolicy,
  position: number,
  directions: number,
  isBackward: boolean,
  successors: Successors,
): void {
  const { masks, lattice } = policy.movement;
  const first = offsetsStart(masks[position]);
  let left = directions & (isBackward ? policy.into(position) : policy.from(position));
  for (; left !== 0; left &= left - 1) {
    const direction = lowestBit(left);
    const next = position + lattice.offsets[first + direction];
    const cost = isBackward
      ? policy.cost(next, position, opposite(direction))
      : policy.cost(position, next, direction);
    if (cost < Infinity) successors.add(next, cost, direction);
  }
  if ((masks[position] & LINKED) === 0) return;
  for (const [end, linkCost] of policy.linksAt(position, isBackward)) {
    const cost = isBackward
      ? policy.linkCost(end, position, linkCost)
      : policy.linkCost(position, end, linkCost);
    if (cost < Infinity) successors.add(end, cost, NO_DIRECTION);
  }
}

/**
 * The direction of the cheapest step from `position` to `next`, or if `isBackward`, against it.
 * `NO_DIRECTION` if a link is cheaper.
 */
export function cheapestDirection(
  policy: ExpansionPolicy,
  position: number,
  next: number,
  isBackward: boolean,
): number {
  const { movement } = policy;
  let cheapest = NO_DIRECTION;
  let least = movement.linksAt(position, isBackward).get(next) ?? Infinity;
  let left = isBackward ? policy.into(position) : policy.from(position);
  for (; left !== 0; left &= left - 1) {
    const direction = lowestBit(left);
    if (movement.after(position, direction) !== next) continue;
    const cost = movement.stepCost(isBackward ? position : next, direction);
    if (cost > least) continue;
    cheapest = direction;
    least = cost;
  }
  return cheapest;
}

/** The direction of a step between squares that crosses no seam, on a map at least three wide. */
export function directionOfStep({ width }: Lattice, from: number, to: number): number {
  const down = Number(to - from > 1) - Number(to - from < -1);
  return DIRECTIONS[to - from + Math.imul(down, 3 - width) + 4];
}
