import { show } from '../../search/errors.js';
import type { MapFile } from '../file.js';
import { FormatError, listOf } from '../format-error.js';
import type { Column, EdgeRow, GraphFileOptions } from './types.js';
import { columnsMatching, FROM, ID, TO, WEIGHT } from './headings.js';
import { startsAsNumber } from './weights.js';

const MOST_PAIRS_LISTED = 4;
/** Seconds or milliseconds since 1970, from 1989 to 2033, as in SNAP's temporal networks. */
const TIMESTAMP = /^([6-9]|1\d)\d{8}(\d{3})?$/;

/** Edges as rows of text. */
export interface EdgeTable {
  /** Absent if the columns have no headings. */
  readonly header?: EdgeRow;
  /** Enough rows to tell what the columns hold. */
  readonly rows: readonly EdgeRow[];
  /** Every row. It can be gone through once. */
  readonly all: Iterable<EdgeRow>;
  /** Whether the format itself puts the two ends first. */
  readonly startsWithEnds?: boolean;
}

/** Which column holds what, from 0. Without a column of weights, every edge weighs 1. */
export interface Columns {
  readonly from: number;
  readonly to: number;
  readonly weight?: number;
}

/** What a user calls a column: its heading, or else its number from 1. */
export function nameOf({ header }: EdgeTable, column: number): Column {
  return header?.cells[column] || column + 1;
}

/**
 * The columns that the options name, or else the only ones that can be meant. Otherwise throws,
 * and lists the readings. `ignored` is a column that is known to hold something else.
 */
export function chooseColumns(
  file: MapFile,
  table: EdgeTable,
  { columns, weightColumn }: GraphFileOptions,
  ignored: number | undefined,
): Columns {
  const find = (column: Column): number => findColumn(file, table, column);
  if (columns) {
    if (columns[2] !== undefined && weightColumn !== undefined) {
      throw new FormatError(
        file,
        'name the weights in columns or in weightColumn, but not in both',
      );
    }
    const [from, to, weight = weightColumn] = columns;
    return distinct(file, {
      from: find(from),
      to: find(to),
      weight: weight === undefined ? undefined : find(weight),
    });
  }

  const all = [...Array(widthOf(table)).keys()].filter((column) => column !== ignored);
  const headed =
    weightColumn === undefined
      ? columnsMatching(table.header?.cells ?? [], WEIGHT)
      : [find(weightColumn)];
  const { pairs, areCertain } = endsOf(
    table,
    all.filter((column) => !headed.includes(column)),
  );
  const readings = pairs.flatMap(([from, to]): Columns[] => {
    const others = all.filter((column) => column !== from && column !== to);
    const isHeaded = weightColumn !== undefined || headed.some((column) => others.includes(column));
    const weights = isHeaded ? headed : unheadedWeights(table, others);
    return weights.map((weight) => ({ from, to, weight }));
  });
  if (areCertain && readings.length === 1) return distinct(file, readings[0]);
  throw question(file, table, readings, areCertain);
}

/** The pairs among the `candidates` that may hold the ends. */
function endsOf(
  { header, startsWithEnds = false }: EdgeTable,
  candidates: readonly number[],
): { pairs: number[][]; areCertain: boolean } {
  if (startsWithEnds || !header) {
    return { pairs: [[0, 1]], areCertain: startsWithEnds || candidates.length <= 3 };
  }
  const [froms, tos] = [FROM, TO].map((pattern) => columnsMatching(header.cells, pattern));
  const count = Math.min(froms.length, tos.length, MOST_PAIRS_LISTED);
  const pairs = froms.slice(0, count).map((from, index) => [from, tos[index]]);
  if (count > 0) return { pairs, areCertain: froms.length + tos.length === 2 };
  // Two that are left are the ends, unless a heading says that they are the other way round.
  const left = candidates.filter((column) => header.cells[column]);
  const [first, second, third] = left.length < 2 ? [0, 1] : left;
  if (tos.includes(first) || froms.includes(second))
    return { pairs: [[second, first]], areCertain: false };
  if (third === undefined) return { pairs: [[first, second]], areCertain: left.length === 2 };
  return {
    pairs: [first, second].map((from, index) => [from, left[index + 1]]),
    areCertain: false,
  };
}

