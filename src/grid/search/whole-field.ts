import { NONE } from '../../search/bucket-queue.js';
import { allowing, isCheaper, lostFrom, precisionLimit } from '../../search/costs.js';
import type { SearchState, StatePool } from '../../search/search-state.js';
import { EVERY_WAY, lowestBit, NO_DIRECTION, opposite } from '../map/directions.js';
import { IRREGULAR, LINKED, offsetsStart } from '../movement/move-masks.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import type { Root } from './path-tree.js';

/** Added to a cell's arrival once the cell is expanded. */
const SETTLED = 16;

/**
 * The way to the nearest root from every cell of a map, by Dijkstra's search backwards on a bucket
 * queue. For a field of the map's size, it is several times faster than a tree.
 */
export class WholeField {
  /** By cell. `Infinity` where there is no way within the limit. */
  readonly costs: Float64Array;
  /** The direction in which the search came to each cell: the unit goes the opposite way. */
  private readonly arrivals: Uint8Array;
  private readonly linkEnds = new Map<number, number>();

  private constructor(cellCount: number) {
    this.costs = new Float64Array(cellCount).fill(Infinity);
    this.arrivals = new Uint8Array(cellCount).fill(NO_DIRECTION);
  }

  /** The field, unless some cost is too high for one number to hold the steps before it. */
  static grow(
    policy: ExpansionPolicy,
    pool: StatePool,
    roots: readonly Root[],
    maxCost: number,
  ): WholeField | undefined {
    const { lattice, cheapestStep } = policy.movement;
    const limit = precisionLimit(cheapestStep);
    if (roots.some(({ cost }) => Math.abs(cost) > limit)) return undefined;
    const field = new WholeField(lattice.cellCount);
    const state = pool.borrow(lattice.cellCount);
    const lowest = roots.reduce((least, { cost }) => Math.min(least, cost), 0);
    // No step is cheaper than a bucket is wide, so only a link can make a cell be expanded twice.
    state.queue.reset(lowest, cheapestStep);
    for (const { position, cost } of roots) {
      if (cost > allowing(maxCost) || cost >= field.costs[position]) continue;
      field.costs[position] = cost;
      state.costs[position] = state.parents[position] = 0;
      state.queue.push(position, cost);
    }
    const isWhole = field.spread(policy, state, allowing(maxCost), limit);
    pool.giveBack(state);
    return isWhole ? field : undefined;
  }

  /** The direction of the step from `cell` towards a root; `NO_DIRECTION` if it takes none. */
  directionAt(cell: number): number {
    const arrival = this.arrivals[cell] % SETTLED;
    return arrival === NO_DIRECTION ? arrival : opposite(arrival);
  }

  /** Where the link leads that a cell with no direction takes, or `NONE`. */
  linkEndAt(cell: number): number {
    return this.linkEnds.get(cell) ?? NONE;
  }

  /**
   * The state is scratch memory here. Its costs hold what rounding has taken from each cell's sum,
   * and its parents count the diagonals on each cell's way.
   */
  private spread(
    policy: ExpansionPolicy,
    state: SearchState,
    maxCost: number,
    limit: number,
  ): boolean {
    const { costs, arrivals } = this;
    const { queue, costs: losses, parents: diagonals } = state;
    const { movement } = policy;
    const { masks, ordering, hasCheapDiagonals } = movement;
    const { offsets } = movement.lattice;
    const prunes = policy.isBare && movement.isCanonical;
    const directions = prunes ? ordering.directions : EVERY_WAY;

    for (let cell = queue.pop(); cell !== NONE; cell = queue.pop()) {
      const arrival = arrivals[cell];
      if (arrival >= SETTLED) continue;
      arrivals[cell] = arrival + SETTLED;
      const cost = costs[cell] + losses[cell];
      const loss = (losses[cell] -= cost - costs[cell]);
      costs[cell] = cost;
      if (cost > limit) return false;
      const mask = masks[cell];
      const first = offsetsStart(mask);
      let left = policy.into(cell) & directions;
      if (arrival !== NO_DIRECTION) {
        left &=
          prunes && (mask & IRREGULAR) === 0
            ? ordering.successors(arrival, mask, masks[cell + offsets[first + opposite(arrival)]])
            : policy.turnsAfter(arrival);
      }
      for (; left !== 0; left &= left - 1) {
        const direction = lowestBit(left);
        const origin = cell + offsets[first + direction];
        const stepCost = policy.cost(origin, cell, opposite(direction));
        const total = cost + stepCost;
        const isBetter = isCheaper(total, costs[origin]);
        if (total > maxCost || !(isBetter || hasCheapDiagonals)) continue;
        if (hasCheapDiagonals) {
          // Of equally cheap ways, one with needless diagonals would look like a saw.
          const count = diagonals[cell] + (direction >> 2);
          const isTie =
            total < Infinity && !isCheaper(costs[origin], total) && arrivals[origin] < NO_DIRECTION;
          if (!isBetter && !(isTie && count < diagonals[origin])) continue;
          diagonals[origin] = count;
        }
        costs[origin] = total;
        losses[origin] = loss + lostFrom(total, cost, stepCost);
        arrivals[origin] = direction;
        if (isBetter) queue.push(origin, total);
      }
      if (mask & LINKED) this.spreadOverLinks(policy, state, cell, maxCost);
    }
    return true;
  }

  private spreadOverLinks(
    policy: ExpansionPolicy,
    state: SearchState,
    cell: number,
    maxCost: number,
  ): void {
    const { costs } = this;
    for (const [origin, linkCost] of policy.linksAt(cell, true)) {
      const stepCost = policy.linkCost(origin, cell, linkCost);
      const total = costs[cell] + stepCost;
      if (total > maxCost || !isCheaper(total, costs[origin])) continue;
      costs[origin] = total;
      state.costs[origin] = state.costs[cell] + lostFrom(total, costs[cell], stepCost);
      state.parents[origin] = state.parents[cell];
      this.arrivals[origin] = NO_DIRECTION;
      this.linkEnds.set(origin, cell);
      state.queue.push(origin, total);
    }
  }
}
