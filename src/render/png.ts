import type { Grid } from '../index.js';
import { COLORS } from './colors.js';
import { Drawing } from './drawing.js';
import { isOnGrid } from './geometry.js';
import { Raster } from './raster.js';
import { completeScene, type Scene, SCENE_RULES } from './scene.js';

const BORDER_OPACITY = 0.09;

/**
 * Draws a map and what is on it as the bytes of a PNG file, at most 4096 pixels a side. A search
 * shows as colours and arrows; only SVG has room for its numbers.
 *
 * @example
 * await writeFile('path.png', await renderPng(grid, { path }));
 */
export async function renderPng(grid: Grid, scene: Scene = {}): Promise<Uint8Array> {
  const drawing = new Drawing(grid, completeScene('renderPng', grid, scene, SCENE_RULES));
  const raster = paintCells(drawing);
  // With no letters, a goal must differ from the start in more than colour.
  const goals = drawing.scene.goals.map((goal) => [drawing.unitAt(goal)]);
  const bullseyes = { lines: goals, width: drawing.markSize * 0.4, color: COLORS.paper };
  raster.draw([...drawing.strokes(), bullseyes]);
  return raster.encode();
}

/** A picture of the cells alone. */
export function paintCells(drawing: Drawing): Raster {
  const raster = new Raster(drawing.width, drawing.height);
  (drawing.grid.layout === 'square' ? paintRows : paintShapes)(drawing, raster);
  return raster;
}

/** The quick way for squares: each row of cells is painted once, and then copied. */
function paintRows(drawing: Drawing, raster: Raster): void {
  const { grid, scale, width, height } = drawing;
  const { pixels } = raster;
  const columns = Int32Array.from({ length: width }, (_, x) =>
    Math.min(Math.floor(x / scale), grid.width - 1),
  );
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
      const next = drawing.colorAt(columns[x], row);
      if (next !== color) place = raster.placeOf((color = next));
      pixels[rowStart + x] = place;
      if (isOnBorder || (hasBorders && x > 0 && columns[x] !== columns[x - 1])) {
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
      const cell = isOnGrid(grid, point) ? point.y * grid.width + point.x : -1;
      if (cell !== cellBefore) {
        place = raster.placeOf(cell < 0 ? COLORS.paper : drawing.colorAt(point.x, point.y));
      }
      raster.pixels[y * width + x] = place;
      if (hasBorders && ((x > 0 && cell !== cellBefore) || (y > 0 && cell !== cellsAbove[x]))) {
        raster.tint(y * width + x, COLORS.ink, BORDER_OPACITY);
      }
      cellBefore = cellsAbove[x] = cell;
    }
  }
}
