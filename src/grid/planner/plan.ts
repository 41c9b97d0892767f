// The one way from a query to its answer, for calls that block and for calls that pause.

import { NONE } from '../../search/bucket-queue.js';
import type { Reason } from '../../search/result.js';
import type { Navigator } from '../navigator.js';
import type { Budget, Pausable, Watcher } from '../query/budget.js';
import { AT_GOAL, Goals } from '../query/goals.js';
import type { Query } from '../query/query.js';
import { type Steps, stepsFor } from '../query/steps.js';
import { directPath } from '../strategies/direct.js';
import type { Escape } from '../strategies/escape.js';
import { isAnyNear, Nearest, tellsByRegions } from '../strategies/nearest.js';
import { failure, type Outcome, type Problem } from '../strategies/strategy.js';
import { escapeFrom, goalsWithRoom, keepGoals, pose } from './aim.js';
import type { Answer } from './answer.js';
import {
  counting,
  isAccelerated,
  requireServable,
  solve,
  solveByTextbook,
  TINY_MAP,
} from './solve.js';

/** Labelling the regions takes about as long as expanding a node for one cell in 2 to this power. */
const TRIAL_BITS = 6;

/** Answers a query. The navigator must have caught up, and must again before each resumption. */
export function* plan(navigator: Navigator, query: Query, budget: Budget): Pausable<Answer> {
  const { movement } = navigator;
  requireServable(movement, query.turnCost);
  const steps = stepsFor(movement, query, query.start);
  const allGoals = new Goals(movement, query.goals, query);
  const isInWall = !movement.isOpen(query.start);
  const escape =
    isInWall && query.escape ? yield* escapeFrom(steps, query.start, budget) : undefined;
  const trip: Trip = { navigator, query, steps, escape, allGoals, budget };
  if (isInWall && !escape?.exits.length) return answerOf(trip, failure('start-is-wall', 0));
  if (budget.watchers) watchEnds(trip);

  const isFast = isAccelerated(movement);
  let goals = goalsWithRoom(steps, allGoals, query);
  // Where there is one position to end at, the way may be clear, and no table is needed.
  const isCutShort = query.closest && query.maxExpanded < Infinity;
  const single =
    typeof goals !== 'string' && goals.only !== NONE ? poseFor(trip, goals) : undefined;
  const direct = single && isFast && !isCutShort ? directPath(single) : undefined;
  if (direct) return answerOf(trip, direct);

  const isLarge = movement.lattice.cellCount > TINY_MAP;
  if (isFast && isLarge && single && maySkipRegions(trip)) {
    const most = Math.min(single.maxExpanded, movement.lattice.cellCount >> TRIAL_BITS);
    const outcome = yield* solve(navigator, { ...single, maxExpanded: most }, budget);
    if (outcome.route) return answerOf(trip, outcome);
  }
  if (isFast && (query.closest || (isLarge && typeof goals !== 'string'))) {
    if (budget.watchers && goals !== allGoals) watchDroppedGoals(trip);
    while (!navigator.update(budget, true)) yield;
    if (typeof goals !== 'string' && !isSurelyInRegion(trip, goals)) {
      goals = (yield* goalsInRegion(trip, goals)) ?? 'unreachable';
    }
  }
  if (budget.watchers && goals !== allGoals) watchDroppedGoals(trip);
  const problem = typeof goals === 'string' ? goals : (single ?? poseFor(trip, goals));
  if (query.closest && query.goals.length > 0)
    return answerOf(trip, yield* approach(trip, problem));
  if (typeof problem === 'string') return answerOf(trip, failure(problem, 0));
  return answerOf(trip, yield* solve(navigator, problem, budget));
}

/** What stays the same while one query is answered. */
interface Trip {
  readonly navigator: Navigator;
  readonly query: Query;
  readonly steps: Steps;
  readonly escape: Escape | undefined;
  readonly allGoals: Goals;
  readonly budget: Budget;
}

function answerOf({ query, steps, escape, allGoals }: Trip, outcome: Outcome): Answer {
  return { query, steps, escape, goals: allGoals, outcome };
}

function poseFor({ navigator, query, steps, escape }: Trip, goals: Goals): Problem {
  return pose(navigator, query, steps, escape, goals);
}

/**
 * Regions only tell sooner that there is no path, so they are not labelled until a search fails or
 * is long. That search is then forgotten, so it must be one that nobody hears of.
 */
function maySkipRegions({ navigator, query, steps, budget }: Trip): boolean {
  const isUnheard = steps.isBare && !query.onExpand && !budget.watchers;
  return isUnheard && !navigator.hasRegions && !navigator.index && !query.closest;
}

