import { grown, roomFor } from '../../search/arrays.js';
import { NONE } from '../../search/bucket-queue.js';
import type { SearchState } from '../../search/search-state.js';

// What is kept of each node, from `3 * node`.
const POSITION = 0;
const HEADING = 1;
const NEXT_AT_POSITION = 2;

/**
 * The nodes of a search with a turn cost: a position, and the direction of the step into it. They
 * are numbered as they are met, so that memory follows the search rather than the map.
 */
export class Headings {
  private count = 0;
  private nodes: Int32Array = new Int32Array(48);
  /** By position: the least cost of any of its nodes and, in place of a parent, its newest node. */
  private readonly positions: SearchState;

  constructor(positions: SearchState) {
    this.positions = positions;
    positions.reset();
  }

  positionOf(node: number): number {
    return this.nodes[3 * node + POSITION];
  }

  headingOf(node: number): number {
    return this.nodes[3 * node + HEADING];
  }

  /** The least cost so far of getting to `position` with any heading. */
  leastCostAt(position: number): number {
    return this.positions.has(position) ? this.positions.costs[position] : Infinity;
  }

  /** The nodes that have been met at `position`. */
  nodesAt(position: number): number[] {
    const nodes: number[] = [];
    for (let node = this.newestAt(position); node !== NONE; node = this.nextAfter(node))
      nodes.push(node);
    return nodes;
  }

  /** The node for getting to `position` with this heading, which it can for `cost`. */
  meet(position: number, heading: number, cost: number): number {
    let newest = this.newestAt(position);
    let node = newest;
    while (node !== NONE && this.headingOf(node) !== heading) node = this.nextAfter(node);
    if (node === NONE) {
      node = this.count++;
      if (3 * node === this.nodes.length) this.nodes = grown(this.nodes, 3 * roomFor(2 * node));
      this.nodes[3 * node + POSITION] = position;
      this.nodes[3 * node + HEADING] = heading;
      this.nodes[3 * node + NEXT_AT_POSITION] = newest;
      newest = node;
    }
    this.positions.record(position, Math.min(cost, this.leastCostAt(position)), newest);
    return node;
  }

  private newestAt(position: number): number {
    return this.positions.has(position) ? this.positions.parents[position] : NONE;
  }

  private nextAfter(node: number): number {
    return this.nodes[3 * node + NEXT_AT_POSITION];
  }
}
