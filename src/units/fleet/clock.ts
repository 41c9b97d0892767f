import { NONE } from './moves.js';

// Work is counted in positions expanded, and not timed, so that the same calls give the same moves.
/** Each tick earns this much for searches that can wait, and so much can be saved up. */
const EARNINGS = 1500;
const MOST_SAVED = 10_000;
/** A tick does up to this much for units that have no way on, and this much more for each unit. */
const LIMIT = 4000;
const LIMIT_PER_UNIT = 4;

/** What all parts of a fleet know of the time, and of the work that there is time for. */
export class Clock {
  /** The tick that is running, or else the last one. */
  tick = 0;
  /** Rises when the grid is edited, or a unit begins or ends a hold. Routes are then out of date. */
  version = 0;
  /** The last version that may have opened a way, or made one cheaper. */
  openedAt = 0;
  /** The last tick in which something happened that might let a blocked unit through. */
  changedAt = NONE;
  /** The work that may go on searches that can wait. All work is taken from it. */
  savings = MOST_SAVED;
  private left = 0;

  /** Whether this tick has done all the work that it may. */
  get isLate(): boolean {
    return this.left <= 0;
  }

  /** Begins the next tick, for so many units. */
  advance(unitCount: number): number {
    this.savings = Math.min(Math.max(this.savings, -MOST_SAVED) + EARNINGS, MOST_SAVED);
    this.left = LIMIT + LIMIT_PER_UNIT * unitCount;
    return ++this.tick;
  }

  /** Counts work that a unit needs in order to go on. */
  spend(work: number): void {
    this.left -= work;
    this.savings -= work;
  }

  noteVersion(mayOpen: boolean): void {
    this.version++;
    if (mayOpen) this.openedAt = this.version;
    this.noteChange();
  }

  noteChange(): void {
    this.changedAt = this.tick;
  }
}
