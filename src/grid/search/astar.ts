import { NONE } from '../../search/bucket-queue.js';
import { isCheaper } from '../../search/costs.js';
import type { StatePool } from '../../search/search-state.js';
import { EVERY_WAY, lowestBit, NO_DIRECTION, STEP_X, STEP_Y } from '../map/directions.js';
import { IRREGULAR, LINKED, offsetsStart } from '../movement/move-masks.js';
import { Route } from '../paths/route.js';
import type { Budget } from '../query/budget.js';
import { arrivalIn, type Expander, BucketedAStar, packOrigin, parentIn } from './bucketed-astar.js';
import { affectedBy, type Outcome, type SearchTask, type Search } from './task.js';

const BUCKET_WIDTH = 0.5;

/**
 * A* cell by cell on a bucket queue. It serves any map and any steps. Where the
 * walls alone tell the cheapest ways, it follows only canonical paths.
 */
export class CellAStar implements Search, Expander {
  protected readonly task: SearchTask;
  protected readonly loose: BucketedAStar;
  private readonly prunes: boolean;

  /** Only a search that does not prune can take in an edit where it has been. */
  constructor(task: SearchTask, pool: StatePool, mayPrune: boolean) {
    const { policy, starts } = task;
    this.task = task;
    this.prunes = mayPrune && policy.isBare && policy.movement.isCanonical;
    this.loose = new BucketedAStar(task, pool, policy.movement.lattice.cellCount, BUCKET_WIDTH);
    for (const start of starts) this.loose.offer(start, 0, this.estimateAt(start));
  }

  run(budget: Budget): Outcome | undefined {
    return this.loose.run(this, budget);
  }

  absorb(position: number): boolean {
    const { state } = this.loose;
    for (const cell of affectedBy(this.task.policy, position)) {
      if (!state.has(cell)) continue;
      if (this.prunes) return false;
      this.loose.isOutOfOrder = true;
      state.marks[cell] = state.open;
      state.queue.push(cell, state.costs[cell] + this.estimateAt(cell));
    }
    return true;
  }

  release(): void {
    this.loose.release();
  }

  trace(end: number): Route {
    const origins = this.loose.state.parents;
    const route = new Route(end);
    for (let cell = end; parentIn(origins[cell]) !== NONE; cell = route.start) {
      if (arrivalIn(origins[cell]) === NO_DIRECTION) route.prependLink(cell);
      else route.prependSteps(arrivalIn(origins[cell]), 1);
      route.start = parentIn(origins[cell]);
    }
    return route;
  }

  expandUpTo(limit: number): boolean {
    const { loose } = this;
    const { goals, heuristic, onExpand } = this.task;
    const { costs, marks, closed, queue } = loose.state;
    for (let cell = queue.pop(); cell !== NONE; cell = queue.pop()) {
      if (marks[cell] === closed) continue;
      if (loose.bound < Infinity && loose.rulesOut(costs[cell] + this.estimateAt(cell))) {
        if (loose.isOver) return true;
        continue;
      }
      if (loose.expanded === limit) {
        queue.push(cell, costs[cell] + this.estimateAt(cell));
        return false;
      }
      loose.expanded++;
      onExpand?.(cell);
      marks[cell] = closed;
      const isGoal =
        goals.only === NONE
          ? heuristic.allowsGoal(this.estimateAt(cell)) && goals.accepts(cell)
          : cell === goals.only;
      if (isGoal) loose.arrive(cell, costs[cell]);
      else this.stepFrom(cell);
    }
    return true;
  }

  /** Takes the steps and links out of a cell. */
  protected stepFrom(cell: number): void {
    const { prunes } = this;
    const { policy, heuristic } = this.task;
    const { costs, parents: origins, marks, open, queue } = this.loose.state;
    const { movement } = policy;
    const { masks, lattice, ordering } = movement;
    const { x, y } = lattice.axesOf(cell);
    const mask = masks[cell];
    const first = offsetsStart(mask);
    const cost = costs[cell];
    const arrival = arrivalIn(origins[cell]);
    const mayWrap = mask & IRREGULAR && lattice.wrapOffsets.length > 1;
    let left = policy.from(cell) & (prunes ? ordering.directions : EVERY_WAY);
    if (arrival !== NO_DIRECTION) {
      left &=
        prunes && (mask & IRREGULAR) === 0
          ? ordering.successors(arrival, mask, masks[parentIn(origins[cell])])
          : policy.turnsAfter(arrival);
    }
    for (; left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      const next = cell + lattice.offsets[first + direction];
      let total = cost + movement.stepCost(next, direction);
      const isKnown = marks[next] >= open;
      if (isKnown && !isCheaper(total, costs[next])) continue;
      if (policy.extraCost !== undefined) {
        total += policy.extra(cell, next);
        if (!isCheaper(total, isKnown ? costs[next] : Infinity)) continue;
      }
      marks[next] = open;
      costs[next] = total;
      origins[next] = packOrigin(cell, direction);
      const toCome = mayWrap
        ? this.estimateAt(next)
        : heuristic.at(x + STEP_X[direction], y + STEP_Y[direction]);
      queue.push(next, total + toCome);
    }
    if (mask & LINKED) this.takeLinks(cell);
  }

  private takeLinks(cell: number): void {
    const { policy } = this.task;
    for (const [end, linkCost] of policy.linksAt(cell)) {
      const total = this.loose.state.costs[cell] + policy.linkCost(cell, end, linkCost);
      this.loose.offer(end, total, this.estimateAt(end), packOrigin(cell, NO_DIRECTION));
    }
  }

  protected estimateAt(cell: number): number {
    const { x, y } = this.task.policy.movement.lattice.axesOf(cell);
    return this.task.heuristic.at(x, y);
  }
}
