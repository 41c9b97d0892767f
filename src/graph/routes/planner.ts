import type { BestFirstOptions, BestFirstSearch } from '../../search/best-first.js';
import { precisionLimit } from '../../search/costs.js';
import { SearchState, traceBack } from '../../search/search-state.js';
import { type ArcProblem, searchArcs } from '../arc-search.js';
import { withoutBarred } from '../arcs.js';
import { bellmanFordTree } from '../bellman-ford.js';
import type { Network } from '../network.js';
import { finestOf, largestOf } from '../precision.js';
import { requireNoCycleTo } from '../shortest-path-tree.js';
import { JohnsonPotential } from './johnson.js';
import { IndexSearch } from './index-search.js';
import { JunctionSearch } from './junction-search.js';
import { after, noRoute, type RouteResult, routeOf, type RouteQuery, within } from './query.js';
import type { RouteIndex } from './route-index.js';
import { StraightLine } from './straight-line.js';

/** This many expansions take a fraction of the time that the index needs for one decreased arc. */
const EXPANSIONS_PER_DECREASE = 0.5;

/** An index, and a version at which the graph had its weights, or `-Infinity`. */
export interface Prepared {
  readonly index: RouteIndex;
  readonly version: number;
}

/**
 * Chooses how to answer each query, and holds the memory to do so, which it makes when it is first
 * needed. It serves one query at a time, and no answer depends on an earlier one.
 */
export class Planner {
  private prepared: Prepared | undefined = undefined;
  private indexSearch: IndexSearch | undefined = undefined;
  private junctionSearch: JunctionSearch | undefined = undefined;
  private straightLine: StraightLine | undefined = undefined;
  private johnson: JohnsonPotential | undefined = undefined;
  private readonly states = [new SearchState()];

  constructor(readonly network: Network) {}

  /** The search of the index, if there is one and it is worth asking. */
  get indexed(): IndexSearch | undefined {
    return this.indexSearch?.isUseful() ? this.indexSearch : undefined;
  }

  /** The search of the graph as it is now. */
  get junctions(): JunctionSearch {
    return (this.junctionSearch ??= new JunctionSearch(this.network));
  }

  /** Answers with this index from now on, or with none. */
  use(prepared: Prepared | undefined): void {
    if (prepared === this.prepared) return;
    this.prepared = prepared;
    this.indexSearch =
      prepared &&
      new IndexSearch(this.network, prepared.index, prepared.version, (query, plan) =>
        this.junctions.findPath(query, plan),
      );
  }

  /** The cheapest route, by the fastest means. */
  cheapest(query: RouteQuery): RouteResult {
    if (this.network.hasNegativeArc) return this.withNegativeArcs(query);
    if (query.goals.includes(query.start)) return routeOf([query.start], 0, 0);
    return this.madePrecise(query, this.withoutNegativeArcs(query));
  }

  /** The cheapest route, by Bellman-Ford. Throws if a negative cycle lies on the way to any goal. */
  byBellmanFord(query: RouteQuery): RouteResult {
    const { network } = this;
    const tree = bellmanFordTree(withoutBarred(network.forward, query.isBarred), [query.start]);
    const { costs, parents, expanded } = tree;
    const goal = query.goals.reduce((best, other) => (costs[other] < costs[best] ? other : best));
    requireNoCycleTo(tree, goal, network.names);
    if (costs[goal] === Infinity) return noRoute('unreachable', expanded);
    const route = routeOf(traceBack(parents, goal), costs[goal], expanded);
    if (!network.hasNegativeArc) return within(query.maxCost, this.madePrecise(query, route));
    const optimal = this.isPrecise(route, largestOf(network.stepsOf(route.nodes)));
    return within(query.maxCost, { ...route, optimal });
  }

  /** A route by the textbook's loop. */
  byTextbook(query: RouteQuery, options: BestFirstOptions): RouteResult {
    const { network } = this;
    const { start, goals, isBarred, maxCost } = query;
    const goalSet = new Set(goals);
    const isGoal = (node: number): boolean =>
      goals.length === 1 ? node === goals[0] : goalSet.has(node);
    const search = this.search(
      { arcs: network.forward, start, isGoal, isBarred },
      { ...options, maxCost: network.hasNegativeArc ? Infinity : maxCost },
    );
    const ending = search.run(Infinity)!;
    const { current, expanded } = search;
    if (ending !== 'found') return noRoute(ending, expanded);
    const nodes = traceBack(search.state.parents, current);
    return within(
      maxCost,
      routeOf(nodes, network.costOf(nodes), expanded, search.isOptimal(current)),
    );
  }

  /** Estimates from the nodes' positions, if they have any that help. No arc may be negative. */
  straightLineFor({ start, goals }: RouteQuery): StraightLine | undefined {
    const { network } = this;
    if (!network.positions) return undefined;
    return (this.straightLine ??= new StraightLine(network, network.positions)).potentialFor(
      start,
      goals,
    );
  }

  /** The cheapest route if some steps cost more, by their `stepKey`. No arc may be negative. */
  penalised(query: RouteQuery, penalties: ReadonlyMap<number, number>): RouteResult {
    const potential = this.indexed?.lowerBoundsFor(query) ?? this.straightLineFor(query);
    return this.junctions.findPath(query, { potential, penalties });
  }

  /** The textbook's loop, ready to run. It takes the place of the last that had this `slot`. */
  search(problem: ArcProblem, options: BestFirstOptions, slot = 0): BestFirstSearch {
    const state = (this.states[slot] ??= new SearchState());
    state.reserve(this.network.nodeCount - 1);
    return searchArcs(problem, state, options);
  }

  private withoutNegativeArcs(query: RouteQuery): RouteResult {
    const { indexed } = this;
    const decreasedCount = indexed?.changes.decreasedCount ?? 0;
    if (decreasedCount > 0) {
      // A short route is found ten times sooner than a hundred decreased arcs are weighed up.
      const attempt = this.unprepared(query, EXPANSIONS_PER_DECREASE * decreasedCount);
      if (attempt.reason !== 'max-expanded') return attempt;
    }
    return indexed?.findPath(query) ?? this.unprepared(query, Infinity);
  }

  private unprepared(query: RouteQuery, maxExpanded: number): RouteResult {
    return this.junctions.findPath(query, { potential: this.straightLineFor(query), maxExpanded });
  }

  private withNegativeArcs(query: RouteQuery): RouteResult {
    const johnson = (this.johnson ??= new JohnsonPotential(this.network));
    const potential = johnson.potentialFor(query.goals);
    if (!potential) return this.byBellmanFord(query);
    const route = this.junctions.findPath({ ...query, maxCost: Infinity }, { potential });
    if (this.isPrecise(route, johnson.depth)) return within(query.maxCost, route);
    return after(route, this.byBellmanFord(query));
  }

  /** `route`, or the textbook's if very dear arcs may have hidden the others. */
  private madePrecise(query: RouteQuery, route: RouteResult): RouteResult {
    if (this.isPrecise(route, 0)) return route;
    return after(route, this.byTextbook(query, { order: 'dijkstra' }));
  }

  /** Whether each step of a route counts in full in sums of its cost and `offset`. */
  private isPrecise({ reason, nodes, cost }: RouteResult, offset: number): boolean {
    const { network } = this;
    const size = Math.abs(cost) + offset;
    if (reason || size <= precisionLimit(network.finestWeight)) return true;
    return size <= precisionLimit(finestOf(network.stepsOf(nodes)));
  }
}
