import { type IndexReport, noIndex, noIndexFor } from '../search/index-report.js';
import {
  A_COST_LIMIT,
  A_COUNT_LIMIT,
  A_FUNCTION,
  check,
  checkOptions,
  type NoOptions,
  oneOf,
  PREPARE_RULES,
  type PrepareOptions,
  type Rules,
} from '../search/options.js';
import { found, type Found, noPath, type PathResult } from '../search/result.js';
import { bytesIn } from '../search/stored.js';
import { madePrecise } from './arc-search.js';
import { bellmanFordTree } from './bellman-ford.js';
import { dijkstraTree } from './dijkstra.js';
import { checkedEstimate } from './estimate.js';
import { type Graph, networkOf } from './graph.js';
import type { Network } from './network.js';
import type { NodeName } from './node-names.js';
import { namedPaths, type PathsFrom } from './shortest-path-tree.js';
import { finestOf } from './precision.js';
import {
  type Measure,
  requireCheapest,
  routeBy,
  type RouterAlgorithm,
} from './routes/algorithms.js';
import { cheapestRoutes } from './routes/alternatives.js';
import { dissimilarRoutes } from './routes/dissimilar.js';
import {
  ALTERNATIVES_RULES,
  type AlternativesOptions,
  idsOf,
  readQuery,
  ROUTE_RULES,
  type RouteOptions,
} from './routes/options.js';
import { PlannerPool } from './routes/planner-pool.js';
import type { RouteQuery, RouteResult } from './routes/query.js';
import { type NodeRange, rangeOf } from './routes/range.js';
import { buildRouteIndex } from './routes/route-index.js';
import { costTable } from './routes/table.js';

export type { RouterAlgorithm };

/** Options of a {@link Router}. */
export interface RouterOptions<Node extends NodeName = NodeName> {
  /** By default `'auto'`: the fastest that finds the cheapest path. */
  algorithm?: RouterAlgorithm;
  /**
   * An estimate of the cost from `node` to `goal`, for A* and greedy search. If it is never too
   * high the path is the cheapest, though `optimal` is false: the router cannot vouch for that.
   * `Infinity` means that the goal cannot be reached from `node`, which is then left out.
   */
  heuristic?: (node: Node, goal: Node) => number;
}

const RULES: Rules<RouterOptions> = {
  algorithm: oneOf('auto', 'astar', 'dijkstra', 'bellman-ford', 'bfs', 'dfs', 'greedy'),
  heuristic: A_FUNCTION,
};

const WARM_UP_ROUTES = 5000;
const WARM_UP_STEPS = 4_000_000;

/**
 * Finds paths on one graph. It is reusable, sees every edit, and never changes the graph.
 *
 * @example
 * const router = new Router(
 *   Graph.undirected([
 *     ['a', 'b', 4],
 *     ['a', 'c', 1],
 *     ['c', 'b', 1],
 *   ]),
 * );
 * router.findPath('a', 'b').path; // ['a', 'c', 'b']
 * router.findPath('a', 'b', { avoid: ['c'] }).cost; // 4
 */
export class Router<Node extends NodeName = NodeName> {
  readonly graph: Graph<Node>;
  /** @internal */
  readonly algorithm: RouterAlgorithm;
  /** @internal */
  readonly heuristic: Measure | undefined;
  /** @internal */
  readonly planners: PlannerPool;
  private readonly network: Network<Node>;

  constructor(graph: Graph<Node>, options: RouterOptions<Node> = {}) {
    this.network = networkOf(graph);
    checkOptions('a Router', options, RULES);
    this.graph = graph;
    const { algorithm = 'auto', heuristic } = options;
    const nodes = this.network.names.list;
    this.algorithm = algorithm;
    this.heuristic =
      heuristic && ((node, goal) => checkedEstimate(heuristic(nodes[node], nodes[goal])));
    this.planners = new PlannerPool(this.network);
  }

  /**
   * A path from `from` to `to`, or to the cheapest to reach if that is an array. It is the cheapest
   * path unless the algorithm is `'bfs'`, `'dfs'` or `'greedy'`. Throws on an unknown node, and a
   * `NegativeCycleError` if one lies on the way.
   */
  findPath(from: Node, to: Node | readonly Node[], options?: RouteOptions<Node>): PathResult<Node> {
    const { names } = this.network;
    if (options !== undefined) checkOptions('findPath()', options, ROUTE_RULES);
    const query = readQuery(names, from, to, options);
    if (typeof query === 'string') return noPath(query, 0);
    const route = this.planners.lend((planner) =>
      routeBy(this.algorithm, this.heuristic, planner, query),
    );
    if (route.reason) return noPath(route.reason, route.expanded);
    const result = this.named(route);
    if (Array.isArray(to)) result.goalIndex = to.indexOf(result.path.at(-1));
    return result;
  }

