import { grown } from '../../../search/arrays.js';
import type { ViaArcs, Sides } from '../hierarchy.js';

/** The bytes that one arc takes: a head, a weight and a via. */
export const ARC_BYTES = 16;

/** Makes an item for each side, or one for both. */
export function makeSides<Item>(isSymmetric: boolean, make: (side: number) => Item): Sides<Item> {
  const outward = make(0);
  return [outward, isSymmetric ? outward : make(1)];
}

/** Arcs that are written one row after another. */
export class ArcWriter implements ViaArcs {
  readonly first: Int32Array;
  heads = new Int32Array(1);
  weights = new Float64Array(1);
  vias = new Int32Array(1);
  count = 0;

  constructor(rowCount: number) {
    this.first = new Int32Array(rowCount + 1);
  }

  add(head: number, weight: number, via: number): void {
    if (this.count === this.heads.length) {
      this.heads = grown(this.heads);
      this.weights = grown(this.weights);
      this.vias = grown(this.vias);
    }
    this.heads[this.count] = head;
    this.weights[this.count] = weight;
    this.vias[this.count++] = via;
  }

  /** Ends `row`: the arcs added since the row before are its own. */
  endRow(row: number): void {
    this.first[row + 1] = this.count;
  }

  /** The first `rowCount` rows, with no room to spare. */
  finish(rowCount: number): ViaArcs {
    const count = this.first[rowCount];
    return {
      first: this.first.slice(0, rowCount + 1),
      heads: this.heads.slice(0, count),
      weights: this.weights.slice(0, count),
      vias: this.vias.slice(0, count),
    };
  }
}
