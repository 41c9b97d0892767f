import type { Graph } from '../../graph/graph.js';
import type { EdgeList } from '../../graph/load.js';
import type { NodeName, NodeNames } from '../../graph/node-names.js';
import type { Router } from '../../graph/router.js';
import type { RouteOptions } from '../../graph/routes/options.js';
import type { PathResult } from '../../search/result.js';
import type { MapFile } from '../file.js';
import type { Position } from './surface.js';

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
   * For GeoJSON and GraphML: the weight of each stretch of a road, from the road's properties and
   * the stretch's length. `Infinity` closes it.
   */
  // oxlint-disable-next-line typescript/no-explicit-any -- only the caller knows the file's properties
  weight?: (properties: Readonly<Record<string, any>>, metres: number) => number;
  /** For GeoJSON: the end of a line joins the roads within this many metres. Flag: `--join-within`. */
  joinWithin?: number;
  /** What a GeoJSON file's positions are. By default, told from the file. Flag: `--coordinates`. */
  coordinates?: 'degrees' | 'plane';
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
  /** The one with the weight of each edge's way back. */
  readonly reverse?: Column;
  /** The one that says which edges are one-way. */
  readonly direction?: Column;
}

/** A place on Earth, in degrees. */
export interface Place {
  readonly longitude: number;
  readonly latitude: number;
}

/** Options of the calls that look for what is near a place. */
export interface NearOptions {
  /** Only the nodes that pass this test count, and the roads between two of them. */
  where?: (node: NodeName) => boolean;
}

/**
 * Where a graph lies. A call throws on a place that is over a kilometre off and further than the
 * network is wide, as it is when longitude and latitude are swapped.
 */
export interface Geography<Location = Place> {
  /** If so, places are `{ x, y }`, and the file's own units stand for metres. */
  readonly isPlane: boolean;
  /**
   * The router's route between the points of open roads that are nearest to two places. `path` has
   * those two points, and between them the places of the `nodes` that it passes.
   */
  readonly findPath: (
    router: Router,
    from: Location,
    to: Location,
    options?: RouteOptions & NearOptions,
  ) => PathResult<Location> & { nodes: NodeName[] };
  /** @internal The nearest point on an open road, with a point for each arc that passes there. */
  readonly roadNear: (
    router: Router,
    place: Location,
    options?: NearOptions,
  ) => { position: Position; metres: number; points: ArcPoint[] };
  /** The node nearest to `place`, and how far off it is. */
  readonly nodeNear: (
    place: Location,
    options?: NearOptions,
  ) => { readonly node: NodeName; readonly metres: number };
  /** Where a node lies. Throws if there is no such node. */
  readonly placeOf: (node: NodeName) => Location;
}

/** A point on an open arc, a `share` of the way along it, from 0 to 1. */
export interface ArcPoint {
  readonly tail: number;
  readonly arc: number;
  readonly share: number;
}

/** A graph, ready to search. */
export interface LoadedGraph<Location = Place> {
  readonly format: GraphFormat;
  /** Its nodes are numbers if every name in the file is a whole number, and strings otherwise. */
  readonly graph: Graph;
  /** For edge lists, GeoJSON and GraphML. */
  readonly columns?: ColumnsUsed;
  /** For GeoJSON, and for GraphML whose nodes all have a place. */
  readonly geography?: Geography<Location>;
  /** For GraphML: the label or name of each node that has one. */
  readonly labels?: ReadonlyMap<NodeName, string>;
  /** For GeoJSON: how many lines are not in the graph, as their tags show them to be no roads. */
  readonly linesLeftOut?: number;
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
  /** Their ends are numbered as in `names`. */
  readonly edges: EdgeList;
  readonly names: NodeNames<NodeName>;
  /** One for all edges, or one for each. Absent where the file does not say. */
  readonly directions?: 'forward' | 'both' | readonly (Direction | undefined)[];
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
