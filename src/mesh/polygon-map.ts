import { boardOf, type Grid } from '../grid/grid.js';
import { refuse, WendwayError } from '../search/errors.js';
import { aNumber, checkOptions } from '../search/options.js';
import { readPolygon } from './checks.js';
import { type Bounds, boundsOf, type Point, type Polygon } from './geometry.js';
import { gridPolygons } from './grid-polygons.js';
import { Layout } from './triangulation/layout.js';
import { Pixels } from './triangulation/pixels.js';
import { placeOf, wallsIn } from './triangulation/places.js';
import type { Triangulation } from './triangulation/triangulation.js';
import { VertexCount } from './vertex-count.js';

/** The most points that the outlines and obstacles of one map may have together. */
export const MAX_POINTS = 1_000_000;

const LEAST_ACROSS = 1e-9;

const A_CELL_SIZE = aNumber('a number above 0', (value) => value > 0 && value < Infinity);

/**
 * What is where, as polygons: the floor is what any outline covers and no obstacle does. Polygons
 * may be concave, and may touch, overlap or cross themselves and each other. Every mesh on a map
 * sees its edits. A call that throws leaves the map as it was.
 *
 * @example
 * const map = new PolygonMap(room, [table]);
 * const crate = map.add([{ x: 1, y: 1 }, { x: 3, y: 1 }, { x: 2, y: 4 }]);
 * map.remove(crate);
 */
export class PolygonMap {
  /** Frozen copies of the outlines. */
  readonly outlines: readonly Polygon[];
  /** The box round the outlines. */
  readonly bounds: Bounds;
  /** @internal */
  readonly pixels: Pixels;
  /** @internal */
  readonly placed = new Set<Polygon>();
  /** @internal Rises with each edit. */
  version = 0;
  private pointCount = 0;
  /** It is made at the first `add`, so that a map which stays as it is does not pay for it. */
  private vertices: VertexCount | undefined;
  private bare: Layout | undefined;

  /** `outline` is a polygon, or an array of them. The polygons are copied. */
  constructor(outline: Polygon | readonly Polygon[], obstacles: Iterable<Polygon> = []) {
    // Points that were given as [x, y] are not outlines, and the error should say so.
    const outlines =
      Array.isArray(outline?.[0]) && typeof outline[0][0] !== 'number'
        ? (outline as Polygon[]).map((one, index) => this.admit(`Outline ${index}`, one))
        : [this.admit('The outline', outline as Polygon)];
    const bounds = boundsOf(outlines);
    if (Math.min(bounds.maxX - bounds.minX, bounds.maxY - bounds.minY) < LEAST_ACROSS)
      refuse('The outline', `at least ${LEAST_ACROSS} wide and high`, outline);
    this.outlines = Object.freeze(outlines);
    this.bounds = Object.freeze(bounds);
    this.pixels = new Pixels(bounds);
    if (typeof obstacles?.[Symbol.iterator] !== 'function')
      refuse('The obstacles', 'an array of polygons', obstacles);
    for (const obstacle of obstacles)
      this.placed.add(this.admit(`Obstacle ${this.placed.size}`, obstacle));
  }

  /**
   * The walls and thin walls of a square grid, as they are now. Cell (x, y) covers
   * `[x, x + 1) * cellSize`, and so in y. Costs and links are left out, and a one-way edge is open.
   */
  static fromGrid(grid: Grid, options: { cellSize?: number } = {}): PolygonMap {
    boardOf(grid);
    checkOptions('fromGrid', options, { cellSize: A_CELL_SIZE });
    const { outline, obstacles } = gridPolygons(grid, options.cellSize ?? 1);
    return new PolygonMap(outline, obstacles);
  }

  /** Every obstacle, in the order of adding. Each is frozen, and is what `remove` takes. */
  get obstacles(): Polygon[] {
    return [...this.placed];
  }

  /** Adds an obstacle. It gives the map's own copy, which is what `remove` takes. */
  add(polygon: Polygon): Polygon {
    const obstacle = this.read('An obstacle', polygon);
    this.vertices ??= new VertexCount(this.pixels, [...this.outlines, ...this.placed]);
    this.vertices.add([obstacle]);
    this.pointCount += obstacle.length;
    this.placed.add(obstacle);
    this.version++;
    return obstacle;
  }

  /** Removes an obstacle that `add` gave or `obstacles` lists. Throws if it is not on the map. */
  remove(obstacle: Polygon): void {
    if (!this.placed.delete(obstacle))
      refuse(
        'The obstacle to remove',
        'on the map, as add gave it or obstacles lists it',
        obstacle,
      );
    this.pointCount -= obstacle.length;
    this.vertices?.remove(obstacle);
    this.version++;
  }

  /**
   * @internal x1, y1, x2, y2 of each stretch of the floor's border that touches a box, in order of
   * these. The floor is where `cross(b - a, p - a)` is above 0.
   */
  wallsIn(minX: number, minY: number, maxX: number, maxY: number): number[] {
    return wallsIn(this.bareMesh(), { minX, minY, maxX, maxY });
  }

  /** @internal Whether a point is on the floor or its border. */
  isFloor(point: Point): boolean {
    return placeOf(this.bareMesh(), point) !== undefined;
  }

  private bareMesh(): Triangulation {
    this.bare ??= new Layout(this, 0);
    this.bare.catchUp();
    return this.bare.mesh;
  }

  private admit(subject: string, polygon: Polygon): Polygon {
    const copy = this.read(subject, polygon);
    this.pointCount += copy.length;
    return copy;
  }

  private read(subject: string, polygon: Polygon): Polygon {
    if (this.pointCount + polygon?.length > MAX_POINTS) {
      throw new WendwayError(
        `${subject} would take the map past ${MAX_POINTS} points, which is the most it may have`,
      );
    }
    return readPolygon(subject, polygon);
  }
}
