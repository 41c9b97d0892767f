import { NONE } from '../../search/bucket-queue.js';
import type { Reason } from '../../search/result.js';
import type { SearchContext } from './context.js';
import type { Goals } from '../query/goals.js';
import { goalsFor } from '../query/touch.js';
import type { Query } from '../query/query.js';
import { type ExpansionPolicy, policyFor } from '../query/expansion-policy.js';
import { Escape } from '../search/escape.js';
import type { SearchTask } from '../search/task.js';

/** A query on the map as it is: where it starts and may end, as far as that takes no search. */
export class Problem {
  readonly context: SearchContext;
  readonly query: Query;
  readonly policy: ExpansionPolicy;
  readonly goals: Goals;
  /** How the unit leaves the wall that it starts in. It must be run before all else. */
  readonly escape: Escape | undefined;

  /** The context must have caught up. */
  constructor(context: SearchContext, query: Query) {
    const { movement } = context;
    this.context = context;
    this.query = query;
    this.policy = policyFor(movement, query, query.start);
    this.goals = goalsFor(this.policy, query);
    this.escape =
      query.escape && !movement.isOpen(query.start)
        ? new Escape(this.policy, query.start)
        : undefined;
  }

  /** Whether the unit starts in a wall, and does not get out. */
  get isStuck(): boolean {
    return this.escape
      ? this.escape.exits.length === 0
      : !this.policy.movement.isOpen(this.query.start);
  }

  /** Whether a path that stops short of every goal will do. */
  get seeksClosest(): boolean {
    const { closest, goals, goalList } = this.query;
    return closest && goals.length + (goalList.offMap?.length ?? 0) > 0;
  }

  /** Those goals that the unit can stand at, or else the reason why there are none. */
  goalsWithRoom(): Goals | Reason {
    const { policy, goals } = this;
    if (goals.only !== NONE && !this.query.touch)
      return policy.isOpen(goals.only) ? goals : 'goal-is-wall';
    const isNearOffMap = goals.within > 0 && this.seeksClosest;
    if (goals.cells.length === 0 && goals.within < Infinity && !isNearOffMap) return 'unreachable';
    if (goals.within > 0) return goals;
    if (this.query.touch)
      return goals.filter((position) => policy.isOpen(position)) ?? 'unreachable';
    const hasRoom = (goal: number): boolean =>
      goals.areExact
        ? policy.isOpen(goal)
        : policy.movement.footprint.positionsOver(goal).some((position) => policy.isOpen(position));
    return goals.filter(hasRoom) ?? 'goal-is-wall';
  }

  /** The task of getting from the start, or from the exits of its escape, to `goals`. */
  pose(goals: Goals): SearchTask {
    const { query, policy, escape } = this;
    return {
      policy,
      starts: escape ? escape.exits : [query.start],
      goals,
      heuristic: this.context.heuristicFor(query.start, goals),
      maxCost: query.maxCost - (escape?.cost ?? 0) - goals.leastCost,
      maxExpanded: query.maxExpanded,
      turnCost: query.turnCost,
      onExpand: query.onExpand,
    };
  }

  /** Tells whether a position is in a region that the unit starts in. The regions must be labelled. */
  regionTest(): (position: number) => boolean {
    const { regions } = this.context;
    const starts = this.escape?.exits ?? [this.query.start];
    return (position) => {
      const region = regions.of(position);
      return region !== 0 && starts.some((start) => regions.of(start) === region);
    };
  }
}
