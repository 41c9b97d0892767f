import { NONE } from '../../search/bucket-queue.js';
import { WITH_ROUNDING } from '../../search/costs.js';
import type { StatePool } from '../../search/search-state.js';
import { EVERY_WAY, lowestBit, NO_DIRECTION, STEP_X, STEP_Y } from '../map/directions.js';
import { IRREGULAR, LINKED, offsetsStart } from '../movement/move-masks.js';
import { Route } from '../paths/route.js';
import { BucketedAStar } from './bucketed-astar.js';
import { arrivalIn, packOrigin, parentIn, UNPRUNED, wayIn } from './origin.js';
import { affectedBy, type SearchTask } from './task.js';

const BUCKET_WIDTH = 0.5;

/**
 * A* cell by cell. It serves any map and any query. Where the walls alone tell the cheapest ways, it
 * follows only canonical paths.
 */
export class CellAStar extends BucketedAStar {
  private readonly prunes: boolean;

  constructor(task: SearchTask, pool: StatePool) {
    const { movement, isBare } = task.policy;
    super(task, pool, movement.lattice.cellCount, BUCKET_WIDTH);
    this.prunes = isBare && movement.isCanonical;
    for (const start of task.starts) this.offer(start, 0);
  }

  repair(positions: readonly number[]): boolean {
    const { state } = this;
    for (const cell of affectedBy(this.task.policy.movement, positions)) {
      if (!state.has(cell)) continue;
      state.parents[cell] |= UNPRUNED;
      this.reopen(cell);
    }
    return true;
  }

  protected trace(end: number): Route {
    const origins = this.state.parents;
    const route = new Route(end);
    for (let cell = end; parentIn(origins[cell]) !== NONE; cell = route.start) {
      if (arrivalIn(origins[cell]) === NO_DIRECTION) route.prependLink(cell);
      else route.prependSteps(arrivalIn(origins[cell]), 1);
      route.start = parentIn(origins[cell]);
    }
    return route;
  }

  protected expandUpTo(limit: number): boolean {
    const { goals, onExpand } = this.task;
    const { costs, marks, closed, queue } = this.state;
    const { only } = goals;
    for (let cell = queue.pop(); cell !== NONE; cell = queue.pop()) {
      if (marks[cell] === closed) continue;
      if (this.bound < Infinity && this.rulesOut(costs[cell] + this.estimateAt(cell))) {
        if (this.isOver) return true;
        continue;
      }
      if (this.expanded === limit) {
        queue.push(cell, costs[cell] + this.estimateAt(cell));
        return false;
      }
      this.expanded++;
      onExpand?.(cell);
      marks[cell] = closed;
      const isGoal = only === NONE ? this.isGoal(cell) : cell === only;
      if (isGoal) this.arrive(cell, cell, costs[cell]);
      if (!isGoal || goals.hasEndCosts) this.stepFrom(cell);
    }
    return true;
  }

  protected estimateAt(cell: number): number {
    return this.task.heuristic.atCell(cell);
  }

  /** Takes the steps and links out of a cell. */
  protected stepFrom(cell: number): void {
    const { prunes } = this;
    const { policy, heuristic } = this.task;
    const { costs, parents: origins, marks, open, queue } = this.state;
    const { movement } = policy;
    const { masks, lattice, ordering } = movement;
    const { x, y } = lattice.axesOf(cell);
    const mask = masks[cell];
    const first = offsetsStart(mask);
    const cost = costs[cell];
    const way = wayIn(origins[cell]);
    const mayWrap = mask & IRREGULAR && lattice.wrapOffsets.length > 1;
    let left = prunes ? mask & ordering.directions : policy.from(cell) & EVERY_WAY;
    if (way < NO_DIRECTION) {
      left &=
        prunes && (mask & IRREGULAR) === 0
          ? ordering.successors(way, mask, masks[parentIn(origins[cell])])
          : policy.turnsAfter(way);
    }
    for (; left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      const next = cell + lattice.offsets[first + direction];
      const known = marks[next] >= open ? costs[next] : Infinity;
      let total = cost + movement.stepCost(next, direction);
      if (total * WITH_ROUNDING >= known) continue;
      if (policy.extraCost !== undefined) {
        total += policy.extra(cell, next);
        if (total * WITH_ROUNDING >= known) continue;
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

  private isGoal(cell: number): boolean {
    const { goals, heuristic } = this.task;
    // An estimate is quicker than finding the nearest goal. Rounding may leave a goal's above 0.
    const mayBe =
      goals.areExact || goals.hasEndCosts || this.estimateAt(cell) < heuristic.distance.step / 2;
    return mayBe && goals.accepts(cell);
  }

  private takeLinks(cell: number): void {
    const { policy } = this.task;
    for (const [end, linkCost] of policy.linksAt(cell)) {
      const total = this.state.costs[cell] + policy.linkCost(cell, end, linkCost);
      this.offer(end, total, packOrigin(cell, NO_DIRECTION));
    }
  }
}
