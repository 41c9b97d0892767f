import { unpacked } from '../formats/companions.js';
import type { MapFile } from '../formats/file.js';
import { blaming, flagOf, FormatError, listOf } from '../formats/format-error.js';
import { parseGraph } from '../formats/graphs/read-graph.js';
import type { Geography, GraphFileOptions, LoadedGraph, Place } from '../formats/graphs/types.js';
import type { NodeName } from '../graph/node-names.js';
import { Router, type RouterAlgorithm } from '../graph/router.js';
import { show } from '../search/errors.js';
import { isStored } from '../search/stored.js';
import { numbersIn } from './values.js';

/** A place that was typed, and the point that stands in for it. */
interface Snap {
  readonly place: string;
  readonly kind: 'node' | 'road';
  readonly point: string;
  readonly metres: number;
  /** The next node from there. */
  readonly node: NodeName;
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
  return { file, graph, router, geography: await geographyOfNames(graph), snaps: [] };
}

/** The nodes of roads from GeoJSON are called by their places, and so keep them when packed. */
async function geographyOfNames({
  nodes,
  network,
}: OpenGraph['graph']): Promise<Geography | undefined> {
  const positionIn = (node: NodeName): number[] =>
    String(node).split('#')[0].split(',').map(Number);
  const isPosition = (node: NodeName): boolean =>
    numbersIn(String(node).split('#')[0])?.length === 2;
  // An edge list's names may look the same, but it gives no positions.
  if (!network.positions || !nodes.every(isPosition)) return undefined;
  const { geographyOf } = await import('../formats/graphs/geography.js');
  const { EARTH, isOnEarth, PLANE } = await import('../formats/graphs/surface.js');
  const positions = nodes.map(positionIn);
  // On a plane, the graph's own positions are the same numbers.
  const isPlane = positions.every(([x], id) => x === network.positions![2 * id]);
  if (!isPlane && !positions.every(isOnEarth)) return undefined;
  const places = new Map(nodes.map((node, id) => [node, positions[id]]));
  return geographyOf(isPlane ? PLANE : EARTH, places).geography;
}

/** A place's two numbers, on Earth or on a plane. */
export function coordinatesOf(place: Place): number[] {
  return Object.values(place).map((value: number) => Number(value.toFixed(7)));
}

/** A place as it is typed. */
export function spell(place: Place): string {
  return coordinatesOf(place).join();
}

/** The node that a flag's text means: by name, by label, or as the nearest to a place. */
export function nodeOf(open: OpenGraph, text: string): NodeName {
  const meant = meaningOf(open, text);
  if (typeof meant !== 'object') return meant;
  const { nodeNear, placeOf } = open.geography!;
  const { node, metres } = blaming(open.file, () => nodeNear(meant));
  open.snaps.push({ place: text.trim(), kind: 'node', point: spell(placeOf(node)), metres, node });
  return node;
}

/** The node or the place that a flag's text means, as an end of a route. */
export function endOf(open: OpenGraph, text: string): NodeName | Place {
  const meant = meaningOf(open, text);
  if (typeof meant !== 'object') return meant;
  const { place, metres, exits } = blaming(open.file, () =>
    open.geography!.nearestPoint(open.router, meant),
  );
  open.snaps.push({
    place: text.trim(),
    kind: 'road',
    point: spell(place),
    metres,
    node: exits[0].node,
  });
  return meant;
}

function meaningOf({ file, graph, geography, labels }: OpenGraph, text: string): NodeName | Place {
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
    const [x, y] = numbers;
    return geography.isPlane ? ({ x, y } as unknown as Place) : { longitude: x, latitude: y };
  }
  const alike = graph.nodes.find((node) => String(node).toLowerCase() === name.toLowerCase());
  const hint = geography
    ? `; give a node, or ${geography.isPlane ? 'X,Y' : 'LONGITUDE,LATITUDE'}`
    : '';
  const remedy = alike === undefined ? hint : `; did you mean ${show(alike)}?`;
  throw new FormatError(file, `it has no node ${show(text)}${remedy}`);
}
