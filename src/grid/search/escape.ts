import { BestFirstSearch } from '../../search/best-first.js';
import { NONE } from '../../search/bucket-queue.js';
import { allowing } from '../../search/costs.js';
import { SearchState } from '../../search/search-state.js';
import type { Successors } from '../../search/successors.js';
import { CellMap } from '../map/cell-map.js';
import { lowestBit } from '../map/directions.js';
import type { Point } from '../map/point.js';
import type { Movement } from '../movement/movement.js';
import { Route } from '../paths/route.js';
import type { Budget, Pausable } from '../query/budget.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';

/** The clock is read after this many positions. */
const STRIDE = 64;

/** What a step in a wall costs: what it would on the cheapest ground. */
export function escapeCost({ settings, prices }: Movement, direction: number): number {
  return settings.stepLengths[direction] * prices.cheapest;
}

/** The set of steps that lead on from a position in a wall. */
export function escapeSteps(policy: ExpansionPolicy, position: number): number {
  const { movement } = policy;
  const { lattice, settings } = movement;
  let steps = movement.stepsAmong(position, lattice.directionsAt(position)) & settings.directions;
  for (let left = steps; left !== 0; left &= left - 1) {
    const next = lattice.neighbor(position, lowestBit(left));
    if (policy.avoided?.(next) || policy.extra(position, next) === Infinity) steps ^= left & -left;
  }
  return steps;
}

/**
 * The shortest ways out of the wall that a unit stands in. They pass through walls alone, but
 * through no thin wall and no avoided cell.
 */
export class Escape {
  /** The open positions that are nearest. */
  readonly exits: number[] = [];
  /** The positions that were looked at, which are the nodes of the search. */
  private readonly met: CellMap = new CellMap();
  private readonly search: BestFirstSearch;
  private length = Infinity;

  constructor(
    private readonly policy: ExpansionPolicy,
    start: number,
  ) {
    this.met.add(start);
    this.search = new BestFirstSearch(this, new SearchState(), { order: 'dijkstra' });
    this.search.startAt(0);
  }

  /** Finds the `exits`. */
  *find(budget: Budget): Pausable<void> {
    while (this.search.run(STRIDE) === undefined) if (budget.isLate) yield;
  }

  /** Whether an edit at `position` may change the exits. */
  hasMet(position: number): boolean {
    return this.met.has(position);
  }

  /** The route to one of the exits. */
  routeTo(exit: number): Route {
    const { parents } = this.search.state;
    const { cells } = this.met;
    const route = new Route(exit);
    for (let node = this.met.indexOf(exit); parents[node] !== NONE; node = parents[node]) {
      route.prependSteps(
        this.policy.movement.lattice.directionTo(cells[parents[node]], cells[node]),
        1,
      );
    }
    route.start = cells[0];
    return route;
  }

  /** The points that come before one of the exits: each, or only the start and the bends. */
  leadTo(exit: number, isEveryCell: boolean): Point[] {
    return this.routeTo(exit).points(this.policy.movement.lattice, isEveryCell).slice(0, -1);
  }

  /** What the way to any of the exits costs. */
  get cost(): number {
    return this.length * this.policy.movement.prices.cheapest;
  }

  /** The search ends at the first position that is farther than the exits. */
  isGoal(node: number): boolean {
    const length = this.search.costOf(node);
    if (length > allowing(this.length)) return true;
    if (this.policy.movement.isOpen(this.met.cells[node])) {
      this.exits.push(this.met.cells[node]);
      this.length = Math.min(this.length, length);
    }
    return false;
  }

  expand(node: number, successors: Successors): void {
    const { policy, met } = this;
    const { movement } = policy;
    const { lattice, settings } = movement;
    const position = met.cells[node];
    if (movement.isOpen(position)) return;
    for (let left = escapeSteps(policy, position); left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      const next = lattice.neighbor(position, direction);
      met.add(next);
      this.search.state.reserve(met.cells.length);
      successors.add(met.indexOf(next), settings.stepLengths[direction], direction);
    }
  }
}
