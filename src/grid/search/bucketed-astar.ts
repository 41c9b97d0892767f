import { NONE } from '../../search/bucket-queue.js';
import { allowing, isCheaper, roundingOf } from '../../search/costs.js';
import type { SearchState, StatePool } from '../../search/search-state.js';
import { NO_DIRECTION } from '../map/directions.js';
import type { Route } from '../paths/route.js';
import type { Budget } from '../query/budget.js';
import { arrival, failure, type Outcome, type SearchTask } from './task.js';

/** A biased search may open this many nodes again, and this share of those that it has expanded. */
const FREE_REOPENINGS = 256;
const REOPENING_SHARE = 0.4;

/** Added to the direction of a single step that wraps round the map. */
const OVER_SEAM = 16;

/** How a search came to a node, as one number: from which node, and in which direction. */
export function packOrigin(parent: number, direction: number): number {
  return (parent << 5) | direction;
}

/** The same, for a single step that wraps round the map. */
export function packOverSeam(parent: number, direction: number): number {
  return packOrigin(parent, direction) | OVER_SEAM;
}

/** The node that a search came from; `NONE` at a start. */
export function parentIn(origin: number): number {
  return origin >> 5;
}

/** The direction of the last step; `NO_DIRECTION` at a start and after a link. */
export function arrivalIn(origin: number): number {
  return origin & 15;
}

/** Whether the search came by a single step that wraps round the map. */
export function isOverSeamIn(origin: number): boolean {
  return (origin & OVER_SEAM) !== 0;
}

/** What a search on a {@link BucketedAStar} does by itself. */
export interface Expander {
  /** Expands nodes until `limit` have been in all, or it pauses. Returns whether the search has ended. */
  expandUpTo(limit: number, budget: Budget): boolean;
  /** The route by the node that arrived. */
  trace(end: number): Route;
}

/**
 * The books of an A* on a bucket queue. Nodes leave the queue only roughly in order, so such a
 * search stays exact by two rules: it opens a closed node again when it finds a cheaper way there,
 * and it ends only when no waiting node could beat the best path so far.
 *
 * The state's `parents` hold origins.
 */
export class BucketedAStar {
  readonly state: SearchState;
  /** A node is worth expanding only if its F is below this. */
  bound = NaN;
  expanded = 0;
  /** Whether nodes have gone back into the queue behind their turn. */
  isOutOfOrder = false;
  /** A way that is cheaper by less than this is not worth having. See `noteReopening`. */
  slack = 0;
  private reopenings = 0;
  private readonly pool: StatePool;
  private readonly task: SearchTask;
  private hasPruned = false;
  private bestCost = Infinity;
  private bestEnd = NONE;

  /** Wider buckets expand more nodes twice. `bucketWidth` is a share of the cheapest step. */
  constructor(task: SearchTask, pool: StatePool, nodeCount: number, bucketWidth: number) {
    const { heuristic, policy, starts } = task;
    this.task = task;
    this.pool = pool;
    this.state = pool.borrow(nodeCount);
    this.bound = allowing(task.maxCost) + Number.MIN_VALUE;
    const { x, y } = policy.movement.lattice.axesOf(starts[0]);
    this.state.reset();
    this.state.queue.reset(heuristic.at(x, y), bucketWidth * heuristic.distance.step);
    // A second start may have a lower key than the queue begins with.
    this.isOutOfOrder = starts.length > 1;
  }

  /** Opens `node` if this way to it is the cheapest so far. A start has no origin. */
  offer(
    node: number,
    cost: number,
    estimate: number,
    origin = packOrigin(NONE, NO_DIRECTION),
  ): void {
    const { state } = this;
    state.reserve(node);
    if (!isCheaper(cost, state.has(node) ? state.costs[node] : Infinity)) return;
    state.record(node, cost, origin);
    state.queue.push(node, cost + estimate);
  }

  /** See `Search.run`. */
  run(expander: Expander, budget: Budget): Outcome | undefined {
    const { maxExpanded } = this.task;
    const before = this.expanded;
    const hasEnded = expander.expandUpTo(
      Math.min(before + budget.expansions, maxExpanded, 2 ** 30) | 0,
      budget,
    );
    const { expanded, bestEnd } = this;
    budget.expansions -= expanded - before;
    if (!hasEnded) return expanded < maxExpanded ? undefined : failure('max-expanded', expanded);
    if (bestEnd === NONE) return failure(this.hasPruned ? 'max-cost' : 'unreachable', expanded);
    const isTaut = this.task.heuristic.distance.isBiased && this.slack === 0;
    return arrival(expander.trace(bestEnd), this.bestCost, true, expanded, isTaut);
  }

  /** Whether the bound rules out a path that costs this much. */
  rulesOut(cost: number): boolean {
    return cost >= this.bound && (this.hasPruned = true);
  }

  /** Whether the bound rules out every node that waits. */
  get isOver(): boolean {
    return this.state.queue.heightOf(this.bound) <= 0 && !this.isOutOfOrder;
  }

  /** Notes a path whose cost is below the bound. A weight lets it pass for a cheaper one. */
  arrive(end: number, cost: number): void {
    this.bestEnd = end;
    this.bestCost = cost;
    const weight = this.task.policy.movement.settings.heuristicWeight;
    this.bound = (cost - roundingOf(cost) - this.slack) / weight;
  }

  /**
   * Notes that a biased search has opened a closed node again. Among scattered walls it can do little
   * else, so it then gives up breaking ties. The bias of a whole path is under half a step.
   */
  noteReopening(): void {
    const { distance } = this.task.heuristic;
    if (++this.reopenings < FREE_REOPENINGS + this.expanded * REOPENING_SHARE) return;
    this.slack = distance.step / 2;
    if (this.bestEnd !== NONE) this.arrive(this.bestEnd, this.bestCost);
  }

  release(): void {
    this.pool.giveBack(this.state);
  }
}
