// The one way from a query to its answer, for calls that block and for calls that pause.

import { NONE } from '../../search/bucket-queue.js';
import type { SearchContext } from './context.js';
import type { Budget, Pausable } from '../query/budget.js';
import type { Goals } from '../query/goals.js';
import type { Query } from '../query/query.js';
import { directPath } from '../search/direct.js';
import { isAnyNear } from '../search/nearest.js';
import { failure } from '../search/task.js';
import type { Answer } from './answer.js';
import { approach } from './closest.js';
import { isAccelerated, requireServable, solve, TINY_MAP } from './solve.js';
import { Problem } from './problem.js';

/** Labelling the regions of this many cells takes about as long as expanding one node. */
const CELLS_PER_NODE = 64;

/** Answers a query. The context must have caught up, and must again before each resumption. */
export function* plan(context: SearchContext, query: Query, budget: Budget): Pausable<Answer> {
  const { movement } = context;
  requireServable(movement, query.turnCost);
  const problem = new Problem(context, query);
  if (problem.escape) yield* problem.escape.find(budget);
  if (problem.isStuck) return { problem, outcome: failure('start-is-wall', 0) };
  if (budget.watchers) watchEnds(problem, budget);

  // Where there is one position to end at, the way may be clear, and no table is needed.
  const isFast = isAccelerated(movement);
  let goals = problem.goalsWithRoom();
  const single = typeof goals !== 'string' && goals.only !== NONE ? problem.pose(goals) : undefined;
  const isCutShort = query.closest && query.maxExpanded < Infinity;
  const direct = single && isFast && !isCutShort ? directPath(single) : undefined;
  if (direct) return { problem, outcome: direct };

  const { cellCount } = movement.lattice;
  if (isFast && (query.closest || (cellCount > TINY_MAP && typeof goals !== 'string'))) {
    if (single && maySkipRegions(problem, budget)) {
      const outcome = yield* solve(context, single, budget, Math.floor(cellCount / CELLS_PER_NODE));
      if (outcome.route) return { problem, outcome };
    }
    if (goals !== problem.goals) watchDroppedGoals(problem, budget);
    while (!context.update(budget, true)) yield;
    if (typeof goals !== 'string' && !isSurelyInRegion(problem, goals)) {
      goals = (yield* goalsInRegion(problem, goals, budget)) ?? 'unreachable';
    }
  }
  if (goals !== problem.goals) watchDroppedGoals(problem, budget);
  const aim = typeof goals === 'string' ? goals : (single ?? problem.pose(goals));
  if (problem.seeksClosest) return { problem, outcome: yield* approach(problem, aim, budget) };
  if (typeof aim === 'string') return { problem, outcome: failure(aim, 0) };
  return { problem, outcome: yield* solve(context, aim, budget) };
}

/**
 * Regions only tell sooner that there is no path, so they are not labelled until a search fails or
 * is long. That search is then forgotten, so it must be one that nobody hears of.
 */
function maySkipRegions({ context, query, policy }: Problem, budget: Budget): boolean {
  const isUnheard = policy.isBare && !query.onExpand && !budget.watchers;
  return isUnheard && !context.hasRegions && !query.closest;
}

/** The usual case, which is worth telling quickly: one goal, in the region of the start. */
function isSurelyInRegion({ context, query }: Problem, goals: Goals): boolean {
  if (goals.within === Infinity) return true;
  const { regions } = context;
  const region = regions.of(query.start);
  return goals.cells.length === 1 && region !== 0 && regions.of(goals.cells[0]) === region;
}

/** The goals without those that the regions show to be cut off, unless all are. */
function* goalsInRegion(
  problem: Problem,
  goals: Goals,
  budget: Budget,
): Pausable<Goals | undefined> {
  const isInRegion = problem.regionTest();
  if (goals.areExact) return goals.filter(isInRegion);
  if (goals.cells.some(isInRegion)) return goals;
  const unwatch = watchDroppedGoals(problem, budget);
  const mayArrive = (position: number): boolean => isInRegion(position) && goals.accepts(position);
  const isNear = yield* isAnyNear(problem.policy.movement.lattice, goals, mayArrive, budget);
  unwatch();
  return isNear ? goals : undefined;
}

// A paused query starts over if an edit outdates what was decided here.

function watchEnds({ policy, query, goals, escape }: Problem, budget: Budget): void {
  const ends = [escape ? NONE : query.start, goals.only];
  budget.watch((position) => policy.movement.isOpen(position) || !ends.includes(position));
}

function watchDroppedGoals({ context, policy, goals }: Problem, budget: Budget): () => void {
  const { merges } = context;
  return budget.watch(
    (position) =>
      context.merges === merges && !(policy.movement.isOpen(position) && goals.accepts(position)),
  );
}
