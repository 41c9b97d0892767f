import type { Network } from '../../graph/network.js';
import type { NodeName } from '../../graph/node-names.js';
import type { Router } from '../../graph/router.js';
import type { RouteOptions } from '../../graph/routes/options.js';
import { allowing } from '../../search/costs.js';
import { found, noPath, type PathResult, type Reason } from '../../search/result.js';
import type { ArcPoint } from './types.js';

/**
 * The router's route from one of `starts` to one of `goals`, by the nodes that it passes, which may
 * be none. A part of an arc costs that part of its weight.
 */
export function routeBetween(
  router: Router,
  starts: readonly ArcPoint[],
  goals: readonly ArcPoint[],
  { avoid: given, maxCost = Infinity }: RouteOptions,
): PathResult<NodeName> {
  const { network } = router.graph;
  const avoid = typeof given === 'object' ? new Set(given) : given;
  const isAvoided = (node: NodeName): boolean | undefined =>
    typeof avoid === 'object' ? avoid.has(node) : avoid?.(node);
  let best: { path: NodeName[]; cost: number } = { path: [], cost: Infinity };
  let [expanded, optimal] = [0, true];
  let reason: Reason = 'unreachable';
  const offer = (path: NodeName[], cost: number): void => {
    if (cost > allowing(maxCost)) reason = 'max-cost';
    else if (cost < best.cost) best = { path, cost };
  };

  const entries = nodesNextTo(network, goals, (share) => share === 1);
  for (const [exit, costOut] of nodesNextTo(network, starts, (share) => share > 0)) {
    // Only a start that is at the node itself is exempt.
    if (costOut > 0 && isAvoided(exit)) continue;
    for (const [entry, costIn] of entries) {
      const left = Math.max(0, maxCost - costOut - costIn);
      const route = router.findPath(exit, entry, { avoid, maxCost: left });
      expanded += route.expanded;
      if (route.status === 'found') {
        optimal &&= route.optimal;
        offer(route.path, costOut + route.cost + costIn);
      } else if (reason !== 'max-cost') reason = route.reason;
    }
  }
  // A route from or to a node has been tried above, and lists that node.
  for (const { arc, share } of starts.filter((start) => start.share > 0)) {
    const goal = goals.find((other) => other.arc === arc && other.share >= share);
    if (goal && goal.share < 1) offer([], network.forward.weights[arc] * (goal.share - share));
  }
  if (best.cost === Infinity) return noPath(reason, expanded);
  return found(best.path, best.cost, optimal, expanded);
}

/** The head or the tail of each point's arc, with the least cost between it and such a point. */
function nodesNextTo(
  { forward, names }: Network,
  points: readonly ArcPoint[],
  isByHead: (share: number) => boolean,
): Map<NodeName, number> {
  const costs = new Map<NodeName, number>();
  for (const { tail, arc, share } of points) {
    const [id, part] = isByHead(share) ? [forward.heads[arc], 1 - share] : [tail, share];
    const node = names.list[id];
    costs.set(node, Math.min(costs.get(node) ?? Infinity, forward.weights[arc] * part));
  }
  return costs;
}
