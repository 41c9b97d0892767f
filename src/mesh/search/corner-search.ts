import { MinHeap } from '../../search/min-heap.js';
import { cross, lengthOf, type Point } from '../geometry.js';
import type { Place } from '../triangulation/places.js';
import { type CornerGraph, LEFT, RECORD, RIGHT, X, Y } from './corner-graph.js';

/** A lower bound on the way from a corner to where the search is heading, in pixels. */
export interface Bound {
  from(corner: number): number;
}

/**
 * With its estimate cut by this, A* takes a corner only after every one that offers it an equally
 * short way. Ties are then settled by coordinates alone, whatever the estimate.
 */
const STRICT = 1 - 2 ** -16;

/** What `pop` gives when nothing is left. */
export const NO_NODE = 0;

/**
 * A* over the taut paths of a corner graph, in pixels. A node is a corner, or `~index` for a source.
 * Its caller takes the nodes one by one, and decides what to expand and when to stop.
 */
export class CornerSearch {
  readonly graph: CornerGraph;
  /** How many nodes have been taken. */
  expanded = 0;
  /** For each corner that was reached, the length of the best way so far. */
  costs: Float64Array = new Float64Array(0);
  /** Raises the estimate above the straight line. It may be set until a corner is reached. */
  bound: Bound | undefined;
  private estimates: Float64Array = new Float64Array(0);
  private parents: Int32Array = new Int32Array(0);
  /** `open` for a corner that this search has reached, and one more once it is taken. */
  private marks: Int32Array = new Int32Array(0);
  private open = 0;
  private readonly heap = new MinHeap();
  private sources: readonly Place[] = [];
  private targetX = 0;
  private targetY = 0;
  private weight = NaN;

  constructor(graph: CornerGraph) {
    this.graph = graph;
  }

  /** Starts from places that each have a cost. With no target, it is Dijkstra's search. */
  begin(sources: readonly Place[], costs?: readonly number[], target?: Place): void {
    const { capacity } = this.graph;
    if (this.marks.length !== capacity || this.open >= 2 ** 30) {
      this.costs = new Float64Array(capacity);
      this.estimates = new Float64Array(capacity);
      this.parents = new Int32Array(capacity);
      this.marks = new Int32Array(capacity);
      this.open = 0;
    }
    this.open += 2;
    this.expanded = 0;
    this.sources = sources;
    this.bound = undefined;
    this.targetX = target?.x ?? 0;
    this.targetY = target?.y ?? 0;
    this.weight = target ? STRICT : 0;
    this.heap.clear();
    for (let index = 0; index < sources.length; index++) {
      const { x, y } = sources[index];
      const estimate = lengthOf(x - this.targetX, y - this.targetY) * this.weight;
      this.heap.push(~index, (costs?.[index] ?? 0) + estimate);
    }
  }

  /** Takes the node with the lowest estimate of the whole way, unless that is above `limit`. */
  pop(limit: number): number {
    const { heap, marks, open } = this;
    while (heap.size > 0 && heap.lowestKey <= limit) {
      const node = heap.pop();
      if (node > 0) {
        if (marks[node] !== open) continue;
        marks[node] = open + 1;
      }
      this.expanded++;
      return node;
    }
    return NO_NODE;
  }

  /** Reaches the corners that a source sees. */
  expandSource(node: number, cost: number): void {
    const { graph } = this;
    const source = this.sources[~node];
    const { x, y } = source;
    const start = graph.seenFrom(source);
    const { lists, records } = graph;
    for (let index = start; lists[index] !== 0; index++) {
      const corner = lists[index];
      const dx = records[RECORD * corner + X] - x;
      const dy = records[RECORD * corner + Y] - y;
      if (graph.keeps(corner, dx, dy)) this.offer(corner, node, cost + lengthOf(dx, dy));
    }
  }

  /** Reaches the corners to which the way through this one goes on tautly. */
  expandCorner(corner: number): void {
    const { graph } = this;
    const { records } = graph;
    const x = records[RECORD * corner + X];
    const y = records[RECORD * corner + Y];
    const inX = x - this.xOf(this.parents[corner]);
    const inY = y - this.yOf(this.parents[corner]);
    const cost = this.costs[corner];
    const ways = graph.waysRound(corner, inX, inY);
    for (let way = RIGHT; way <= LEFT; way++) {
      if ((ways & way) === 0) continue;
      const sign = way === RIGHT ? 1 : -1;
      const start = graph.neighborsOf(corner, way);
      const { lists } = graph;
      for (let index = start; lists[index] !== 0; index++) {
        const neighbor = lists[index];
        const dx = records[RECORD * neighbor + X] - x;
        const dy = records[RECORD * neighbor + Y] - y;
        if (sign * cross(dx, dy, inX, inY) < 0) break;
        this.offer(neighbor, corner, cost + lengthOf(dx, dy));
      }
    }
  }

  xOf(node: number): number {
    return node > 0 ? this.graph.records[RECORD * node + X] : this.sources[~node].x;
  }

  yOf(node: number): number {
    return node > 0 ? this.graph.records[RECORD * node + Y] : this.sources[~node].y;
  }

  /** Of two nodes that offer equally short ways, whether the first is the one to take. */
  winsTie(one: number, other: number): boolean {
    if (one < 0 || other < 0) return other > 0 || (one < 0 && one > other);
    return (this.xOf(one) - this.xOf(other) || this.yOf(one) - this.yOf(other)) < 0;
  }

  /** Adds the true points from a node back to its source, and gives the index of that source. */
  trace(node: number, points: Point[]): number {
    const { graph } = this;
    let at = node;
    for (; at > 0; at = this.parents[at]) points.push(graph.mesh.points[graph.wallOf(at)]);
    points.push(this.sources[~at].point);
    return ~at;
  }

  private offer(corner: number, parent: number, cost: number): void {
    const { marks, costs, open } = this;
    if (marks[corner] < open) {
      const { records } = this.graph;
      const dx = records[RECORD * corner + X] - this.targetX;
      const dy = records[RECORD * corner + Y] - this.targetY;
      const bound = this.bound === undefined ? 0 : this.bound.from(corner);
      this.estimates[corner] = Math.max(lengthOf(dx, dy), bound) * this.weight;
      marks[corner] = open;
    } else if (cost >= costs[corner]) {
      if (cost === costs[corner] && this.winsTie(parent, this.parents[corner]))
        this.parents[corner] = parent;
      return;
    }
    costs[corner] = cost;
    this.parents[corner] = parent;
    this.heap.push(corner, cost + this.estimates[corner]);
  }
}
