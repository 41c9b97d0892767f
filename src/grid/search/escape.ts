import { BestFirstSearch } from '../../search/best-first.js';
import { NONE } from '../../search/bucket-queue.js';
import { allowing } from '../../search/costs.js';
import { SearchState } from '../../search/search-state.js';
import type { Successors } from '../../search/successors.js';
import { CellMap } from '../map/cell-map.js';
import { lowestBit } from '../map/directions.js';
import { Route } from '../paths/route.js';
import type { Budget, Pausable } from '../query/budget.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';

/** The clock is read after this many positions. */
const STRIDE = 64;

/**
 * The shortest ways out of the wall that a unit stands in. They pass through walls alone, but
 * through no thin wall and no avoided cell. A step in a wall costs what the cheapest ground does.
 */
export class Escape {
  /** The open positions that are nearest. */
  readonly exits: number[] = [];
  /** The positions that were looked at, which are the nodes of the search. */
  private readonly met: CellMap = new CellMap();
  private readonly policy: ExpansionPolicy;
  private readonly search: BestFirstSearch;
  private length = Infinity;

  constructor(policy: ExpansionPolicy, start: number) {
    this.policy = policy;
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
    const directions = movement.stepsAmong(position, lattice.directionsAt(position));
    for (let left = directions & settings.directions; left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      const next = lattice.neighbor(position, direction);
      if (policy.avoided?.(next) || policy.extra(position, next) === Infinity) continue;
      met.add(next);
      this.search.state.reserve(met.cells.length);
      successors.add(met.indexOf(next), settings.stepLengths[direction], direction);
    }
  }
}
