import type { Reason } from '../../search/result.js';
import type { Budget, Pausable } from '../query/budget.js';
import { AT_GOAL, Goals } from '../query/goals.js';
import { directPath } from '../strategies/direct.js';
import { Nearest, tellsByRegions } from '../strategies/nearest.js';
import { failure, type Outcome, type Problem } from '../strategies/strategy.js';
import { counting, isAccelerated, solve, solveByTextbook } from './solve.js';
import type { Trip } from './trip.js';

/**
 * For `closest`: the route to a goal if `aim` is a problem that has one, and else to the nearest
 * position. Where the regions cannot tell which that is, the textbook's search looks at all in reach.
 */
export function* approach(trip: Trip, aim: Problem | Reason, budget: Budget): Pausable<Outcome> {
  const { navigator, query, steps, goals } = trip;
  const whole = trip.pose(goals);
  const isKnown = typeof aim === 'string';
  let done = failure(isKnown ? aim : 'unreachable', 0);
  const isFast = isAccelerated(steps.movement) && query.maxExpanded === Infinity;
  if (isFast && (tellsByRegions(steps) || !budget.mustAbsorb)) {
    if (!isKnown) done = yield* solve(navigator, aim, budget);
    if (done.route) return done;
    if (done.reason !== 'max-cost' && query.beyond === undefined) {
      const nearest = new Nearest(whole, trip.regionTest());
      const unwatch = budget.watch((position) => {
        // Where the regions tell what is in reach, a flood only found the same sooner.
        const isFragile = !isKnown || (nearest.needsFlood && !tellsByRegions(steps));
        const isNearer = goals.remoteness(position, nearest.remoteness) <= nearest.remoteness;
        return !isFragile && !(isNearer && steps.movement.isOpen(position));
      });
      yield* nearest.find(budget);
      const last = trip.pose(new Goals(steps.movement, nearest.positions, AT_GOAL));
      const outcome = directPath(last) ?? (yield* solve(navigator, last, budget));
      done = { ...counting(done, outcome), reason: done.reason };
      if (done.route) return done;
      unwatch();
    }
  }
  const outcome = counting(done, yield* solveByTextbook(navigator, whole, budget, true));
  return outcome.reason === 'unreachable' && isKnown ? { ...outcome, reason: aim } : outcome;
}
