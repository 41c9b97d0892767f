import type { MapFile } from '../../file.js';
import { FormatError } from '../../format-error.js';
import type { Mark } from '../../lanes.js';
import { BLOCKED } from '../contents.js';
import type { Geometry } from './geometry.js';
import { outlineLengthOf, type Shape } from './raster.js';

/** How strongly a tile claims its cell. Among equals, the one laid last wins. */
export const PLAIN = 0;
/** See {@link PLAIN}. */
export const HAS_COST = 1;
const IS_WALL = 2;

/** A tile of the grid, and its claim. */
export interface Paint {
  readonly tile: number;
  readonly claim: number;
}

/** What a wall leaves in a cell. Nothing covers it. */
export const WALL_PAINT: Paint = { tile: BLOCKED, claim: IS_WALL };

/** A few shapes can cover a large map over and over, so the cells that they paint are counted. */
const MOST_CELLS_PAINTED = 2 ** 28;
/** Tracing an outline is far slower than filling it, so a small file may ask for less of that. */
const FREE_CELLS_TRACED = 2 ** 21;
const CELLS_TRACED_PER_BYTE = 128;

/** The cells of a map, onto which its layers are laid from the bottom up. */
export class Canvas {
  readonly tiles: Int32Array;
  private readonly claims: Uint8Array;
  private cellsPainted = 0;
  private cellsTraced = 0;

  constructor(
    private readonly file: MapFile,
    readonly geometry: Geometry,
  ) {
    const { width, height } = geometry.area;
    this.tiles = new Int32Array(width * height);
    this.claims = new Uint8Array(width * height);
  }

  /** Paints a cell, unless it is off the map or has a stronger claim on it. */
  private set(x: number, y: number, { tile, claim }: Paint): void {
    const { width, height } = this.geometry.area;
    const cell = y * width + x;
    if (x < 0 || x >= width || y < 0 || y >= height || claim < this.claims[cell]) return;
    this.claims[cell] = claim;
    this.tiles[cell] = tile;
  }

  /** Paints the cells of a tile, from the one in its top left corner. */
  setTile(left: number, top: number, paint: Paint): void {
    const { parts } = this.geometry;
    for (let y = top; y < top + parts.y; y++) {
      for (let x = left; x < left + parts.x; x++) this.set(x, y, paint);
    }
  }

  /** Call before a shape is traced over `geometry`. Throws once the shapes are too long in all. */
  allowFor(shape: Shape, geometry: Geometry = this.geometry): void {
    const limit = FREE_CELLS_TRACED + CELLS_TRACED_PER_BYTE * this.file.bytes.length;
    this.cellsTraced += outlineLengthOf(geometry, shape);
    if (this.cellsTraced > limit) {
      const problem = `the outlines of its shapes cross more than the limit of ${limit} cells`;
      throw new FormatError(this.file, problem);
    }
  }

  /** Returns a function that paints runs of cells. */
  brush(paint: Paint): Mark {
    const { lanesAreColumns } = this.geometry;
    return (lane, first, last) => {
      this.cellsPainted += Math.max(1, last - first + 1);
      if (this.cellsPainted > MOST_CELLS_PAINTED) {
        const problem = `its shapes cover more than the limit of ${MOST_CELLS_PAINTED} cells in all`;
        throw new FormatError(this.file, problem);
      }
      for (let cell = first; cell <= last; cell++) {
        if (lanesAreColumns) this.set(lane, cell, paint);
        else this.set(cell, lane, paint);
      }
    };
  }
}
