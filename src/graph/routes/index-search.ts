import { allowing, isCheaper, roundingOf } from '../../search/costs.js';
import type { Hierarchy } from '../hierarchy/hierarchy.js';
import { HierarchyDistances } from '../hierarchy/distances.js';
import { HierarchyQuery } from '../hierarchy/query.js';
import { TableQuery } from '../hierarchy/table.js';
import type { Network } from '../network.js';
import { cutLoops } from '../shortest-path-tree.js';
import { aim, type Portal } from './bounds.js';
import type { Chains } from './chains.js';
import { Changes, type DecreasedArc } from './changes.js';
import type { Potential, SearchPlan } from './junction-search.js';
import { after, noRoute, type RouteResult, routeOf, type RouteQuery } from './query.js';
import type { RouteIndex } from './route-index.js';

/** A search of the graph as it is now. */
type Search = (query: RouteQuery, plan: SearchPlan) => RouteResult;

/** With more than this share of the arcs changed, the index leads no better than positions do. */
const MOST_CHANGED = 1 / 48;
/** A decreased arc slows every query, so it counts as this many more. */
const CHANGES_PER_DECREASE = 8;
/** So many changes are few on any graph. */
const FEW_CHANGES = 256;
/** Each portal has to be worked into the bounds, which takes as long as many expansions. */
const MOST_PORTALS = 64;

/** The index's costs, as a potential. */
class IndexPotential implements Potential {
  readonly isTight = true;
  readonly fromStart: HierarchyDistances;
  readonly toGoal: HierarchyDistances;

  constructor(hierarchy: Hierarchy) {
    this.fromStart = new HierarchyDistances(hierarchy, 0);
    this.toGoal = new HierarchyDistances(hierarchy, 1);
  }

  at({ junctions }: Chains, junction: number, isForward: boolean): number {
    const ahead = (isForward ? this.toGoal : this.fromStart).at(junctions[junction]);
    // This breaks ties in favour of the junction that is further on, within what `maxCost` allows.
    return ahead + roundingOf(ahead) / 2;
  }
}

/**
 * Finds routes with an index that may be older than the graph's weights.
 *
 * The index gives the path that was the cheapest. If no step of it has changed or is barred, no
 * rise elsewhere can matter. Otherwise the old costs, which are still lower bounds, lead a search
 * round the trouble. Then a second search tries those decreased arcs that could do better still.
 */
export class IndexSearch {
  readonly changes: Changes;
  private readonly hierarchyQuery: HierarchyQuery;
  /** Where each node last stood in a path, if loops have to be cut. */
  private readonly places: Int32Array | undefined;
  private potential: IndexPotential | undefined = undefined;
  private tableQuery: TableQuery | undefined = undefined;

  /** `version` is one at which the graph had the index's weights, or `-Infinity`. */
  constructor(
    private readonly network: Network,
    private readonly index: RouteIndex,
    version: number,
    private readonly search: Search,
  ) {
    this.changes = new Changes(network, index.weights, version);
    this.hierarchyQuery = new HierarchyQuery(index.hierarchy);
    this.places = index.hasFreeArc ? new Int32Array(network.nodeCount) : undefined;
  }

  /** Whether the index is worth asking, with the weights as they are now. */
  isUseful(): boolean {
    this.changes.catchUp();
    const mostChanged = MOST_CHANGED * this.index.weights.length + FEW_CHANGES;
    const { count, decreasedCount } = this.changes;
    return (
      !this.network.hasNegativeArc && count + CHANGES_PER_DECREASE * decreasedCount <= mostChanged
    );
  }

  /** Nothing if so many decreased arcs could matter that a search without the index is faster. */
  findPath(query: RouteQuery): RouteResult | undefined {
    const route = this.withoutDecreases(query);
    if (this.changes.decreasedCount === 0) return route;
    const maxCost = Math.min(route.cost, query.maxCost);
    const portals = this.promisingDecreases(query, maxCost);
    if (portals.length === 0) return route;
    if (portals.length > MOST_PORTALS) return undefined;
    const potential = this.potentialFor(query, portals);
    const other = this.search({ ...query, maxCost }, { potential });
    return route.reason || isCheaper(other.cost, route.cost)
      ? after(route, other)
      : after(other, route);
  }

  /** The cost from each source to each target, by the weights that the index has. */
  table(sources: readonly number[], targets: readonly number[]): number[][] {
    return (this.tableQuery ??= new TableQuery(this.index.hierarchy)).costs(sources, targets);
  }

  /** The index's costs to and from a query's ends, until the next query, if none can be too high. */
  lowerBoundsFor(query: RouteQuery): IndexPotential | undefined {
    return this.changes.decreasedCount === 0 ? this.potentialFor(query) : undefined;
  }

  /** A route that is no dearer than any that takes no decreased arc. */
  private withoutDecreases(query: RouteQuery): RouteResult {
    const { hierarchyQuery } = this;
    hierarchyQuery.clear();
    hierarchyQuery.addEnd(0, query.start, 0, 0);
    for (const goal of query.goals) hierarchyQuery.addEnd(1, goal, 0, 0);
    const cost = hierarchyQuery.search();
    const { expanded, unpacker } = hierarchyQuery;
    if (cost === Infinity) return noRoute('unreachable', expanded);
    if (cost > allowing(query.maxCost)) return noRoute('max-cost', expanded);
    const { path, length } = unpacker;
    const nodes = path.subarray(0, this.places ? cutLoops(path, length, this.places) : length);
    const old = routeOf(nodes, cost, expanded);
    if (this.isIntact(nodes, query)) return old;
    return after(old, this.search(query, { potential: this.potentialFor(query) }));
  }

  /** Whether every step of a path is allowed, and costs what the index has for it. */
  private isIntact(nodes: Int32Array, { isBarred }: RouteQuery): boolean {
    if (this.changes.count === 0 && !isBarred) return true;
    for (let place = 1; place < nodes.length; place++) {
      const [from, to] = [nodes[place - 1], nodes[place]];
      if (this.changes.affects(from, to) || isBarred?.(from, to)) return false;
    }
    return true;
  }

  /**
   * The decreased arcs that a route within `maxCost` could take. By the old costs, the way through
   * such an arc is over that by no more than all of them together save.
   */
  private promisingDecreases(query: RouteQuery, maxCost: number): readonly Portal[] {
    const { fromStart, toGoal } = this.potentialFor(query);
    // Finite, so that an arc which no path could come to is dropped.
    const limit = Math.min(allowing(maxCost), Number.MAX_VALUE / 2);
    let decreases = this.changes.decreased;
    for (let count = Infinity; decreases.length < count;) {
      count = decreases.length;
      let reach = limit;
      for (const decrease of decreases)
        reach += Math.max(0, this.oldCostAcross(decrease) - decrease.weight);
      decreases = decreases.filter(({ tail, head, weight, oldCost }) => {
        const left = allowing(reach) - oldCost - fromStart.at(tail);
        return weight < oldCost && (reach === Infinity || (left >= 0 && toGoal.at(head) <= left));
      });
    }
    return decreases;
  }

  private oldCostAcross(decrease: DecreasedArc): number {
    if (Number.isNaN(decrease.oldCost))
      decrease.oldCost = this.table([decrease.tail], [decrease.head])[0][0];
    return decrease.oldCost;
  }

  private potentialFor({ start, goals }: RouteQuery, portals?: readonly Portal[]): IndexPotential {
    this.potential ??= new IndexPotential(this.index.hierarchy);
    aim(this.potential, start, goals, portals);
    return this.potential;
  }
}
