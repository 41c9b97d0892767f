import { NONE } from '../../search/bucket-queue.js';
import { WendwayError } from '../../search/errors.js';
import { EVERY_WAY, HEXAGONAL, SHARP_TURNS, STEP_X, STEP_Y } from './directions.js';
import { type FloorPoint, isList, type Point, showPoint } from './point.js';
import { type GridShape, type Layout, PLAIN_SHAPE, type Wrap } from './shape.js';
import { checkGridSize } from './size.js';

export { type FloorPoint, isList, type Point } from './point.js';

/** A distance, from how far apart two cells are along the lattice's two axes. */
export type Metric = (across: number, down: number) => number;

const NO_WRAP: readonly Point[] = [{ y: 0, x: 0 }];

/**
 * Which cells lie next to which. Floors lie one below another on one plane, and no step leads from
 * one to the next. A cell is numbered `row * width + column` on that plane. Only the caller's points,
 * which `cellAt` takes and `pointOf` gives, have an origin and a `z`.
 *
 * Every layout is a square lattice on axes of its own, so the same eight directions serve them all.
 * For squares the axes are the columns and rows. For hexagons they are slanted:
 *
 *        (0,-1) (1,-1)
 *     (-1,0)  (0,0)  (1,0)
 *        (-1,1) (0,1)
 *
 * Cells whose neighbours lie at the same differences of cell number share a *site*.
 */
export class Lattice {
  readonly width: number;
  /** The rows of one floor. */
  readonly height: number;
  readonly floorCount: number;
  /** Whether points have a `z`. */
  readonly isStacked: boolean;
  /** The cells of one floor. */
  readonly floorSize: number;
  /** The rows of all floors. */
  readonly rowCount: number;
  readonly cellCount: number;
  readonly layout: Layout;
  readonly wrap: Wrap;
  /** The caller's point for the top-left cell. */
  readonly origin: Readonly<Point>;
  /** Whether the axes are the columns and rows. */
  readonly isSquare: boolean;
  /** Squares that do not wrap. They have one site. */
  readonly isPlain: boolean;
  readonly isHex: boolean;
  /** The set of directions that the layout has. */
  readonly directions: number;
  /** For each direction of arrival, the set of directions that turn by more than a right angle. */
  readonly sharpTurns: readonly number[];
  /** What a step adds to a cell's number, at `8 * site + direction`. */
  readonly offsets: number[];
  /** The ways along the axes that lead round the map to the same cell. The first is (0, 0). */
  readonly wrapOffsets: readonly Point[];
  /** A *line* is a row, or a column in a layout that shifts its columns. */
  readonly lineCount: number;
  readonly lineLength: number;
  readonly linesAreRows: boolean;
  private readonly wrapsX: boolean;
  private readonly wrapsY: boolean;
  /** 1 if the first line is shifted. */
  readonly shiftsEven: number;
  /** Whether the rows of the plane fall out of step with those of a floor, which are odd in number. */
  private readonly hasOddFloors: boolean;
  /** For each site, the set of directions that lead to a cell, and of those that wrap round. */
  private readonly onMap: number[] = [];
  private readonly overSeam: number[] = [0];

  /** With `floors`, even one, it is stacked. */
  constructor(
    width: number,
    height: number,
    shape: Required<GridShape> = PLAIN_SHAPE,
    floors?: number,
  ) {
    const { layout, wrap, origin } = shape;
    checkGridSize(width, height, floors);
    this.width = width;
    this.height = height;
    this.floorCount = floors ?? 1;
    this.isStacked = floors !== undefined;
    this.floorSize = width * height;
    this.rowCount = height * this.floorCount;
    this.cellCount = width * this.rowCount;
    this.origin = Object.freeze({ y: origin.y + 0, x: origin.x + 0 });
    this.layout = layout;
    this.wrap = wrap;
    this.isSquare = layout === 'square';
    this.isPlain = this.isSquare && wrap === 'none';
    this.isHex = !this.isSquare && layout.startsWith('hex');
    this.directions = this.isHex ? HEXAGONAL : EVERY_WAY;
    this.sharpTurns = SHARP_TURNS[Number(this.isHex)];
    this.wrapsX = wrap === 'x' || wrap === 'both';
    this.wrapsY = wrap === 'y' || wrap === 'both';
    this.linesAreRows = this.isSquare || layout.endsWith('rows');
    this.lineCount = this.linesAreRows ? this.rowCount : width;
    this.lineLength = this.linesAreRows ? width : this.rowCount;
    this.shiftsEven = this.isSquare
      ? 0
      : Number(layout.includes('even')) ^ ((this.linesAreRows ? origin.y : origin.x) & 1);
    this.hasOddFloors = this.floorCount > 1 && this.linesAreRows && height % 2 === 1;
    this.offsets = STEP_X.map((stepX, direction) => STEP_Y[direction] * width + stepX);
    this.wrapOffsets = wrap === 'none' ? NO_WRAP : this.findWrapOffsets();
    if (!this.isPlain) this.surveySites();
  }

