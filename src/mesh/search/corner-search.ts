import { MinHeap } from '../../search/min-heap.js';
import { cross, lengthOf, type Point } from '../geometry.js';
import type { Place } from '../triangulation/places.js';
import { next } from '../triangulation/triangulation.js';
import { type CornerGraph, RECORD, ROOM, signOf, X, Y } from './corner-graph.js';
import { ALL_THE_WAY } from './sight.js';

/** A lower bound on the way from a corner to the target of a search, in pixels. */
export interface Bound {
  /** Gets ready for a search, and says whether it would help. */
  chooseFor(source: Place, target: Place): boolean;
  /** `seen` is where the graph lists all the corners that the target sees. */
  aimAt(target: Place, seen: number): void;
  /** The greater of its own bound and `least`. */
  raise(corner: number, least: number): number;
}

/**
 * With its estimate cut by this, A* takes a corner only after every one that offers it an equally
 * short way. Ties are then settled by coordinates alone, whatever the estimate.
 */
const STRICT = 1 - 2 ** -16;

/** What `pop` gives when nothing is left. */
export const NO_NODE = 0;

/** The target, as one who looks. */
const TARGET = 0;

// After so many triangles, a cone of sight waits in the queue. Most are never needed, so a first
// look is short. One that was needed once is likely to be again.
const FIRST_DEPTH = 2;
const LATER_DEPTH = 8;

// What a search knows of a corner. The mark is `open` once it is reached, and then one more.
const MARK = 0;
const COST = 1;
const ESTIMATE = 2;
const PARENT = 3;
const STATE = 4;

/**
 * A* over the taut paths of a corner graph, in pixels. A node is a corner, or `~index` for a source.
 * Its caller takes the nodes one by one, and decides what to expand and when to stop.
 */
export class CornerSearch {
  readonly graph: CornerGraph;
  /** How many nodes have been taken. */
  expanded = 0;
  /** The pass of the rooms that the search keeps to, or 0 for all. */
  private pass = 0;
  /** Raises the estimate above the straight line. */
  private bound: Bound | undefined;
  private readonly states: Float64Array;
  /** `open` for each corner that the target is known to see. */
  private readonly sightings: Float64Array;
  private open = 0;
  /** Holds nodes, and cones as items above all corners. */
  private readonly heap = new MinHeap();
  private sources: readonly Place[] = [];
  private sourceCosts: readonly number[] = [];
  private target!: Place;
  private weight = NaN;
  /** The ends of the bridge out of the pass. They touch its rooms, but are counted to others. */
  private exitStart = 0;
  private exitEnd = 0;

  constructor(graph: CornerGraph) {
    this.graph = graph;
    this.states = new Float64Array(STATE * graph.capacity);
    this.sightings = new Float64Array(graph.capacity);
  }

  /** Starts from places that each have a cost. With no target, it is Dijkstra's search. */
  begin(sources: readonly Place[], costs: readonly number[], target?: Place): void {
    this.open += 2;
    this.expanded = this.pass = 0;
    this.graph.sight.releaseAll();
    this.sources = sources;
    this.sourceCosts = costs;
    this.bound = undefined;
    this.target = target ?? sources[0];
    this.weight = target ? STRICT : 0;
    this.heap.clear();
    for (let index = 0; index < sources.length; index++) {
      const { x, y } = sources[index];
      const estimate = lengthOf(x - this.target.x, y - this.target.y) * this.weight;
      this.heap.push(~index, costs[index] + estimate);
    }
  }

  /**
   * From now on, keeps to the rooms between the sources and the target, and knows which corners see
   * the target. It is due before the first source is expanded, and later calls do nothing.
   */
  aim(source: Place, bound: Bound | undefined): void {
    if (this.pass > 0) return;
    const { graph, target } = this;
    const exit = graph.regions.markBetween(target, this.sources);
    this.pass = graph.regions.pass;
    this.exitStart = exit && graph.cornerAt(exit);
    this.exitEnd = exit && graph.cornerAt(next(exit));
    if (bound?.chooseFor(source, target)) this.bound = bound;
    this.beginLook(TARGET, this.bound || this.sources.length > 1 ? ALL_THE_WAY : FIRST_DEPTH);
    graph.sight.lookRound(target);
    const seen = this.endLook(TARGET);
    this.bound?.aimAt(target, seen);
  }

  /** Whether a corner that has been taken sees the target. */
  seesTarget(corner: number): boolean {
    return this.sightings[corner] === this.open;
  }

  /** Takes the node with the lowest estimate of the whole way, unless that is above `limit`. */
  pop(limit: number): number {
    const { heap, states, open } = this;
    const { capacity } = this.graph;
    while (heap.size > 0 && heap.lowestKey <= limit) {
      const node = heap.pop();
      if (node >= capacity) {
        this.resume(node - capacity);
        continue;
      }
      if (node > 0) {
        if (states[STATE * node + MARK] !== open) continue;
        states[STATE * node + MARK] = open + 1;
      }
      this.expanded++;
      return node;
    }
    return NO_NODE;
  }

  /** Reaches the corners to which the way through a node goes on tautly. */
  expand(node: number): void {
    const { graph } = this;
    const depth = this.weight > 0 ? FIRST_DEPTH : ALL_THE_WAY;
    if (node < 0) {
      this.beginLook(node, depth);
      graph.sight.lookRound(this.sources[~node]);
      this.endLook(node);
      return;
    }
    const parent = this.states[STATE * node + PARENT] | 0;
    const inX = this.xOf(node) - this.xOf(parent);
    const inY = this.yOf(node) - this.yOf(parent);
    // A source that lies on the corner has seen all that it does.
    if (inX === 0 && inY === 0) return;
    for (let ways = graph.waysRound(node, inX, inY); ways !== 0; ways &= ways - 1) {
      const way = ways & -ways;
      // A list would not tell of the walls.
      const list = graph.sight.onWall ? 0 : graph.neighborsOf(node, way);
      if (list > 0) this.follow(node, list, (signOf(way) * inX) | 0, (signOf(way) * inY) | 0);
      else {
        this.beginLook(node, depth);
        graph.lookOnward(node, way, inX, inY);
        this.endLook(node);
      }
    }
  }

