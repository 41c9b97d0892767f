import { grown } from '../search/arrays.js';
import { refuse, show, WendwayError } from '../search/errors.js';
import { type Arcs, groupArcs } from './arcs.js';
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

/** Edges between numbered nodes, as they come. */
export class EdgeList {
  length = 0;
  tails: Int32Array;
  heads: Int32Array;
  weights: Float64Array;

  constructor(room: number = FIRST_ROOM) {
    if (room > MAX_EDGES) refuseEdgeCount();
    this.tails = new Int32Array(room);
    this.heads = new Int32Array(room);
    this.weights = new Float64Array(room);
  }

  add(tail: number, head: number, weight: number): void {
    if (this.length === MAX_EDGES) refuseEdgeCount();
    if (this.length === this.tails.length) {
      this.tails = grown(this.tails);
      this.heads = grown(this.heads);
      this.weights = grown(this.weights);
    }
    this.tails[this.length] = tail;
    this.heads[this.length] = head;
    this.weights[this.length++] = weight;
  }

  /** The edges in rows by their tails. With `addsTwins`, each is also there turned round. */
  toArcs(nodeCount: number, addsTwins = false): Arcs {
    const { tails, heads, weights, length } = this;
    return groupArcs(nodeCount, { tails: tails.subarray(0, length), heads, weights }, addsTwins);
  }

  /** A network of these edges, whose nodes are numbered as in `names`. */
  toNetwork<Node extends NodeName>(
    names: NodeNames<Node>,
    isDirected: boolean,
    positions: GraphOptions<Node>['positions'],
  ): Network<Node> {
    const arcs = this.toArcs(names.list.length, !isDirected);
    return new Network(names, isDirected, arcs, positions && locate(names.list, positions));
  }
}

/** Copies each edge as it comes, and keeps none of the caller's objects. */
export function loadNetwork<Node extends NodeName>(
  edges: Iterable<Edge<Node>>,
  { nodes = [], positions }: GraphOptions<Node>,
  isDirected: boolean,
): Network<Node> {
  const room = (edges as { length?: number }).length || FIRST_ROOM;
  const list = new EdgeList(room);
  const names = new NodeNames<Node>(room / EDGES_PER_NODE);
  for (const node of nodes) names.add(node);
  for (const edge of edges) {
    if (!Array.isArray(edge) || edge.length !== 3) {
      refuse(`The edge at index ${list.length}`, '[from, to, weight]', edge);
    }
    checkWeight(edge[0], edge[1], edge[2]);
    list.add(names.add(edge[0]), names.add(edge[1]), edge[2]);
  }
  return list.toNetwork(names, isDirected, positions);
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
