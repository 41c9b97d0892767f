import { NONE } from '../../search/bucket-queue.js';
import { allowing, isCheaper } from '../../search/costs.js';
import { type Barrier, weightBetween } from '../arcs.js';
import type { Network } from '../network.js';
import { cutLoops } from '../shortest-path-tree.js';
import { Chains } from './chains.js';
import {
  noRoute,
  type RouteResult,
  routeOf,
  type RouteQuery,
  endsOfStep,
  stepKey,
} from './query.js';
import { Side } from './side.js';
import { Streets } from './streets.js';

/** What leads the two sides of a search. */
export interface Potential {
  /**
   * A tight potential gives each side its own lower bound, mostly the true cost, and the first side to
   * finish has the answer. Any other must be consistent, and give the sides opposite values, so that
   * both agree on every edge.
   */
  readonly isTight: boolean;
  /** What to add to the cost of a junction for its key. `Infinity` rules it out. */
  at(chains: Chains, junction: number, isForward: boolean): number;
}

/** What helps or limits one search. */
export interface SearchPlan {
  /** Without it, no weight may be negative. */
  readonly potential?: Potential | undefined;
  readonly maxExpanded?: number;
  /** What some steps cost on top of their weights, by their `stepKey`: the same both ways. */
  readonly penalties?: ReadonlyMap<number, number>;
}

/** A row or a column of a table of costs, and how many junctions it took. */
interface TableLine {
  readonly costs: number[];
  readonly expanded: number;
}

/** A search from both ends, over junctions alone: A* with a potential, and Dijkstra's without. */
export class JunctionSearch {
  private readonly chains: Chains;
  private readonly forward: Side;
  private readonly backward: Side;
  private readonly places: Int32Array;
  private version = -Infinity;
  private potential: Potential | undefined = undefined;
  private isBarred: Barrier | undefined = undefined;
  /** The last search's, which the streets still bear. */
  private penalties: SearchPlan['penalties'] = undefined;
  private bestCost = Infinity;
  private meeting = NONE;
  /** The best path if it passes no junction, from the goal back to the start. */
  private direct: number[] = [];

  constructor(private readonly network: Network) {
    const chains = new Chains(network);
    const streets = new Streets(network.forward, network.forwardFinder, chains);
    this.chains = chains;
    this.places = new Int32Array(network.nodeCount);
    this.forward = new Side(streets, true);
    this.backward = new Side(
      network.isDirected ? new Streets(network.backward, network.backwardFinder, chains) : streets,
      false,
    );
  }

  findPath(query: RouteQuery, plan: SearchPlan): RouteResult {
    const { maxExpanded = Infinity } = plan;
    const { forward, backward } = this;
    const { start, goals } = query;
    const { components } = this.chains;
    if (goals.every((goal) => components[goal] !== components[start])) {
      return noRoute('unreachable', 0);
    }
    this.reset(plan, query.isBarred);
    this.begin(forward, start, NONE);
    for (const goal of goals) this.begin(backward, goal, start);

    const limit = allowing(query.maxCost);
    let expanded = 0;
    for (let least = this.leastCostLeft(); least < this.bestCost; least = this.leastCostLeft()) {
      if (least > limit) return noRoute('max-cost', expanded);
      if (expanded >= maxExpanded) return noRoute('max-expanded', expanded);
      // The side with the shorter open list has the less to do.
      expanded += this.expand(forward.open.size <= backward.open.size ? forward : backward);
    }
    if (this.bestCost === Infinity) return noRoute('unreachable', expanded);
    if (this.bestCost > limit) return noRoute('max-cost', expanded);
    const nodes =
      this.meeting === NONE
        ? this.direct.toReversed()
        : this.half(forward).concat(this.half(backward).toReversed().slice(1));
    nodes.length = cutLoops(nodes, nodes.length, this.places);
    return routeOf(nodes, this.bestCost, expanded);
  }

  /**
   * The cost from `origin` to each of `ends`, or to it from each. One side searches, and goes on
   * from where it stopped until it meets the next end. No weight may be negative.
   */
  costsBetween(origin: number, ends: readonly number[], isForward: boolean): TableLine {
    const { components } = this.chains;
    const [near, far] = isForward ? [this.forward, this.backward] : [this.backward, this.forward];
    let expanded = 0;
    this.reset({}, undefined);
    this.begin(near, origin, NONE);
    const costs = ends.map((end) => {
      if (components[end] !== components[origin]) return Infinity;
      far.clear();
      this.bestCost = Infinity;
      this.begin(far, end, origin);
      while (near.open.lowestKey < this.bestCost) expanded += this.expand(near);
      return this.bestCost;
    });
    return { costs, expanded };
  }

  private reset({ potential, penalties }: SearchPlan, isBarred: Barrier | undefined): void {
    this.catchUp();
    if (penalties || this.penalties) this.replacePenalties(penalties);
    this.potential = potential;
    this.isBarred = isBarred;
    this.bestCost = Infinity;
    this.forward.clear();
    this.backward.clear();
  }

  /** No path that is still to be found costs less. */
  private leastCostLeft(): number {
    const forwardKey = this.forward.open.lowestKey;
    const backwardKey = this.backward.open.lowestKey;
    return this.potential?.isTight ? Math.max(forwardKey, backwardKey) : forwardKey + backwardKey;
  }

