import type { ArcFinder } from '../arc-finder.js';
import type { Arcs } from '../arcs.js';
import type { Chains } from './chains.js';

/** The junctions, joined by whole chains, as seen in one direction. */
export class Streets implements Arcs {
  readonly first: Int32Array;
  readonly heads: Int32Array;
  readonly weights: Float64Array;

  /** Makes room for a street for each of a junction's `arcs`, in order. `weighAll` fills them in. */
  constructor(
    readonly arcs: Arcs,
    private readonly finder: ArcFinder,
    private readonly chains: Chains,
  ) {
    const { junctions } = chains;
    const first = new Int32Array(junctions.length + 1);
    junctions.forEach((node, junction) => {
      first[junction + 1] = first[junction] + arcs.first[node + 1] - arcs.first[node];
    });
    this.first = first;
    this.heads = new Int32Array(first[junctions.length]);
    this.weights = new Float64Array(first[junctions.length]);
  }

  /** The first node along a street of `junction`. */
  firstNodeOf(junction: number, street: number): number {
    const { first, heads } = this.arcs;
    return heads[first[this.chains.junctions[junction]] + street - this.first[junction]];
  }

  /** Finds where every street ends, and what it costs now. */
  weighAll(): void {
    const { first } = this.arcs;
    for (const node of this.chains.junctions) {
      for (let arc = first[node]; arc < first[node + 1]; arc++) this.weigh(node, arc);
    }
  }

  /** Does so for the streets that lead from `node` straight on to its neighbour `next`. */
  weighThrough(node: number, next: number): void {
    const arcs = this.firstArcsOf(node, next);
    const origin = this.chains.end;
    for (const arc of arcs) this.weigh(origin, arc);
  }

  /** Makes those streets dearer, until they are weighed again. */
  penalise(node: number, next: number, amount: number): void {
    for (const arc of this.firstArcsOf(node, next))
      this.weights[this.streetOf(this.chains.end, arc)] += amount;
  }

  /** The arcs by which those streets leave their junction, which is then the chains' `end`. */
  private firstArcsOf(node: number, next: number): number[] {
    const { chains } = this;
    if (node === next) return [];
    chains.follow(this.arcs, next, node);
    return this.finder.between(chains.end, chains.beforeEnd);
  }

  private streetOf(origin: number, arc: number): number {
    return this.first[this.chains.junctionOf[origin]] + arc - this.arcs.first[origin];
  }

  private weigh(origin: number, arc: number): void {
    const { arcs, chains } = this;
    const street = this.streetOf(origin, arc);
    const head = arcs.heads[arc];
    // No route takes a loop, so an edit to one need not be followed.
    const weight = head === origin ? Infinity : arcs.weights[arc];
    this.weights[street] = weight + chains.follow(arcs, origin, head);
    this.heads[street] = chains.junctionOf[chains.end];
  }
}
