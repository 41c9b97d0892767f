import type { Point } from 'wendway';
import { COST_OF, indexOf } from '../model/terrain.js';
import type { CellImage } from './cell-image.js';
import { fill, type Pen, stroke } from './pen.js';
import { type Frame, SHOWS } from './viewport.js';

/** The mark of each kind of ground, as an SVG path in a box of 24 by 24. */
export const PATTERNS = {
  road: 'M7 12h3.5M13.5 12h3.5',
  grass: 'M12 14.5v-5M10 14.5l-1.6-3.4M14 14.5l1.6-3.4',
  water: 'M7.5 10.5q1.5-2 3 0t3 0t3 0M7.5 14q1.5-2 3 0t3 0t3 0',
};

/** Draws the ground, and the tint that an answer lays over it. */
export function drawCells(pen: Pen, ground: CellImage, wash: CellImage | undefined): void {
  const { context, viewport, palette } = pen;
  const { terrain, scale } = viewport;
  const kindOf = (cell: Point): keyof typeof PATTERNS | undefined =>
    patternOf(terrain.costs[indexOf(terrain, cell)]);
  const isWashed = (cell: Point): boolean => Boolean(wash?.pixels[indexOf(terrain, cell)]);
  const marked = scale >= SHOWS.marks ? [...viewport.visibleCells()].filter(kindOf) : [];

  // A tint over grass or water turns to mud. Close up, it frames such a cell instead.
  const framed = marked.filter(isWashed);
  const frames = new Path2D();
  for (const cell of framed) viewport.outline(frames, cell);
  ground.draw(context, viewport);
  fill(pen, frames, palette.ground);
  wash?.draw(context, viewport);
  ground.drawTiles(context, viewport, framed, Math.min(scale * 0.1, 3.5));
  for (const frame of viewport.frames) drawGridLines(pen, frame);

  const marks = new Path2D();
  for (const cell of marked) {
    // The middle of a tinted cell is for its arrow, so its mark moves to the free corner.
    const [share, shift] = isWashed(cell) ? [0.55, 0.25 * scale] : [1, 0];
    const side = scale * share;
    const { x, y } = viewport.pixelOf(cell);
    const place = { a: side / 24, d: side / 24, e: x + shift - side / 2, f: y - shift - side / 2 };
    marks.addPath(new Path2D(PATTERNS[kindOf(cell)!]), place);
  }
  stroke(pen, marks, palette.pattern, Math.max(1, scale / 50));
}

function patternOf(cost: number): keyof typeof PATTERNS | undefined {
  if (cost === COST_OF.ground || cost === COST_OF.wall) return undefined;
  return cost < COST_OF.ground ? 'road' : cost < COST_OF.water ? 'grass' : 'water';
}

/** Draws the lines between square cells, and round a floor. */
export function drawGridLines(pen: Pen, [left, top, width, height]: Frame): void {
  const { context, viewport, palette } = pen;
  const { terrain, scale, size } = viewport;
  if (terrain.layout !== 'square') return;
  const across = scale < SHOWS.cells ? width : scale;
  const down = scale < SHOWS.cells ? height : scale;
  const crisp = (at: number): number => Math.round(at * devicePixelRatio) / devicePixelRatio;
  context.fillStyle = palette.gridLine;
  for (let x = left; x <= Math.min(left + width + 1, size.width); x += across) {
    if (x >= 0) context.fillRect(crisp(x - 0.5), top, 1, height);
  }
  for (let y = top; y <= Math.min(top + height + 1, size.height); y += down) {
    if (y >= 0) context.fillRect(left, crisp(y - 0.5), width, 1);
  }
}
