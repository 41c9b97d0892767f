import type { Point } from 'wendway';
import type { MeshView } from '../model/answers.js';
import { pointOf } from '../model/terrain.js';
import { drawGridLines } from './cells.js';
import { addLines } from './passages.js';
import { addDot, fill, type Pen, stroke } from './pen.js';

/** More triangles than this in sight would be a grey haze, and slow to draw. */
const MOST_TRIANGLES = 20_000;

/** Draws a mesh, and the ground that the unit sweeps. */
export function drawMesh(pen: Pen, { triangles, radius }: MeshView, route: readonly Point[]): void {
  const { viewport, palette } = pen;
  drawTriangles(pen, triangles);
  if (radius === 0) return;
  const [sweep, bodies] = [new Path2D(), new Path2D()];
  const pixels = route.map((place) => viewport.pixelOf(place));
  for (const { x, y } of pixels) sweep.lineTo(x, y);
  for (const end of [pixels.at(0), pixels.at(-1)])
    if (end) addDot(bodies, end, radius * viewport.scale);
  stroke(pen, sweep, `${palette.path}2e`, 2 * radius * viewport.scale);
  stroke(pen, bodies, palette.path, 1.5);
}

/** Draws a map's shapes in place of the cells that they reach into. */
export function drawShapes(pen: Pen): void {
  const { context, viewport, palette } = pen;
  const { terrain, scale } = viewport;
  if (!terrain.shapes) return;
  const cells = new Path2D();
  for (const index of terrain.shapes.cells) {
    const { x, y } = viewport.pixelAt(pointOf(terrain, index));
    if (terrain.costs[index] === Infinity) cells.rect(x - 0.5, y - 0.5, scale + 1, scale + 1);
  }
  fill(pen, cells, palette.ground);
  context.save();
  context.clip(cells);
  drawGridLines(pen, viewport.frames[0]);
  context.restore();
  // One by one, since two that wind in opposite ways would cancel where they overlap.
  for (const obstacle of terrain.shapes.obstacles) {
    const shape = new Path2D();
    addLines(shape, viewport, [obstacle]);
    shape.closePath();
    fill(pen, shape, palette.wall);
    // A fence has no area to fill.
    stroke(pen, shape, palette.wall, 2);
  }
}

function drawTriangles(pen: Pen, triangles: Float32Array): void {
  const { viewport, palette } = pen;
  const first = viewport.positionAt({ x: 0, y: 0 });
  const last = viewport.positionAt({ x: viewport.size.width, y: viewport.size.height });
  const sides = new Path2D();
  for (let at = 0, count = 0; at < triangles.length; at += 6) {
    const corners = [0, 2, 4, 0].map((next) => ({
      x: triangles[at + next],
      y: triangles[at + next + 1],
    }));
    const isInSight = (axis: 'x' | 'y'): boolean =>
      corners.some((corner) => corner[axis] > first[axis]) &&
      corners.some((corner) => corner[axis] < last[axis]);
    if (!isInSight('x') || !isInSight('y')) continue;
    if (++count > MOST_TRIANGLES) return;
    addLines(sides, viewport, [corners]);
  }
  stroke(pen, sides, palette.mesh, 1);
}
