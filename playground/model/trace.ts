import type { Point, Step, StepCell } from 'wendway';
import type { Settings } from './settings.js';
import { type Extent, indexOf, pointOf } from './terrain.js';

/** Stands for no listing, no cell and no step. It is above every real one. */
export const NEVER = 2 ** 31 - 1;

/**
 * The steps of `explain` in flat arrays, as a million of them are too many to keep as objects.
 * A listing is one entry of a cell in the open list. They are numbered from 1 in the order made.
 */
export interface TraceData extends Extent {
  readonly algorithm: Settings['algorithm'];
  readonly length: number;
  /** False if the search went on past the last step kept. */
  readonly isWhole: boolean;
  /** By cell: its first listing, or 0; and its H. */
  readonly firstListings: Int32Array;
  readonly estimates: Float64Array;
  /** By listing: its cell, its G, the steps that made and took it, and the cell's next listing. */
  readonly cells: Int32Array;
  readonly costs: Float64Array;
  readonly madeAt: Int32Array;
  readonly takenAt: Int32Array;
  readonly successors: Int32Array;
  /** By step, from 1: the listing it took, and the last one that it or an earlier step made. */
  readonly taken: Int32Array;
  readonly lastMade: Int32Array;
}

/** A cell as the search knows it after some step. */
export interface KnownCell extends StepCell {
  isOpen: boolean;
}

/** Scores this near are a tie, as they are for the search. */
function difference(one: number, other: number): number {
  return Math.abs(one - other) <= 1e-9 * Math.min(one, other) ? 0 : one - other;
}

/** A recorded search, which can be looked at after any step, from 0 to `length`, in any order. */
export class Trace {
  constructor(readonly data: TraceData) {}

  /** What a step did. The first is 1. */
  stepAt(step: number): Step {
    const { taken, lastMade, firstListings, cells } = this.data;
    const result: Step = { current: this.#describe(taken[step]), opened: [], improved: [] };
    for (let listing = lastMade[step - 1] + 1; listing <= lastMade[step]; listing++) {
      const isFirst = firstListings[cells[listing]] === listing;
      (isFirst ? result.opened : result.improved).push(this.#describe(listing));
    }
    return result;
  }

  /** The cells that a step improved, as they were before it. */
  replacedAt(step: number): StepCell[] {
    return this.stepAt(step).improved.map((cell) => this.cellAt(cell, step - 1)!);
  }

  /** What is known of a cell after a step, if the search has met it. */
  cellAt(point: Point, step: number): KnownCell | undefined {
    const { firstListings, successors, lastMade, takenAt } = this.data;
    let listing = firstListings[indexOf(this.data, point)];
    if (!listing || listing > lastMade[step]) return undefined;
    while (successors[listing] <= lastMade[step]) listing = successors[listing];
    return { ...this.#describe(listing), isOpen: takenAt[listing] > step };
  }

  /** The way from the start to the cell that a step took, by its parents. */
  trailAt(step: number): Point[] {
    const { taken, madeAt, cells } = this.data;
    const trail: Point[] = [];
    for (let link = step; link > 0; link = madeAt[taken[link]]) {
      trail.push(pointOf(this.data, cells[taken[link]]));
    }
    return trail.toReversed();
  }

  /** The size of the open list after a step, and its first `most` cells in the order of taking. */
  openListAt(step: number, most: number): { size: number; first: StepCell[] } {
    const { successors, takenAt } = this.data;
    const last = this.data.lastMade[step];
    const open: number[] = [];
    for (let listing = 1; listing <= last; listing++) {
      if (takenAt[listing] > step && successors[listing] > last) open.push(listing);
    }
    const first = open.toSorted((one, other) => this.#compare(one, other)).slice(0, most);
    return { size: open.length, first: first.map((listing) => this.#describe(listing)) };
  }

  #compare(one: number, other: number): number {
    const { algorithm, costs, takenAt } = this.data;
    if (algorithm === 'bfs') return one - other;
    if (algorithm === 'dfs') return other - one;
    return (
      difference(this.#rankOf(one), this.#rankOf(other)) ||
      difference(costs[other], costs[one]) ||
      // The search takes the newest, but a step does not say in which order it listed its cells.
      takenAt[one] - takenAt[other] ||
      other - one
    );
  }

  #rankOf(listing: number): number {
    const { algorithm, costs, cells, estimates } = this.data;
    return estimates[cells[listing]] + (algorithm === 'greedy' ? 0 : costs[listing]);
  }

  #describe(listing: number): StepCell {
    const { cells, costs, estimates, madeAt, taken } = this.data;
    const g = costs[listing];
    const h = estimates[cells[listing]];
    const parent = madeAt[listing] > 0 ? pointOf(this.data, cells[taken[madeAt[listing]]]) : null;
    return { ...pointOf(this.data, cells[listing]), g, h, f: g + h, parent };
  }
}
