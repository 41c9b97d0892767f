// Chooses the strategy for a problem, and runs it.

import { allowing, precisionLimit } from '../../search/costs.js';
import { WendwayError } from '../../search/errors.js';
import type { Movement } from '../movement/movement.js';
import type { Navigator } from '../navigator.js';
import { walkedCost } from '../paths/route-cost.js';
import type { Budget, Pausable } from '../query/budget.js';
import { Heuristic } from '../query/heuristic.js';
import { Ruler } from '../query/ruler.js';
import { BucketSearch } from '../strategies/bucket-search.js';
import { GeneralSearch } from '../strategies/general-search.js';
import { JumpSearch } from '../strategies/jump/jump-search.js';
import { NO_ZONES } from '../strategies/jump/scanner.js';
import { Obstacles } from '../strategies/obstacles.js';
import type { Outcome, Problem, Search } from '../strategies/strategy.js';
import { TurningSearch } from '../strategies/turning-search.js';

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
 * The cheapest route for a problem, by the fastest search that serves it. `patience` is a further
 * limit on the nodes of a search, but not on those of an index, so it never changes which route is found.
 */
export function* solve(
  navigator: Navigator,
  problem: Problem,
  budget: Budget,
  patience = Infinity,
): Pausable<Outcome> {
  const { movement, index } = navigator;
  const { steps, turnCost } = problem;
  const maxExpanded = Math.min(problem.maxExpanded, patience);
  if (!isAccelerated(movement) || (turnCost > 0 && budget.mustAbsorb)) {
    return yield* solveByTextbook(navigator, problem, budget);
  }
  const obstacles = steps.isBare ? undefined : new Obstacles(steps);
  let outcome = turnCost > 0 ? undefined : passing(index?.answer(problem), obstacles);
  if (outcome) budget.expansions--;
  else index?.guide(problem, budget);

  // Jumps heed only the obstacles of the query that an earlier round's route has met.
  let jumps = isWorthJumping(problem) && !budget.mustAbsorb;
  for (let expanded = 0; outcome === undefined;) {
    jumps &&= !obstacles?.areTooMany;
    const heeded = jumps && obstacles ? obstacles.steps : steps;
    const round = { ...problem, steps: heeded, maxExpanded: maxExpanded - expanded };
    const search = jumps
      ? byJumps(navigator, round, budget, obstacles)
      : cellByCell(navigator, round, budget);
    const found = yield* drive(navigator, search, round, budget);
    expanded += found.expanded;
    found.expanded = expanded;
    outcome = jumps ? passing(found, obstacles) : found;
  }
  if (!outcome.route || outcome.cost <= precisionLimit(movement.cheapestStep)) return outcome;
  const rest = { ...problem, maxExpanded: problem.maxExpanded - outcome.expanded };
  return counting(outcome, yield* solveByTextbook(navigator, rest, budget));
}

/** The same by the textbook's search, which can also give the way to where it came closest. */
export function solveByTextbook(
  navigator: Navigator,
  problem: Problem,
  budget: Budget,
  closest = false,
): Pausable<Outcome> {
  return drive(navigator, new GeneralSearch(problem, navigator.pool, { closest }), problem, budget);
}

/** An outcome, with the nodes of an earlier search counted in. */
export function counting(earlier: Outcome, outcome: Outcome): Outcome {
  return { ...outcome, expanded: earlier.expanded + outcome.expanded };
}

function isWorthJumping({ steps, goals, turnCost }: Problem): boolean {
  const { lattice, settings, irregularCount, isCanonical, gait } = steps.movement;
  const takesEveryStep = steps.extraCost === undefined || gait.directions === settings.directions;
  if (turnCost > 0 || !isCanonical || !takesEveryStep || goals.within === Infinity) return false;
  return (
    settings.algorithm === 'jps' ||
    (lattice.cellCount > TINY_MAP &&
      Math.min(lattice.width, lattice.height) >= NARROW_MAP &&
      irregularCount < lattice.cellCount * MOST_IRREGULAR)
  );
}

function byJumps(
  navigator: Navigator,
  problem: Problem,
  budget: Budget,
  obstacles: Obstacles | undefined,
): Search {
  const biased = withDearerDiagonals(problem, budget);
  return new JumpSearch(biased, navigator.pool, navigator.jumpGraph, obstacles?.zones ?? NO_ZONES);
}

function cellByCell(navigator: Navigator, problem: Problem, budget: Budget): Search {
  const guided = withLeastToll(navigator, problem, budget);
  return problem.turnCost > 0
    ? new TurningSearch(guided, navigator.pool)
    : new BucketSearch(guided, navigator.pool, !budget.mustAbsorb);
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
 * Where every step costs the same: the problem with diagonals a little dearer, so that jumps take no
 * needless ones. On any path, that adds less than half a step in all, so the cheapest still wins.
 */
function withDearerDiagonals(problem: Problem, budget: Budget): Problem {
  const { movement, extraCost } = problem.steps;
  if (!movement.hasCheapDiagonals || !movement.hasOneStepCost || extraCost) return problem;
  budget.watch(() => movement.hasOneStepCost);
  const { lattice, prices, cheapestStep } = movement;
  const ruler = new Ruler(movement, prices.cheapest, 0, cheapestStep / (2 * lattice.cellCount));
  const heuristic = new Heuristic(lattice, ruler, problem.goals, undefined);
  heuristic.floor = problem.heuristic.floor;
  const maxCost = (Math.floor(allowing(problem.maxCost) / cheapestStep) + 0.5) * cheapestStep;
  return { ...problem, heuristic, maxCost };
}

/** For an array of extra costs that is nowhere 0: the problem with a heuristic that knows so. */
function withLeastToll(navigator: Navigator, problem: Problem, budget: Budget): Problem {
  const { steps, starts, goals, heuristic } = problem;
  const { movement, extraCost } = steps;
  const { lattice } = movement;
  if (typeof extraCost !== 'object') return problem;
  const { x, y } = lattice.axesOf(starts[0]);
  const stepsToGo = heuristic.overOpenGround(x, y) / heuristic.ruler.step;
  if (stepsToGo ** 2 < lattice.cellCount * FAR_SHARE ** 2) return problem;
  let least = Infinity;
  for (let cell = 0; cell < extraCost.length && least > 0; cell++) {
    if (extraCost[cell] < least && movement.isOpen(cell)) least = extraCost[cell];
  }
  if (!(least > 0 && least < Infinity)) return problem;
  budget.watch((position) => extraCost[position] >= least || !movement.isOpen(position));
  const ruler = new Ruler(movement, movement.prices.cheapest, least);
  const tolled = new Heuristic(lattice, ruler, goals, navigator.hubs);
  tolled.floor = heuristic.floor;
  return { ...problem, heuristic: tolled };
}

/** Runs a search to its end, pausing as the budget says, and frees its memory. */
function* drive(
  navigator: Navigator,
  search: Search,
  problem: Problem,
  budget: Budget,
): Pausable<Outcome> {
  navigator.lastSearch = search;
  let unwatch: (() => void) | undefined;
  const { version } = navigator.changes;
  try {
    let outcome = search.run(budget);
    if (outcome !== undefined) return outcome;
    unwatch = budget.watch((position) => search.absorb(position));
    do yield;
    while ((outcome = search.run(budget)) === undefined);
    const { route, cost } = outcome;
    const walked = route ? walkedCost(problem.steps, route, problem.turnCost) : cost;
    const wasEdited = navigator.changes.version !== version;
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
