import { allowing } from '../search/costs.js';
import { refuse } from '../search/errors.js';
import { A_COST_LIMIT, checkOptions, type Rules } from '../search/options.js';
import type { PathResult } from '../search/result.js';
import { EVERY_WAY } from './map/directions.js';
import type { Lattice } from './map/lattice.js';
import { isList, type Point } from './map/point.js';
import type { Movement } from './movement/movement.js';
import type { Settings } from './movement/settings.js';
import { contextOf, type Pathfinder } from './pathfinder.js';
import { Funnel } from './paths/funnel.js';
import { shaped } from './paths/ties.js';
import { Frame, POSITION_RULES, type PositionOptions } from './paths/frame.js';
import { freePath } from './paths/free-path.js';
import {
  cellUnder,
  inCells,
  inPositions,
  isOffMap,
  positionOf,
  requireSquares,
  standAt,
} from './paths/positions.js';
import { costOfLegs } from './paths/smoothing.js';
import { UnevenVertices } from './paths/vertices.js';
import { HAIR, middleOf, STRAY, type Waypoint, waypoint } from './paths/waypoint.js';
import { type Answer, resultAt, resultOf } from './planner/answer.js';
import { plan } from './planner/plan.js';
import { runToEnd, UNLIMITED } from './query/budget.js';
import { FIND_PATH_RULES, type FindPathOptions, readQuery } from './query/query.js';

/** Options of {@link findWaypoints}. Those that it shares with `findPath` still speak of cells. */
export interface WaypointOptions<P extends Point = Point>
  extends Omit<FindPathOptions<P>, 'points' | 'ties'>, PositionOptions {
  /**
   * How far the path stays from walls: at most half the unit's shorter side. By default it is that
   * much for a big unit, or with a `map` whose walls were widened by a radius; otherwise 0.
   */
  radius?: number;
}

const RULES = /* @__PURE__ */ waypointRules();

function waypointRules(): Rules<WaypointOptions> {
  const { points: _points, ties: _ties, ...shared } = FIND_PATH_RULES;
  return { ...POSITION_RULES, radius: A_COST_LIMIT, ...shared };
}

/**
 * A path at any angle between free positions, such as pixels or metres, pulled tight round the
 * corners of walls. A position is the middle of the unit, and `to` may be an array of them. The
 * path ends at the goal, or in the middle of a cell if it stops in another. Its `cost` is measured
 * in cells, like every other. The grid's layout must be `'square'`. On a stacked grid, a position's
 * `z` is its floor.
 *
 * @example
 * const finder = new Pathfinder(Grid.fromText('......\n..##..\n..##..'));
 * const options = { cellSize: 32, radius: 8 };
 * findWaypoints(finder, { x: 20, y: 75 }, { x: 170, y: 80 }, options).path;
 * // (20, 75), (56, 24), (136, 24), (170, 80)
 */
