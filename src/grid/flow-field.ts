import { NONE } from '../search/bucket-queue.js';
import { checkOptions, type Rules } from '../search/options.js';
import type { Lattice, Point, StraightPaths } from './map/lattice.js';
import type { Movement } from './movement/movement.js';
import type { SearchContext } from './planner/context.js';
import type { PositionOptions } from './paths/frame.js';
import { Steering } from './paths/steering.js';
import { readGoals } from './query/goal-list.js';
import { AT_GOAL, type Goals } from './query/goals.js';
import { goalsFor } from './query/touch.js';
import {
  checkArrival,
  type FindPathOptions,
  readStepQuery,
  sharedRules,
  type StepOptions,
} from './query/query.js';
import { type ExpansionPolicy, policyFor } from './query/expansion-policy.js';
import { dijkstra } from './search/dijkstra.js';
import type { Root, ShortestPathTree } from './search/shortest-path-tree.js';

/**
 * Options of `flowField`. Those that it shares with `findPath` mean the same. With no start, nothing
 * is exempt from `avoid`.
 */
export interface FlowFieldOptions<P extends Point = Point>
  extends StepOptions<P>, Pick<FindPathOptions, 'goalCosts' | 'touch' | 'within'> {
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
   * The way to go from a free position, as a vector of length 1 that leads through no wall, and
   * straight where that is no dearer. `null` where `next` is, and where `next` is over a link. The
   * grid's layout must be `'square'`.
   */
  directionAt(position: P, options?: PositionOptions): Point | null;
}

const RULES: Rules<FlowFieldOptions> = sharedRules(
  'goalCosts',
  'touch',
  'within',
  'maxCost',
  'avoid',
  'extraCost',
);

/** Checks the arguments of `Pathfinder.flowField`, and answers it. Goals that are walls are left out. */
export function flowField(
  context: SearchContext,
  goals: Point | readonly Point[],
  options: FlowFieldOptions,
): FlowField {
  checkOptions('flowField', options, RULES);
  checkArrival(options, false);
  const movement = context.catchUp();
  const { lattice, board } = movement;
  const { maxCost = Infinity, within, touch = false } = options;
  const policy = policyFor(movement, readStepQuery(board, options));
  const goalList = readGoals(lattice, goals, options.goalCosts, false);
  const roots = rootsOf(policy, goalsFor(policy, { ...AT_GOAL, within, touch, goalList }));
  const tree = dijkstra({ policy, roots, maxCost, isBackward: true, isSparse: false });
  const straight = lattice.straighten?.(tree, policy, true);
  return fieldOf(lattice, new Steering(policy, tree), tree, straight);
}

function rootsOf(policy: ExpansionPolicy, goals: Goals): Root[] {
  const ends = goals.areExact ? goals.cells : endsNear(policy.movement, goals);
  return ends
    .map((position, entry) => ({
      position,
      cost: goals.areExact ? goals.costOf(entry) : goals.ownCostAt(position),
    }))
    .filter(({ position }) => policy.isOpen(position));
}

/** Every position at which a path may end, for goals that say how near. */
function endsNear({ lattice, footprint }: Movement, goals: Goals): number[] {
  // A step between diamonds can cross two rows or columns.
  const reach =
    goals.within * (lattice.isSquare ? 1 : 2) + Math.max(footprint.width, footprint.height) - 1;
  const isMostOfMap = goals.cells.length * (2 * reach + 1) ** 2 > lattice.cellCount;
  const boxes = isMostOfMap
    ? lattice.floors()
    : goals.cells.map((goal) => lattice.boxRound(goal, reach));
  return boxes.flatMap((box) => lattice.cellsIn(box).filter((position) => goals.accepts(position)));
}

function fieldOf(
  lattice: Lattice,
  steering: Steering,
  tree: ShortestPathTree,
  straight: StraightPaths | undefined,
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
      return next === NONE ? null : lattice.pointOf(straight?.next(cell) ?? next);
    },
    directionAt: (position, options = {}) => steering.directionAt(position, options),
  };
}
