import type { PathResult } from '../../search/result.js';
import type { Point } from '../map/lattice.js';
import type { SearchContext } from '../planner/context.js';
import { type Answer, resultOf } from '../planner/answer.js';
import { plan } from '../planner/plan.js';
import { Budget, type Pausable } from '../query/budget.js';
import type { Query } from '../query/query.js';

/** After this many restarts, a job goes cell by cell, which is slower but can take in edits. */
const PATIENCE = 2;
/** Past this many, each restart doubles its slices. Otherwise edits could keep it from ever ending. */
const MOST_RESTARTS = 32;

/** A query that is answered a slice at a time, while the grid may be edited in between. */
export class Job {
  /** How far the start is from the first goal, in a straight line. */
  readonly distance: number;
  private readonly context: SearchContext;
  private readonly query: Query;
  private readonly budget = new Budget();
  private work: Pausable<Answer | undefined> | undefined = undefined;
  /** The version of the context's changes that the work has heard of. */
  private version = 0;
  private restarts = 0;

  constructor(context: SearchContext, query: Query) {
    const { lattice } = context.movement;
    this.context = context;
    this.query = query;
    this.distance = lattice.measure(query.start, query.goals[0] ?? query.start, lattice.beeline);
    // Vue and its like leave an object that cannot be extended, and all that it holds, unwrapped.
    Object.preventExtensions(this);
  }

  /** How many of the last slice's expansions were not used. */
  get unspent(): number {
    return this.budget.expansions;
  }

  /** Expands up to `expansions` nodes, but pauses soon after `deadline`, unless it is starved. Gives any result. */
  advance(expansions: number, deadline: number): PathResult<Point> | undefined {
    const { context, budget } = this;
    const overdue = Math.max(this.restarts - MOST_RESTARTS, 0);
    budget.expansions = expansions * 2 ** overdue;
    budget.deadline = overdue > 0 ? Infinity : deadline;
    const { movement } = context;
    if (!context.update(budget, false)) {
      // The whole map was read again, and is already outdated.
      if (context.movement !== movement) this.restart();
      return undefined;
    }
    if (this.work && !this.absorbEdits()) this.restart();
    this.version = context.changes.version;
    for (;;) {
      const work = this.work ?? this.begin();
      // If a callback throws, the half-made step is dropped with the work.
      this.work = undefined;
      const step = work.next();
      if (step.done) return resultOf(step.value!);
      this.work = work;
      if (!budget.isOutdated) return undefined;
      this.restart();
    }
  }

  /** Frees the work's memory. The next slice starts over. */
  rewind(): void {
    this.work?.return(undefined);
    this.work = undefined;
  }

  private begin(): Pausable<Answer> {
    const { budget } = this;
    budget.watchers = new Set();
    budget.isOutdated = false;
    budget.mustAbsorb = this.restarts >= PATIENCE;
    return plan(this.context, this.query, budget);
  }

  private restart(): void {
    this.rewind();
    this.restarts++;
  }

  private absorbEdits(): boolean {
    const { changes } = this.context;
    if (changes.version === this.version) return true;
    const watchers = [...this.budget.watchers!];
    const isTakenIn = (position: number): boolean => watchers.every((watcher) => watcher(position));
    return changes.since(this.version)?.every(isTakenIn) ?? false;
  }
}
