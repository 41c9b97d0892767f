import { NONE } from '../../search/bucket-queue.js';
import { WendwayError } from '../../search/errors.js';
import type { FloorBox } from './box.js';
import type { CellMap } from './cell-map.js';
import { EVERY_WAY, NO_DIRECTION, SHARP_TURNS, STEP_X, STEP_Y } from './directions.js';
import { type FloorPoint, isList, type Point, showPoint } from './point.js';
import type { Layout, Wrap } from './shape.js';
import { checkGridSize } from './size.js';

export type { FloorPoint, Point } from './point.js';

/** A distance, from how far apart two cells are along the lattice's two axes. */
export type Metric = (across: number, down: number) => number;

/** Told of some steps in one direction, and of the cell that they lead to. */
export type LegVisitor = (
  to: number,
  direction: number,
  length: number,
  isOverSeam: boolean,
) => void;

/** Those options of a pathfinder that depend on the shape of the cells. */
export interface UnitRules {
  neighbors?: number;
  corners?: string;
  heuristic?: unknown;
  size?: { width: number; height: number };
}

/** The least cost of each cell from or to some roots: by its number in `positions`, or by its own. */
export interface CostTable {
  readonly costs: Float64Array;
  readonly positions: CellMap | undefined;
}

/** The steps that those costs were found by, as an `ExpansionPolicy` tells them. */
export interface Steps {
  readonly movement: { readonly cheapestStep: number };
  from(cell: number): number;
  into(cell: number): number;
  cost(from: number, to: number, direction: number): number;
}

/** Those of the cheapest paths to the roots that keep nearest to a straight line. */
export interface StraightPaths {
  /** The cells from `first` to one that has no step on. */
  from(first: number): number[];
  /** The next cell for all who pass `cell`, if a step leads on. */
  next(cell: number): number | undefined;
}

const ZERO: Point = { y: 0, x: 0 };

const EASTWARD = 0b1001_0001;
const SOUTHWARD = 0b0011_0010;
const WESTWARD = 0b0110_0100;
const NORTHWARD = 0b1100_1000;

