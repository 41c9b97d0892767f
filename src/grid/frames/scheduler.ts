import { refuse } from '../../search/errors.js';
import { MinHeap } from '../../search/min-heap.js';
import { aNumber, check, checkOptions, type Rule } from '../../search/options.js';
import type { PathResult } from '../../search/result.js';
import type { Point } from '../map/lattice.js';
import { contextOf, type Pathfinder } from '../pathfinder.js';
import { type FindPathOptions, type Goal, readQuery } from '../query/query.js';
import { onAbort } from './abort.js';
import { FrameClock } from './frame-clock.js';
import { Job } from './job.js';

/** Options of a {@link Scheduler}. */
export interface SchedulerOptions {
  /** Milliseconds of searching a frame. 2 by default. */
  budget?: number;
}

/** Options of a scheduled request. */
export interface RequestOptions<P extends Point = Point> extends FindPathOptions<P> {
  /** Aborting drops the request, and rejects its promise with the signal's reason. */
  signal?: AbortSignal;
}

interface Request {
  job: Job;
  /** How many nodes are left of its short try. */
  tryLeft: number;
  resolve: (result: PathResult<Point>) => void;
  reject: (reason: unknown) => void;
  /** Lower goes sooner. */
  rank: number;
}

/** Expansions between looks at the clock. */
const SLICE = 64;
/** A request that is not answered in this many expansions is a long one. */
const SHORT_TRY = 1024;
/** The share of a frame that new requests may take while long ones wait. */
const SHORT_SHARE = 0.75;
/** A frame of waiting counts as this many cells less to go, so that no request waits for ever. */
const CELLS_PER_FRAME = 0.25;

const BUDGET = aNumber('a number of milliseconds above 0', (value) => value > 0);

const A_SIGNAL: Rule = {
  expected: 'an AbortSignal',
  accepts: (value) => value instanceof AbortSignal,
};

/**
 * Answers requests for paths within a budget of time each frame, for any pathfinders. Each gets a
 * short try first, nearest goal first. The long ones then run one at a time, so memory does not
 * grow with the number that wait.
 *
 * @example
 * const scheduler = new Scheduler({ budget: 2 });
 * scheduler.findPath(finder, from, to).then(({ path }) => unit.follow(path));
 * scheduler.update(); // once a frame
 */
export class Scheduler {
  private readonly clock: FrameClock;
  private readonly requests = new Map<number, Request>();
  private readonly untried = new MinHeap();
  private readonly long = new MinHeap();
  /** The new request that is having its short try, and the long one that is under way. */
  private trying = -1;
  private running = -1;
  private nextId = 0;
  private frame = 0;

  constructor(options: SchedulerOptions = {}) {
    checkOptions('Scheduler', options, { budget: BUDGET });
    this.clock = new FrameClock(options.budget ?? 2);
  }

  /** How many requests are waiting for their answer. */
  get pending(): number {
    return this.requests.size;
  }

  /** Queues `finder.findPath(from, to, options)`. Misuse rejects the promise. */
  findPath<P extends Point>(
    finder: Pathfinder<P>,
    from: NoInfer<P>,
    to: Goal<NoInfer<P>>,
    options: RequestOptions<NoInfer<P>> = {},
  ): Promise<PathResult<P>> {
    return new Promise((resolve, reject) => {
      if (Object(options) !== options) refuse('The options of findPath', 'an object', options);
      const { signal, ...findPathOptions } = options;
      if (signal !== undefined) check('signal', signal, A_SIGNAL);
      signal?.throwIfAborted();
      const context = contextOf(finder);
      const job = new Job(context, readQuery(context.movement.board, from, to, findPathOptions));
      const id = this.nextId++ & 0x7fff_ffff;
      const stopListening = signal && onAbort(signal, () => request.reject(signal.reason));
      const ending =
        <Value>(settle: (value: Value) => void) =>
        (value: Value): void => {
          this.requests.delete(id);
          stopListening?.();
          job.rewind();
          settle(value);
        };
      const rank = job.distance + this.frame * CELLS_PER_FRAME;
      const request: Request = {
        job,
        rank,
        tryLeft: SHORT_TRY,
        resolve: ending(resolve as Request['resolve']),
        reject: ending(reject),
      };
      this.requests.set(id, request);
      this.untried.push(id, rank);
    });
  }

  /** Searches until the budget is spent or nothing waits. Call it once a frame. */
  update(): void {
    const { clock } = this;
    clock.startFrame();
    this.frame++;
    // The first turn is taken whatever the clock says, so that even a tiny budget gets on.
    for (let spent = 0; spent < clock.budget && this.pending > 0; spent = clock.look()) {
      const hasNew = this.untried.size > 0 || this.requests.has(this.trying);
      const hasLong = this.long.size > 0 || this.requests.has(this.running);
      if (hasNew && (!hasLong || spent < SHORT_SHARE * clock.budget)) this.tryBriefly();
      else if (this.requests.has(this.running)) this.advance(this.running);
      else this.running = this.long.pop();
    }
  }

  private tryBriefly(): void {
    if (!this.requests.has(this.trying)) this.trying = this.untried.pop();
    const request = this.advance(this.trying);
    if (request === undefined) return;
    request.tryLeft -= SLICE - request.job.unspent;
    if (request.tryLeft > 0) return;
    if (this.requests.has(this.running) || this.long.size > 0) {
      request.job.rewind();
      this.long.push(this.trying, request.rank);
    } else this.running = this.trying;
    this.trying = -1;
  }

  /** Gives a request one slice. Returns it, if it is still waiting. */
  private advance(id: number): Request | undefined {
    const request = this.requests.get(id);
    try {
      const result = request?.job.advance(SLICE, this.clock);
      if (result) request?.resolve(result);
    } catch (error) {
      request?.reject(error);
    }
    return this.requests.get(id);
  }
}
