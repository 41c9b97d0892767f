// What the renderers and the command read of a grid's insides.

import type { Grid } from './grid.js';
import type { Point } from './map/lattice.js';
import { priceOf } from './map/tile-costs.js';

/**
 * `grid.costAt` without its checks, for reading millions of cells of a grid that stays as it is. It
 * counts from 0 whatever the origin, and a row is `z * height + y`.
 */
export function costReaderOf({ board, width }: Grid): (x: number, row: number) => number {
  const { tiles } = board;
  const { codes } = tiles;
  const costAt = (x: number, row: number): number =>
    priceOf(board.costs, tiles.at(row * width + x));
  if (!codes) return costAt;
  const costs = new Float64Array(tiles.palette.length);
  return (x, row) => (costs[codes[row * width + x]] ||= costAt(x, row));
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
