import { type Budget, OUTDATED, type Pausable } from '../query/budget.js';
import { AT_GOAL, Goals } from '../query/goals.js';
import { directPath } from '../search/direct.js';
import { Nearest, tellsByRegions } from '../search/nearest.js';
import { affectedBy, type Outcome } from '../search/task.js';
import type { Problem } from './problem.js';
import { counting, isAccelerated, solve, solveByTextbook } from './solve.js';

/**
 * For `closest`: the route to the position nearest to a goal, once the way to a goal has `failed`.
 * Where the regions cannot tell which position that is, the textbook's search looks at all in reach.
 */
export function* approach(
  problem: Problem,
  failed: Outcome | undefined,
  budget: Budget,
): Pausable<Outcome> {
  const { context, query, policy, goals } = problem;
  const whole = problem.pose(goals);
  let done = failed;
  const isFast = isAccelerated(policy.movement) && query.maxExpanded === Infinity;
  // Any edit can outdate a flood, so a query that edits have set back does without one.
  const mayLookRound = isFast && (tellsByRegions(policy) || !budget.isRetry);
  if (failed && mayLookRound && failed.reason !== 'max-cost' && query.beyond === undefined) {
    const { merges } = context;
    while (!context.update(budget, true)) yield;
    const nearest = new Nearest(whole, problem.regionTest());
    yield* nearest.find(budget);
    const last = problem.pose(new Goals(policy.movement, nearest.positions, AT_GOAL));
    const outcome = directPath(last) ?? (yield* solve(context, last, budget));
    done = { ...counting(failed, outcome), reason: failed.reason };

    const { remoteness, pen } = nearest;
    const isAsNear = (position: number): boolean =>
      policy.movement.isOpen(position) && goals.remoteness(position, remoteness) <= remoteness;
    const isAtPen = (position: number): boolean => pen?.positions.has(position) === true;
    const isFragile = !tellsByRegions(policy) || context.merges !== merges;
    const { edited } = budget;
    if (
      edited.length > 0 &&
      (isFragile || edited.some(isAsNear) || affectedBy(policy.movement, edited).some(isAtPen))
    )
      yield OUTDATED;
    if (done.route) return done;
  }
  const outcome = yield* solveByTextbook(context, whole, budget, true);
  if (done === undefined) return outcome;
  const isKnown = outcome.reason === 'unreachable' && done.reason === 'goal-is-wall';
  return counting(done, isKnown ? { ...outcome, reason: done.reason } : outcome);
}
