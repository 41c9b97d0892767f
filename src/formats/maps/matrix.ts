import { layOver, type Tile, type TileCosts, WALL } from '../../grid/map/tile-costs.js';
import type { MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import { contentsOfRows, type MapContents } from './contents.js';
import { checkSize } from './limits.js';
import type { MapOptions } from './types.js';

/** Rows of cells, as a spreadsheet or a JSON array holds them. */
export interface Matrix<Cell> {
  readonly rows: readonly (readonly Cell[])[];
  readonly tileOf: (cell: Cell, y: number) => Tile;
  /** Where a row is in the file. */
  readonly placeOf: (y: number) => string;
}

/** The symbols of text maps. Numbers have no default: 1 is a wall as often as it is open. */
export const SYMBOLS = { '.': 1, S: 1, G: 1, '#': WALL };

/** The map that has a tile for each cell of the matrix. */
export function matrixContents<Cell>(
  file: MapFile,
  options: MapOptions,
  { rows, tileOf, placeOf }: Matrix<Cell>,
): MapContents {
  const width = rows[0].length;
  checkSize(file, width, rows.length);
  const uneven = rows.findIndex((row) => row.length !== width);
  if (uneven >= 0) {
    const problem = `the row has ${rows[uneven].length} cells, but the first has ${width}`;
    throw new FormatError(file, problem, placeOf(uneven));
  }
  const tiles = rows.map((row, y) => row.map((cell) => tileOf(cell, y)));

  const costs = inAnyCase(layOver(options.costs ?? {}, SYMBOLS));
  const placeOfTile = (tile: Tile): string => {
    const y = tiles.findIndex((row) => row.includes(tile));
    return `${placeOf(y)}, cell ${tiles[y].indexOf(tile) + 1}`;
  };
  return contentsOfRows(file, tiles, costs, placeOfTile);
}

/** Spreadsheets capitalise words unasked. A single letter keeps its case: `g` is not `G`. */
function inAnyCase(costs: TileCosts): TileCosts {
  if (typeof costs === 'function') return costs;
  const words = Object.entries(costs).filter(([key]) => key.length > 1);
  const byLowerCase = new Map(words.map(([word, cost]) => [word.toLowerCase(), cost]));
  return layOver(costs, (tile) => byLowerCase.get(String(tile).toLowerCase()));
}