  /**
   * The `count` cheapest routes from `from` to `to` that pass no node twice, cheapest first, or all
   * of them if there are fewer. No two have the same nodes. Only the first is marked `optimal`.
   * With `maxShared`, they are routes that a person would call different.
   *
   * @example
   * const [best, second] = router.alternatives('a', 'b', 2);
   */
  alternatives(
    from: Node,
    to: Node,
    count: number,
    options: AlternativesOptions<Node> = {},
  ): Found<Node>[] {
    const { names } = this.network;
    requireCheapest('alternatives()', this.algorithm, this.network);
    names.idOf(to);
    check('The count of alternatives', count, A_COUNT_LIMIT);
    checkOptions('alternatives()', options, ALTERNATIVES_RULES);
    const { maxShared } = options;
    const query = readQuery(names, from, to, options);
    if (typeof query === 'string') return [];
    const routes = this.planners.lend((planner) =>
      maxShared === undefined
        ? cheapestRoutes(planner, query, count)
        : dissimilarRoutes(planner, query, count, maxShared),
    );
    return routes.map((route) => this.named(route));
  }

  /**
   * The cost from each of `froms` to each of `tos`, as `table[from's index][to's index]`, with
   * `Infinity` where there is no path. Throws as `findPath` does, and past 67,108,864 costs.
   *
   * @example
   * router.table(['a'], ['b', 'c']); // [[2, 1]]
   */
  table(froms: Iterable<Node>, tos: Iterable<Node>, options: NoOptions = {}): number[][] {
    checkOptions('table()', options, {});
    const { names } = this.network;
    requireCheapest('table()', this.algorithm, this.network);
    const sources = idsOf('The starts of a table', names, froms);
    const targets = idsOf('The goals of a table', names, tos);
    return this.planners.lend((planner) => costTable(planner, sources, targets));
  }

  /** The cheapest paths from `from` to every node, in the graph as it is now. */
  pathsFrom(from: Node, options: NoOptions = {}): PathsFrom<Node> {
    checkOptions('pathsFrom()', options, {});
    const { forward, names, hasNegativeArc } = this.network;
    const start = names.idOf(from);
    requireCheapest('pathsFrom()', this.algorithm, this.network);
    if (hasNegativeArc) return namedPaths(bellmanFordTree(forward, [start]), names);
    const tree = dijkstraTree(forward, start);
    return namedPaths(madePrecise(tree, forward, start, finestOf(forward.weights)), names);
  }

  /**
   * The nodes that cost at most `maxCost` to reach from `from`, and the paths to them. Its time goes
   * by their number, unless the graph has a negative edge. Throws as `findPath` does.
   *
   * @example
   * router.reachable('a', 1).nodes; // ['a', 'c']
   */
  reachable(
    from: Node,
    maxCost: number,
    options: Pick<RouteOptions<Node>, 'avoid'> = {},
  ): NodeRange<Node> {
    const { names } = this.network;
    requireCheapest('reachable()', this.algorithm, this.network);
    check('maxCost', maxCost, A_COST_LIMIT);
    checkOptions('reachable()', options, { avoid: ROUTE_RULES.avoid });
    // The start is never avoided, so as the goal it always makes a query.
    const query = readQuery(names, from, from, { ...options, maxCost }) as RouteQuery;
    return this.planners.lend((planner) => rangeOf(planner, names, query));
  }

  /**
   * Builds an exact index that makes queries far faster, and says what it built, or why nothing.
   * The index outlives edits. Its speed fades as they pile up, and comes back with another call.
   *
   * @example
   * const { kind, bytes, reason } = router.prepare();
   */
  prepare(options: PrepareOptions = {}): IndexReport {
    checkOptions('prepare()', options, PREPARE_RULES);
    const { onProgress = (): void => {} } = options;
    const { algorithm } = this;
    const report = algorithm === 'auto' ? this.buildIndex(onProgress) : noIndexFor(algorithm);
    onProgress(1);
    return report;
  }

  private buildIndex(onProgress: (done: number) => void): IndexReport {
    const { network, planners } = this;
    const { prepared } = planners;
    const { version, forward } = network;
    const isCurrent = prepared?.index.weights.every(
      (weight, arc) => weight === forward.weights[arc],
    );
    const index = prepared && isCurrent ? prepared.index : buildRouteIndex(network, onProgress);
    planners.prepared = typeof index === 'string' ? undefined : { index, version };
    if (typeof index === 'string') return noIndex(index);
    if (!isCurrent && version === network.version) this.warmUp();
    return { kind: 'hierarchy', bytes: bytesIn(index) };
  }

  /**
   * Has the engine compile the query, for a tenth of the time to build. It makes the first thousand
   * routes three times as fast. Nothing is kept.
   */
  private warmUp(): void {
    const nodes = this.network.names.list;
    const count = Math.min(WARM_UP_ROUTES, nodes.length >> 2);
    for (let route = 0, steps = 0; route < count && steps < WARM_UP_STEPS; route++) {
      const start = Math.floor((route / count) * nodes.length);
      // Near and far in turn, so that the engine sees every branch early.
      const goal = (start + 3 ** (route % 20) - 1) % nodes.length;
      const { path, expanded } = this.findPath(nodes[start], nodes[goal]);
      steps += path.length + expanded;
    }
  }

  private named({ nodes, cost, optimal, expanded }: RouteResult): Found<Node> {
    return found(this.network.names.namesOf(nodes), cost, optimal, expanded);
  }
}