  /** Weighs the streets again along each edit, or everywhere. */
  private catchUp(): void {
    const { version, forward, isDirected } = this.network;
    if (version === this.version) return;
    const edits = this.network.editsSince(this.version);
    for (const { tail, arc } of edits ?? []) this.weighStep(tail, forward.heads[arc]);
    if (!edits) this.forward.streets.weighAll();
    if (!edits && isDirected) this.backward.streets.weighAll();
    this.version = version;
  }

  private weighStep(from: number, to: number): void {
    this.forward.streets.weighThrough(from, to);
    if (this.network.isDirected) this.backward.streets.weighThrough(to, from);
  }

  private replacePenalties(penalties: SearchPlan['penalties']): void {
    this.penalties?.forEach((_, key) => this.weighStep(...endsOfStep(key)));
    this.penalties = penalties;
    penalties?.forEach((amount, key) => {
      const [from, to] = endsOfStep(key);
      this.forward.streets.penalise(from, to, amount);
      if (this.network.isDirected) this.backward.streets.penalise(to, from, amount);
    });
  }

  /** Opens the junctions nearest to `end`, and notes the path if `otherEnd` lies on the way. */
  private begin(side: Side, end: number, otherEnd: number): void {
    const { chains } = this;
    const arrive = (node: number, cost: number, next: number): void => {
      const junction = chains.junctionOf[node];
      if (junction !== NONE) {
        if (cost < side.costs[junction]) this.reach(side, junction, cost, ~end, next);
      } else if (node === otherEnd && cost < this.bestCost) {
        this.bestCost = cost;
        this.meeting = NONE;
        this.direct = this.leg(end, next, node);
      }
    };
    arrive(end, 0, NONE);
    if (chains.isJunction(end)) return;
    for (const next of chains.neighborsOf(end)) {
      let previous = end;
      for (let node = next, cost = 0; ;) {
        cost += weightBetween(side.streets.arcs, previous, node);
        cost += this.penalties?.get(stepKey(previous, node)) ?? 0;
        if (cost === Infinity || this.isStepBarred(side, previous, node)) break;
        arrive(node, cost, next);
        if (chains.isJunction(node)) break;
        [previous, node] = [node, chains.after(previous, node)];
      }
    }
  }

  /** Returns how many junctions it expanded: none for an outdated entry. */
  private expand(side: Side): number {
    const junction = side.open.pop();
    const { costs, isClosed } = side;
    if (isClosed[junction]) return 0;
    isClosed[junction] = 1;
    const { first, heads, weights } = side.streets;
    const cost = costs[junction];
    for (let street = first[junction], end = first[junction + 1]; street < end; street++) {
      const head = heads[street];
      const through = cost + weights[street];
      const known = costs[head];
      if (through >= known) continue;
      const isSettled = known < Infinity && isClosed[head];
      if (isSettled && !(this.potential?.isTight && isCheaper(through, known))) continue;
      if (this.isBarred && this.isStreetBarred(side, junction, street)) continue;
      this.reach(side, head, through, junction, street);
    }
    return 1;
  }

  private reach(side: Side, junction: number, cost: number, parent: number, way: number): void {
    side.record(junction, cost, parent, way);
    const total = cost + (side.isForward ? this.backward : this.forward).costs[junction];
    if (total < this.bestCost) {
      this.bestCost = total;
      this.meeting = junction;
    }
    const key = this.potential
      ? cost + this.potential.at(this.chains, junction, side.isForward)
      : cost;
    if (key < Infinity) side.open.push(junction, key);
  }

  private isStepBarred(side: Side, previous: number, node: number): boolean {
    const { isBarred } = this;
    if (!isBarred) return false;
    return side.isForward ? isBarred(previous, node) : isBarred(node, previous);
  }

  private isStreetBarred(side: Side, junction: number, street: number): boolean {
    const { chains } = this;
    let previous = chains.junctions[junction];
    let node = side.streets.firstNodeOf(junction, street);
    while (!this.isStepBarred(side, previous, node)) {
      if (chains.isJunction(node)) return false;
      const next = chains.after(previous, node);
      previous = node;
      node = next;
    }
    return true;
  }

  /** The nodes from this side's end to the meeting. */
  private half({ parents, ways, streets }: Side): number[] {
    const { chains } = this;
    const { junctions } = chains;
    const passed: number[] = [];
    let entry = this.meeting;
    for (; parents[entry] >= 0; entry = parents[entry]) passed.push(entry);
    const nodes = this.leg(~parents[entry], ways[entry], junctions[entry]);
    for (const junction of passed.toReversed()) {
      const parent = parents[junction];
      const next = streets.firstNodeOf(parent, ways[junction]);
      chains.list(nodes, junctions[parent], next, junctions[junction]);
    }
    return nodes;
  }

  /** The nodes from `end`, by its neighbour `next`, along their chain to `last`. */
  private leg(end: number, next: number, last: number): number[] {
    const nodes = [end];
    if (end !== last) this.chains.list(nodes, end, next, last);
    return nodes;
  }
}
