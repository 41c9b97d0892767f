import { grown } from '../../search/arrays.js';
import { NONE } from '../../search/bucket-queue.js';
import { isCheaper } from '../../search/costs.js';
import { lowestBit, NO_DIRECTION, opposite } from '../map/directions.js';
import { LINKED, offsetsStart } from '../movement/move-masks.js';
import { LINK, Route } from '../paths/route.js';
import { CellAStar } from './astar.js';
import { arrivalIn, packOrigin, parentIn } from './origin.js';
import { affectedBy } from './task.js';

// What is kept of each bend, from `2 * bend`.
const CELL = 0;
/** How the path came to that cell, as an origin. */
const ORIGIN = 1;

/**
 * A {@link CellAStar} with a turn cost, and still only one node for each cell: its cheapest way.
 *
 * That way can turn as cheaply as any other, so a dearer one can win only by going straight on. It
 * does so at once, past the cells that it cannot improve, until it is the cheapest to one or a whole
 * turn behind. Here an origin names the last bend, and the direction from there.
 */
export class TurnCostAStar extends CellAStar {
  private bends: Int32Array = new Int32Array(64);
  private bendCount = 0;
  /** The cost of the way in hand. As an argument, the engine would box it. */
  private cost = NaN;

  /** It cannot take in an edit where it has been. */
  override repair(positions: readonly number[]): boolean {
    return !affectedBy(this.task.policy.movement, positions).some((cell) => this.state.has(cell));
  }

  protected override trace(end: number): Route {
    const { lattice } = this.task.policy.movement;
    const route = new Route(end);
    for (let origin = this.state.parents[end]; parentIn(origin) !== NONE;) {
      const bend = this.bends[2 * parentIn(origin) + CELL];
      const direction = arrivalIn(origin);
      if (direction === LINK) route.prependLink(route.start);
      else {
        for (
          let cell = route.start;
          cell !== bend;
          cell = lattice.neighbor(cell, opposite(direction))
        )
          route.prependSteps(direction, 1);
      }
      route.start = bend;
      origin = this.bends[2 * parentIn(origin) + ORIGIN];
    }
    return route;
  }

  protected override stepFrom(cell: number): void {
    const { policy } = this.task;
    const { state } = this;
    this.cost = state.costs[cell];
    this.leave(cell, state.parents[cell]);
    if ((policy.movement.masks[cell] & LINKED) === 0) return;
    const origin = packOrigin(this.addBend(cell, state.parents[cell]), LINK);
    for (const [end, linkCost] of policy.linksAt(cell)) {
      this.cost = state.costs[cell] + policy.linkCost(cell, end, linkCost);
      if (this.cost === Infinity) continue;
      if (!state.has(end) || isCheaper(this.cost, state.costs[end])) this.open(end, origin);
      // After a link, no direction is a turn, so even a dearer way may go on in each.
      if (isCheaper(this.cost, state.costs[end] + this.task.turnCost)) this.leave(end, origin);
    }
  }

  /** Goes on in each direction from a cell that was reached by `origin`, for `cost`. */
  private leave(cell: number, origin: number): void {
    const { policy, turnCost } = this.task;
    const { movement } = policy;
    const { costs, marks, open } = this.state;
    const { cost } = this;
    const heading = arrivalIn(origin);
    const { offsets } = movement.lattice;
    const first = offsetsStart(movement.masks[cell]);
    const turned = heading === NO_DIRECTION ? cost : cost + turnCost;
    let bend = NONE;
    for (
      let left = policy.from(cell) & ~(1 << heading) & ~(1 << opposite(heading));
      left !== 0;
      left &= left - 1
    ) {
      const direction = lowestBit(left);
      const next = cell + offsets[first + direction];
      if (marks[next] >= open) {
        // Most turns end here, and half of those before their step is priced.
        const worthwhile = costs[next] + turnCost;
        if (turned >= worthwhile) continue;
        if (!isCheaper(turned + movement.stepCost(next, direction), worthwhile)) continue;
      }
      if (bend === NONE) bend = this.addBend(cell, origin);
      this.cost = turned;
      this.goStraight(cell, packOrigin(bend, direction));
    }
    this.cost = cost;
    this.goStraight(cell, origin);
  }

  /** Takes the way that has come to `start` by `firstOrigin` straight on. */
  private goStraight(start: number, firstOrigin: number): void {
    const { policy, turnCost } = this.task;
    const { movement } = policy;
    const { costs, parents: origins, marks, open } = this.state;
    for (let cell = start, origin = firstOrigin; ;) {
      const direction = arrivalIn(origin);
      if (direction === NO_DIRECTION || ((movement.masks[cell] >> direction) & 1) === 0) return;
      const next = movement.after(cell, direction);
      if (policy.avoided && !policy.allows(cell, next, direction)) return;
      this.cost += policy.cost(cell, next, direction);
      cell = next;
      if (marks[cell] < open) return this.cost < Infinity ? this.open(cell, origin) : undefined;
      const rivalCost = costs[cell];
      const rival = origins[cell];
      if (isCheaper(this.cost, rivalCost)) {
        // The way that it displaces goes on in its stead, unless that has been done.
        const isRivalDone = marks[cell] !== open;
        this.open(cell, origin);
        if (isRivalDone) return;
        this.cost = rivalCost;
        origin = rival;
      }
      const isInLine = arrivalIn(origin) === arrivalIn(origins[cell]);
      if (isInLine || !isCheaper(this.cost, costs[cell] + turnCost)) return;
    }
  }

  private open(cell: number, origin: number): void {
    const { state } = this;
    state.record(cell, this.cost, origin);
    state.queue.push(cell, this.cost + this.estimateAt(cell));
  }

  private addBend(cell: number, origin: number): number {
    if (2 * this.bendCount === this.bends.length) this.bends = grown(this.bends);
    this.bends[2 * this.bendCount + CELL] = cell;
    this.bends[2 * this.bendCount + ORIGIN] = origin;
    return this.bendCount++;
  }
}
