import { grown } from '../search/arrays.js';
import { refuse, show, WendwayError } from '../search/errors.js';
import { groupArcs } from './arcs.js';
import { Network } from './network.js';
import { type NodeName, NodeNames } from './node-names.js';

/** An edge. Its weight may be zero or negative; `Infinity` is a closed road. */
export type Edge<Node extends NodeName = NodeName> = readonly [
  from: Node,
  to: Node,
  weight: number,
];

/** Options of `Graph.directed` and `Graph.undirected`. */
export interface GraphOptions<Node extends NodeName = NodeName> {
  /** Where each node lies, in any units. It speeds routes up, and never changes their cost. */
  positions?: (node: Node) => { readonly x: number; readonly y: number };
  /** Nodes to include even if no edge touches them. They come first in `graph.nodes`. */
  nodes?: Iterable<Node>;
}

/** The most edges that a graph can have. */
export const MAX_EDGES = 2 ** 26;

/** Small enough that no sum of weights can overflow and pass for a closed road. */
const MAX_WEIGHT = 1e290;
const WEIGHTS = `a number from -${MAX_WEIGHT} to ${MAX_WEIGHT}, or Infinity`;

/** How many edges there is room for at first, when their number is not known. */
const FIRST_ROOM = 1024;
/** About how many edges a road network has for each node. */
const EDGES_PER_NODE = 3;

/** Throws unless the edge from `from` to `to` may have this weight. */
export function checkWeight(from: NodeName, to: NodeName, weight: unknown): void {
  if (typeof weight === 'number' && (Math.abs(weight) <= MAX_WEIGHT || weight === Infinity)) return;
  refuse(`The weight of the edge from ${show(from)} to ${show(to)}`, WEIGHTS, weight);
}

/** Copies each edge as it comes, and keeps none of the caller's objects. */
export function loadNetwork<Node extends NodeName>(
  edges: Iterable<Edge<Node>>,
  { nodes = [], positions }: GraphOptions<Node>,
  isDirected: boolean,
): Network<Node> {
  const room = (edges as { length?: number }).length || FIRST_ROOM;
  if (room > MAX_EDGES) refuseEdgeCount();
  const names = new NodeNames<Node>(room / EDGES_PER_NODE);
  for (const node of nodes) names.add(node);

  let tails = new Int32Array(room);
  let heads = new Int32Array(room);
  let weights = new Float64Array(room);
  let count = 0;
  for (const edge of edges) {
    if (!Array.isArray(edge) || edge.length !== 3) {
      refuse(`The edge at index ${count}`, '[from, to, weight]', edge);
    }
    checkWeight(edge[0], edge[1], edge[2]);
    if (count === MAX_EDGES) refuseEdgeCount();
    if (count === tails.length)
      [tails, heads, weights] = [grown(tails), grown(heads), grown(weights)];
    tails[count] = names.add(edge[0]);
    heads[count] = names.add(edge[1]);
    weights[count++] = edge[2];
  }

  const list = { tails: tails.subarray(0, count), heads, weights };
  const arcs = groupArcs(names.list.length, list, !isDirected);
  return new Network(names, isDirected, arcs, positions && locate(names.list, positions));
}

function refuseEdgeCount(): never {
  throw new WendwayError(`A graph can have at most ${MAX_EDGES} edges`);
}

function locate<Node extends NodeName>(
  nodes: readonly Node[],
  positionOf: NonNullable<GraphOptions<Node>['positions']>,
): Float64Array {
  const positions = new Float64Array(2 * nodes.length);
  for (let id = 0; id < nodes.length; id++) {
    const position = positionOf(nodes[id]);
    if (!Number.isFinite(position?.x) || !Number.isFinite(position.y)) {
      refuse(`The position of node ${show(nodes[id])}`, '{ x, y } with finite numbers', position);
    }
    positions[2 * id] = position.x;
    positions[2 * id + 1] = position.y;
  }
  return positions;
}
