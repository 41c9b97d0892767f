import { grown } from './arrays.js';
import { dwarfedOf, sumWithout } from './costs.js';

/** The steps out of one node, as a search space lists them. Each array has an item for each step. */
export class Successors {
  count = 0;
  /** The node that it leads to. */
  ends: Int32Array = new Int32Array(8);
  /** The two parts of its cost. See `BestFirstSearch`. */
  costs: Float64Array = new Float64Array(8);
  fineCosts: Float64Array = new Float64Array(8);
  /** For the space's own use. */
  labels: Int32Array = new Int32Array(8);

  /** Adds a step whose cost is finite, and 0 or more. */
  add(end: number, cost: number, label: number): void {
    const step = this.count++;
    if (step === this.ends.length) this.grow();
    this.ends[step] = end;
    this.costs[step] = cost;
    this.fineCosts[step] = 0;
    this.labels[step] = label;
  }

  /**
   * Adds a second term to the cost of a step. The lesser still counts where the other dwarfs it, so
   * an amount far too small to show in any cost breaks ties.
   */
  surcharge(step: number, amount: number): void {
    const cost = this.costs[step];
    const dwarfed = (this.fineCosts[step] = dwarfedOf(cost, amount));
    this.costs[step] = sumWithout(dwarfed, cost, amount);
  }

  private grow(): void {
    this.ends = grown(this.ends);
    this.costs = grown(this.costs);
    this.fineCosts = grown(this.fineCosts);
    this.labels = grown(this.labels);
  }
}
