import { BestFirstSearch, type Estimate, type SearchSpace } from '../../search/best-first.js';
import { NONE } from '../../search/bucket-queue.js';
import { allowing, isCheaper, precisionLimit } from '../../search/costs.js';
import type { SearchOrder } from '../../search/order.js';
import type { SearchState, StatePool } from '../../search/search-state.js';
import type { Successors } from '../../search/successors.js';
import { EVERY_WAY, NO_DIRECTION, STEP_X, STEP_Y } from '../map/directions.js';
import { IRREGULAR } from '../movement/move-masks.js';
import { Route } from '../paths/route.js';
import type { Budget } from '../query/budget.js';
import { chosenEstimate, isAdmissible } from '../heuristics/chosen.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import { cheapestDirection, directionOfStep, listSteps } from './successors.js';
import { Headings } from './headings.js';
import {
  affectedBy,
  arrival,
  failure,
  type Outcome,
  type SearchTask,
  type Search,
} from './task.js';

/**
 * After a step in each direction: the steps to cells that are not next to the one just left. On open
 * ground, that one has offered its own neighbours a way that is no dearer.
 */
const ONWARD = /* @__PURE__ */ STEP_X.map((lastX, last) =>
  STEP_X.reduce((onward, stepX, direction) => {
    const isFar = Math.abs(lastX + stepX) > 1 || Math.abs(STEP_Y[last] + STEP_Y[direction]) > 1;
    return onward | (Number(isFar) << direction);
  }, 0),
);

/** What a {@link TextbookSearch} does besides finding a path. */
export interface TextbookOptions {
  /** Whether a search that does not arrive gives the path to where it came closest. */
  closest: boolean;
  /** Told of each node that is opened or, if it was known, given a better parent. */
  onOpen?: (node: number, wasKnown: boolean) => void;
}

/**
 * The textbook's search on a grid, with every option. A node is a position; with a turn cost, a
 * position and a heading.
 */
export class TextbookSearch implements Search, SearchSpace {
  readonly search: BestFirstSearch;
  /** H, by position. */
  readonly estimate: Estimate;
  private readonly task: SearchTask;
  private readonly policy: ExpansionPolicy;
  private readonly pool: StatePool;
  private readonly order: SearchOrder;
  /** The state with a node for each position. */
  private readonly positions: SearchState;
  private readonly headings: Headings | undefined;
  private readonly seeksClosest: boolean;
  /** Whether a node is a square whose parent has offered all its steps. */
  private trustsParents: boolean;
  /** Whether an edit has put nodes back in the open list, behind their turn. */
  private isOutOfOrder = false;
  /** The node at which the cheapest path so far ends, with its goal's own cost. */
  private bestEnd = NONE;
  private hasRefusedEnd = false;
  private closestNode = NONE;
  private closestRemoteness = Infinity;

  constructor(task: SearchTask, pool: StatePool, { closest, onOpen }: TextbookOptions) {
    const { policy, goals, heuristic, starts, turnCost, maxCost, maxExpanded } = task;
    const { movement } = policy;
    const { algorithm, heuristicWeight, straight, diagonal } = movement.settings;
    const order = algorithm === 'auto' || algorithm === 'jps' ? 'astar' : algorithm;
    const isGuided = order === 'astar' || order === 'greedy';
    const estimate = isGuided ? chosenEstimate(movement, goals, heuristic) : (): number => 0;
    this.task = task;
    this.policy = policy;
    this.pool = pool;
    this.order = order;
    this.estimate = estimate;
    this.seeksClosest = closest;
    this.positions = pool.borrow(movement.lattice.cellCount);
    const headings = (this.headings = turnCost > 0 ? new Headings(this.positions) : undefined);
    const isConsistent = typeof movement.settings.heuristic !== 'function' && !heuristic.bound;
    this.trustsParents =
      isConsistent && policy.isBare && movement.lattice.isSquare && diagonal < 2 * straight;
    this.search = new BestFirstSearch(this, headings ? pool.borrow(0) : this.positions, {
      order,
      estimate: headings ? (node) => estimate(headings.positionOf(node)) : estimate,
      isAdmissible: order !== 'astar' || isAdmissible(movement),
      reopens: !isConsistent && heuristicWeight <= 1,
      isExhaustive: closest,
      // A path that stops short pays no goal's cost.
      maxCost: closest ? maxCost + Math.max(goals.leastCost, 0) : maxCost,
      maxExpanded,
      typicalStep: movement.cheapestStep,
      onOpen,
    });
    for (const start of starts) this.search.startAt(this.nodeFor(start, NO_DIRECTION, 0));
  }

  run(budget: Budget): Outcome | undefined {
    const { search } = this;
    const before = search.expanded;
    let ending = search.run(budget.expansions);
    const { expanded } = search;
    budget.expansions -= expanded - before;
    if (ending === undefined) return undefined;
    if (ending !== 'max-expanded' && this.bestEnd !== NONE) ending = 'found';
    else if (ending === 'unreachable' && this.hasRefusedEnd) ending = 'max-cost';
    const end = ending === 'found' ? this.bestEnd : this.closestNode;
    if (ending !== 'found' && end === NONE) return failure(ending, expanded);
    const countsSteps =
      this.order === 'bfs' && !this.isOutOfOrder && this.policy.movement.hasOneStepCost;
    const isOptimal =
      search.isOptimal(end) ||
      (countsSteps && !this.headings && !this.policy.extraCost && !this.task.goals.hasEndCosts);
    const outcome = arrival(this.trace(end), search.costOf(end), isOptimal, expanded);
    if (ending === 'found') return outcome;
    return { ...outcome, reason: ending, optimal: isOptimal && ending !== 'max-expanded' };
  }

