import { checkOptions, type Rules } from '../search/options.js';
import { noPath, type PathResult, type Reason } from '../search/result.js';
import type { Point } from './map/point.js';
import { contextOf, type Pathfinder } from './pathfinder.js';
import { LINK, type Route } from './paths/route.js';
import { resultAt } from './planner/answer.js';
import { Problem } from './planner/problem.js';
import { runToEnd, UNLIMITED } from './query/budget.js';
import { type FindPathOptions, type Goal, readQuery, sharedRules } from './query/query.js';
import type { Range, RangeOptions } from './range.js';
import { escapeCost } from './search/escape.js';
import type { SearchTask } from './search/task.js';
import { MOVE_POINT_RULES, type MovePointOptions, MovePoints } from './turns/move-points.js';
import { MultiTurnAStar } from './turns/multi-turn-astar.js';

const FOR_STEPS = ['avoid', 'extraCost', 'escape'] as const;
const FOR_PATHS = ['within', 'beyond', 'touch', 'closest', 'maxExpanded', 'onExpand'] as const;

/** Options of {@link findMultiTurnRange}. Those that it shares with `findPath` mean the same. */
export interface MultiTurnRangeOptions<P extends Point = Point>
  extends MovePointOptions<P>, RangeOptions<P> {}

/** Options of {@link findMultiTurnPath}. Those that it shares with `findPath` mean the same. */
export interface MultiTurnOptions<P extends Point = Point>
  extends MultiTurnRangeOptions<P>, Pick<FindPathOptions<P>, (typeof FOR_PATHS)[number]> {}

/** A result of {@link findMultiTurnPath}. Its two arrays have an item for each point of the path. */
export type MultiTurnResult<P extends Point = Point> = PathResult<P> & {
  /** The turn in which the unit reaches each point, from 1. */
  turnAt: number[];
  /** The points that it has left on reaching each. */
  pointsLeftAt: number[];
};

/** Everywhere that a unit can get to in some turns, on the grid as it was when asked. */
export interface MultiTurnRange<P extends Point = Point> extends Pick<Range<P>, 'pathTo'> {
  /** Soonest first: each with the turn in which the unit gets there, and the points it then has. */
  readonly cells: (P & { turn: number; pointsLeft: number })[];
}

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
  const rules: Rules<MultiTurnOptions> = {
    ...MOVE_POINT_RULES,
    ...sharedRules(...FOR_STEPS, ...FOR_PATHS),
  };
  checkOptions('findMultiTurnPath', options, rules);
  const { problem, clock } = pose(finder, from, to, options);
  const { seeksClosest } = problem;
  const goals = problem.isStuck ? 'start-is-wall' : problem.goalsWithRoom();
  const isBarred = typeof goals === 'string';
  if (isBarred && (problem.isStuck || !seeksClosest)) return noMarch(goals, 0);
  const isCutOff =
    !isBarred && !seeksClosest && goals.areExact && !goals.cells.some(problem.regionTest());
  if (isCutOff) return noMarch('unreachable', 0);

  const search = searchFor(
    problem,
    problem.pose(seeksClosest || isBarred ? problem.goals : goals),
    clock,
  );
  const { route: toGoal, reason: failure, expanded } = search.run(UNLIMITED)!;
  const route = toGoal ?? search.closestRoute;
  search.release();
  const reason = failure === 'unreachable' && isBarred ? goals : failure;
  if (route === undefined) return noMarch(reason!, expanded);

  const { path, times, cost } = march(problem, clock, route.start, route);
  const optimal = reason !== 'max-expanded';
  return {
    ...(resultAt(problem, { route, reason, expanded }, path, cost, optimal) as PathResult<P>),
    turnAt: times.map((time) => clock.turnAt(time)),
    pointsLeftAt: times.map((time) => clock.inPoints(clock.leftAt(time))),
  };
}

/**
 * Every cell that a unit can get to in this turn, or in `maxTurns`, by the rules of
 * {@link findMultiTurnPath}.
 *
 * @example
 * const { cells } = findMultiTurnRange(finder, knight, { movePoints: 3, endsTurn });
 * for (const cell of cells) highlight(cell);
 */
