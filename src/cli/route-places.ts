import { blaming, FormatError, listOf } from '../formats/format-error.js';
import type { ArcPoint, Place } from '../formats/graphs/types.js';
import { type Edge, Graph } from '../graph/graph.js';
import type { NodeName } from '../graph/node-names.js';
import { Router } from '../graph/router.js';
import { show } from '../search/errors.js';
import type { OpenGraph } from './route-graph.js';
import { numbersIn } from './values.js';

/** The node that a flag's text means: by name, by label, or as the nearest to a place. */
export function nodeOf(open: OpenGraph, text: string): NodeName {
  const meant = meaningOf(open, text);
  if (typeof meant !== 'object') return meant;
  const { node, metres } = blaming(open.file, () => open.geography!.nodeNear(meant));
  open.snaps.push({ place: text.trim(), nearest: 'node', node, metres });
  return node;
}

/**
 * The nodes for the ends of routes, and a router whose graph has them. A place stands for the
 * nearest point on a road, which becomes a node called `'x,y'` unless it is one.
 */
export function endsOf(open: OpenGraph, texts: string[]): { router: Router; ends: NodeName[] } {
  const { file, graph, router, geography } = open;
  const { names, forward } = graph.network;
  const added = new Map<NodeName, readonly ArcPoint[]>();
  const ends = texts.map((text) => {
    const meant = meaningOf(open, text);
    if (typeof meant !== 'object') return meant;
    const { position, metres, points } = blaming(file, () => geography!.roadNear(router, meant));
    const end = points.find(({ share }) => share % 1 === 0);
    const node = end ? names.list[end.share ? forward.heads[end.arc] : end.tail] : spell(position);
    if (!end) added.set(node, points);
    open.snaps.push({ place: text.trim(), nearest: 'point on a road', node, metres });
    return node;
  });
  if (added.size === 0) return { router, ends };
  const cut = Graph.directed(edgesThrough(graph, added), { nodes: graph.nodes });
  return { router: new Router(cut, { algorithm: router.algorithm }), ends };
}

/** The two numbers of a node of a graph that has a geography, or of one that `endsOf` added. */
export function coordinatesOf({ graph, geography }: OpenGraph, node: NodeName): number[] {
  return graph.has(node) ? Object.values(geography!.placeOf(node)) : numbersIn(String(node))!;
}

/** Every arc of a graph, cut where an added node lies on it. */
function* edgesThrough(
  { network: { names, forward } }: Graph,
  added: ReadonlyMap<NodeName, readonly ArcPoint[]>,
): Iterable<Edge> {
  const { first, heads, weights } = forward;
  const cuts = [...added]
    .flatMap(([node, points]) => points.map(({ arc, share }) => ({ node, arc, share })))
    .toSorted((one, other) => other.arc - one.arc || other.share - one.share);
  for (const [tail, name] of names.list.entries()) {
    for (let arc = first[tail]; arc < first[tail + 1]; arc++) {
      let last = { node: name, share: 0 };
      while (cuts.at(-1)?.arc === arc) {
        const cut = cuts.pop()!;
        yield [last.node, cut.node, weights[arc] * (cut.share - last.share)];
        last = cut;
      }
      yield [last.node, names.list[heads[arc]], weights[arc] * (1 - last.share)];
    }
  }
}

function spell([x, y]: readonly number[]): string {
  return `${Number(x.toFixed(7))},${Number(y.toFixed(7))}`;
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
