import {
  layOver,
  lookUp,
  TEXT_COSTS,
  type Tile,
  type TileCosts,
} from '../../grid/map/tile-costs.js';
import { textRows } from '../../grid/map/text.js';
import { textOf, type MapFile } from '../file.js';
import { blaming } from '../format-error.js';
import { contentsOfRows, type MapContents } from './contents.js';
import { checkRowCount, checkSize } from './limits.js';
import type { MapOptions } from './types.js';

const LONGEST_TITLE = 1024;
const FEWEST_TITLE_LETTERS = 3;

/** Reads a map drawn with a character for each tile. */
export function read(file: MapFile, options: MapOptions): MapContents {
  checkRowCount(file);
  const costs = layOver(options.costs ?? {}, TEXT_COSTS);
  const text = withCapitalEnds(withoutTitle(textOf(file), costs), costs);
  const tiles = blaming(file, () => textRows(text, options.costs));
  checkSize(file, tiles[0].length, tiles.length);
  const placeOf = (tile: Tile): string => {
    const before = text.slice(0, text.indexOf(String(tile))).split(/\r\n?|\n/);
    return `line ${before.length}, column ${before[before.length - 1].length + 1}`;
  };
  return contentsOfRows(file, tiles, costs, placeOf);
}

/** Blanks the lines of prose above the map. Their letters must be tiles nowhere below. */
function withoutTitle(text: string, costs: TileCosts): string {
  const letters = new Set<string>();
  let end = 0;
  for (const { 0: line, index } of text.slice(0, LONGEST_TITLE).matchAll(/\S.*/g)) {
    const foreign = foreignLettersOfProse(line, costs);
    if (foreign.length === 0) break;
    for (const letter of foreign) letters.add(letter);
    end = index + line.length;
  }
  const title = text.slice(0, end);
  const map = text.slice(end);
  if (end === 0 || !/^[\r\n]\s*\S/.test(map)) return text;
  // A line that sits right on the map and is just as wide may well be a row of it.
  const rowBelow = /^(?:\r\n?|\n)(.*)/.exec(map)?.[1] ?? '';
  const fitsMap =
    rowBelow.trim().length ===
    title
      .split(/[\r\n]/)
      .at(-1)
      ?.trim().length;
  if (fitsMap || [...letters].some((letter) => map.includes(letter))) return text;
  return title.replace(/.+/g, '') + map;
}

/** The letters without a cost, if the line is prose: they are varied, and outnumber its symbols. */
function foreignLettersOfProse(line: string, costs: TileCosts): string[] {
  const unknown = Array.from(line).filter((character) => lookUp(costs, character) === undefined);
  if (new Set(unknown).size < FEWEST_TITLE_LETTERS) return [];
  const letters = unknown.filter((character) => /\p{L}/u.test(character));
  const symbols = line.replace(/[\p{L}\d\s]/gu, '');
  return new Set(letters).size >= FEWEST_TITLE_LETTERS && letters.length > symbols.length
    ? letters
    : [];
}

/** Takes a lone `s` or `g` that has no cost for the start or the goal, if that is missing. */
function withCapitalEnds(text: string, costs: TileCosts): string {
  for (const small of ['s', 'g']) {
    const capital = small.toUpperCase();
    const index = text.indexOf(small);
    const isLone = index >= 0 && !text.includes(small, index + 1) && !text.includes(capital);
    if (isLone && lookUp(costs, small) === undefined) text = text.replace(small, capital);
  }
  return text;
}
