import { allowing } from '../search/costs.js';
import { refuse } from '../search/errors.js';
import { found, noPath, type PathResult, type Reason } from '../search/result.js';
import type { Network } from './network.js';
import type { NodeName } from './node-names.js';
import { Router } from './router.js';
import type { RouteOptions } from './routes/options.js';

/** A point on an open arc, a `share` of the way along it, from 0 to 1. */
export interface ArcPoint {
  readonly tail: number;
  readonly arc: number;
  readonly share: number;
}

/** Where a route starts or ends: at a node, or at whichever of some points suits it best. */
export type RouteEnd<Point extends ArcPoint> = NodeName | readonly Point[];

/** The node next to an end of a route, and the cost between the two. */
interface Way<Point> {
  readonly node: NodeName;
  readonly cost: number;
  /** Absent where the end was given as a node. */
  readonly point?: Point;
}

/** A route over the nodes that it passes, which may be none, and the points that it joins. */
interface RouteBetween<Point> {
  readonly result: PathResult<NodeName>;
  readonly start?: Point | undefined;
  readonly goal?: Point | undefined;
}

/** The nodes that a start leads to, or that lead to a goal, each by its cheapest way. */
export function waysAt<Point extends ArcPoint>(
  { forward, names }: Network,
  end: RouteEnd<Point>,
  role: 'start' | 'goal',
): Way<Point>[] {
  if (typeof end !== 'object') return [{ node: names.list[names.idOf(end)], cost: 0 }];
  const ways = end.map((point) => {
    const { tail, arc, share } = point;
    const isByHead = role === 'start' ? share > 0 : share === 1;
    const cost = forward.weights[arc] * (isByHead ? 1 - share : share);
    return { node: names.list[isByHead ? forward.heads[arc] : tail], cost, point };
  });
  return ways
    .toSorted((one, other) => one.cost - other.cost)
    .filter(({ node }, at, sorted) => sorted.findIndex((way) => way.node === node) === at);
}

/** The router's route between two ends. A part of an arc costs that part of its weight. */
export function routeBetween<Point extends ArcPoint>(
  router: Router,
  from: RouteEnd<Point>,
  to: RouteEnd<Point>,
  { avoid: given = [], maxCost = Infinity }: RouteOptions,
): RouteBetween<Point> {
  if (!(router instanceof Router)) refuse('The router', 'a Router', router);
  const { network } = router.graph;
  const listed = typeof given === 'function' ? undefined : [...given];
  const avoid = listed ? (listed.length > 0 ? listed : undefined) : given;
  const isAvoided =
    typeof given === 'function' ? given : (node: NodeName) => listed!.includes(node);
  let best: RouteBetween<Point> = { result: noPath('unreachable', 0) };
  let [expanded, optimal] = [0, true];
  let reason: Reason = 'unreachable';
  const offer = (path: NodeName[], cost: number, start?: Point, goal?: Point): void => {
    if (cost > allowing(maxCost)) reason = 'max-cost';
    else if (cost < best.result.cost) best = { result: found(path, cost, true, 0), start, goal };
  };

  const entries = waysAt(network, to, 'goal');
  for (const exit of waysAt(network, from, 'start')) {
    // Only a start that is at the node itself is exempt.
    if (exit.point && exit.point.share % 1 > 0 && isAvoided(exit.node)) continue;
    for (const entry of entries) {
      const ends = exit.cost + entry.cost;
      const left = Math.max(0, maxCost - ends);
      const route = router.findPath(exit.node, entry.node, { avoid, maxCost: left });
      expanded += route.expanded;
      if (route.status === 'found') {
        optimal &&= route.optimal;
        offer(route.path, ends + route.cost, exit.point, entry.point);
      } else if (reason !== 'max-cost') reason = route.reason;
    }
  }
  for (const start of typeof from === 'object' ? from : []) {
    for (const goal of typeof to === 'object' ? to : []) {
      // A route from or to a node has been tried above, and lists that node.
      const isInside = start.share > 0 && goal.share < 1;
      if (start.arc !== goal.arc || start.share > goal.share || !isInside) continue;
      offer([], network.forward.weights[start.arc] * (goal.share - start.share), start, goal);
    }
  }
  if (best.result.status !== 'found') return { result: noPath(reason, expanded) };
  return { ...best, result: { ...best.result, optimal, expanded } };
}
