import { WendwayError } from '../../search/errors.js';
import { aNumber, type Rules } from '../../search/options.js';
import type { Point } from '../map/lattice.js';
import { HAIR, lengthOf } from './waypoint.js';

/** Where free positions lie on the grid. Give one of the two, or neither for positions in cells. */
export interface PositionOptions {
  /** The side of a cell, 1 by default. Cell (x, y) covers `[x, x + 1) * cellSize`, and so in y. */
  cellSize?: number;
  /** A map from `readMap`. Positions are then its own, with its origin and its axes. */
  map?: {
    readonly cellSize?: number;
    readonly radius?: number;
    readonly toWorld: (cell: Point) => Point;
    readonly toCell: (position: Point) => Point;
  };
}

/** The rules for {@link PositionOptions}. */
export const POSITION_RULES: Rules<PositionOptions> = {
  cellSize: aNumber('a number above 0', (value) => value > 0 && value < Infinity),
  map: {
    expected: 'a map from readMap',
    accepts: (value) => {
      const { toWorld, toCell } = Object(value);
      return typeof toWorld === 'function' && typeof toCell === 'function';
    },
  },
};

/** A map rounds its positions, so its axes are measured over this many cells. */
const BASELINE = 2 ** 20;

/**
 * Converts the caller's positions to and from the grid's, in which a cell is 1 wide and high. Those
 * of a map may be shifted, flipped, turned or stretched.
 */
export class Frame {
  /** The shorter side of a cell, in the caller's units. */
  readonly cellSize: number;
  private readonly map: PositionOptions['map'];
  /** The outer corner of the first cell, and a step along each axis of the grid. */
  private readonly origin: Point = { x: 0, y: 0 };
  private readonly across: Point;
  private readonly down: Point;

  constructor({ cellSize, map }: PositionOptions) {
    if (map && cellSize)
      throw new WendwayError(
        'A map knows the size of its cells, so give map or cellSize, not both',
      );
    const middle = map?.toWorld(this.origin);
    const stepAlong = (x: number, y: number): Point => {
      if (!map) return { x: x * (cellSize ?? 1), y: y * (cellSize ?? 1) };
      const far = map.toWorld({ x: x * BASELINE, y: y * BASELINE });
      return { x: (far.x - middle!.x) / BASELINE, y: (far.y - middle!.y) / BASELINE };
    };
    const across = (this.across = stepAlong(1, 0));
    const down = (this.down = stepAlong(0, 1));
    if (middle) this.origin = this.fromGrid({ x: -0.5, y: -0.5 }, middle);
    this.map = map;
    this.cellSize =
      cellSize ?? map?.cellSize ?? Math.min(lengthOf(across.x, across.y), lengthOf(down.x, down.y));
  }

  toGrid(position: Point): Point {
    const { map, origin, across, down, cellSize } = this;
    if (!map) return { x: position.x / cellSize, y: position.y / cellSize };
    const offset = { x: position.x - origin.x, y: position.y - origin.y };
    const area = cross(across, down);
    // Round numbers often lie between two cells. The map says which of them they belong to.
    const cell = map.toCell(position);
    return {
      x: keptIn(cell.x, cross(offset, down) / area),
      y: keptIn(cell.y, cross(across, offset) / area),
    };
  }

  /** With (0, 0) for `origin`, it converts a vector. */
  fromGrid({ x, y }: Point, origin: Point = this.origin): Point {
    const { across, down } = this;
    return { x: origin.x + x * across.x + y * down.x, y: origin.y + x * across.y + y * down.y };
  }
}

function keptIn(cell: number, value: number): number {
  return Math.min(Math.max(value, cell), cell + 1 - HAIR);
}

function cross(one: Point, other: Point): number {
  return one.x * other.y - one.y * other.x;
}
