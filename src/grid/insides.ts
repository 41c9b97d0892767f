// What the renderers and the command read of a grid's insides.

import type { Grid } from './grid.js';
import type { Point } from './map/lattice.js';

/** `grid.costAt` without its checks, for reading millions of cells of a grid that stays as it is. */
export function costReaderOf(grid: Grid): (x: number, y: number) => number {
  const { codes } = grid.board.tiles;
  if (!codes) return (x, y) => grid.costAt(x, y);
  const { width } = grid;
  const costs = new Float64Array(grid.board.tiles.palette.length);
  return (x, y) => (costs[codes[y * width + x]] ||= grid.costAt(x, y));
}

/** Tells whether a link joins two cells, in either direction. */
export function linkTesterOf(grid: Grid): (from: Point, to: Point) => boolean {
  const { links, lattice } = grid.board;
  return (from, to) => {
    if (links === undefined) return false;
    const [start, end] = [lattice.cellAt(from), lattice.cellAt(to)];
    return Math.min(links.costOf(start, end), links.costOf(end, start)) < Infinity;
  };
}
