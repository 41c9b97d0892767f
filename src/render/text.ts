import type { Grid, Point, Tile } from '../index.js';
import { spellPoint } from './describe.js';
import {
  type Area,
  areaAround,
  type Cell,
  costsOf,
  floorOf,
  floorsOf,
  Geometry,
  isInArea,
} from './geometry.js';
import { edgeMarksOf } from './edge-marks.js';
import { cellsAlong } from './route.js';
import { completeScene, type FullScene } from './scene.js';
import { Page, type Style, styleOfCost, TEXT_RULES, type TextOptions } from './terminal.js';

/** From no walls to all walls, for a character that stands for many cells. */
const DENSITIES = ' ░▒▓█';
/** Such a character looks at no more than this many of its cells each way. */
const MOST_SAMPLES = 8;
/** Shown around a route that is cut out of a bigger map, in cells. */
const MARGIN = 4;
/** The characters between two floors. */
const FLOOR_GAP = 3;

/** The part of each floor that is in view, and how it is laid on the page. */
interface View {
  area: Area;
  /** How many cells a character stands for, each way. */
  block: Point;
  placeOf: (cell: Point) => Point;
}

/**
 * Draws a map as text, a character a cell: `S` the start, `G` a goal, `*` the route and `x` a cell
 * to avoid. `@` is an end of a link. Squares with thin walls (`|`, `-`) or one-way edges (`>`, `<`,
 * `^`, `v`) between them are set apart to make room for those. Floors stand side by side, the
 * lowest on the left. A map that does not fit in `columns` and `rows` is cut to the part around the
 * route, and shrunk if it must be; a last line then says what is shown.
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
  const floors = floorsToShow(grid, scene, pitch.x, columns);
  const room = {
    columns: Math.max(Math.floor((columns + FLOOR_GAP) / floors.length) - FLOOR_GAP, 1),
    rows: floors.length < grid.floorCount ? Math.max(rows - 1, 1) : rows,
  };
  const { area, block, placeOf } = chooseView(grid, geometry, scene, pitch, room);
  const isShrunk = block.x * block.y > 1;
  const floorPitch = Math.ceil(area.width / block.x) * (isShrunk ? 1 : pitch.x) + FLOOR_GAP;
  const page = new Page();
  const put = (cell: Cell, glyph: string, style: Style, right = 0, down = 0): void => {
    const slot = floors.indexOf(floorOf(grid, cell));
    if (slot < 0 || !isInArea(area, cell)) return;
    const { x, y } = placeOf(cell);
    page.write(slot * floorPitch + x + right, y + down, glyph, style);
  };

  const costAt = costsOf(grid);
  for (const z of floors) {
    for (let y = area.y; y < area.y + area.height; y += block.y) {
      for (let x = area.x; x < area.x + area.width; x += block.x) {
        const [cell, cost] = [{ x, y, z }, costAt(x, y, z)];
        if (isShrunk) put(cell, densityAt(area, costAt, cell, block), 'faint');
        else put(cell, glyphOf(grid.get(x, y, z), cost), styleOfCost(cost));
      }
    }
  }
  // Open ground is blank when shrunk, so a blank gap would not part the floors.
  const partings = isShrunk ? floors.length - 1 : 0;
  for (let slot = 1; slot <= partings; slot++) {
    for (let row = 0; row * block.y < area.height; row++) {
      page.write(slot * floorPitch - Math.ceil(FLOOR_GAP / 2), row, '│', 'plain');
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

  if (!isShrunk && isWhole(grid, area, floors.length)) return page.toText(color);
  const shrinkage = isShrunk ? `, ${block.x}×${block.y} to a character` : '';
  return `${page.toText(color)}\n${describeArea(grid, area, floors)}${shrinkage}`;
}

/** Whether this area of so many floors is all of the grid. */
export function isWhole(grid: Grid, { width, height }: Area, floorCount: number): boolean {
  return width === grid.width && height === grid.height && floorCount === grid.floorCount;
}

/** Says which part of a map is shown. */
export function describeArea(grid: Grid, area: Area, floors: (number | undefined)[]): string {
  const last = { x: area.x + area.width - 1, y: area.y + area.height - 1 };
  const where = grid.isStacked ? `, at z = ${floors.join(', ')}` : '';
  return `Cells ${spellPoint(area)} to ${spellPoint(last)} of ${grid.width}×${grid.height}${where}`;
}

/** All floors if they fit, and otherwise those with the route or its ends, as far as they fit. */
function floorsToShow(
  grid: Grid,
  { path, start, goals }: FullScene,
  across: number,
  columns: number,
): (number | undefined)[] {
  const all = floorsOf(grid);
  if (all.length * (grid.width * across + FLOOR_GAP) - FLOOR_GAP <= columns) return all;
  const visited = new Set(path.concat(goals, start ?? []).map((cell) => floorOf(grid, cell)));
  const most = Math.max(1, (columns + FLOOR_GAP) / (1 + FLOOR_GAP));
  return all.filter((z) => visited.size === 0 || visited.has(z)).slice(0, most);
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
  if (points.length === 0) return { ...grid.origin, width: grid.width, height: grid.height };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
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
  area: Area,
  costAt: ReturnType<typeof costsOf>,
  { x: left, y: top, z }: Cell,
  block: Point,
): string {
  const right = Math.min(left + block.x, area.x + area.width);
  const bottom = Math.min(top + block.y, area.y + area.height);
  // An odd stride does not fall into step with the walls of a maze.
  const stride = Math.floor(block.y / MOST_SAMPLES) | 1;
  let walls = 0;
  let samples = 0;
  for (let y = top; y < bottom; y += stride) {
    for (let x = left; x < right; x += stride) {
      samples++;
      if (costAt(x, y, z) === Infinity) walls++;
    }
  }
  return DENSITIES[Math.ceil((walls / samples) * (DENSITIES.length - 1) - 0.25) || 0];
}