  repair(positions: readonly number[]): boolean {
    for (const cell of affectedBy(this.policy.movement, positions)) {
      if (!this.positions.has(cell)) continue;
      this.trustsParents = false;
      this.isOutOfOrder = true;
      for (const node of this.headings?.nodesAt(cell) ?? [cell]) this.search.reopen(node);
    }
    return true;
  }

  release(): void {
    if (this.headings) this.pool.giveBack(this.search.state);
    this.pool.giveBack(this.positions);
  }

  positionOf(node: number): number {
    return this.headings === undefined ? node : this.headings.positionOf(node);
  }

  isGoal(node: number): boolean {
    const { goals, onExpand } = this.task;
    const position = this.positionOf(node);
    onExpand?.(position);
    if (this.seeksClosest) this.noteIfClosest(node, position);
    if (goals.accepts(position)) this.noteEnd(node, position);
    if (this.bestEnd === NONE || !goals.hasEndCosts) return this.bestEnd !== NONE;
    return this.leadOverBest(node, this.estimate(position)) >= 0;
  }

  expand(node: number, successors: Successors): void {
    const { policy, headings } = this;
    if (headings !== undefined) return this.expandHeading(headings, node, successors);
    const { movement } = policy;
    const parent = this.trustsParents ? this.positions.parents[node] : NONE;
    const isAllOpen =
      parent !== NONE && (movement.masks[parent] & (IRREGULAR | EVERY_WAY)) === EVERY_WAY;
    listSteps(
      policy,
      node,
      isAllOpen ? ONWARD[directionOfStep(movement.lattice, parent, node)] : EVERY_WAY,
      false,
      successors,
    );
  }

  private expandHeading(headings: Headings, node: number, successors: Successors): void {
    const { search } = this;
    const { turnCost } = this.task;
    const position = headings.positionOf(node);
    const heading = headings.headingOf(node);
    const before = search.costOf(node);
    // To turn, the cheapest way to a position does as well as any. The others can only go straight on.
    const isOutdone =
      heading !== NO_DIRECTION &&
      search.isOptimal(node) &&
      this.isSurelyCheaper(headings.leastCostAt(position), before);
    listSteps(this.policy, position, isOutdone ? 1 << heading : EVERY_WAY, false, successors);
    // Each step to a position gives way to one to a node there.
    const { count, ends, costs, labels } = successors;
    successors.count = 0;
    for (let step = 0; step < count; step++) {
      const direction = labels[step];
      const isTurn =
        heading !== direction && heading !== NO_DIRECTION && direction !== NO_DIRECTION;
      const total = before + costs[step] + (isTurn ? turnCost : 0);
      // No heading is worth more than one turn.
      if (this.isSurelyCheaper(headings.leastCostAt(ends[step]) + turnCost, total)) continue;
      successors.add(this.nodeFor(ends[step], direction, total), costs[step], direction);
      if (isTurn) successors.surcharge(successors.count - 1, turnCost);
    }
  }

  /** Compares costs that are each one number, which cannot hold the steps past a very dear one. */
  private isSurelyCheaper(cost: number, other: number): boolean {
    return isCheaper(cost, other) && cost <= precisionLimit(this.policy.movement.cheapestStep);
  }

  private nodeFor(position: number, heading: number, cost: number): number {
    if (this.headings === undefined) return position;
    const node = this.headings.meet(position, heading, cost);
    this.search.state.reserve(node);
    return node;
  }

  private noteEnd(node: number, position: number): void {
    const endCost = this.task.goals.endCostAt(position);
    if (this.search.costOf(node) + endCost > allowing(this.task.maxCost)) this.hasRefusedEnd = true;
    else if (this.bestEnd === NONE || this.leadOverBest(node, endCost) < 0) this.bestEnd = node;
  }

  /** How much more than the best path one costs that pays `toCome` after `node`. */
  private leadOverBest(node: number, toCome: number): number {
    const endCost = this.task.goals.endCostAt(this.positionOf(this.bestEnd));
    return this.search.costOf(node) - this.search.costOf(this.bestEnd) + (toCome - endCost);
  }

  private noteIfClosest(node: number, position: number): void {
    const { search, closestNode } = this;
    if (search.costOf(node) > allowing(this.task.maxCost + this.task.goals.leastCost)) return;
    const remoteness = this.task.goals.remoteness(position, this.closestRemoteness);
    const isAsClose = remoteness === this.closestRemoteness && closestNode !== NONE;
    const isCloser = isAsClose
      ? search.isCheaper(node, closestNode)
      : remoteness < this.closestRemoteness;
    if (!isCloser) return;
    this.closestRemoteness = remoteness;
    this.closestNode = node;
  }

  private trace(end: number): Route {
    const { parents } = this.search.state;
    const route = new Route(this.positionOf(end));
    for (let node = end; parents[node] !== NONE; node = parents[node]) {
      const to = route.start;
      route.start = this.positionOf(parents[node]);
      const direction =
        this.headings?.headingOf(node) ?? cheapestDirection(this.policy, route.start, to, false);
      if (direction === NO_DIRECTION) route.prependLink(to);
      else route.prependSteps(direction, 1);
    }
    return route;
  }
}
