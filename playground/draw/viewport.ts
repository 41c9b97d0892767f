import type { Point } from 'wendway';
import type { Geometry } from 'wendway/render';
import { type Place, sum, type Terrain } from '../model/terrain.js';

/** Where on the map's plane a pane is centred, and how many pixels wide a cell is. */
export interface Camera {
  readonly center: Point;
  readonly scale: number;
}

/** A rectangle of pixels. */
export type Frame = [x: number, y: number, width: number, height: number];

/** The scales, in pixels a cell, from which finer things are drawn. */
export const SHOWS = { cells: 9, marks: 17, scores: 31, allScores: 37 };

/** Converts between the cells of a map and the CSS pixels of a pane. */
export class Viewport {
  readonly scale: number;
  /** The place of each floor in the pane. They lie from left to right. */
  readonly frames: Frame[];
  /** The pixel of the plane's top left corner. */
  readonly #corner: Point;

  constructor(
    readonly terrain: Terrain,
    readonly geometry: Geometry,
    readonly camera: Camera,
    readonly size: { width: number; height: number },
  ) {
    const { center, scale } = camera;
    this.scale = scale;
    this.#corner = { x: size.width / 2 - center.x * scale, y: size.height / 2 - center.y * scale };
    const lefts = Array.from(
      { length: terrain.floorCount ?? 1 },
      (_, z) => geometry.centerOf({ x: 0, y: 0, z }).x - geometry.centerOf({ x: 0, y: 0 }).x,
    );
    const [width, height] = [(geometry.width - lefts.at(-1)!) * scale, geometry.height * scale];
    this.frames = lefts.map((left) => [
      this.#corner.x + left * scale,
      this.#corner.y,
      width,
      height,
    ]);
  }

  /** The middle of a cell. One with fractions lies that far towards the next cells. */
  pixelOf(cell: Point): Point {
    const { geometry } = this;
    if (geometry.shifted === 'none') return this.pixelAt(geometry.centerOf(cell));
    const [x, y] = [Math.floor(cell.x), Math.floor(cell.y)];
    const [here, right, below] = [
      { x, y },
      { x: x + 1, y },
      { x, y: y + 1 },
    ].map((whole) => geometry.centerOf({ ...cell, ...whole }));
    const along = (axis: 'x' | 'y'): number =>
      here[axis] +
      (cell.x - x) * (right[axis] - here[axis]) +
      (cell.y - y) * (below[axis] - here[axis]);
    return this.pixelAt({ x: along('x'), y: along('y') });
  }

  /** The pixel over a place on the map's plane. */
  pixelAt({ x, y }: Point): Point {
    return { x: this.#corner.x + x * this.scale, y: this.#corner.y + y * this.scale };
  }

  /** The place on the map's plane under a pixel. */
  positionAt({ x, y }: Point): Point {
    return { x: (x - this.#corner.x) / this.scale, y: (y - this.#corner.y) / this.scale };
  }

  /** The cell under a pixel. It may lie off the map. */
  cellAt(pixel: Point): Point {
    return this.geometry.cellAt(this.positionAt(pixel));
  }

  /** The cell under a pixel, with fractions that tell how far from its middle that is. For squares. */
  placeAt(pixel: Point): Point {
    const cell = this.cellAt(pixel);
    const middle = this.pixelOf(cell);
    return sum(cell, {
      x: (pixel.x - middle.x) / this.scale,
      y: (pixel.y - middle.y) / this.scale,
    });
  }

  /** Every cell that is at least partly in sight. */
  *visibleCells(): Generator<Place> {
    const { terrain, size } = this;
    for (const [z, [left, , width]] of this.frames.entries()) {
      if (left > size.width || left + width < 0) continue;
      const first = this.cellAt({ x: Math.max(left + 1, 0), y: 0 });
      const last = this.cellAt({ x: Math.min(left + width - 1, size.width), y: size.height });
      const right = Math.min(last.x + 1, terrain.width - 1);
      const bottom = Math.min(last.y + 1, terrain.height - 1);
      for (let y = Math.max(first.y - 1, 0); y <= bottom; y++) {
        for (let x = Math.max(first.x - 1, 0); x <= right; x++) {
          yield terrain.floorCount ? { x, y, z } : { x, y };
        }
      }
    }
  }

  /** Adds the edge of a cell to a path, drawn in by `inset` pixels. */
  outline(path: CanvasPath, cell: Point, inset = 0): void {
    const { x, y } = this.pixelOf(cell);
    const side = this.scale - 2 * inset;
    if (this.terrain.layout === 'square') {
      path.roundRect(x - side / 2, y - side / 2, side, side, Math.min(side / 8, 5));
      return;
    }
    const { corners } = this.geometry;
    path.moveTo(x + corners.at(-1)!.x * side, y + corners.at(-1)!.y * side);
    for (const corner of corners) path.lineTo(x + corner.x * side, y + corner.y * side);
  }
}
