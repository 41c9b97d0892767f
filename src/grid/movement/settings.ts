import { refuse } from '../../search/errors.js';
import type { SearchOrder } from '../../search/order.js';
import { checkOptions, oneOf, type Rule, type Rules } from '../../search/options.js';
import { STEP_X, STRAIGHT } from '../map/directions.js';
import type { Lattice, Metric } from '../map/lattice.js';
import type { Callback, Point } from '../map/point.js';
import {
  AN_AMOUNT,
  layOver,
  MAX_COST,
  MIN_COST,
  TILE_COSTS,
  type TileCosts,
} from '../map/tile-costs.js';

/** How one kind of unit moves, and how to search for it. */
export interface PathfinderOptions<P extends Point = Point> {
  /** 8 by default. Hexagons always have 6. */
  neighbors?: 4 | 8;
  /** A diagonal step needs both cells beside it open (`'avoid'`, the default), one, or none. */
  corners?: 'avoid' | 'cut' | 'squeeze';
  /** The lengths of steps: 1 and √2 by default. The diagonal may not be the smaller. */
  stepCosts?: { straight: number; diagonal: number };
  /** This unit's own costs, laid over the grid's. */
  costs?: TileCosts;
  /** `'auto'`, the default, is the fastest search that is optimal. `'astar'` is the textbook's. */
  algorithm?: 'auto' | 'jps' | SearchOrder;
  /** By default, one that follows from the rules and the cheapest tile and never overestimates. */
  heuristic?: 'manhattan' | 'euclidean' | 'diagonal' | Callback<[point: P, goal: P], number>;
  /** Multiplies the heuristic. Above 1, the default, it trades optimality for speed. */
  heuristicWeight?: number;
  /** How many cells the unit covers. Its position is its top-left cell. */
  size?: { width: number; height: number };
  /**
   * Keeps the unit off walls. A cell `d` from the nearest wall, middle to middle, costs
   * `cost * (1 - d / distance)` more. It closes no way, and the map's border is no wall.
   */
  margin?: { distance: number; cost: number };
}

/** {@link PathfinderOptions}, checked and with the defaults filled in. */
export interface Settings {
  /** The set of directions in which the unit steps. */
  readonly directions: number;
  readonly corners: NonNullable<PathfinderOptions['corners']>;
  readonly straight: number;
  readonly diagonal: number;
  /** The length of a step in each direction. */
  readonly stepLengths: number[];
  /** The least cost over open ground that costs 1. */
  readonly openGround: Metric;
  /** The least number of steps over open ground. */
  readonly stepCount: Metric;
  /** The unit's own costs, if it has any. */
  readonly costs: TileCosts | undefined;
  readonly algorithm: NonNullable<PathfinderOptions['algorithm']>;
  readonly heuristic: PathfinderOptions['heuristic'];
  readonly heuristicWeight: number;
  readonly unitWidth: number;
  readonly unitHeight: number;
  /** `undefined` if it would add nothing to any cell. */
  readonly margin: PathfinderOptions['margin'];
}

/** Accepts an object with just these two fields, whose values pass `test`. */
function aPair(
  [first, second]: [string, string],
  expected: string,
  test: (first: number, second: number) => boolean,
): Rule {
  return {
    expected: `{ ${first}, ${second} }, ${expected}`,
    accepts: (value) => {
      const { [first]: one, [second]: other, ...rest } = Object(value);
      const areNumbers = typeof one === 'number' && typeof other === 'number';
      return areNumbers && Object.keys(rest).length === 0 && test(one, other);
    },
  };
}

/** The widest margin, in cells. */
const MAX_MARGIN = 256;

/** The values of the option `corners`. */
export const CORNERS = ['avoid', 'cut', 'squeeze'];
/** The values of the option `algorithm`. */
export const ALGORITHMS = ['auto', 'astar', 'dijkstra', 'bfs', 'dfs', 'greedy', 'jps'];
/** The names that the option `heuristic` takes. */
export const HEURISTICS = ['manhattan', 'euclidean', 'diagonal'];

