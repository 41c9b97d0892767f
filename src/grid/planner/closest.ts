import type { Reason } from '../../search/result.js';
import type { Budget, Pausable } from '../query/budget.js';
import { AT_GOAL, Goals } from '../query/goals.js';
import { directPath } from '../search/direct.js';
import { Nearest, tellsByRegions } from '../search/nearest.js';
import { failure, type Outcome, type SearchTask } from '../search/task.js';
import { counting, isAccelerated, solve, solveByTextbook } from './solve.js';
import type { Problem } from './problem.js';

/**
 * For `closest`: the route to a goal if `aim` is a task that has one, and else to the nearest
 * position. Where the regions cannot tell which that is, the textbook's search looks at all in reach.
 */
export function* approach(
  problem: Problem,
  aim: SearchTask | Reason,
  budget: Budget,
): Pausable<Outcome> {
  const { context, query, policy, goals } = problem;
  const whole = problem.pose(goals);
  const isKnown = typeof aim === 'string';
  let done = failure(isKnown ? aim : 'unreachable', 0);
  const isFast = isAccelerated(policy.movement) && query.maxExpanded === Infinity;
  if (isFast && (tellsByRegions(policy) || !budget.mustAbsorb)) {
    if (!isKnown) done = yield* solve(context, aim, budget);
    if (done.route) return done;
    if (done.reason !== 'max-cost' && query.beyond === undefined) {
      const nearest = new Nearest(whole, problem.regionTest());
      const unwatch = budget.watch((position) => {
        // Where the regions tell what is in reach, a flood only found the same sooner.
        const isFragile = !isKnown || (nearest.needsFlood && !tellsByRegions(policy));
        const isNearer = goals.remoteness(position, nearest.remoteness) <= nearest.remoteness;
        return !isFragile && !(isNearer && policy.movement.isOpen(position));
      });
      yield* nearest.find(budget);
      const last = problem.pose(new Goals(policy.movement, nearest.positions, AT_GOAL));
      const outcome = directPath(last) ?? (yield* solve(context, last, budget));
      done = { ...counting(done, outcome), reason: done.reason };
      if (done.route) return done;
      unwatch();
    }
  }
  const outcome = counting(done, yield* solveByTextbook(context, whole, budget, true));
  return outcome.reason === 'unreachable' && isKnown ? { ...outcome, reason: aim } : outcome;
}
