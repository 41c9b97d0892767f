import { Lanes } from '../formats/lanes.js';
import type { Point } from '../index.js';
import { blend, channelsOf, type Color } from './colors.js';
import { distanceBetween } from '../grid/paths/waypoint.js';
import { between } from './geometry.js';
import type { Stroke } from './strokes.js';

const PIXELS = /* @__PURE__ */ new Lanes({
  lanesAreColumns: false,
  shiftedParity: -1,
  length: 1,
  side: 1,
  tip: 0,
});
const PALETTE_SIZE = 256;
/** The edge of a line is smoothed in this many steps of opacity. */
const OPACITY_STEPS = 4;
/** A long line is drawn in pieces, in pixels, so that the work follows its length. */
const LONGEST_PIECE = 16;

/** How opaque one stroke is on each pixel, and the pixels that it touches. */
interface Coverage {
  steps: Uint8Array;
  inked: number[];
}

/** A picture at a byte a pixel, which encodes several times faster than one in full colour. */
export class Raster {
  /** Row by row, the place of each pixel's colour in the palette. */
  readonly pixels: Uint8Array;
  private readonly palette: Color[] = [];
  private readonly places = new Map<Color, number>();

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.pixels = new Uint8Array(width * height);
  }

  /** The place of a colour in the palette: added if there is room, or else the nearest there. */
  placeOf(color: Color): number {
    let place = this.places.get(color);
    if (place === undefined) {
      place =
        this.palette.length < PALETTE_SIZE ? this.palette.push(color) - 1 : this.nearest(color);
      this.places.set(color, place);
    }
    return place;
  }

  /** Colours the pixels whose centres lie in any of the polygons. */
  fill(polygons: (readonly Point[])[], color: Color): void {
    const { pixels, width, height } = this;
    const place = this.placeOf(color);
    for (const polygon of polygons) {
      PIXELS.fill(polygon, height, width, (row, first, last) => {
        if (first <= last) pixels.fill(place, row * width + first, row * width + last + 1);
      });
    }
  }

  /** Draws strokes, in order, with smooth edges. */
  draw(strokes: Stroke[]): void {
    for (const { color } of strokes) this.placeOf(color);
    // Gathered first, so that pixels where pieces meet are not inked twice.
    const coverage: Coverage = { steps: new Uint8Array(this.pixels.length), inked: [] };
    for (const { lines, width, color } of strokes) {
      for (const line of lines) {
        line.forEach((to, index) => {
          const from = line[Math.max(index - 1, 0)];
          const pieces = Math.ceil(distanceBetween(from, to) / LONGEST_PIECE) || 1;
          for (let piece = 0; piece < pieces; piece++) {
            const end = between(from, to, (piece + 1) / pieces);
            this.cover(coverage, between(from, to, piece / pieces), end, width / 2);
          }
        });
      }
      for (const pixel of coverage.inked.splice(0)) {
        this.tint(pixel, color, coverage.steps[pixel] / OPACITY_STEPS);
        coverage.steps[pixel] = 0;
      }
    }
  }

  /** Lays `color` on one pixel, with an opacity from 0 to 1. */
  tint(pixel: number, color: Color, opacity: number): void {
    const under = this.palette[this.pixels[pixel]];
    this.pixels[pixel] = this.placeOf(opacity === 1 ? color : blend(under, color, opacity));
  }

  /** The bytes of a PNG file. */
  async encode(): Promise<Uint8Array> {
    const { encode } = await import('fast-png');
    const { width, height, pixels, palette } = this;
    return encode({ width, height, data: pixels, channels: 1, palette: palette.map(channelsOf) });
  }

  private cover(coverage: Coverage, from: Point, to: Point, radius: number): void {
    const left = Math.max(Math.floor(Math.min(from.x, to.x) - radius), 0);
    const right = Math.min(Math.ceil(Math.max(from.x, to.x) + radius), this.width);
    const top = Math.max(Math.floor(Math.min(from.y, to.y) - radius), 0);
    const bottom = Math.min(Math.ceil(Math.max(from.y, to.y) + radius), this.height);
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    const squaredLength = dx * dx + dy * dy || 1;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const offsetX = x + 0.5 - from.x;
        const offsetY = y + 0.5 - from.y;
        const share = Math.min(Math.max((offsetX * dx + offsetY * dy) / squaredLength, 0), 1);
        const distance = Math.sqrt((offsetX - share * dx) ** 2 + (offsetY - share * dy) ** 2);
        const steps = Math.round(Math.min(radius + 0.5 - distance, 1) * OPACITY_STEPS);
        const pixel = y * this.width + x;
        if (steps <= coverage.steps[pixel]) continue;
        if (coverage.steps[pixel] === 0) coverage.inked.push(pixel);
        coverage.steps[pixel] = steps;
      }
    }
  }

  private nearest(color: Color): number {
    const wanted = channelsOf(color);
    const distances = this.palette.map((known) =>
      Math.hypot(...channelsOf(known).map((value, channel) => value - wanted[channel])),
    );
    return distances.indexOf(Math.min(...distances));
  }
}
