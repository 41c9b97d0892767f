import { SaxesParser } from 'saxes';
import type { NodeName, NodeNames } from '../../graph/node-names.js';
import { show } from '../../search/errors.js';
import type { MapFile } from '../file.js';
import { decoding, FormatError } from '../format-error.js';
import { xmlTextOf } from '../xml.js';
import { Attributes } from './attributes.js';
import type { EdgeTable } from './columns.js';
import { readEdgeTable } from './edge-table.js';
import { geographyOf, type ShapeOf } from './geography.js';
import { EARTH, isOnEarth, PLANE, type Position, type Surface, surfaceNamed } from './surface.js';
import type { Direction, EdgeRow, GraphFileOptions, GraphParts } from './types.js';
import { weightFrom } from './weights.js';

/** What a document holds, with the graphs inside its nodes laid flat. */
interface Contents {
  readonly nodeNames: string[];
  readonly nodes: Attributes;
  readonly edges: Attributes;
  /** By edge. `undefined` where neither it nor its graph says. */
  readonly directions: (Direction | undefined)[];
  system?: string;
}

/** An element that is open. A node or an edge is an `item` of some `attributes`. */
interface Open {
  readonly name: string;
  readonly own: Record<string, string>;
  readonly attributes?: Attributes | undefined;
  readonly item: number;
}

const DIRECTIONS = new Map<string | undefined, Direction>([
  ['directed', 'forward'],
  ['true', 'forward'],
  ['1', 'forward'],
  ['undirected', 'both'],
  ['false', 'both'],
  ['0', 'both'],
]);

/** The attributes that the standard gives an edge. Any other is a value, as a `data` element is. */
const STRUCTURE = /^(id|source|target|directed|sourceport|targetport)$/;
/** All that is used of a node's data. */
const OF_NODES = /^(label|name|x|y|lon|lng|longitude|lat|latitude)$/i;

/** Reads GraphML, as OSMnx, NetworkX, Gephi, igraph and yEd write it. */
export function readGraphMl(file: MapFile, options: GraphFileOptions): GraphParts {
  const contents = decoding(file, 'it is not valid XML', () => contentsOf(file));
  const { nodeNames, nodes, edges, directions } = contents;
  if (nodeNames.length + directions.length === 0) throw new FormatError(file, 'it holds no nodes');
  const { weight } = options;
  const table = weight ? weighed(file, edges.asEdges(), weight) : edges.asEdges();
  const parts = readEdgeTable(file, table, { ...options, nameCase: 'keep' }, { nodeNames });
  const { listed } = parts;
  const labelOf = nodes.reader('label', 'name');
  const labels = new Map<NodeName, string>();
  listed.forEach((node, item) => {
    const label = labelOf(item);
    if (label && label !== String(node)) labels.set(node, label);
  });
  const located = placesOf(contents, listed, parts.names);
  return {
    ...parts,
    ...(located && geographyOf(located.surface, parts.names, located.places, shapesOf(edges))),
    labels,
    directions: parts.directions ?? directions,
  };
}

/** Reads the document as a stream, since its tree would take many times its size. */
function contentsOf(file: MapFile): Contents {
  const [nodes, edges] = [new Attributes(file), new Attributes(file, 'source', 'target')];
  const contents: Contents = { nodeNames: [], nodes, edges, directions: [] };
  const keyNames = new Map<string, string>();
  const path: Open[] = [];
  let [text, graphCount, lastOpened] = ['', 0, {}];
  const set = ({ attributes, item }: Open, name: string, value: string): void => {
    const isUsed =
      attributes === nodes ? OF_NODES.test(name) : name !== 'source' && name !== 'target';
    if (isUsed) attributes?.set(item, name, value);
  };

  const parser = new SaxesParser();
  parser.on('text', (more) => (text += more));
  parser.on('cdata', (more) => (text += more));
  parser.on('opentag', ({ name, attributes: own }) => {
    const parent = path.at(-1);
    if (!parent && name !== 'graphml')
      throw new FormatError(file, `it is ${show(name)}, not GraphML`);
    if (name === 'hyperedge') throw new FormatError(file, 'hyperedges are not read', parser.line);
    const isItem = parent?.name === 'graph' && (name === 'node' || name === 'edge');
    const owner = name === 'graph' ? undefined : parent?.attributes;
    const attributes = isItem ? (name === 'node' ? nodes : edges) : owner;
    const item = isItem ? attributes!.add(parser.line) : (parent?.item ?? 0);
    const open = { name, own, attributes, item };
    path.push((lastOpened = open));
    text = '';
    if (name === 'graph' && path.length === 2) graphCount++;
    else if (name === 'key') keyNames.set(own.id, own['attr.name'] ?? own.id);
    else if (name === 'y:Arrows' && attributes === edges) {
      // yEd calls every graph directed, and shows which way an edge leads by its arrows.
      const [isBack, isOn] = [own.source, own.target].map((arrow) => (arrow ?? 'none') !== 'none');
      contents.directions[item] = isBack === isOn ? 'both' : isOn ? 'forward' : 'backward';
    }
    if (!isItem) return;
    for (const key in own) if (!STRUCTURE.test(key)) set(open, key, own[key].trim());
    if (name === 'node') return void contents.nodeNames.push(own.id ?? '');
    edges.set(item, 'source', own.source ?? '');
    edges.set(item, 'target', own.target ?? '');
    contents.directions.push(DIRECTIONS.get(own.directed ?? parent.own.edgedefault));
  });
  parser.on('closetag', () => {
    const open = path.pop()!;
    const { name, own } = open;
    const value = text.trim();
    if (name === 'data' && open === lastOpened) {
      // Gephi leaves some keys undeclared.
      const key = keyNames.get(own.key) ?? own.key ?? '';
      if (path.length === 2 && key.toLowerCase() === 'crs') contents.system = value;
      set(open, key, value);
    } else if (/^y:(Node|Edge)Label$/.test(name) && value) set(open, 'label', value);
    else if (name === 'default' && path.at(-1)?.name === 'key') {
      const { id, for: owner = 'all' } = path.at(-1)!.own;
      if (owner === 'node' || owner === 'all') nodes.defaults.set(keyNames.get(id)!, value);
      if (owner === 'edge' || owner === 'all') edges.defaults.set(keyNames.get(id)!, value);
    }
  });
  parser.write(xmlTextOf(file)).close();
  if (graphCount === 1) return contents;
  throw new FormatError(file, `expected GraphML with one graph, but it holds ${graphCount} graphs`);
}

