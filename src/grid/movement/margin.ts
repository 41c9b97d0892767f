import { NONE } from '../../search/bucket-queue.js';
import type { FloorBox } from '../map/box.js';
import { STEP_X, STEP_Y } from '../map/directions.js';
import type { Lattice } from '../map/lattice.js';
import { WALL } from '../map/tile-costs.js';
import type { CellCosts } from './tile-prices.js';

/**
 * What each cell costs more for lying near a wall. Each wall stamps the cells round it with their
 * distance from it, and a cell keeps the least.
 */
export class Margin {
  /** How far from a wall the margin can reach, in columns or rows, and along an axis. */
  readonly reach: number;
  /** The square of each cell's distance from the nearest wall, or 0 if that is out of reach. */
  private readonly squaredGaps: Uint16Array;

  constructor(
    private readonly lattice: Lattice,
    private readonly tiles: CellCosts,
    private readonly distance: number,
    private readonly cost: number,
  ) {
    // Slanted axes and shifted lines put cells closer together than squares are.
    this.reach = lattice.isSquare ? Math.ceil(distance) - 1 : Math.ceil(distance * Math.SQRT2);
    this.squaredGaps = new Uint16Array(lattice.cellCount);
  }

  at(cell: number): number {
    const squaredGap = this.squaredGaps[cell];
    return squaredGap === 0 ? 0 : this.cost * (1 - Math.sqrt(squaredGap) / this.distance);
  }

  /** Forgets what was stamped on these columns and rows. */
  clear(box: FloorBox): void {
    for (const cell of this.lattice.cellsIn(box)) this.squaredGaps[cell] = 0;
  }

  /** Takes in the walls of these columns and rows. */
  stampWallsIn(box: FloorBox): void {
    for (const cell of this.lattice.cellsIn(box))
      if (this.tiles.at(cell) === WALL) this.stamp(cell);
  }

  private stamp(wall: number): void {
    const { lattice, squaredGaps } = this;
    const { x, y } = lattice.axesOf(wall);
    const floor = lattice.floorOf(wall);
    // A cell past halfway to the next wall is nearer to that one, so a straight wall stamps a line.
    const halfways = [0, 1, 2, 3].map((side) => this.halfwayToWall(x, y, floor, side));
    // On slanted axes, halfway is no bound along one axis alone.
    if (lattice.isHex) halfways.fill(Math.min(2 * Math.max(...halfways) + 1, this.reach));
    const [east, south, west, north] = halfways;
    for (let down = 0 - north; down <= south; down++) {
      for (let across = 0 - west; across <= east; across++) {
        const squaredGap = across * across + down * down + (lattice.isHex ? across * down : 0);
        if (squaredGap === 0 || Math.sqrt(squaredGap) >= this.distance) continue;
        const cell = lattice.locateOnAxes(x + across, y + down, floor);
        if (cell === NONE) continue;
        if (squaredGaps[cell] === 0 || squaredGap < squaredGaps[cell])
          squaredGaps[cell] = squaredGap;
      }
    }
  }

  private halfwayToWall(x: number, y: number, floor: number, direction: number): number {
    for (let steps = 1; steps <= 2 * this.reach; steps++) {
      const cell = this.lattice.locateOnAxes(
        x + steps * STEP_X[direction],
        y + steps * STEP_Y[direction],
        floor,
      );
      if (cell === NONE) break;
      if (this.tiles.at(cell) === WALL) return steps >> 1;
    }
    return this.reach;
  }
}
