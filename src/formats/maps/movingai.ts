import { Grid } from '../../grid/grid.js';
import { layOver, lookUp, type Tile, type TileCosts, WALL } from '../../grid/map/tile-costs.js';
import { show } from '../../search/errors.js';
import { textOf, type MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import { countTiles, explaining, IN_CELLS, missingCosts, type MapContents } from './contents.js';
import { checkRowCount, checkSize } from './limits.js';
import type { MapOptions } from './types.js';

/** As the published lengths assume: swamp is open; trees and water are walls. */
const TERRAIN = { '.': 1, G: 1, S: 1, '@': WALL, O: WALL, T: WALL, W: WALL };
const LONGEST_HEADER = 4096;

/** Reads a Moving AI `.map` file. */
export function read(file: MapFile, options: MapOptions): MapContents {
  checkRowCount(file);
  const text = textOf(file);
  const headerEnd = /^[ \t]*map[ \t]*$/im.exec(text.slice(0, LONGEST_HEADER));
  if (headerEnd === null) throw new FormatError(file, "the header does not end with a line 'map'");
  const header = text.slice(0, headerEnd.index);
  const width = sizeIn(file, header, 'width');
  const height = sizeIn(file, header, 'height');
  checkSize(file, width, height);

  const lines = text.split(text.includes('\n') ? '\n' : '\r');
  const rows: string[] = [];
  const firstLine = header.split(/\r\n?|\n/).length;
  for (let index = firstLine; index < lines.length; index++) {
    const row = lines[index].trim();
    if (row === '') continue;
    if (rows.length === height) {
      throw new FormatError(file, `there are more rows than the header's ${height}`, index + 1);
    }
    if (row.length !== width) {
      const problem = `the row has ${row.length} cells, but the header says ${width}`;
      throw new FormatError(file, problem, index + 1);
    }
    rows.push(row);
  }
  if (rows.length < height) {
    throw new FormatError(file, `it is cut off after ${rows.length} of ${height} rows`);
  }

  const tiles = rows.join('');
  const costs = inEitherCase(options.costs);
  const placeOf = (tile: Tile): string =>
    `line ${lines.findIndex((line, index) => index >= firstLine && line.trim().includes(String(tile))) + 1}`;
  return {
    width,
    height,
    coordinates: IN_CELLS,
    countTiles: () => countTiles([tiles]),
    toGrid: () =>
      explaining(
        () => Grid.fromTiles(width, height, tiles, costs),
        () => missingCosts(file, countTiles([tiles]), costs, placeOf),
      ),
  };
}

/** `given` over the usual costs, with each small letter standing for its capital. */
function inEitherCase(given: TileCosts = {}): TileCosts {
  const costs = layOver(given, TERRAIN);
  return layOver(costs, (tile) => lookUp(costs, String(tile).toUpperCase()));
}

function sizeIn(file: MapFile, header: string, name: string): number {
  const value = new RegExp(`^[ \\t]*${name}[ \\t]+(.*)`, 'im').exec(header)?.[1].trim();
  if (value === undefined) throw new FormatError(file, `the header gives no ${name}`);
  if (!/^\d+$/.test(value)) {
    throw new FormatError(file, `the header's ${name} is ${show(value)}, not a whole number`);
  }
  return Number(value);
}
