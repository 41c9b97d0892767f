import { show } from '../../search/errors.js';
import type { MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import type { EdgeTable } from './columns.js';
import { columnsMatching } from './headings.js';
import type { Direction, EdgeRow } from './types.js';

const ONE_WAY = /^(is)?(directed|oneway)$/;
const TWO_WAY = /^(is)?(undirected|twoway|bidirectional|bothways)$/;

const YES = /^(yes|y|true|1(\.0)?)$/;
const NO = /^(no|n|false|0(\.0)?)$/;

/** Words that mean the same under any heading: Gephi's, OpenStreetMap's and ArcGIS's. */
const WORDS = new Map<string, Direction>([
  ['directed', 'forward'],
  ['undirected', 'both'],
  ['ft', 'forward'],
  ['tf', 'backward'],
  ['both', 'both'],
  ['-1', 'backward'],
  ['reverse', 'backward'],
  ['alternating', 'both'],
  ['reversible', 'both'],
]);

/** Geofabrik's letters. Only a B among them shows that F and T are not false and true. */
const LETTERS = new Map<string, Direction>([
  ['b', 'both'],
  ['f', 'forward'],
  ['t', 'backward'],
]);

/** The column that says which edges are one-way, if there is one. */
export function directionColumnOf(file: MapFile, { header, rows }: EdgeTable): number | undefined {
  const headings = header?.cells ?? [];
  const isGephis = (column: number): boolean =>
    rows.some(({ cells }) => /^(un)?directed$/i.test(cells[column]));
  const columns = [
    ...columnsMatching(headings, ONE_WAY),
    ...columnsMatching(headings, TWO_WAY),
    ...columnsMatching(headings, /^(type|direction)$/).filter(isGephis),
  ];
  if (columns.length <= 1) return columns[0];
  const both = `${show(headings[columns[0]])} and ${show(headings[columns[1]])}`;
  throw new FormatError(file, `both ${both} say which edges are one-way; keep one`, header?.line);
}

/** Gives the direction of a row like `rows`, from its cell in the column that has this `heading`. */
export function directionReader(
  file: MapFile,
  rows: readonly EdgeRow[],
  column: number,
  heading: string,
): (row: EdgeRow) => Direction {
  const marksTwoWay = columnsMatching([heading], TWO_WAY).length > 0;
  const [ifYes, ifNo] = marksTwoWay
    ? (['both', 'forward'] as const)
    : (['forward', 'both'] as const);
  const hasLetters = rows.some(({ cells }) => cells[column]?.toLowerCase() === 'b');
  const isArcGis = rows.some(({ cells }) => /^(ft|tf)$/i.test(cells[column]));
  return ({ line, cells }) => {
    const value = (cells[column] ?? '').toLowerCase();
    if (isArcGis && value === 'n') {
      const problem = `beside FT and TF, an N in ${show(heading)} may mean closed or two-way`;
      throw new FormatError(file, `${problem}; delete such roads, or write B for both ways`, line);
    }
    if (YES.test(value)) return ifYes;
    // A street that is not marked is two-way.
    if (NO.test(value) || (value === '' && /one\W?_?way/i.test(heading))) return ifNo;
    const direction = WORDS.get(value) ?? (hasLetters ? LETTERS.get(value) : undefined);
    if (direction !== undefined) return direction;
    const problem = `${show(heading)} must be yes or no, but is ${show(cells[column] ?? '')}`;
    const remedy = 'to ignore it, pass directed: false (--undirected)';
    throw new FormatError(file, `${problem}; ${remedy}`, line);
  };
}
