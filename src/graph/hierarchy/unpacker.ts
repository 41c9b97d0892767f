import { grown } from '../../search/arrays.js';
import { type Contracted, DIRECT, type ViaArcs, arcTo, type Sides } from './hierarchy.js';

/** Turns steps between ranks, which may be shortcuts, into the original nodes that they pass. */
export class Unpacker {
  /** The nodes so far, by their original numbers. There is always room for one more. */
  path = new Int32Array(64);
  length = 0;
  /** As in a `Hierarchy`. */
  runs: Int32Array;
  private readonly upward: Sides<ViaArcs>;
  private readonly nodeAt: Int32Array;

  constructor({ upward, nodeAt }: Contracted, runs: Int32Array) {
    this.upward = upward;
    this.nodeAt = nodeAt;
    this.runs = runs;
  }

  /** Adds the node of a rank. */
  add(rank: number): void {
    this.path[this.length++] = this.nodeAt[rank];
  }

  /** Adds the nodes of the arc between two ranks, except the first. Side 1 goes against the arcs. */
  step(side: number, from: number, to: number, via: number): void {
    if (via > DIRECT) {
      // A shortcut passes through a rank below both its ends, which holds both its halves.
      const down = this.upward[1 - side];
      const up = this.upward[side];
      this.step(side, from, via, down.vias[arcTo(down, via, from)]);
      this.step(side, via, to, up.vias[arcTo(up, via, to)]);
      return;
    }
    const isUp = from > to;
    const { runs } = this;
    const count = runs[~via];
    const end = this.length + count;
    if (end + 2 > this.path.length) this.path = grown(this.path, 2 * end);
    const { path } = this;
    const stride = isUp ? 1 : -1;
    let source = ~via + (isUp ? 1 : count);
    for (let index = this.length; index < end; index++, source += stride)
      path[index] = runs[source];
    this.length = end;
    this.add(to);
  }
}
