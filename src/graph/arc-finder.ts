import type { Arcs } from './arcs.js';

/** A row with more arcs than this is searched by halving. */
const LONGEST_SCAN = 32;

/** Finds the arcs between two nodes, quickly even at a hub. */
export class ArcFinder {
  /** The arcs of each hub that has been asked about, in order of their heads. */
  private readonly sortedRows = new Map<number, Int32Array>();

  constructor(private readonly arcs: Arcs) {}

  /** Every arc from `tail` to `head`, in order. */
  between(tail: number, head: number): number[] {
    const { first, heads } = this.arcs;
    const arcs: number[] = [];
    if (first[tail + 1] - first[tail] <= LONGEST_SCAN) {
      for (let arc = first[tail]; arc < first[tail + 1]; arc++) {
        if (heads[arc] === head) arcs.push(arc);
      }
      return arcs;
    }
    const row = this.sortedRow(tail);
    let low = 0;
    for (let high = row.length; low < high;) {
      const middle = (low + high) >> 1;
      if (heads[row[middle]] < head) low = middle + 1;
      else high = middle;
    }
    for (; low < row.length && heads[row[low]] === head; low++) arcs.push(row[low]);
    return arcs;
  }

  /** The least of `weights` among the arcs from `tail` to `head`, or `Infinity` if there is none. */
  lightest(tail: number, head: number, weights: Float64Array = this.arcs.weights): number {
    return this.between(tail, head).reduce((least, arc) => Math.min(least, weights[arc]), Infinity);
  }

  private sortedRow(tail: number): Int32Array {
    const { first, heads } = this.arcs;
    let row = this.sortedRows.get(tail);
    if (!row) {
      row = new Int32Array(first[tail + 1] - first[tail]).map((_, place) => first[tail] + place);
      row.sort((one, other) => heads[one] - heads[other]);
      this.sortedRows.set(tail, row);
    }
    return row;
  }
}
