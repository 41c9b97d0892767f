import {
  Grid,
  type GridEdge,
  type GridLink,
  ShapedGrid,
  type Layout,
  type Point,
  WALL,
} from 'wendway';

/** A point, with its floor on a map that has floors. */
export type Place = Point & { readonly z?: number };

/** A map as plain data: its shape, and what each cell costs, row by row and floor by floor. */
export interface Terrain {
  readonly width: number;
  readonly height: number;
  /** Only a map of several floors has this. Its points have a `z`. */
  readonly floorCount?: number;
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
  readonly shapes?: Shapes;
}

/** Walls that were drawn as polygons. Only an exact path sees them as they are. */
export interface Shapes {
  /** In cells, from the map's corner. */
  readonly obstacles: readonly Point[][];
  /** The indices of the cells that are walls only because a polygon reaches into them. */
  readonly cells: readonly number[];
}

/** What the cells of one floor cost. */
export type Floor = Pick<Terrain, 'width' | 'height' | 'costs'>;

/** Which cells a map has. */
export type Extent = Pick<Terrain, 'width' | 'height' | 'floorCount'>;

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
export function checkSize({ width, height, floorCount = 1 }: Extent): void {
  const rows = height * floorCount;
  if (Math.max(width, rows) <= MAX_SIDE && width * rows <= MAX_AREA) return;
  throw new Error(
    `The map is ${width}×${rows}, but the playground shows at most ${MAX_AREA} cells, ` +
      `and ${MAX_SIDE} on a side. The wendway command takes larger maps.`,
  );
}

/** How many cells a map has, on all its floors. */
export function cellCountOf({ width, height, floorCount = 1 }: Extent): number {
  return width * height * floorCount;
}

/** The index of a cell in `Terrain.costs`. */
export function indexOf({ width, height }: Extent, { x, y, z = 0 }: Place): number {
  return (z * height + y) * width + x;
}

/** The cell at an index of `Terrain.costs`. */
export function pointOf({ width, height, floorCount = 1 }: Extent, index: number): Place {
  const [x, row] = [index % width, Math.floor(index / width)];
  return floorCount > 1 ? { x, y: row % height, z: Math.floor(row / height) } : { x, y: row };
}

/** Whether `point` is one of the map's cells. */
export function contains({ width, height, floorCount }: Extent, { x, y, z }: Place): boolean {
  const isOnFloor = z === undefined ? !floorCount : z >= 0 && z < (floorCount ?? 0);
  return x >= 0 && y >= 0 && x < width && y < height && isOnFloor;
}

/** Whether two points are the same cell. */
export function isSame(one: Point, other: Point): boolean {
  return one.x === other.x && one.y === other.y && isOnFloorOf(one, other);
}

/** A point as text, which is the same for points that are the same. */
export function keyOf({ x, y, z }: Place): string {
  return `${x},${y},${z}`;
}

/** Whether two points are on one floor, as all are on a map that has no floors. */
export function isOnFloorOf(one: Place, other: Place): boolean {
  return one.z === other.z;
}

/** The cell that is nearest to one with fractions. */
export function nearestCell(place: Point): Point {
  return { ...place, x: Math.floor(place.x + 0.5), y: Math.floor(place.y + 0.5) };
}

/** How far a place is from the middle of its cell. Rounded down, it stays within that cell. */
export function offsetOf(place: Point): Point {
  const cell = nearestCell(place);
  const along = (axis: 'x' | 'y'): number => Math.floor((place[axis] - cell[axis]) * 100) / 100;
  return { x: along('x'), y: along('y') };
}

/** Some points added together, on the floor of the first. */
export function sum(...points: Point[]): Point {
  return points.reduce((total, { x, y }) => ({ ...total, x: total.x + x, y: total.y + y }));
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

/** The cells of each floor. */
export function floorsOf({ width, height, floorCount = 1, costs }: Terrain): Floor[] {
  return Array.from({ length: floorCount }, (_, z) => {
    const area = width * height;
    return { width, height, costs: costs.subarray(z * area, (z + 1) * area) };
  });
}

/** The map with open ground in the cells that only its shapes have made walls. */
export function withoutShapes({ shapes, ...terrain }: Terrain): Terrain {
  const costs = terrain.costs.slice();
  for (const index of shapes?.cells ?? []) costs[index] = COST_OF.ground;
  return { ...terrain, costs };
}

/** A grid to search, in which each tile is its own cost. */
export function gridOf(terrain: Terrain): Grid {
  const { layout, wrap, edges, links } = terrain;
  const floors = floorsOf(terrain).map(({ width, height, costs }) => {
    const squares = Grid.fromCosts(width, height, costs);
    return isPlain(terrain) ? squares : new ShapedGrid(squares, { layout, wrap });
  });
  const grid: Grid = floors.length > 1 ? Grid.stack(floors) : floors[0];
  for (const { from, to, state } of edges) grid.setEdge(from, to, state);
  for (const { from, to, cost } of links) grid.link(from, to, cost, { oneWay: true });
  return grid;
}

/** Gives the cell at an index its cost, in a grid from `gridOf`. */
export function setCost(grid: Grid, index: number, cost: number): void {
  const { x, y, z } = pointOf(grid, index);
  grid.set(x, y, cost, z);
}

/** Whether a map is of squares and does not wrap round. */
export function isPlain({ layout, wrap }: Pick<Terrain, 'layout' | 'wrap'>): boolean {
  return layout === 'square' && wrap === 'none';
}
