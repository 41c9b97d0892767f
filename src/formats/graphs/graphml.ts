import type { XmlElement } from '@rgrove/parse-xml';
import type { NodeName } from '../../graph/node-names.js';
import { show } from '../../search/errors.js';
import type { MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import { childrenOf, readXml } from '../xml.js';
import { MOST_ATTRIBUTES, readEdgeTable, tableOf, type AttributedEdge } from './edge-table.js';
import { isPlace, namesLongitudeAndLatitude, onEarth } from './geography.js';
import type { Direction, GraphFileOptions, GraphParts, Place } from './types.js';

type Attributes = ReadonlyMap<string, string>;

/** What a document holds, with the graphs inside its nodes laid flat. */
interface Contents {
  readonly graph: Attributes;
  readonly nodes: Map<string, Attributes>;
  readonly edges: AttributedEdge[];
  /** By edge. `undefined` where neither it nor its graph says. */
  readonly directions: (Direction | undefined)[];
}

const DIRECTIONS = new Map<string | undefined, Direction>([
  ['directed', 'forward'],
  ['true', 'forward'],
  ['1', 'forward'],
  ['undirected', 'both'],
  ['false', 'both'],
  ['0', 'both'],
]);

/** Reads GraphML, as OSMnx, NetworkX, Gephi, igraph and yEd write it. */
export function readGraphMl(file: MapFile, options: GraphFileOptions): GraphParts {
  const { graph, nodes, edges, directions } = readXml(file, (root) => contentsOf(file, root));
  if (nodes.size + edges.length === 0) throw new FormatError(file, 'it holds no nodes');
  const nodeNames = [...nodes.keys()];
  const parts = readEdgeTable(
    file,
    tableOf(file, edges),
    { ...options, nameCase: 'keep' },
    { nodeNames },
  );
  const byNode = new Map(
    parts.nodes?.map((node, at) => [node, nodes.get(nodeNames[at]) as Attributes]),
  );
  const labels = new Map<NodeName, string>();
  for (const [node, attributes] of byNode) {
    const label = valueOf(attributes, 'label', 'name');
    if (label && label !== String(node)) labels.set(node, label);
  }
  const areAllListed = edges.every(({ ends }) => ends.every((end) => nodes.has(end)));
  const places = areAllListed ? placesOf(byNode, valueOf(graph, 'crs')) : undefined;
  const said = directions.filter((direction) => direction !== undefined);
  return {
    ...parts,
    ...(places && onEarth(places)),
    labels,
    directions: said.length === edges.length ? said : undefined,
  };
}

function contentsOf(file: MapFile, root: XmlElement): Contents {
  const graphs = childrenOf(root, 'graph');
  if (root.name !== 'graphml' || graphs.length !== 1) {
    const found = root.name === 'graphml' ? `${graphs.length} graphs` : show(root.name);
    throw new FormatError(file, `expected GraphML with one graph, but it holds ${found}`);
  }
  const attributesOf = attributeReader(file, root);
  const contents: Contents = {
    graph: attributesOf(graphs[0]),
    nodes: new Map(),
    edges: [],
    directions: [],
  };
  // The list grows as graphs turn up inside nodes.
  for (const graph of graphs) {
    for (const element of childrenOf(graph)) {
      const { id = '', source = '', target = '', directed } = element.attributes;
      if (element.name === 'hyperedge') throw new FormatError(file, 'hyperedges are not read');
      if (element.name === 'node') {
        contents.nodes.set(id, attributesOf(element));
        graphs.push(...childrenOf(element, 'graph').slice(0, 1));
      } else if (element.name === 'edge') {
        const line = `the edge from ${show(source)} to ${show(target)}`;
        contents.edges.push({ line, ends: [source, target], attributes: attributesOf(element) });
        contents.directions.push(DIRECTIONS.get(directed ?? graph.attributes.edgedefault));
      }
    }
  }
  return contents;
}

/** Returns a function that gives an element's data by the names of its keys, with their defaults. */
function attributeReader(file: MapFile, root: XmlElement): (element: XmlElement) => Attributes {
  const names = new Map<string, string>();
  const defaults: { name: string; owner: string; value: string }[] = [];
  for (const key of childrenOf(root, 'key')) {
    const { id, 'attr.name': name = id, for: owner = 'all' } = key.attributes;
    names.set(id, name);
    for (const { text } of childrenOf(key, 'default'))
      defaults.push({ name, owner, value: text.trim() });
  }
  if (defaults.length > MOST_ATTRIBUTES) {
    throw new FormatError(file, `its keys have more defaults than the limit of ${MOST_ATTRIBUTES}`);
  }
  return (element) => {
    const attributes = new Map<string, string>();
    for (const { name, owner, value } of defaults) {
      if (owner === element.name || owner === 'all') attributes.set(name, value);
    }
    for (const data of childrenOf(element, 'data')) {
      const { key = '' } = data.attributes;
      // yEd keeps its drawings here. Gephi leaves some keys undeclared.
      if (childrenOf(data).length === 0) attributes.set(names.get(key) ?? key, data.text.trim());
    }
    return attributes;
  };
}

/** `x` and `y` are a place only where the graph's coordinate system says so, as OSMnx's does. */
function placesOf(
  nodes: ReadonlyMap<NodeName, Attributes>,
  system: string | undefined,
): Map<NodeName, Place> | undefined {
  const isInDegrees = system !== undefined && namesLongitudeAndLatitude(system);
  const places = new Map<NodeName, Place>();
  for (const [node, attributes] of nodes) {
    const numberOf = (...names: string[]): number => Number(valueOf(attributes, ...names) || NaN);
    const place = isInDegrees
      ? { longitude: numberOf('x'), latitude: numberOf('y') }
      : { longitude: numberOf('longitude', 'lon', 'lng'), latitude: numberOf('latitude', 'lat') };
    if (!isPlace(place)) return undefined;
    places.set(node, place);
  }
  return places;
}

function valueOf(attributes: Attributes, ...names: string[]): string | undefined {
  for (const [name, value] of attributes) if (names.includes(name.toLowerCase())) return value;
  return undefined;
}
