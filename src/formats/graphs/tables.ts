import type { MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import { isFilled, readRows, type Row, withoutMargins } from '../table.js';
import { readEdgeList } from './edge-list.js';
import { namesEnds } from './headings.js';
import { type Matrix, readMatrix, splitMatrix } from './matrix.js';
import type { GraphFileOptions, GraphParts } from './types.js';
import { looksLikeWeight } from './weights.js';

/** A title has no more lines than this. */
const LONGEST_TITLE = 10;
/** From, to and weight. */
const EDGE_COLUMNS = 3;
/** A square of numbers that is any wider is no edge list. */
const WIDEST_EDGE_LIST = 8;

/** Reads a CSV, TSV or space-separated file as an edge list or a matrix, whichever it is. */
export function readGraphTable(
  file: MapFile,
  options: GraphFileOptions,
): GraphParts & { format: 'edges' | 'matrix' } {
  const all = withoutComments(readRows(file));
  const titleLength = titleLengthOf(all);
  const rows = all.slice(titleLength);
  const table = withoutMargins(rows.filter(isFilled));
  if (table.length === 0) throw new FormatError(file, 'it holds no edges');
  if (!options.format && table.length > 1 && table.every(({ cells }) => cells.length === 1)) {
    throw new FormatError(file, 'it has only one column, and an edge needs two nodes');
  }
  const isEdgeList = namesEnds(table[0]) || options.columns !== undefined;
  const mayBeMatrix = options.format ? options.format === 'matrix' : !isEdgeList;
  const matrix = mayBeMatrix ? splitMatrix(file, rows) : undefined;
  if (matrix && (options.format || isMatrix(file, matrix, table))) {
    return { format: 'matrix', ...readMatrix(file, matrix, options.zeros) };
  }
  return { format: 'edges', ...readEdgeList(file, table, all[titleLength - 1], options) };
}

/** A header may call its first column `#`, and then has as many cells as the row below it. */
function withoutComments(rows: Row[]): Row[] {
  return rows.filter(
    (row, index) =>
      !/^[#%](\s|$)/.test(row.cells[0]) ||
      (row.cells[0] === '#' &&
        namesEnds(row) &&
        row.cells.length === rows[index + 1]?.cells.length),
  );
}

/** How many rows are a title: all above a known header, or else those of a single phrase. */
function titleLengthOf(rows: Row[]): number {
  const top = rows.slice(0, LONGEST_TITLE);
  const header = top.findIndex(namesEnds);
  const isData = ({ cells }: Row): boolean =>
    cells.length === top[header].cells.length && cells.filter(Boolean).length > 1;
  if (header > 0 && !top.slice(0, header).some(isData)) return header;
  const firstWide = top.findIndex(({ cells }) => cells.filter(Boolean).length > 1);
  const lastPhrase = top
    .slice(0, Math.max(firstWide, 0))
    .findLastIndex(({ cells }) => cells.some((cell) => cell && !looksLikeWeight(cell)));
  return lastPhrase + 1;
}

/** Throws on the small tables that make as much sense either way. */
function isMatrix(file: MapFile, { rows, rowNames, columnNames }: Matrix, table: Row[]): boolean {
  const width = rows[0]?.cells.length ?? 0;
  const isBlank = (cell = ''): boolean => !/[1-9]/.test(cell) && (!cell || looksLikeWeight(cell));
  const hasBlankDiagonal = rows.every(({ cells }, index) => isBlank(cells[index]));
  if (rowNames && columnNames) return hasBlankDiagonal || !table[0].cells[0] || width > 2;
  const holdsWeights = ({ cells }: Row): boolean =>
    cells.every((cell) => !cell || looksLikeWeight(cell));
  if (width > EDGE_COLUMNS) {
    if (!rows.some(holdsWeights)) return false;
    if (hasBlankDiagonal || rows.length !== width) return hasBlankDiagonal;
    if (rowNames || width > WIDEST_EDGE_LIST) return true;
  } else {
    if (width === 0 || rows.length !== width || !rows.every(holdsWeights)) return false;
    // An edge has a node at each end.
    const hasGaps = rows.some(({ cells }) => cells.slice(0, 2).some((cell) => !/\d/.test(cell)));
    if (hasGaps || !hasBlankDiagonal || rowNames) return hasBlankDiagonal;
  }
  const remedy = "say which with format: 'matrix' or 'edges' (--format matrix, --format edges)";
  throw new FormatError(file, `it may be a matrix or a list of ${rows.length} edges; ${remedy}`);
}
