// Chooses the strategy for a task, and runs it.

import { allowing, precisionLimit } from '../../search/costs.js';
import { WendwayError } from '../../search/errors.js';
import type { Movement } from '../movement/movement.js';
import type { SearchContext } from './context.js';
import { walkedCost } from '../paths/route-cost.js';
import type { Budget, Pausable } from '../query/budget.js';
import { Heuristic } from '../heuristics/heuristic.js';
import { OctileDistance } from '../heuristics/octile.js';
import { CellAStar } from '../search/astar.js';
import { TextbookSearch } from '../search/textbook.js';
import { JumpSearch } from '../search/jps/jump-search.js';
import { NO_ZONES } from '../search/jps/scanner.js';
import { Obstacles } from '../search/obstacles.js';
import type { Outcome, SearchTask, Search } from '../search/task.js';
import { TurnCostAStar } from '../search/turn-cost.js';

/** On a map with no more cells than this, or narrower than this, jumps and regions save nothing. */
export const TINY_MAP: number = 32 * 32;
const NARROW_MAP = 8;
/** Where a larger share of the cells are irregular, jumps are too short to pay. */
const MOST_IRREGULAR = 1 / 4;
/** Reading a whole array of extra costs pays for a path longer than this share of the map's side. */
const FAR_SHARE = 1 / 4;

/** Whether the pathfinder leaves the choice of search to the library. */
export function isAccelerated({ settings }: Movement): boolean {
  return settings.algorithm === 'auto' || settings.algorithm === 'jps';
}

/** Throws if the pathfinder insists on jump point search, and that cannot serve. */
export function requireServable({ settings, isCanonical }: Movement, turnCost: number): void {
  if (settings.algorithm !== 'jps') return;
  if (turnCost > 0 || (!isCanonical && settings.diagonal > 2 * settings.straight)) {
    throw new WendwayError("'jps' cannot take a turn cost, or these step costs here: use 'auto'");
  }
}

/**
 * The cheapest route for a task, by the fastest search that serves it. `patience` is a further
 * limit on the nodes of a search, but not on those of an index, so it never changes which route is found.
 */
export function* solve(
  context: SearchContext,
  task: SearchTask,
  budget: Budget,
  patience = Infinity,
): Pausable<Outcome> {
  const { movement, index } = context;
  const { policy, turnCost } = task;
  const maxExpanded = Math.min(task.maxExpanded, patience);
  if (!isAccelerated(movement) || (turnCost > 0 && budget.mustAbsorb)) {
    return yield* solveByTextbook(context, task, budget);
  }
  const obstacles = policy.isBare ? undefined : new Obstacles(policy);
  let outcome = turnCost > 0 ? undefined : passing(index?.answer(task), obstacles);
  if (outcome) budget.expansions--;
  else index?.guide(task, budget);

  // Jumps heed only the obstacles of the query that an earlier round's route has met.
  let jumps = isWorthJumping(task) && !budget.mustAbsorb;
  for (let expanded = 0; outcome === undefined;) {
    jumps &&= !obstacles?.areTooMany;
    const heeded = jumps && obstacles ? obstacles.policy : policy;
    const round = { ...task, policy: heeded, maxExpanded: maxExpanded - expanded };
    const search = jumps
      ? byJumps(context, round, budget, obstacles)
      : cellByCell(context, round, budget);
    const found = yield* drive(context, search, round, budget);
    expanded += found.expanded;
    found.expanded = expanded;
    outcome = jumps ? passing(found, obstacles) : found;
  }
  if (!outcome.route || outcome.cost <= precisionLimit(movement.cheapestStep)) return outcome;
  const rest = { ...task, maxExpanded: task.maxExpanded - outcome.expanded };
  return counting(outcome, yield* solveByTextbook(context, rest, budget));
}

/** The same by the textbook's search, which can also give the way to where it came closest. */
export function solveByTextbook(
  context: SearchContext,
  task: SearchTask,
  budget: Budget,
  closest = false,
): Pausable<Outcome> {
  return drive(context, new TextbookSearch(task, context.pool, { closest }), task, budget);
}

/** An outcome, with the nodes of an earlier search counted in. */
export function counting(earlier: Outcome, outcome: Outcome): Outcome {
  return { ...outcome, expanded: earlier.expanded + outcome.expanded };
}

