import type { PathResult } from '../../search/result.js';
import { CellMap } from '../map/cell-map.js';
import type { Point } from '../map/lattice.js';
import { resultInSlices } from '../planner/answer.js';
import type { SearchContext } from '../planner/context.js';
import { plan } from '../planner/plan.js';
import { Budget, isPausable, OUTDATED, type Pausable } from '../query/budget.js';
import type { Query } from '../query/query.js';
import type { FrameClock } from './frame-clock.js';

/**
 * A job that might otherwise never end does so in one slice: once it has started over this often, or
 * taking in edits has left it no time in this many frames in a row.
 */
const MOST_SETBACKS = 32;

/**
 * A query that is answered a slice at a time, while the grid may be edited in between. One rule keeps
 * it right: a paused search opens again what an edit has touched, and each other stage goes on unaware
 * and checks its result at its end. Work that either finds outdated starts over.
 */
export class Job {
  /** How far the start is from the first goal, in a straight line. */
  readonly distance: number;
  private readonly context: SearchContext;
  private readonly query: Query;
  private readonly budget = new Budget();
  private work: Pausable<PathResult<Point> | undefined> | undefined = undefined;
  /** The positions that edits have changed since the work began. */
  private edited: CellMap | undefined = undefined;
  /** The version of the context's changes that the work has heard of. */
  private version = 0;
  private restarts = 0;
  private stalls = 0;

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

  /** Expands up to `expansions` nodes, but pauses soon once `clock` is late. Gives any result. */
  advance(expansions: number, clock?: FrameClock): PathResult<Point> | undefined {
    const { context, budget } = this;
    const isStarved = Math.max(this.restarts, this.stalls) >= MOST_SETBACKS;
    budget.expansions = isStarved ? Infinity : expansions;
    budget.clock = isStarved ? undefined : clock;
    const { movement } = context;
    if (!context.update(budget, false)) {
      // The whole map was read again, and is already outdated.
      if (context.movement !== movement) this.restart();
      return undefined;
    }
    if (this.work && context.changes.version !== this.version) {
      if (!this.takeInEdits()) this.restart();
      this.stalls = budget.isLate ? this.stalls + 1 : 0;
    }
    this.version = context.changes.version;
    for (;;) {
      const work = this.work ?? this.begin();
      // If a callback throws, the half-made step is dropped with the work.
      this.work = undefined;
      const step = work.next();
      if (step.done) return step.value;
      this.work = work;
      if (step.value !== OUTDATED) return undefined;
      this.restart();
    }
  }

  /** Frees the work's memory. The next slice starts over. */
  rewind(): void {
    this.work?.return(undefined);
    this.work = undefined;
  }

  private *begin(): Pausable<PathResult<Point>> {
    const { budget } = this;
    this.edited = budget.paused = undefined;
    budget.edited = [];
    budget.isRetry = this.restarts > 0;
    const work = plan(this.context, this.query, budget);
    return yield* resultInSlices(isPausable(work) ? yield* work : work, budget);
  }

  private restart(): void {
    this.rewind();
    this.restarts++;
  }

  /** Returns false if the work cannot go on. */
  private takeInEdits(): boolean {
    const { context, query, budget } = this;
    const positions = context.changes.since(this.version);
    if (positions === undefined) return false;
    const edited = (this.edited ??= new CellMap());
    for (const position of positions) edited.add(position);
    budget.edited = edited.cells;
    // The check at the end would find this too, but only after searching the whole region.
    const [goal] = query.goals;
    const isLost =
      query.goals.length === 1 && positions.includes(goal) && !context.movement.isOpen(goal);
    return !isLost && (budget.paused?.repair(positions) ?? true);
  }
}
