import type { Reason } from '../../search/result.js';
import type { Movement } from '../movement/movement.js';
import type { Route } from '../paths/route.js';
import type { Budget } from '../query/budget.js';
import type { Goals } from '../query/goals.js';
import type { Heuristic } from '../heuristics/heuristic.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';

/** What a search is asked: the cheapest way from any start to any goal. */
export interface SearchTask {
  readonly policy: ExpansionPolicy;
  /** Open positions. There are several only for a unit that escapes from a wall. */
  readonly starts: readonly number[];
  readonly goals: Goals;
  readonly heuristic: Heuristic;
  readonly maxCost: number;
  readonly maxExpanded: number;
  readonly turnCost: number;
  readonly onExpand: ((cell: number) => void) | undefined;
}

/** What a search found. A route together with a reason is one that stops short. */
export interface Outcome {
  readonly route: Route | undefined;
  readonly reason: Reason | undefined;
  /** What the search took the route to cost. */
  readonly cost: number;
  readonly optimal: boolean;
  expanded: number;
  /** Whether the search took no needless diagonals, though they cost what straight steps do. */
  readonly isTaut: boolean;
}

/** A search that can pause. */
export interface Search {
  /** Goes on until it has an outcome, or the budget is spent. */
  run(budget: Budget): Outcome | undefined;
  /**
   * Takes in edits that were made during a pause, by opening again each node whose way in or whose
   * successors they touch; or returns false if it cannot. Costs that rose stay as it found them, so
   * its route must be walked again before anyone sees it.
   */
  repair(positions: readonly number[]): boolean;
  /** Gives back its memory. It cannot run again. */
  release(): void;
}

/** The outcome of a search that arrives. */
export function arrival(
  route: Route,
  cost: number,
  optimal: boolean,
  expanded: number,
  isTaut = false,
): Outcome {
  return { route, reason: undefined, cost, optimal, expanded, isTaut };
}

/** The outcome of a search that finds no path. */
export function failure(reason: Reason, expanded: number): Outcome {
  return { route: undefined, reason, cost: Infinity, optimal: false, expanded, isTaut: false };
}

/** The positions whose steps or links can be changed by edits at these. */
export function affectedBy(movement: Movement, positions: readonly number[]): number[] {
  return positions.flatMap((position) => [
    position,
    ...movement.lattice.around(position),
    ...movement.linksAt(position, true).keys(),
  ]);
}
