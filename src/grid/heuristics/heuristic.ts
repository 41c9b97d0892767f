import { NONE } from '../../search/bucket-queue.js';
import type { Lattice } from '../map/lattice.js';
import type { Goals } from '../query/goals.js';
import type { LinkClusters } from './link-clusters.js';
import type { OctileDistance } from './octile.js';
import { Targets } from './targets.js';

/** A cost that no way from `x`, `y` on the axes to a goal can beat, as an index knows it. */
export interface LandmarkBound {
  readonly unit: number;
  /** Whether an edit since it was made may have brought some cost below it. */
  readonly isOutdated: boolean;
  /** That cost in whole units, which the engine can return without allocating. */
  unitsAt(x: number, y: number): number;
}

/**
 * The default heuristic: the cost to the nearest goal over open ground of the cheapest kind, by any
 * links and round any seams. It never overestimates, and without a landmark bound it is consistent.
 */
export class Heuristic {
  readonly distance: OctileDistance;
  /** Whether it has nothing to go by, and is 0 everywhere. */
  readonly isBlind: boolean;
  /** Set by an index. It is rounded down, so a search must be ready to open a node again. */
  bound: LandmarkBound | undefined = undefined;
  private readonly lattice: Lattice;
  private readonly goalX: number = 0;
  private readonly goalY: number = 0;
  /** `undefined` if one cell is the only place to make for. */
  private readonly targets: Targets | undefined = undefined;

  /** With no `goals`, it is blind. It heeds those `links` that may serve a path from `start`. */
  constructor(
    lattice: Lattice,
    distance: OctileDistance,
    goals: Goals | undefined,
    links?: LinkClusters,
    start = 0,
  ) {
    this.lattice = lattice;
    this.distance = distance;
    this.isBlind = goals === undefined;
    if (goals && goals.only !== NONE && lattice.wrapOffsets.length === 1 && !links) {
      const { x, y } = lattice.axesOf(goals.only);
      this.goalX = x;
      this.goalY = y;
    } else {
      this.targets = new Targets(lattice, distance, goals);
      links?.addTo(this.targets, start);
    }
  }

  /** A cost that no way from `x`, `y` on the axes to a goal can beat. */
  at(x: number, y: number): number {
    const estimate = this.overOpenGround(x, y);
    return this.bound === undefined ? estimate : raised(estimate, this.bound, x, y);
  }

  /** The same, by cell. */
  atCell(cell: number): number {
    const { x, y } = this.lattice.axesOf(cell);
    return this.at(x, y);
  }

  /** The same without the landmark bound. It also holds at a wall. */
  overOpenGround(x: number, y: number): number {
    return this.targets === undefined
      ? this.distance.span(x - this.goalX, y - this.goalY)
      : this.targets.leastFrom(x, y);
  }
}

function raised(estimate: number, bound: LandmarkBound, x: number, y: number): number {
  return Math.max(estimate, bound.unit * bound.unitsAt(x, y));
}
