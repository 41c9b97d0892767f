import type { Lattice, Point } from '../../grid/map/lattice.js';
import type { Pathfinder } from '../../grid/pathfinder.js';
import { refuse, WendwayError } from '../../search/errors.js';
import { A_BOOLEAN, aNumber, checkOptions, type Rules } from '../../search/options.js';
import { DistanceTable } from '../fleet/distance-table.js';
import { Moves } from '../fleet/moves.js';
import { BitTable, TiledMap } from './bit-table.js';
import { type Distances, CostDistances } from './distances.js';
import { Improver } from './improve.js';
import { Lacam } from './lacam.js';
import type { Path } from './problem.js';

/** Where one unit of a plan starts, and where it is to end. */
export interface FleetTask<P extends Point = Point> {
  from: P;
  to: P;
}

/** Options of {@link planFleet}. */
export interface PlanFleetOptions {
  /** How many milliseconds to look for a first plan: 10,000 by default. */
  timeLimit?: number;
  /** How many to go on for afterwards, making it cheaper: 0 by default. */
  improveFor?: number;
  /**
   * Whether a ring of units may move at once: `true` by default. If none does, robots can carry the
   * plan out with any delays, by entering each cell in the order of the plan.
   */
  rotations?: boolean;
}

/** Paths on which no two units collide. */
export interface FoundPlan<P extends Point = Point> {
  status: 'found';
  /**
   * `paths[i][t]` is where unit `i` is at tick `t`. After its path ends, a unit stays there. The
   * points are frozen, because paths share them.
   */
  paths: Readonly<P>[][];
  /** The sum of the ticks at which the units arrive for good. */
  cost: number;
  /** No plan costs less: this is the sum if each unit had the map to itself. */
  lowerBound: number;
  /** The tick at which the last unit arrives. */
  makespan: number;
}

/** The answer that there is no plan, or that none was found in time. */
export interface NoPlan<P extends Point = Point> {
  status: 'no-plan';
  /** `'impossible'` means that each unit has a way, but that they cannot get past each other. */
  reason: 'start-is-wall' | 'goal-is-wall' | 'unreachable' | 'impossible' | 'time-limit';
  /** For the first three reasons, the index of a unit that has no way even alone. */
  unit?: number;
  /** Empty. */
  paths: Readonly<P>[][];
  /** `Infinity`. */
  cost: number;
}

/** What {@link planFleet} returns: plain data, which TypeScript narrows on `status`. */
export type FleetPlan<P extends Point = Point> = FoundPlan<P> | NoPlan<P>;

const RULES: Rules<PlanFleetOptions> = {
  timeLimit: /* @__PURE__ */ aNumber('a number of milliseconds, 0 or more', (time) => time >= 0),
  improveFor: /* @__PURE__ */ aNumber(
    'a finite number of milliseconds, 0 or more',
    (time) => time >= 0 && time < Infinity,
  ),
  rotations: A_BOOLEAN,
};

/**
 * Plans the moves of many units of one cell, so that no two share a cell, swap cells or cross
 * diagonals. A step or a wait takes one tick: terrain steers a unit, but does not slow it.
 *
 * If a plan exists it is found, given time, and the same input gives the same first plan. Throws if
 * two units have one start or one goal, or if `finder` is for a larger unit.
 *
 * @example
 * const finder = new Pathfinder(Grid.fromText('.....\n##.##'), { neighbors: 4 });
 * const [west, east] = [{ x: 0, y: 0 }, { x: 4, y: 0 }];
 * const plan = planFleet(finder, [{ from: west, to: east }, { from: east, to: west }]);
 * plan.paths[0][3]; // where the first unit is after three ticks
 */
export function planFleet<P extends Point>(
  finder: Pathfinder<P>,
  units: readonly FleetTask<NoInfer<P>>[],
  options: PlanFleetOptions = {},
): FleetPlan<P> {
  checkOptions('planFleet', options, RULES);
  const { timeLimit = 10_000, improveFor = 0, rotations = true } = options;
  const deadline = performance.now() + timeLimit;
  const moves = new Moves(finder);
  const { lattice, width, height } = moves;
  if (!moves.isOneCell)
    throw new WendwayError(
      `planFleet plans for units of one cell, not ${width}x${height}. A Fleet moves units of any size`,
    );
  if (!Array.isArray(units)) refuse('units', 'an array of { from, to }', units);
  const starts = distinctCells(lattice, units, 'from', 'start');
  const goals = distinctCells(lattice, units, 'to', 'goal');
  for (const [unit, start] of starts.entries()) {
    if (!moves.isOpen(start)) return noPlan('start-is-wall', unit);
    if (!moves.isOpen(goals[unit])) return noPlan('goal-is-wall', unit);
    if (!moves.areJoined(start, goals[unit])) return noPlan('unreachable', unit);
  }

  const map = moves.plainSteps && new TiledMap(moves.plainSteps, lattice.width);
  const scratch = new DistanceTable(lattice.cellCount);
  const tables: Distances[] = [];
  for (const [unit, start] of starts.entries()) {
    if (performance.now() >= deadline) return noPlan('time-limit');
    const goal = goals[unit];
    tables.push(
      map ? new BitTable(map, start, goal) : new CostDistances(moves, start, goal, scratch),
    );
    if (tables[unit].fewestTicks === Infinity) return noPlan('unreachable', unit);
  }

  const problem = { moves, starts, goals, tables, rotations };
  let paths = new Lacam(problem).solve(deadline);
  if (typeof paths === 'string') return noPlan(paths);
  if (improveFor > 0) {
    const end = performance.now() + improveFor;
    paths = new Improver(problem, paths).improve(end);
  }
  return {
    status: 'found',
    paths: pointsOf(lattice, paths) as P[][],
    cost: paths.reduce((sum, path) => sum + path.length - 1, 0),
    lowerBound: tables.reduce((sum, table) => sum + table.fewestTicks, 0),
    makespan: paths.reduce((latest, path) => Math.max(latest, path.length - 1), 0),
  };
}

function distinctCells(
  lattice: Lattice,
  units: readonly FleetTask[],
  end: keyof FleetTask,
  role: string,
): Int32Array {
  const owners = new Map<number, number>();
  return Int32Array.from(units, (task, unit) => {
    const cell = lattice.cellAt(task?.[end], `Unit ${unit}'s ${role}`);
    if (owners.has(cell)) {
      throw new WendwayError(
        `Units ${owners.get(cell)} and ${unit} have the same ${role}, ${lattice.nameOf(cell)}`,
      );
    }
    owners.set(cell, unit);
    return cell;
  });
}

/** A large plan has millions of steps, so all that are on one cell share a point. */
function pointsOf(lattice: Lattice, paths: readonly Path[]): Point[][] {
  const indexes = new Int32Array(lattice.cellCount);
  const shared: Point[] = [];
  return paths.map((path) => {
    // oxlint-disable-next-line no-new-array -- filled at once, and much faster than growing it
    const points = new Array<Point>(path.length);
    for (let tick = 0; tick < path.length; tick++) {
      const cell = path[tick];
      if (indexes[cell] === 0) indexes[cell] = shared.push(Object.freeze(lattice.pointOf(cell)));
      points[tick] = shared[indexes[cell] - 1];
    }
    return points;
  });
}

function noPlan(reason: NoPlan['reason'], unit?: number): NoPlan<never> {
  return {
    status: 'no-plan',
    reason,
    ...(unit !== undefined && { unit }),
    paths: [],
    cost: Infinity,
  };
}
