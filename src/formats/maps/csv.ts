import type { Tile } from '../../grid/map/tile-costs.js';
import type { MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import { numberIn } from '../numbers.js';
import { isFilled, rowsOf, withoutMargins, type Row } from '../table.js';
import type { MapContents } from './contents.js';
import { matrixContents, SYMBOLS } from './matrix.js';
import { checkCellCount, checkRowCount } from './limits.js';
import type { MapOptions } from './types.js';

/** The tile of a cell that holds nothing. */
const EMPTY = 'empty';
const MOST_HEADING_ROWS = 10;
const MOST_REMEMBERED_CELLS = 2 ** 16;

/** Reads a CSV or TSV table with a tile in each cell. */
export function read(file: MapFile, options: MapOptions): MapContents {
  checkRowCount(file);
  checkCellCount(file);
  const rows = mapRows(withoutLabels(file, [...rowsOf(file)], options), options);
  if (rows.length === 0) throw new FormatError(file, 'it holds no rows');
  const known = new Map<string, Tile>();
  const tileOf = (cell: string, y: number): Tile => {
    let tile = known.get(cell);
    if (tile === undefined) {
      tile = numberIn(file, cell, rows[y].line) ?? (cell || EMPTY);
      if (known.size < MOST_REMEMBERED_CELLS) known.set(cell, tile);
    }
    return tile;
  };
  return matrixContents(file, options, {
    rows: rows.map(({ cells }) => cells),
    tileOf,
    placeOf: (y) => `line ${rows[y].line}`,
  });
}

/** Blank rows and margins are padding, unless the map itself has empty cells. */
function mapRows(rows: Row[], { costs }: MapOptions): Row[] {
  const filled = withoutMargins(rows.filter(isFilled));
  const emptyIsTile =
    (typeof costs === 'object' && Object.hasOwn(costs, EMPTY)) ||
    filled.some(({ cells }) => cells.includes(''));
  return emptyIsTile ? rows.filter((row) => row.cells.length > 1 || isFilled(row)) : filled;
}

/** Drops titles, the names of columns, and those of rows. */
function withoutLabels(file: MapFile, rows: Row[], options: MapOptions): Row[] {
  const filled = withoutMargins(rows.filter(isFilled));
  const headings = countHeadings(filled, options);
  // A header of numbers or single letters is known by its empty corner.
  const top = [headings, headings - 1].find((index) => hasLabelsRound(filled, index, options));
  if (top !== undefined) {
    return filled.slice(top + 1).map(({ line, cells }) => ({ line, cells: cells.slice(1) }));
  }
  if (headings === 0) return rows;
  const header = filled[headings - 1];
  if (header.cells.filter(Boolean).length > 1 && countsUp(filled.slice(headings))) {
    const remedy = 'empty the cell above it if so, or delete the header if it holds tiles';
    throw new FormatError(file, `the first column may number the rows; ${remedy}`, header.line);
  }
  return rows.filter(({ line }) => line > header.line);
}

/** Whether the row at `top` has an empty corner, and labels run along it and down from it. */
function hasLabelsRound(filled: Row[], top: number, { costs }: MapOptions): boolean {
  if (filled[top]?.cells[0] !== '') return false;
  const areLabels = (cells: readonly string[]): boolean =>
    cells.length > 1 && cells.every(Boolean) && new Set(cells).size === cells.length;
  const across = filled[top].cells.slice(1);
  const down = filled.slice(top + 1).map(({ cells }) => cells[0]);
  const isTile = (cell: string): boolean => typeof costs === 'object' && Object.hasOwn(costs, cell);
  return areLabels(across) && areLabels(down) && ![EMPTY, ...across, ...down].every(isTile);
}

function countsUp(rows: Row[]): boolean {
  return (
    rows.length > 2 &&
    [0, 1].some((first) => rows.every(({ cells }, index) => cells[0] === String(first + index)))
  );
}

/** How many rows at the top are titles or column names: words that are tiles nowhere else. */
function countHeadings(filled: Row[], { costs }: MapOptions): number {
  const isNumeric = filled.at(-1)?.cells.every((cell) => !/\p{L}/u.test(cell));
  const named = { ...SYMBOLS, ...(typeof costs === 'object' ? costs : {}) };
  const tiles = new Set(Object.keys(named).map((tile) => tile.toLowerCase()));
  const isHeading = ({ cells }: Row, index: number): boolean => {
    const texts = cells.filter(Boolean);
    // A function may know any word, so under one only numbers prove that words are not tiles.
    const isTitle = texts.length === 1 && typeof costs !== 'function';
    // Columns named A to Z have a G and an S among them.
    const knownTiles = texts.filter((text) => tiles.has(text.toLowerCase()));
    return (
      /\p{L}/u.test(texts.join('')) &&
      (texts.length > 1 || texts[0].length > 1) &&
      (isTitle || isNumeric === true) &&
      (knownTiles.length === 0 || texts.join('').toUpperCase().startsWith('ABCDEFG')) &&
      isUnique(texts, filled.slice(index + 1))
    );
  };
  const most = Math.min(MOST_HEADING_ROWS, filled.length - 1);
  let count = 0;
  while (count < most && isHeading(filled[count], count)) count++;
  return count;
}

function isUnique(words: string[], below: Row[]): boolean {
  const distinct = new Set(words);
  return (
    distinct.size === words.length &&
    !below.some(({ cells }) => cells.some((cell) => distinct.has(cell)))
  );
}
