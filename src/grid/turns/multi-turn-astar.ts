import { NONE } from '../../search/bucket-queue.js';
import { roundingOf } from '../../search/costs.js';
import type { StatePool } from '../../search/search-state.js';
import { lowestBit } from '../map/directions.js';
import { LINKED } from '../movement/move-masks.js';
import { LINK, type Route } from '../paths/route.js';
import { CellAStar } from '../search/astar.js';
import { AT_START, packOrigin, parentIn } from '../search/origin.js';
import type { SearchTask } from '../search/task.js';
import type { MovePoints } from './move-points.js';

/** A count of steps may be this much too high by rounding. */
const ROUNDING = 1e-6;

/** A {@link CellAStar} in which the cost of a cell is the time at which the unit gets there. */
export class MultiTurnAStar extends CellAStar {
  private closest = NONE;
  private closestRemoteness = Infinity;
  /** The least time that a step takes in full. */
  private readonly shortestStep: number;
  /** The most that one step can take off the heuristic. */
  private readonly longestStep: number;

  /** `startTimes` go with the task's starts. */
  constructor(
    task: SearchTask,
    pool: StatePool,
    private readonly clock: MovePoints,
    startTimes: readonly number[],
    private readonly seeksClosest: boolean,
  ) {
    // A cell from which no goal is in reach may still be the closest.
    super({ ...task, maxCost: seeksClosest ? Infinity : clock.lastTime }, pool);
    const { settings, prices, cheapestStep } = task.policy.movement;
    this.longestStep = (prices.cheapest * settings.openGround(1, 1)) / settings.stepCount(1, 1);
    this.shortestStep = clock.inParts(cheapestStep);
    this.state.reset();
    this.state.queue.reset(0, Math.min(this.shortestStep, clock.turnLength) / 2);
    task.starts.forEach((start, index) => this.reach(start, startTimes[index], AT_START));
  }

  /** When the unit gets to a cell that has been expanded, and from which other; `NONE` at a start. */
  arrivalAt(cell: number): { time: number; parent: number } {
    return { time: this.state.costs[cell], parent: parentIn(this.state.parents[cell]) };
  }

  /** If it `seeksClosest`, the route to the cell nearest to a goal of those that it has expanded. */
  get closestRoute(): Route | undefined {
    return this.closest === NONE ? undefined : this.trace(this.closest);
  }

  protected override stepFrom(cell: number): void {
    const { policy } = this.task;
    const { movement } = policy;
    const { state, clock } = this;
    const now = state.costs[cell];
    const end = clock.endOf(now);
    if (this.seeksClosest) this.consider(cell);
    for (let left = policy.from(cell); left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      const next = movement.after(cell, direction);
      if (state.has(next) && state.costs[next] <= now) continue;
      this.take(cell, next, direction, clock.after(now, policy.cost(cell, next, direction), end));
    }
    if ((movement.masks[cell] & LINKED) === 0) return;
    for (const [next, cost] of policy.linksAt(cell))
      this.take(cell, next, LINK, clock.after(now, policy.linkCost(cell, next, cost), end));
  }

  protected override estimateAt(cell: number): number {
    const { clock } = this;
    // The base class asks before there is a clock, and is then started over.
    if (clock === undefined) return 0;
    const cost = super.estimateAt(cell);
    if (!clock.overspends) return cost * clock.partsPerPoint;
    // A step that overspends takes less than it costs, so go by how many steps are left. A link may
    // stand for any number of them.
    const { hasLinks } = this.task.policy.movement;
    const steps = Math.ceil(cost / this.longestStep - ROUNDING);
    if (hasLinks || steps <= 0) return 0;
    const now = this.state.costs[cell];
    return Math.max(clock.afterMany(now, this.shortestStep, steps) - now, 0);
  }

  /** The pathfinder's weight has no say in how many turns a path takes. */
  protected override arrive(node: number, end: number, time: number): boolean {
    if (!super.arrive(node, end, time)) return false;
    this.bound = time - roundingOf(time);
    return true;
  }

  private take(from: number, to: number, direction: number, soonest: number): void {
    const { clock, state } = this;
    if (soonest >= (state.has(to) ? state.costs[to] : Infinity)) return;
    this.reach(to, clock.finish(from, to, soonest), packOrigin(from, direction));
  }

  private reach(cell: number, time: number, origin: number): void {
    if (time <= this.clock.lastTime) this.offer(cell, time, origin);
    else if (time < Infinity) this.rulesOut(Infinity);
  }

  private consider(cell: number): void {
    const { costs } = this.state;
    const remoteness = this.task.goals.remoteness(cell, this.closestRemoteness);
    const isSooner = remoteness === this.closestRemoteness && costs[cell] < costs[this.closest];
    if (remoteness >= this.closestRemoteness && !isSooner) return;
    this.closest = cell;
    this.closestRemoteness = remoteness;
  }
}
