import type { Tile } from '../../grid/map/tile-costs.js';
import { show } from '../../search/errors.js';
import { jsonOf, type MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import type { MapContents } from './contents.js';
import { checkCellCount, checkRowCount } from './limits.js';
import { matrixContents } from './matrix.js';
import type { MapOptions } from './types.js';

/** Reads a JSON array of rows, each an array of tiles or a string of them. */
export function read(file: MapFile, options: MapOptions): MapContents {
  checkRowCount(file, ']');
  checkCellCount(file);
  const parsed = jsonOf(file);
  if (!Array.isArray(parsed) || parsed.length === 0) {
    throw new FormatError(file, `expected an array of rows, but got ${show(parsed)}`);
  }
  const placeOf = (y: number): string => `row ${y + 1}`;
  const rows = parsed.map((row: unknown, y): unknown[] => {
    if (typeof row === 'string') return Array.from(row);
    if (Array.isArray(row)) return row;
    throw new FormatError(file, `expected an array of tiles, but got ${show(row)}`, placeOf(y));
  });
  const tileOf = (cell: unknown, y: number): Tile => {
    if (typeof cell === 'number' || typeof cell === 'string') return cell;
    if (typeof cell === 'boolean' || cell === null) return String(cell);
    throw new FormatError(file, `${show(cell)} is not a tile`, placeOf(y));
  };
  return matrixContents(file, options, { rows, tileOf, placeOf });
}
