import { NONE } from './moves.js';

/** What all parts of a fleet know of the time. */
export class Clock {
  /** The tick that is running, or else the last one. */
  tick = 0;
  /** Rises when the grid is edited, or a unit begins or ends a hold. Routes are then out of date. */
  version = 0;
  /** The last tick in which something happened that might let a blocked unit through. */
  changedAt = NONE;

  noteChange(): void {
    this.changedAt = this.tick;
  }
}
