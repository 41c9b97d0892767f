/** Takes in a position that an edit has changed, or returns false if the work must start over. */
export type Watcher = (position: number) => boolean;

/** Work that yields when its budget is spent, and goes on when it is resumed. */
export type Pausable<Result> = Generator<unknown, Result>;

/** How much a query may do before it pauses, and what must be told of edits made meanwhile. */
export class Budget {
  /** How many more nodes may be expanded. */
  expansions = Infinity;
  /** The time, by `performance.now`, past which tables wait to be built. */
  deadline = Infinity;
  /** `undefined` for a query that never pauses. */
  watchers: Set<Watcher> | undefined = undefined;
  /** Whether edits have made the query start over so often that it should take them in instead. */
  mustAbsorb = false;

  /** Set by work that has found itself outdated by an edit. It must not be resumed. */
  isOutdated = false;

  /** Tells `watcher` of each edit during a pause, until the function that this returns is called. */
  watch(watcher: Watcher): () => void {
    this.watchers?.add(watcher);
    return () => this.watchers?.delete(watcher);
  }

  get isLate(): boolean {
    return this.deadline < Infinity && performance.now() > this.deadline;
  }
}

/** The budget of a query that blocks. */
export const UNLIMITED: Budget = /* @__PURE__ */ new Budget();

/** Runs work to its end, through any pauses. */
export function runToEnd<Result>(work: Pausable<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
