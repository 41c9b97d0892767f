// How a search came to a node, as one number: from which node, and by what *way*. A way is one of the
// eight directions, `NO_DIRECTION` at a start and over a link, or a direction plus `UNPRUNED`.

import { NONE } from '../../search/bucket-queue.js';
import { NO_DIRECTION } from '../map/directions.js';

/** Marks a way that tells nothing of where a cheapest path may go on. */
export const UNPRUNED = 16;

/** The origin of a node that was reached from `parent` by `way`. */
export function packOrigin(parent: number, way: number): number {
  return (parent << 5) | way;
}

/** The origin of a start. */
export const AT_START: number = /* @__PURE__ */ packOrigin(NONE, NO_DIRECTION);

/** The node that a search came from; `NONE` at a start. */
export function parentIn(origin: number): number {
  return origin >> 5;
}

/** The way by which it came. Only one below `NO_DIRECTION` may prune successors. */
export function wayIn(origin: number): number {
  return origin & 31;
}

/** The direction of the last step; `NO_DIRECTION` at a start and after a link. */
export function arrivalIn(origin: number): number {
  return origin & 15;
}
