import { type Command, Option } from 'commander';
import type { Grid, PathResult, Point } from '../index.js';
import { PLACE_FLAGS } from './flags.js';
import { FreePlaces } from './free-places.js';
import { oneOrAll, openQuery, type Query } from './query.js';
import { amount } from './values.js';

/** The flags for a path between free positions. */
export interface WaypointFlags {
  waypoints?: boolean;
  clearance?: number;
}

/** Adds the flags for a path between free positions. */
export function addWaypointFlags(command: Command): void {
  const waypoints = new Option('--waypoints', 'go between exact positions, at any angle');
  const clearance = new Option('--clearance <radius>', 'with waypoints, how far to keep from walls')
    .argParser(amount)
    .implies({ waypoints: true });
  for (const option of [waypoints, clearance]) {
    command.addOption(option.conflicts(['points', 'ties']).helpGroup('The query:'));
  }
}

/** Reads the map and solves the query. The path is in grid positions: see {@link FreePlaces}. */
export async function solveWaypoints(
  paths: string[],
  flags: WaypointFlags,
): Promise<Query & { result: PathResult<Point> }> {
  const query = await openQuery(paths, flags, FreePlaces);
  const { finder, places, options } = query;
  const { from = 'S', to = ['G'] } = PLACE_FLAGS.pick(flags);
  // At the map's own scale, so that a message about the radius is in the units that were typed.
  const { clearance: radius = 0 } = flags;
  const cellSize = radius > 0 ? places.cellSize : 1;
  const [start, ...goals] = [from, ...to].map((place) =>
    scaled(places.gridPositionOf(place), cellSize),
  );
  const { findWaypoints } = await import('../grid/waypoints.js');
  const result = findWaypoints(finder, start, oneOrAll(goals), { ...options, cellSize, radius });
  return {
    ...query,
    result: { ...result, path: result.path.map((point) => scaled(point, 1 / cellSize)) },
  };
}

/** The top left cell of a unit whose middle is at a grid position. */
export function cellUnder(
  { origin }: Grid,
  point: Point,
  { width, height } = { width: 1, height: 1 },
): Point {
  const cellAt = (axis: 'x' | 'y', side: number): number =>
    Math.max(Math.floor(point[axis] - (side - 1) / 2), origin[axis]);
  return { ...point, x: cellAt('x', width), y: cellAt('y', height) };
}

function scaled(point: Point, factor: number): Point {
  return { ...point, x: point.x * factor, y: point.y * factor };
}