  /** The number of the cell at `point`. Throws, calling it `role`, unless it is on the map. */
  cellAt(point: Point, role = 'The point'): number {
    const { width, height, origin } = this;
    if (Number.isInteger(point?.x) && Number.isInteger(point.y)) {
      const x = point.x - origin.x;
      const y = point.y - origin.y;
      const floor = this.floorAt(point);
      if (x >= 0 && x < width && y >= 0 && y < height && floor !== NONE)
        return ((floor * height + y) * width + x) | 0;
    }
    throw new WendwayError(
      `${role} ${showPoint(point)} is not a cell of this ${width}x${height} grid: it must be ` +
        `{ x, y${this.isStacked ? ', z' : ''} }, whole numbers with x from ${origin.x} to ` +
        `${origin.x + width - 1} and y from ${origin.y} to ${origin.y + height - 1}${this.floorRule}`,
    );
  }

  /** The floor that the caller's point or position names, or `NONE` if there is no such floor. */
  floorAt(point: Point): number {
    if (!this.isStacked) return 0;
    const { z } = point as FloorPoint;
    return Number.isInteger(z) && z >= 0 && z < this.floorCount ? z | 0 : NONE;
  }

  /** What a message about a point ends with. */
  get floorRule(): string {
    return this.isStacked ? `, on a floor z from 0 to ${this.floorCount - 1}` : '';
  }

  /** The numbers of the cells at one point or any number of them. Throws as `cellAt` does. */
  cellsAt(points: Point | Iterable<Point>, role?: string): number[] {
    if (!isList(points)) return [this.cellAt(points, role)];
    const cells: number[] = [];
    for (const point of points) cells.push(this.cellAt(point, role));
    return cells;
  }

  /** A point for the caller. */
  pointOf(cell: number): Point {
    const row = (cell / this.width) | 0;
    const x = cell - row * this.width + this.origin.x;
    if (!this.isStacked) return { x, y: row + this.origin.y };
    const z = (row / this.height) | 0;
    const point: FloorPoint = { x, y: row - z * this.height + this.origin.y, z };
    return point;
  }

  /** A cell as a message names it. */
  nameOf(cell: number): string {
    return showPoint(this.pointOf(cell));
  }

  floorOf(cell: number): number {
    return (cell / this.floorSize) | 0;
  }

  /**
   * A cell's column and row on the plane, to compute with. Once any program makes a fractional `{ x, y }`, the engine holds the
   * fields of every such object in floating point. With `y` first, this is another kind of object.
   */
  placeOf(cell: number): Point {
    const y = (cell / this.width) | 0;
    return { y, x: cell - y * this.width };
  }

  /** Where a cell lies on the axes. */
  axesOf(cell: number): Point {
    const y = (cell / this.width) | 0;
    const x = cell - y * this.width;
    return { y: this.isSquare ? y : this.downOf(x, y), x: this.isSquare ? x : this.acrossOf(x, y) };
  }

  /** The same for column `x`, row `y` of a floor, counted from its corner. That may be off the map. */
  axesAt(x: number, y: number, floor: number): Point {
    const row = floor * this.height + y;
    if (this.isSquare) return { y: row, x };
    return { y: this.downOf(x, row, floor), x: this.acrossOf(x, row, floor) };
  }

  /**
   * The cell at column `x`, row `y` of the plane, or `NONE` if that is off `floor`, which it wraps
   * round. If none is named, any floor will do, and only a map of one floor wraps up and down.
   */
  locate(x: number, y: number, floor?: number): number {
    const { width } = this;
    const rows = floor === undefined ? this.rowCount : this.height;
    const top = (floor ?? 0) * rows;
    const column = this.wrapsX ? ((x % width) + width) % width : x;
    const row = this.wrapsY && rows === this.height ? ((y % rows) + rows) % rows : y - top;
    const isOnMap = column >= 0 && column < width && row >= 0 && row < rows;
    return isOnMap ? (top + row) * width + column : NONE;
  }

