import { unpacked } from '../formats/companions.js';
import type { MapFile } from '../formats/file.js';
import { blaming, flagOf, FormatError, listOf } from '../formats/format-error.js';
import { parseGraph } from '../formats/graphs/read-graph.js';
import type { Geography, GraphFileOptions, LoadedGraph } from '../formats/graphs/types.js';
import type { NodeName } from '../graph/node-names.js';
import { Router, type RouterAlgorithm } from '../graph/router.js';
import { show } from '../search/errors.js';
import { isStored } from '../search/stored.js';
import { numbersIn } from './values.js';

/** A place that was typed, and the node that stands in for it. */
interface Snap {
  readonly place: string;
  readonly node: NodeName;
  readonly metres: number;
}

/** A graph as `route` has opened it, and what it has made of the places that were typed. */
export interface OpenGraph extends Partial<LoadedGraph> {
  readonly file: MapFile;
  readonly graph: LoadedGraph['graph'];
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
  return { file, graph, router, geography: await geographyOfNames(graph.nodes), snaps: [] };
}

/** The nodes of roads from GeoJSON are called by their places, and so keep them when packed. */
async function geographyOfNames(nodes: readonly NodeName[]): Promise<Geography | undefined> {
  if (numbersIn(String(nodes[0]))?.length !== 2) return undefined;
  const { isPlace, onEarth } = await import('../formats/graphs/geography.js');
  const places = new Map(
    nodes.map((node) => {
      const [longitude, latitude] = String(node).split(',').map(Number);
      return [node, { longitude, latitude }];
    }),
  );
  // Whole numbers are more likely the cells of a grid.
  const all = [...places.values()];
  const areDegrees = all.every(isPlace) && !all.every(({ latitude }) => Number.isInteger(latitude));
  return areDegrees ? onEarth(places).geography : undefined;
}

/**
 * The node that a flag's text means: by name, by label, or as the nearest to `LONGITUDE,LATITUDE`,
 * which is noted in `snaps`.
 */
export function nodeOf(
  { file, graph, geography, labels, snaps }: OpenGraph,
  text: string,
): NodeName {
  const name = text.trim().normalize();
  if (graph.has(name)) return name;
  if (/^-?\d+(\.0+)?$/.test(name) && graph.has(Number(name))) return Number(name);

  const labelled = [...(labels ?? [])].filter(([, label]) => label.normalize() === name);
  if (labelled.length === 1) return labelled[0][0];
  if (labelled.length > 1) {
    const nodes = listOf(labelled.map(([node]) => node));
    throw new FormatError(
      file,
      `${show(text)} is the label of the nodes ${nodes}; give one of them`,
    );
  }

  const numbers = numbersIn(name);
  if (geography && numbers?.length === 2) {
    const [longitude, latitude] = numbers;
    const nearest = blaming(file, () => geography.nodeNear({ longitude, latitude }));
    snaps.push({ place: name, ...nearest });
    return nearest.node;
  }
  const alike = graph.nodes.find((node) => String(node).toLowerCase() === name.toLowerCase());
  const hint = geography ? '; give a node, or LONGITUDE,LATITUDE' : '';
  const remedy = alike === undefined ? hint : `; did you mean ${show(alike)}?`;
  throw new FormatError(file, `it has no node ${show(text)}${remedy}`);
}
