// A unit of several cells is searched for by its top-left cell, but stands at a free position with
// its middle. So its waypoint is that position, less half of the rest of its size.

import { WendwayError } from '../../search/errors.js';
import type { Lattice, Point } from '../map/lattice.js';
import { showPoint } from '../map/point.js';
import type { Settings } from '../movement/settings.js';
import type { Frame } from './frame.js';
import { HAIR, lengthOf, type Waypoint, waypoint } from './waypoint.js';

/** Throws, calling the caller `owner`, unless the cells are squares in rows and columns. */
export function requireSquares({ layout }: Lattice, owner: string): void {
  if (layout === 'square') return;
  throw new WendwayError(
    `${owner} needs a 'square' grid, in which cell (x, y) covers [x, x + 1) * cellSize, ` +
      `but this one is '${layout}'`,
  );
}

/**
 * A free position, as cells from the corner of the lattice's plane. Throws, calling it `role`, unless
 * it is on the map.
 */
export function inCells(lattice: Lattice, frame: Frame, position: Point, role: string): Point {
  const { width, height, origin } = lattice;
  if (Number.isFinite(position?.x) && Number.isFinite(position.y)) {
    const point = frame.toGrid(position);
    const [x, y] = [point.x - origin.x, point.y - origin.y];
    const top = lattice.floorAt(position) * height;
    // Rounding must not carry a position into the next row, which may be another floor's.
    if (x >= 0 && x < width && y >= 0 && y < height && top >= 0)
      return { x, y: top > 0 ? top + Math.min(y, Math.floor(y) + 1 - HAIR) : y };
  }
  const [from, to] = [0, 1].map((share) => {
    const { x, y } = frame.fromGrid({ x: origin.x + share * width, y: origin.y + share * height });
    return `(${+x.toFixed(6)}, ${+y.toFixed(6)})`;
  });
  throw new WendwayError(
    `${role} ${showPoint(position)} is not on this ${width}x${height} grid: with a cellSize of ` +
      `${frame.cellSize}, it must be { x, y }, between the corners ${from} and ${to}${lattice.floorRule}`,
  );
}

/** Whether a position is sound, but lies beside the map. */
export function isOffMap(lattice: Lattice, frame: Frame, position: Point): boolean {
  if (!Number.isFinite(position?.x) || !Number.isFinite(position.y)) return false;
  const { x, y } = cellUnder(frame, position);
  const { origin, width, height } = lattice;
  return x < origin.x || x >= origin.x + width || y < origin.y || y >= origin.y + height;
}

/** The caller's point for the cell that holds a position. */
export function cellUnder(frame: Frame, position: Point & { z?: number }): Point & { z?: number } {
  const { x, y } = frame.toGrid(position);
  return { x: Math.floor(x), y: Math.floor(y), z: position.z };
}

/** The caller's position for a point of the plane on floor `z`: the reverse of `inCells`. */
export function inPositions(lattice: Lattice, frame: Frame, { x, y }: Point, z: number): Point {
  const { origin, height } = lattice;
  const position = frame.fromGrid({ x: origin.x + x, y: origin.y + (y - z * height) });
  return lattice.isStacked ? ({ ...position, z } as Point) : position;
}

/**
 * The waypoint for a unit whose middle is at `point`, in cells. If a big unit does not fit there, the
 * waypoint's cell is the nearest place at which it `fits` and covers the point.
 */
export function standAt(
  lattice: Lattice,
  { unitWidth, unitHeight }: Settings,
  point: Point,
  fits: (position: number) => boolean,
): Waypoint {
  const x = point.x - (unitWidth - 1) / 2;
  const y = point.y - (unitHeight - 1) / 2;
  const top = point.y - (point.y % lattice.height);
  const own = (Math.floor(Math.max(y, top)) * lattice.width + Math.floor(Math.max(x, 0))) | 0;
  if (fits(own)) return waypoint(own, x, y);
  let nearest = own;
  let least = Infinity;
  for (let row = Math.max(Math.floor(point.y) - unitHeight + 1, top); row <= point.y; row++) {
    for (
      let column = Math.max(Math.floor(point.x) - unitWidth + 1, 0);
      column <= point.x;
      column++
    ) {
      const position = row * lattice.width + column;
      const distance = lengthOf(column + 0.5 - x, row + 0.5 - y);
      if (distance >= least || !fits(position)) continue;
      nearest = position;
      least = distance;
    }
  }
  return waypoint(nearest, x, y);
}

/** Where the middle of a unit at the waypoint `x`, `y` is, in cells. */
export function positionOf(settings: Settings, x: number, y: number): Point {
  return { x: x + (settings.unitWidth - 1) / 2, y: y + (settings.unitHeight - 1) / 2 };
}
