import { grown } from '../../search/arrays.js';
import { BestFirstSearch } from '../../search/best-first.js';
import { BucketQueue, NONE } from '../../search/bucket-queue.js';
import { allowing, isCheaper, lostFrom, precisionLimit } from '../../search/costs.js';
import { SearchState } from '../../search/search-state.js';
import type { Successors } from '../../search/successors.js';
import { EVERY_WAY, lowestBit, NO_DIRECTION, opposite, STEP_X } from '../map/directions.js';
import { IRREGULAR, LINKED, offsetsStart } from '../movement/move-masks.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import { type Root, ShortestPathTree } from './shortest-path-tree.js';
import { cheapestDirection, listSteps } from './successors.js';

/** What a tree is grown from, and how far. */
export interface TreeTask {
  readonly policy: ExpansionPolicy;
  /** Open positions. */
  readonly roots: readonly Root[];
  readonly maxCost: number;
  /** Whether its paths lead to the roots, rather than from them. */
  readonly isBackward: boolean;
  /** Whether the tree must be sparse, however much of the map it may reach. */
  readonly isSparse: boolean;
}

/** A tree that may reach this share of the map is dense. */
const DENSE_SHARE = 1 / 16;
/** A sparse tree starts with room for at most this many positions, since walls may keep it small. */
const MOST_EXPECTED = 1024;

/** Added to the arrival of a position while it waits in the queue. */
const WAITING = 16;

/** A queue is slow to allocate, so one is kept for whichever search comes next. */
let spareQueue: BucketQueue | undefined;

/** Grows a tree of cheapest paths. Each cost is the sum of its steps, rounded once. */
export function dijkstra(task: TreeTask): ShortestPathTree {
  const queue = spareQueue ?? new BucketQueue();
  spareQueue = undefined;
  const search = new CanonicalDijkstra(task, queue);
  const isWhole = search.run();
  if (search.tree.positions) spareQueue = queue;
  const tree = isWhole ? search.tree : byTextbook(task);
  if (tree.positions) tree.costs = tree.costs.subarray(0, tree.positions.cells.length);
  return tree;
}

/** An empty tree of the right kind. */
function treeFor({ policy, roots, maxCost, isSparse }: TreeTask): ShortestPathTree {
  const { lattice, cheapestStep } = policy.movement;
  let mostCells = 1;
  for (const { cost } of roots) {
    const side = 1 + 2 * Math.floor(Math.max(maxCost - cost, 0) / cheapestStep);
    mostCells += side * side;
  }
  const isDense = !isSparse && mostCells >= lattice.cellCount * DENSE_SHARE;
  return new ShortestPathTree(lattice, isDense ? undefined : Math.min(mostCells, MOST_EXPECTED));
}

/**
 * Dijkstra's search on a bucket queue. Over even ground it follows only canonical paths, and fills in
 * their straight scans without queuing each cell (Sturtevant and Rabin, 2016). A scan runs ahead of
 * the search, so a cheaper way may overwrite it later.
 */
class CanonicalDijkstra {
  readonly tree: ShortestPathTree;
  private readonly task: TreeTask;
  private readonly queue: BucketQueue;
  /** By slot: what rounding has taken from the cost of a position that was queued. */
  private losses: Float32Array;
  /** By slot, where diagonals cost what straight steps do: how many its way has. */
  private diagonals: Int32Array | undefined;

  constructor(task: TreeTask, queue: BucketQueue) {
    const { cheapestStep, hasCheapDiagonals } = task.policy.movement;
    this.task = task;
    this.queue = queue;
    this.tree = treeFor(task);
    this.losses = new Float32Array(this.tree.costs.length);
    this.diagonals = hasCheapDiagonals ? new Int32Array(this.losses.length) : undefined;
    // No step is cheaper than a bucket is wide, so what leaves the queue is in order enough.
    const lowest = task.roots.reduce((least, { cost }) => Math.min(least, cost), Infinity);
    queue.reset(lowest, cheapestStep);
    for (const { position, cost } of task.roots) this.offer(position, cost, 0, NONE);
  }

