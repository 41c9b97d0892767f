import { forEachArc } from '../arcs.js';
import type { Network } from '../network.js';
import type { Portal } from './bounds.js';

/** An arc that weighs less than it did when an index was built. */
export interface DecreasedArc extends Portal {
  readonly arc: number;
  /** What the cheapest way from its tail to its head used to cost. `NaN` until that is needed. */
  oldCost: number;
}

/** How a graph's weights differ from those that an index was built on, however they came to. */
export class Changes {
  /** How many arcs differ. */
  count = 0;
  /** A mark for each arc that differs, and a count of them for each tail. Empty before any edit. */
  private isChanged = new Uint8Array(0);
  private countAt = new Int32Array(0);
  private readonly decreasedByArc = new Map<number, DecreasedArc>();
  private decreasedInOrder: DecreasedArc[] | undefined = [];

  /** `version` is one at which the graph had the `indexed` weights, or `-Infinity`. */
  constructor(
    private readonly network: Network,
    private readonly indexed: Float64Array,
    private version: number,
  ) {}

  get decreasedCount(): number {
    return this.decreasedByArc.size;
  }

  /** In the order of the arcs, not of the edits, so that equal graphs give equal routes. */
  get decreased(): readonly DecreasedArc[] {
    return (this.decreasedInOrder ??= [...this.decreasedByArc.values()].toSorted(
      (one, other) => one.arc - other.arc,
    ));
  }

  /** Takes in the edits made since the last call. */
  catchUp(): void {
    const { forward, nodeCount, version } = this.network;
    if (version === this.version) return;
    if (this.isChanged.length === 0) {
      this.isChanged = new Uint8Array(forward.heads.length);
      this.countAt = new Int32Array(nodeCount);
    }
    const edits = this.network.editsSince(this.version);
    if (edits) for (const { tail, arc } of edits) this.compare(tail, arc);
    else forEachArc(forward, (tail, arc) => this.compare(tail, arc));
    this.version = version;
  }

  /** Whether the step from `tail` to `head` no longer costs what the index has for it. */
  affects(tail: number, head: number): boolean {
    if (this.count === 0 || this.countAt[tail] === 0) return false;
    const finder = this.network.forwardFinder;
    return finder.lightest(tail, head) !== finder.lightest(tail, head, this.indexed);
  }

  private compare(tail: number, arc: number): void {
    const { heads, weights } = this.network.forward;
    const weight = weights[arc];
    const isChanged = +(weight !== this.indexed[arc]);
    if (!isChanged && !this.isChanged[arc]) return;
    this.count += isChanged - this.isChanged[arc];
    this.countAt[tail] += isChanged - this.isChanged[arc];
    this.isChanged[arc] = isChanged;
    if (weight < this.indexed[arc])
      this.decreasedByArc.set(arc, { tail, head: heads[arc], weight, arc, oldCost: NaN });
    else if (!this.decreasedByArc.delete(arc)) return;
    this.decreasedInOrder = undefined;
  }
}
