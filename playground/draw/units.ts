import type { Point } from 'wendway';
import type { UnitsAnswer } from '../model/answers.js';
import { isOnFloorOf, pointOf } from '../model/terrain.js';
import { type Box, ELBOW_ROOM, isHeldUp, type LiveUnit, ordersOf } from '../model/units.js';
import { middleOf } from './figures.js';
import { addDot, fill, type Pen, stroke } from './pen.js';
import type { Viewport } from './viewport.js';

/** A longer step is over a link or an edge of the map, and is not shown as a slide. */
const LONGEST_STEP = 1.5;

/** Draws where units are bound, and each unit `stride` of the way through its latest step. */
export function drawUnits(
  pen: Pen,
  { units, waitingWalls }: UnitsAnswer,
  selected: ReadonlySet<number>,
  stride: number,
  areRound: boolean,
): void {
  const { viewport, palette } = pen;
  const { terrain, scale } = viewport;
  const colorOf = ({ group }: LiveUnit): string => palette.groups[group % palette.groups.length];
  const [unbuilt, chosen, pins] = [new Path2D(), new Path2D(), new Path2D()];
  for (const index of waitingWalls) viewport.outline(unbuilt, pointOf(terrain, index), scale / 12);
  fill(pen, unbuilt, `${palette.ground}c0`);

  // A fleet's units pass between each other diagonally, and so are drawn slimmer.
  const gap = areRound ? ELBOW_ROOM : 0.15;
  const bodies = new Map<string, Path2D>();
  units.forEach((unit, index) => {
    const { size, status } = unit;
    if (status === 'no-room') return;
    const color = status === 'moving' ? colorOf(unit) : palette.units[status];
    const { x, y } = pixelOf(viewport, unit, stride);
    const reach = Math.max((size / 2 - gap) * scale, 1.5);
    const corner = isHeldUp(status) ? reach / 2 : areRound ? reach : Math.min(reach, scale / 2);
    const body = [x - reach, y - reach, 2 * reach, 2 * reach, corner] as const;
    if (!bodies.has(color)) bodies.set(color, new Path2D());
    bodies.get(color)!.roundRect(...body);
    if (selected.has(index)) chosen.roundRect(...body);
    if (status === 'holding') addDot(pins, { x, y }, reach / 3);
  });
  stroke(pen, chosen, palette.ink, Math.min(scale / 6 + 1, 5));
  for (const [color, path] of bodies) fill(pen, path, color);
  fill(pen, pins, palette.halo);
  for (const { order, indices } of ordersOf(units)) {
    if (order !== 'hold') drawTarget(pen, viewport.pixelOf(order), colorOf(units[indices[0]]));
  }
}

function pixelOf(viewport: Viewport, { from, to, size }: LiveUnit, stride: number): Point {
  const [start, end] = [middleOf(viewport, from, size), middleOf(viewport, to, size)];
  const isLeap = Math.hypot(to.x - from.x, to.y - from.y) > LONGEST_STEP || !isOnFloorOf(from, to);
  const behind = isLeap ? 0 : Math.max(1 - stride, 0);
  return { x: end.x + (start.x - end.x) * behind, y: end.y + (start.y - end.y) * behind };
}

/** Draws the box that is being dragged round some units. */
export function drawBox(pen: Pen, box: Box): void {
  const { viewport, palette } = pen;
  const [one, other] = box.map((cell) => viewport.pixelOf(cell));
  const { scale } = viewport;
  const frame = new Path2D();
  frame.rect(
    Math.min(one.x, other.x) - scale / 2,
    Math.min(one.y, other.y) - scale / 2,
    Math.abs(one.x - other.x) + scale,
    Math.abs(one.y - other.y) + scale,
  );
  fill(pen, frame, `${palette.touched}22`);
  stroke(pen, frame, palette.touched, 1.5);
}

function drawTarget(pen: Pen, center: Point, color: string): void {
  const radius = Math.max(pen.viewport.scale * 0.4, 7);
  const rings = new Path2D();
  addDot(rings, center, radius);
  addDot(rings, center, radius / 3);
  stroke(pen, rings, pen.palette.halo, 4.5);
  stroke(pen, rings, color, 2);
}
