import { NONE } from '../../search/bucket-queue.js';
import type { Reason } from '../../search/result.js';
import type { Navigator } from '../navigator.js';
import { Goals } from '../query/goals.js';
import { Heuristic } from '../query/heuristic.js';
import type { Query } from '../query/query.js';
import { Ruler } from '../query/ruler.js';
import { type Steps, stepsFor } from '../query/steps.js';
import { Escape } from '../strategies/escape.js';
import type { Problem } from '../strategies/strategy.js';

/** A query on the map as it is: where it starts and may end, as far as that takes no search. */
export class Trip {
  readonly navigator: Navigator;
  readonly query: Query;
  readonly steps: Steps;
  readonly goals: Goals;
  /** How the unit leaves the wall that it starts in. It must be run before all else. */
  readonly escape: Escape | undefined;

  /** The navigator must have caught up. */
  constructor(navigator: Navigator, query: Query) {
    const { movement } = navigator;
    this.navigator = navigator;
    this.query = query;
    this.steps = stepsFor(movement, query, query.start);
    this.goals = new Goals(movement, query.goals, query);
    this.escape =
      query.escape && !movement.isOpen(query.start)
        ? new Escape(this.steps, query.start)
        : undefined;
  }

  /** Whether the unit starts in a wall, and does not get out. */
  get isStuck(): boolean {
    return this.escape
      ? this.escape.exits.length === 0
      : !this.steps.movement.isOpen(this.query.start);
  }

  /** Whether a path that stops short of every goal will do. */
  get seeksClosest(): boolean {
    return this.query.closest && this.query.goals.length > 0;
  }

  /** Those goals that the unit can stand at, or else the reason why there are none. */
  goalsWithRoom(): Goals | Reason {
    const { steps, goals } = this;
    if (goals.only !== NONE) return steps.isOpen(goals.only) ? goals : 'goal-is-wall';
    if (goals.cells.length === 0 && goals.within < Infinity) return 'unreachable';
    if (goals.within > 0) return goals;
    const hasRoom = (goal: number): boolean =>
      goals.areExact
        ? steps.isOpen(goal)
        : steps.movement.footprint.positionsOver(goal).some((position) => steps.isOpen(position));
    return goals.filter(hasRoom) ?? 'goal-is-wall';
  }

  /** The problem of getting from the start, or from the exits of its escape, to `goals`. */
  pose(goals: Goals): Problem {
    const { query, steps, escape } = this;
    const { movement } = steps;
    const ruler = new Ruler(movement, movement.prices.cheapest);
    return {
      steps,
      starts: escape ? escape.exits : [query.start],
      goals,
      heuristic: new Heuristic(movement.lattice, ruler, goals, this.navigator.hubs),
      maxCost: escape ? query.maxCost - escape.cost : query.maxCost,
      maxExpanded: query.maxExpanded,
      turnCost: query.turnCost,
      onExpand: query.onExpand,
    };
  }

  /** Tells whether a position is in a region that the unit starts in. The regions must be labelled. */
  regionTest(): (position: number) => boolean {
    const { regions } = this.navigator;
    const starts = this.escape?.exits ?? [this.query.start];
    return (position) => {
      const region = regions.of(position);
      return region !== 0 && starts.some((start) => regions.of(start) === region);
    };
  }
}
