import { distanceBetween } from '../grid/paths/waypoint.js';
import { type FleetTask, neighborsOf, type Pathfinder, type Point } from '../index.js';
import { Geometry, LONGEST_STEP } from '../render/geometry.js';

/**
 * Judges a plan by the rules alone, with none of the planner's code. Gives the first fault in
 * words, or `undefined` if there is none.
 */
export function faultInPlan(
  finder: Pathfinder,
  tasks: readonly FleetTask[],
  paths: readonly Point[][],
): string | undefined {
  const { width, height } = finder.grid;
  const cellOf = ({ x, y }: Point): number => y * width + x;
  const stray = tasks.findIndex(({ from, to }, unit) => {
    const path = paths[unit];
    return (
      !path?.length ||
      cellOf(path[0]) !== cellOf(from) ||
      cellOf(path[path.length - 1]) !== cellOf(to)
    );
  });
  if (stray >= 0) return `unit ${stray} does not go from its start to its goal`;

  const exits = new Map<number, Point[]>();
  const exitsOf = (point: Point): Point[] => {
    if (!exits.has(cellOf(point))) exits.set(cellOf(point), neighborsOf(finder, point));
    return exits.get(cellOf(point))!;
  };
  const geometry = new Geometry(finder.grid);
  const makespan = paths.reduce((latest, path) => Math.max(latest, path.length - 1), 0);
  const moveOf = (unit: number, tick: number): Point[] =>
    [tick - 1, tick].map((at) => paths[unit][Math.min(at, paths[unit].length - 1)]);
  // By cell: the last unit to be there, and the tick in which it was.
  const holders = new Int32Array(width * height);
  const heldAt = new Int32Array(width * height);
  for (let tick = 1; tick <= makespan; tick++) {
    // Two steps swap or cross exactly if they have the same middle.
    const middles = new Map<number, number>();
    for (let unit = 0; unit < paths.length; unit++) {
      const [from, to] = moveOf(unit, tick);
      const cell = cellOf(to);
      if (heldAt[cell] === tick)
        return `units ${holders[cell]} and ${unit} share a cell at tick ${tick}`;
      holders[cell] = unit;
      heldAt[cell] = tick;
      if (cellOf(from) === cell) continue;
      if (!exitsOf(from).some((exit) => cellOf(exit) === cell))
        return `unit ${unit} takes an illegal step at tick ${tick}`;
      const middle =
        middleOf(geometry, from, to) ??
        -1 - Math.min(cell, cellOf(from)) * holders.length - Math.max(cell, cellOf(from));
      if (middles.has(middle))
        return `units ${middles.get(middle)} and ${unit} swap or cross at tick ${tick}`;
      middles.set(middle, unit);
    }
  }
  return undefined;
}

/** A number for the middle of a step; `undefined` for a move over a link or a seam. */
function middleOf(geometry: Geometry, from: Point, to: Point): number | undefined {
  const [start, end] = [geometry.centerOf(from), geometry.centerOf(to)];
  if (distanceBetween(start, end) > LONGEST_STEP) return undefined;
  const fineness = 7;
  const columns = Math.ceil(2 * fineness * geometry.width) + 1;
  return (
    Math.round(fineness * (start.y + end.y)) * columns + Math.round(fineness * (start.x + end.x))
  );
}
