import type { Point } from 'wendway';
import { roundScores } from 'wendway/render';
import type { PathAnswer } from '../model/answers.js';
import { cornerDecimals } from '../model/spelling.js';
import { indexOf } from '../model/terrain.js';
import { type KnownCell, Trace } from '../model/trace.js';
import { drawRoute, middleOf } from './figures.js';
import { drawMesh } from './mesh.js';
import { addArrow, addDot, fill, type Pen, setType, stroke } from './pen.js';
import { SHOWS } from './viewport.js';

/** How far along the way to a cell's old parent each dot lies. */
const OLD_WAY_DOTS = [0.2, 0.28, 0.36, 0.44, 0.52, 0.6];

/** Draws a search after `step` steps: the path once it is over, and until then the way so far. */
export function drawSearch(pen: Pen, answer: PathAnswer, step: number, unitSize: number): void {
  const trace = answer.trace && new Trace(answer.trace);
  const known = trace && pen.viewport.scale >= SHOWS.marks ? knownInSight(pen, trace, step) : [];
  const isOver = step >= (answer.trace ?? answer.touched ?? []).length;
  const route = isOver ? answer.route : (trace?.trailAt(step) ?? []);
  if (answer.mesh) drawMesh(pen, answer.mesh, route);
  drawMarks(pen, known);
  if (answer.touched) drawTouched(pen, answer.touched.slice(0, step));
  drawRoute(pen, route, unitSize, { isTentative: !isOver });
  if (isOver && answer.isFree && !answer.mesh) drawWaypoints(pen, route, unitSize);
  if (trace && !isOver && step > 0) drawStep(pen, trace, step);
  if (pen.viewport.scale < SHOWS.scores) return;
  const { terrain } = pen.viewport;
  const cells = isOver && answer.isFree ? [] : route;
  const onRoute = new Set(cells.map((cell) => indexOf(terrain, cell)));
  const crossed = known.filter((cell) => onRoute.has(indexOf(terrain, cell)));
  if (unitSize === 1) drawBeads(pen, crossed);
  drawScores(pen, known, new Set(crossed));
}

function drawWaypoints(pen: Pen, route: readonly Point[], unitSize: number): void {
  const dots = new Path2D();
  for (const place of route) addDot(dots, middleOf(pen.viewport, place, unitSize), 3.5);
  fill(pen, dots, pen.palette.halo);
  stroke(pen, dots, pen.palette.path, 2);
}

function knownInSight({ viewport }: Pen, trace: Trace, step: number): KnownCell[] {
  return [...viewport.visibleCells()].flatMap((cell) => trace.cellAt(cell, step) ?? []);
}

/** A rim on each open cell, and an arrow from each cell to its parent. */
function drawMarks(pen: Pen, known: KnownCell[]): void {
  const { viewport, palette } = pen;
  const rims = new Path2D();
  const arrows = new Path2D();
  for (const cell of known) {
    if (cell.isOpen) viewport.outline(rims, cell, 1.5);
    if (cell.parent) addArrow(pen, arrows, cell, cell.parent);
  }
  stroke(pen, rims, palette.openRim, 1);
  stroke(pen, arrows, palette.arrow, Math.max(1, viewport.scale / 44));
}

/** The route would hide the arrows of its cells, so each is drawn again on a bead. */
function drawBeads(pen: Pen, cells: KnownCell[]): void {
  const { viewport, palette } = pen;
  const beads = new Path2D();
  const arrows = new Path2D();
  for (const cell of cells) {
    addDot(beads, viewport.pixelOf(cell), viewport.scale * 0.15);
    if (cell.parent) addArrow(pen, arrows, cell, cell.parent, 0.08);
  }
  fill(pen, beads, palette.path);
  stroke(pen, arrows, palette.halo, viewport.scale / 40);
}

/** Rings the cell that the step took, and those that it gave a better parent than the dotted one. */
function drawStep(pen: Pen, trace: Trace, step: number): void {
  const { viewport, palette } = pen;
  const { current, improved } = trace.stepAt(step);
  const ring = new Path2D();
  viewport.outline(ring, current, Math.min(1, viewport.scale / 2 - 4));
  stroke(pen, ring, palette.path, 2.5);
  if (viewport.scale < SHOWS.marks) return;
  const changes = new Path2D();
  for (const cell of improved) {
    viewport.outline(changes, cell, 1.5);
    addArrow(pen, changes, cell, current);
  }
  stroke(pen, changes, palette.touched, 2.5);
  const oldWays = new Path2D();
  for (const cell of trace.replacedAt(step)) {
    const { x, y } = viewport.pixelOf(cell);
    const heading = viewport.geometry.headingOf(cell, cell.parent!);
    for (const share of OLD_WAY_DOTS) {
      const reach = share * viewport.scale;
      addDot(oldWays, { x: x + heading.x * reach, y: y + heading.y * reach }, viewport.scale / 60);
    }
  }
  fill(pen, oldWays, palette.touched);
}

/** F top left, G bottom left, H bottom right. Where the route crosses, they get a halo. */
function drawScores(pen: Pen, known: KnownCell[], crossed: Set<KnownCell>): void {
  const { context, viewport, palette } = pen;
  const { scale, terrain } = viewport;
  // Hexagons and diamonds have less room in their corners.
  const room = scale * (terrain.layout === 'square' ? 1 : 0.82);
  const corners = [
    { score: 'f', across: -1, down: -1, color: palette.ink, size: 0.215, weight: 650 },
    { score: 'g', across: -1, down: 1, color: palette.faintInk, size: 0.185, weight: 450 },
    { score: 'h', across: 1, down: 1, color: palette.faintInk, size: 0.185, weight: 450 },
  ] as const;
  context.strokeStyle = palette.scoreHalo;
  context.lineWidth = 3.5;
  const shown = scale >= SHOWS.allScores ? corners : corners.slice(0, 1);
  for (const { score, across, down, color, size, weight } of shown) {
    const fontSize = Math.min(Math.max(room, SHOWS.allScores) * size, 6 + room * size * 0.55);
    setType(pen, color, fontSize, weight, across < 0 ? 'left' : 'right');
    const offset = { x: across * room * 0.4, y: down * (room * 0.42 - fontSize / 2) + 0.5 };
    const widest = room * (score === 'f' ? 0.82 : 0.39);
    for (const cell of known) {
      const { x, y } = viewport.pixelOf(cell);
      const scores = roundScores(cell, cornerDecimals(cell.f));
      const text = [`${scores[score]}`, x + offset.x, y + offset.y, widest] as const;
      if (crossed.has(cell)) context.strokeText(...text);
      context.fillText(...text);
    }
  }
}

function drawTouched(pen: Pen, touched: Point[]): void {
  const { context, viewport, palette } = pen;
  const radius = Math.max(1.4, viewport.scale * 0.14);
  if (viewport.scale >= SHOWS.cells) {
    const dots = new Path2D();
    for (const cell of touched) addDot(dots, viewport.pixelOf(cell), radius);
    fill(pen, dots, palette.touched);
    return;
  }
  // There may be thousands, and so small a square looks the same as a dot.
  context.fillStyle = palette.touched;
  for (const cell of touched) {
    const { x, y } = viewport.pixelOf(cell);
    context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
}
