import { refuse } from '../search/errors.js';
import type { IndexReport } from '../search/index-report.js';
import { checkOptions, type NoOptions, type PrepareOptions } from '../search/options.js';
import type { PathResult } from '../search/result.js';
import { explain, type Step } from './explain.js';
import { flowField, type FlowField, type FlowFieldOptions } from './flow-field.js';
import { boardOf, type Grid } from './grid.js';
import type { Point } from './map/lattice.js';
import { type PathfinderOptions, settle } from './movement/settings.js';
import { SearchContext } from './planner/context.js';
import { resultOf } from './planner/answer.js';
import { plan } from './planner/plan.js';
import { solve } from './planner/solve.js';
import { Problem } from './planner/problem.js';
import { prepare } from './prepare.js';
import { runToEnd, UNLIMITED } from './query/budget.js';
import { type FindPathOptions, type Goal, readQuery } from './query/query.js';
import { type Range, type RangeOptions, reachable } from './range.js';

type Explanation<P extends Point> = Generator<Step<P>, PathResult<P>>;

/**
 * Finds the way for one kind of unit. It can be used again and again, sees every edit of its grid
 * and never changes it. Misuse throws a `WendwayError`; no path is an answer, not an error.
 *
 * @example
 * const finder = new Pathfinder(Grid.fromText('.#.\n...'), { neighbors: 4 });
 * finder.findPath({ x: 0, y: 0 }, { x: 2, y: 0 }).cost; // 4
 */
export class Pathfinder<P extends Point = Point> {
  readonly grid: Grid<P>;
  /** @internal */
  readonly context: SearchContext;

  constructor(grid: Grid<P>, options: PathfinderOptions<P> = {}) {
    const board = boardOf(grid);
    this.grid = grid;
    this.context = new SearchContext(board, settle(options, board.lattice));
  }

  /**
   * A path from `from` to `to`; or to the cheapest to reach, if `to` is an array or a test. With the
   * default algorithm no path is cheaper, and the same grid and options always give the same one.
   *
   * @example
   * const result = finder.findPath(hero, enemies, { within: 1, avoid: allies });
   * if (result.status === 'found') attack(enemies[result.goalIndex], result.path);
   */
  findPath(from: P, to: Goal<P>, options?: FindPathOptions<P>): PathResult<P> {
    const { context } = this;
    const query = readQuery(context.movement.board, from, to, options);
    context.catchUp();
    return resultOf(runToEnd(plan(context, query, UNLIMITED))) as PathResult<P>;
  }

  /**
   * The textbook's search (`'astar'` for `'auto'` and `'jps'`), a step for each node expanded.
   * The generator's return value is the result. Editing the grid between steps is an error.
   *
   * @example
   * for (const { current } of finder.explain(from, to)) console.log(current.g, current.h);
   */
  explain(from: P, to: Goal<P>, options?: FindPathOptions<P>): Explanation<P> {
    const { context } = this;
    return explain(context, readQuery(context.movement.board, from, to, options)) as Explanation<P>;
  }

  /**
   * Builds an exact index that makes later queries faster, and says what it built, or why nothing.
   * The index outlives edits. Its speed fades as they pile up, and comes back with another call.
   *
   * @example
   * const { kind, bytes, reason } = finder.prepare();
   */
  prepare(options: PrepareOptions = {}): IndexReport {
    return prepare(this.context, options);
  }

  /**
   * Every cell that can be reached from `from` for at most `maxCost`, and the way there.
   *
   * @example
   * const range = finder.reachable(knight, 5, { avoid: enemies });
   * for (const cell of range.cells) highlight(cell);
   */
  reachable(from: P, maxCost: number, options: RangeOptions<P> = {}): Range<P> {
    return reachable(this.context, from, maxCost, options) as Range<P>;
  }

  /**
   * The cheapest way to the nearest goal from every cell, by one search.
   *
   * @example
   * const field = finder.flowField(exit);
   * for (const creep of creeps) creep.cell = field.next(creep.cell) ?? creep.cell;
   */
  flowField(goals: P | readonly P[], options: FlowFieldOptions<P> = {}): FlowField<P> {
    return flowField(this.context, goals, options) as FlowField<P>;
  }

  /** Whether there is a path. It takes no search unless some step or link is one-way. */
  isConnected(from: P, to: P, options: NoOptions = {}): boolean {
    checkOptions('isConnected', options, {});
    const { context } = this;
    const { board, lattice, isTwoWay } = context.catchUp();
    const region = context.regions.of(lattice.cellAt(from, 'The start'));
    if (region !== context.regions.of(lattice.cellAt(to, 'The goal')) || region === 0) return false;
    if (isTwoWay) return true;
    const problem = new Problem(context, readQuery(board, from, to));
    return runToEnd(solve(context, problem.pose(problem.goals), UNLIMITED)).route !== undefined;
  }
}

/** What a pathfinder has derived from its grid, for the parts of the library that build on it. */
export function contextOf(finder: Pathfinder): SearchContext {
  return finder instanceof Pathfinder ? finder.context : refuse('finder', 'a Pathfinder', finder);
}