/** The columns that may hold weights though no heading says so, and `undefined` for none. */
function unheadedWeights({ header, rows }: EdgeTable, others: number[]): (number | undefined)[] {
  const areTimes = rows.every(({ cells }) => TIMESTAMP.test(cells[others[0]]));
  if (!header && others.length === 1 && !areTimes) return others;
  const ids = columnsMatching(header?.cells ?? [], ID);
  const mayHoldWeights = (column: number): boolean =>
    !ids.includes(column) && rows.some(({ cells }) => startsAsNumber(cells[column] ?? ''));
  return [...others.filter(mayHoldWeights), undefined];
}

function distinct(file: MapFile, columns: Columns): Columns {
  if (new Set(Object.values(columns)).size === 3) return columns;
  throw new FormatError(file, 'the two ends and the weights must be one column each');
}

function question(
  file: MapFile,
  table: EdgeTable,
  readings: readonly Columns[],
  areEndsCertain: boolean,
): FormatError {
  // The flag would misread a heading that is a number or holds a comma.
  const spelt = (column: number): Column =>
    /^\d+$|,/.test(table.header?.cells[column] ?? '') ? column + 1 : nameOf(table, column);
  const flags = listOf(readings, ({ from, to, weight }) => {
    const names = (weight === undefined ? [from, to] : [from, to, weight]).map(spelt).join();
    const flag = `--columns ${/^[\p{L}\w,.:-]+$/u.test(names) ? names : show(names)}`;
    return weight === undefined ? `${flag} (each edge weighs 1)` : flag;
  });
  const doubt = areEndsCertain ? 'which holds the weights' : 'what each holds';
  const problem = `${describeColumns(table)}, and nothing says for certain ${doubt}`;
  const remedy = `name them as FROM,TO[,WEIGHT] with the option columns, as in ${flags}`;
  const other = areEndsCertain
    ? '; or name only the weights with weightColumn (--weight-column)'
    : '';
  return new FormatError(file, `${problem}; ${remedy}${other}`, table.header?.line);
}

function findColumn(file: MapFile, table: EdgeTable, column: Column): number {
  const headings = table.header?.cells ?? [];
  if (typeof column === 'number') {
    if (column <= widthOf(table)) return column - 1;
  } else {
    const isExact = headings.includes(column);
    const spelt = (heading: string): string => (isExact ? heading : heading.trim().toLowerCase());
    const matches = [...headings.keys()].filter((at) => spelt(headings[at]) === spelt(column));
    if (matches.length === 1) return matches[0];
  }
  const problem = `no single column is ${show(column)}: ${describeColumns(table)}`;
  throw new FormatError(file, problem, table.header?.line);
}

function describeColumns(table: EdgeTable): string {
  const { header } = table;
  if (header) return `the columns are ${listOf(header.cells.slice(0, widthOf(table)))}`;
  const times = TIMESTAMP.test(table.rows[0].cells[2])
    ? ', of which the third may be timestamps'
    : '';
  return `there are ${widthOf(table)} columns without headings${times}`;
}

/** How many columns there are: as many as the header has, or else as the first row has. */
export function widthOf({ header, rows }: EdgeTable): number {
  if (header) return filledWidthOf(header);
  // A list of three may have a weight missing in its first row.
  return Math.max(filledWidthOf(rows[0]), rows.some(({ cells }) => cells[2]) ? 3 : 2);
}

/** How far a row's cells hold something. */
export function filledWidthOf({ cells }: EdgeRow): number {
  return cells.findLastIndex(Boolean) + 1;
}
