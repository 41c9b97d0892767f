import type { Edge } from '../../graph/graph.js';
import type { NodeName } from '../../graph/node-names.js';

/** Edges are kept in blocks, so that making room for more copies none. */
const EDGES_PER_BLOCK = 256;

/** The edges of a file between numbered nodes, kept as plain numbers, since there may be millions. */
export class Edges implements Iterable<Edge> {
  length = 0;
  /** The node that each number stands for, unless it is itself the node. */
  nodes: readonly NodeName[] | undefined = undefined;
  private readonly blocks: Float64Array[] = [];

  add(from: number, to: number, weight: number): void {
    const at = 3 * (this.length++ % EDGES_PER_BLOCK);
    if (at === 0) this.blocks.push(new Float64Array(3 * EDGES_PER_BLOCK));
    const block = this.blocks[this.blocks.length - 1];
    block[at] = from;
    block[at + 1] = to;
    block[at + 2] = weight;
  }

  *[Symbol.iterator](): Iterator<Edge> {
    const { nodes } = this;
    for (let edge = 0; edge < this.length; edge++) {
      const block = this.blocks[Math.floor(edge / EDGES_PER_BLOCK)];
      const at = 3 * (edge % EDGES_PER_BLOCK);
      const [from, to] = [block[at], block[at + 1]];
      yield nodes ? [nodes[from], nodes[to], block[at + 2]] : [from, to, block[at + 2]];
    }
  }
}
