import { type Bounds, boundsOf, overlaps, padded, type Polygon } from '../geometry.js';
import type { Pixels } from './pixels.js';
import { retriangulate, triangulate } from './retriangulate.js';
import { obstacleRings, outlineRings } from './rings.js';
import { addSides, type Segment } from './snap-rounding.js';
import type { Triangulation } from './triangulation.js';

/** What a layout follows: a map, as its meshes see it. */
interface Source {
  readonly pixels: Pixels;
  readonly outlines: readonly Polygon[];
  readonly placed: ReadonlySet<Polygon>;
  /** Rises with each edit. */
  readonly version: number;
}

/** The rings of an obstacle or of the outlines, and the pixels that they can affect. */
interface Shape {
  readonly rings: readonly Polygon[];
  readonly box: Bounds;
}

/** Snapping moves a side by less than this many pixels. */
const SNAP_MARGIN = 3;

/** An edit takes about as long as building this many obstacles along with all the others. */
const OBSTACLES_PER_EDIT = 16;

/** The triangulation of a map for one radius, which catches up with edits where they were made. */
export class Layout {
  mesh!: Triangulation;
  private readonly source: Source;
  private readonly radius: number;
  private readonly floor: Shape;
  private readonly obstacles = new Map<Polygon, Shape>();
  private version = NaN;
  /** Whether `mesh` is that of `obstacles`. It is not at first, nor after a map was refused. */
  private isSound = false;

  constructor(source: Source, radius: number) {
    const { minX, maxX } = source.pixels.bounds;
    this.source = source;
    // Any wider unit fits nowhere either, and would take the numbers out of range.
    this.radius = Math.min(radius, maxX - minX);
    this.floor = this.shapeOf(outlineRings(source.outlines, this.radius, source.pixels));
    this.catchUp();
  }

  /** Brings `mesh` up to date, and says whether it changed. */
  catchUp(): boolean {
    const { source, obstacles } = this;
    if (this.version === source.version) return false;
    const changed: Polygon[] = [];
    for (const obstacle of obstacles.keys())
      if (!source.placed.has(obstacle)) changed.push(obstacle);
    if (obstacles.size - changed.length < source.placed.size)
      for (const obstacle of source.placed) if (!obstacles.has(obstacle)) changed.push(obstacle);
    const isLocal = this.isSound && (changed.length - 1) * OBSTACLES_PER_EDIT <= source.placed.size;
    this.isSound = false;
    for (const obstacle of changed) {
      const shape =
        obstacles.get(obstacle) ??
        this.shapeOf(obstacleRings(obstacle, this.radius, source.pixels));
      const isPatched = isLocal && shape.box.minX < Infinity;
      const before = isPatched ? this.sidesNear(shape.box) : [];
      if (!obstacles.delete(obstacle)) obstacles.set(obstacle, shape);
      if (isPatched) retriangulate(this.mesh, shape.box, before, this.sidesNear(shape.box));
    }
    if (!isLocal) this.mesh = triangulate(this.sidesNear(source.pixels.frame), source.pixels);
    this.version = source.version;
    this.isSound = true;
    return changed.length > 0 || !isLocal;
  }

  private shapeOf(rings: Polygon[]): Shape {
    return { rings, box: padded(this.source.pixels.cover(boundsOf(rings)), SNAP_MARGIN) };
  }

  private sidesNear(box: Bounds): Segment[] {
    const near = padded(box, SNAP_MARGIN);
    const sides: Segment[] = [];
    const addShape = ({ rings, box: { minX, minY, maxX, maxY } }: Shape): void => {
      if (!overlaps(near, minX, minY, maxX, maxY)) return;
      for (const ring of rings) addSides(sides, ring, this.source.pixels, near);
    };
    addShape(this.floor);
    this.obstacles.forEach(addShape);
    return sides;
  }
}
