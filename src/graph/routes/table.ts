import { WendwayError } from '../../search/errors.js';
import { bellmanFordTree } from '../bellman-ford.js';
import { transposed } from '../hierarchy/table.js';
import { requireNoCycleTo } from '../shortest-path-tree.js';
import type { Planner } from './planner.js';
import type { RouteResult } from './query.js';

/** About how many routes take as long as one search of the whole graph. */
const ROUTES_PER_TREE = 6;
/** What a route by an edited index takes, in the time that such a search takes for one junction. */
const WORK = { perRoute: 100, perExpansion: 8, perDecreasedArc: 16 };
/** An upward search of the index takes about as long as searching this many nodes. */
const NODES_PER_UPWARD_SEARCH = 32;

/** Half a gigabyte of numbers. */
const MOST_COSTS = 2 ** 26;

/** A row for each source, with the cost to each target. Throws on a negative cycle between two. */
export function costTable(
  planner: Planner,
  sources: readonly number[],
  targets: readonly number[],
): number[][] {
  if (sources.length * targets.length > MOST_COSTS) {
    throw new WendwayError(
      `A table can have at most ${MOST_COSTS} costs, but got ${sources.length} by ${targets.length}`,
    );
  }
  const { network, indexed } = planner;
  const isByRows = sources.length <= targets.length;
  const [fewer, more] = isByRows ? [sources, targets] : [targets, sources];
  const isIndexFaster = more.length * NODES_PER_UPWARD_SEARCH <= fewer.length * network.nodeCount;
  if (indexed?.changes.count === 0 && isIndexFaster) return indexed.table(sources, targets);
  const routeBetween = (start: number, goal: number): RouteResult =>
    planner.cheapest({ start, goals: [goal], maxCost: Infinity, isBarred: undefined });
  if (more.length <= ROUTES_PER_TREE) {
    return sources.map((source) => targets.map((target) => routeBetween(source, target).cost));
  }
  if (network.hasNegativeArc) {
    return sources.map((source) => {
      const tree = bellmanFordTree(network.forward, [source]);
      for (const target of targets) requireNoCycleTo(tree, target, network.names);
      return targets.map((target) => tree.costs[target]);
    });
  }

  // Each search fills a whole line of the table, so they start from the side with fewer nodes.
  let treeSize = 0;
  const lineByTree = (start: number): number[] => {
    const { costs, expanded } = planner.junctions.costsBetween(start, more, isByRows);
    treeSize = expanded;
    return costs;
  };
  // An edited index is used for as long as its routes take less work than such searches would.
  const leastWork =
    WORK.perRoute + WORK.perDecreasedArc * (indexed?.changes.decreasedCount ?? Infinity);
  let workSaved = 0;
  const lineByRoutes = (start: number): number[] | undefined => {
    const spareWork = treeSize / more.length - leastWork;
    const line: number[] = [];
    for (const end of more) {
      if (spareWork <= 0 || workSaved < -treeSize / 4) return undefined;
      const { cost, expanded } = isByRows ? routeBetween(start, end) : routeBetween(end, start);
      workSaved += spareWork - WORK.perExpansion * expanded;
      line.push(cost);
    }
    return line;
  };
  const lines = fewer.map((start) => lineByRoutes(start) ?? lineByTree(start));
  return isByRows ? lines : transposed(lines, more.length);
}
