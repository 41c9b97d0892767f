import { NONE } from './bucket-queue.js';
import { allowing, dwarfedOf, gapBetween, precisionLimit, sumWithout } from './costs.js';
import { ONE_BUCKET } from './exact-queue.js';
import { type KeyShares, type SearchOrder, sharesOf } from './order.js';
import type { Reason } from './result.js';
import type { SearchState } from './search-state.js';
import type { Successors } from './successors.js';

/** Numbered nodes, the steps between them, and where a search may end. */
export interface SearchSpace {
  /** Adds each step out of `node` to an empty list. The state must have room for its end. */
  expand(node: number, successors: Successors): void;
  /** Asked once of each node as it is taken from the open list. */
  isGoal(node: number): boolean;
}

/** H: the cost still to come from a node, 0 or more. `Infinity` rules the node out. */
export type Estimate = (node: number) => number;

/** How a {@link BestFirstSearch} goes about it. */
export interface BestFirstOptions {
  order: SearchOrder;
  /** For `'astar'` and `'greedy'`. 0 by default. */
  estimate?: Estimate;
  /** Whether the estimate is known never to be too high. True by default. */
  isAdmissible?: boolean;
  /** Whether a closed node may be given a better parent, as an inconsistent estimate needs. */
  reopens?: boolean;
  maxCost?: number;
  /** Whether to open nodes within `maxCost` from which no goal can be reached within it. */
  isExhaustive?: boolean;
  maxExpanded?: number;
  /** Where most steps cost at least this, the open list can sort by buckets. */
  typicalStep?: number;
  /** Told of each node that is opened or, if it was known, given a better parent. */
  onOpen?: (node: number, wasKnown: boolean) => void;
}

/** How a search ended: at a goal, which is then `current`, or for a reason. */
export type Ending = 'found' | Reason;

/** Narrow buckets leave the open list little to sort. */
const BUCKETS_PER_STEP = 32;

/** Higher than any mark. */
const NEVER_SETTLED = 0x1_0000;

const NO_ESTIMATE: Estimate = () => 0;

/**
 * The textbook's A* and its relatives, over any {@link SearchSpace}. It can pause.
 *
 * A double cannot add 1 to 1e20, so a cost is kept in two parts. Steps that the rest of the path
 * dwarfs are summed apart, in the fine part, and so still decide between paths that share their
 * dear steps. With ordinary costs that part is 0, and takes no memory.
 */
export class BestFirstSearch {
  readonly state: SearchState;
  /** The node last taken from the open list. */
  current: number = NONE;
  expanded = 0;
  private readonly space: SearchSpace;
  private readonly shares: KeyShares;
  private readonly estimate: Estimate;
  private readonly onOpen: BestFirstOptions['onOpen'];
  private readonly hasTrueKeys: boolean;
  /** 1 if a node's estimate counts against `maxCost`, else 0. */
  private readonly prunesByKey: number;
  private readonly maxCost: number = NaN;
  private readonly maxExpanded: number = NaN;
  /** A node with this mark or a higher one gets no better parent. */
  private settledMark: number;
  /** `Infinity` for as long as no cost has a fine part. */
  private smallestFineStep = Infinity;
  private turn = 0;
  private hasPassedMaxCost = false;

  /** Resets `state`. Then `startAt` is due. */
  constructor(space: SearchSpace, state: SearchState, options: BestFirstOptions) {
    const { order, estimate, isAdmissible = true, typicalStep } = options;
    const shares = sharesOf(order);
    this.space = space;
    this.state = state;
    this.shares = shares;
    this.estimate = shares.estimate && estimate ? estimate : NO_ESTIMATE;
    this.onOpen = options.onOpen;
    this.hasTrueKeys = shares.cost === 1 && (isAdmissible || this.estimate === NO_ESTIMATE);
    this.prunesByKey = Number(this.hasTrueKeys && !options.isExhaustive);
    this.maxCost = allowing(options.maxCost ?? Infinity);
    this.maxExpanded = options.maxExpanded ?? Infinity;
    state.reset();
    this.settledMark = options.reopens ? NEVER_SETTLED : state.closed;
    if (shares.cost === 0) this.settledMark = state.open;
    state.queue.reset(0, shares.cost && typicalStep ? typicalStep / BUCKETS_PER_STEP : ONE_BUCKET);
  }

