import { Frame } from '../grid/paths/frame.js';
import type { Point } from '../index.js';
import type { Cell } from '../render/geometry.js';
import { onFloor, Places } from './places.js';
import { numbersIn } from './values.js';

/**
 * Places that need not be the middles of cells. They convert to and from grid positions, in which
 * cell (x, y) covers x to x + 1 and y to y + 1.
 */
export class FreePlaces extends Places {
  private readonly frame: Frame = new Frame(this.units === 'cells' ? {} : { map: this.map });

  /** The grid position of a place that {@link cellOf} accepts. A name means a cell's middle. */
  gridPositionOf(text: string): Cell {
    const named: Cell | undefined = this.map.points.get(text);
    if (named) return { ...named, x: named.x + 0.5, y: named.y + 0.5 };
    const [x, y, z] = numbersIn(text) ?? [];
    return onFloor(this.frame.toGrid({ x, y }), z);
  }

  /** The shorter side of a cell in these units. */
  get cellSize(): number {
    return this.frame.cellSize;
  }

  protected override cellAt(position: Point): Point {
    const { x, y } = super.cellAt(position);
    return { x: Math.floor(x), y: Math.floor(y) };
  }

  protected override toWorld(position: Point): Point {
    return this.frame.fromGrid(position);
  }
}
