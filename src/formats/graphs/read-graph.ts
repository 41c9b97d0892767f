import { type Edge, Graph } from '../../graph/graph.js';
import { A_BOOLEAN, checkOptions, oneOf, type Rules } from '../../search/options.js';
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
};

/** The options that belong to some formats only. */
const SPECIAL_OPTIONS: readonly (readonly [keyof GraphFileOptions, readonly GraphFormat[]])[] = [
  ['zeros', ['matrix']],
  ['columns', ['edges', 'networkx', 'graphml']],
  ['weightColumn', ['edges', 'networkx', 'graphml', 'geojson']],
  ['nameCase', ['edges']],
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
 * that says which.
 *
 * @example
 * const bytes = new TextEncoder().encode('from,to,km\nAsh,Elm,7');
 * const { graph } = await readGraph({ name: 'roads.csv', bytes }, { directed: false });
 * new Router(graph).findPath('Elm', 'Ash').cost; // 7
 */
export async function readGraph(
  file: MapFile,
  options: GraphFileOptions = {},
): Promise<LoadedGraph> {
  return (await parseGraph(file, options)).load(options.directed);
}

/** The first half of {@link readGraph}, for a caller that tries the edges both ways. */
export async function parseGraph(given: MapFile, options: GraphFileOptions): Promise<ParsedGraph> {
  checkFile(given);
  checkOptions('readGraph', options, RULES);
  const file = await unpacked(given);
  checkIsText(file, READABLE);
  const parts = await readParts(file, options);
  const { format, columns, geography, labels } = parts;
  for (const [name, owners] of SPECIAL_OPTIONS) {
    if (options[name] === undefined || owners.includes(format)) continue;
    const problem = `${name} (${flagOf(name)}) is for the format ${owners.join(' or ')}`;
    throw new FormatError(file, `${problem}, not for ${format}`);
  }
  return {
    hasDirections: parts.directions !== undefined,
    load: (directed) => {
      const graph = blaming(file, () => graphOf(file, parts, directed));
      return { format, graph, columns, geography, labels };
    },
  };
}

async function readParts(
  file: MapFile,
  options: GraphFileOptions,
): Promise<GraphParts & { format: GraphFormat }> {
  const format = options.format ?? formatOf(file);
  if (format === undefined || format === 'edges' || format === 'matrix') {
    return (await import('./tables.js')).readGraphTable(file, options);
  }
  const read = await READERS[format]();
  return { format, ...(await read(file, options)) };
}

function graphOf(file: MapFile, parts: GraphParts, directed: boolean | undefined): Graph {
  const { edges, nodes, positions } = parts;
  const directions = directed === false ? 'both' : (parts.directions ?? (directed && 'forward'));
  if (directions === undefined) throw directionError(file);
  if (directions === 'forward') return Graph.directed(edges, { nodes, positions });
  if (typeof directions === 'string' || directions.every((direction) => direction === 'both')) {
    return Graph.undirected(edges, { nodes, positions });
  }
  const arcs: Edge[] = [];
  edges.forEach(([from, to, weight], index) => {
    if (directions[index] !== 'backward') arcs.push([from, to, weight]);
    if (directions[index] !== 'forward') arcs.push([to, from, weight]);
  });
  return Graph.directed(arcs, { nodes, positions });
}

function isColumn(value: unknown): boolean {
  return typeof value === 'string' || (Number.isInteger(value) && Number(value) > 0);
}
