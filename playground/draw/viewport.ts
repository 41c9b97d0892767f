import type { Point } from 'wendway';
import type { Geometry } from 'wendway/render';
import type { Terrain } from '../model/terrain.js';

/** Where on the map's plane a pane is centred, and how many pixels wide a cell is. */
export interface Camera {
  readonly center: Point;
  readonly scale: number;
}

/** The scales, in pixels a cell, from which finer things are drawn. */
export const SHOWS = { cells: 9, marks: 17, scores: 31, allScores: 37 };

/** Converts between the cells of a map and the CSS pixels of a pane. */
export class Viewport {
  readonly scale: number;
  /** The whole map's place in the pane. */
  readonly frame: [x: number, y: number, width: number, height: number];

  constructor(
    readonly terrain: Terrain,
    readonly geometry: Geometry,
    readonly camera: Camera,
    readonly size: { width: number; height: number },
  ) {
    const { center, scale } = camera;
    this.scale = scale;
    this.frame = [
      size.width / 2 - center.x * scale,
      size.height / 2 - center.y * scale,
      geometry.width * scale,
      geometry.height * scale,
    ];
  }

  /** The middle of a cell. */
  pixelOf(cell: Point): Point {
    return this.pixelAt(this.geometry.centerOf(cell));
  }

  /** The pixel over a place on the map's plane. */
  pixelAt({ x, y }: Point): Point {
    return { x: this.frame[0] + x * this.scale, y: this.frame[1] + y * this.scale };
  }

  /** The place on the map's plane under a pixel. */
  positionAt({ x, y }: Point): Point {
    return { x: (x - this.frame[0]) / this.scale, y: (y - this.frame[1]) / this.scale };
  }

  /** The cell under a pixel. It may lie off the map. */
  cellAt(pixel: Point): Point {
    return this.geometry.cellAt(this.positionAt(pixel));
  }

  /** Every cell that is at least partly in sight. */
  *visibleCells(): Generator<Point> {
    const first = this.cellAt({ x: 0, y: 0 });
    const last = this.cellAt({ x: this.size.width, y: this.size.height });
    const right = Math.min(last.x + 1, this.terrain.width - 1);
    const bottom = Math.min(last.y + 1, this.terrain.height - 1);
    for (let y = Math.max(first.y - 1, 0); y <= bottom; y++) {
      for (let x = Math.max(first.x - 1, 0); x <= right; x++) yield { x, y };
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
