import type { Grid, Point, Tile } from '../index.js';
import { type Area, areaAround, Geometry, isOnGrid } from './geometry.js';
import { edgeMarksOf } from './edge-marks.js';
import { costReaderOf } from '../grid/insides.js';
import { cellsAlong } from './route.js';
import { completeScene, type FullScene } from './scene.js';
import { Page, type Style, styleOfCost, TEXT_RULES, type TextOptions } from './terminal.js';

/** From no walls to all walls, for a character that stands for many cells. */
const DENSITIES = ' ░▒▓█';
/** Such a character looks at no more than this many of its cells each way. */
const MOST_SAMPLES = 8;
/** Shown around a route that is cut out of a bigger map, in cells. */
const MARGIN = 4;

/** The part of a map in view, and how it is laid on the page. */
interface View {
  area: Area;
  /** How many cells a character stands for, each way. */
  block: Point;
  placeOf: (cell: Point) => Point;
}

/**
 * Draws a map as text, a character a cell: `S` the start, `G` a goal, `*` the route and `x` a cell
 * to avoid. `@` is an end of a link. Squares with thin walls (`|`, `-`) or one-way edges (`>`, `<`,
 * `^`, `v`) between them are set apart to make room for those. A map that does not fit in
 * `columns` and `rows` is cut to the part around the route, and shrunk if it must be; a last line
 * then says what is shown.
 *
 * @example
 * const grid = Grid.fromText('.....');
 * const { path } = new Pathfinder(grid).findPath({ x: 0, y: 0 }, { x: 3, y: 0 });
 * renderText(grid, { path }); // S**G.
 */
export function renderText(grid: Grid, options: TextOptions = {}): string {
  const scene = completeScene('renderText', grid, options, TEXT_RULES);
  const { color = false, columns = Infinity, rows = Infinity } = options;
  const geometry = new Geometry(grid);
  const marks = edgeMarksOf(grid, geometry);
  // Shifted lines need room for half a cell, and edges for a mark.
  const pitch = {
    x: geometry.shifted !== 'none' || marks.length > 0 ? 2 : 1,
    y: geometry.shifted === 'columns' || marks.length > 0 ? 2 : 1,
  };
  const { area, block, placeOf } = chooseView(grid, geometry, scene, pitch, { columns, rows });
  const page = new Page();
  const put = (cell: Point, glyph: string, style: Style, right = 0, down = 0): void => {
    if (!isOnGrid(area, { x: cell.x - area.x, y: cell.y - area.y })) return;
    const { x, y } = placeOf(cell);
    page.write(x + right, y + down, glyph, style);
  };

  const costAt = costReaderOf(grid);
  const isShrunk = block.x * block.y > 1;
  for (let y = area.y; y < area.y + area.height; y += block.y) {
    for (let x = area.x; x < area.x + area.width; x += block.x) {
      if (isShrunk) put({ x, y }, densityAt(grid, costAt, { x, y }, block), 'faint');
      else put({ x, y }, glyphOf(grid.get(x, y), costAt(x, y)), styleOfCost(costAt(x, y)));
    }
  }
  for (const { cell, side, arrow } of isShrunk ? [] : marks) {
    const style = arrow ? 'passage' : 'plain';
    if (side === 'right') put(cell, arrow ?? '|', style, 1, 0);
    else put(cell, arrow ?? '-', style, 0, 1);
  }
  for (const cell of scene.search?.cells() ?? []) {
    put(cell, cell.state === 'open' ? 'o' : '-', cell.state);
  }
  for (const cell of scene.avoid) put(cell, 'x', 'wall');
  for (const cell of cellsAlong(grid, geometry, scene.path)) put(cell, '*', 'route');
  for (const end of grid.links().flatMap(({ from, to }) => [from, to])) put(end, '@', 'passage');
  for (const goal of scene.goals) put(goal, 'G', 'goal');
  if (scene.start) put(scene.start, 'S', 'start');

  const isWhole = !isShrunk && area.width === grid.width && area.height === grid.height;
  if (isWhole) return page.toText(color);
  const shrinkage = isShrunk ? `, ${block.x}×${block.y} to a character` : '';
  return `${page.toText(color)}\n${describeArea(grid, area)}${shrinkage}`;
}

/** Says which part of a map is shown. */
export function describeArea(grid: Grid, { x, y, width, height }: Area): string {
  return `Cells (${x},${y}) to (${x + width - 1},${y + height - 1}) of ${grid.width}×${grid.height}`;
}

function chooseView(
  grid: Grid,
  geometry: Geometry,
  scene: FullScene,
  { x: across, y: down }: Point,
  { columns, rows }: { columns: number; rows: number },
): View {
  const fitsWhole = grid.width * across <= columns && grid.height * down <= rows;
  const mapRows = fitsWhole ? rows : Math.max(rows - 1, 1);
  const focus = focusOf(grid, scene);
  const center = { x: focus.x + (focus.width - 1) / 2, y: focus.y + (focus.height - 1) / 2 };
  if (focus.width * across <= columns && focus.height * down <= mapRows) {
    const area = areaAround(grid, center, columns / across, mapRows / down);
    const placeOf = (cell: Point): Point => {
      const shift = geometry.shiftOf(cell);
      return { x: (cell.x - area.x + shift.x) * across, y: (cell.y - area.y + shift.y) * down };
    };
    return { area, block: { x: 1, y: 1 }, placeOf };
  }
  // A character is about twice as tall as it is wide.
  const side = Math.ceil(Math.max(focus.width / columns, focus.height / mapRows / 2, 1));
  const block = { x: side, y: side * 2 };
  const area = areaAround(grid, center, columns * block.x, mapRows * block.y);
  const placeOf = ({ x, y }: Point): Point => ({
    x: Math.floor((x - area.x) / block.x),
    y: Math.floor((y - area.y) / block.y),
  });
  return { area, block, placeOf };
}

/** The part of the map that must be in view: the route and its ends, or else all of it. */
function focusOf(grid: Grid, { path, start, goals }: FullScene): Area {
  const points = path.concat(goals, start ?? []);
  if (points.length === 0) return { x: 0, y: 0, width: grid.width, height: grid.height };
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  const center = { x: (left + right) / 2, y: (top + bottom) / 2 };
  return areaAround(grid, center, right - left + 1 + 2 * MARGIN, bottom - top + 1 + 2 * MARGIN);
}

/** A tile that is a plain character stands for itself, unless it could be taken for a mark. */
function glyphOf(tile: Tile, cost: number): string {
  if (typeof tile === 'string' && /^(?![SG*x])[ -~]$/.test(tile)) return tile;
  if (cost === Infinity) return '#';
  if (cost <= 1) return cost === 1 ? '.' : ',';
  return cost > 9 ? '+' : String(Math.ceil(cost));
}

function densityAt(
  grid: Grid,
  costAt: Grid['costAt'],
  { x: left, y: top }: Point,
  block: Point,
): string {
  const right = Math.min(left + block.x, grid.width);
  const bottom = Math.min(top + block.y, grid.height);
  // An odd stride does not fall into step with the walls of a maze.
  const stride = Math.floor(block.y / MOST_SAMPLES) | 1;
  let walls = 0;
  let samples = 0;
  for (let y = top; y < bottom; y += stride) {
    for (let x = left; x < right; x += stride) {
      samples++;
      if (costAt(x, y) === Infinity) walls++;
    }
  }
  return DENSITIES[Math.ceil((walls / samples) * (DENSITIES.length - 1) - 0.25) || 0];
}
