import { allowing } from '../../../search/costs.js';
import { MinHeap } from '../../../search/min-heap.js';
import type { Sides } from '../hierarchy.js';

/** A node's arcs on one side while the graph is contracted: a head, a weight and a via for each. */
export type Row = number[];

/** How many numbers of a row make an arc. */
export const ARC = 3;

/** A search for witnesses gives up after expanding this many nodes in one go. */
const LARGEST_BATCH = 256;
/** How much of the way a search goes. Looking back from the target nearly always spans the rest. */
const RADIUS_SHARE = 0.8;

/**
 * Finds the shortcuts that removing a node calls for: one for each way through it that has no
 * witness, a path as cheap that avoids it. A missed witness costs space, never correctness.
 */
export class ShortcutFinder {
  /** Arcs looked at so far: a measure of time that is the same on every machine. */
  work = 0;
  private readonly sides: Sides<Row[]>;
  private readonly costs: Float64Array;
  private readonly open = new MinHeap();

  constructor(sides: Sides<Row[]>) {
    this.sides = sides;
    this.costs = new Float64Array(sides[0].length).fill(Infinity);
  }

  /**
   * Returns a tail, a head and a weight for each shortcut. For an estimate, only one in `stride` of
   * the arcs in is tried, and only witnesses of one or two arcs are found.
   */
  find(node: number, isEstimate: boolean, stride = 1): number[] {
    const { costs, open } = this;
    const [outward, inward] = this.sides;
    const arcsIn = inward[node];
    const arcsOut = outward[node];
    const shortcuts: number[] = [];
    for (let arcIn = ARC * ((stride - 1) >> 1); arcIn < arcsIn.length; arcIn += ARC * stride) {
      const tail = arcsIn[arcIn] | 0;
      const weightIn = arcsIn[arcIn + 1];
      const reached = [tail];
      // In a symmetric graph one shortcut serves both ways.
      const inDoubt: number[] = [];
      for (let arc = outward === inward ? arcIn + ARC : 0; arc < arcsOut.length; arc += ARC)
        inDoubt.push(arc);
      open.clear();
      open.push(tail, (costs[tail] = 0));
      // Dijkstra's search, which pauses ever less often to see what is still in doubt.
      let radius = inDoubt.length > 0 ? Infinity : 0;
      for (let batch = 1; batch <= LARGEST_BATCH && open.lowestKey < radius; batch *= 2) {
        for (let left = batch; left > 0 && open.lowestKey < radius; left--)
          this.expandNext(node, !isEstimate, reached);
        radius = RADIUS_SHARE * this.dropWitnessed(inDoubt, arcsOut, weightIn);
      }
      for (const arc of inDoubt) shortcuts.push(tail, arcsOut[arc], weightIn + arcsOut[arc + 1]);
      for (const other of reached) costs[other] = Infinity;
    }
    return shortcuts;
  }

  /** A step of Dijkstra's search. It opens what it reaches only if the search `goesOn`. */
  private expandNext(avoided: number, goesOn: boolean, reached: number[]): void {
    const { costs, open } = this;
    const cost = open.lowestKey;
    const node = open.pop();
    if (cost > costs[node]) return;
    const row = this.sides[0][node];
    this.work += row.length;
    for (let arc = 0; arc < row.length; arc += ARC) {
      const head = row[arc] | 0;
      const through = cost + row[arc + 1];
      if (through >= costs[head] || head === avoided) continue;
      if (costs[head] === Infinity) reached.push(head);
      costs[head] = through;
      if (goesOn) open.push(head, through);
    }
  }

  /** Drops the arcs out that have a witness, looking one arc back. Returns the dearest way left. */
  private dropWitnessed(inDoubt: number[], arcsOut: Row, weightIn: number): number {
    const { costs } = this;
    let dearest = 0;
    for (let index = inDoubt.length - 1; index >= 0; index--) {
      const target = arcsOut[inDoubt[index]] | 0;
      const limit = allowing(weightIn + arcsOut[inDoubt[index] + 1]);
      const row = this.sides[1][target];
      let least = costs[target];
      let arc = 0;
      for (; arc < row.length && least > limit; arc += ARC)
        least = costs[row[arc] | 0] + row[arc + 1];
      this.work += arc;
      if (least > limit) dearest = Math.max(dearest, limit);
      else {
        inDoubt[index] = inDoubt[inDoubt.length - 1];
        inDoubt.pop();
      }
    }
    return dearest;
  }
}
