import { ExactSum } from '../search/costs.js';
import { show, WendwayError } from '../search/errors.js';
import { ArcFinder } from './arc-finder.js';
import { type Arcs, reversed } from './arcs.js';
import type { NodeName, NodeNames } from './node-names.js';

/** How many of the latest edits are kept for routers to catch up from. */
const EDITS_KEPT = 2048;

/** A change to the weight of one of the forward arcs. */
export interface Edit {
  readonly tail: number;
  readonly arc: number;
}

/** What a `Graph` holds, as the searches see it: numbered nodes and flat arrays. */
export class Network<Node extends NodeName = NodeName> {
  readonly names: NodeNames<Node>;
  readonly isDirected: boolean;
  /** An undirected edge is here as two arcs. */
  readonly forward: Arcs;
  readonly forwardFinder: ArcFinder;
  /** x and y of each node in turn. */
  readonly positions: Float64Array | undefined;
  /** How many edits there have been. */
  version = 0;
  /** No weight but 0 has ever been smaller in size than this. */
  finestWeight = Infinity;
  private negativeCount = 0;
  private reverse: { arcs: Arcs; finder: ArcFinder } | undefined;
  /** The latest edits, in a ring. */
  private readonly edits: Edit[] = [];

  constructor(names: NodeNames<Node>, isDirected: boolean, arcs: Arcs, positions?: Float64Array) {
    this.names = names;
    this.isDirected = isDirected;
    this.forward = arcs;
    this.forwardFinder = new ArcFinder(arcs);
    this.positions = positions;
    this.reverse = isDirected ? undefined : { arcs, finder: this.forwardFinder };
    for (let arc = 0; arc < arcs.weights.length; arc++) this.note(arcs.weights[arc]);
    // Vue leaves a sealed object unwrapped, so the searches keep their speed.
    Object.seal(this);
  }

  get nodeCount(): number {
    return this.names.list.length;
  }

  get hasNegativeArc(): boolean {
    return this.negativeCount > 0;
  }

  /** The arcs that enter each node. */
  get backward(): Arcs {
    return this.reversed().arcs;
  }

  get backwardFinder(): ArcFinder {
    return this.reversed().finder;
  }

  /** Throws, naming a negative edge, if there is one. `user` is what cannot cope with it. */
  requireNoNegativeArc(user: string): void {
    if (!this.hasNegativeArc) return;
    const { first, heads, weights } = this.forward;
    const arc = weights.findIndex((weight) => weight < 0);
    const tail = first.findLastIndex((start) => start <= arc);
    const [from, to] = this.names.namesOf([tail, heads[arc]]).map(show);
    throw new WendwayError(
      `${user} cannot handle a negative edge, and the one from ${from} to ${to} weighs ` +
        `${weights[arc]}; use the algorithm 'auto' or 'bellman-ford'`,
    );
  }

  /** The weight of the lightest arc between each node of `path` and the next. */
  stepsOf(path: ArrayLike<number>): number[] {
    const steps: number[] = [];
    for (let step = 1; step < path.length; step++) {
      steps.push(this.forwardFinder.lightest(path[step - 1], path[step]));
    }
    return steps;
  }

  /** The sum of those weights. */
  costOf(path: ArrayLike<number>): number {
    const sum = new ExactSum();
    for (const step of this.stepsOf(path)) sum.add(step);
    return sum.total;
  }

  /** Gives `weight` to every edge from `tail` to `head`. False if there is none. */
  setWeight(tail: number, head: number, weight: number): boolean {
    if (!this.reweigh(tail, head, weight)) return false;
    if (!this.isDirected) this.reweigh(head, tail, weight);
    else if (this.reverse) {
      const { arcs, finder } = this.reverse;
      for (const arc of finder.between(head, tail)) arcs.weights[arc] = weight;
    }
    return true;
  }

  /** The edits since `version`, or `undefined` if there were too many to recall. */
  editsSince(version: number): Edit[] | undefined {
    const length = this.version - version;
    if (length > EDITS_KEPT) return undefined;
    return Array.from({ length }, (_, index) => this.edits[(version + index) % EDITS_KEPT]);
  }

  private reweigh(tail: number, head: number, weight: number): boolean {
    const { weights } = this.forward;
    const arcs = this.forwardFinder.between(tail, head);
    for (const arc of arcs) {
      if (weights[arc] === weight) continue;
      if (weights[arc] < 0) this.negativeCount--;
      weights[arc] = weight;
      this.note(weight);
      this.edits[this.version++ % EDITS_KEPT] = { tail, arc };
    }
    return arcs.length > 0;
  }

  private note(weight: number): void {
    if (weight < 0) this.negativeCount++;
    if (weight !== 0 && Math.abs(weight) < this.finestWeight) this.finestWeight = Math.abs(weight);
  }

  private reversed(): { arcs: Arcs; finder: ArcFinder } {
    if (this.reverse) return this.reverse;
    const arcs = reversed(this.forward);
    return (this.reverse = { arcs, finder: new ArcFinder(arcs) });
  }
}
