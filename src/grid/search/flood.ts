import { CellMap } from '../map/cell-map.js';
import { lowestBit } from '../map/directions.js';
import type { Budget, Pausable } from '../query/budget.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';

/** The clock is read after this many positions. */
const STRIDE = 256;

/** A breadth-first flood over the steps of a query, or against them. It goes as far as it is told. */
export class Flood {
  /** What it has reached. */
  readonly positions: CellMap;
  private spreadCount = 0;

  /** The seeds must be open. */
  constructor(
    private readonly policy: ExpansionPolicy,
    seeds: readonly number[],
    private readonly isBackward: boolean,
  ) {
    this.positions = CellMap.of(seeds);
  }

  /** Whether it has reached all that it can. */
  get isDry(): boolean {
    return this.spreadCount === this.positions.cells.length;
  }

  /** Spreads from up to `count` more positions. */
  spread(count: number): void {
    const { policy, positions, isBackward } = this;
    const { movement } = policy;
    const reach = (position: number, next: number, cost: number): void => {
      if (positions.has(next)) return;
      const [from, to] = isBackward ? [next, position] : [position, next];
      if (cost + policy.extra(from, to) < Infinity) positions.add(next);
    };
    for (let left = count; left > 0 && !this.isDry; left--) {
      const position = positions.cells[this.spreadCount++];
      let directions = isBackward ? policy.into(position) : policy.from(position);
      for (; directions !== 0; directions &= directions - 1) {
        reach(position, movement.after(position, lowestBit(directions)), 0);
      }
      if (!movement.hasLinks) continue;
      for (const [end, cost] of policy.linksAt(position, isBackward)) {
        if (policy.isOpen(end)) reach(position, end, cost);
      }
    }
  }

  /** Spreads until `count` positions have in all, and says whether it ran dry before that. */
  *driesWithin(count: number, budget: Budget): Pausable<boolean> {
    while (this.spreadCount < count && !this.isDry) {
      this.spread(Math.min(STRIDE, count - this.spreadCount));
      if (budget.isLate) yield;
    }
    return this.isDry;
  }
}
