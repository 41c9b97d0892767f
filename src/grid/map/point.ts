import { show } from '../../search/errors.js';

/** A cell: `x` is the column and `y` the row, from the top left. */
export interface Point {
  x: number;
  y: number;
}

/** A cell of a grid from `Grid.stack`: `z` is its floor, from 0. */
export interface FloorPoint extends Point {
  z: number;
}

/** Whether `points` is an array, a set or the like, rather than one point. */
export function isList<P extends Point>(points: P | Iterable<P>): points is Iterable<P> {
  if (Array.isArray(points)) return true;
  // Some libraries' vectors can be iterated too.
  const isOther = typeof points === 'object' && points !== null && !('x' in points);
  return isOther && Symbol.iterator in points;
}

/** What was given as a point, as a message shows it. */
export function showPoint(point: Partial<FloorPoint>): string {
  if (point?.x === undefined) return show(point);
  const { x, y, z } = point;
  return `(${(z === undefined ? [x, y] : [x, y, z]).map(show).join(', ')})`;
}

/**
 * A function of the caller's that is given points. Like a method, it is checked loosely, so that a
 * `Pathfinder<FloorPoint>` can be passed wherever a `Pathfinder` is asked for.
 */
export type Callback<Points extends Point[], Answer> = { call(...points: Points): Answer }['call'];