/** The table with the caller's weight for each edge, from its attributes and its `length`. */
function weighed(
  file: MapFile,
  table: EdgeTable,
  weight: NonNullable<GraphFileOptions['weight']>,
): EdgeTable {
  const headings = table.header!.cells;
  function* all(): Iterable<EdgeRow> {
    for (const { line, cells } of table.all) {
      const entries = headings.map((name, at) => [name, cells[at]]).filter(([, value]) => value);
      const properties = Object.fromEntries(entries);
      const cost = weightFrom(file, weight(properties, Number(properties.length)), line);
      yield { line, cells: [cells[0], cells[1], String(cost)] };
    }
  }
  return { ...table, header: { cells: ['source', 'target', 'weight'] }, rows: [], all: all() };
}

/** `x` and `y` are a place only where the graph names its coordinate system, as OSMnx's does. */
function placesOf(
  { nodes, system }: Contents,
  listed: readonly NodeName[],
  names: NodeNames<NodeName>,
): { surface: Surface; places: Position[] } | undefined {
  const readings: [Surface | undefined, string[], string[]][] = [
    [EARTH, ['longitude', 'lon', 'lng'], ['latitude', 'lat']],
    [system === undefined ? undefined : (surfaceNamed(system) ?? PLANE), ['x'], ['y']],
  ];
  for (const [surface, xNames, yNames] of readings) {
    const [xOf, yOf] = [nodes.reader(...xNames), nodes.reader(...yNames)];
    const places: Position[] = [];
    const hasPlace = (node: NodeName, item: number): boolean => {
      const position = [Number(xOf(item)), Number(yOf(item))];
      places[names.idOf(node)] = position;
      return surface === EARTH ? isOnEarth(position) : position.every(Number.isFinite);
    };
    // The listed nodes come first, and an edge may name others.
    if (surface && listed.every(hasPlace) && places.length === names.list.length)
      return { surface, places };
  }
  return undefined;
}

/** OSMnx keeps the bends of each street in its `geometry`, as a WKT `LINESTRING`. */
function shapesOf(attributes: Attributes): ShapeOf | undefined {
  if (!attributes.has('geometry')) return undefined;
  const [sourceOf, targetOf, geometryOf] = ['source', 'target', 'geometry'].map((name) =>
    attributes.reader(name),
  );
  let byEnds: Map<string, (string | undefined)[]> | undefined;
  return (from, to, rank) => {
    if (!byEnds) {
      byEnds = new Map();
      for (const item of attributes.lines.keys()) {
        const ends = `${sourceOf(item)} ${targetOf(item)}`;
        byEnds.set(ends, [...(byEnds.get(ends) ?? []), geometryOf(item)]);
      }
    }
    // A two-way graph lists a node's own edges first, and then those that enter it, turned round.
    const own = byEnds.get(`${from} ${to}`) ?? [];
    const text = rank < own.length ? own[rank] : byEnds.get(`${to} ${from}`)?.[rank - own.length];
    const points = /^LINESTRING[^(]*\((.*)\)$/i.exec(text ?? '')?.[1].split(',');
    const line = points?.map((point) => point.trim().split(/\s+/).map(Number));
    if (!line?.every(([x, y]) => Number.isFinite(x + y))) return undefined;
    return rank < own.length ? line : line.toReversed();
  };
}
