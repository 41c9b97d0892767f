import { refuse, WendwayError } from '../../search/errors.js';
import {
  A_BOOLEAN,
  A_COST_LIMIT,
  A_COUNT_LIMIT,
  A_FUNCTION,
  aNumber,
  checkOptions,
  oneOf,
  type Rule,
  type Rules,
} from '../../search/options.js';
import type { Board } from '../map/board.js';
import { type Callback, isList, type Point } from '../map/point.js';
import { AN_AMOUNT } from '../map/tile-costs.js';
import { type GoalList, readGoals } from './goal-list.js';

/** Cells that are walls for one query: any list of them, or a test. The start is exempt. */
export type Avoid<P extends Point = Point> = Iterable<P> | Callback<[point: P], boolean>;

/**
 * What each step costs more, for one query: an array that is read at
 * `(z * height + y) * width + x` of the cell entered, counted from the origin; or a function.
 * It is 0 or more, and `Infinity` forbids the step.
 */
export type ExtraCost<P extends Point = Point> =
  ArrayLike<number> | Callback<[from: P, to: P], number>;

/** Where a path may end: at a point, at any of several, or at any cell that passes a test. */
export type Goal<P extends Point = Point> = P | readonly P[] | Callback<[point: P], boolean>;

/** What changes the steps of a unit for one query. */
export interface StepOptions<P extends Point = Point> {
  /** Cells that are walls for this query alone. The cells under the unit at its start are exempt. */
  avoid?: Avoid<P>;
  /** Added to the cost of each step and link. */
  extraCost?: ExtraCost<P>;
}

/** What to ask of one search. */
export interface FindPathOptions<P extends Point = Point> extends StepOptions<P> {
  /**
   * What the path lists: every cell (`'cells'`, the default), only its ends and bends (`'turns'`),
   * or the ends of straight lines at any angle (`'smooth'`).
   */
  points?: 'cells' | 'turns' | 'smooth';
  /** Reshapes the path without changing its cost: into long runs, or along the straight line. */
  ties?: 'fewer-turns' | 'straight-line';
  /** If the goal is out of reach or off the map, gives a partial path to the reachable cell nearest to it, on its floor if there is one. */
  closest?: boolean;
  /** Stops where a cell of the unit is at most this many steps from a goal, as on open ground. */
  within?: number;
  /** Stops where every cell of the unit is more than this many steps from every goal. */
  beyond?: number;
  /** Stops where one more step would enter a goal if that were open: to mine, build or attack it. */
  touch?: boolean;
  /**
   * What ending at each goal adds to the cost: 0 by default. It may be negative, and `Infinity` drops
   * the goal.
   */
  goalCosts?: ArrayLike<number>;
  /** Lets a unit that starts in a wall leave it by the shortest way. */
  escape?: boolean;
  /** Gives no path that costs more. */
  maxCost?: number;
  /** Gives up rather than take more nodes than this from the open list. */
  maxExpanded?: number;
  /** Added to the cost for each change of direction. */
  turnCost?: number;
  /** Told of each cell that the search expands, to show its work. It never changes the path. */
  onExpand?: Callback<[point: P], void>;
}

/** {@link StepOptions}, checked, in cell numbers. */
export interface StepQuery {
  readonly avoid: readonly number[] | ((cell: number) => boolean) | undefined;
  readonly extraCost: ArrayLike<number> | ((from: number, to: number) => number) | undefined;
}

/** A question, checked, in cell numbers. Nothing changes it. */
export interface Query extends StepQuery {
  readonly start: number;
  /** The cells of `goalList`. Empty where there is a test instead. */
  readonly goals: readonly number[];
  readonly goalList: GoalList;
  readonly touch: boolean;
  readonly goalTest: ((cell: number) => boolean) | undefined;
  /** Whether the goals came as an array, so that the result says which was reached. */
  readonly hasGoalList: boolean;
  readonly points: NonNullable<FindPathOptions['points']>;
  readonly ties: FindPathOptions['ties'];
  readonly closest: boolean;
  readonly within: number | undefined;
  readonly beyond: number | undefined;
  readonly escape: boolean;
  readonly maxCost: number;
  readonly maxExpanded: number;
  readonly turnCost: number;
  readonly onExpand: ((cell: number) => void) | undefined;
}

const A_STEP_COUNT: Rule = aNumber(
  'a whole number, 0 or more',
  (value) => Number.isSafeInteger(value) && value >= 0,
);

/** The values of the option `points`. */
export const POINT_MODES = ['cells', 'turns', 'smooth'];
/** The values of the option `ties`. */
export const TIES = ['fewer-turns', 'straight-line'];

