import { NONE } from '../search/bucket-queue.js';
import { refuse } from '../search/errors.js';
import { A_COST_LIMIT, checkOptions, type Rules } from '../search/options.js';
import { NO_DIRECTION } from './map/directions.js';
import type { Lattice, Point } from './map/lattice.js';
import { MAX_COST } from './map/tile-costs.js';
import type { Movement } from './movement/movement.js';
import type { Settings } from './movement/settings.js';
import type { SearchContext } from './planner/context.js';
import { ShortestPathDag } from './paths/shortest-path-dag.js';
import type { PositionOptions } from './paths/frame.js';
import { type Flow, steer } from './paths/steering.js';
import { readStepQuery, STEP_RULES, type StepOptions } from './query/query.js';
import { policyFor } from './query/expansion-policy.js';
import { growTree, type PathTree, type Root } from './search/path-tree.js';
import { WholeField } from './search/whole-field.js';

/** Options of `flowField`. With no start, nothing is exempt from `avoid`. */
export interface FlowFieldOptions extends StepOptions {
  /** What ending at each goal costs: 0 by default. It may be negative, and `Infinity` drops the goal. */
  goalCosts?: ArrayLike<number>;
  /** Cells that cost more have no path. The field then costs by its own size, not the map's. */
  maxCost?: number;
}

/** The way to the nearest goal from everywhere, on the grid as it was when asked. */
export interface FlowField {
  /** What `costAt` gives for each cell, at index `y * width + x`. */
  readonly costs: Float64Array;
  /** The least cost from `point` to a goal, with that goal's own. `Infinity` if there is no path. */
  costAt(point: Point): number;
  /** The next cell of a cheapest path from `point`. `null` where that ends, and if there is none. */
  next(point: Point): Point | null;
  /**
   * The way to go from a free position, as a vector of length 1 that leads through no wall. `null`
   * where `next` is, and where `next` is over a link. The grid's layout must be `'square'`.
   */
  directionAt(position: Point, options?: PositionOptions): Point | null;
}

/** A field by cell numbers. */
interface CellField extends Flow {
  /** `NONE` for no cell. */
  next(cell: number): number;
  allCosts(): Float64Array;
}

/** A field that can reach less than this share of the map is grown as a tree. */
const SMALL_SHARE = 1 / 16;

const RULES: Rules<FlowFieldOptions> = {
  goalCosts: {
    expected: 'an array with a number for each goal',
    accepts: (value) => Array.isArray(value) || ArrayBuffer.isView(value),
  },
  maxCost: A_COST_LIMIT,
  ...STEP_RULES,
};

/** Checks the arguments of `Pathfinder.flowField`, and answers it. Goals that are walls are left out. */
export function flowField(
  context: SearchContext,
  goals: Point | readonly Point[],
  options: FlowFieldOptions,
): FlowField {
  checkOptions('flowField', options, RULES);
  const movement = context.catchUp();
  const { lattice, board } = movement;
  const { maxCost = Infinity } = options;
  const policy = policyFor(movement, readStepQuery(board, options));
  const roots = rootsOf(lattice.cellsAt(goals, 'The goal'), options.goalCosts).filter(
    ({ position, cost }) => cost < Infinity && policy.isOpen(position),
  );
  const mostCells = roots.reduce(
    (sum, { cost }) => sum + (1 + (2 * Math.max(maxCost - cost, 0)) / movement.cheapestStep) ** 2,
    0,
  );
  const isLarge = mostCells >= lattice.cellCount * SMALL_SHARE;
  const whole = isLarge ? WholeField.grow(policy, context.pool, roots, maxCost) : undefined;
  const tree = whole ? undefined : growTree(policy, context.pool, roots, maxCost, true);
  const field = tree ? readTree(movement, tree) : readWhole(lattice, whole!);
  const dag = lattice.isHex
    ? new ShortestPathDag(policy, (whole ?? tree!).costs, tree?.positions, true)
    : undefined;
  return byPoints(lattice, movement.settings, field, dag);
}

function rootsOf(cells: number[], goalCosts: ArrayLike<number> | undefined): Root[] {
  if (goalCosts && goalCosts.length !== cells.length) {
    refuse(
      `With ${cells.length} goals, the length of goalCosts`,
      `${cells.length}`,
      goalCosts.length,
    );
  }
  return cells.map((position, index) => {
    const cost = goalCosts ? goalCosts[index] : 0;
    if (typeof cost !== 'number' || !(Math.abs(cost) <= MAX_COST || cost === Infinity)) {
      refuse(`goalCosts[${index}]`, `a number from -${MAX_COST} to ${MAX_COST}, or Infinity`, cost);
    }
    return { position, cost };
  });
}

function readWhole(lattice: Lattice, field: WholeField): CellField {
  return {
    costAt: (cell) => field.costs[cell],
    next: (cell) => {
      const direction = field.directionAt(cell);
      return direction === NO_DIRECTION ? field.linkEndAt(cell) : lattice.neighbor(cell, direction);
    },
    stepFrom: (cell) => field.directionAt(cell),
    allCosts: () => field.costs,
  };
}

function readTree(movement: Movement, tree: PathTree): CellField {
  const { lattice } = movement;
  const isLink = (cell: number): boolean => movement.linksAt(cell).has(nextIn(tree, cell));
  return fieldOfTree(
    lattice,
    tree,
    new Set(movement.hasLinks ? tree.positions.cells.filter(isLink) : []),
  );
}

function nextIn({ positions, parents }: PathTree, cell: number): number {
  const parent = positions.has(cell) ? parents[positions.indexOf(cell)] : NONE;
  return parent === NONE ? NONE : positions.cells[parent];
}

/** `linked` are the cells whose way on is a link. */
function fieldOfTree(lattice: Lattice, tree: PathTree, linked: Set<number>): CellField {
  const { positions, costs } = tree;
  let allCosts: Float64Array | undefined;
  return {
    costAt: (cell) => (positions.has(cell) ? costs[positions.indexOf(cell)] : Infinity),
    next: (cell) => nextIn(tree, cell),
    stepFrom: (cell) => {
      const next = nextIn(tree, cell);
      if (next === NONE || linked.has(cell)) return NO_DIRECTION;
      return lattice.directionTo(cell, next);
    },
    allCosts: () => {
      if (allCosts) return allCosts;
      const all = new Float64Array(lattice.cellCount).fill(Infinity);
      positions.cells.forEach((cell, index) => (all[cell] = costs[index]));
      return (allCosts = all);
    },
  };
}

function byPoints(
  lattice: Lattice,
  settings: Settings,
  field: CellField,
  dag: ShortestPathDag | undefined,
): FlowField {
  return {
    get costs() {
      return field.allCosts();
    },
    costAt: (point) => field.costAt(lattice.cellAt(point)),
    next: (point) => {
      const cell = lattice.cellAt(point);
      const next = field.next(cell);
      return next === NONE ? null : lattice.pointOf(dag?.next(cell) ?? next);
    },
    directionAt: (position, options = {}) => steer(lattice, settings, field, position, options),
  };
}