const NAMED_HEURISTIC = oneOf(...HEURISTICS);
const RULES: Rules<PathfinderOptions> = {
  neighbors: oneOf(4, 8),
  corners: oneOf(...CORNERS),
  stepCosts: aPair(
    ['straight', 'diagonal'],
    `both from ${MIN_COST} to ${MAX_COST} and the diagonal not the smaller`,
    (straight, diagonal) => straight >= MIN_COST && diagonal >= straight && diagonal <= MAX_COST,
  ),
  costs: TILE_COSTS,
  algorithm: oneOf(...ALGORITHMS),
  heuristic: {
    expected: `a function or ${NAMED_HEURISTIC.expected}`,
    accepts: (value) => typeof value === 'function' || NAMED_HEURISTIC.accepts(value),
  },
  heuristicWeight: AN_AMOUNT,
  size: aPair(['width', 'height'], 'both whole numbers, 1 or more', (...sides) =>
    sides.every((side) => Number.isInteger(side) && side >= 1),
  ),
  margin: aPair(
    ['distance', 'cost'],
    `with a distance from 0 to ${MAX_MARGIN} cells and a cost from 0 to ${MAX_COST}`,
    (distance, cost) => distance >= 0 && distance <= MAX_MARGIN && AN_AMOUNT.accepts(cost),
  ),
};

/** The cost of the way with most diagonals, where a straight step and a diagonal cost this much. */
export function octile(straight: number, diagonal: number): Metric {
  return (across, down) => {
    const diagonals = Math.min(Math.abs(across), Math.abs(down));
    return straight * Math.abs(Math.abs(across) - Math.abs(down)) + diagonal * diagonals;
  };
}

function hexagonal(step: number): Metric {
  return (across, down) =>
    (step * (Math.abs(across) + Math.abs(down) + Math.abs(across + down))) / 2;
}

/** Checks `options` for a map of this shape, and fills in the defaults. */
export function settle(options: PathfinderOptions, lattice: Lattice): Settings {
  checkOptions('Pathfinder', options, RULES);
  lattice.checkUnit?.(options);
  const { algorithm = 'auto', heuristic, heuristicWeight = 1, size, margin, stepCosts } = options;
  const { isHex } = lattice;
  const hasDiagonals = options.neighbors !== 4;
  const straight = stepCosts?.straight ?? 1;
  const diagonal = isHex ? straight : (stepCosts?.diagonal ?? Math.SQRT2);
  if (algorithm === 'jps' && (heuristic !== undefined || heuristicWeight !== 1))
    refuse('With a heuristic or a weight, algorithm', "'astar'", algorithm);
  const needsTextbook = heuristic !== undefined || heuristicWeight < 1;
  return {
    directions: hasDiagonals ? lattice.directions : STRAIGHT,
    corners: options.corners ?? 'avoid',
    straight,
    diagonal,
    stepLengths: STEP_X.map((_, direction) => (direction < 4 ? straight : diagonal)),
    openGround: isHex
      ? hexagonal(straight)
      : octile(straight, Math.min(hasDiagonals ? diagonal : Infinity, 2 * straight)),
    stepCount: isHex ? hexagonal(1) : octile(1, hasDiagonals ? 1 : 2),
    costs: options.costs && layOver(options.costs),
    algorithm: needsTextbook && algorithm === 'auto' ? 'astar' : algorithm,
    heuristic,
    heuristicWeight,
    // A unit larger than the map fits nowhere, however much larger it is.
    unitWidth: Math.min(size?.width ?? 1, lattice.width + 1),
    unitHeight: Math.min(size?.height ?? 1, lattice.height + 1),
    margin: margin && margin.distance > 1 && margin.cost > 0 ? { ...margin } : undefined,
  };
}
