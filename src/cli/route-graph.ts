import { unpacked } from '../formats/companions.js';
import type { MapFile } from '../formats/file.js';
import { blaming, flagOf, FormatError } from '../formats/format-error.js';
import { parseGraph } from '../formats/graphs/read-graph.js';
import type { Geography, GraphFileOptions, LoadedGraph } from '../formats/graphs/types.js';
import type { Graph } from '../graph/graph.js';
import type { NodeName } from '../graph/node-names.js';
import { Router, type RouterAlgorithm } from '../graph/router.js';
import { isStored } from '../search/stored.js';
import { numbersIn } from './values.js';

/** A place that was typed, and the node that stands in for it. */
interface Snap {
  readonly place: string;
  readonly nearest: 'node' | 'point on a road';
  readonly node: NodeName;
  readonly metres: number;
}

/** A graph as `route` has opened it, and what it has made of the places that were typed. */
export interface OpenGraph extends Partial<LoadedGraph> {
  readonly file: MapFile;
  readonly graph: Graph;
  readonly router: Router;
  readonly snaps: Snap[];
  /** The same graph with two-way edges, if it was only supposed that they are one-way. */
  readonly twoWay?: () => OpenGraph;
}

/**
 * Reads a graph, or a packed router with its index. Where nothing says which way the edges lead,
 * it throws, unless it `maySuppose` that they are one-way.
 */
export async function openGraph(
  given: MapFile,
  options: GraphFileOptions,
  { algorithm, maySuppose = false }: { algorithm?: RouterAlgorithm; maySuppose?: boolean } = {},
): Promise<OpenGraph> {
  const file = await unpacked(given);
  if (!isStored(file.bytes)) {
    const { hasDirections, load } = await parseGraph(file, options);
    const open = (directed: boolean | undefined): OpenGraph => {
      const loaded = load(directed);
      return { ...loaded, file, router: new Router(loaded.graph, { algorithm }), snaps: [] };
    };
    const supposes = maySuppose && !hasDirections && options.directed === undefined;
    return supposes ? { ...open(true), twoWay: () => open(false) } : open(options.directed);
  }
  const [name, value] = Object.entries(options).find((entry) => entry[1] !== undefined) ?? [];
  if (name !== undefined) {
    const flag = value === false ? '--undirected' : flagOf(name);
    throw new FormatError(file, `it is already read and packed, so ${flag} has no meaning`);
  }
  const { unpackRouter } = await import('../graph/packing.js');
  const packed = blaming(file, () => unpackRouter(file.bytes));
  const { graph } = packed;
  const router = (algorithm ?? 'auto') === 'auto' ? packed : new Router(graph, { algorithm });
  return { file, graph, router, geography: await geographyOfNames(graph), snaps: [] };
}

/** The nodes of roads from GeoJSON are called by their places, and so keep them when packed. */
async function geographyOfNames({ nodes, network }: Graph): Promise<Geography | undefined> {
  // An edge list's names may look the same, but it gives no positions.
  const { positions } = network;
  if (!positions) return undefined;
  const places: number[][] = [];
  for (const node of nodes) {
    const position = numbersIn(String(node).split('#')[0]);
    if (position?.length !== 2) return undefined;
    places.push(position);
  }
  const { geographyOf } = await import('../formats/graphs/geography.js');
  const { EARTH, PLANE } = await import('../formats/graphs/surface.js');
  // On a plane, the graph's own positions are the same numbers.
  const isPlane = places.every(
    ([x, y], id) => x === positions[2 * id] && y === positions[2 * id + 1],
  );
  return geographyOf(isPlane ? PLANE : EARTH, network.names, places).geography;
}
