import { NONE } from '../search/bucket-queue.js';
import { noPath, type PathResult } from '../search/result.js';
import type { Point } from './map/lattice.js';
import type { SearchContext } from './planner/context.js';
import { resultOf } from './planner/answer.js';
import { Problem } from './planner/problem.js';
import { Budget, runToEnd, UNLIMITED } from './query/budget.js';
import { type Query, requireUnedited } from './query/query.js';
import { TextbookSearch } from './search/textbook.js';

/** A cell as a search knows it at one step. */
export type StepCell<P extends Point = Point> = P & {
  /** The cost from the start. */
  g: number;
  /** The estimate of the cost to come, with its weight; 0 for a search that uses none. */
  h: number;
  /** `g + h`. */
  f: number;
  /** The cell it is reached from; `null` for the start. */
  parent: P | null;
};

/** What one expansion did. */
export interface Step<P extends Point = Point> {
  /** The cell taken from the open list. */
  current: StepCell<P>;
  /** Its neighbours that were met for the first time. */
  opened: StepCell<P>[];
  /** Its neighbours that were known, and that it reaches more cheaply. */
  improved: StepCell<P>[];
}

/** Runs the textbook's search an expansion at a time. Returns the result after the last step. */
export function* explain(context: SearchContext, query: Query): Generator<Step, PathResult<Point>> {
  const { board, lattice } = context.catchUp();
  const { version } = board;
  const problem = new Problem(context, query);
  const { escape, seeksClosest: closest } = problem;
  if (escape) runToEnd(escape.find(UNLIMITED));
  if (problem.isStuck) return noPath('start-is-wall', 0);
  const goals = problem.goalsWithRoom();
  if (typeof goals === 'string' && !closest) return noPath(goals, 0);

  let opened: StepCell[] = [];
  let improved: StepCell[] = [];
  let hasBegun = false;
  const task = problem.pose(closest || typeof goals === 'string' ? problem.goals : goals);
  const general = new TextbookSearch(task, context.pool, {
    closest,
    onOpen: (node, wasKnown) => hasBegun && (wasKnown ? improved : opened).push(describe(node)),
  });
  const { search } = general;
  const pointOf = (node: number): Point => lattice.pointOf(general.positionOf(node));
  const describe = (node: number): StepCell => {
    const g = search.costOf(node) + (escape?.cost ?? 0);
    const h = general.estimate(general.positionOf(node));
    const parent = search.state.parents[node];
    return { ...pointOf(node), g, h, f: g + h, parent: parent === NONE ? null : pointOf(parent) };
  };
  hasBegun = true;
  const budget = new Budget();
  for (;;) {
    budget.expansions = 1;
    const outcome = general.run(budget);
    // The path is listed at once, since the grid may be edited after the last step.
    const isCutOff = outcome?.reason === 'unreachable' && typeof goals === 'string';
    const result =
      outcome &&
      resultOf({ problem, outcome: isCutOff ? { ...outcome, reason: goals } : outcome }, true);
    const current = budget.expansions === 0 ? describe(search.current) : undefined;
    if (result) general.release();
    if (current) yield { current, opened, improved };
    if (result) return result;
    requireUnedited(board, version);
    [opened, improved] = [[], []];
  }
}
