import type { Grid, Point } from '../index.js';
import { distanceBetween } from '../grid/paths/waypoint.js';
import { between, type Cell, floorOf, type Geometry, isOnGrid, LONGEST_STEP } from './geometry.js';
import { linkTesterOf } from '../grid/insides.js';

/**
 * Splits a path where it crosses the edge of a wrapped map, takes a link or changes floor, so that
 * straight lines between the points of each run follow the unit over the ground.
 */
export function runsOf(grid: Grid, geometry: Geometry, path: readonly Cell[]): Cell[][] {
  const runs: Cell[][] = [];
  const isLink = linkTesterOf(grid);
  path.forEach((point, index) => {
    const before = path[index - 1];
    const isOnNewFloor = !before || floorOf(grid, before) !== floorOf(grid, point);
    if (isOnNewFloor || isLink(before, point) || crossesEdge(geometry, before, point))
      runs.push([point]);
    else runs[runs.length - 1].push(point);
  });
  return runs;
}

function crossesEdge(geometry: Geometry, from: Point, to: Point): boolean {
  if (Math.abs(to.x - from.x) <= 1 && Math.abs(to.y - from.y) <= 1) return false;
  const { x, y } = geometry.headingOf(from, to);
  const overland = distanceBetween(geometry.centerOf(from), geometry.centerOf(to));
  return Math.hypot(x, y) <= LONGEST_STEP && overland > LONGEST_STEP;
}

/** Every cell that a path visits, with those between its points filled in. */
export function cellsAlong(grid: Grid, geometry: Geometry, path: readonly Cell[]): Cell[] {
  const cells: Cell[] = [];
  for (const run of runsOf(grid, geometry, path)) {
    cells.push(run[0]);
    for (let index = 1; index < run.length; index++) {
      const from = geometry.centerOf(run[index - 1]);
      const to = geometry.centerOf(run[index]);
      const strides = stridesBetween(grid, from, to);
      for (let stride = 1; stride < strides; stride++) {
        const cell = geometry.cellAt(between(from, to, stride / strides));
        if (isOnGrid(grid, cell)) cells.push(cell);
      }
      cells.push(run[index]);
    }
  }
  return cells;
}

/** How many steps from cell to cell the line between two centres takes. */
function stridesBetween({ layout }: Grid, from: Point, to: Point): number {
  const across = Math.abs(to.x - from.x);
  const down = Math.abs(to.y - from.y);
  if (layout === 'square') return Math.max(across, down);
  if (layout.startsWith('staggered')) return Math.round((across + down) / Math.SQRT2);
  return Math.ceil(distanceBetween(from, to) - 1e-6);
}
