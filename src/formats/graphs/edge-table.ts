import { EdgeList } from '../../graph/load.js';
import { type NodeName, NodeNames } from '../../graph/node-names.js';
import { show } from '../../search/errors.js';
import type { MapFile } from '../file.js';
import { FormatError, listOf } from '../format-error.js';
import { chooseColumns, filledWidthOf, nameOf, widthOf, type EdgeTable } from './columns.js';
import { directionReader } from './directions.js';
import { nodesOf } from './names.js';
import type { Column, Direction, EdgeRow, GraphFileOptions, GraphParts } from './types.js';
import { weightReader } from './weights.js';

/** A name that is found faster as a number, and can be spelt again from it. */
const PLAIN_NUMBER = /^(0|[1-9]\d{0,14})$/;

/**
 * Reads an edge from each row. `nodeNames` are `listed` by the file apart from its edges, and the
 * column `direction` says which edges are one-way.
 */
export function readEdgeTable(
  file: MapFile,
  table: EdgeTable,
  options: GraphFileOptions,
  { nodeNames = [], direction }: { nodeNames?: readonly string[]; direction?: number } = {},
): GraphParts & { listed: NodeName[] } {
  const { header } = table;
  const { from, to, weight } = chooseColumns(file, table, options, direction);
  const reverse = reverseColumnOf(file, table, weight, options);
  const isDirectionUsed = direction !== undefined && reverse < 0 && options.directed !== false;
  const directionOf =
    isDirectionUsed &&
    directionReader(file, table.rows, direction, String(nameOf(table, direction)));
  const width = widthOf(table);
  const weightIn = weightReader(file);
  const names = new NodeNames<NodeName>();
  const firstLines: EdgeRow['line'][] = [];
  const idOf = (name: string, line?: EdgeRow['line']): number => {
    const id = names.add(PLAIN_NUMBER.test(name) ? Number(name) : name);
    if (id === firstLines.length) firstLines.push(line);
    return id;
  };

  const listed = nodeNames.map((name) => idOf(name));
  const edges = new EdgeList();
  const directions: Direction[] = [];
  for (const row of table.all) {
    const { line, cells } = row;
    if (cells.length > width && filledWidthOf(row) > width) {
      const form = header ? 'the header' : 'the rows above';
      const problem = `there are ${filledWidthOf(row)} cells, but expected ${width}, as in ${form}`;
      throw new FormatError(file, problem, line);
    }
    if (!cells[from] || !cells[to]) {
      throw new FormatError(file, `an edge needs two nodes, but found ${listOf(cells)}`, line);
    }
    const [tail, head] = [idOf(cells[from], line), idOf(cells[to], line)];
    const cost = weight === undefined ? 1 : weightIn(cells[weight] ?? '', line);
    // Beside a reverse cost, as in pgRouting, a negative one means that there is no way.
    if (reverse < 0 || cost >= 0) edges.add(tail, head, cost);
    const costBack = reverse < 0 ? -1 : weightIn(cells[reverse] ?? '', line);
    if (costBack >= 0) edges.add(head, tail, costBack);
    if (directionOf) directions.push(directionOf(row));
  }

  const nodes = names.list.every((name) => typeof name === 'number')
    ? names.list
    : nodesOf(file, names.list.map(String), options.nameCase, (id) => firstLines[id]);
  const named = (column: number | undefined): Column | undefined =>
    column === undefined ? column : nameOf(table, column);
  return {
    edges,
    names: nodes.every((node, id) => node === names.list[id]) ? names : renumber(edges, nodes),
    listed: listed.map((id) => nodes[id]),
    directions: reverse >= 0 ? 'forward' : directionOf ? directions : undefined,
    columns: {
      from: named(from),
      to: named(to),
      weight: named(weight),
      ...(reverse >= 0 && { reverse: named(reverse) }),
      ...(directionOf && { direction: named(direction) }),
    },
  };
}

/** Numbers the nodes anew, in the edges too, where several spellings may have become one node. */
function renumber(
  { tails, heads, length }: EdgeList,
  nodes: readonly NodeName[],
): NodeNames<NodeName> {
  const names = new NodeNames(nodes.length);
  const ids = nodes.map((node) => names.add(node));
  for (const ends of [tails, heads]) for (let at = 0; at < length; at++) ends[at] = ids[ends[at]];
  return names;
}

/** The column with the weights of the ways back, such as `reverse_cost` beside `cost`, or -1. */
function reverseColumnOf(
  file: MapFile,
  { header }: EdgeTable,
  weight: number | undefined,
  { directed }: GraphFileOptions,
): number {
  if (!header || weight === undefined) return -1;
  const headings = header.cells.map((heading) => heading.toLowerCase().replace(/[\s_-]/g, ''));
  const own = headings[weight];
  const column = headings.findIndex((heading) =>
    [`reverse${own}`, `${own}reverse`].includes(heading),
  );
  if (column < 0 || directed !== false) return column;
  const problem = `${show(header.cells[column])} gives each way back its own weight`;
  throw new FormatError(file, `${problem}; leave out directed: false (--undirected)`, header.line);
}
