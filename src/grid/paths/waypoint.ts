import type { Lattice, Point } from '../map/lattice.js';

/** Even with no radius a path stays this far from walls, so that each point is in an open cell. */
export const HAIR: number = 2 ** -24;

/** Points no further apart than this are one to the caller. */
export const A_FEW_HAIRS: number = 3 * HAIR;

/** Rounding, even to 32 bits, may put a unit that follows a path this far off it, or into a wall. */
export const STRAY: number = 2 ** -12;

/**
 * A point of a path at any angle. `x` and `y` are on the lattice's own axes, where a cell is 1
 * wide and its middle is half-way between whole numbers.
 */
export interface Waypoint {
  /** The cell that the point is in. For a big unit that stands by a wall, it is one near by. */
  readonly cell: number;
  readonly x: number;
  readonly y: number;
  /** What the leg that ends here costs. */
  legCost: number;
}

/** Makes every waypoint, so that the engine sees one kind of object. */
export function waypoint(cell: number, x: number, y: number, legCost = 0): Waypoint {
  return { cell, x, y, legCost };
}

/** The middle of a cell. */
export function middleOf(lattice: Lattice, cell: number, legCost = 0): Waypoint {
  const { x, y } = lattice.axesOf(cell);
  return waypoint(cell, x + 0.5, y + 0.5, legCost);
}

/** The same place, at the end of a leg of another cost. */
export function withLegCost({ cell, x, y }: Waypoint, legCost: number): Waypoint {
  return waypoint(cell, x, y, legCost);
}

/** Whether a waypoint on squares lies in the cell that it names. */
export function isInItsCell(lattice: Lattice, { cell, x, y }: Waypoint): boolean {
  return lattice.locate(Math.floor(x), Math.floor(y), lattice.floorOf(cell)) === cell;
}

/** The length of a line on squares that goes this far along each axis. */
export function lengthOf(across: number, down: number): number {
  return Math.sqrt(across * across + down * down);
}

/**
 * The length of the straight line between two points.
 *
 * @example
 * distanceBetween(geometry.centerOf(from), geometry.centerOf(to)); // 1 for cells that share a side
 */
export function distanceBetween(one: Point, other: Point): number {
  return lengthOf(other.x - one.x, other.y - one.y);
}
