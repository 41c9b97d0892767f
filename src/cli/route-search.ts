import type { Geography, Place } from '../formats/graphs/types.js';
import type { AlternativesOptions, NodeName, PathResult } from '../index.js';
import { coordinatesOf, type OpenGraph, spell } from './route-graph.js';

/** A route as the command gives it. An end that lies between two nodes is in `path` as `'x,y'`. */
export type PrintedRoute = PathResult<NodeName> & { coordinates?: number[][] };

type End = NodeName | Place;

/** Up to `count` routes, cheapest first; or else one result that says why there is none. */
export function routesBetween(
  open: OpenGraph,
  start: End,
  goals: End[],
  count: number | undefined,
  options: AlternativesOptions,
): PrintedRoute[] {
  const { router, geography } = open;
  if (geography && [start, ...goals].some((end) => typeof end === 'object')) {
    return routesOnRoads(open, geography, start, goals, count, options);
  }
  const [from, tos] = [start as NodeName, goals as NodeName[]];
  const { avoid, maxCost } = options;
  const routes: PrintedRoute[] = count ? router.alternatives(from, tos[0], count, options) : [];
  if (routes.length === 0)
    routes.push(router.findPath(from, tos.length > 1 ? tos : tos[0], { avoid, maxCost }));
  return routes.map((route) => ({
    ...route,
    coordinates: geography && route.path.map(geography.placeOf).map(coordinatesOf),
  }));
}

/** The cost from a node, or from a place on a road, to each node in turn. */
export function costsFrom({ graph, router, geography }: OpenGraph, start: End): number[] {
  const exits =
    typeof start === 'object'
      ? geography!.nearestPoint(router, start).exits
      : [{ node: start, cost: 0 }];
  const trees = exits.map(({ node }) => router.pathsFrom(node));
  return graph.nodes.map((node) =>
    Math.min(...exits.map(({ cost }, at) => cost + trees[at].costTo(node))),
  );
}

/** Alternatives are sought between the first node of the best route and its last. */
function routesOnRoads(
  { router }: OpenGraph,
  { findPath, placeOf }: Geography,
  start: End,
  goals: End[],
  count: number | undefined,
  { avoid, maxCost = Infinity, maxShared }: AlternativesOptions,
): PrintedRoute[] {
  const results = goals.map((goal) => findPath(router, start, goal, { avoid, maxCost }));
  const cheapest = results.reduce((best, other) => (other.cost < best.cost ? other : best));
  const { nodes, path: places, ...best } = cheapest;
  if (best.status !== 'found') return [{ ...best, path: [], coordinates: [] }];
  if (goals.length > 1) best.goalIndex = results.indexOf(cheapest);
  const isOffNode = (end: number): boolean =>
    nodes.length === 0 || spell(places.at(end)!) !== spell(placeOf(nodes.at(end)!));
  const [before, after] = [0, -1].map((end) => (isOffNode(end) ? [places.at(end)!] : []));
  const withEnds = (route: PathResult<NodeName>): PrintedRoute => ({
    ...route,
    path: [...before.map(spell), ...route.path, ...after.map(spell)],
    coordinates: [...before, ...route.path.map(placeOf), ...after].map(coordinatesOf),
  });
  if (!count || nodes.length === 0) return [withEnds({ ...best, path: nodes })];

  const inner = router.alternatives(nodes[0], nodes.at(-1)!, count, { avoid, maxShared });
  const [lead, tail] = [
    findPath(router, start, nodes[0]),
    findPath(router, nodes.at(-1)!, goals[0]),
  ];
  const routes = inner.map((route, rank) => {
    const path = [...route.path];
    let cost = lead.cost + route.cost + tail.cost;
    // One that turns back along the road of its start or its goal goes straight that way.
    const straightOut = rank > 0 && findPath(router, start, path[1]);
    if (straightOut && straightOut.nodes.length === 1) {
      cost += straightOut.cost - lead.cost - router.graph.weight(path.shift()!, path[0])!;
    }
    const straightIn = rank > 0 && path.length > 1 && findPath(router, path.at(-2)!, goals[0]);
    if (straightIn && straightIn.nodes.length === 1) {
      cost += straightIn.cost - tail.cost - router.graph.weight(path.at(-2)!, path.pop()!)!;
    }
    return withEnds({ ...route, path, cost: rank > 0 ? Math.max(cost, best.cost) : best.cost });
  });
  return routes
    .filter(({ cost }, rank) => rank === 0 || cost <= maxCost)
    .toSorted((one, other) => one.cost - other.cost);
}