  /** The same for a place on the axes. */
  locateOnAxes(across: number, down: number, floor?: number): number {
    return this.isSquare
      ? this.locate(across, down, floor)
      : this.locate(this.columnOf(across, down), this.rowOf(across, down), floor);
  }

  /** The cell this far along the axes from `cell`, or `NONE` if that is off its floor. */
  shifted(cell: number, across: number, down: number): number {
    const { x, y } = this.axesOf(cell);
    return this.locateOnAxes(x + across, y + down, this.floorOf(cell));
  }

  /** `locateOnAxes`, for a place that is known to lie within the map's sides. */
  cellOnAxes(across: number, down: number): number {
    return this.isSquare ? Math.imul(down, this.width) + across : this.locateOnAxes(across, down);
  }

  /** The cell one step away, or `NONE`. */
  neighbor(cell: number, direction: number): number {
    if (((this.directionsAt(cell) >> direction) & 1) === 0) return NONE;
    return cell + this.offsets[8 * this.siteOf(cell) + direction];
  }

  /** The first direction in which `to` is one step from `from`, or `NONE`. */
  directionTo(from: number, to: number): number {
    return STEP_X.findIndex((_, direction) => this.neighbor(from, direction) === to);
  }

  /** The cell `count` steps away, for steps that stay within the map's sides. */
  ahead(cell: number, direction: number, count: number): number {
    if (this.isSquare) return cell + Math.imul(count, this.offsets[direction]);
    const { x, y } = this.axesOf(cell);
    return this.locateOnAxes(x + count * STEP_X[direction], y + count * STEP_Y[direction]);
  }

  /** Every cell one step away. */
  around(cell: number): number[] {
    const directions = this.directionsAt(cell);
    const first = 8 * this.siteOf(cell);
    const cells: number[] = [];
    for (let direction = 0; direction < 8; direction++) {
      if ((directions >> direction) & 1) cells.push(cell + this.offsets[first + direction]);
    }
    return cells;
  }

  /** The set of directions in which `cell` has a neighbour. */
  directionsAt(cell: number): number {
    if (!this.isPlain) return this.onMap[this.siteOf(cell)];
    const { x, y } = this.placeOnFloor(cell);
    let offMap = 0;
    if (x === 0) offMap |= WESTWARD;
    if (x === this.width - 1) offMap |= EASTWARD;
    if (y === 0) offMap |= NORTHWARD;
    if (y === this.height - 1) offMap |= SOUTHWARD;
    return EVERY_WAY & ~offMap;
  }

  /** Whether `cell` is a square with at least this many others between it and each side. */
  isInland(cell: number, depth: number): boolean {
    const { x, y } = this.placeOnFloor(cell);
    const isClear = Math.min(x, y, this.width - 1 - x, this.height - 1 - y) >= depth;
    return isClear && this.isSquare;
  }

  /** The site of a cell: a number below 32. It is 0 for a square away from any seam. */
  siteOf(cell: number): number {
    if (this.isPlain) return 0;
    const { x, y } = this.placeOnFloor(cell);
    const [width, height] = [this.width, this.height];
    if (this.isSquare) return 3 * endZone(y, height) + endZone(x, width);
    return this.linesAreRows
      ? 3 * lineZone(y, height) + endZone(x, width)
      : 3 * lineZone(x, width) + endZone(y, height);
  }

  /** The set of directions in which a step from a cell of `site` wraps round the map. */
  seamsAt(site: number): number {
    return this.overSeam[site];
  }

  /** How far one cell is from the other along each axis, on the plane. */
  between(from: number, to: number): Point {
    const start = this.axesOf(from);
    const end = this.axesOf(to);
    return { y: end.y - start.y, x: end.x - start.x };
  }

  /** The least that `metric` gives from one cell to the other, whichever way round the map. */
  measure(from: number, to: number, metric: Metric): number {
    const { x, y } = this.between(from, to);
    let least = Infinity;
    for (const wrapOffset of this.wrapOffsets)
      least = Math.min(least, metric(x + wrapOffset.x, y + wrapOffset.y));
    return least;
  }

