import type { Network } from '../network.js';
import { Planner, type Prepared } from './planner.js';

/**
 * A router's index, and the planners that are not at work. One is enough unless a callback starts
 * another query.
 */
export class PlannerPool {
  prepared: Prepared | undefined = undefined;
  private readonly idle: Planner[] = [];

  constructor(private readonly network: Network) {
    // Vue leaves a sealed object unwrapped, so queries keep their speed and wake no watcher.
    Object.seal(this);
  }

  /** Lends a planner for as long as `ask` runs. */
  lend<Answer>(ask: (planner: Planner) => Answer): Answer {
    const planner = this.idle.pop() ?? new Planner(this.network);
    try {
      planner.use(this.prepared);
      return ask(planner);
    } finally {
      this.idle.push(planner);
    }
  }
}
