import { NONE } from '../search/bucket-queue.js';
import { refuse } from '../search/errors.js';
import { A_COST_LIMIT, checkOptions, type Rules } from '../search/options.js';
import type { Lattice, Point } from './map/lattice.js';
import { MAX_COST } from './map/tile-costs.js';
import type { Settings } from './movement/settings.js';
import type { SearchContext } from './planner/context.js';
import { ShortestPathDag } from './paths/shortest-path-dag.js';
import type { PositionOptions } from './paths/frame.js';
import { steer } from './paths/steering.js';
import { readStepQuery, STEP_RULES, type StepOptions } from './query/query.js';
import { policyFor } from './query/expansion-policy.js';
import { dijkstra } from './search/dijkstra.js';
import type { Root, ShortestPathTree } from './search/shortest-path-tree.js';

/** Options of `flowField`. With no start, nothing is exempt from `avoid`. */
export interface FlowFieldOptions<P extends Point = Point> extends StepOptions<P> {
  /** What ending at each goal costs: 0 by default. It may be negative, and `Infinity` drops the goal. */
  goalCosts?: ArrayLike<number>;
  /** Cells that cost more have no path. The field then costs by its own size, not the map's. */
  maxCost?: number;
}

/** The way to the nearest goal from everywhere, on the grid as it was when asked. */
export interface FlowField<P extends Point = Point> {
  /** What `costAt` gives for each cell, at `(z * height + y) * width + x` from the origin. */
  readonly costs: Float64Array;
  /** The least cost from `point` to a goal, with that goal's own. `Infinity` if there is no path. */
  costAt(point: P): number;
  /** The next cell of a cheapest path from `point`. `null` where that ends, and if there is none. */
  next(point: P): P | null;
  /**
   * The way to go from a free position, as a vector of length 1 that leads through no wall. `null`
   * where `next` is, and where `next` is over a link. The grid's layout must be `'square'`.
   */
  directionAt(position: P, options?: PositionOptions): Point | null;
}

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
  const tree = dijkstra({ policy, roots, maxCost, isBackward: true, isSparse: false });
  const dag = lattice.isHex
    ? new ShortestPathDag(policy, tree.costs, tree.positions, true)
    : undefined;
  return fieldOf(lattice, movement.settings, tree, dag);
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

function fieldOf(
  lattice: Lattice,
  settings: Settings,
  tree: ShortestPathTree,
  dag: ShortestPathDag | undefined,
): FlowField {
  let costs = tree.positions ? undefined : tree.costs;
  return {
    get costs() {
      if (costs) return costs;
      const byCell = new Float64Array(lattice.cellCount).fill(Infinity);
      tree.positions!.cells.forEach((cell, slot) => (byCell[cell] = tree.costs[slot]));
      return (costs = byCell);
    },
    costAt: (point) => tree.costAt(lattice.cellAt(point)),
    next: (point) => {
      const cell = lattice.cellAt(point);
      const next = tree.parentOf(cell);
      return next === NONE ? null : lattice.pointOf(dag?.next(cell) ?? next);
    },
    directionAt: (position, options = {}) => steer(lattice, settings, tree, position, options),
  };
}
