import type { Point } from 'wendway';
import type { End } from '../model/scene.js';
import { isOnFloorOf, isSame } from '../model/terrain.js';
import { addLines } from './passages.js';
import { fill, type Pen, setType, stroke } from './pen.js';
import { SHOWS, type Viewport } from './viewport.js';

/** The radius of the start and the goal. They shrink to leave room for scores. */
export function endRadius({ scale }: Viewport): number {
  return scale >= SHOWS.scores
    ? Math.max(scale * 0.19, 7.5)
    : Math.min(Math.max(scale * 0.42, 9), 12);
}

/** The middle of a unit whose top left cell this is. */
export function middleOf(viewport: Viewport, cell: Point, unitSize: number): Point {
  const { x, y } = viewport.pixelOf(cell);
  const shift = ((unitSize - 1) * viewport.scale) / 2;
  return { x: x + shift, y: y + shift };
}

/** Draws a path through the middle of the unit. A tentative one is thin. */
export function drawRoute(
  pen: Pen,
  points: readonly Point[],
  unitSize: number,
  { isTentative = false } = {},
): void {
  const { viewport, palette } = pen;
  const { scale, geometry } = viewport;
  const [line, stairs] = [new Path2D(), new Path2D()];
  const isLink = (start: Point, end: Point): boolean =>
    viewport.terrain.links.some(({ from, to }) => isSame(from, start) && isSame(to, end));
  points.forEach((point, index) => {
    const { x, y } = middleOf(viewport, point, unitSize);
    if (index > 0 && !isOnFloorOf(points[index - 1], point)) {
      const from = middleOf(viewport, points[index - 1], unitSize);
      stairs.moveTo(from.x, from.y);
      stairs.lineTo(x, y);
      line.moveTo(x, y);
    } else if (index > 0 && isLink(points[index - 1], point)) {
      addLines(line, viewport, geometry.arcOf(points[index - 1], point).slice(0, 1));
    } else if (index > 0 && viewport.terrain.wrap !== 'none') {
      // A step over the edge leaves the map on one side and enters it on the other.
      const from = middleOf(viewport, points[index - 1], unitSize);
      const heading = geometry.headingOf(points[index - 1], point);
      const [halfX, halfY] = [(heading.x * scale) / 2, (heading.y * scale) / 2];
      line.lineTo(from.x + halfX, from.y + halfY);
      line.moveTo(x - halfX, y - halfY);
    }
    line.lineTo(x, y);
  });
  const width = Math.min(Math.max(scale * 0.2, 2.5), 4) * (isTentative ? 0.6 : 1);
  if (unitSize > 1 && !isTentative) stroke(pen, line, `${palette.path}1f`, unitSize * scale * 0.9);
  stroke(pen, stairs, `${palette.path}55`, 1.5);
  stroke(pen, line, palette.path, width);
}

/** Draws the start as a circle or the goal as a square, and the cells that a big unit covers. */
export function drawEnd(pen: Pen, end: End, cell: Point, unitSize: number): void {
  const { context, viewport, palette } = pen;
  const { x, y } = middleOf(viewport, cell, unitSize);
  const squareOf = (reach: number, rounding: number): Path2D => {
    const square = new Path2D();
    square.roundRect(x - reach, y - reach, 2 * reach, 2 * reach, rounding);
    return square;
  };
  if (unitSize > 1) {
    const footprint = squareOf((unitSize * viewport.scale) / 2, viewport.scale / 8);
    fill(pen, footprint, `${palette[end]}26`);
    stroke(pen, footprint, palette[end], 2);
  }
  const radius = endRadius(viewport);
  const badge = end === 'start' ? squareOf(radius, radius) : squareOf(radius * 0.94, radius / 3);
  stroke(pen, badge, palette.halo, 3);
  fill(pen, badge, palette[end]);
  setType(pen, palette.halo, radius * 1.2, 700, 'center');
  context.fillText(end === 'start' ? 'S' : 'G', x, y + radius * 0.08);
}

/** Rings the cell that the pointer or the arrow keys are at. */
export function drawCursor(pen: Pen, cell: Point): void {
  const ring = new Path2D();
  pen.viewport.outline(ring, cell, Math.min(0, pen.viewport.scale / 2 - 4));
  stroke(pen, ring, pen.palette.halo, 4);
  stroke(pen, ring, pen.palette.ink, 2);
}
