import { EdgeList } from '../../graph/load.js';
import { MAX_EDGES } from '../../graph/graph.js';
import { MAX_NODES } from '../../graph/node-names.js';
import { show } from '../../search/errors.js';
import { companionOf } from '../companions.js';
import { baseNameOf, extensionOf, type MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import { announcedNodes, readEdge } from './numbered.js';
import { Tokenizer } from './tokenizer.js';
import type { GraphParts } from './types.js';

/** Reads a `.gr` file of the 9th DIMACS Challenge, and the `.co` file beside it if there is one. */
export async function readDimacs(file: MapFile): Promise<GraphParts> {
  const tokens = new Tokenizer(file);
  readProblem(tokens, ['sp'], 'p sp nodes arcs');
  const { line } = tokens;
  const nodeCount = tokens.integer('the node count', 1, MAX_NODES);
  const arcCount = tokens.integer('the arc count', 0, MAX_EDGES);
  tokens.endLine('p sp nodes arcs');
  const edges = new EdgeList();
  while (nextRecord(tokens, 'a', 'a from to weight')) readEdge(tokens, edges, 1, nodeCount);
  if (edges.length !== arcCount) {
    tokens.fail(`${arcCount} arcs are announced, but the file has ${edges.length}`, line);
  }
  const names = announcedNodes(tokens, line, { first: 1, count: nodeCount, edgeCount: arcCount });
  const coordinates = await coordinateFileOf(file);
  const positions = coordinates && readPositions(coordinates, nodeCount);
  return { edges, names, positions, directions: 'forward' };
}

async function coordinateFileOf(file: MapFile): Promise<MapFile | undefined> {
  if (extensionOf(file) !== 'gr') return undefined;
  const name = baseNameOf(file.name).replace(/gr(\.gz)?$/i, 'co');
  // Positions only make routes faster, so a graph is whole without them.
  return companionOf(file, 'coordinates', name)
    .catch(() => companionOf(file, 'coordinates', `${name}.gz`))
    .catch(() => undefined);
}

function readPositions(file: MapFile, nodeCount: number): GraphParts['positions'] {
  const tokens = new Tokenizer(file);
  readProblem(tokens, ['aux', 'sp', 'co'], 'p aux sp co nodes');
  const count = tokens.integer('the node count', 1, MAX_NODES);
  if (count !== nodeCount) tokens.fail(`it has ${count} nodes, but the graph has ${nodeCount}`);
  tokens.endLine('p aux sp co nodes');
  const xs = new Float64Array(count).fill(NaN);
  const ys = new Float64Array(count);
  while (nextRecord(tokens, 'v', 'v node x y')) {
    const index = tokens.integer('the node', 1, count) - 1;
    xs[index] = tokens.number('x');
    ys[index] = tokens.number('y');
    if (!Number.isFinite(xs[index] + ys[index])) tokens.fail('x and y must be finite');
    tokens.endLine('v node x y');
  }
  const missing = xs.findIndex(Number.isNaN);
  if (missing >= 0) throw new FormatError(file, `node ${missing + 1} has no position`);
  return (node) => ({ x: xs[Number(node) - 1], y: ys[Number(node) - 1] });
}

function readProblem(tokens: Tokenizer, words: string[], form: string): void {
  const isFound =
    nextRecord(tokens, 'p', form) && words.every((word) => tokens.word().toLowerCase() === word);
  if (!isFound) tokens.fail(`expected '${form}'`);
}

/** Moves past comments and the letter of the next line, which must be `letter`. */
function nextRecord(tokens: Tokenizer, letter: string, form: string): boolean {
  while (tokens.nextLine()) {
    const word = tokens.word();
    if (word === letter || word.toLowerCase() === letter) return true;
    if (!/^c/i.test(word)) tokens.fail(`expected '${form}', but found ${show(word)}`);
    tokens.skipLine();
  }
  return false;
}
