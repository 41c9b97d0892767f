import { type Bounds, padded, type Point } from '../geometry.js';

/** Products of differences of up to 2^26 are exact, so every test of a side is. */
const MOST_ACROSS = 6e7;

/** The border of the triangulation lies this many pixels outside the map. */
const MARGIN = 1e6;

/** Distances that differ by less than this many pixels are equal. */
export const TIE = 0.01;

// Where round numbers fall in their pixel. Being odd, these keep the sides and corners of pixels
// off the lines that people draw, so that rounding never decides which pixels a wall meets.
const INSET_X = 0.487_139_271;
const INSET_Y = 0.521_873_644;

/**
 * The fine lattice on which a map's geometry is decided. A pixel is a power of ten wide, so typed
 * numbers stay in line, and a map that is moved, or scaled by such a power, has the same pixels.
 */
export class Pixels {
  /** The box round the map's outlines. */
  readonly bounds: Bounds;
  /** The box that is triangulated, in pixels. */
  readonly frame: Bounds;
  /** How many pixels make one of the map's units. */
  readonly perUnit: number;
  /** The width of one, in the map's units. */
  readonly size: number;

  constructor(bounds: Bounds) {
    const across = Math.max(bounds.maxX - bounds.minX, bounds.maxY - bounds.minY);
    let perUnit = 1;
    while (across * perUnit * 10 <= MOST_ACROSS) perUnit *= 10;
    while (across * perUnit > MOST_ACROSS) perUnit /= 10;
    this.bounds = bounds;
    this.perUnit = perUnit;
    this.size = 1 / perUnit;
    this.frame = padded(this.cover(bounds), MARGIN);
  }

  /** An x of the map in pixels. Its whole part is the column that it lies in. */
  x(x: number): number {
    return (x - this.bounds.minX) * this.perUnit + INSET_X;
  }

  /** As {@link x}. */
  y(y: number): number {
    return (y - this.bounds.minY) * this.perUnit + INSET_Y;
  }

  /** The pixels that a box of the map lies in. */
  cover({ minX, minY, maxX, maxY }: Bounds): Bounds {
    return {
      minX: Math.floor(this.x(minX)),
      minY: Math.floor(this.y(minY)),
      maxX: Math.floor(this.x(maxX)),
      maxY: Math.floor(this.y(maxY)),
    };
  }

  /** The point of the map that a column and a row stand for. */
  pointAt(x: number, y: number): Point {
    return { x: this.bounds.minX + x / this.perUnit, y: this.bounds.minY + y / this.perUnit };
  }
}
