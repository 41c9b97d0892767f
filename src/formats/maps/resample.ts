import { Grid } from '../../grid/grid.js';
import { costReaderOf } from '../../grid/insides.js';
import type { Point } from '../../grid/map/lattice.js';
import type { MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import { type MapContents, squareCoordinates } from './contents.js';
import { checkSize } from './limits.js';

interface Size {
  readonly width: number;
  readonly height: number;
}

/** In cells. Sizes such as 0.15 and 0.05 divide only up to rounding. */
const ROUNDING = 1e-6;

/** The same map in square cells whose side is `cellSize`, counted from its top left corner. */
export function resized(file: MapFile, contents: MapContents, cellSize: number): MapContents {
  const { layout = 'square', coordinates } = contents;
  if (cellSize === coordinates.cellSize) return contents;
  if (layout !== 'square') {
    throw new FormatError(file, `cellSize (--cell-size) needs square cells, not ${layout} ones`);
  }
  const [corner, next] = [-0.5, 0.5].map((at) => coordinates.toWorld({ x: at, y: at }));
  const ratio = { x: cellSize / (next.x - corner.x), y: cellSize / (next.y - corner.y) };
  const { width, height } = sizeAt(file, contents, ratio);
  return {
    ...contents,
    width,
    height,
    coordinates: squareCoordinates(coordinates.units, cellSize, corner),
    toGrid: () => {
      const grid = contents.toGrid();
      const cells = dearestCells(grid, ratio, costReaderOf(grid));
      const { tiles } = grid.board;
      const blankRow = Array<number>(width).fill(0);
      const rows = Array.from({ length: height }, (_row, y) =>
        blankRow.map((_, x) => tiles.at(cells[y * width + x])),
      );
      return Grid.fromRows(rows, grid.board.costs);
    },
  };
}

/** The size of a map whose cells are `ratio` times as large. Throws if it is past the limit. */
export function sizeAt(file: MapFile, { width, height }: Size, ratio: Point): Size {
  const size = { width: countOf(width, ratio.x), height: countOf(height, ratio.y) };
  checkSize(file, size.width, size.height, 'at this cellSize (--cell-size)');
  return size;
}

/**
 * For each cell of a map whose cells are `ratio` times as large, the index of the dearest old cell
 * that it overlaps. The two maps share their top left corner, or else their bottom left.
 */
export function dearestCells(
  { width, height }: Size,
  ratio: Point,
  costAt: (x: number, y: number) => number,
  shared: 'top' | 'bottom' = 'top',
): Int32Array {
  const columns = spansOf(width, ratio.x);
  const rows =
    shared === 'top'
      ? spansOf(height, ratio.y)
      : spansOf(height, ratio.y)
          .map(([start, end]) => [height - end, height - start])
          .toReversed();
  const cells = new Int32Array(columns.length * rows.length);
  let index = 0;
  for (const [top, bottom] of rows) {
    for (const [left, right] of columns) {
      let dearest = -1;
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) {
          const cost = costAt(x, y);
          if (cost <= dearest) continue;
          dearest = cost;
          cells[index] = y * width + x;
        }
      }
      index++;
    }
  }
  return cells;
}

/** Whether a number of cells is whole, up to rounding. */
export function isWhole(cells: number): boolean {
  return Math.abs(cells - Math.round(cells)) < ROUNDING;
}

function countOf(length: number, ratio: number): number {
  return Math.max(1, Math.ceil(length / ratio - ROUNDING));
}

/** Along one axis, the old cells that each new one overlaps: the first, and the one past the last. */
function spansOf(length: number, ratio: number): number[][] {
  const rounding = ROUNDING * Math.min(ratio, 1);
  return Array.from({ length: countOf(length, ratio) }, (_, cell) => [
    Math.floor(cell * ratio + rounding),
    Math.min(length, Math.ceil((cell + 1) * ratio - rounding)),
  ]);
}
