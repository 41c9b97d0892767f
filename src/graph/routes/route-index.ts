import { areEqual } from '../../search/arrays.js';
import { forEachArc, reversed } from '../arcs.js';
import { buildHierarchy } from '../hierarchy/building/build.js';
import { type Hierarchy, HIERARCHY_VERSION } from '../hierarchy/hierarchy.js';
import type { Network } from '../network.js';

/** The index may take this much for each node and each arc, up to the most below. */
const BYTES_PER_ITEM = 100;
const MOST_SPARE_BYTES = 2 ** 28;
/** Enough for each node and arc that a road network is contracted in full. */
const LEAST_BYTES_PER_ITEM = 60;

/** Roads need a small part of this. A graph with no hierarchy to find gives up at it. */
const WORK_PER_ITEM = 6000;

/** Changes whenever the meaning of a {@link RouteIndex} does. */
export const ROUTE_INDEX_VERSION = `routes 1, ${HIERARCHY_VERSION}`;

/** What `prepare()` builds for a graph: plain data that nothing writes to. */
export interface RouteIndex {
  readonly hierarchy: Hierarchy;
  /** The weights of the forward arcs when it was built. */
  readonly weights: Float64Array;
  /** Whether an arc of weight 0 could put a loop in a path. */
  readonly hasFreeArc: boolean;
}

/** Indexes a graph, or says in a sentence why not. */
export function buildRouteIndex(
  network: Network,
  onProgress: (done: number) => void,
): RouteIndex | string {
  if (network.hasNegativeArc) return 'The graph has a negative edge';
  const { nodeCount } = network;
  const { heads } = network.forward;
  const weights = network.forward.weights.slice();
  const items = nodeCount + heads.length;
  const maxBytes = Math.min(
    items * BYTES_PER_ITEM,
    items * LEAST_BYTES_PER_ITEM + MOST_SPARE_BYTES,
  );
  const hierarchy = buildHierarchy({
    nodeCount,
    isSymmetric: isSymmetric(network),
    listArcs: (add) =>
      forEachArc(network.forward, (tail, arc) => add(tail, heads[arc], weights[arc])),
    maxBytes: maxBytes - weights.byteLength,
    maxWork: items * WORK_PER_ITEM,
    onProgress,
  });
  if (typeof hierarchy === 'string') return hierarchy;
  return { hierarchy, weights, hasFreeArc: weights.includes(0) };
}

/** Whether every arc has a twin, as in a road file that lists each street both ways. */
function isSymmetric({ isDirected, backward }: Network): boolean {
  if (!isDirected) return true;
  // Reversing sorts each row by head, so equal graphs come out as equal arrays.
  const sorted = reversed(backward);
  return (
    areEqual(sorted.first, backward.first) &&
    areEqual(sorted.heads, backward.heads) &&
    areEqual(sorted.weights, backward.weights)
  );
}