  /** Opens a node with no parent. A search may have several, all given before it runs. */
  startAt(node: number, cost = 0): void {
    if (this.state.has(node) && cost >= this.costOf(node)) return;
    this.state.record(node, cost, NONE);
    this.state.recordFine(node, 0);
    this.open(node, false);
  }

  /** Takes up to `count` more nodes from the open list. Says how the search ended, once it has. */
  run(count: number): Ending | undefined {
    const { state, space } = this;
    for (let taken = 0; taken < count; taken++) {
      const node = state.queue.takeFirst(state.marks, state.closed);
      if (node === NONE) return this.hasPassedMaxCost ? 'max-cost' : 'unreachable';
      if (this.expanded >= this.maxExpanded) return 'max-expanded';
      this.expanded++;
      this.current = node;
      state.marks[node] = state.closed;
      if (space.isGoal(node)) return 'found';
      state.successors.count = 0;
      space.expand(node, state.successors);
      this.relax(node);
    }
    return undefined;
  }

  /** Puts a closed node back in the open list, because the steps out of it have changed. */
  reopen(node: number): void {
    const { state } = this;
    if (this.shares.cost === 1) this.settledMark = NEVER_SETTLED;
    if (state.marks[node] !== state.closed) return;
    state.marks[node] = state.open;
    this.open(node, true);
  }

  /** G: the cost of the best path so far to a node that has been opened. */
  costOf(node: number): number {
    return this.state.costs[node] + this.state.fineOf(node);
  }

  /** Whether the best path so far to one node is cheaper than that to another. */
  isCheaper(one: number, other: number): boolean {
    const { state } = this;
    const gap = gapBetween(state.costs[one], state.costs[other]);
    return gap + gapBetween(state.fineOf(one), state.fineOf(other)) < 0;
  }

  /**
   * Whether no path to a closed node is cheaper. That takes an order that goes by cost, a true
   * estimate, and steps of no more sizes than the two parts of a cost can tell apart.
   */
  isOptimal(node: number): boolean {
    return this.hasTrueKeys && this.state.fineOf(node) <= precisionLimit(this.smallestFineStep);
  }

  /** Gives each successor of `parent` the way through it, if that is the best so far. */
  private relax(parent: number): void {
    const { state, settledMark } = this;
    const { marks, costs, open, successors } = state;
    const before = costs[parent];
    for (let step = 0; step < successors.count; step++) {
      const node = successors.ends[step];
      if (marks[node] >= settledMark) continue;
      const wasKnown = marks[node] >= open;
      const stepCost = successors.costs[step];
      if (wasKnown && before + stepCost >= costs[node] && this.smallestFineStep === Infinity)
        continue;
      const dwarfed = dwarfedOf(before, stepCost);
      const cost = sumWithout(dwarfed, before, stepCost);
      let gap = wasKnown ? gapBetween(cost, costs[node]) : -Infinity;
      let fine = dwarfed + successors.fineCosts[step];
      if (fine !== 0) this.smallestFineStep = Math.min(this.smallestFineStep, Math.abs(fine));
      if (this.smallestFineStep < Infinity) {
        fine += state.fineOf(parent);
        gap += gapBetween(fine, state.fineOf(node));
      }
      if (gap >= 0) continue;
      state.record(node, cost, parent);
      state.recordFine(node, fine);
      this.open(node, wasKnown);
    }
  }

  /** Puts a node that has its cost in the open list, or forgets it if its estimate rules it out. */
  private open(node: number, wasKnown: boolean): void {
    const { state, shares } = this;
    const cost = state.costs[node];
    const fine = state.fineOf(node);
    const estimate = this.estimate(node);
    if (estimate === Infinity || cost + fine + this.prunesByKey * estimate > this.maxCost) {
      this.hasPassedMaxCost ||= estimate < Infinity;
      if (!wasKnown) state.marks[node] = 0;
      return;
    }
    const goesByCost = shares.cost === 1;
    const dwarfed = goesByCost ? dwarfedOf(cost, estimate) : 0;
    const key = goesByCost
      ? sumWithout(dwarfed, cost, estimate)
      : estimate + shares.turn * this.turn++;
    state.queue.insert(node, key, goesByCost ? fine + dwarfed : 0, goesByCost ? -estimate : cost);
    this.onOpen?.(node, wasKnown);
  }
}
