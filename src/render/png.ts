import type { Grid } from '../index.js';
import type { NavMesh } from '../mesh/index.js';
import { COLORS } from './colors.js';
import { Drawing } from './drawing.js';
import { isOnGrid } from './geometry.js';
import { isMesh, MeshDrawing, type MeshScene } from './mesh-drawing.js';
import { Raster } from './raster.js';
import { completeScene, type Scene, SCENE_RULES } from './scene.js';

const BORDER_OPACITY = 0.09;

/**
 * Draws a map and what is on it as the bytes of a PNG file, at most 4096 pixels a side. A search
 * shows as colours and arrows; only SVG has room for its numbers. A mesh shows its obstacles and
 * its triangles.
 *
 * @example
 * await writeFile('path.png', await renderPng(grid, { path }));
 */
export async function renderPng<Subject extends Grid | NavMesh>(
  subject: Subject,
  scene?: Subject extends Grid ? Scene : MeshScene,
): Promise<Uint8Array> {
  const drawing = drawingOf('renderPng', subject, scene);
  const raster = drawing instanceof Drawing ? paintCells(drawing) : paintPolygons(drawing);
  // With no letters, a goal must differ from the start in more than colour.
  const { goals, diameter } = drawing.marks;
  const lines = goals.map((goal) => [goal]);
  raster.draw([...drawing.strokes(), { lines, width: diameter * 0.4, color: COLORS.paper }]);
  return raster.encode();
}

/** Checks what `owner` was asked to draw, and lays it out in pixels. */
export function drawingOf(
  owner: string,
  subject: Grid | NavMesh,
  scene: object = {},
): Drawing | MeshDrawing {
  if (isMesh(subject)) return new MeshDrawing(owner, subject, scene);
  return new Drawing(subject, completeScene<Scene>(owner, subject, scene, SCENE_RULES));
}

function paintPolygons(drawing: MeshDrawing): Raster {
  const raster = new Raster(drawing.width, drawing.height);
  raster.pixels.fill(raster.placeOf(COLORS.wall));
  for (const { polygons, color, edge } of drawing.fills()) {
    raster.fill(polygons, color);
    const lines = polygons.map((corners) => [...corners, corners[0]]);
    raster.draw([{ lines, width: 1, color: edge }]);
  }
  return raster;
}

/** A picture of the cells alone. */
export function paintCells(drawing: Drawing): Raster {
  const raster = new Raster(drawing.width, drawing.height);
  (drawing.grid.layout === 'square' ? paintRows : paintShapes)(drawing, raster);
  return raster;
}

/** The quick way for squares: each row of cells is painted once, and then copied. */
function paintRows(drawing: Drawing, raster: Raster): void {
  const { grid, geometry, scale, width, height } = drawing;
  const { pixels } = raster;
  const columns = Array.from({ length: width }, (_, x) => {
    const cell = geometry.cellAt({ x: Math.min(x / scale, geometry.width - 0.5), y: 0 });
    return isOnGrid(grid, cell) ? cell : undefined;
  });
  const hasBorders = drawing.hasRoomFor('borders');
  const rowAt = (y: number): number => Math.min(Math.floor(y / scale), grid.height - 1);
  const isBorder = (y: number): boolean => hasBorders && y > 0 && rowAt(y) !== rowAt(y - 1);
  let color = -1;
  let place = 0;
  for (let y = 0; y < height; y++) {
    const [row, rowStart, isOnBorder] = [rowAt(y), y * width, isBorder(y)];
    if (row === rowAt(y - 1) && !isBorder(y - 1)) {
      pixels.copyWithin(rowStart, rowStart - width, rowStart);
      continue;
    }
    for (let x = 0; x < width; x++) {
      const column = columns[x];
      const next = column ? drawing.colorAt(column.x, grid.origin.y + row, column.z) : COLORS.paper;
      if (next !== color) place = raster.placeOf((color = next));
      pixels[rowStart + x] = place;
      if (hasBorders && column && (isOnBorder || (x > 0 && column.x !== columns[x - 1]?.x))) {
        raster.tint(rowStart + x, COLORS.ink, BORDER_OPACITY);
      }
    }
  }
}

/** Asks of each pixel which cell covers it, and darkens those where that changes. */
function paintShapes(drawing: Drawing, raster: Raster): void {
  const { grid, geometry, scale, width, height } = drawing;
  const hasBorders = drawing.hasRoomFor('borders');
  const cellsAbove = new Int32Array(width);
  for (let y = 0; y < height; y++) {
    let cellBefore = -2;
    let place = 0;
    for (let x = 0; x < width; x++) {
      const point = geometry.cellAt({ x: (x + 0.5) / scale, y: (y + 0.5) / scale });
      const row = (point.z ?? 0) * grid.height + point.y - grid.origin.y;
      const cell = isOnGrid(grid, point) ? row * grid.width + point.x - grid.origin.x : -1;
      if (cell !== cellBefore) {
        place = raster.placeOf(
          cell < 0 ? COLORS.paper : drawing.colorAt(point.x, point.y, point.z),
        );
      }
      raster.pixels[y * width + x] = place;
      if (hasBorders && ((x > 0 && cell !== cellBefore) || (y > 0 && cell !== cellsAbove[x]))) {
        raster.tint(y * width + x, COLORS.ink, BORDER_OPACITY);
      }
      cellBefore = cellsAbove[x] = cell;
    }
  }
}
