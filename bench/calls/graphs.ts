import {
  allPairs,
  type AllPairs,
  Graph,
  packRouter,
  type PathResult,
  type PathsFrom,
  type Point,
  Router,
  searchStates,
  unpackRouter,
} from 'wendway';
import { samePoint } from '../grids/board.js';
import { type Call, often, once } from './call.js';
import type { Town, Trip } from './town.js';

const TABLE_SIDE = 10;
const FEW_NODES = Array.from({ length: TABLE_SIDE - 1 }, (_, node) => `n${node}`);

const graphOn = (town: Town): Graph<string> => town.graph();
const routerOn = (town: Town): Router<string> => new Router(town.graph());
const nodeCount = (town: Town): number => town.nodeCount;
const treeOn = (town: Town): PathsFrom<string> => routerOn(town).pathsFrom('n0');
const isCost = (cost: number): boolean => cost >= 0 && cost < Infinity;
const joins = ({ path }: Pick<PathResult<string>, 'path'>, { source, target }: Trip): boolean =>
  path[0] === source && path.at(-1) === target;

function preparedOn(town: Town): Router<string> {
  const router = routerOn(town);
  router.prepare();
  return router;
}

/** A graph whose pairs, and not its nodes, grow with the town. */
function hamletOn(town: Town): Graph<string> {
  return town.graph(Math.round(4 * Math.sqrt(town.nodeCount)));
}

function pairsOn(town: Town): { pairs: AllPairs<string>; nodes: readonly string[] } {
  const graph = hamletOn(town);
  return { pairs: allPairs(graph), nodes: graph.nodes };
}

function pairOf(nodes: readonly string[], { from, to }: Trip): [string, string] {
  return [nodes[(from.x + from.y) % nodes.length], nodes[(to.x + to.y) % nodes.length]];
}

/** A call on one edge of the graph, which is given with its weight when the graph was made. */
function onEdge<Result>(
  run: (graph: Graph<string>, from: string, to: string, weight: number) => Result,
  isSane: (result: Result, weightNow: number | undefined, weight: number) => boolean,
): Call {
  return often(
    (town) => ({ graph: town.graph(), edges: town.roads().edges, next: 0 }),
    (subject) => {
      const [from, to, weight] = subject.edges[subject.next++ % subject.edges.length];
      return { from, to, weight, result: run(subject.graph, from, to, weight) };
    },
    ({ from, to, weight, result }, _, { graph }) => isSane(result, graph.weight(from, to), weight),
    (town) => 2 * town.nodeCount,
  );
}

const route = (setUp: typeof routerOn): Call =>
  often(setUp, (router, { source, target }) => router.findPath(source, target), joins);

const table = (setUp: typeof routerOn): Call =>
  often(
    setUp,
    (router, { source, target }) => router.table([source, ...FEW_NODES], [target, ...FEW_NODES]),
    (costs) => costs.flat().filter(isCost).length === TABLE_SIDE ** 2,
  );

function* stepsFrom({ rows }: Town, { x, y }: Point): Generator<[Point, number]> {
  for (const next of [
    { x: x + 1, y },
    { x: x - 1, y },
    { x, y: y + 1 },
    { x, y: y - 1 },
  ])
    if ((rows[next.y]?.[next.x] ?? '#') !== '#') yield [next, 1];
}

/** Graphs and their routes. */
export const GRAPH_CALLS = {
  'Graph.directed': often(
    (town) => town.roads(),
    ({ edges, positions }) => Graph.directed(edges, { positions }),
    (graph, _, { edges }) => graph.edgeCount === edges.length,
  ),
  'Graph.undirected': often(
    (town) => town.roads(),
    ({ edges }) => Graph.undirected(edges),
    (graph, _, { edges }) => graph.edgeCount === edges.length,
  ),
  'Graph.has': often(graphOn, (graph, { source }) => graph.has(source), Boolean),
  'Graph.edges': often(
    graphOn,
    (graph) => [...graph.edges()],
    (edges, _, graph) => edges.length === graph.edgeCount,
  ),
  'Graph.edgesFrom': often(
    graphOn,
    (graph, { source }) => graph.edgesFrom(source),
    ([[from]], { source }) => from === source,
  ),
  'Graph.weight': onEdge(
    (graph, from, to) => graph.weight(from, to),
    (result, _, weight) => result === weight,
  ),
  'Graph.setWeight': onEdge(
    (graph, from, to, weight) => graph.setWeight(from, to, 2 * weight),
    (_, weightNow, weight) => weightNow === 2 * weight,
  ),
  Router: often(
    graphOn,
    (graph) => new Router(graph),
    (router, _, graph) => router.graph === graph,
  ),
  'Router.findPath': route(routerOn),
  'a route, the first': { ...route(routerOn), lifeOn: () => 1 },
  'a route, prepared': route(preparedOn),
  'a route, after an edit': often(
    routerOn,
    (router, { source, target }) => {
      const [[from, to, weight]] = router.graph.edgesFrom(target);
      router.graph.setWeight(from, to, 1.5 * weight);
      return router.findPath(source, target);
    },
    joins,
    nodeCount,
  ),
  'Router.alternatives': often(
    routerOn,
    (router, { source, target }) => router.alternatives(source, target, 3),
    (routes, trip) => routes.length > 0 && routes.every((found) => joins(found, trip)),
  ),
  'Router.table': table(routerOn),
  'a table, prepared': table(preparedOn),
  'Router.pathsFrom': often(
    routerOn,
    (router, { source }) => router.pathsFrom(source),
    (tree, { target }) => isCost(tree.costTo(target)),
    nodeCount,
  ),
  'PathsFrom.costTo': often(treeOn, (tree, { target }) => tree.costTo(target), isCost),
  'PathsFrom.pathTo': often(
    treeOn,
    (tree, { target }) => tree.pathTo(target),
    (path, { target }) => path.at(-1) === target,
    nodeCount,
  ),
  'Router.reachable': often(
    routerOn,
    (router, { source }) => router.reachable(source, 10),
    ({ nodes }, { source }) => nodes[0] === source,
  ),
  'Router.prepare': once(
    routerOn,
    (router) => router.prepare(),
    ({ kind }) => kind === 'hierarchy',
  ),
  packRouter: often(
    preparedOn,
    (router) => packRouter(router),
    (bytes, _, { graph }) => bytes.length > graph.edgeCount,
  ),
  unpackRouter: often(
    (town) => packRouter(preparedOn(town)),
    (bytes, { source, target }) => unpackRouter<string>(bytes).findPath(source, target),
    joins,
  ),
  allPairs: once(
    hamletOn,
    (graph) => allPairs(graph),
    (pairs) => isCost(pairs.cost('n0', 'n1')),
  ),
  'AllPairs.cost': often(
    pairsOn,
    ({ pairs, nodes }, trip) => pairs.cost(...pairOf(nodes, trip)),
    isCost,
  ),
  'AllPairs.path': often(
    pairsOn,
    ({ pairs, nodes }, trip) => pairs.path(...pairOf(nodes, trip)),
    (path, trip, { nodes }) => path.at(-1) === pairOf(nodes, trip)[1],
  ),
  searchStates: often(
    (town) => town,
    (town, { from, to }) =>
      searchStates({
        start: from,
        successors: (point) => stepsFrom(town, point),
        isGoal: (point) => samePoint(point, to),
        heuristic: ({ x, y }) => Math.abs(x - to.x) + Math.abs(y - to.y),
      }),
    ({ path }, { to }) => samePoint(path.at(-1)!, to),
  ),
};
