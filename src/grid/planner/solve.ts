// Chooses the search for a task, and runs it.

import { allowing, precisionLimit } from '../../search/costs.js';
import { WendwayError } from '../../search/errors.js';
import { Heuristic } from '../heuristics/heuristic.js';
import { diagonalBias, OctileDistance } from '../heuristics/octile.js';
import { areaOf, widened } from '../map/box.js';
import type { Movement } from '../movement/movement.js';
import { walkedCost } from '../paths/route-cost.js';
import { type Budget, OUTDATED, type Pausable } from '../query/budget.js';
import { CellAStar } from '../search/astar.js';
import { JumpSearch } from '../search/jps/jump-search.js';
import { NO_ZONES } from '../search/jps/scanner.js';
import { Obstacles } from '../search/obstacles.js';
import type { Outcome, Search, SearchTask } from '../search/task.js';
import { TextbookSearch } from '../search/textbook.js';
import { TurnCostAStar } from '../search/turn-cost.js';
import type { SearchContext } from './context.js';

/** On a map with no more cells than this, building the tables for jumps and regions saves nothing. */
export const TINY_MAP: number = 32 * 32;

/** Jumps stop at each irregular cell and each cell of a goal area. They do not pay past this share. */
const MOST_STOPS = 1 / 4;

/** Whether the pathfinder leaves the choice of search to the library. */
export function isAccelerated({ settings }: Movement): boolean {
  return settings.algorithm === 'auto' || settings.algorithm === 'jps';
}

/** Throws if the pathfinder insists on jump point search, and that cannot serve. */
export function requireServable(movement: Movement, turnCost: number): void {
  const { algorithm, straight, diagonal } = movement.settings;
  if (algorithm !== 'jps') return;
  if (turnCost > 0 || (!movement.isCanonical && diagonal > 2 * straight)) {
    throw new WendwayError("'jps' cannot take a turn cost, or these step costs here: use 'auto'");
  }
}

/** The cheapest route for a task, by the fastest search that serves it. */
export function* solve(
  context: SearchContext,
  task: SearchTask,
  budget: Budget,
): Pausable<Outcome> {
  const { movement, index, pool } = context;
  const { policy, turnCost } = task;
  if (!isAccelerated(movement) || (turnCost > 0 && budget.isRetry)) {
    return yield* solveByTextbook(context, task, budget);
  }
  const obstacles = policy.isBare ? undefined : new Obstacles(policy);
  let outcome = turnCost > 0 ? undefined : passing(index?.answer(task), obstacles);
  if (outcome) budget.expansions--;
  // Any edit that lowers a cost outdates landmarks, and so every search that goes by them.
  else task.heuristic.bound = budget.isRetry ? undefined : index?.boundFor(task);
  // Jumps heed only the obstacles of the query that an earlier round's route has met.
  let jumps = outcome === undefined && isWorthJumping(context, task);
  for (let expanded = 0; outcome === undefined;) {
    jumps &&= !obstacles?.areTooMany;
    const heeded = jumps && obstacles ? obstacles.policy : policy;
    const round = obstacles
      ? { ...task, policy: heeded, maxExpanded: task.maxExpanded - expanded }
      : task;
    const search = jumps
      ? new JumpSearch(biased(round), pool, context.jumpGraph, obstacles?.zones ?? NO_ZONES)
      : new (turnCost > 0 ? TurnCostAStar : CellAStar)(round, pool);
    context.lastSearch = search;
    const found = search.run(budget) ?? (yield* resume(search, round, budget));
    search.release();
    found.expanded = expanded += found.expanded;
    outcome = jumps ? passing(found, obstacles) : found;
  }
  const total = outcome.route ? outcome.cost + task.goals.endCostAt(outcome.route.end) : 0;
  if (total <= precisionLimit(movement.cheapestStep)) return outcome;
  const rest = { ...task, maxExpanded: task.maxExpanded - outcome.expanded };
  return counting(outcome, yield* solveByTextbook(context, rest, budget));
}

/** The same by the textbook's search, which can also give the way to where it came closest. */
export function* solveByTextbook(
  context: SearchContext,
  task: SearchTask,
  budget: Budget,
  closest = false,
): Pausable<Outcome> {
  const search = (context.lastSearch = new TextbookSearch(task, context.pool, { closest }));
  const outcome = search.run(budget) ?? (yield* resume(search, task, budget));
  search.release();
  return outcome;
}

/** An outcome, with the nodes of an earlier search counted in. */
export function counting(earlier: Outcome, outcome: Outcome): Outcome {
  return { ...outcome, expanded: earlier.expanded + outcome.expanded };
}

/** Takes a search that has paused to its end. If it is dropped first, it gives back its memory. */
function* resume(search: Search, task: SearchTask, budget: Budget): Pausable<Outcome> {
  let outcome: Outcome | undefined;
  const { bound } = task.heuristic;
  budget.paused = { repair: (positions) => bound?.isOutdated !== true && search.repair(positions) };
  try {
    do yield;
    while ((outcome = search.run(budget)) === undefined);
  } finally {
    budget.paused = undefined;
    if (outcome === undefined) search.release();
  }
  const { route, cost } = outcome;
  const walked = route ? walkedCost(task.policy, route, task.turnCost) : 0;
  // The caller's obstacles can move during a pause too, and a route must at least be legal.
  if (walked === Infinity || (budget.edited.length > 0 && walked > allowing(cost))) yield OUTDATED;
  return outcome;
}

function isWorthJumping(context: SearchContext, task: SearchTask): boolean {
  const { policy, goals, heuristic, turnCost } = task;
  const { lattice, settings, isCanonical, ordering, irregularCount } = policy.movement;
  const takesEveryStep = !policy.extraCost || ordering.directions === settings.directions;
  if (turnCost > 0 || !isCanonical || !takesEveryStep || heuristic.isBlind) return false;
  if (settings.algorithm === 'jps') return true;
  const isUneven = irregularCount > lattice.cellCount * MOST_STOPS;
  if (lattice.cellCount <= TINY_MAP || isUneven || context.isSpeckled) return false;
  if (goals.areFew) return true;
  const area = goals.cover().reduce((sum, box) => sum + areaOf(widened(box, goals.within)), 0);
  return area <= lattice.floorSize * MOST_STOPS;
}

/** An outcome that heeds only some obstacles as one that heeds all, unless one is in its way. */
function passing(
  outcome: Outcome | undefined,
  obstacles: Obstacles | undefined,
): Outcome | undefined {
  if (obstacles === undefined || outcome?.route === undefined) return outcome;
  const route = obstacles.pass(outcome.route);
  return route && { ...outcome, route };
}

/** The task with the {@link diagonalBias}, if there is one. */
function biased(task: SearchTask): SearchTask {
  const { movement, extraCost } = task.policy;
  const bias = extraCost || task.goals.hasEndCosts ? 0 : diagonalBias(movement);
  if (bias === 0) return task;
  const { lattice, cheapestStep } = movement;
  const { cheapest } = movement.prices;
  const distance = new OctileDistance(movement, cheapest, bias * cheapest);
  const heuristic = new Heuristic(lattice, distance, task.goals);
  heuristic.bound = task.heuristic.bound;
  const maxCost = (Math.floor(allowing(task.maxCost) / cheapestStep) + 0.5) * cheapestStep;
  return { ...task, heuristic, maxCost };
}
