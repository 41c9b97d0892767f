import { Grid, type Point, WALL } from 'wendway';
import { NavMesh, type Polygon, PolygonMap } from 'wendway/mesh';
import type { Board } from '../grids/board.js';
import { Random } from '../harness/random.js';

/** The ends of a query, on whole numbers, since Polyanya's program takes no others. */
export interface Query {
  from: Point;
  to: Point;
}

/** A map as plain polygons, and queries that all have a path. No two are the same. */
export interface Scene {
  family: string;
  outlines: readonly Polygon[];
  obstacles: Polygon[];
  queries: Query[];
  /** The width of voxels that keep the map's passages open. Those as wide as a cell close many. */
  voxel: number;
}

/** A grid's walls and scenarios. Cells are 2 wide, so that their middles are whole numbers. */
export function sceneOf({ family, width, height, tiles, scenarios }: Board): Scene {
  const grid = Grid.fromTiles(width, height, tiles, { 0: WALL, 1: 1 });
  const { outlines, obstacles } = PolygonMap.fromGrid(grid, { cellSize: 2 });
  const middle = ({ x, y }: Point): Point => ({ x: 2 * x + 1, y: 2 * y + 1 });
  const queries = scenarios.map(({ from, to }) => ({ from: middle(from), to: middle(to) }));
  return { family, outlines, obstacles, queries: new Random(1).shuffled(queries), voxel: 1 };
}

/** A convex polygon of three to six points, some 20 to 80 across, somewhere in a square. */
export function rock(random: Random, side: number): Polygon {
  const [x, y, reach] = [random.below(side), random.below(side), 10 + random.below(30)];
  const [count, turn] = [3 + random.below(4), random.fraction()];
  return Array.from({ length: count }, (_, index) => {
    const angle = 2 * Math.PI * (turn + (index + 0.5 * random.fraction()) / count);
    return { x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle) };
  });
}

/** Rocks that cover about a seventh of a square, and may overlap. */
export function scattered(count: number, queries: number): Scene {
  const random = new Random(count);
  const side = 100 * Math.ceil(Math.sqrt(count));
  const rocks = Array.from({ length: count }, () => rock(random, side));
  return withQueries(`${count} rocks`, side, rocks, queries);
}

/** Thin square pillars in rows, so that each corner sees very many others. */
export function hall(count: number, queries: number): Scene {
  const across = Math.ceil(Math.sqrt(count));
  const pillars = Array.from({ length: count }, (_, index) =>
    square(100 * (index % across) + 44.5, 100 * Math.floor(index / across) + 44.5, 11),
  );
  return withQueries(`${count} pillars`, 100 * across, pillars, queries);
}

function square(x: number, y: number, side: number): Polygon {
  return [
    { x, y },
    { x: x + side, y },
    { x: x + side, y: y + side },
    { x, y: y + side },
  ];
}

function withQueries(family: string, side: number, obstacles: Polygon[], count: number): Scene {
  const outlines = [square(0, 0, side)];
  const mesh = new NavMesh(new PolygonMap(outlines, obstacles));
  const random = new Random(side);
  const point = (): Point => ({ x: 1 + random.below(side - 1), y: 1 + random.below(side - 1) });
  const queries: Query[] = [];
  while (queries.length < count) {
    const [from, to] = [point(), point()];
    if (mesh.isConnected(from, to)) queries.push({ from, to });
  }
  return { family, outlines, obstacles, queries, voxel: 4 };
}

/** A new map and mesh for a scene. */
export function build({ outlines, obstacles }: Scene, radius = 0): NavMesh {
  return new NavMesh(new PolygonMap(outlines, obstacles), { radius });
}
