/** Work that yields when its budget is spent, and goes on when it is resumed. */
export type Pausable<Result> = Generator<unknown, Result>;

/** What work yields when it finds that edits have outdated it. It must not be resumed. */
export const OUTDATED: symbol = /* @__PURE__ */ Symbol();

/** How much a query may do before it pauses, and what has happened in its pauses. */
export class Budget {
  /** How many more nodes may be expanded. */
  expansions = Infinity;
  /** Once it is late, all work pauses soon. */
  clock: { readonly isLate: boolean } | undefined = undefined;
  /** Whether edits have made the query start over, so that it should go a way that bears them. */
  isRetry = false;
  /** The positions that edits have changed since the query began. */
  edited: readonly number[] = [];
  /** The search that has paused, if one has. See `Search.repair`. */
  paused: { repair(positions: readonly number[]): boolean } | undefined = undefined;

  get isLate(): boolean {
    return this.clock?.isLate === true;
  }
}

/** The budget of a query that blocks. */
export const UNLIMITED: Budget = /* @__PURE__ */ new Budget();

/** Whether there is work left to do, rather than its result. */
export function isPausable<Result>(work: Result | Pausable<Result>): work is Pausable<Result> {
  return (work as Pausable<Result>).next !== undefined;
}

/** Runs any work to its end, through its pauses. */
export function runToEnd<Result>(work: Result | Pausable<Result>): Result {
  if (!isPausable(work)) return work;
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
