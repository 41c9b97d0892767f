import type { Grid, Point } from '../index.js';
import { spellCorners, spellNumber } from './describe.js';
import { type EdgeMark, edgeMarksOf } from './edge-marks.js';
import {
  type Area,
  areaAround,
  type Cell,
  floorOf,
  floorsOf,
  Geometry,
  isInArea,
} from './geometry.js';
import type { ReplayCell } from './replay.js';
import { cellsAlong } from './route.js';
import { completeScene, type FullScene } from './scene.js';
import { Page, type Style, styleOfCost, TEXT_RULES, type TextOptions } from './terminal.js';
import { describeArea, isWhole } from './text.js';

/** Clockwise from the right. */
const ARROWS = '→↘↓↙←↖↑↗';
/** What stands either side of the arrow, so that the states differ without colour too. */
const BRACKETS = { open: '  ', closed: '[]', current: '«»', path: '**' };
/** Indexed by the sum of the directions in which a line leaves the character. */
const JUNCTIONS = ' ───│┘└┴│┐┌┬│┤├┼';
const [LEFT, RIGHT, UP, DOWN] = [1, 2, 4, 8];
/** A cell's size in characters, with one of its borders. */
const CELL_HEIGHT = 4;
const NARROWEST_CELL = 8;

/**
 * Draws a search close up, as text: each cell has F top left, G bottom left, H bottom right and an
 * arrow to its parent. `@` is an end of a link. Between squares, a thin wall is a heavy line and a
 * one-way edge has arrowheads. A map that does not fit in `columns` and `rows` is cut to the
 * part around the current cell, and only that cell's floor is shown; a last line then says what is shown.
 *
 * @example
 * const search = new Replay();
 * for (const step of finder.explain(start, goal)) {
 *   search.apply(step);
 *   console.log(renderStepText(grid, { search, start, goals: [goal] }));
 * }
 */
export function renderStepText(grid: Grid, options: TextOptions = {}): string {
  const scene = completeScene('renderStepText', grid, options, TEXT_RULES);
  const { color = false, columns = Infinity, rows = Infinity } = options;
  const geometry = new Geometry(grid);
  const center = scene.search?.step?.current ?? scene.start ?? grid.origin;
  const z = floorOf(grid, center) ?? floorsOf(grid)[0];
  const areaFor = (cellWidth: number, lines: number): Area =>
    areaAround(
      grid,
      center,
      (columns - 1) / cellWidth - (geometry.shifted === 'rows' ? 0.5 : 0),
      (lines - 1) / CELL_HEIGHT - (geometry.shifted === 'columns' ? 0.5 : 0),
    );
  const cellWidth = widthNeeded(scene, areaFor(NARROWEST_CELL, rows), z);
  const largest = areaFor(cellWidth, rows);
  const showsAll = isWhole(grid, largest, 1);
  const area = showsAll ? largest : areaFor(cellWidth, rows - 1);

  const page = new Page();
  const faces = new Faces(grid, geometry, scene, cellWidth - 1);
  const junctions: number[][] = [];
  for (const cell of cellsOf(area, z)) {
    const shift = geometry.shiftOf(cell);
    const left = (cell.x - area.x + shift.x) * cellWidth;
    const top = (cell.y - area.y + shift.y) * CELL_HEIGHT;
    const { lines, style } = faces.of(cell);
    lines.forEach((line, index) => page.write(left + 1, top + 1 + index, line, style));
    outline(junctions, left, top, cellWidth);
  }
  junctions.forEach((line, row) =>
    line.forEach((directions, column) => page.write(column, row, JUNCTIONS[directions], 'faint')),
  );
  for (const mark of edgeMarksOf(grid, geometry)) {
    const place = { x: mark.cell.x - area.x, y: mark.cell.y - area.y };
    const isShown = isInArea(area, mark.cell) && floorOf(grid, mark.cell) === z;
    if (isShown) writeEdge(page, mark, place, cellWidth);
  }
  return page.toText(color) + (showsAll ? '' : `\n${describeArea(grid, area, [z])}`);
}

function cellsOf({ x, y, width, height }: Area, z: number | undefined): Cell[] {
  return Array.from({ length: width * height }, (_, index) => ({
    x: x + (index % width),
    y: y + Math.floor(index / width),
    z,
  }));
}