/**
 * Which cells lie next to which: here for squares that do not wrap, and in `ShapedLattice` for the rest.
 *
 * Floors lie one below another on one plane, and no step leads from one to the next. A cell is
 * numbered `row * width + column` on that plane. Only the caller's points, which `cellAt` takes and
 * `pointOf` gives, have an origin and a `z`.
 *
 * Every layout is a square lattice on *axes* of its own, so the same eight directions serve them all.
 * Cells whose neighbours lie at the same differences of cell number share a *site*. Here the axes
 * are the columns and rows, and there is one site.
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
  /** The caller's point for the top-left cell. */
  readonly origin: Readonly<Point>;
  readonly layout: Layout = 'square';
  readonly wrap: Wrap = 'none';
  /** Whether the axes are the columns and rows. */
  readonly isSquare: boolean = true;
  /** Squares that do not wrap. */
  readonly isPlain: boolean = true;
  readonly isHex: boolean = false;
  /** The set of directions that the layout has. */
  readonly directions: number = EVERY_WAY;
  /** For each direction of arrival, the set of directions that turn by more than a right angle. */
  readonly sharpTurns: readonly number[] = SHARP_TURNS[0];
  /** What a step adds to a cell's number, at `8 * site + direction`. */
  readonly offsets: number[];
  /** The ways along the axes that lead round the map to the same cell. The first is (0, 0). */
  readonly wrapOffsets: readonly Point[] = [ZERO];
  /** A *line* is a row, or a column in a layout that shifts its columns. */
  readonly linesAreRows: boolean = true;
  /** 1 if the first line is shifted. */
  readonly shiftsEven: number = 0;

  /** With `floors`, even one, it is stacked. */
  constructor(width: number, height: number, floors?: number, origin: Point = ZERO) {
    checkGridSize(width, height, floors);
    this.width = width;
    this.height = height;
    this.floorCount = floors ?? 1;
    this.isStacked = floors !== undefined;
    this.floorSize = width * height;
    this.rowCount = height * this.floorCount;
    this.cellCount = width * this.rowCount;
    this.origin = Object.freeze({ y: origin.y + 0, x: origin.x + 0 });
    this.offsets = STEP_X.map((stepX, direction) => STEP_Y[direction] * width + stepX);
  }

  get lineCount(): number {
    return this.linesAreRows ? this.rowCount : this.width;
  }

  get lineLength(): number {
    return this.linesAreRows ? this.width : this.rowCount;
  }

  /** One of the same size and shape, with this many floors. */
  withFloors(floors: number): Lattice {
    return new Lattice(this.width, this.height, floors, this.origin);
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
   * A cell's column and row on the plane, to compute with. Once any program makes a fractional
   * `{ x, y }`, the engine holds the fields of every such object in floating point. With `y` first,
   * this is another kind of object.
   */
  placeOf(cell: number): Point {
    const y = (cell / this.width) | 0;
    return { y, x: cell - y * this.width };
  }

  /** Where a cell lies on the axes. */
  axesOf(cell: number): Point {
    return this.placeOf(cell);
  }

  /** The same for column `x`, row `y` of a floor, counted from its corner. That may be off the map. */
  axesAt(x: number, y: number, floor: number): Point {
    return { y: floor * this.height + y, x };
  }

  /** The cell at column `x`, row `y` of the plane, or `NONE` if that is off the map, or off `floor`. */
  locate(x: number, y: number, floor?: number): number {
    const top = (floor ?? 0) * this.height;
    const end = floor === undefined ? this.rowCount : top + this.height;
    return x >= 0 && x < this.width && y >= top && y < end ? y * this.width + x : NONE;
  }

  /** The same for a place on the axes. */
  locateOnAxes(across: number, down: number, floor?: number): number {
    return this.locate(across, down, floor);
  }

  /** The same, for a place that is known to lie within the map's sides. */
  cellOnAxes(across: number, down: number): number {
    return Math.imul(down, this.width) + across;
  }

  /** The box of each floor. */
  floors(): FloorBox[] {
    const { width, height } = this;
    const boxes: FloorBox[] = [];
    for (let top = 0; top < this.rowCount; top += height)
      boxes.push({ left: 0, top, right: width - 1, bottom: top + height - 1, floor: boxes.length });
    return boxes;
  }

  /** The box of the columns and rows that are at most `reach` from those of `cell`. */
  boxRound(cell: number, reach: number): FloorBox {
    const { x, y } = this.placeOf(cell);
    const floor = this.floorOf(cell);
    return { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach, floor };
  }

  /** The cells in some columns and rows of a floor, row by row. */
  cellsIn({ left, top, right, bottom, floor }: FloorBox): number[] {
    const cells: number[] = [];
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const cell = this.locate(x, y, floor);
        if (cell !== NONE) cells.push(cell);
      }
    }
    return cells;
  }

  /** The cell this far along the axes from `cell`, or `NONE` if that is off its floor. */
  shifted(cell: number, across: number, down: number): number {
    const { x, y } = this.axesOf(cell);
    return this.locateOnAxes(x + across, y + down, this.floorOf(cell));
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
    return cell + Math.imul(count, this.offsets[direction]);
  }

  /** Tells `visit` of some steps, and gives where they end. A step over a seam is a leg of its own. */
  walk(from: number, direction: number, length: number, visit: LegVisitor): number {
    const to = this.ahead(from, direction, length);
    visit(to, direction, length, false);
    return to;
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
  siteOf(_cell: number): number {
    return 0;
  }

  /** The set of directions in which a step from a cell of `site` wraps round the map. */
  seamsAt(_site: number): number {
    return 0;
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
  lineOf(_across: number, down: number): number {
    return down;
  }

  /**
   * The directions by which a straight line goes from cell to cell: for no step, two that serve as its
   * axes, and the one between them.
   */
  directionsAlong(across: number, down: number): number[] {
    const first = down < 0 ? (across < 0 ? 2 : 3) : across < 0 ? 1 : 0;
    return [NO_DIRECTION, first, (first + 1) & 3, first + 4];
  }

  /**
   * Only hexagons need this: on squares, the paths of a search's tree look right as they are. If the
   * costs are those still to go, the search `isBackward`.
   */
  straighten?(table: CostTable, steps: Steps, isBackward: boolean): StraightPaths | undefined;

  /** Throws if a unit with these rules of movement has no meaning on such cells. */
  checkUnit?(rules: UnitRules): void;

  /** The length of a straight line, where cells that share a side are 1 apart. */
  readonly beeline: Metric = (across, down) =>
    Math.sqrt(across * across + down * down + (this.isHex ? across * down : 0));

  protected placeOnFloor(cell: number): Point {
    return this.placeOf(this.isStacked ? cell % this.floorSize : cell);
  }
}
