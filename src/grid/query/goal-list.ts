import { NONE } from '../../search/bucket-queue.js';
import { refuse } from '../../search/errors.js';
import type { Lattice } from '../map/lattice.js';
import { type FloorPoint, isList, type Point } from '../map/point.js';
import { MAX_COST } from '../map/tile-costs.js';

/** A goal counts as at most this far off the map, so that distances from it can be told apart. */
export const FARTHEST_OFF_MAP: number = 2 ** 20;

/** The goals of a query, checked. An *entry* is a place in `cells`, or after those, in `offMap`. */
export interface GoalList {
  readonly cells: readonly number[];
  /** For `closest`: places on the axes, each with the floor that it lies beside. */
  readonly offMap?: readonly FloorPoint[];
  /** What ending at each goal costs, by the caller's index, unless that is nothing. */
  readonly costs?: readonly number[];
  /** The caller's index for each entry, unless that is the entry itself. */
  readonly indices?: readonly number[];
}

/** Checks the caller's goals and what they cost, and leaves out those that cost `Infinity`. */
export function readGoals(
  lattice: Lattice,
  goals: Point | Iterable<Point>,
  goalCosts: ArrayLike<number> | undefined,
  mayBeOffMap: boolean,
): GoalList {
  if (goalCosts === undefined && !mayBeOffMap) return { cells: lattice.cellsAt(goals, 'The goal') };
  const points = isList(goals) ? [...goals] : [goals];
  if (goalCosts) checkCosts(goalCosts, points.length);
  const cells: number[] = [];
  const offMap: FloorPoint[] = [];
  const [indices, offMapIndices]: number[][] = [[], []];
  points.forEach((point, index) => {
    const place = mayBeOffMap ? placeNear(lattice, point) : undefined;
    const cell = place
      ? lattice.locateOnAxes(place.x, place.y, place.z)
      : lattice.cellAt(point, 'The goal');
    if (goalCosts?.[index] === Infinity) return;
    if (cell === NONE) offMap.push(place!);
    else cells.push(cell);
    (cell === NONE ? offMapIndices : indices).push(index);
  });
  for (const index of offMapIndices) indices.push(index);
  return { cells, offMap, indices, costs: goalCosts && Array.from(goalCosts) };
}

/** The goals of `list` at these entries, in the place of `cells`. */
export function sublist(
  list: GoalList,
  cells: readonly number[],
  entries: readonly number[],
): GoalList {
  const { costs, indices } = list;
  return { cells, costs, indices: indices ? entries.map((entry) => indices[entry]) : entries };
}

function checkCosts(goalCosts: ArrayLike<number>, count: number): void {
  if (goalCosts.length !== count)
    refuse(`With ${count} goals, the length of goalCosts`, `${count}`, goalCosts.length);
  for (let index = 0; index < count; index++) {
    const cost = goalCosts[index];
    if (typeof cost !== 'number' || !(Math.abs(cost) <= MAX_COST || cost === Infinity))
      refuse(`goalCosts[${index}]`, `a number from -${MAX_COST} to ${MAX_COST}, or Infinity`, cost);
  }
}

/** Where a point lies on the axes, on the map or off it. `undefined` if it is no point of a floor. */
function placeNear(lattice: Lattice, point: Point): FloorPoint | undefined {
  if (!Number.isInteger(point?.x) || !Number.isInteger(point.y)) return undefined;
  const z = lattice.floorAt(point);
  if (z === NONE) return undefined;
  const { width, height, origin } = lattice;
  const { x, y } = lattice.axesAt(
    drawnNear(point.x - origin.x, width),
    drawnNear(point.y - origin.y, height),
    z,
  );
  return { y, x, z };
}

function drawnNear(along: number, length: number): number {
  return Math.min(Math.max(along, -FARTHEST_OFF_MAP), length + FARTHEST_OFF_MAP) | 0;
}
