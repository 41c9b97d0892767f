// The rules of a tick, and brute force over them. Nothing here comes from src/units.
import { type Grid, neighborsOf, type Pathfinder, type Point } from 'wendway';
import { Geometry } from 'wendway/render';

export interface Move {
  finder: Pathfinder;
  size?: { width: number; height: number };
  from: Point;
  to: Point;
}

export const key = ({ x, y, z }: { x: number; y: number; z?: number }) =>
  z ? `${x},${y},${z}` : `${x},${y}`;
const modulo = (value: number, length: number) => ((value % length) + length) % length;

export function cellsUnder(grid: Grid, corner: Point, size = { width: 1, height: 1 }) {
  const cells = [corner];
  for (let index = 1; index < size.width * size.height; index++) {
    const [x, y] = [corner.x + (index % size.width), corner.y + Math.floor(index / size.width)];
    const wraps = grid.wrap === 'both';
    cells.push({ ...corner, x: wraps ? x % grid.width : x, y: wraps ? y % grid.height : y });
  }
  return cells;
}

const geometries = new WeakMap<Grid, Geometry>();

/** A number for a point, where a name would be slow. */
const codeOf = ({ x, y, z = 0 }: { x: number; y: number; z?: number }) =>
  x + 500 + 1024 * (y + 500 + 1024 * z);

/** Names the middle of a diagonal step, which two that cross have in common. */
function middleOfDiagonal(grid: Grid, from: Point, to: Point) {
  if ((from as any).z !== (to as any).z) return undefined;
  if (grid.layout === 'square' && (from.x === to.x || from.y === to.y)) return undefined;
  if (!geometries.has(grid)) geometries.set(grid, new Geometry(grid));
  const geometry = geometries.get(grid)!;
  const [start, end] = [geometry.centerOf(from), geometry.centerOf(to)];
  let [across, down] = [end.x - start.x, end.y - start.y];
  if (grid.wrap === 'both') {
    across = modulo(across + 1, grid.width) - 1;
    down = modulo(down + 1, grid.height) - 1;
  }
  if (Math.abs(across ** 2 + down ** 2 - 2) > 1e-6) return undefined;
  const [x, y] = [start.x + across / 2, start.y + down / 2];
  const middle = grid.wrap === 'both' ? [x % grid.width, y % grid.height] : [x, y];
  return [...middle.map((value) => Math.round(value * 100)), (from as any).z].join();
}

/** The first collision among the moves of one tick, if there is one. */
export function collisionIn(moves: Move[]) {
  const users = new Map<string | number, number>();
  const sources = new Map<number, number>();
  for (const [unit, { finder, size, from, to }] of moves.entries()) {
    const before = cellsUnder(finder.grid, from, size);
    for (const [index, end] of cellsUnder(finder.grid, to, size).entries()) {
      const [start, cell] = [codeOf(before[index]), codeOf(end)];
      if (users.has(cell)) return `units ${users.get(cell)} and ${unit} share ${key(end)}`;
      users.set(cell, unit);
      if (start === cell) continue;
      if (sources.get(start) === cell) return `units ${users.get(start)} and ${unit} swap`;
      sources.set(cell, start);
      const middle = middleOfDiagonal(finder.grid, before[index], end);
      if (!middle) continue;
      if (users.has(middle)) return `units ${users.get(middle)} and ${unit} cross at ${key(end)}`;
      users.set(middle, unit);
    }
  }
  return undefined;
}

/** The first illegal step or collision among the moves of one tick, if there is one. */
export function faultIn(moves: Move[]) {
  const leap = moves.find(
    ({ finder, from, to }) =>
      codeOf(from) !== codeOf(to) &&
      !neighborsOf(finder, from).some((next) => codeOf(next) === codeOf(to)),
  );
  return leap ? `no step leads from ${key(leap.from)} to ${key(leap.to)}` : collisionIn(moves);
}

interface Task {
  from: Point;
  to: Point;
}

/** The first fault of a whole plan, if it has one. */
export function faultInPlan(finder: Pathfinder, tasks: Task[], paths: Point[][]) {
  if (paths.length !== tasks.length) return 'a path is missing';
  for (const [unit, path] of paths.entries()) {
    if (key(path[0]) !== key(tasks[unit].from)) return `unit ${unit} starts elsewhere`;
    if (key(path.at(-1)!) !== key(tasks[unit].to)) return `unit ${unit} ends elsewhere`;
    if (path.length > 1 && key(path.at(-2)!) === key(path.at(-1)!)) return `unit ${unit} lingers`;
  }
  const at = (path: Point[], tick: number) => path[Math.min(tick, path.length - 1)];
  for (let tick = 1; paths.some((path) => tick < path.length); tick++) {
    const fault = faultIn(
      paths.map((path) => ({ finder, from: at(path, tick - 1), to: at(path, tick) })),
    );
    if (fault) return `tick ${tick}: ${fault}`;
  }
  return undefined;
}

/** The fewest ticks in which all units can be at their goals, by trying every joint move. */
export function fewestTicks(finder: Pathfinder, tasks: Task[]) {
  const name = (points: Point[]) => points.map(key).join(' ');
  const goal = name(tasks.map(({ to }) => to));
  let level = [tasks.map(({ from }) => from)];
  const seen = new Set(level.map(name));
  for (let ticks = 0; level.length > 0; ticks++) {
    if (seen.has(goal)) return ticks;
    level = level.flatMap((points) => {
      let joint: Point[][] = [[]];
      for (const from of points) {
        const ends = [from, ...neighborsOf(finder, from)];
        joint = joint.flatMap((earlier) => ends.map((end) => [...earlier, end]));
      }
      return joint.filter(
        (ends) =>
          !seen.has(name(ends)) &&
          !collisionIn(ends.map((to, unit) => ({ finder, from: points[unit], to }))) &&
          seen.add(name(ends)),
      );
    });
  }
  return Infinity;
}
