import type { Edge } from '../../graph/graph.js';
import type { NodeName } from '../../graph/node-names.js';

/** Small enough for a contest's thousands of cases, and large enough to take no time. */
const EDGES_PER_BLOCK = 4096;

/** The edges of a file between numbered nodes, kept as plain numbers, since there may be millions. */
export class Edges implements Iterable<Edge> {
  length = 0;
  /** The node that each number stands for, unless it is itself the node. */
  nodes: readonly NodeName[] | undefined = undefined;
  private readonly blocks: number[][] = [];

  add(from: number, to: number, weight: number): void {
    if (this.length++ % EDGES_PER_BLOCK === 0) this.blocks.push([]);
    this.blocks[this.blocks.length - 1].push(from, to, weight);
  }

  *[Symbol.iterator](): Iterator<Edge> {
    const { nodes } = this;
    for (const block of this.blocks) {
      for (let at = 0; at < block.length; at += 3) {
        const [from, to] = [block[at], block[at + 1]];
        yield nodes ? [nodes[from], nodes[to], block[at + 2]] : [from, to, block[at + 2]];
      }
    }
  }
}
