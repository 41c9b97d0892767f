// The one way from a query to its answer, for calls that block and for calls that pause.

import type { Reason } from '../../search/result.js';
import { Budget, OUTDATED, type Pausable, UNLIMITED } from '../query/budget.js';
import type { Goals } from '../query/goals.js';
import type { Query } from '../query/query.js';
import { directPath } from '../search/direct.js';
import { isAnyNear } from '../search/nearest.js';
import { failure, type Outcome, type SearchTask } from '../search/task.js';
import type { Answer } from './answer.js';
import { approach } from './closest.js';
import type { SearchContext } from './context.js';
import { Problem } from './problem.js';
import { isAccelerated, requireServable, solve, TINY_MAP } from './solve.js';

/** Labelling the regions of this many cells takes about as long as expanding one node. */
const CELLS_PER_NODE = 64;

/**
 * Answers a query: at once if that takes no search, and else by work that can pause. The context must
 * have caught up, and must again before each resumption.
 */
export function plan(
  context: SearchContext,
  query: Query,
  budget: Budget,
): Answer | Pausable<Answer> {
  requireServable(context.movement, query.turnCost);
  const problem = new Problem(context, query);
  if (problem.escape) return search(problem, undefined, budget);
  const aim = aimOf(problem);
  const outcome = atOnce(problem, aim);
  return outcome ? { problem, outcome } : search(problem, aim, budget);
}

/** The task of getting to a goal, or the reason why there is none. */
function aimOf(problem: Problem): SearchTask | Reason {
  const goals = problem.isStuck ? 'start-is-wall' : problem.goalsWithRoom();
  return typeof goals === 'string' ? goals : problem.pose(goals);
}

/** Where there is one position to end at, the way may be clear, and no table is needed. */
function atOnce({ context, query }: Problem, aim: SearchTask | Reason): Outcome | undefined {
  const isCutShort = query.closest && query.maxExpanded < Infinity;
  if (typeof aim === 'string' || isCutShort || !isAccelerated(context.movement)) return undefined;
  return directPath(aim);
}

/** A unit that escapes from a wall has no aim until it is out. */
function* search(
  problem: Problem,
  known: SearchTask | Reason | undefined,
  budget: Budget,
): Pausable<Answer> {
  const { context, query, escape } = problem;
  if (escape) yield* escape.find(budget);
  const aim = known ?? aimOf(problem);
  let outcome = typeof aim === 'string' ? failure(aim, 0) : escape && atOnce(problem, aim);
  if (outcome === undefined && typeof aim !== 'string') {
    const isFast = isAccelerated(context.movement);
    const asksRegions = query.closest || context.movement.lattice.cellCount > TINY_MAP;
    if (isFast && asksRegions && !isSurelyInRegion(problem, aim.goals)) {
      outcome = yield* solveUnlessCutOff(problem, aim, budget);
    } else if (isFast || !query.closest) outcome = yield* solve(context, aim, budget);
  }
  if (problem.seeksClosest && !outcome?.route && aim !== 'start-is-wall') {
    outcome = yield* approach(problem, outcome, budget);
  }
  if (budget.edited.length > 0 && !areEndsAsBefore(problem, aim, outcome!, budget.edited))
    yield OUTDATED;
  return { problem, outcome: outcome! };
}

/** The usual case, which is worth telling quickly: the first goal is in the region of the start. */
function isSurelyInRegion({ context, query }: Problem, goals: Goals): boolean {
  if (goals.within === Infinity) return true;
  if (!context.hasRegions) return false;
  const { regions } = context;
  const region = regions.of(query.start);
  return region !== 0 && regions.of(goals.cells[0]) === region;
}

/**
 * Solves a task, unless the regions show every goal to be cut off. They only tell that sooner, and
 * bringing them up to date may take a pass over the map, so a search that nobody hears of goes first,
 * until it pauses or is long.
 */
function* solveUnlessCutOff(problem: Problem, task: SearchTask, given: Budget): Pausable<Outcome> {
  const { context } = problem;
  const budget = given === UNLIMITED ? new Budget() : given;
  const { expansions } = budget;
  const work = solve(context, task, budget);
  let first: IteratorResult<unknown, Outcome> | undefined;
  if (!context.hasRegions && !task.onExpand) {
    const patience = Math.ceil(context.movement.lattice.cellCount / CELLS_PER_NODE);
    const spare = Math.max(Math.min(expansions, 2 ** 30) - patience, 0);
    budget.expansions = Math.min(expansions, patience);
    first = work.next();
    budget.expansions += spare;
    if (first.done && first.value.route) return first.value;
  }
  const { version } = context.changes;
  while (!context.update(budget, true)) yield;
  if (!(yield* isAnyInRegion(problem, task.goals, budget))) {
    budget.expansions = expansions;
    return work.return(failure('unreachable', 0)).value as Outcome;
  }
  if (first?.done && context.changes.version !== version) yield OUTDATED;
  return first?.done ? first.value : yield* work;
}

/** Whether a path could end somewhere in the region of the start. */
function* isAnyInRegion(problem: Problem, goals: Goals, budget: Budget): Pausable<boolean> {
  const { context, policy } = problem;
  const { merges } = context;
  const isInRegion = problem.regionTest();
  if (goals.cells.some(isInRegion)) return true;
  if (goals.areExact) return false;
  const mayArrive = (position: number): boolean => isInRegion(position) && goals.accepts(position);
  if (yield* isAnyNear(policy.movement.lattice, goals, mayArrive, budget)) return true;
  return context.merges !== merges || budget.edited.some(mayArrive);
}

/** Whether edits have left the start and the goals as the plan took them to be. */
function areEndsAsBefore(
  problem: Problem,
  before: SearchTask | Reason,
  { route, reason }: Outcome,
  edited: readonly number[],
): boolean {
  const { context, query, escape } = problem;
  if (escape && edited.some((position) => escape.hasMet(position))) return false;
  const goals = problem.isStuck ? 'start-is-wall' : new Problem(context, query).goalsWithRoom();
  if (typeof goals === 'string' || typeof before === 'string') return goals === before;
  const known = new Set(before.goals.cells);
  const isEndKept = reason !== undefined || !goals.areExact || goals.accepts(route!.end);
  return isEndKept && goals.cells.every((goal) => known.has(goal));
}