export function findWaypoints<P extends Point>(
  finder: Pathfinder<P>,
  from: NoInfer<P>,
  to: NoInfer<P | readonly P[]>,
  options: WaypointOptions<NoInfer<P>> = {},
): PathResult<P> {
  const context = contextOf(finder);
  checkOptions('findWaypoints', options, RULES);
  const { cellSize, map, radius, ...rest } = options;
  const frame = new Frame({ cellSize, map });
  const movement = context.catchUp();
  const { lattice, settings } = movement;
  requireSquares(lattice, 'findWaypoints');
  const clearance = clearanceFor(settings, frame.cellSize, radius, Boolean(map?.radius));
  const stand = (point: Point): Waypoint =>
    standAt(lattice, settings, point, (cell) => movement.isOpen(cell));
  let start = stand(outOfWall(movement, inCells(lattice, frame, from, 'The start')));
  const targets = isList<P>(to) ? [...to] : [to];
  const goals = targets.map((target) =>
    rest.closest && isOffMap(lattice, frame, target)
      ? undefined
      : stand(inCells(lattice, frame, target, 'The goal')),
  );
  for (const goal of movement.footprint.isOneCell ? [] : goals) {
    if (goal && movement.isOpen(goal.cell) && isOnApproach(lattice, start, goal))
      start = waypoint(goal.cell, start.x, start.y);
  }
  const ask = (points: Point[], asked: FindPathOptions): Answer => {
    const query = readQuery(
      movement.board,
      lattice.pointOf(start.cell),
      isList(to) ? points : points[0],
      asked,
    );
    return runToEnd(plan(context, query, UNLIMITED));
  };
  // With these options, a goal is a cell for the unit to cover or to be near, not a place for it.
  const isNear = rest.within !== undefined || rest.beyond !== undefined || rest.touch;
  const cells = targets.map((target) => cellUnder(frame, target));
  const places = goals.map((goal, index) => (goal ? lattice.pointOf(goal.cell) : cells[index]));
  const isPlaced = !isNear && !movement.footprint.isOneCell;
  const exact =
    isPlaced && !goals.includes(undefined) ? ask(places, { ...rest, closest: false }) : undefined;
  const answer = exact && (exact.outcome.route || !rest.closest) ? exact : ask(cells, rest);
  const { outcome } = answer;
  const { policy, query, escape } = answer.problem;
  if (outcome.route === undefined) return resultOf(answer) as PathResult<P>;

  const route = runToEnd(shaped(policy, outcome.route, query, outcome.isTaut));
  const reached = outcome.reason ? -1 : answer.problem.goals.indexAt(route.end);
  const goal = goals[reached]?.cell === route.end ? goals[reached] : undefined;
  const uneven = UnevenVertices.of(movement, context.changes);
  const first = escape ? middleOf(lattice, route.start) : start;
  const last = goal ?? (route.legCount > 0 ? middleOf(lattice, route.end) : first);
  const tight = freePath(new Funnel(policy, uneven, clearance), route, first, last);
  const lead = escape?.leadTo(route.start, false) ?? [];
  const points = [...lead.map((point) => middleOf(lattice, lattice.cellAt(point))), ...tight];
  const path = points.map(({ cell, x, y }) =>
    inPositions(lattice, frame, positionOf(settings, x, y), lattice.floorOf(cell)),
  );
  // Converting a position to cells and back may not give the same number.
  path[0] = copyOf(lattice, from);
  if (goal) path[path.length - 1] = copyOf(lattice, targets[reached]);
  const cost = costOfLegs(tight) + (escape?.cost ?? 0);
  return resultAt(answer.problem, outcome, path, cost, false) as PathResult<P>;
}

/** `point`; or if only rounding keeps the unit from fitting there, the place that it strayed from. */
function outOfWall(movement: Movement, point: Point): Point {
  const { lattice, settings } = movement;
  const half = positionOf(settings, 0, 0);
  const floor = Math.floor(point.y / lattice.height);
  const near = (along: number): number[] => {
    const line = Math.round(along);
    return Math.abs(along - line) > STRAY ? [along] : [along, along < line ? line : line - HAIR];
  };
  for (const y of near(point.y - half.y)) {
    for (const x of near(point.x - half.x)) {
      const cell = Math.floor(y) * lattice.width + Math.floor(x);
      const isOnFloor = lattice.locate(Math.floor(x), Math.floor(y), floor) === cell && cell >= 0;
      if (isOnFloor && movement.isOpen(cell)) return positionOf(settings, x, y);
    }
  }
  return point;
}

/** Whether `point` is in the box round `goal` and its cell. A big unit at that cell covers all of it. */
function isOnApproach(lattice: Lattice, point: Waypoint, goal: Waypoint): boolean {
  const { x, y } = lattice.placeOf(goal.cell);
  const isBetween = (at: number, side: number, end: number): boolean =>
    at >= Math.min(side, end) - STRAY && at <= Math.max(side + 1, end) + STRAY;
  const isOnFloor = lattice.floorOf(point.cell) === lattice.floorOf(goal.cell);
  return isOnFloor && isBetween(point.x, x, goal.x) && isBetween(point.y, y, goal.y);
}

function copyOf({ isStacked }: Lattice, { x, y, z }: Point & { z?: number }): Point {
  return isStacked ? ({ x, y, z } as Point) : { x, y };
}

/** How much of `radius`, in cells, is left to keep once the unit's size is counted in. */
function clearanceFor(
  settings: Settings,
  cellSize: number,
  asked: number | undefined,
  isMapWidened: boolean,
): number {
  const side = Math.min(settings.unitWidth, settings.unitHeight);
  const squeezes = settings.corners === 'squeeze' && settings.directions === EVERY_WAY;
  const most = ((squeezes ? side - 1 : side) * cellSize) / 2;
  // Widened walls keep a robot safe at the middles of cells, so its path must keep to those.
  const hasBody = isMapWidened || settings.unitWidth * settings.unitHeight > 1;
  const radius = asked ?? (hasBody ? most : 0);
  if (radius > allowing(most)) {
    const unit = `a unit ${side} ${side === 1 ? 'cell' : 'cells'} across`;
    const subject = `For ${unit}${squeezes ? " with corners: 'squeeze'" : ''}, radius`;
    refuse(subject, `at most ${most}, unless the pathfinder is given a larger size`, radius);
  }
  return squeezes ? 0 : Math.min(Math.max(radius / cellSize - (side - 1) / 2, 0), 0.5);
}