/** The rules for {@link FindPathOptions}. */
export const FIND_PATH_RULES: Rules<FindPathOptions> = {
  points: oneOf(...POINT_MODES),
  ties: oneOf(...TIES),
  closest: A_BOOLEAN,
  within: A_STEP_COUNT,
  beyond: A_STEP_COUNT,
  touch: A_BOOLEAN,
  goalCosts: { expected: 'an array with a number for each goal', accepts: isArray },
  escape: A_BOOLEAN,
  avoid: {
    expected: 'an array or a set of points, or a function',
    accepts: (value) => typeof value === 'function' || isList(value as Point),
  },
  extraCost: {
    expected: 'an array with a number for each cell, or a function',
    accepts: (value) => typeof value === 'function' || isArray(value),
  },
  maxCost: A_COST_LIMIT,
  maxExpanded: A_COUNT_LIMIT,
  turnCost: AN_AMOUNT,
  onExpand: A_FUNCTION,
};

function isArray(value: unknown): boolean {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

/** The rules for those of the {@link FindPathOptions} that another call shares. */
export function sharedRules<Name extends keyof FindPathOptions>(
  ...names: Name[]
): Record<Name, Rule> {
  return Object.fromEntries(names.map((name) => [name, FIND_PATH_RULES[name]])) as Record<
    Name,
    Rule
  >;
}

const DEFAULTS: FindPathOptions = {};

/** Checks the arguments of `findPath` and copies them into a query. */
export function readQuery(
  board: Board,
  from: Point,
  to: Goal,
  options: FindPathOptions = DEFAULTS,
): Query {
  const start = board.lattice.cellAt(from, 'The start');
  const isTest = typeof to === 'function';
  if (options !== DEFAULTS) {
    checkOptions('findPath', options, FIND_PATH_RULES);
    checkArrival(options, isTest);
  }
  const { within, beyond, touch = false, closest = false, onExpand } = options;
  const goalList = readGoals(board.lattice, isTest ? [] : to, options.goalCosts, closest);
  return {
    start,
    goals: goalList.cells,
    goalList,
    touch,
    goalTest: isTest ? byCells(board, to) : undefined,
    hasGoalList: !isTest && isList(to),
    avoid: readAvoid(board, options),
    extraCost: readExtraCost(board, options),
    points: options.points ?? 'cells',
    ties: options.ties,
    closest,
    within,
    beyond,
    escape: options.escape ?? false,
    maxCost: options.maxCost ?? Infinity,
    maxExpanded: options.maxExpanded ?? Infinity,
    turnCost: options.turnCost ?? 0,
    onExpand: onExpand && byCells(board, onExpand),
  };
}

/** Throws if the options that say where a path ends contradict each other. */
export function checkArrival(options: FindPathOptions, isTest: boolean): void {
  const { within, beyond, touch, closest, goalCosts } = options;
  const isMeasured = within !== undefined || beyond !== undefined;
  if (isTest && (closest || isMeasured || touch || goalCosts)) {
    throw new WendwayError(
      'closest, within, beyond, touch and goalCosts need goals, so they take no test',
    );
  }
  if (touch && isMeasured)
    throw new WendwayError('touch says how near to go, so it takes no within or beyond');
  if (beyond === undefined) return;
  if (goalCosts)
    throw new WendwayError('With beyond, a path leads away from goals, so it takes no goalCosts');
  if (within !== undefined && within <= beyond)
    refuse(`With beyond: ${beyond}, within`, 'more than that', within);
}

/** Copies options that have passed their rules. */
export function readStepQuery(board: Board, options: StepOptions): StepQuery {
  return { avoid: readAvoid(board, options), extraCost: readExtraCost(board, options) };
}

/** Throws if `board` is past `version`. A search that went on over stale costs might never end. */
export function requireUnedited(board: Board, version: number): void {
  if (board.version !== version)
    throw new WendwayError('The grid was edited in the middle of a search or its explanation');
}

function readAvoid(board: Board, { avoid }: StepOptions): StepQuery['avoid'] {
  if (typeof avoid === 'function') return byCells(board, avoid);
  const cells = avoid && board.lattice.cellsAt(avoid);
  return cells?.length ? cells : undefined;
}

function readExtraCost(board: Board, { extraCost }: StepOptions): StepQuery['extraCost'] {
  const { lattice } = board;
  if (typeof extraCost === 'function') return byCells(board, extraCost);
  if (extraCost && extraCost.length !== lattice.cellCount) {
    const floors = lattice.isStacked ? `x${lattice.floorCount}` : '';
    const subject = `On a ${lattice.width}x${lattice.height}${floors} grid, the length of extraCost`;
    refuse(subject, `${lattice.cellCount}`, extraCost.length);
  }
  return extraCost;
}

/** A function of the caller's that takes a point, or the two ends of a step, by cell numbers. */
export function byCells<Answer>(
  board: Board,
  callback: (from: Point, to: Point) => Answer,
): (from: number, to?: number) => Answer {
  const { lattice } = board;
  return (from, to) => {
    const { version } = board;
    const point = lattice.pointOf(from);
    const answer =
      to === undefined
        ? (callback as (point: Point) => Answer)(point)
        : callback(point, lattice.pointOf(to));
    requireUnedited(board, version);
    return answer;
  };
}
