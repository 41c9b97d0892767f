import { WendwayError } from '../../search/errors.js';
import { aNumber, check } from '../../search/options.js';
import type { PathResult } from '../../search/result.js';
import type { Point } from '../map/lattice.js';
import { contextOf, type Pathfinder } from '../pathfinder.js';
import { type FindPathOptions, type Goal, readQuery } from '../query/query.js';
import { Job } from './job.js';

const STEP_COUNT = aNumber('a number, 1 or more', (value) => value >= 1);

/**
 * The search of `finder.findPath(from, to, options)`, run a slice at a time. Its result is right
 * for the grid as it is when the search ends. It holds memory only between its first step and its
 * end. It never reads a clock, so it takes the same number of steps on every machine.
 *
 * @example
 * const search = new SlicedSearch(finder, from, to);
 * const result = search.step(200); // once a tick, until it is not undefined
 */
export class SlicedSearch<P extends Point = Point> {
  /** The result, once there is one. */
  result: PathResult<P> | undefined = undefined;
  private job: Job | undefined;

  constructor(
    finder: Pathfinder<P>,
    from: NoInfer<P>,
    to: Goal<NoInfer<P>>,
    options?: FindPathOptions<NoInfer<P>>,
  ) {
    const context = contextOf(finder);
    this.job = new Job(context, readQuery(context.movement.board, from, to, options));
  }

  /** Expands up to `count` more nodes. Returns the result once there is one. */
  step(count: number): PathResult<P> | undefined {
    check('The count of a step', count, STEP_COUNT);
    if (!this.job) throw new WendwayError('This search was cancelled');
    return (this.result ??= this.job.advance(Math.floor(count)) as PathResult<P>);
  }

  /** Ends the search and frees its memory. Stepping it after that is an error. */
  cancel(): void {
    this.job?.rewind();
    this.job = undefined;
  }
}
