import type { MapFile } from '../formats/file.js';
import { FormatError, listOf } from '../formats/format-error.js';
import type { Point } from '../index.js';
import { isOnGrid } from '../render/geometry.js';
import { show } from '../search/errors.js';
import type { NamedGrid } from './finder.js';
import { tidy } from './output.js';
import { numbersIn } from './values.js';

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

  /** The cell that the value of `flag` names. */
  cellOf(flag: string, text: string): Point {
    const { grid, points } = this.map;
    const named = points.get(text);
    if (named) return named;
    const numbers = numbersIn(text);
    if (numbers?.length !== 2) this.fail(`${flag} ${show(text)} is not a place`);
    const cell = this.cellAt({ x: numbers[0], y: numbers[1] });
    if (Number.isInteger(cell.x) && Number.isInteger(cell.y) && isOnGrid(grid, cell)) return cell;
    const [first, last] = [
      { x: 0, y: 0 },
      { x: grid.width - 1, y: grid.height - 1 },
    ].map((corner) => this.spell(corner));
    const kind = this.units === 'cells' ? 'whole numbers' : this.units;
    throw new FormatError(
      this.file,
      `${flag} ${text} is not a cell of this ${grid.width}x${grid.height} map, ` +
        `which runs from ${first} to ${last}, in ${kind}`,
    );
  }

  /** The cell of the point that stands in for a flag that was not given. */
  defaultCell(flag: string, name: string): Point {
    return this.map.points.get(name) ?? this.fail(`it has no single ${name}, so ${flag} is needed`);
  }

  /** Where a cell is, in these units. */
  positionOf(cell: Point): Point {
    const { x, y } = this.toWorld(cell);
    // Rounded to a nanometre, as an origin of -7.14 leaves noise in positions near 0.
    return { x: tidy(Number(x.toFixed(9))), y: tidy(Number(y.toFixed(9))) };
  }

  /** A cell's position as it can be typed back. */
  spell(cell: Point): string {
    const { x, y } = this.positionOf(cell);
    return `(${Number(x.toFixed(4))},${Number(y.toFixed(4))})`;
  }

  protected cellAt(position: Point): Point {
    return this.units === 'cells' ? position : this.map.toCell(position);
  }

  protected toWorld(cell: Point): Point {
    return this.units === 'cells' ? cell : this.map.toWorld(cell);
  }

  private fail(problem: string): never {
    const names = [...this.map.points.keys()];
    const named = names.length > 0 ? `, or one of ${listOf(names)}` : '';
    throw new FormatError(this.file, `${problem}: give X,Y in ${this.units}${named}`);
  }
}
