import { Graph } from '../../graph/graph.js';
import { checkWeight, EdgeList } from '../../graph/load.js';
import { WendwayError } from '../../search/errors.js';
import {
  A_BOOLEAN,
  A_FUNCTION,
  aNumber,
  checkOptions,
  oneOf,
  type Rules,
} from '../../search/options.js';
import { unpacked } from '../companions.js';
import { checkFile, type MapFile } from '../file.js';
import { blaming, flagOf, FormatError } from '../format-error.js';
import { checkIsText } from '../signatures.js';
import { formatOf, READABLE } from './detect.js';
import {
  GRAPH_FORMATS,
  type GraphFileOptions,
  type GraphFormat,
  type GraphParts,
  type GraphReader,
  type LoadedGraph,
  type Place,
} from './types.js';

const RULES: Rules<GraphFileOptions> = {
  format: oneOf(...GRAPH_FORMATS),
  directed: A_BOOLEAN,
  nameCase: oneOf('ignore', 'keep'),
  zeros: oneOf('edge', 'no-edge'),
  columns: {
    expected: '[from, to] or [from, to, weight], each a heading or a number from 1',
    accepts: (value) =>
      Array.isArray(value) &&
      value.length <= 3 &&
      isColumn(value[0]) &&
      isColumn(value[1]) &&
      isColumn(value[2] ?? 1),
  },
  weightColumn: { expected: 'a string', accepts: (value) => typeof value === 'string' },
  weight: A_FUNCTION,
  joinWithin: aNumber('a finite number, 0 or more', (value) => value >= 0 && value < Infinity),
  coordinates: oneOf('degrees', 'plane'),
};

/** The options that belong to some formats only. */
const SPECIAL_OPTIONS: readonly (readonly [keyof GraphFileOptions, readonly GraphFormat[]])[] = [
  ['zeros', ['matrix']],
  ['columns', ['edges', 'networkx', 'graphml']],
  ['weightColumn', ['edges', 'networkx', 'graphml', 'geojson']],
  ['nameCase', ['edges']],
  ['weight', ['geojson', 'graphml']],
  ['joinWithin', ['geojson']],
  ['coordinates', ['geojson']],
];

/** A reader and its libraries load only when a file needs them. Tables are told apart by theirs. */
const READERS: Record<Exclude<GraphFormat, 'edges' | 'matrix'>, () => Promise<GraphReader>> = {
  geojson: async () => (await import('./geojson.js')).readGeoJson,
  graphml: async () => (await import('./graphml.js')).readGraphMl,
  networkx: async () => (await import('./networkx.js')).readNetworkX,
  dimacs: async () => (await import('./dimacs.js')).readDimacs,
  algs4: async () => (await import('./numbered.js')).readAlgs4,
  counted: async () => (await import('./numbered.js')).readCounted,
  'matrix-market': async () => (await import('./numbered.js')).readMatrixMarket,
  konect: async () => (await import('./numbered.js')).readKonect,
};

/** A file that has been read, but whose edges may still lead one way or both. */
export interface ParsedGraph {
  /** Whether the file says which. */
  readonly hasDirections: boolean;
  /** Makes the graph. `directed` is as in {@link GraphFileOptions}. */
  readonly load: (directed: boolean | undefined) => LoadedGraph;
}

/** The error for an edge list when neither it nor the options say which way its edges lead. */
export function directionError(file: MapFile, consequence = ''): FormatError {
  const problem = `an edge list does not say whether its edges are one-way${consequence}`;
  const remedy = 'pass directed: true or false (--directed or --undirected)';
  return new FormatError(file, `${problem}; ${remedy}`);
}

/**
 * Reads a graph in any of the {@link GRAPH_FORMATS}, gzipped or not. Rejects with a `FormatError`
 * that names the line and the cause, or, where the file can be read in several ways, the option
 * that says which. For a graph on a plane, `Location` is `Point`.
 *
 * @example
 * const bytes = new TextEncoder().encode('from,to,km\nAsh,Elm,7');
 * const { graph } = await readGraph({ name: 'roads.csv', bytes }, { directed: false });
 * new Router(graph).findPath('Elm', 'Ash').cost; // 7
 */
export async function readGraph<Location = Place>(
  file: MapFile,
  options: GraphFileOptions = {},
): Promise<LoadedGraph<Location>> {
  const loaded = (await parseGraph(file, options)).load(options.directed);
  return loaded as LoadedGraph<unknown> as LoadedGraph<Location>;
}

/** The first half of {@link readGraph}, for a caller that tries the edges both ways. */
export async function parseGraph(given: MapFile, options: GraphFileOptions): Promise<ParsedGraph> {
  checkFile(given);
  checkOptions('readGraph', options, RULES);
  if (options.weight && (options.weightColumn ?? options.columns)) {
    throw new WendwayError('weight takes the place of weightColumn and columns; pass only one');
  }
  const file = await unpacked(given);
  checkIsText(file, READABLE);
  const parts = await readParts(file, options);
  const { format, columns, geography, labels, linesLeftOut, directions } = parts;
  for (const [name, owners] of SPECIAL_OPTIONS) {
    if (options[name] === undefined || owners.includes(format)) continue;
    const problem = `${name} (${flagOf(name)}) is for the format ${owners.join(' or ')}`;
    throw new FormatError(file, `${problem}, not for ${format}`);
  }
  return {
    hasDirections: typeof directions === 'string' || directions?.every(Boolean) === true,
    load: (directed) => {
      const graph = blaming(file, () => graphOf(file, parts, directed));
      return { format, graph, columns, geography, labels, linesLeftOut };
    },
  };
}

async function readParts(
  file: MapFile,
  options: GraphFileOptions,
): Promise<GraphParts & { format: GraphFormat }> {
  const format = options.format ?? formatOf(file);
  if (format === undefined || format === 'edges' || format === 'matrix') {
    const { readGraphTable } = await import('./tables.js');
    return blaming(file, () => readGraphTable(file, options));
  }
  const read = await READERS[format]();
  return { format, ...(await blaming(file, () => read(file, options))) };
}

function graphOf(file: MapFile, parts: GraphParts, directed: boolean | undefined): Graph {
  const { edges, names, positions } = parts;
  const { tails, heads, weights } = edges;
  for (let edge = 0; edge < edges.length; edge++) {
    checkWeight(names.list[tails[edge]], names.list[heads[edge]], weights[edge]);
  }
  const said = directed === false ? 'both' : parts.directions;
  const directions = typeof said === 'object' ? said : [said];
  if (!directed && directions.includes(undefined)) throw directionError(file);
  const isDirected = directions.some((direction) => direction !== 'both');
  if (!isDirected || directions.every((direction = 'forward') => direction === 'forward')) {
    return Graph.of(edges.toNetwork(names, isDirected, positions));
  }
  const arcs = new EdgeList();
  directions.forEach((direction = 'forward', edge) => {
    if (direction !== 'backward') arcs.add(tails[edge], heads[edge], weights[edge]);
    if (direction !== 'forward') arcs.add(heads[edge], tails[edge], weights[edge]);
  });
  return Graph.of(arcs.toNetwork(names, true, positions));
}

function isColumn(value: unknown): boolean {
  return typeof value === 'string' || (Number.isInteger(value) && Number(value) > 0);
}
