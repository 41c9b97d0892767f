import { NONE } from '../../search/bucket-queue.js';
import { bandsIn, type FloorBox } from '../map/box.js';
import type { Lattice } from '../map/lattice.js';
import { WALL } from '../map/tile-costs.js';
import type { Footprint } from './footprint.js';
import { Margin } from './margin.js';
import type { Settings } from './settings.js';
import { CellCosts } from './tile-prices.js';

/**
 * What each position costs a unit that is big or keeps a margin: the most that any cell under it
 * costs, with that cell's margin.
 */
export class Ground {
  readonly costs: CellCosts;
  readonly margin: Margin | undefined;

  /** Then the margin must be stamped, and every position priced. */
  constructor(
    private readonly lattice: Lattice,
    private readonly tiles: CellCosts,
    private readonly footprint: Footprint,
    margin: Settings['margin'],
  ) {
    this.margin = margin && new Margin(lattice, tiles, margin.distance, margin.cost);
    this.costs = new CellCosts(undefined, new Float64Array(lattice.cellCount));
  }

  /** Follows a change to what `cell` costs, in parts. Each yields the positions whose cost it changed. */
  *follow(cell: number): Generator<number[]> {
    const { lattice, margin, footprint } = this;
    const near = lattice.boxRound(cell, margin?.reach ?? 0);
    if (margin) {
      for (const band of bandsIn(near)) {
        margin.clear(band);
        yield [];
      }
      for (const band of bandsIn(lattice.boxRound(cell, 2 * margin.reach))) {
        margin.stampWallsIn(band);
        yield [];
      }
    }
    near.left -= footprint.width - 1;
    near.top -= footprint.height - 1;
    for (const band of bandsIn(near, footprint.height)) {
      const changed: number[] = [];
      this.price(band, changed);
      yield changed;
    }
  }

  /** Prices the positions in these columns and rows, and lists in `changed` those that change. */
  price(box: FloorBox, changed?: number[]): void {
    const { lattice, footprint } = this;
    const { table } = this.costs;
    const width = box.right - box.left + footprint.width;
    const height = box.bottom - box.top + footprint.height;
    const dearest = new Float64Array(width * height);
    for (let down = 0, at = 0; down < height; down++) {
      for (let across = 0; across < width; across++, at++) {
        const cell = lattice.locate(box.left + across, box.top + down, box.floor);
        dearest[at] = cell === NONE ? WALL : this.tiles.at(cell) + (this.margin?.at(cell) ?? 0);
      }
    }
    spreadMaximum(dearest, footprint.width, 1);
    spreadMaximum(dearest, footprint.height, width);
    for (let y = box.top; y <= box.bottom; y++) {
      for (let x = box.left, at = (y - box.top) * width; x <= box.right; x++, at++) {
        const position = lattice.locate(x, y, box.floor);
        if (position === NONE || table[position] === dearest[at]) continue;
        table[position] = dearest[at];
        changed?.push(position);
      }
    }
  }
}

/** Makes each value the largest of `count`, from itself on, `stride` apart. Each pass doubles that. */
function spreadMaximum(values: Float64Array, count: number, stride: number): void {
  for (let covered = 1; covered < count; covered *= 2) {
    const ahead = stride * Math.min(covered, count - covered);
    for (let at = 0; at + ahead < values.length; at++) {
      if (values[at + ahead] > values[at]) values[at] = values[at + ahead];
    }
  }
}