  /** The length of the best way to a node that has been reached. */
  costOf(node: number): number {
    return node > 0 ? this.states[STATE * node + COST] : this.sourceCosts[~node];
  }

  xOf(node: number): number {
    return node > 0 ? this.graph.xOf(node) : this.placeOf(node).x;
  }

  yOf(node: number): number {
    return node > 0 ? this.graph.yOf(node) : this.placeOf(node).y;
  }

  /** Of two nodes that offer equally short ways, whether the first is the one to take. */
  winsTie(one: number, other: number): boolean {
    if (one < 0 || other < 0) return other > 0 || (one < 0 && one > other);
    return (this.xOf(one) - this.xOf(other) || this.yOf(one) - this.yOf(other)) < 0;
  }

  /** Adds the true points from a node back to its source, and gives the index of that source. */
  trace(node: number, points: Point[]): number {
    const { graph, states } = this;
    let at = node;
    for (; at > 0; at = states[STATE * at + PARENT] | 0)
      points.push(graph.mesh.points[graph.wallOf(at)]);
    points.push(this.sources[~at].point);
    return ~at;
  }

  private resume(cone: number): void {
    const { sight } = this.graph;
    const viewer = sight.viewerOf(cone);
    this.beginLook(viewer, LATER_DEPTH);
    if (viewer === TARGET || !this.isOutrun(cone, viewer)) {
      sight.resume(cone);
      this.endLook(viewer);
    }
    sight.release(cone);
  }

  private beginLook(viewer: number, depth: number): void {
    this.graph.sight.begin(this.xOf(viewer), this.yOf(viewer), this.pass, depth, viewer);
  }

  /** Acts on the corners that were seen, whose list it gives, and queues the cones that were put off. */
  private endLook(viewer: number): number {
    const { graph, heap } = this;
    const { sight, capacity } = graph;
    const start = graph.listSeen(this.xOf(viewer), this.yOf(viewer));
    if (viewer !== TARGET) this.follow(viewer, start, 0, 0);
    else {
      const { sightings, open } = this;
      const { lists } = graph;
      for (let index = start; lists[index] !== 0; index++) sightings[lists[index]] = open;
    }
    // The target's cones are put off only if there is one source, and are judged by the way to it.
    const from = viewer === TARGET ? ~0 : viewer;
    const to = viewer === TARGET ? ~0 : TARGET;
    while (sight.fresh.length > 0) {
      const cone = sight.fresh.pop()!;
      const rest = sight.lengthBy(cone, this.xOf(to), this.yOf(to));
      // Cut twice, so that a cone is resumed before any corner in it would be taken.
      heap.push(capacity + cone, this.costOf(from) + rest * STRICT * STRICT);
    }
    return start;
  }

  /** Whether shorter ways are known to all that lies in a cone of the viewer, who has the eye. */
  private isOutrun(cone: number, viewer: number): boolean {
    const { sight } = this.graph;
    const edge = sight.edgeOf(cone);
    const own = this.costOf(viewer);
    const rightLag = this.costAt(edge) - own;
    const leftLag = this.costAt(next(edge)) - own;
    return Math.min(rightLag, leftLag) < Infinity && sight.isOutrun(cone, rightLag, leftLag);
  }

  /** The length of the best way that is known to the start of an edge. */
  private costAt(edge: number): number {
    const at = STATE * this.graph.cornerAt(edge);
    return this.states[at + MARK] < this.open ? Infinity : this.states[at + COST];
  }

  private placeOf(end: number): Place {
    return end === TARGET ? this.target : this.sources[~end];
  }

  /** Offers the way through a node to each corner of a list, until one lies left of a direction. */
  private follow(node: number, start: number, lastX: number, lastY: number): void {
    const { records, lists, regions } = this.graph;
    const { states, open, pass, bound, target } = this;
    const { passes } = regions;
    const x = this.xOf(node);
    const y = this.yOf(node);
    const costSoFar = this.costOf(node);
    for (let index = start; lists[index] !== 0; index++) {
      const corner = lists[index];
      const cornerX = records[RECORD * corner + X];
      const cornerY = records[RECORD * corner + Y];
      if (cross(cornerX - x, cornerY - y, lastX, lastY) < 0) return;
      const isAside = passes[records[RECORD * corner + ROOM]] < pass;
      if (isAside && corner !== this.exitStart && corner !== this.exitEnd) continue;
      const cost = costSoFar + lengthOf(cornerX - x, cornerY - y);
      const at = STATE * corner;
      if (states[at + MARK] < open) {
        const straight = lengthOf(cornerX - target.x, cornerY - target.y);
        states[at + ESTIMATE] =
          this.weight * (bound === undefined ? straight : bound.raise(corner, straight));
        states[at + MARK] = open;
      } else if (cost >= states[at + COST]) {
        if (cost === states[at + COST] && this.winsTie(node, states[at + PARENT] | 0))
          states[at + PARENT] = node;
        continue;
      }
      states[at + COST] = cost;
      states[at + PARENT] = node;
      this.heap.push(corner, cost + states[at + ESTIMATE]);
    }
  }
}
