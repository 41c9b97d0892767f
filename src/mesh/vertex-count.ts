import { WendwayError } from '../search/errors.js';
import { type Bounds, boundsOf, overlaps, padded, type Polygon } from './geometry.js';
import type { Pixels } from './triangulation/pixels.js';
import {
  addSides,
  forEachCrossing,
  MOST_VERTICES,
  type Segment,
} from './triangulation/snap-rounding.js';

/** Polygons are filed by the rows of the map that they reach, so that an edit looks at few. */
const ROWS = 128;

interface Entry extends Bounds {
  readonly polygon: Polygon;
}

/** Counts the points of a map and the crossings of its sides, to refuse what no mesh could follow. */
export class VertexCount {
  private readonly pixels: Pixels;
  private readonly rows = Array.from({ length: ROWS }, (): Entry[] => []);
  private count = 0;

  constructor(pixels: Pixels, polygons: readonly Polygon[]) {
    this.pixels = pixels;
    this.add(polygons);
  }

  /** Throws, and changes nothing, if the map would then have too many vertices. */
  add(polygons: readonly Polygon[]): void {
    this.count += this.shareOf(polygons, MOST_VERTICES - this.count);
    for (const polygon of polygons) {
      const entry = { polygon, ...this.boxOf([polygon]) };
      for (const row of this.rowsOf(entry)) row.push(entry);
    }
  }

  remove(polygon: Polygon): void {
    for (const row of this.rowsOf(this.boxOf([polygon]))) {
      const index = row.findIndex((entry) => entry.polygon === polygon);
      row.splice(index, 1);
    }
    this.count -= this.shareOf([polygon], Infinity);
  }

  /** How many vertices some polygons add to those that are filed. It throws past `most`. */
  private shareOf(polygons: readonly Polygon[], most: number): number {
    const box = this.boxOf(polygons);
    const near = new Set<Polygon>();
    for (const row of this.rowsOf(box)) {
      for (const { minX, minY, maxX, maxY, polygon } of row)
        if (overlaps(box, minX, minY, maxX, maxY)) near.add(polygon);
    }
    const sides: Segment[] = [];
    for (const polygon of polygons) addSides(sides, polygon, this.pixels, box);
    const ownSides = sides.length;
    for (const other of near) addSides(sides, other, this.pixels, box);
    let share = 0;
    const tally = (more: number): void => {
      if ((share += more) <= most) return;
      throw new WendwayError(
        `With the crossings of its sides, the map would have over ${MOST_VERTICES} vertices, which is the most it may have`,
      );
    };
    tally(ownSides);
    forEachCrossing(sides, ownSides, () => tally(1));
    return share;
  }

  private boxOf(polygons: readonly Polygon[]): Bounds {
    return padded(this.pixels.cover(boundsOf(polygons)), 1);
  }

  private rowsOf(box: Bounds): Entry[][] {
    const { minY, maxY } = this.pixels.frame;
    const rowAt = (y: number): number =>
      Math.min(Math.max(Math.floor((ROWS * (y - minY)) / (maxY - minY)), 0), ROWS - 1);
    return this.rows.slice(rowAt(box.minY), rowAt(box.maxY) + 1);
  }
}
