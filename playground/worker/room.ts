import { neighborsOf, type Pathfinder, type Point, WALL } from 'wendway';
import { contains, indexOf, nearestCell, type Terrain } from '../model/terrain.js';
import { ELBOW_ROOM } from '../model/units.js';

/** Every cell that a unit can walk to from `origin`, those with the fewest steps first. */
export function* flood(finder: Pathfinder, origin: Point): Generator<Point> {
  const met = new Map([[indexOf(finder.grid, origin), origin]]);
  for (const cell of met.values()) {
    yield cell;
    for (const next of neighborsOf(finder, cell)) met.set(indexOf(finder.grid, next), next);
  }
}

/** The open cells that are joined to the one nearest to a position, from there outwards. */
export function* roomRound(
  finder: Pathfinder,
  terrain: Terrain,
  position: Point,
): Generator<Point> {
  const center = nearestCell(position);
  for (let reach = 0; reach < Math.max(terrain.width, terrain.height); reach++) {
    for (const { x, y } of ring(reach)) {
      const cell = { ...center, x: center.x + x, y: center.y + y };
      if (!contains(terrain, cell) || terrain.costs[indexOf(terrain, cell)] === WALL) continue;
      return yield* flood(finder, cell);
    }
  }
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