  /** The line that holds a place on the axes. */
  lineOf(across: number, down: number): number {
    return this.isSquare || this.isHex ? down : across + down;
  }

  /** The length of a straight line, where cells that share a side are 1 apart. */
  readonly beeline: Metric = (across, down) =>
    Math.sqrt(across * across + down * down + (this.isHex ? across * down : 0));

  private placeOnFloor(cell: number): Point {
    return this.placeOf(this.isStacked ? cell % this.floorSize : cell);
  }

  // Between columns and rows and the axes, for layouts other than squares.

  private acrossOf(x: number, y: number, floor?: number): number {
    const line = this.linesAreRows ? y : x;
    return (this.linesAreRows ? x : y) - this.shiftOf(line, floor) + (this.isHex ? 0 : line);
  }

  private downOf(x: number, y: number, floor?: number): number {
    const line = this.linesAreRows ? y : x;
    return this.isHex ? line : line - this.acrossOf(x, y, floor);
  }

  private columnOf(across: number, down: number): number {
    return this.linesAreRows ? this.alongLine(across, down) : this.lineOf(across, down);
  }

  private rowOf(across: number, down: number): number {
    return this.linesAreRows ? this.lineOf(across, down) : this.alongLine(across, down);
  }

  private alongLine(across: number, down: number): number {
    return this.shiftOf(this.lineOf(across, down)) + (this.isHex ? across : 0 - down);
  }

  private shiftOf(line: number, floor?: number): number {
    const floorsAbove = this.hasOddFloors ? (floor ?? (line / this.height) | 0) : 0;
    return (line - floorsAbove + this.shiftsEven) >> 1;
  }

  private findWrapOffsets(): Point[] {
    const { width, height, isSquare, linesAreRows } = this;
    const hasOddLines = linesAreRows ? this.wrapsY && height % 2 : this.wrapsX && width % 2;
    if (!isSquare && hasOddLines) {
      const lines = linesAreRows ? 'rows' : 'columns';
      throw new WendwayError(
        `A '${this.layout}' grid needs an even number of ${lines} to wrap round`,
      );
    }
    const offsetsY = this.wrapsY ? [0, -height, height] : [0];
    return (this.wrapsX ? [0, -width, width] : [0]).flatMap((x) =>
      offsetsY.map((y) => (isSquare ? { y, x } : { y: this.downOf(x, y), x: this.acrossOf(x, y) })),
    );
  }

  /** Looks round one cell of each site. The offsets of site 0 stay if no cell has it. */
  private surveySites(): void {
    const { width, height } = this;
    while (this.offsets.length < 8 * SITES) this.offsets.push(0);
    while (this.onMap.length < SITES) this.onMap.push(0);
    while (this.overSeam.length < SITES) this.overSeam.push(0);
    for (const y of samplesOf(height)) {
      for (const x of samplesOf(width)) {
        const cell = y * width + x;
        const site = this.siteOf(cell);
        const here = this.axesOf(cell);
        for (let direction = 0; direction < 8; direction++) {
          const [across, down] = [here.x + STEP_X[direction], here.y + STEP_Y[direction]];
          const next = this.locateOnAxes(across, down, 0);
          if (next === NONE || ((this.directions >> direction) & 1) === 0) continue;
          const there = this.axesOf(next);
          this.offsets[8 * site + direction] = next - cell;
          this.onMap[site] |= 1 << direction;
          if (there.x !== across || there.y !== down) this.overSeam[site] |= 1 << direction;
        }
      }
    }
  }
}

const SITES = 18;

const EASTWARD = 0b1001_0001;
const SOUTHWARD = 0b0011_0010;
const WESTWARD = 0b0110_0100;
const NORTHWARD = 0b1100_1000;

/** 0 in the middle, 1 at the start and 2 at the end. */
function endZone(position: number, length: number): number {
  if (position === 0) return 1;
  return position === length - 1 ? 2 : 0;
}

/** A line is even or odd in the middle, or one of the two nearest to either end. */
function lineZone(line: number, count: number): number {
  if (line < 2) return 2 + line;
  return line < count - 2 ? line & 1 : 3 + count - line;
}

/** A position from each zone of an axis. */
function samplesOf(length: number): number[] {
  return [0, 1, 2, 3, length - 2, length - 1].filter((at) => at >= 0 && at < length);
}
