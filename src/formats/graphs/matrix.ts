import { EdgeList } from '../../graph/load.js';
import { NodeNames } from '../../graph/node-names.js';
import { show } from '../../search/errors.js';
import type { MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import { isFilled, type Row, withoutMargins } from '../table.js';
import { folded, nodesOf } from './names.js';
import type { GraphFileOptions, GraphParts } from './types.js';
import { looksLikeWeight, weightReader } from './weights.js';

/** A table taken apart as a matrix. It is not yet known to be square. */
export interface Matrix {
  /** The weights, without labels. */
  rows: Row[];
  columnNames?: readonly string[];
  rowNames?: readonly string[];
}

/** Separates the labels of a matrix, if it has any, from its weights. `rows` may be blank. */
export function splitMatrix(file: MapFile, rows: Row[]): Matrix {
  const table = withLabelsFirst(withoutMargins(rows.filter(isFilled)));
  const [{ cells: top }, ...body] = table;
  const names = body.map(({ cells }) => cells[0]);
  // Split by spaces, a header loses its empty corner.
  const lacksCorner = top[0] !== '' && body.every(({ cells }) => cells.length === top.length + 1);
  const headings = top.slice(lacksCorner ? 0 : 1);
  if ((lacksCorner || !looksLikeWeight(top[0])) && areLabels(file, table, headings, names)) {
    return { rows: body.map(withoutLabel), columnNames: headings, rowNames: names };
  }
  if (top.every(isWord)) return { rows: body, columnNames: top };
  if (isWord(top[0]) && names.every(isWord)) {
    return { rows: table.map(withoutLabel), rowNames: [top[0], ...names] };
  }
  // Where the diagonal is left empty, an empty row or column is a node, and not a margin.
  const unabridged = rows.filter(({ cells }) => cells.length > 1);
  const isSquare = unabridged.every(({ cells }) => cells.length === unabridged.length);
  const hasZeros = table.every(
    ({ cells }, index) => cells[index]?.startsWith('0') && !/[1-9]/.test(cells[index]),
  );
  return { rows: isSquare && !hasZeros ? unabridged : table };
}

/** Where a column repeats the headings, the table with that first, and with no column of remarks. */
function withLabelsFirst(table: Row[]): Row[] {
  const [{ cells: top }, ...body] = table;
  const headings = new Set(top.filter(isWord).map(folded));
  const labels = top.findIndex((_, column) =>
    body.every(({ cells }) => headings.has(folded(cells[column] ?? ''))),
  );
  if (labels < 0 || body.length < 2) return table;
  const names = new Set(body.map(({ cells }) => folded(cells[labels])));
  const isRemarks = (column: number): boolean =>
    !names.has(folded(top[column])) &&
    body.some(({ cells }) => cells[column]) &&
    !body.some(({ cells }) => looksLikeWeight(cells[column] ?? ''));
  const kept = [
    labels,
    ...[...top.keys()].filter((column) => column !== labels && !isRemarks(column)),
  ];
  if (names.size < body.length || body.some(({ cells }) => cells.length !== top.length))
    return table;
  return table.map(({ line, cells }) => ({ line, cells: kept.map((column) => cells[column]) }));
}

/** Whether the first row and column name the nodes. Throws if they may as well be weights. */
function areLabels(file: MapFile, table: Row[], headings: string[], names: string[]): boolean {
  if (names.length === 0 || !names.every(Boolean)) return false;
  const hasEmptyCorner = table[0].cells[0] === '';
  if (hasEmptyCorner && names.some(isWord) && headings.some(isWord)) return true;
  const distinct = new Set(names.map(folded));
  if (new Set(names).size < names.length) return false;
  const startAlike = hasEmptyCorner && names.every((name, index) => name === headings[index]);
  if (!startAlike && !headings.every((name) => distinct.has(folded(name)))) return false;
  // The first row and column of any two-way matrix are alike, and its corner may be empty.
  const countUp = [0, 1].some((first) =>
    names.every((name, index) => Number(name) === first + index),
  );
  if (countUp || table.some(({ cells }, index) => cells[index])) return true;
  const problem = 'the first row and column may be labels or weights; put 0 on the diagonal';
  throw new FormatError(file, problem, table[0].line);
}

/** Reads an edge from the node of each row to that of each column. Unnamed nodes count from 0. */
export function readMatrix(
  file: MapFile,
  matrix: Matrix,
  zeros: GraphFileOptions['zeros'],
): GraphParts {
  const { rows } = matrix;
  const columnNames = matrix.columnNames ?? matrix.rowNames ?? Object.keys(rows);
  // Headings are often in capitals where the rows' labels are not.
  const spellings = new Map(columnNames.map((name) => [folded(name), name]));
  const rowNames = (matrix.rowNames ?? columnNames).map((name) =>
    spellings.size === columnNames.length ? (spellings.get(folded(name)) ?? name) : name,
  );
  checkShape(file, rows, rowNames, columnNames);
  const weightIn = weightReader(file);
  const rowNodes = nodesOf(file, matrix.rowNames ?? columnNames, 'keep', () => undefined);
  const nodeByName = new Map(rowNames.map((name, row) => [name, rowNodes[row]]));
  const nodes = columnNames.map((name) => nodeByName.get(name) as number | string);
  const edges = new EdgeList();
  const names = new NodeNames(nodes.length);
  const ids = nodes.map((node) => names.add(node));
  rows.forEach(({ line, cells }, row) => {
    const from = rowNodes[row];
    nodes.forEach((to, column) => {
      if (cells[column] === '') return;
      const weight = weightIn(cells[column], line, `the weight in column ${column + 1}`);
      if (weight === 0 && from !== to && zeros === undefined) {
        const problem = `the 0 from ${show(from)} to ${show(to)} may be a free edge or no edge`;
        const remedy = "say which with zeros: 'edge' or 'no-edge' (--zeros edge, --zeros no-edge)";
        throw new FormatError(file, `${problem}; ${remedy}`, line);
      }
      const isEdge = weight === 0 ? from !== to && zeros === 'edge' : weight !== Infinity;
      if (isEdge) edges.add(names.idOf(from), ids[column], weight);
    });
  });
  return { edges, names, directions: 'forward' };
}

function checkShape(
  file: MapFile,
  rows: Row[],
  rowNames: readonly string[],
  columnNames: readonly string[],
): void {
  const size = columnNames.length;
  const unused = new Set(columnNames);
  if (unused.size < size) throw new FormatError(file, 'two of its nodes have the same name');
  if (rows.length !== size || size === 0) {
    throw new FormatError(file, `a matrix is square, but this has ${rows.length} rows of ${size}`);
  }
  rows.forEach(({ line, cells }, row) => {
    if (cells.length < size || cells.slice(size).some(Boolean)) {
      const problem = `the row has ${cells.length} weights, but the matrix has ${size} rows`;
      throw new FormatError(file, problem, line);
    }
    if (!unused.delete(rowNames[row])) {
      throw new FormatError(file, `the row ${show(rowNames[row])} has no column of its own`, line);
    }
  });
}

function withoutLabel({ line, cells }: Row): Row {
  return { line, cells: cells.slice(1) };
}

function isWord(cell: string | undefined): boolean {
  return Boolean(cell) && !looksLikeWeight(cell as string);
}
