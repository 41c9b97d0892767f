import { grown } from '../../search/arrays.js';
import { NONE } from '../../search/bucket-queue.js';
import { CellMap } from '../map/cell-map.js';
import { NO_DIRECTION, opposite } from '../map/directions.js';
import type { Lattice } from '../map/lattice.js';

/** A position at which a tree begins, and what it costs to begin there. */
export interface Root {
  readonly position: number;
  readonly cost: number;
}

/**
 * The cheapest paths between some roots and every position in reach, on the map as it was. Its arrays
 * go by *slot*. A dense tree has a slot for each cell; a sparse one, only for those that it reaches.
 */
export class ShortestPathTree {
  /** The position of each slot, in a sparse tree. */
  readonly positions: CellMap | undefined;
  /** `Infinity` where there is no path. */
  costs: Float64Array;
  /** The direction in which the search came to each position; `NO_DIRECTION` if by no step. */
  arrivals: Uint8Array;
  /** The parent of each position that the search came to by a link. */
  readonly linkParents: Map<number, number> = new Map();
  private readonly lattice: Lattice;

  /** A sparse tree is told how many positions to expect, and a dense one is not. */
  constructor(lattice: Lattice, expectedSize?: number) {
    const slots = expectedSize ?? lattice.cellCount;
    this.lattice = lattice;
    this.positions = expectedSize === undefined ? undefined : new CellMap(slots >> 1);
    this.costs = new Float64Array(slots).fill(Infinity);
    this.arrivals = new Uint8Array(slots).fill(NO_DIRECTION);
  }

  /** The slot of a position, or `NONE`. */
  slotOf(position: number): number {
    return this.positions === undefined ? position : this.positions.indexOf(position);
  }

  /** The slot of a position, which is made if there is none. That may replace the arrays. */
  claim(position: number): number {
    const known = this.slotOf(position);
    if (known !== NONE) return known;
    const slot = this.positions!.cells.length;
    this.positions!.add(position);
    if (slot === this.costs.length) {
      this.costs = grown(this.costs, 4 * slot).fill(Infinity, slot);
      this.arrivals = grown(this.arrivals, 4 * slot).fill(NO_DIRECTION, slot);
    }
    return slot;
  }

  costAt(position: number): number {
    const slot = this.slotOf(position);
    return slot === NONE ? Infinity : this.costs[slot];
  }

  /** The direction of the step from a position towards its root; `NO_DIRECTION` if it takes none. */
  stepFrom(position: number): number {
    const slot = this.slotOf(position);
    const arrival = slot === NONE ? NO_DIRECTION : this.arrivals[slot];
    return arrival === NO_DIRECTION ? arrival : opposite(arrival);
  }

  /** The position one step or link nearer to a root. `NONE` at a root, and out of reach. */
  parentOf(position: number): number {
    const direction = this.stepFrom(position);
    if (direction === NO_DIRECTION) return this.linkParents.get(position) ?? NONE;
    return this.lattice.neighbor(position, direction);
  }
}
