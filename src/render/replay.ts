import type { Step, StepCell } from '../index.js';
import { gapBetween } from '../search/costs.js';
import type { Cell } from './geometry.js';

/** A cell that a search has met, with its latest F, G, H and parent. */
export interface ReplayCell extends StepCell, Cell {
  /** `'current'` is the closed cell that the latest step took. */
  state: 'open' | 'closed' | 'current';
}

/** One listing of a cell. Undoing it uncovers the one before. */
interface Listing {
  cell: StepCell & Cell;
  isOpen: boolean;
  order: number;
  previous: Listing | undefined;
}

/** Keys that are small integers are several times faster, and most grids are narrower than this. */
const KEY_STRIDE = 2 ** 14;

function keyOf({ x, y, z }: Cell): number | string {
  return x >= 0 && x < KEY_STRIDE && !z ? y * KEY_STRIDE + x : `${x},${y},${z ?? 0}`;
}

/**
 * Follows the steps of `explain`, forwards and back, and knows which cells are open and closed.
 *
 * @example
 * const search = new Replay();
 * for (const step of finder.explain(start, goal)) search.apply(step);
 * search.undo();
 * search.openList(); // the cells that were open before the last step
 */
export class Replay {
  private readonly steps: Step[] = [];
  private readonly listings = new Map<number | string, Listing>();
  private listingsMade = 0;

  /** How many steps have been applied. */
  get length(): number {
    return this.steps.length;
  }

  /** The latest step, if any. */
  get step(): Step | undefined {
    return this.steps.at(-1);
  }

  /** The cells that the latest step improved, as they were before it. */
  get replaced(): StepCell[] {
    const improved = this.step?.improved ?? [];
    return improved.flatMap((cell) => this.listings.get(keyOf(cell))?.previous?.cell ?? []);
  }

  /** Moves on by `step`, which must be the search's next. */
  apply(step: Step): void {
    this.list(step.current, false);
    for (const cell of [...step.opened, ...step.improved]) this.list(cell, true);
    this.steps.push(step);
  }

  /** Takes back the latest step and returns it, to be applied again later. */
  undo(): Step | undefined {
    const step = this.steps.pop();
    for (const cell of step ? [...step.improved, ...step.opened, step.current] : []) {
      const previous = this.listings.get(keyOf(cell))?.previous;
      if (previous) this.listings.set(keyOf(cell), previous);
      else this.listings.delete(keyOf(cell));
    }
    return step;
  }

  /** What the search knows of a cell, or `undefined` if it has not met it. */
  cellAt(point: Cell): ReplayCell | undefined {
    const listing = this.listings.get(keyOf(point));
    return listing && this.describe(listing);
  }

  /** Every cell that the search has met. */
  cells(): ReplayCell[] {
    return Array.from(this.listings.values(), (listing) => this.describe(listing));
  }

  /** The open cells in A*'s order: the lowest F, then the larger G, then the latest listed. */
  openList(): ReplayCell[] {
    return [...this.listings.values()]
      .filter((listing) => listing.isOpen)
      .toSorted(
        (a, b) =>
          gapBetween(a.cell.f, b.cell.f) || gapBetween(b.cell.g, a.cell.g) || b.order - a.order,
      )
      .map((listing) => this.describe(listing));
  }

  private list(cell: StepCell, isOpen: boolean): void {
    const previous = this.listings.get(keyOf(cell));
    this.listings.set(keyOf(cell), { cell, isOpen, order: this.listingsMade++, previous });
  }

  private describe({ cell, isOpen }: Listing): ReplayCell {
    const state = isOpen ? 'open' : cell === this.step?.current ? 'current' : 'closed';
    // A spread would take most of the time of drawing a large search.
    const { x, y, z, g, h, f, parent } = cell;
    return z === undefined ? { x, y, g, h, f, parent, state } : { x, y, z, g, h, f, parent, state };
  }
}
