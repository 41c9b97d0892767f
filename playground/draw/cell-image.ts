import type { Point } from 'wendway';
import { indexOf, type Terrain } from '../model/terrain.js';
import type { Ramp } from './palette.js';
import { SHOWS, type Viewport } from './viewport.js';

const SHADES = 64;

function channelsOf(color: string): number[] {
  const digits = color.padEnd(9, 'f');
  return [1, 3, 5, 7].map((at) => parseInt(digits.slice(at, at + 2), 16));
}

function pack(channels: number[]): number {
  return new Uint32Array(Uint8ClampedArray.from(channels).buffer)[0];
}

function cssOf(pixel: number): string {
  const [red, green, blue, alpha] = new Uint8Array(Uint32Array.of(pixel).buffer);
  return `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
}

/** A colour as an entry of `CellImage.pixels`. */
export function pixelOf(color: string): number {
  return pack(channelsOf(color));
}

/** Gives the pixel that lies a share of the way, from 0 to 1, along a ramp. */
export function shaderOf(ramp: Ramp): (share: number) => number {
  const [from, to] = ramp.map(channelsOf);
  const shades = Uint32Array.from({ length: SHADES + 1 }, (_, shade) =>
    pack(from.map((value, channel) => value + ((to[channel] - value) * shade) / SHADES)),
  );
  return (share) => shades[(Math.min(share, 1) * SHADES) | 0];
}

/** A picture with a pixel for each cell, so that a million cells are drawn in one call. */
export class CellImage {
  /** Call `flush` after changing them. */
  readonly pixels: Uint32Array;
  readonly width: number;
  readonly #data: ImageData;
  readonly #context: OffscreenCanvasRenderingContext2D;

  constructor({ width, costs }: Terrain) {
    const height = costs.length / width;
    this.width = width;
    this.#data = new ImageData(width, height);
    this.#context = new OffscreenCanvas(width, height).getContext('2d')!;
    this.pixels = new Uint32Array(this.#data.data.buffer);
  }

  /** Takes up the changes to the pixels of these rows. */
  flush(firstRow = 0, lastRow = this.#data.height - 1): void {
    const rowCount = lastRow - firstRow + 1;
    this.#context.putImageData(this.#data, 0, 0, 0, firstRow, this.width, rowCount);
  }

  /** Draws the cells that are in sight. */
  draw(context: CanvasRenderingContext2D, viewport: Viewport): void {
    if (viewport.terrain.layout === 'square' || viewport.scale < SHOWS.cells) {
      // Without smoothing, thin walls would drop out of a picture that is shrunk.
      context.imageSmoothingEnabled = viewport.scale * devicePixelRatio < 1.5;
      const { width, height } = viewport.terrain;
      viewport.frames.forEach((frame, z) => {
        context.drawImage(this.#context.canvas, 0, z * height, width, height, ...frame);
      });
      return;
    }
    this.drawTiles(context, viewport, viewport.visibleCells(), 0.5);
  }

  /** Draws some cells one by one, each drawn in by `inset` pixels. */
  drawTiles(
    context: CanvasRenderingContext2D,
    viewport: Viewport,
    cells: Iterable<Point>,
    inset: number,
  ): void {
    const shapes = new Map<number, Path2D>();
    for (const cell of cells) {
      const pixel = this.pixels[indexOf(viewport.terrain, cell)];
      if (!shapes.has(pixel)) shapes.set(pixel, new Path2D());
      viewport.outline(shapes.get(pixel)!, cell, inset);
    }
    for (const [pixel, shape] of shapes) {
      context.fillStyle = cssOf(pixel);
      context.fill(shape);
    }
  }
}
