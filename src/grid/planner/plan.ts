// The one way from a query to its answer, for calls that block and for calls that pause.

import { NONE } from '../../search/bucket-queue.js';
import type { Navigator } from '../navigator.js';
import type { Budget, Pausable } from '../query/budget.js';
import type { Goals } from '../query/goals.js';
import type { Query } from '../query/query.js';
import { directPath } from '../strategies/direct.js';
import { isAnyNear } from '../strategies/nearest.js';
import { failure } from '../strategies/strategy.js';
import type { Answer } from './answer.js';
import { approach } from './closest.js';
import { isAccelerated, requireServable, solve, TINY_MAP } from './solve.js';
import { Trip } from './trip.js';

/** Labelling the regions of this many cells takes about as long as expanding one node. */
const CELLS_PER_NODE = 64;

/** Answers a query. The navigator must have caught up, and must again before each resumption. */
export function* plan(navigator: Navigator, query: Query, budget: Budget): Pausable<Answer> {
  const { movement } = navigator;
  requireServable(movement, query.turnCost);
  const trip = new Trip(navigator, query);
  if (trip.escape) yield* trip.escape.find(budget);
  if (trip.isStuck) return { trip, outcome: failure('start-is-wall', 0) };
  if (budget.watchers) watchEnds(trip, budget);

  // Where there is one position to end at, the way may be clear, and no table is needed.
  const isFast = isAccelerated(movement);
  let goals = trip.goalsWithRoom();
  const single = typeof goals !== 'string' && goals.only !== NONE ? trip.pose(goals) : undefined;
  const isCutShort = query.closest && query.maxExpanded < Infinity;
  const direct = single && isFast && !isCutShort ? directPath(single) : undefined;
  if (direct) return { trip, outcome: direct };

  const { cellCount } = movement.lattice;
  if (isFast && (query.closest || (cellCount > TINY_MAP && typeof goals !== 'string'))) {
    if (single && maySkipRegions(trip, budget)) {
      const outcome = yield* solve(
        navigator,
        single,
        budget,
        Math.floor(cellCount / CELLS_PER_NODE),
      );
      if (outcome.route) return { trip, outcome };
    }
    if (goals !== trip.goals) watchDroppedGoals(trip, budget);
    while (!navigator.update(budget, true)) yield;
    if (typeof goals !== 'string' && !isSurelyInRegion(trip, goals)) {
      goals = (yield* goalsInRegion(trip, goals, budget)) ?? 'unreachable';
    }
  }
  if (goals !== trip.goals) watchDroppedGoals(trip, budget);
  const aim = typeof goals === 'string' ? goals : (single ?? trip.pose(goals));
  if (trip.seeksClosest) return { trip, outcome: yield* approach(trip, aim, budget) };
  if (typeof aim === 'string') return { trip, outcome: failure(aim, 0) };
  return { trip, outcome: yield* solve(navigator, aim, budget) };
}

/**
 * Regions only tell sooner that there is no path, so they are not labelled until a search fails or
 * is long. That search is then forgotten, so it must be one that nobody hears of.
 */
function maySkipRegions({ navigator, query, steps }: Trip, budget: Budget): boolean {
  const isUnheard = steps.isBare && !query.onExpand && !budget.watchers;
  return isUnheard && !navigator.hasRegions && !query.closest;
}

/** The usual case, which is worth telling quickly: one goal, in the region of the start. */
function isSurelyInRegion({ navigator, query }: Trip, goals: Goals): boolean {
  if (goals.within === Infinity) return true;
  const { regions } = navigator;
  const region = regions.of(query.start);
  return goals.cells.length === 1 && region !== 0 && regions.of(goals.cells[0]) === region;
}

/** The goals without those that the regions show to be cut off, unless all are. */
function* goalsInRegion(trip: Trip, goals: Goals, budget: Budget): Pausable<Goals | undefined> {
  const isInRegion = trip.regionTest();
  if (goals.areExact) return goals.filter(isInRegion);
  if (goals.cells.some(isInRegion)) return goals;
  const unwatch = watchDroppedGoals(trip, budget);
  const mayArrive = (position: number): boolean => isInRegion(position) && goals.accepts(position);
  const isNear = yield* isAnyNear(trip.steps.movement.lattice, goals, mayArrive, budget);
  unwatch();
  return isNear ? goals : undefined;
}

// A paused query starts over if an edit outdates what was decided here.

function watchEnds({ steps, query, goals, escape }: Trip, budget: Budget): void {
  const ends = [escape ? NONE : query.start, goals.only];
  budget.watch((position) => steps.movement.isOpen(position) || !ends.includes(position));
}

function watchDroppedGoals({ navigator, steps, goals }: Trip, budget: Budget): () => void {
  const { merges } = navigator;
  return budget.watch(
    (position) =>
      navigator.merges === merges && !(steps.movement.isOpen(position) && goals.accepts(position)),
  );
}
