import { show } from '../../search/errors.js';
import { headOf, type MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import { isFilled, type Row, rowsOf, withoutMargins } from '../table.js';
import { readEdgeList } from './edge-list.js';
import { namesEnds } from './headings.js';
import { type Matrix, readMatrix, splitMatrix } from './matrix.js';
import type { GraphFileOptions, GraphParts } from './types.js';
import { looksLikeWeight, startsAsNumber } from './weights.js';

/** A title has no more lines than this. */
const LONGEST_TITLE = 10;
/** From, to and weight. */
const EDGE_COLUMNS = 3;
/** A square of numbers that is any wider is no edge list. */
const WIDEST_EDGE_LIST = 8;

/** What a table is like is told from this many rows. A longer one is no matrix. */
const FIRST_ROWS = 10_000;

/** Reads a CSV, TSV or space-separated file as an edge list or a matrix, whichever it is. */
export function readGraphTable(
  file: MapFile,
  options: GraphFileOptions,
): GraphParts & { format: 'edges' | 'matrix' } {
  const source = rowsOf(file);
  const start: Row[] = [];
  for (let next = source.next(); !next.done; next = source.next()) {
    // Were the parser's own rows kept, the engine would take all later ones for long-lived too.
    const { line, cells } = next.value;
    if (start.push({ line, cells: [...cells] }) === FIRST_ROWS) break;
  }
  const isComment = commentTest(file, start, options);
  const all = start.filter((row) => !isComment(row));
  const titleLength = titleLengthOf(all);
  const rows = all.slice(titleLength);
  const filled = rows.filter(isFilled);
  const table = withoutMargins(filled);
  if (table.length === 0) throw new FormatError(file, 'it holds no edges');
  if (!options.format && table.length > 1 && table.every(({ cells }) => cells.length === 1)) {
    throw new FormatError(file, 'it has only one column, and an edge needs two nodes');
  }
  const margin = filled[0].cells.findIndex(Boolean) - table[0].cells.findIndex(Boolean);
  function* later(): Generator<Row> {
    for (const row of source) {
      if (!isFilled(row) || isComment(row)) continue;
      const { line, cells } = row;
      if (cells.findIndex(Boolean) >= margin)
        yield margin ? { line, cells: cells.slice(margin) } : row;
      else throw new FormatError(file, 'the row starts in a column that is empty above', line);
    }
  }

  const isEdgeList = namesEnds(table[0]) || options.columns !== undefined;
  const mayBeMatrix = options.format ? options.format === 'matrix' : !isEdgeList;
  const matrix = mayBeMatrix ? splitMatrix(file, rows) : undefined;
  if (matrix && (options.format || isMatrix(file, matrix, table))) {
    if (!later().next().done) throw new FormatError(file, `a matrix can have ${FIRST_ROWS} rows`);
    return { format: 'matrix', ...readMatrix(file, matrix, options.zeros) };
  }
  const parts = readEdgeList(
    file,
    { first: table, later: later(), title: all[titleLength - 1] },
    options,
  );
  // SNAP's files say it in their first line.
  const kind = /^# *(un)?directed graph\b/im.exec(headOf(file));
  const said = kind ? (kind[1] ? 'both' : 'forward') : undefined;
  return { ...parts, format: 'edges', directions: parts.directions ?? said };
}

/**
 * Tells the rows that are comments. A header may start with `#` too, and then has as many cells as
 * the row below it. So may a name, and it throws on a row that could be either.
 */
function commentTest(
  file: MapFile,
  first: Row[],
  { columns }: GraphFileOptions,
): (row: Row) => boolean {
  const isMarked = ({ cells }: Row): boolean => cells[0]?.[0] === '#' || cells[0]?.[0] === '%';
  const plain = first.filter((row) => isFilled(row) && !isMarked(row));
  const above = first[first.indexOf(plain[0]) - 1];
  const width = plain[0]?.cells.length ?? 0;
  const header =
    above?.cells.length === width && namesEnds(above) && !namesEnds(plain[0]) ? above : undefined;
  const areNumbered =
    plain.length > 0 && plain.slice(-2).every(({ cells }) => startsAsNumber(cells[0]));
  const hasHashtags = first.some(({ cells }) => /^#\S/.test(cells[1]));
  return (row) => {
    if (!isMarked(row) || row === header) return false;
    const { cells, line } = row;
    if (/^[#%]+(\s|$)/.test(cells[0]) || areNumbered) return true;
    if (hasHashtags || (columns && cells.length === width)) return false;
    if (cells.length !== width) return true;
    const remedy =
      'put a space after the mark for a comment, or pass the option columns (--columns)';
    throw new FormatError(file, `${show(cells[0])} may be a node or a comment; ${remedy}`, line);
  };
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
