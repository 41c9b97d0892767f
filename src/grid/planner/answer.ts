import { NONE } from '../../search/bucket-queue.js';
import { found, noPath, type PathResult, type Reason } from '../../search/result.js';
import type { Point } from '../map/lattice.js';
import { finish, type Listing } from '../paths/finish.js';
import type { Route } from '../paths/route.js';
import { walkedCost } from '../paths/route-cost.js';
import { shaped, shaping } from '../paths/ties.js';
import { type Budget, OUTDATED, type Pausable } from '../query/budget.js';
import type { Outcome } from '../search/task.js';
import { isAccelerated } from './solve.js';
import type { Problem } from './problem.js';

/** What planning found for a query, before its path is listed. */
export interface Answer {
  readonly problem: Problem;
  /** If the unit escapes from a wall, its route goes on from an exit. */
  readonly outcome: Outcome;
}

/** `resultOf`, with pauses while a long route is shaped, unless edits have set the query back. */
export function* resultInSlices(answer: Answer, budget: Budget): Pausable<PathResult<Point>> {
  const { route, isTaut } = answer.outcome;
  const { policy, query, context } = answer.problem;
  const isTextbook = !isAccelerated(policy.movement);
  const work = route && shaping(policy, route, query, isTextbook || isTaut, budget);
  if (!work || budget.isRetry) return resultOf(answer);
  const { version } = context.changes;
  let step = work.next();
  const hasPaused = !step.done;
  for (; !step.done; step = work.next()) {
    yield;
    if (context.changes.version !== version) yield OUTDATED;
  }
  // The caller's obstacles can move during a pause too.
  if (hasPaused && !policy.isBare && walkedCost(policy, step.value, 0) === Infinity) yield OUTDATED;
  return resultOf(answer, isTextbook, step.value);
}

/** The result that the caller sees. */
export function resultOf(
  answer: Answer,
  isTextbook: boolean = !isAccelerated(answer.problem.policy.movement),
  shapedRoute?: Route,
): PathResult<Point> {
  const { outcome } = answer;
  const { query, policy, escape } = answer.problem;
  const { route, reason, expanded } = outcome;
  if (route === undefined) return noPath(reason!, expanded);
  const { settings } = policy.movement;
  let { path, cost } = finish(
    policy,
    shapedRoute ?? shaped(policy, route, query, isTextbook || outcome.isTaut),
    query,
  );
  if (escape) {
    path = [...escape.leadTo(route.start, query.points === 'cells'), ...path];
    cost += escape.cost;
  }
  const isWeighted = settings.algorithm === 'auto' && settings.heuristicWeight > 1;
  const optimal = outcome.optimal && query.points !== 'smooth' && !isWeighted;
  return resultWith(answer, { path, cost }, optimal);
}

/** The result of an answer that has a route, with this listing of it. */
export function resultWith(
  { problem, outcome: { route, reason, expanded } }: Answer,
  { path, cost }: Listing,
  optimal: boolean,
): PathResult<Point> {
  return resultAt(problem, route!.end, { path, cost, optimal, expanded }, reason);
}

/** The result for a path that ends at the position `end`, and stops short if there is a reason. */
export function resultAt(
  { query, goals }: Problem,
  end: number,
  { path, cost, optimal, expanded }: Listing & { optimal: boolean; expanded: number },
  reason: Reason | undefined,
): PathResult<Point> {
  if (reason !== undefined) return { status: 'partial', reason, path, cost, optimal, expanded };
  const result = found(path, cost + goals.ownCostAt(end), optimal, expanded);
  const goalIndex = query.hasGoalList ? goals.indexAt(end) : NONE;
  return goalIndex === NONE ? result : { ...result, goalIndex };
}