  /** Returns false if it gave up, at a cost too high for one number to hold the steps after it. */
  run(): boolean {
    const { tree, queue } = this;
    const { policy, isBackward } = this.task;
    const isDense = tree.positions === undefined;
    const { movement, isBare, extraCost } = policy;
    const { masks, ordering, costs: grounds } = movement;
    const { offsets } = movement.lattice;
    const { stepLengths } = movement.settings;
    const maxCost = allowing(this.task.maxCost);
    const limit = precisionLimit(movement.cheapestStep);
    const prunes = isBare && movement.isCanonical;
    const isAsMasks = isBare && !movement.hasEdges;
    const turns = STEP_X.map((_, arrival) => policy.turnsAfter(arrival));
    const directions = prunes ? ordering.directions : EVERY_WAY;
    const scanned = prunes && isDense && !this.diagonals ? ordering.straights : 0;
    let { costs, arrivals } = tree;
    let { losses, diagonals } = this;
    for (let cell = queue.pop(); cell !== NONE; cell = queue.pop()) {
      const here = isDense ? cell : tree.slotOf(cell);
      const arrival = arrivals[here] - WAITING;
      if (arrival < 0) continue;
      arrivals[here] = arrival;
      const cost = costs[here];
      if (Math.abs(cost) > limit) return false;
      const mask = masks[cell];
      const first = offsetsStart(mask);
      const loss = losses[here];
      const groundHere = grounds.at(cell);
      let left = isAsMasks ? mask : isBackward ? policy.into(cell) : policy.from(cell);
      left &= directions;
      if (arrival !== NO_DIRECTION) {
        left &=
          prunes && (mask & IRREGULAR) === 0
            ? ordering.successors(arrival, mask, masks[cell + offsets[first + opposite(arrival)]])
            : turns[arrival];
      }
      for (; left !== 0; left &= left - 1) {
        const direction = lowestBit(left);
        let next = cell + offsets[first + direction];
        let stepCost = stepLengths[direction] * (isBackward ? groundHere : grounds.at(next));
        if (extraCost) stepCost += isBackward ? policy.extra(next, cell) : policy.extra(cell, next);
        if (isDense && !diagonals && cost + stepCost >= costs[next]) continue;
        for (let sum = cost, lost = loss, maskBefore = mask; ;) {
          lost += lostFrom(sum + stepCost, sum, stepCost);
          sum += stepCost;
          const total = sum + lost;
          if (!(total <= maxCost)) break;
          let slot = next;
          if (!isDense) {
            slot = this.claim(next);
            ({ costs, arrivals } = tree);
            ({ losses, diagonals } = this);
          }
          if (diagonals) {
            const count = diagonals[here] + (direction >> 2);
            if (!this.isTidier(slot, total, count)) break;
            diagonals[slot] = count;
          } else if (total >= costs[slot] || !isCheaper(total, costs[slot])) break;
          costs[slot] = total;
          const nextMask = masks[next];
          const isPassed =
            (scanned >> direction) & 1 &&
            total <= limit &&
            !ordering.stopsAt(direction, nextMask, maskBefore);
          if (!isPassed) {
            arrivals[slot] = direction + WAITING;
            losses[slot] = lost - (total - sum);
            queue.push(next, total);
            break;
          }
          arrivals[slot] = direction;
          if (((nextMask >> direction) & 1) === 0) break;
          next += offsets[offsetsStart(nextMask) + direction];
          maskBefore = nextMask;
        }
      }
      if (mask & LINKED) {
        this.takeLinks(cell, here);
        ({ costs, arrivals } = tree);
        ({ losses, diagonals } = this);
      }
    }
    return true;
  }

  /** Whether a way is cheaper than the one known, or as cheap with fewer diagonals, so less like a saw. */
  private isTidier(slot: number, cost: number, diagonals: number): boolean {
    const known = this.tree.costs[slot];
    const isWaiting = this.tree.arrivals[slot] >= WAITING;
    const isTie = isWaiting && diagonals < this.diagonals![slot] && !isCheaper(known, cost);
    return isTie || isCheaper(cost, known);
  }

  private takeLinks(cell: number, slot: number): void {
    const { policy, isBackward } = this.task;
    const cost = this.tree.costs[slot];
    for (const [end, price] of policy.linksAt(cell, isBackward)) {
      const linkCost = policy.linkCost(isBackward ? end : cell, isBackward ? cell : end, price);
      const sum = cost + linkCost;
      this.offer(end, sum, this.losses[slot] + lostFrom(sum, cost, linkCost), cell);
    }
  }

  /** Queues a root or the far end of a link, if this is the cheapest way there so far. */
  private offer(position: number, sum: number, lost: number, parent: number): void {
    const { tree } = this;
    const total = sum + lost;
    if (!(total <= allowing(this.task.maxCost)) || !isCheaper(total, tree.costAt(position))) return;
    const slot = this.claim(position);
    tree.costs[slot] = total;
    tree.arrivals[slot] = NO_DIRECTION + WAITING;
    this.losses[slot] = lost - (total - sum);
    this.queue.push(position, total);
    if (parent === NONE) return;
    tree.linkParents.set(position, parent);
    if (this.diagonals) this.diagonals[slot] = this.diagonals[tree.slotOf(parent)];
  }

  private claim(position: number): number {
    const slot = this.tree.claim(position);
    if (slot === this.losses.length) {
      this.losses = grown(this.losses, this.tree.costs.length);
      this.diagonals &&= grown(this.diagonals, this.tree.costs.length);
    }
    return slot;
  }
}

/** The same tree from the textbook's search, which keeps a cost in two parts. Its nodes are slots. */
function byTextbook(task: TreeTask): ShortestPathTree {
  const { policy, roots, maxCost, isBackward } = task;
  const tree = treeFor(task);
  const state = new SearchState();
  const positionOf = (slot: number): number => tree.positions?.cells[slot] ?? slot;
  const nodeOf = (position: number): number => {
    const slot = tree.claim(position);
    state.reserve(tree.costs.length);
    return slot;
  };
  const expand = (slot: number, successors: Successors): void => {
    const position = positionOf(slot);
    tree.costs[slot] = search.costOf(slot);
    if (state.parents[slot] !== NONE) {
      const parent = positionOf(state.parents[slot]);
      tree.arrivals[slot] = cheapestDirection(policy, parent, position, isBackward);
      if (tree.arrivals[slot] === NO_DIRECTION) tree.linkParents.set(position, parent);
    }
    listSteps(policy, position, EVERY_WAY, isBackward, successors);
    for (let step = 0; step < successors.count; step++) {
      successors.ends[step] = nodeOf(successors.ends[step]);
    }
  };
  const search = new BestFirstSearch({ expand, isGoal: () => false }, state, {
    order: 'dijkstra',
    maxCost,
    typicalStep: policy.movement.cheapestStep,
  });
  for (const { position, cost } of roots) search.startAt(nodeOf(position), cost);
  search.run(Infinity);
  return tree;
}
