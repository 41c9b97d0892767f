import {
  Grid,
  type GridEdge,
  type GridLink,
  ShapedGrid,
  type Layout,
  type Point,
  WALL,
} from 'wendway';

/** A map as plain data: its shape, and what each cell costs, row by row. */
export interface Terrain {
  readonly width: number;
  readonly height: number;
  readonly layout: Layout;
  readonly wrap: Grid['wrap'];
  readonly costs: Float64Array;
  /** The sides between cells that are not open both ways. */
  readonly edges: readonly GridEdge[];
  /** One for each direction. */
  readonly links: readonly GridLink[];
  /** The side of a cell, on a map that is measured in metres. */
  readonly cellMetres?: number;
  /** Whether its walls have been widened by a robot's radius. */
  readonly isWidened?: boolean;
}

/** New costs for some cells, each named by its index in `Terrain.costs`. */
export type Paint = ReadonlyMap<number, number>;

/** What each kind of ground costs. */
export const COST_OF = { wall: WALL, road: 0.5, grass: 2, water: 5, ground: 1 };

/** The one character that the playground adds to those of a text map. */
export const ROAD_TILE = 'r';

/** Browsers draw no larger picture than this. */
const MAX_SIDE = 16_384;
const MAX_AREA = 4096 * 4096;

/** Throws unless the playground can show a map of this size. */
export function checkSize({ width, height }: { width: number; height: number }): void {
  if (Math.max(width, height) <= MAX_SIDE && width * height <= MAX_AREA) return;
  throw new Error(
    `The map is ${width}×${height}, but the playground shows at most ${MAX_AREA} cells, ` +
      `and ${MAX_SIDE} on a side. The wendway command takes larger maps.`,
  );
}

/** The index of a cell in `Terrain.costs`. */
export function indexOf({ width }: Pick<Terrain, 'width'>, { x, y }: Point): number {
  return y * width + x;
}

/** The cell at an index of `Terrain.costs`. */
export function pointOf({ width }: Pick<Terrain, 'width'>, index: number): Point {
  return { x: index % width, y: Math.floor(index / width) };
}

/** Whether `point` is one of the map's cells. */
export function contains({ width, height }: Terrain, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** Whether two points are the same cell. */
export function isSame(one: Point, other: Point): boolean {
  return one.x === other.x && one.y === other.y;
}

/** Some points added together. */
export function sum(...points: Point[]): Point {
  return points.reduce((total, { x, y }) => ({ x: total.x + x, y: total.y + y }));
}

/** A map of squares, each costing what `costAt` says. */
export function makeTerrain(
  width: number,
  height: number,
  costAt: (x: number, y: number) => number,
): Terrain {
  const costs = new Float64Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) costs[y * width + x] = costAt(x, y);
  }
  return { width, height, layout: 'square', wrap: 'none', costs, edges: [], links: [] };
}

/** A grid as plain data. */
export function terrainOf(grid: Grid): Terrain {
  const { width, height, layout, wrap } = grid;
  const squares = makeTerrain(width, height, (x, y) => grid.costAt(x, y));
  return { ...squares, layout, wrap, edges: grid.edges(), links: grid.links() };
}

/** A grid to search, in which each tile is its own cost. */
export function gridOf({ width, height, costs, layout, wrap, edges, links }: Terrain): Grid {
  const squares = Grid.fromCosts(width, height, costs);
  const grid = isPlain({ layout, wrap }) ? squares : new ShapedGrid(squares, { layout, wrap });
  for (const { from, to, state } of edges) grid.setEdge(from, to, state);
  for (const { from, to, cost } of links) grid.link(from, to, cost, { oneWay: true });
  return grid;
}

/** Whether a map is of squares and does not wrap round. */
export function isPlain({ layout, wrap }: Pick<Terrain, 'layout' | 'wrap'>): boolean {
  return layout === 'square' && wrap === 'none';
}