function regionTest({ navigator, query, escape }: Trip): (position: number) => boolean {
  const { regions } = navigator;
  if (escape === undefined) return (position) => regions.of(position) === regions.of(query.start);
  return (position) =>
    regions.of(position) !== 0 &&
    escape.exits.some((exit) => regions.of(exit) === regions.of(position));
}

/** The usual case, which is worth telling quickly: one goal, in the region of the start. */
function isSurelyInRegion({ navigator, query }: Trip, goals: Goals): boolean {
  if (goals.within === Infinity) return true;
  const { regions } = navigator;
  const region = regions.of(query.start);
  return goals.cells.length === 1 && region !== 0 && regions.of(goals.cells[0]) === region;
}

/** The goals without those that the regions show to be cut off, unless all are. */
function* goalsInRegion(trip: Trip, goals: Goals): Pausable<Goals | undefined> {
  const { steps, query, budget } = trip;
  const isInRegion = regionTest(trip);
  if (goals.areExact) return keepGoals(steps, goals, query, isInRegion);
  if (goals.cells.some(isInRegion)) return goals;
  const unwatch = budget.watchers && watchDroppedGoals(trip);
  const mayArrive = (position: number): boolean => isInRegion(position) && goals.accepts(position);
  const isNear = yield* isAnyNear(steps.movement.lattice, goals, mayArrive, budget);
  unwatch?.();
  return isNear ? goals : undefined;
}

/**
 * For `closest`: the route to a goal if `aim` is a problem that has one, and else to the nearest position. Where
 * the regions cannot tell which that is, the textbook's search looks at all that is in reach.
 */
function* approach(trip: Trip, aim: Problem | Reason): Pausable<Outcome> {
  const { navigator, query, steps, allGoals, budget } = trip;
  const [problem, obstacle] = typeof aim === 'string' ? [undefined, aim] : [aim, undefined];
  const whole = poseFor(trip, allGoals);
  let done = failure(obstacle ?? 'unreachable', 0);
  const isTooSoonStopped = query.maxExpanded < Infinity;
  if (
    isAccelerated(steps.movement) &&
    !isTooSoonStopped &&
    (tellsByRegions(steps) || !budget.isHarried)
  ) {
    if (problem) done = yield* solve(navigator, problem, budget);
    if (done.route) return done;
    if (done.reason !== 'max-cost' && query.beyond === undefined) {
      const nearest = new Nearest(whole, regionTest(trip));
      const unwatch = budget.watchers && watchNearest(trip, nearest, problem !== undefined);
      yield* nearest.find(budget);
      const goals = new Goals(steps.movement, nearest.positions, AT_GOAL);
      const last = poseFor(trip, goals);
      const outcome = directPath(last) ?? (yield* solve(navigator, last, budget));
      done = { ...counting(done, outcome), reason: done.reason };
      if (done.route) return done;
      unwatch?.();
    }
  }
  const outcome = counting(done, yield* solveByTextbook(navigator, whole, budget, true));
  return outcome.reason === 'unreachable' && obstacle ? { ...outcome, reason: obstacle } : outcome;
}

// A paused query starts over if an edit outdates what was decided here.

function watchEnds({ steps, query, allGoals, escape, budget }: Trip): void {
  const ends = [escape ? NONE : query.start, allGoals.only];
  budget.watchers!.add((position) => steps.movement.isOpen(position) || !ends.includes(position));
}

function watchDroppedGoals({ navigator, steps, allGoals, budget }: Trip): () => void {
  const { merges } = navigator;
  return watch(
    budget,
    (position) =>
      navigator.merges === merges &&
      !(steps.movement.isOpen(position) && allGoals.accepts(position)),
  );
}

function watchNearest(trip: Trip, nearest: Nearest, hasSearchFailed: boolean): () => void {
  const { steps, allGoals, budget } = trip;
  return watch(budget, (position) => {
    // Where the regions tell what is in reach, a flood only found the same sooner.
    const isFragile = hasSearchFailed || (nearest.needsFlood && !tellsByRegions(steps));
    const { remoteness } = nearest;
    const isNearer = allGoals.remoteness(position, remoteness) <= remoteness;
    return !isFragile && !(isNearer && steps.movement.isOpen(position));
  });
}

/** Adds a watcher, and returns the function that removes it. */
function watch({ watchers }: Budget, watcher: Watcher): () => void {
  watchers!.add(watcher);
  return () => watchers!.delete(watcher);
}
