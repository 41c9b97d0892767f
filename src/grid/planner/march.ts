import { BestFirstSearch, type Ending, type SearchSpace } from '../../search/best-first.js';
import { NONE } from '../../search/bucket-queue.js';
import type { SearchState } from '../../search/search-state.js';
import type { Successors } from '../../search/successors.js';
import { EVERY_WAY } from '../map/directions.js';
import { cheapestMove } from '../paths/moves.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import type { MovePoints } from '../query/move-points.js';
import { listSteps } from '../search/successors.js';
import type { SearchTask } from '../search/task.js';

/** A count of steps may be this much too high by rounding. */
const ROUNDING = 1e-6;

/** The positions of a grid as a space for A*, in which the cost of a node is the time of arrival. */
export class March implements SearchSpace {
  private readonly search: BestFirstSearch;
  private readonly policy: ExpansionPolicy;
  private closest = NONE;
  private closestRemoteness = Infinity;

  constructor(
    private readonly task: SearchTask,
    state: SearchState,
    private readonly clock: MovePoints,
    private readonly endsTurn: ((from: number, to: number) => boolean) | undefined,
    maxTurns: number,
    private readonly seeksClosest: boolean,
  ) {
    this.policy = task.policy;
    this.search = new BestFirstSearch(this, state, {
      order: 'astar',
      estimate: (position) => this.estimate(position),
      maxCost: maxTurns * clock.turnLength,
      isExhaustive: seeksClosest,
      maxExpanded: task.maxExpanded,
      typicalStep: Math.min(clock.inParts(task.policy.movement.cheapestStep), clock.turnLength),
    });
  }

  startAt(position: number, time: number): void {
    if (time < Infinity) this.search.startAt(position, time);
  }

  /** `end` is where the path ends, or `NONE` if there is none. */
  run(): { ending: Ending; end: number; expanded: number } {
    const { search } = this;
    const ending = search.run(Infinity)!;
    return {
      ending,
      end: ending === 'found' ? search.current : this.closest,
      expanded: search.expanded,
    };
  }

  /** The time at each position of a path, and what its steps cost. */
  follow(positions: readonly number[], startTime: number): { times: number[]; cost: number } {
    const { clock, policy } = this;
    const times = [startTime];
    let spent = 0;
    for (let step = 1; step < positions.length; step++) {
      const [from, to] = [positions[step - 1], positions[step]];
      const parts = clock.inParts(cheapestMove(policy, from, to, 'cells'));
      times.push(this.finish(from, to, clock.after(times[step - 1], parts)));
      spent += parts;
    }
    return { times, cost: clock.inPoints(spent) };
  }

  isGoal(position: number): boolean {
    const { goals, onExpand } = this.task;
    onExpand?.(position);
    if (this.seeksClosest) {
      const remoteness = goals.remoteness(position, this.closestRemoteness);
      const isSooner = this.closest !== NONE && this.search.isCheaper(position, this.closest);
      if (
        remoteness < this.closestRemoteness ||
        (remoteness === this.closestRemoteness && isSooner)
      ) {
        this.closest = position;
        this.closestRemoteness = remoteness;
      }
    }
    return goals.accepts(position);
  }

  expand(position: number, successors: Successors): void {
    const { clock, search } = this;
    const now = search.costOf(position);
    listSteps(this.policy, position, EVERY_WAY, false, successors);
    const { count, ends, costs } = successors;
    successors.count = 0;
    for (let step = 0; step < count; step++) {
      const next = ends[step];
      const known = search.state.has(next) ? search.costOf(next) : Infinity;
      if (known <= now) continue;
      const time = clock.after(now, clock.inParts(costs[step]));
      if (time < known)
        successors.add(next, Math.max(this.finish(position, next, time) - now, 0), 0);
    }
  }

  /** When the unit is done with a step that it has taken by `time`. */
  private finish(from: number, to: number, time: number): number {
    return time < Infinity && this.endsTurn?.(from, to) ? this.clock.endOfTurn(time) : time;
  }

  private estimate(position: number): number {
    const { clock } = this;
    const { lattice, settings, prices, cheapestStep, hasLinks } = this.policy.movement;
    const { x, y } = lattice.axesOf(position);
    const cost = this.task.heuristic.at(x, y);
    if (!clock.overspends) return clock.inParts(cost);
    // A step that overspends takes less than it costs, so go by how many steps are left. A link may
    // stand for any number of them.
    if (hasLinks) return 0;
    const longest = (prices.cheapest * settings.openGround(1, 1)) / settings.stepCount(1, 1);
    const steps = Math.ceil(cost / longest - ROUNDING);
    const now = this.search.costOf(position);
    return steps > 0
      ? Math.max(clock.afterMany(now, clock.inParts(cheapestStep), steps) - now, 0)
      : 0;
  }
}
