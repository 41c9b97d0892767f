import type { Edge } from '../../graph/graph.js';
import type { MapFile } from '../file.js';
import { FormatError, listOf } from '../format-error.js';
import { chooseColumns, filledWidthOf, nameOf, widthOf, type EdgeTable } from './columns.js';
import { nodesOf } from './names.js';
import type { EdgeRow, GraphFileOptions, GraphParts } from './types.js';
import { checkDecimalMarks, weightIn } from './weights.js';

/** An edge with named values, as NetworkX and GraphML have them. */
export interface AttributedEdge {
  readonly line: EdgeRow['line'];
  readonly ends: readonly [from: string, to: string];
  readonly attributes: ReadonlyMap<string, string>;
}

/** A table has a cell for every attribute of every edge, so a few odd names must not swell it. */
export const MOST_ATTRIBUTES = 256;

/**
 * Reads an edge from each row. `nodeNames` are listed by the file apart from its edges, and `ignored`
 * is a column that is known to hold neither ends nor weights.
 */
export function readEdgeTable(
  file: MapFile,
  table: EdgeTable,
  options: GraphFileOptions,
  { nodeNames = [], ignored }: { nodeNames?: readonly string[]; ignored?: number } = {},
): GraphParts {
  const { rows, header } = table;
  const { from, to, weight } = chooseColumns(file, table, options, ignored);
  const width = widthOf(table);
  const names = [...nodeNames];
  for (const row of rows) {
    const { line, cells } = row;
    if (filledWidthOf(row) > width) {
      const form = header ? 'the header' : 'the rows above';
      const problem = `there are ${filledWidthOf(row)} cells, but expected ${width}, as in ${form}`;
      throw new FormatError(file, problem, line);
    }
    if (!cells[from] || !cells[to]) {
      throw new FormatError(file, `an edge needs two nodes, but found ${listOf(cells)}`, line);
    }
    names.push(cells[from], cells[to]);
  }
  const weights = rows.map(({ line, cells }) => ({
    line,
    cells: [weight === undefined ? '1' : (cells[weight] ?? '')],
  }));
  checkDecimalMarks(file, weights);
  const listed = nodeNames.length;
  const nodes = nodesOf(file, names, options.nameCase, (at) => rows[(at - listed) >> 1]?.line);
  const edges = weights.map(({ line, cells }, index): Edge => [
    nodes[listed + 2 * index],
    nodes[listed + 2 * index + 1],
    weightIn(file, cells[0], line),
  ]);
  const columns = {
    from: nameOf(table, from),
    to: nameOf(table, to),
    weight: weight === undefined ? undefined : nameOf(table, weight),
  };
  return { edges, nodes: nodes.slice(0, listed), columns };
}

/** The table with the columns `source` and `target`, and then one for each attribute. */
export function tableOf(file: MapFile, edges: readonly AttributedEdge[]): EdgeTable {
  const names = new Set<string>();
  for (const { attributes } of edges) for (const name of attributes.keys()) names.add(name);
  names.delete('source');
  names.delete('target');
  if (names.size > MOST_ATTRIBUTES) {
    throw new FormatError(
      file,
      `its edges have more attributes than the limit of ${MOST_ATTRIBUTES}`,
    );
  }
  const headings = [...names];
  // To NetworkX and to Gephi, an edge without a weight weighs 1.
  const blanks = headings.map((name) => (name.toLowerCase() === 'weight' ? '1' : ''));
  const rows = edges.map(({ line, ends, attributes }) => ({
    line,
    cells: [...ends, ...headings.map((name, column) => attributes.get(name) ?? blanks[column])],
  }));
  return { header: { cells: ['source', 'target', ...headings] }, rows, startsWithEnds: true };
}
