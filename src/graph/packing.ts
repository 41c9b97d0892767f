import { refuse, WendwayError } from '../search/errors.js';
import { checkOptions, type NoOptions } from '../search/options.js';
import { openStored, store, type StoredBytes, type StoredFormat } from '../search/stored.js';
import type { Arcs } from './arcs.js';
import { Graph } from './graph.js';
import { Network } from './network.js';
import { type NodeName, NodeNames } from './node-names.js';
import { Router } from './router.js';
import type { RouterAlgorithm } from './routes/algorithms.js';
import { ROUTE_INDEX_VERSION, type RouteIndex } from './routes/route-index.js';

const FORMAT: StoredFormat = { kind: 'router', version: 1, indexVersion: ROUTE_INDEX_VERSION };

/** Version 1 of a packed router, without its index. */
interface Content {
  readonly names: Float64Array | readonly NodeName[];
  readonly isDirected: boolean;
  /** An undirected edge is here as two arcs. */
  readonly arcs: Arcs;
  readonly positions: Float64Array | undefined;
  readonly algorithm: RouterAlgorithm;
}

/**
 * A router as bytes, to save or to send to a worker: its graph, its options and any index. Throws
 * if it has a `heuristic`, since a function cannot be packed.
 *
 * @example
 * router.prepare();
 * await writeFile('roads.wendway', packRouter(router));
 */
export function packRouter<Node extends NodeName>(
  router: Router<Node>,
  options: NoOptions = {},
): Uint8Array<ArrayBuffer> {
  checkOptions('packRouter()', options, {});
  if (!(router instanceof Router)) refuse('The router', 'a Router', router);
  const { algorithm, heuristic } = router;
  if (heuristic) {
    throw new WendwayError(
      'A router with a heuristic cannot be packed, since that is a function; pack one without it',
    );
  }
  const { names, isDirected, forward, positions } = router.graph.network;
  const areNumbers = names.list.every((name) => typeof name === 'number');
  const content: Content = {
    names: areNumbers ? new Float64Array(names.list as number[]) : names.list,
    isDirected,
    arcs: forward,
    positions,
    algorithm,
  };
  return store(FORMAT, content, router.planners.prepared?.index);
}

/**
 * A router that gives the same paths as the one that was packed, on a graph of its own, which is
 * `router.graph`. Throws if the bytes are damaged or cut off. Bytes in a `SharedArrayBuffer` are
 * used where they lie, so leave them as they are.
 *
 * @example
 * const router = unpackRouter<string>(await readFile('roads.wendway'));
 */
export function unpackRouter<Node extends NodeName = NodeName>(
  bytes: StoredBytes,
  options: NoOptions = {},
): Router<Node> {
  checkOptions('unpackRouter()', options, {});
  const { content, index, hasOutdatedIndex } = openStored<Content, RouteIndex>(bytes, FORMAT);
  const { isDirected, arcs, positions, algorithm } = content;
  const names = new NodeNames<Node>(content.names.length);
  for (let id = 0; id < content.names.length; id++) names.add(content.names[id] as Node);
  // Edits must not reach the bytes, which other workers may share.
  const forward = { first: arcs.first, heads: arcs.heads, weights: arcs.weights.slice() };
  const router = new Router(Graph.of(new Network(names, isDirected, forward, positions)), {
    algorithm,
  });
  if (index) router.planners.prepared = { index, version: -Infinity };
  else if (hasOutdatedIndex) router.prepare();
  return router;
}
