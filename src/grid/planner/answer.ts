import { NONE } from '../../search/bucket-queue.js';
import { found, noPath, type PathResult } from '../../search/result.js';
import type { Point } from '../map/lattice.js';
import type { Route } from '../paths/route.js';
import { costOf, walkedCost } from '../paths/route-cost.js';
import { costOfLegs, smoothed } from '../paths/smoothing.js';
import { shaped } from '../paths/ties.js';
import { type Budget, isPausable, OUTDATED, type Pausable, runToEnd } from '../query/budget.js';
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
  const work = route && shaped(policy, route, query, isTextbook || isTaut, budget);
  if (!work || !isPausable(work) || budget.isRetry) return resultOf(answer);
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
  const { problem, outcome } = answer;
  const { query, policy, escape } = problem;
  const { settings, lattice } = policy.movement;
  if (outcome.route === undefined) return noPath(outcome.reason!, outcome.expanded);
  const route =
    shapedRoute ?? runToEnd(shaped(policy, outcome.route, query, isTextbook || outcome.isTaut));
  const isEveryCell = query.points === 'cells';
  const bends = query.points === 'smooth' ? smoothed(policy, route) : undefined;
  let path = bends?.map(({ cell }) => lattice.pointOf(cell)) ?? route.points(lattice, isEveryCell);
  if (escape) path = [...escape.leadTo(route.start, isEveryCell), ...path];
  const cost =
    (bends ? costOfLegs(bends) : costOf(policy, route, query.turnCost)) + (escape?.cost ?? 0);
  const isWeighted = settings.algorithm === 'auto' && settings.heuristicWeight > 1;
  return resultAt(problem, outcome, path, cost, outcome.optimal && !bends && !isWeighted);
}

/** The result for an outcome's route, listed as `path`. It stops short if there is a reason. */
export function resultAt(
  { query, goals }: Problem,
  { route, reason, expanded }: Pick<Outcome, 'route' | 'reason' | 'expanded'>,
  path: Point[],
  cost: number,
  optimal: boolean,
): PathResult<Point> {
  if (reason !== undefined) return { status: 'partial', reason, path, cost, optimal, expanded };
  const result = found(path, cost + goals.ownCostAt(route!.end), optimal, expanded);
  const goalIndex = query.hasGoalList ? goals.indexAt(route!.end) : NONE;
  return goalIndex === NONE ? result : { ...result, goalIndex };
}
