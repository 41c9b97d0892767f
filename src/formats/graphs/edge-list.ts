import { show } from '../../search/errors.js';
import type { MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import type { Row } from '../table.js';
import { directionColumnOf } from './directions.js';
import { readEdgeTable } from './edge-table.js';
import { namesEnds, namesWeight } from './headings.js';
import { checkEnds, checkShortRows, checkTitle } from './separators.js';
import type { GraphFileOptions, GraphParts } from './types.js';
import { looksLikeWeight, startsAsNumber } from './weights.js';

/**
 * Reads an edge from each row of a table, but for its header. What the table is like is told from
 * its `first` rows, and `title` is the line above it.
 */
export function readEdgeList(
  file: MapFile,
  { first, later, title }: { first: Row[]; later: Iterable<Row>; title: Row | undefined },
  options: GraphFileOptions,
): GraphParts {
  checkShortRows(file, first);
  if (!options.columns) checkEnds(file, first);
  const header = hasHeader(file, first, options) ? first[0] : undefined;
  const rows = first.slice(header ? 1 : 0);
  if (rows.length === 0) throw new FormatError(file, 'it has a header, but no edges');
  if (!header && !options.columns) checkHasBothEnds(file, rows);
  if (!header && title) checkTitle(file, title, rows);
  function* all(): Iterable<Row> {
    yield* rows;
    yield* later;
  }
  const table = { header, rows, all: all() };
  return readEdgeTable(file, table, options, { direction: directionColumnOf(file, table) });
}

/** Throws on two columns of which the second is more like weights than like the first. */
function checkHasBothEnds(file: MapFile, rows: Row[]): void {
  if (!rows.every(({ cells }) => cells.length === 2 && looksLikeWeight(cells[1]))) return;
  const hasFractions = (column: number): boolean =>
    rows.some(({ cells }) => /[.,]\d*[1-9]/.test(cells[column]));
  const hasNumberedNodes = rows.some(({ cells }) => looksLikeWeight(cells[0]));
  if (hasNumberedNodes && (hasFractions(0) || !hasFractions(1))) return;
  const problem = 'only two columns hold anything, and the second may be weights';
  const remedy =
    'fill in the other end, or if both are nodes, pass the option columns (--columns 1,2)';
  throw new FormatError(file, `${problem}; ${remedy}`, rows[0].line);
}

/** Throws if the first row may as well be an edge as a header. */
function hasHeader(file: MapFile, [first, ...rest]: Row[], options: GraphFileOptions): boolean {
  const { columns, weightColumn } = options;
  const { cells, line } = first;
  const named = [...(columns ?? []), weightColumn];
  if (named.some((column) => typeof column === 'string') || headsIndex(first, rest)) return true;
  const isAllWords = !cells.some(startsAsNumber);
  if (isAllWords && cells[2] && (namesEnds(first) || namesWeight(first))) return true;
  // A first row with a slip in its weight must not pass for a header, and so lose an edge.
  const ends = cells.slice(0, 2);
  const recurs = rest.some((row) => ends.includes(row.cells[0]) || ends.includes(row.cells[1]));
  if (recurs || ends.some(startsAsNumber)) return false;
  const headsNumbers = (cell: string, column: number): boolean =>
    !startsAsNumber(cell) && rest.every((row) => startsAsNumber(row.cells[column] ?? ''));
  if (namesEnds(first) || (rest.length > 0 && cells.some(headsNumbers))) return true;
  if (!isAllWords || rest.length === 0 || columns) return false;
  const readings = `--columns ${show(ends.join())} if it is a header, or --columns 1,2 if it is an edge`;
  throw new FormatError(
    file,
    `the first row may be a header or an edge; pass the option columns: ${readings}`,
    line,
  );
}

/** Whether the row is the header that pandas and R write, with no heading over the rows' labels. */
function headsIndex({ cells: [corner, ...headings] }: Row, rest: Row[]): boolean {
  if (corner !== '' || !rest.every(({ cells }) => cells[0])) return false;
  // Without headings of their own, the columns are numbered from 0.
  const words = new Set(headings.filter((cell, column) => cell && cell !== String(column)));
  const isData = rest.some(({ cells }) => cells.some((cell) => words.has(cell)));
  return !isData && ![...words].some(startsAsNumber);
}
