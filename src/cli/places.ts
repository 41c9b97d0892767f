import type { MapFile } from '../formats/file.js';
import { FormatError, listOf } from '../formats/format-error.js';
import type { LoadedMap } from '../formats/maps/types.js';
import type { Point } from '../index.js';
import { spellPoint } from '../render/describe.js';
import { type Cell, isOnGrid } from '../render/geometry.js';
import { show } from '../search/errors.js';
import { tidy } from './output.js';
import { numbersIn } from './values.js';

const MOST_POINTS_LISTED = 12;

/** A grid, with the names and units that its file gives to places. */
export type NamedGrid = Omit<LoadedMap, 'format'>;

/** Converts between cells and the places that a user types and reads. */
export class Places {
  /** A robot's ends are in metres. A game's are in cells, even where the file has pixels. */
  readonly units: NamedGrid['units'];

  constructor(
    protected readonly file: MapFile,
    protected readonly map: NamedGrid,
    units?: NamedGrid['units'],
  ) {
    this.units = units ?? (map.units === 'metres' ? 'metres' : 'cells');
    if (this.units !== 'cells' && this.units !== map.units) {
      throw new FormatError(file, `it is measured in ${map.units}, so --units cannot be ${units}`);
    }
  }

  /** The cell that the value of `flag` names, or else the point that is `usual` for that flag. */
  cellOf(flag: string, text: string | undefined, { usual = '', mayBeOffMap = false } = {}): Cell {
    const { grid, points } = this.map;
    const named = points.get(text ?? usual);
    if (named) return named;
    const axes = grid.isStacked ? ['X', 'Y', 'Z'] : ['X', 'Y'];
    const numbers = numbersIn(text ?? '');
    if (numbers?.length !== axes.length) {
      throw noSuchPlace(this.file, flag, text, usual, `${axes.join()} in ${this.units}`, points);
    }
    const [x, y, z] = numbers;
    const cell = onFloor(this.cellAt({ x, y }), z);
    const isWhole = Number.isInteger(cell.x) && Number.isInteger(cell.y);
    if (isWhole && (mayBeOffMap || isOnGrid(grid, cell))) return cell;
    const { lattice } = grid.board;
    const [first, last] = [0, lattice.cellCount - 1].map((end) => this.spell(lattice.pointOf(end)));
    const kind = this.units === 'cells' ? 'whole numbers' : this.units;
    throw new FormatError(
      this.file,
      `${flag} ${text} is not a cell of this ${grid.width}x${grid.height} map, ` +
        `which runs from ${first} to ${last}, in ${kind}`,
    );
  }

  /** Where a cell is, in these units. */
  positionOf(cell: Cell): Cell {
    const { x, y } = this.toWorld(cell);
    // Rounded to a nanometre, as an origin of -7.14 leaves noise in positions near 0.
    return onFloor({ x: tidy(Number(x.toFixed(9))), y: tidy(Number(y.toFixed(9))) }, cell.z);
  }

  /** A cell's position as it can be typed back. */
  readonly spell = (cell: Cell): string => spellPosition(this.positionOf(cell));

  protected cellAt(position: Point): Point {
    return this.units === 'cells' ? position : this.map.toCell(position);
  }

  protected toWorld(cell: Point): Point {
    return this.units === 'cells' ? cell : this.map.toWorld(cell);
  }
}

/** A point with `z` for its floor, if there is one. */
export function onFloor({ x, y }: Point, z: number | undefined): Cell {
  return z === undefined ? { x, y } : { x, y, z };
}

/** A position as it can be typed back. */
export function spellPosition({ x, y, z }: Cell): string {
  return spellPoint({ x: Number(x.toFixed(4)), y: Number(y.toFixed(4)), z });
}

/** The points of a path or, if they are many and not wanted `whole`, those at its ends. */
export function listEnds(path: Point[], spell: (point: Point) => string, whole = false): string {
  const list = (points: Point[]): string => points.map(spell).join(' ');
  if (whole || path.length <= MOST_POINTS_LISTED) return list(path);
  const half = MOST_POINTS_LISTED / 2;
  return `${list(path.slice(0, half))} … ${list(path.slice(-half))}`;
}

/** The error for a flag whose `text` is no place, or that is missing where nothing is `usual`. */
export function noSuchPlace(
  file: MapFile,
  flag: string,
  text: string | undefined,
  usual: string,
  form: string,
  points: ReadonlyMap<string, Point>,
): FormatError {
  const problem =
    text === undefined
      ? `it has no single ${usual}, so ${flag} is needed`
      : `${flag} ${show(text)} is not a place`;
  const named = points.size > 0 ? `, or one of ${listOf([...points.keys()])}` : '';
  return new FormatError(file, `${problem}: give ${form}${named}`);
}
