import { refuse, show, WendwayError } from '../search/errors.js';
import { A_FUNCTION, check, checkOptions, type Rule, type Rules } from '../search/options.js';
import { checkWeight, type Edge, type GraphOptions, loadNetwork } from './load.js';
import { Network } from './network.js';
import type { NodeName } from './node-names.js';

export { type Edge, type GraphOptions, MAX_EDGES } from './load.js';

/** Accepts any iterable but a string, which would be one node's name. */
export const A_LIST: Rule = {
  expected: 'an array or another iterable',
  accepts: (value) => typeof value === 'object' && value !== null && Symbol.iterator in value,
};
const RULES: Rules<GraphOptions> = { positions: A_FUNCTION, nodes: A_LIST };

/** `string` for `'a' | 'b'`, so that a graph written out in code accepts names read at run time. */
type Widened<Node extends NodeName> = Node extends string ? string : number;

/**
 * Named nodes joined by weighted edges. Weights can change; the nodes and edges are fixed.
 *
 * @example
 * const graph = Graph.undirected([
 *   ['a', 'b', 4],
 *   ['b', 'c', 1],
 * ]);
 * graph.setWeight('a', 'b', Infinity); // closes the road
 * graph.weight('c', 'b'); // 1
 */
export class Graph<Node extends NodeName = NodeName> {
  /** @internal */
  readonly network: Network<Node>;
  private frozenNodes: readonly Node[] | undefined;

  private constructor(network: Network<Node>) {
    if (!(network instanceof Network)) {
      throw new WendwayError('Make a graph with Graph.directed(edges) or Graph.undirected(edges)');
    }
    this.network = network;
  }

  /** A graph whose edges lead only from `from` to `to`. Each edge is copied as it comes. */
  static directed<Node extends NodeName>(
    edges: Iterable<Edge<Node>>,
    options: GraphOptions<Widened<Node>> = {},
  ): Graph<Widened<Node>> {
    return new Graph(load(edges as Iterable<Edge<Widened<Node>>>, options, true));
  }

  /** A graph whose edges lead both ways. Each edge is copied as it comes. */
  static undirected<Node extends NodeName>(
    edges: Iterable<Edge<Node>>,
    options: GraphOptions<Widened<Node>> = {},
  ): Graph<Widened<Node>> {
    return new Graph(load(edges as Iterable<Edge<Widened<Node>>>, options, false));
  }

  /** @internal */
  static of<Node extends NodeName>(network: Network<Node>): Graph<Node> {
    return new Graph(network);
  }

  get isDirected(): boolean {
    return this.network.isDirected;
  }

  get nodeCount(): number {
    return this.network.nodeCount;
  }

  /** How many edges were given, counting parallel edges, self-loops and closed roads. */
  get edgeCount(): number {
    return this.network.forward.heads.length / (this.isDirected ? 1 : 2);
  }

  /** Every node, in order of first mention. The array is frozen. */
  get nodes(): readonly Node[] {
    return (this.frozenNodes ??= Object.freeze(this.network.names.list.slice()));
  }

  has(node: Node): boolean {
    return this.network.names.find(node) >= 0;
  }

  /**
   * Every edge once, with its weight as it is now, grouped by `from` in the order of `nodes`. In
   * an undirected graph, `from` is the end that comes first in `nodes`.
   */
  *edges(): IterableIterator<Edge<Node>> {
    const { network } = this;
    for (let id = 0; id < network.nodeCount; id++)
      yield* edgesAt(network, id, network.isDirected ? 0 : id);
  }

  /** The edges that can be taken from `node`, closed ones too. Throws on an unknown node. */
  edgesFrom(node: Node): Edge<Node>[] {
    return edgesAt(this.network, this.network.names.idOf(node), 0);
  }

  /**
   * The weight of the edge from `from` to `to`, the lightest if there are several, or `undefined`
   * if there is none. Throws on an unknown node.
   */
  weight(from: Node, to: Node): number | undefined {
    const { names, forwardFinder } = this.network;
    const [tail, head] = [names.idOf(from), names.idOf(to)];
    const hasEdge = forwardFinder.between(tail, head).length > 0;
    return hasEdge ? forwardFinder.lightest(tail, head) : undefined;
  }

  /**
   * Changes the weight of the edge from `from` to `to`, and of any parallel to it; `Infinity`
   * closes it. Every router on this graph sees the change. Throws if there is no such edge.
   */
  setWeight(from: Node, to: Node, weight: number): void {
    const { network } = this;
    checkWeight(from, to, weight);
    if (!network.setWeight(network.names.idOf(from), network.names.idOf(to), weight)) {
      throw new WendwayError(`The graph has no edge from ${show(from)} to ${show(to)}`);
    }
  }
}

/** The flat form of `graph`, for the searches. Throws if it is not a `Graph`. */
export function networkOf<Node extends NodeName>(graph: Graph<Node>): Network<Node> {
  return graph instanceof Graph ? graph.network : refuse('The graph', 'a Graph', graph);
}

/** The edges out of a node, to those numbered `leastHead` or higher. */
function edgesAt<Node extends NodeName>(
  { names, forward, isDirected }: Network<Node>,
  tail: number,
  leastHead: number,
): Edge<Node>[] {
  const { first, heads, weights } = forward;
  let loops = 0;
  for (let arc = first[tail]; arc < first[tail + 1]; arc++) if (heads[arc] === tail) loops++;
  // An undirected loop is there twice, and its twin comes later.
  if (!isDirected) loops /= 2;
  const edges: Edge<Node>[] = [];
  for (let arc = first[tail]; arc < first[tail + 1]; arc++) {
    if (heads[arc] < leastHead || (heads[arc] === tail && loops-- <= 0)) continue;
    edges.push([names.list[tail], names.list[heads[arc]], weights[arc]]);
  }
  return edges;
}

function load<Node extends NodeName>(
  edges: Iterable<Edge<Node>>,
  options: GraphOptions<Node>,
  isDirected: boolean,
): Network<Node> {
  check('The edges', edges, A_LIST);
  checkOptions('a graph', options, RULES);
  return loadNetwork(edges, options, isDirected);
}
