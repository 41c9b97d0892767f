import { NONE } from '../../search/bucket-queue.js';
import { allowing, isCheaper, roundingOf } from '../../search/costs.js';
import type { SearchState, StatePool } from '../../search/search-state.js';
import type { Route } from '../paths/route.js';
import type { Budget } from '../query/budget.js';
import { AT_START } from './origin.js';
import { arrival, failure, type Outcome, type Search, type SearchTask } from './task.js';

/**
 * A* on a bucket queue. Nodes leave the queue only roughly in order, so it stays exact by two rules:
 * it opens a closed node again when it finds a cheaper way there, and it ends only when no waiting
 * node could beat the best path so far. The state's `parents` hold origins.
 */
export abstract class BucketedAStar implements Search {
  protected readonly task: SearchTask;
  protected readonly state: SearchState;
  protected expanded = 0;
  /** A node is worth expanding only if its F is below this. */
  protected bound = NaN;
  /** The node at which the best path so far ends. */
  protected bestEnd: number = NONE;
  /** A way that is cheaper by less than this is not worth having. */
  protected slack = 0;
  private bestCost = Infinity;
  private hasPruned = false;
  /** Whether nodes have gone into the queue behind their turn. */
  private isOutOfOrder: boolean;
  private readonly pool: StatePool;

  /** Wider buckets expand more nodes twice. `bucketWidth` is a share of the cheapest step. */
  constructor(task: SearchTask, pool: StatePool, nodeCount: number, bucketWidth: number) {
    const { heuristic, starts } = task;
    this.task = task;
    this.pool = pool;
    this.state = pool.borrow(nodeCount);
    this.bound = allowing(task.maxCost) + Number.MIN_VALUE;
    this.state.reset();
    this.state.queue.reset(heuristic.atCell(starts[0]), bucketWidth * heuristic.distance.step);
    // A second start may have a lower key than the queue begins with.
    this.isOutOfOrder = starts.length > 1;
  }

  run(budget: Budget): Outcome | undefined {
    const { maxExpanded, heuristic } = this.task;
    const before = this.expanded;
    const limit = Math.min(before + budget.expansions, maxExpanded, 2 ** 30) | 0;
    const hasEnded = this.expandUpTo(limit, budget);
    const { expanded, bestEnd } = this;
    budget.expansions -= expanded - before;
    if (!hasEnded) return expanded < maxExpanded ? undefined : failure('max-expanded', expanded);
    if (bestEnd === NONE) return failure(this.hasPruned ? 'max-cost' : 'unreachable', expanded);
    const isTaut = heuristic.distance.bias > 0 && this.slack === 0;
    return arrival(this.trace(bestEnd), this.bestCost, true, expanded, isTaut);
  }

  release(): void {
    this.pool.giveBack(this.state);
  }

  abstract repair(positions: readonly number[]): boolean;

  /** Expands nodes until `limit` have been in all, or it pauses. Says whether the search has ended. */
  protected abstract expandUpTo(limit: number, budget: Budget): boolean;

  /** The route by the node that arrived. */
  protected abstract trace(end: number): Route;

  /** H, by node. */
  protected abstract estimateAt(node: number): number;

  /** Opens `node` if this way to it is the cheapest so far. */
  protected offer(node: number, cost: number, origin: number = AT_START): void {
    const { state } = this;
    state.reserve(node);
    if (!isCheaper(cost, state.has(node) ? state.costs[node] : Infinity)) return;
    state.record(node, cost, origin);
    const key = cost + this.estimateAt(node);
    if (!this.rulesOut(key)) state.queue.push(node, key);
  }

  /** Puts a known node back in the queue, at the cost that it has. */
  protected reopen(node: number): void {
    const { state } = this;
    this.isOutOfOrder = true;
    state.marks[node] = state.open;
    state.queue.push(node, state.costs[node] + this.estimateAt(node));
  }

  /** Whether the bound rules out a path that costs this much. */
  protected rulesOut(cost: number): boolean {
    return cost >= this.bound && (this.hasPruned = true);
  }

  /** Whether the bound rules out every node that waits. */
  protected get isOver(): boolean {
    return this.state.queue.heightOf(this.bound) <= 0 && !this.isOutOfOrder;
  }

  /** Notes a path by `node` to `endCell`, and says so, unless the bound rules it out. */
  protected arrive(node: number, endCell: number, cost: number): boolean {
    const { goals, policy } = this.task;
    const total = cost + goals.endCostAt(endCell);
    if (this.rulesOut(total)) return false;
    this.bestEnd = node;
    this.bestCost = cost;
    // A weight lets the path pass for a cheaper one.
    this.bound =
      (total - roundingOf(total) - this.slack) / policy.movement.settings.heuristicWeight;
    return true;
  }
}
