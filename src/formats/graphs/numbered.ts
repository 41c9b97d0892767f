import { EdgeList, MAX_EDGES } from '../../graph/load.js';
import { MAX_NODES, type NodeName, NodeNames } from '../../graph/node-names.js';
import { headOf, type MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import { Tokenizer } from './tokenizer.js';
import type { GraphParts } from './types.js';

/** Nodes that no edge touches take time and memory that the file's size does not show. */
const MOST_LONE_NODES = 2 ** 20;

/** Reads a node count, an edge count and that many one-way edges between nodes numbered from 0. */
export function readAlgs4(file: MapFile): GraphParts {
  return { ...readCountsAndEdges(file, 0), directions: 'forward' };
}

/** Reads the same with nodes numbered from 1, and no word on which way the edges lead. */
export function readCounted(file: MapFile): GraphParts {
  return readCountsAndEdges(file, 1);
}

/** Reads a sparse square matrix in the Matrix Market format. Each entry is an edge. */
export function readMatrixMarket(file: MapFile): GraphParts {
  const banner = headOf(file).split(/[\r\n]/, 1)[0];
  const kind = /matrix\s+coordinate\s+(real|double|integer|pattern)\s+(general|symmetric)/i.exec(
    banner,
  );
  if (kind === null) {
    const read = 'coordinate matrices of real, integer or pattern entries, general or symmetric';
    throw new FormatError(file, `of Matrix Market files, only ${read}, are graphs`, 1);
  }
  const tokens = new Tokenizer(file);
  tokens.nextLine();
  const size = tokens.integer('the number of rows', 1, MAX_NODES);
  if (tokens.integer('the number of columns', 1, MAX_NODES) !== size) {
    tokens.fail("a graph's matrix is square, but this one is not");
  }
  const count = tokens.integer('the number of entries', 0, MAX_EDGES);
  const parts = readAnnounced(tokens, size, count, 1);
  return { ...parts, directions: /symmetric/i.test(kind[2]) ? 'both' : 'forward' };
}

/** Reads a network of the KONECT collection, whose first line says what kind it is. */
export function readKonect(file: MapFile): GraphParts {
  const [, shape, weights] = /^%\s*(\w+)[ \t]*(\w*)/.exec(headOf(file)) ?? [];
  if ((shape !== 'sym' && shape !== 'asym') || weights === 'dynamic') {
    const problem =
      "of KONECT's networks, only those marked sym or asym, and not dynamic, are read";
    throw new FormatError(file, problem, 1);
  }
  const isWeighted = /(?<!un)weighted|signed/.test(weights);
  const tokens = new Tokenizer(file);
  const edges = new EdgeList();
  const names = new NodeNames();
  while (tokens.nextLine()) {
    const from = tokens.integer('the first node', 0, Number.MAX_SAFE_INTEGER);
    const to = tokens.integer('the second node', 0, Number.MAX_SAFE_INTEGER);
    edges.add(names.add(from), names.add(to), isWeighted ? tokens.number('the weight') : 1);
    // What follows is how often or when the edge occurred.
    tokens.skipLine();
  }
  return { edges, names, directions: shape === 'sym' ? 'both' : 'forward' };
}

/** Adds the rest of a line to `edges`. Its nodes count from `first` to `last`, and there from 0. */
export function readEdge(
  tokens: Tokenizer,
  edges: EdgeList,
  first: number,
  last: number,
  isWeighted = true,
): void {
  const from = tokens.integer('the first node', first, last);
  const to = tokens.integer('the second node', first, last);
  const weight = isWeighted ? tokens.number('the weight') : 1;
  tokens.endLine(isWeighted ? 'from to weight' : 'from to');
  edges.add(from - first, to - first, weight);
}

/**
 * Reads the edges that the current line has announced. Unless `isWeighted` is given, they have
 * weights if the first has one.
 */
export function readEdges(
  tokens: Tokenizer,
  count: number,
  [first, last]: readonly [number, number],
  isWeighted?: boolean,
): EdgeList {
  const { line } = tokens;
  tokens.endLine('nodes edges');
  const edges = new EdgeList();
  while (edges.length < count) {
    if (!tokens.nextLine()) {
      tokens.fail(`${count} edges are announced, but the file ends after ${edges.length}`, line);
    }
    isWeighted ??= tokens.countFields() > 2;
    readEdge(tokens, edges, first, last, isWeighted);
  }
  return edges;
}

/** The `count` nodes that `line` has announced. Throws if too many must be without an edge. */
export function announcedNodes(
  tokens: Tokenizer,
  line: number,
  { first, count, edgeCount }: { first: number; count: number; edgeCount: number },
): NodeNames<NodeName> {
  if (count - 2 * edgeCount > MOST_LONE_NODES) {
    const limit = `at most ${MOST_LONE_NODES} nodes can be without an edge`;
    tokens.fail(`${count} nodes are announced for only ${edgeCount} edges, but ${limit}`, line);
  }
  const names = new NodeNames(count);
  for (let id = 0; id < count; id++) names.add(first + id);
  return names;
}

function readCountsAndEdges(file: MapFile, first: number): GraphParts {
  const tokens = new Tokenizer(file);
  tokens.nextLine();
  const count = tokens.integer('the node count', 1, MAX_NODES);
  tokens.nextLine();
  return readAnnounced(tokens, count, tokens.integer('the edge count', 0, MAX_EDGES), first);
}

function readAnnounced(
  tokens: Tokenizer,
  count: number,
  edgeCount: number,
  first: number,
): GraphParts {
  const { line } = tokens;
  const edges = readEdges(tokens, edgeCount, [first, first + count - 1]);
  if (tokens.nextLine()) tokens.fail(`there are more edges than the ${edgeCount} announced`);
  return { edges, names: announcedNodes(tokens, line, { first, count, edgeCount }) };
}
