import type { BestFirstOptions, BestFirstSearch } from '../../search/best-first.js';
import { precisionLimit } from '../../search/costs.js';
import { SearchState } from '../../search/search-state.js';
import { type ArcProblem, searchArcs } from '../arc-search.js';
import type { Network } from '../network.js';
import { finestOf, largestOf } from '../precision.js';
import { JohnsonPotential } from './johnson.js';
import { IndexSearch } from './index-search.js';
import { JunctionSearch, type SearchPlan } from './junction-search.js';
import { after, type RouteResult, routeOf, type RouteQuery } from './query.js';
import type { RouteIndex } from './route-index.js';
import { StraightLine } from './straight-line.js';
import { bellmanFordRoute, bestFirstRoute, within } from './textbook.js';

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
  readonly network: Network;
  private prepared: Prepared | undefined = undefined;
  private indexSearch: IndexSearch | undefined = undefined;
  private junctionSearch: JunctionSearch | undefined = undefined;
  private straightLine: StraightLine | undefined = undefined;
  private heights: JohnsonPotential | undefined = undefined;
  private readonly states = [new SearchState()];

  constructor(network: Network) {
    this.network = network;
  }

  /** The search of the index, if there is one and it is worth asking. */
  get indexed(): IndexSearch | undefined {
    return this.indexSearch?.isUseful() ? this.indexSearch : undefined;
  }

  /** Answers with this index from now on, or with none. */
  use(prepared: Prepared | undefined): void {
    if (prepared === this.prepared) return;
    this.prepared = prepared;
    this.indexSearch =
      prepared &&
      new IndexSearch(this.network, prepared.index, prepared.version, (query, plan) =>
        this.overJunctions(query, plan),
      );
  }

  /** The cheapest route, by the fastest means. */
  cheapest(query: RouteQuery): RouteResult {
    if (this.network.hasNegativeArc) return this.withNegativeArcs(query);
    if (query.goals.includes(query.start)) return routeOf([query.start], 0, 0);
    return this.madePrecise(query, this.withoutNegativeArcs(query));
  }

  /** The cheapest route, by Bellman-Ford. */
  byBellmanFord(query: RouteQuery): RouteResult {
    const route = bellmanFordRoute(this.network, query);
    if (!this.network.hasNegativeArc) return within(query.maxCost, this.madePrecise(query, route));
    const isPrecise = this.isPrecise(route, largestOf(this.network.stepsOf(route.nodes)));
    return within(query.maxCost, isPrecise ? route : { ...route, optimal: false });
  }

  /** A route by the textbook's loop. */
  byTextbook(query: RouteQuery, options: BestFirstOptions): RouteResult {
    const [state] = this.states;
    state.reserve(this.network.nodeCount - 1);
    return within(query.maxCost, bestFirstRoute(this.network, query, state, options));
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
    return this.overJunctions(query, { potential, penalties });
  }

  /** The textbook's loop, ready to run. It takes the place of the last that had this `slot`. */
  search(problem: ArcProblem, options: BestFirstOptions, slot = 0): BestFirstSearch {
    const state = (this.states[slot] ??= new SearchState());
    state.reserve(this.network.nodeCount - 1);
    return searchArcs(problem, state, options);
  }

  /** Visits nodes in order of their cost, until told to stop, and says how many. */
  settle(
    { arcs, start, isBarred }: Omit<ArcProblem, 'isGoal'>,
    visit: (node: number, cost: number, parent: number) => boolean,
  ): number {
    const isGoal = (node: number): boolean =>
      visit(node, search.costOf(node), search.state.parents[node]);
    const search = this.search({ arcs, start, isGoal, isBarred }, { order: 'dijkstra' });
    search.run(Infinity);
    return search.expanded;
  }

  private withoutNegativeArcs(query: RouteQuery): RouteResult {
    const { indexed } = this;
    const decreasedCount = indexed?.changes.decreasedCount ?? 0;
    if (decreasedCount > 0) {
      // A short route is found sooner than the decreased arcs are weighed up.
      const attempt = this.unprepared(query, EXPANSIONS_PER_DECREASE * decreasedCount);
      if (attempt.reason !== 'max-expanded') return attempt;
    }
    return indexed?.findPath(query) ?? this.unprepared(query, Infinity);
  }

  private unprepared(query: RouteQuery, maxExpanded: number): RouteResult {
    return this.overJunctions(query, { potential: this.straightLineFor(query), maxExpanded });
  }

  private withNegativeArcs(query: RouteQuery): RouteResult {
    const heights = (this.heights ??= new JohnsonPotential(this.network));
    const potential = heights.potentialFor(query.goals);
    if (!potential) return this.byBellmanFord(query);
    const route = this.overJunctions({ ...query, maxCost: Infinity }, { potential });
    if (this.isPrecise(route, heights.depth)) return within(query.maxCost, route);
    return after(route, this.byBellmanFord(query));
  }

  private overJunctions(query: RouteQuery, plan: SearchPlan): RouteResult {
    return (this.junctionSearch ??= new JunctionSearch(this.network)).findPath(query, plan);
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
