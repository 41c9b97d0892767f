import { NONE } from '../search/bucket-queue.js';
import { refuse } from '../search/errors.js';
import {
  A_BOOLEAN,
  A_COUNT_LIMIT,
  A_FUNCTION,
  aNumber,
  check,
  checkOptions,
  type Rules,
} from '../search/options.js';
import { noPath, type PathResult } from '../search/result.js';
import { traceBack } from '../search/search-state.js';
import type { Callback, Point } from './map/point.js';
import { AN_AMOUNT, MAX_COST, MIN_COST } from './map/tile-costs.js';
import { contextOf, type Pathfinder } from './pathfinder.js';
import { resultAt } from './planner/answer.js';
import { March } from './planner/march.js';
import { Problem } from './planner/problem.js';
import { runToEnd, UNLIMITED } from './query/budget.js';
import { MovePoints } from './query/move-points.js';
import { byStep, type FindPathOptions, type Goal, readQuery, sharedRules } from './query/query.js';

const SHARED = [
  'avoid',
  'extraCost',
  'within',
  'beyond',
  'touch',
  'closest',
  'escape',
  'maxExpanded',
  'onExpand',
] as const;

/** Options of {@link findMultiTurnPath}. Those that it shares with `findPath` mean the same. */
export interface MultiTurnOptions<P extends Point = Point> extends Pick<
  FindPathOptions<P>,
  (typeof SHARED)[number]
> {
  /** What the unit can spend in a turn. A step takes as many points as it costs. */
  movePoints: number;
  /** What it has left in the first turn: `movePoints` by default, and at most that. */
  pointsLeft?: number;
  /**
   * Lets a unit with any points left take a step that costs more, which uses them up. By default the
   * step waits for the next turn, so one that costs more than `movePoints` is never taken.
   */
  overspend?: boolean;
  /** Whether a step uses up the rest of the turn, as entering a zone of control or a ship does. */
  endsTurn?: Callback<[from: P, to: P], boolean>;
  /** Gives no path that ends in a later turn. The reason is then `'max-cost'`. */
  maxTurns?: number;
}

/** A result of {@link findMultiTurnPath}. Its two arrays have an item for each point of the path. */
export type MultiTurnResult<P extends Point = Point> = PathResult<P> & {
  /** The turn in which the unit reaches each point, from 1. */
  turnAt: number[];
  /** The points that it has left on reaching each. */
  pointsLeftAt: number[];
};

const RULES: Rules<MultiTurnOptions> = {
  movePoints: aNumber(
    `a number above 0, from ${MIN_COST} to ${MAX_COST}`,
    (value) => value >= MIN_COST && value <= MAX_COST,
  ),
  pointsLeft: AN_AMOUNT,
  overspend: A_BOOLEAN,
  endsTurn: A_FUNCTION,
  maxTurns: aNumber(
    'a whole number, 1 or more',
    (value) => value >= 1 && A_COUNT_LIMIT.accepts(value),
  ),
  .../* @__PURE__ */ sharedRules(...SHARED),
};

/**
 * The path that arrives in the fewest turns of a turn-based game, and then with the most points left.
 * That is what its `optimal` means. Its `cost` is that of its steps, which need not be the least.
 *
 * @example
 * const finder = new Pathfinder(Grid.fromText('.222'));
 * findMultiTurnPath(finder, { x: 0, y: 0 }, { x: 3, y: 0 }, { movePoints: 3 }).turnAt; // [1, 1, 2, 3]
 */
export function findMultiTurnPath<P extends Point>(
  finder: Pathfinder<P>,
  from: NoInfer<P>,
  to: Goal<NoInfer<P>>,
  options: MultiTurnOptions<NoInfer<P>>,
): MultiTurnResult<P> {
  const context = contextOf(finder);
  checkOptions('findMultiTurnPath', options, RULES);
  const {
    movePoints,
    pointsLeft = movePoints,
    overspend = false,
    endsTurn,
    maxTurns = Infinity,
    ...shared
  } = options;
  check('movePoints', movePoints, RULES.movePoints);
  if (pointsLeft > movePoints)
    refuse('pointsLeft', `at most movePoints, ${movePoints}`, pointsLeft);
  const { board, lattice } = context.catchUp();
  const problem = new Problem(context, readQuery(board, from, to, shared));
  const { escape, seeksClosest, query } = problem;
  if (escape) runToEnd(escape.find(UNLIMITED));
  const goals = problem.isStuck ? 'start-is-wall' : problem.goalsWithRoom();
  if (typeof goals === 'string' && (problem.isStuck || !seeksClosest))
    return { ...noPath<P>(goals, 0), turnAt: [], pointsLeftAt: [] };

  const clock = new MovePoints(movePoints, overspend);
  const task = problem.pose(seeksClosest || typeof goals === 'string' ? problem.goals : goals);
  const state = context.pool.borrow(lattice.cellCount);
  const march = new March(
    task,
    state,
    clock,
    endsTurn && byStep(board, endsTurn),
    maxTurns,
    seeksClosest,
  );
  const startTime = clock.turnLength - clock.inParts(pointsLeft);
  const leadTo = (start: number): number[] =>
    escape ? lattice.cellsAt(escape.routeTo(start).points(lattice, true)) : [query.start];
  for (const start of task.starts)
    march.startAt(start, march.follow(leadTo(start), startTime).times.at(-1)!);
  const { ending, end, expanded } = march.run();
  let reason = ending === 'found' ? undefined : ending;
  if (reason === 'unreachable' && typeof goals === 'string') reason = goals;
  const cells = traceBack(state.parents, end);
  context.pool.giveBack(state);
  if (end === NONE) return { ...noPath<P>(reason!, expanded), turnAt: [], pointsLeftAt: [] };

  const positions = [...leadTo(cells[0]), ...cells.slice(1)];
  const { times, cost } = march.follow(positions, startTime);
  const path = positions.map((position) => lattice.pointOf(position));
  const optimal = reason !== 'max-expanded';
  return {
    ...(resultAt(problem, end, { path, cost, optimal, expanded }, reason) as PathResult<P>),
    turnAt: times.map((time) => clock.turnAt(time)),
    pointsLeftAt: times.map((time) => clock.inPoints(clock.leftAt(time))),
  };
}
