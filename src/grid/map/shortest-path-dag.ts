// The paths of a tree share their branches, so on hexagons they stray from the straight line. To
// straighten one later, when the grid may have changed, each cell keeps all its cheapest steps.

import { NONE } from '../../search/bucket-queue.js';
import { gapBetween, precisionLimit } from '../../search/costs.js';
import type { CellMap } from './cell-map.js';
import { cross, lowestBit, opposite, STEP_X, STEP_Y } from './directions.js';
import type { CostTable, Lattice, Point, Steps, StraightPaths } from './lattice.js';

/** Its multiples fall as evenly between whole numbers as any do. */
const GOLDEN_RATIO = 0.618034;

/** The cheapest steps from each cell of a range or a flow field towards its roots. */
export class ShortestPathDag implements StraightPaths {
  private readonly positions: CellMap | undefined;
  /** The set of those directions, by the place of the cell's cost. */
  private readonly sets: Uint8Array;
  /** In pairs, how far those steps lead along each axis in the end. It is filled as it is needed. */
  private readonly ways: Int32Array;

  constructor(
    private readonly lattice: Lattice,
    { costs, positions }: CostTable,
    steps: Steps,
    isBackward: boolean,
  ) {
    this.positions = positions;
    this.sets = new Uint8Array(costs.length);
    this.ways = new Int32Array(2 * costs.length);
    // Above this, two ways can seem to cost the same only because steps are lost to rounding.
    const limit = precisionLimit(steps.movement.cheapestStep);
    for (let place = 0; place < costs.length; place++) {
      if (Math.abs(costs[place]) > limit) continue;
      const cell = positions?.cells[place] ?? place;
      const first = 8 * lattice.siteOf(cell);
      const sides = isBackward ? steps.from(cell) : steps.into(cell);
      for (let left = sides; left !== 0; left &= left - 1) {
        const side = lowestBit(left);
        const other = cell + lattice.offsets[first + side];
        const nearer = this.placeOf(other);
        if (nearer === NONE || costs[nearer] >= costs[place]) continue;
        const cost = isBackward
          ? steps.cost(cell, other, side)
          : steps.cost(other, cell, opposite(side));
        if (gapBetween(costs[place], costs[nearer] + cost) === 0) this.sets[place] |= 1 << side;
      }
    }
  }

  from(first: number): number[] {
    const way = this.wayFrom(first);
    const cells = [first];
    for (let cell = first, offLine = 0; this.at(cell) !== 0; cells.push(cell)) {
      const direction = this.nearestTo(way, offLine, cell);
      offLine += cross(way.x, way.y, direction);
      cell = this.lattice.neighbor(cell, direction);
    }
    return cells;
  }

  /**
   * How far off its line a unit is cannot be known, so that is dithered by the distance to go, and the
   * two directions alternate in due proportion.
   */
  next(cell: number): number | undefined {
    if (this.at(cell) === 0) return undefined;
    const way = this.wayFrom(cell);
    const count = Math.max(Math.abs(way.x), Math.abs(way.y), Math.abs(way.x + way.y));
    const offLine = (((count * GOLDEN_RATIO) % 1) - 0.5) * count;
    return this.lattice.neighbor(cell, this.nearestTo(way, offLine, cell));
  }

  /** The step from `cell` that leaves a unit nearest to a line that it is `offLine` from. */
  private nearestTo({ x, y }: Point, offLine: number, cell: number): number {
    const offAfter = (direction: number): number => Math.abs(offLine + cross(x, y, direction));
    let best = lowestBit(this.at(cell));
    for (let left = this.at(cell); left !== 0; left &= left - 1)
      if (offAfter(lowestBit(left)) < offAfter(best)) best = lowestBit(left);
    return best;
  }

  private wayFrom(first: number): Point {
    const { ways } = this;
    const unknown: number[] = [];
    let cell = first;
    let pair = 2 * this.placeOf(cell);
    while (this.at(cell) !== 0 && (ways[pair] | ways[pair + 1]) === 0) {
      unknown.push(pair);
      cell = this.lattice.neighbor(cell, lowestBit(this.at(cell)));
      pair = 2 * this.placeOf(cell);
    }
    for (const before of unknown.toReversed()) {
      const direction = lowestBit(this.sets[before / 2]);
      ways[before] = ways[pair] + STEP_X[direction];
      ways[before + 1] = ways[pair + 1] + STEP_Y[direction];
      pair = before;
    }
    return { y: ways[pair + 1], x: ways[pair] };
  }

  private at(cell: number): number {
    return this.sets[this.placeOf(cell)];
  }

  private placeOf(cell: number): number {
    return this.positions?.indexOf(cell) ?? cell;
  }
}