function isWorthJumping({ policy, goals, turnCost }: SearchTask): boolean {
  const { lattice, settings, irregularCount, isCanonical, ordering } = policy.movement;
  const takesEveryStep =
    policy.extraCost === undefined || ordering.directions === settings.directions;
  if (turnCost > 0 || !isCanonical || !takesEveryStep || goals.within === Infinity) return false;
  return (
    settings.algorithm === 'jps' ||
    (lattice.cellCount > TINY_MAP &&
      Math.min(lattice.width, lattice.height) >= NARROW_MAP &&
      irregularCount < lattice.cellCount * MOST_IRREGULAR)
  );
}

function byJumps(
  context: SearchContext,
  task: SearchTask,
  budget: Budget,
  obstacles: Obstacles | undefined,
): Search {
  const biased = withDearerDiagonals(task, budget);
  return new JumpSearch(biased, context.pool, context.jumpGraph, obstacles?.zones ?? NO_ZONES);
}

function cellByCell(context: SearchContext, task: SearchTask, budget: Budget): Search {
  const guided = withLeastToll(context, task, budget);
  return task.turnCost > 0
    ? new TurnCostAStar(guided, context.pool)
    : new CellAStar(guided, context.pool, !budget.mustAbsorb);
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

/**
 * Where every step costs the same: the task with diagonals a little dearer, so that jumps take no
 * needless ones. On any path, that adds less than half a step in all, so the cheapest still wins.
 */
function withDearerDiagonals(task: SearchTask, budget: Budget): SearchTask {
  const { movement, extraCost } = task.policy;
  if (!movement.hasCheapDiagonals || !movement.hasOneStepCost || extraCost) return task;
  budget.watch(() => movement.hasOneStepCost);
  const { lattice, prices, cheapestStep } = movement;
  const distance = new OctileDistance(
    movement,
    prices.cheapest,
    0,
    cheapestStep / (2 * lattice.cellCount),
  );
  const heuristic = new Heuristic(lattice, distance, task.goals, undefined);
  heuristic.floor = task.heuristic.floor;
  const maxCost = (Math.floor(allowing(task.maxCost) / cheapestStep) + 0.5) * cheapestStep;
  return { ...task, heuristic, maxCost };
}

/** For an array of extra costs that is nowhere 0: the task with a heuristic that knows so. */
function withLeastToll(context: SearchContext, task: SearchTask, budget: Budget): SearchTask {
  const { policy, starts, goals, heuristic } = task;
  const { movement, extraCost } = policy;
  const { lattice } = movement;
  if (typeof extraCost !== 'object') return task;
  const { x, y } = lattice.axesOf(starts[0]);
  const stepsToGo = heuristic.overOpenGround(x, y) / heuristic.distance.step;
  if (stepsToGo ** 2 < lattice.cellCount * FAR_SHARE ** 2) return task;
  let least = Infinity;
  for (let cell = 0; cell < extraCost.length && least > 0; cell++) {
    if (extraCost[cell] < least && movement.isOpen(cell)) least = extraCost[cell];
  }
  if (!(least > 0 && least < Infinity)) return task;
  budget.watch((position) => extraCost[position] >= least || !movement.isOpen(position));
  const distance = new OctileDistance(movement, movement.prices.cheapest, least);
  const tolled = new Heuristic(lattice, distance, goals, context.hubs);
  tolled.floor = heuristic.floor;
  return { ...task, heuristic: tolled };
}

/** Runs a search to its end, pausing as the budget says, and frees its memory. */
function* drive(
  context: SearchContext,
  search: Search,
  task: SearchTask,
  budget: Budget,
): Pausable<Outcome> {
  context.lastSearch = search;
  let unwatch: (() => void) | undefined;
  const { version } = context.changes;
  try {
    let outcome = search.run(budget);
    if (outcome !== undefined) return outcome;
    unwatch = budget.watch((position) => search.absorb(position));
    do yield;
    while ((outcome = search.run(budget)) === undefined);
    const { route, cost } = outcome;
    const walked = route ? walkedCost(task.policy, route, task.turnCost) : cost;
    const wasEdited = context.changes.version !== version;
    // The caller's obstacles can move during a pause too, and a route must at least be legal.
    const isOutdated = wasEdited
      ? search.doubts?.(cost) || walked > allowing(cost)
      : route && walked === Infinity;
    if (isOutdated) {
      budget.isOutdated = true;
      yield;
    }
    return outcome;
  } finally {
    unwatch?.();
    search.release();
  }
}
