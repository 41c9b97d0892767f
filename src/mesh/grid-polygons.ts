import type { Grid } from '../grid/grid.js';
import { WendwayError } from '../search/errors.js';
import { boundsOf, padded, type Point, type Polygon, rectangle } from './geometry.js';
import { Pixels } from './triangulation/pixels.js';

/** A thin wall is twice this many pixels thick, so that a unit that walks along it keeps its side. */
const THIN_WALL = 2;

// The sides of a cell, each as the step along it that has the cell on its left, and where it starts.
const STEP_X = [1, 0, -1, 0];
const STEP_Y = [0, 1, 0, -1];
const START_X = [0, 1, 1, 0];
const START_Y = [0, 0, 1, 1];

/** The outline of a grid, and its walls and thin walls as obstacles. */
export function gridPolygons(
  grid: Grid,
  cellSize: number,
): { outline: Polygon; obstacles: Polygon[] } {
  if (grid.layout !== 'square' || grid.wrap !== 'none' || grid.floorCount > 1)
    throw new WendwayError('A PolygonMap takes a grid of square cells, with one floor and no wrap');
  const { width, height } = grid;
  const origin = grid.origin;
  const scaled = ({ x, y }: Point): Point => ({ x: x * cellSize, y: y * cellSize });
  const placed = ({ x, y }: Point): Point => scaled({ x: origin.x + x, y: origin.y + y });
  const outline = rectangle({ minX: 0, minY: 0, maxX: width, maxY: height }).map(placed);
  const walls = new Uint8Array(width * height).map(
    (_, cell) =>
      +(grid.costAt(origin.x + (cell % width), origin.y + Math.floor(cell / width)) === Infinity),
  );
  const obstacles = new Contours(walls, width).polygons().map((polygon) => polygon.map(placed));
  const thickness = THIN_WALL * new Pixels(boundsOf([outline])).size;
  for (const { from, to, state } of grid.edges()) {
    if (state !== 'wall') continue;
    const start = { x: Math.max(from.x, to.x), y: Math.max(from.y, to.y) };
    const end = { x: Math.min(from.x, to.x) + 1, y: Math.min(from.y, to.y) + 1 };
    const side = boundsOf([[scaled(start), scaled(end)]]);
    obstacles.push(rectangle(padded(side, thickness)));
  }
  return { outline, obstacles };
}

/** Follows the borders of the walls of a grid. */
class Contours {
  private readonly walls: Uint8Array;
  private readonly width: number;
  /** 1 for each cell that a seam parts from the one before it in its row. */
  private readonly seams: Uint8Array;

  constructor(walls: Uint8Array, width: number) {
    this.walls = walls;
    this.width = width;
    this.seams = new Uint8Array(walls.length);
  }

  /** A polygon for each mass of wall. It can have no holes, so a seam leads up from each room. */
  polygons(): Point[][] {
    for (const ring of this.rings()) {
      const top = ring.reduce((one, other) =>
        (other.y - one.y || other.x - one.x) < 0 ? other : one,
      );
      const isHole = ring.at(ring.indexOf(top) - 1)!.y === top.y;
      if (!isHole) continue;
      for (let y = top.y - 1; this.isWall(top.x, y) && this.isWall(top.x - 1, y); y--)
        this.seams[y * this.width + top.x] = 1;
    }
    return this.rings();
  }

  private rings(): Point[][] {
    const { walls, width } = this;
    const rings: Point[][] = [];
    const isTopDone = new Uint8Array(walls.length);
    for (let cell = 0; cell < walls.length; cell++) {
      let [x, y, side] = [cell % width, Math.floor(cell / width), 0];
      if (walls[cell] === 0 || isTopDone[cell] || this.goesOn(x, y, 3)) continue;
      const ring: Point[] = [];
      do {
        if (side === 0) isTopDone[y * width + x] = 1;
        const before = side;
        const outward = (side + 3) % 4;
        if (this.goesOn(x, y, side)) {
          [x, y] = [x + STEP_X[side], y + STEP_Y[side]];
          if (this.goesOn(x, y, outward))
            [x, y, side] = [x + STEP_X[outward], y + STEP_Y[outward], outward];
        } else side = (side + 1) % 4;
        if (side !== before) ring.push({ x: x + START_X[side], y: y + START_Y[side] });
      } while (side !== 0 || y * width + x !== cell);
      rings.push(ring);
    }
    return rings;
  }

  /** Whether the wall of a cell goes on into its neighbour in a direction. */
  private goesOn(x: number, y: number, direction: number): boolean {
    const nextX = x + STEP_X[direction];
    if (!this.isWall(nextX, y + STEP_Y[direction])) return false;
    return nextX === x || this.seams[y * this.width + Math.max(x, nextX)] === 0;
  }

  private isWall(x: number, y: number): boolean {
    return x >= 0 && x < this.width && this.walls[y * this.width + x] === 1;
  }
}
