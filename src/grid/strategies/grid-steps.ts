// The positions of a grid as nodes for the textbook's search.

import type { Successors } from '../../search/successors.js';
import { lowestBit, NO_DIRECTION, opposite } from '../map/directions.js';
import type { Lattice } from '../map/lattice.js';
import { LINKED, offsetsStart } from '../movement/words.js';
import type { Steps } from '../query/steps.js';

/** The direction of a step of `x` and `y`, at `3 * y + x + 4`. */
const DIRECTIONS = [6, 3, 7, 2, NO_DIRECTION, 0, 5, 1, 4];

/**
 * Lists the links of a position, and its steps in a set of directions; or if `isBackward`, those
 * into it. Each is labelled with its direction from `position`, and a link with `NO_DIRECTION`.
 */
export function listSteps(
  steps: Steps,
  position: number,
  directions: number,
  isBackward: boolean,
  successors: Successors,
): void {
  const { words, lattice } = steps.movement;
  const first = offsetsStart(words[position]);
  let left = directions & (isBackward ? steps.into(position) : steps.from(position));
  for (; left !== 0; left &= left - 1) {
    const direction = lowestBit(left);
    const next = position + lattice.offsets[first + direction];
    const cost = isBackward
      ? steps.cost(next, position, opposite(direction))
      : steps.cost(position, next, direction);
    if (cost < Infinity) successors.add(next, cost, direction);
  }
  if ((words[position] & LINKED) === 0) return;
  for (const [end, linkCost] of steps.linksAt(position, isBackward)) {
    const cost = isBackward
      ? steps.linkCost(end, position, linkCost)
      : steps.linkCost(position, end, linkCost);
    if (cost < Infinity) successors.add(end, cost, NO_DIRECTION);
  }
}

/** The direction of a step between squares that crosses no seam, on a map at least three wide. */
export function directionOfStep({ width }: Lattice, from: number, to: number): number {
  const down = Number(to - from > 1) - Number(to - from < -1);
  return DIRECTIONS[to - from + Math.imul(down, 3 - width) + 4];
}
