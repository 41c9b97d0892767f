import { neighborsOf, type Pathfinder, type Point, WALL } from 'wendway';
import { contains, indexOf, nearestCell, sum, type Terrain } from '../model/terrain.js';
import { ELBOW_ROOM } from '../model/units.js';

/** How many cells round its own place a unit tries. */
const NEARBY = 50;

/** Every cell that a unit can walk to from `origin`, those with the fewest steps first. */
export function* flood(finder: Pathfinder, origin: Point): Generator<Point> {
  const met = new Map([[indexOf(finder.grid, origin), origin]]);
  for (const cell of met.values()) {
    yield cell;
    for (const next of neighborsOf(finder, cell)) met.set(indexOf(finder.grid, next), next);
  }
}

/**
 * Gives a way to list where a unit might stand that does not fit at its position: first the cells
 * nearby, then those of its region that no unit of its size has tried. So however many units need
 * room, each region is searched once for each size.
 */
export function roomFinder(
  finder: Pathfinder,
  terrain: Terrain,
): (position: Point, size: number) => Generator<Point> {
  const searches: { origin: Point; size: number; cells: Iterator<Point> }[] = [];
  return function* (position, size) {
    const origin = openCellNear(terrain, nearestCell(position));
    if (!origin) return;
    const cells = flood(finder, origin);
    yield* take(cells, NEARBY);
    const shared = searches.find((it) => it.size === size && finder.isConnected(origin, it.origin));
    if (!shared) searches.push({ origin, size, cells });
    yield* take(shared?.cells ?? cells, Infinity);
  };
}

/** Unlike a loop over them, it leaves the rest to be taken later. */
function* take(cells: Iterator<Point>, count: number): Generator<Point> {
  for (let taken = 0, next; taken < count && !(next = cells.next()).done; taken++) yield next.value;
}

function openCellNear(terrain: Terrain, center: Point): Point | undefined {
  for (let reach = 0; reach < Math.max(terrain.width, terrain.height); reach++) {
    for (const offset of ring(reach)) {
      const cell = sum(center, offset);
      if (contains(terrain, cell) && terrain.costs[indexOf(terrain, cell)] < WALL) return cell;
    }
  }
  return undefined;
}

/** The indices of the cells under a unit. Those past an edge are the ones that it would wrap to. */
export function cellsUnder(terrain: Terrain, position: Point, size: number): number[] {
  const { width, height } = terrain;
  const cells: number[] = [];
  const [left, top] = [position.x + ELBOW_ROOM, position.y + ELBOW_ROOM].map(Math.floor);
  for (let y = Math.max(top, 0); y < position.y + size - ELBOW_ROOM; y++) {
    for (let x = Math.max(left, 0); x < position.x + size - ELBOW_ROOM; x++) {
      cells.push(indexOf(terrain, { ...position, x: x % width, y: y % height }));
    }
  }
  return cells;
}

/** The sides of a square round (0, 0), from their middles to its corners. */
function* ring(reach: number): Generator<Point> {
  for (let along = 0; along <= reach; along++) {
    for (const [long, short] of [
      [reach, along],
      [reach, -along],
      [-reach, along],
      [-reach, -along],
    ]) {
      yield { x: long, y: short };
      yield { x: short, y: long };
    }
  }
}
