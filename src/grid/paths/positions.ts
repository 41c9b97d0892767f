// A unit of several cells is searched for by its top-left cell, but stands at a free position with
// its middle. So its waypoint is that position, less half of the rest of its size.

import { show, WendwayError } from '../../search/errors.js';
import type { Lattice, Point } from '../map/lattice.js';
import type { Settings } from '../movement/settings.js';
import type { Frame } from './frame.js';
import { lengthOf, type Waypoint, waypoint } from './waypoint.js';

/** Throws, calling the caller `owner`, unless the cells are squares in rows and columns. */
export function requireSquares({ layout }: Lattice, owner: string): void {
  if (layout === 'square') return;
  throw new WendwayError(
    `${owner} needs a 'square' grid, in which cell (x, y) covers [x, x + 1) * cellSize, ` +
      `but this one is '${layout}'`,
  );
}

/** A free position, measured in cells. Throws, calling it `role`, unless it is on the map. */
export function inCells(lattice: Lattice, frame: Frame, position: Point, role: string): Point {
  const { width, height } = lattice;
  if (Number.isFinite(position?.x) && Number.isFinite(position.y)) {
    const point = frame.toGrid(position);
    if (point.x >= 0 && point.x < width && point.y >= 0 && point.y < height) return point;
  }
  const [from, to] = [0, 1].map((share) => {
    const { x, y } = frame.fromGrid({ x: share * width, y: share * height });
    return `(${+x.toFixed(6)}, ${+y.toFixed(6)})`;
  });
  const named =
    position?.x === undefined ? show(position) : `(${show(position.x)}, ${show(position.y)})`;
  throw new WendwayError(
    `${role} ${named} is not on this ${width}x${height} grid: with a cellSize of ` +
      `${frame.cellSize}, it must be { x, y }, between the corners ${from} and ${to}`,
  );
}

/**
 * The waypoint for a unit whose middle is at `point`, in cells. If a big unit does not fit there,
 * the waypoint's cell is the nearest place at which it `fits` and covers the point.
 */
export function standAt(
  lattice: Lattice,
  { unitWidth, unitHeight }: Settings,
  point: Point,
  fits: (position: number) => boolean,
): Waypoint {
  const x = point.x - (unitWidth - 1) / 2;
  const y = point.y - (unitHeight - 1) / 2;
  const own = (Math.floor(Math.max(y, 0)) * lattice.width + Math.floor(Math.max(x, 0))) | 0;
  if (fits(own)) return waypoint(own, x, y);
  let nearest = own;
  let least = Infinity;
  const [right, bottom] = [Math.floor(point.x), Math.floor(point.y)];
  for (let row = Math.max(bottom - unitHeight + 1, 0); row <= bottom; row++) {
    for (let column = Math.max(right - unitWidth + 1, 0); column <= right; column++) {
      const position = lattice.locate(column, row);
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
