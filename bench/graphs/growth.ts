import { type Edge, Graph, Router } from 'wendway';
import { timed } from '../harness/measure.js';
import { Random } from '../harness/random.js';
import type { Suite } from '../harness/suite.js';

const SIZES = [25_000, 100_000];
const TINY_SIZES = [400, 1600];
const REPEATS = 200;

/** A square of about `count` nodes, each joined both ways to the four beside it. */
function square(count: number): { graph: Graph<number>; side: number } {
  const side = Math.round(Math.sqrt(count));
  const random = new Random(side);
  const edges: Edge<number>[] = [];
  for (let node = 0; node < side * side; node++) {
    for (const next of [(node + 1) % side > 0 ? node + 1 : Infinity, node + side]) {
      const weight = 1 + random.fraction() / 10;
      if (next < side * side) edges.push([node, next, weight], [next, node, weight]);
    }
  }
  const positions = (node: number): { x: number; y: number } => ({
    x: node % side,
    y: Math.floor(node / side),
  });
  return { graph: Graph.directed(edges, { positions }), side };
}

/** The mean time of `work`, once it has run as often before. */
function meanMicros(work: (turn: number) => unknown): number {
  const repeat = (): unknown => Array.from({ length: REPEATS }, (_, turn) => work(turn));
  repeat();
  return timed(repeat).micros / REPEATS;
}

/** Routes of 15 steps along the middle row, and near one edge of the given weight. */
function routesBeside(count: number, weight: number): number {
  const { graph, side } = square(count);
  const router = new Router(graph);
  const middle = side * (side >> 1);
  graph.setWeight(side, side + 1, weight);
  return meanMicros((turn) => router.findPath(middle + (turn % 4), middle + 15));
}

/** The microseconds that each piece of work takes on a graph of so many nodes. */
const WORK: Record<string, (count: number) => number> = {
  'setWeight on each edge of a hub, for each'(count) {
    const spokes = Array.from({ length: count }, (_, node): Edge<number> => [-1, node, 1]);
    const graph = Graph.undirected(spokes);
    return (
      timed(() => spokes.forEach(([hub, node]) => graph.setWeight(hub, node, 2))).micros / count
    );
  },
  'a short route': (count) => routesBeside(count, 1),
  'the same, with one edge of weight 0 elsewhere': (count) => routesBeside(count, 0),
  'one step, with one negative edge elsewhere'(count) {
    const { graph, side } = square(count);
    const router = new Router(graph);
    graph.setWeight(side, side + 1, -0.5);
    return meanMicros((turn) => router.findPath(9 * side + (turn % 9), 9 * side + (turn % 9) + 1));
  },
  'the range of ten steps'(count) {
    const { graph, side } = square(count);
    const router = new Router(graph);
    return meanMicros((turn) => router.reachable(side * (side >> 1) + (turn % 9), 10));
  },
  'two alternatives on a ladder, for each rung'(count) {
    const rungs = count >> 1;
    const edges = Array.from({ length: rungs }, (_, rung): Edge<number>[] => [
      [2 * rung, 2 * rung + 2, 1],
      [2 * rung + 1, 2 * rung + 3, 2],
      [2 * rung, 2 * rung + 1, 1],
    ]);
    const router = new Router(Graph.undirected(edges.flat()));
    return timed(() => router.alternatives(0, 2 * rungs, 2)).micros / rungs;
  },
  'prepare() giving up on a random graph'(count) {
    const random = new Random(count);
    const edge = (): Edge<number> => [
      random.below(count),
      random.below(count),
      1 + random.below(100),
    ];
    const router = new Router(Graph.undirected(Array.from({ length: 3 * count }, edge)));
    return timed(() => router.prepare()).micros;
  },
};

/** Work on graphs that must not outgrow its job, each at two sizes. */
export const suite: Suite = function* ({ tiny }) {
  const sizes = tiny ? TINY_SIZES : SIZES;
  yield {
    title: 'Graphs at two sizes',
    note: `${sizes.join(' and ')} nodes.`,
    rows: Object.entries(WORK).map(([work, measure]) => {
      const [small, large] = sizes.map(measure);
      return { work, 'small, µs': small, 'large, µs': large, growth: large / small };
    }),
  };
};