export function findMultiTurnRange<P extends Point>(
  finder: Pathfinder<P>,
  from: NoInfer<P>,
  options: MultiTurnRangeOptions<NoInfer<P>>,
): MultiTurnRange<P> {
  checkOptions('findMultiTurnRange', options, {
    ...MOVE_POINT_RULES,
    ...sharedRules(...FOR_STEPS),
  });
  const { problem, clock } = pose(finder, from, () => false, {
    ...options,
    maxTurns: options.maxTurns ?? 1,
  });
  const { lattice } = problem.policy.movement;
  const arrivals = new Map<number, { time: number; parent: number }>();
  if (!problem.isStuck) {
    const onExpand = (cell: number): unknown => arrivals.set(cell, search.arrivalAt(cell));
    const search = searchFor(problem, { ...problem.pose(problem.goals), onExpand }, clock);
    search.run(UNLIMITED);
    search.release();
  }
  const cells = [...arrivals]
    .toSorted(([, one], [, other]) => one.time - other.time)
    .map(([cell, { time }]) =>
      Object.assign(lattice.pointOf(cell) as P, {
        turn: clock.turnAt(time),
        pointsLeft: clock.inPoints(clock.leftAt(time)),
      }),
    );
  const pathTo = (point: P): P[] => {
    const way: number[] = [];
    for (let cell = lattice.cellAt(point); arrivals.has(cell); cell = arrivals.get(cell)!.parent)
      way.push(cell);
    const lead = way.length > 0 ? problem.escape?.leadTo(way.at(-1)!, true) : undefined;
    return [...(lead ?? []), ...way.toReversed().map((cell) => lattice.pointOf(cell))] as P[];
  };
  return { cells, pathTo };
}

/** Parts checked options into a query and its clock, and finds the way out of any wall. */
function pose(
  finder: Pathfinder,
  from: Point,
  to: Goal,
  options: MultiTurnOptions,
): { problem: Problem; clock: MovePoints } {
  const context = contextOf(finder);
  const { board } = context.catchUp();
  const { movePoints, pointsLeft, overspend, endsTurn, maxTurns, ...shared } = options;
  const clock = new MovePoints(board, { movePoints, pointsLeft, overspend, endsTurn, maxTurns });
  const problem = new Problem(context, readQuery(board, from, to, shared));
  if (problem.escape) runToEnd(problem.escape.find(UNLIMITED));
  return { problem, clock };
}

function searchFor(problem: Problem, task: SearchTask, clock: MovePoints): MultiTurnAStar {
  const startTimes = task.starts.map((start) => march(problem, clock, start).times.at(-1)!);
  return new MultiTurnAStar(task, problem.context.pool, clock, startTimes, problem.seeksClosest);
}

function noMarch<P extends Point>(reason: Reason, expanded: number): MultiTurnResult<P> {
  return { ...noPath<P>(reason, expanded), turnAt: [], pointsLeftAt: [] };
}

/** Times the way out of any wall to `exit`, and on by `route`. */
function march(
  { policy, escape, query }: Problem,
  clock: MovePoints,
  exit: number,
  route?: Route,
): { path: Point[]; times: number[]; cost: number } {
  const { lattice } = policy.movement;
  const path = [lattice.pointOf(query.start)];
  const times = [clock.startTime];
  let spent = 0;
  const take = (from: number, to: number, cost: number): boolean => {
    const time = clock.after(times[times.length - 1], cost);
    path.push(lattice.pointOf(to));
    times.push(time < Infinity ? clock.finish(from, to, time) : time);
    spent += clock.inParts(cost);
    return time < Infinity;
  };
  escape
    ?.routeTo(exit)
    .everyStep(lattice, (from, to, direction) =>
      take(from, to, escapeCost(policy.movement, direction)),
    );
  route?.everyStep(lattice, (from, to, direction) =>
    take(
      from,
      to,
      direction === LINK
        ? policy.linkCost(from, to, policy.linksAt(from).get(to)!)
        : policy.cost(from, to, direction),
    ),
  );
  return { path, times, cost: clock.inPoints(spent) };
}