/** The even width that has room for G and H side by side in every cell. */
function widthNeeded({ search }: FullScene, area: Area, z: number | undefined): number {
  return cellsOf(area, z).reduce((width, point) => {
    const cell = search?.cellAt(point);
    const lengths = cell ? spellCorners(cell).map((score) => score.length) : [];
    return Math.max(width, ...lengths.map((length) => 2 * length + 2));
  }, NARROWEST_CELL);
}

function outline(junctions: number[][], left: number, top: number, width: number): void {
  const join = (column: number, row: number, direction: number): void => {
    (junctions[row] ??= [])[column] |= direction;
  };
  for (const row of [top, top + CELL_HEIGHT]) {
    for (let column = left; column < left + width; column++) {
      join(column, row, RIGHT);
      join(column + 1, row, LEFT);
    }
  }
  for (const column of [left, left + width]) {
    for (let row = top; row < top + CELL_HEIGHT; row++) {
      join(column, row, DOWN);
      join(column, row + 1, UP);
    }
  }
}

/** Writes over one border of the cell at this place in the area. */
function writeEdge(page: Page, { side, arrow }: EdgeMark, place: Point, cellWidth: number): void {
  const [left, top] = [place.x * cellWidth, place.y * CELL_HEIGHT];
  const style = arrow ? 'passage' : 'plain';
  if (side === 'lower') {
    page.write(left + 1, top + CELL_HEIGHT, (arrow ?? '━').repeat(cellWidth - 1), style);
    return;
  }
  for (let row = top + 1; row < top + CELL_HEIGHT; row++) {
    page.write(left + cellWidth, row, arrow ?? '┃', style);
  }
}

/** What is written inside each cell. */
class Faces {
  private readonly letters = new Map<string, 'S' | 'G' | 'x' | '@'>();
  private readonly onPath: Set<string>;
  private readonly keyOf = (cell: Cell): string =>
    `${cell.x},${cell.y},${floorOf(this.grid, cell)}`;

  constructor(
    private readonly grid: Grid,
    private readonly geometry: Geometry,
    private readonly scene: FullScene,
    private readonly width: number,
  ) {
    const keyOf = this.keyOf;
    for (const { from, to } of grid.links()) this.letters.set(keyOf(from), '@').set(keyOf(to), '@');
    for (const cell of scene.avoid) this.letters.set(keyOf(cell), 'x');
    for (const goal of scene.goals) this.letters.set(keyOf(goal), 'G');
    if (scene.start) this.letters.set(keyOf(scene.start), 'S');
    this.onPath = new Set(cellsAlong(grid, geometry, scene.path).map(keyOf));
  }

  of(point: Cell): { lines: string[]; style: Style } {
    const letter = this.letters.get(this.keyOf(point));
    const cost = this.grid.costAt(point.x, point.y, point.z);
    const cell = this.scene.search?.cellAt(point);
    if (cell) {
      const style = this.onPath.has(this.keyOf(point)) ? 'path' : cell.state;
      const [before, after] = BRACKETS[style];
      const [f, g, h] = spellCorners(cell);
      const lines = [
        this.spread(f, cell.parent ? (letter ?? '') : ''),
        this.centered(before + this.arrowOf(cell) + after),
        this.spread(g, h),
      ];
      return { lines, style };
    }
    const isBlocked = cost === Infinity || letter === 'x';
    const fill = isBlocked ? (cost === Infinity ? '#' : 'x') : ' ';
    const edge = fill.repeat(this.width);
    if (letter === 'S' || letter === 'G') {
      const style = letter === 'S' ? 'start' : 'goal';
      return { lines: [edge, this.centered(letter), edge], style };
    }
    const price = cost === 1 ? '' : `×${spellNumber(cost)}`;
    const middle = isBlocked ? edge : this.centered((letter ?? '') + price);
    return { lines: [edge, middle, edge], style: isBlocked ? 'wall' : styleOfCost(cost) };
  }

  private arrowOf(cell: ReplayCell): string {
    if (!cell.parent) return 'S';
    const { x, y } = this.geometry.headingOf(cell, cell.parent);
    return ARROWS[Math.round(Math.atan2(y, x) / (Math.PI / 4)) & 7];
  }

  private spread(left: string, right: string): string {
    return left + right.padStart(this.width - left.length);
  }

  private centered(text: string): string {
    const padded = text.padStart((this.width + text.length) >> 1);
    return padded.padEnd(this.width).slice(0, this.width);
  }
}
