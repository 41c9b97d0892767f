import type { Edge, Graph } from '../../graph/graph.js';
import type { NodeName } from '../../graph/node-names.js';
import type { MapFile } from '../file.js';

/**
 * The formats that `readGraph` knows. `edges` and `matrix` are tables: CSV, TSV or split by spaces.
 * `algs4` and `counted` give a node count, an edge count and then the edges, between nodes numbered
 * from 0 and from 1.
 */
export const GRAPH_FORMATS = [
  'edges',
  'matrix',
  'geojson',
  'graphml',
  'networkx',
  'dimacs',
  'algs4',
  'counted',
  'matrix-market',
  'konect',
] as const;

/** One of {@link GRAPH_FORMATS}. */
export type GraphFormat = (typeof GRAPH_FORMATS)[number];

/** A column of an edge list: its heading, or its number from 1. */
export type Column = string | number;

/** How to read a graph. An option that means nothing for the file's format is an error. */
export interface GraphFileOptions {
  /** By default, told from the file's content. Flag: `--format`. */
  format?: GraphFormat;
  /**
   * With `false`, every edge leads both ways. With `true`, an edge leads one way unless the file
   * says otherwise. Needed where the file says nothing. Flags: `--directed`, `--undirected`.
   */
  directed?: boolean;
  /** What a 0 off the diagonal of a matrix means. Needed if there is one. Flag: `--zeros`. */
  zeros?: 'edge' | 'no-edge';
  /**
   * The columns of an edge list that hold each edge's ends and its weight. Without a third, every
   * edge weighs 1. Needed where the headings leave a doubt. Flag: `--columns`.
   */
  columns?: readonly [from: Column, to: Column, weight?: Column];
  /** The column, attribute or property that holds the weights. Flag: `--weight-column`. */
  weightColumn?: string;
  /**
   * Whether names in an edge list that differ only in case, or by a last full stop, are one node
   * (`'ignore'`) or two. Needed if there are such names, longer than a letter.
   * Flag: `--name-case`.
   */
  nameCase?: 'ignore' | 'keep';
}

/** The columns, attributes or properties that a graph was read from. */
export interface ColumnsUsed {
  readonly from?: Column;
  readonly to?: Column;
  /** Without it every edge weighs 1, or in GeoJSON its length in metres. */
  readonly weight?: Column;
  /** The one that says which edges are one-way. */
  readonly direction?: Column;
}

/** A place on Earth, in degrees. */
export interface Place {
  readonly longitude: number;
  readonly latitude: number;
}

/** Where on Earth a graph's nodes lie. */
export interface Geography {
  /**
   * The node nearest to `place`, and how far off it is. Throws if that is over a kilometre and more
   * than the network is wide, as it is when longitude and latitude are swapped. With `where`, only
   * the nodes that pass that test count.
   */
  readonly nodeNear: (
    place: Place,
    options?: { where?: (node: NodeName) => boolean },
  ) => { readonly node: NodeName; readonly metres: number };
  /** Where a node lies. Throws if there is no such node. */
  readonly placeOf: (node: NodeName) => Place;
}

/** A graph, ready to search. */
export interface LoadedGraph {
  readonly format: GraphFormat;
  /** Its nodes are numbers if every name in the file is a whole number, and strings otherwise. */
  readonly graph: Graph;
  /** For edge lists, GeoJSON and GraphML. */
  readonly columns?: ColumnsUsed;
  /** For GeoJSON, and for GraphML whose nodes all have a longitude and a latitude. */
  readonly geography?: Geography;
  /** For GraphML: the label or name of each node that has one. */
  readonly labels?: ReadonlyMap<NodeName, string>;
}

/** One case of a contest file: the route to find is from crossing 1 to crossing N. */
export interface ContestCase {
  /** The line on which the case starts, from 1. */
  readonly line: number;
  readonly graph: Graph<number>;
  readonly from: number;
  readonly to: number;
}

/** Which way an edge leads, compared with the order of its ends. */
export type Direction = 'forward' | 'backward' | 'both';

/** What a file says of a graph. */
export interface GraphParts extends Omit<LoadedGraph, 'format' | 'graph'> {
  readonly edges: Edge[];
  /** One for all edges, or one for each. Absent if the file does not say. */
  readonly directions?: 'forward' | 'both' | readonly Direction[];
  readonly nodes?: NodeName[];
  readonly positions?: (node: NodeName) => { x: number; y: number };
}

/** What each format's module exports. */
export type GraphReader = (
  file: MapFile,
  options: GraphFileOptions,
) => GraphParts | Promise<GraphParts>;

/** An edge's values as text. `line` is where it stands: a line number, or words such as "edge 3". */
export interface EdgeRow {
  readonly line?: number | string;
  readonly cells: readonly string[];
}
