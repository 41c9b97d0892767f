import { NONE } from '../../search/bucket-queue.js';
import { WendwayError } from '../../search/errors.js';
import {
  cross,
  EVERY_WAY,
  HEXAGONAL,
  NO_DIRECTION,
  SHARP_TURNS,
  STEP_X,
  STEP_Y,
} from './directions.js';
import {
  type CostTable,
  Lattice,
  type LegVisitor,
  type Point,
  type Steps,
  type StraightPaths,
  type UnitRules,
} from './lattice.js';
import { type GridShape, type Layout, readShape, type Wrap } from './shape.js';
import { ShortestPathDag } from './shortest-path-dag.js';

const SITES = 18;

/** The directions of a hexagon's sides, clockwise, and on into a second round. */
const HEXAGON_SIDES = [7, 0, 1, 5, 2, 3, 7, 0];

/** The lattice of a shape, which it checks. With `floors`, even one, it is stacked. */
export function latticeOf(
  width: number,
  height: number,
  shape: GridShape,
  floors?: number,
): Lattice {
  const { layout, wrap, origin } = readShape(shape);
  return layout === 'square' && wrap === 'none'
    ? new Lattice(width, height, floors, origin)
    : new ShapedLattice(width, height, floors, origin, layout, wrap);
}

/**
 * Hexagons, diamonds, and maps that wrap round. The axes of hexagons are slanted:
 *
 *        (0,-1) (1,-1)
 *     (-1,0)  (0,0)  (1,0)
 *        (-1,1) (0,1)
 */
class ShapedLattice extends Lattice {
  override readonly isPlain = false;
  override readonly isSquare: boolean;
  override readonly isHex: boolean;
  override readonly directions: number;
  override readonly sharpTurns: readonly number[];
  override readonly wrapOffsets: readonly Point[];
  override readonly linesAreRows: boolean;
  override readonly shiftsEven: number;
  private readonly wrapsX: boolean;
  private readonly wrapsY: boolean;
  /** Whether the rows of the plane fall out of step with those of a floor, which are odd in number. */
  private readonly hasOddFloors: boolean;
  /** For each site, the set of directions that lead to a cell, and of those that wrap round. */
  private readonly onMap = new Uint8Array(SITES);
  private readonly overSeam = new Uint8Array(SITES);

  constructor(
    width: number,
    height: number,
    floors: number | undefined,
    origin: Point,
    override readonly layout: Layout,
    override readonly wrap: Wrap,
  ) {
    super(width, height, floors, origin);
    this.isSquare = layout === 'square';
    this.isHex = layout.startsWith('hex');
    this.directions = this.isHex ? HEXAGONAL : EVERY_WAY;
    this.sharpTurns = SHARP_TURNS[Number(this.isHex)];
    this.wrapsX = wrap === 'x' || wrap === 'both';
    this.wrapsY = wrap === 'y' || wrap === 'both';
    this.linesAreRows = !layout.endsWith('columns');
    const firstLine = this.linesAreRows ? origin.y : origin.x;
    this.shiftsEven = this.isSquare ? 0 : Number(layout.includes('even')) ^ (firstLine & 1);
    this.hasOddFloors = this.floorCount > 1 && this.linesAreRows && height % 2 === 1;
    this.wrapOffsets = this.findWrapOffsets();
    this.surveySites();
  }

  override withFloors(floors: number): Lattice {
    return new ShapedLattice(this.width, this.height, floors, this.origin, this.layout, this.wrap);
  }

  override axesOf(cell: number): Point {
    const { x, y } = this.placeOf(cell);
    return this.toAxes(x, y);
  }

  override axesAt(x: number, y: number, floor: number): Point {
    return this.toAxes(x, floor * this.height + y, floor);
  }

  /** It wraps round `floor`. If none is named, only a map of one floor wraps up and down. */
  override locate(x: number, y: number, floor = this.floorCount > 1 ? undefined : 0): number {
    const { width, height } = this;
    const column = this.wrapsX ? ((x % width) + width) % width : x;
    if (floor === undefined || !this.wrapsY) return super.locate(column, y, floor);
    return super.locate(column, floor * height + (((y % height) + height) % height), floor);
  }

  override locateOnAxes(across: number, down: number, floor?: number): number {
    if (this.isSquare) return this.locate(across, down, floor);
    const line = this.lineOf(across, down);
    const along = this.shiftOf(line) + (this.isHex ? across : 0 - down);
    return this.linesAreRows ? this.locate(along, line, floor) : this.locate(line, along, floor);
  }

  override cellOnAxes(across: number, down: number): number {
    return this.isSquare ? super.cellOnAxes(across, down) : this.locateOnAxes(across, down);
  }

  override ahead(cell: number, direction: number, count: number): number {
    const { x, y } = this.axesOf(cell);
    return this.cellOnAxes(x + count * STEP_X[direction], y + count * STEP_Y[direction]);
  }

  override directionsAt(cell: number): number {
    return this.onMap[this.siteOf(cell)];
  }

  override siteOf(cell: number): number {
    const { width, height } = this;
    const { x, y } = this.placeOnFloor(cell);
    if (this.isSquare) return 3 * endZone(y, height) + endZone(x, width);
    return this.linesAreRows
      ? 3 * lineZone(y, height) + endZone(x, width)
      : 3 * lineZone(x, width) + endZone(y, height);
  }

  override seamsAt(site: number): number {
    return this.overSeam[site];
  }

  override walk(from: number, direction: number, length: number, visit: LegVisitor): number {
    if (this.wrap === 'none') return super.walk(from, direction, length, visit);
    let cell = from;
    let sinceSeam = 0;
    for (let step = 0; step < length; step++) {
      const site = this.siteOf(cell);
      const isOverSeam = ((this.overSeam[site] >> direction) & 1) === 1;
      if (isOverSeam && sinceSeam > 0) visit(cell, direction, sinceSeam, false);
      cell += this.offsets[8 * site + direction];
      if (isOverSeam) visit(cell, direction, 1, true);
      sinceSeam = isOverSeam ? 0 : sinceSeam + 1;
    }
    if (sinceSeam > 0) visit(cell, direction, sinceSeam, false);
    return cell;
  }

  override lineOf(across: number, down: number): number {
    return this.isSquare || this.isHex ? down : across + down;
  }

  /** On hexagons, the one between is within 30 degrees of the line. */
  override directionsAlong(across: number, down: number): number[] {
    if (!this.isHex) return super.directionsAlong(across, down);
    for (let side = 0; ; side++) {
      const [first, between, second] = HEXAGON_SIDES.slice(side);
      const [wide, high] = [cross(across, down, second), -cross(across, down, first)];
      if (wide <= 2 * high && high <= 2 * wide) return [NO_DIRECTION, first, second, between];
    }
  }

  override straighten(
    table: CostTable,
    steps: Steps,
    isBackward: boolean,
  ): StraightPaths | undefined {
    return this.isHex ? new ShortestPathDag(this, table, steps, isBackward) : undefined;
  }

  override checkUnit({ neighbors, corners, heuristic, size }: UnitRules): void {
    const forbid = (isUsed: unknown, what: string): void => {
      if (isUsed) throw new WendwayError(`${what} has no meaning on a '${this.layout}' grid`);
    };
    forbid(!this.isSquare && size && size.width * size.height > 1, 'A size of more than one cell');
    if (!this.isHex) return;
    forbid(neighbors, 'The option neighbors');
    forbid(corners, 'The option corners');
    if (heuristic === 'manhattan' || heuristic === 'diagonal')
      forbid(true, `The heuristic '${heuristic}'`);
  }

  private toAxes(x: number, y: number, floor?: number): Point {
    const { isSquare, isHex, linesAreRows } = this;
    const line = linesAreRows ? y : x;
    const along = (linesAreRows ? x : y) - (isSquare ? 0 : this.shiftOf(line, floor));
    // One literal for every layout, so that the engine need not make the object.
    const areLinesAxes = isSquare || isHex;
    return { y: areLinesAxes ? line : 0 - along, x: areLinesAxes ? along : along + line };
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
      offsetsY.map((y) => this.toAxes(x, y)),
    );
  }

  /** Looks round one cell of each site. The offsets of site 0 stay if no cell has it. */
  private surveySites(): void {
    const { width, height } = this;
    while (this.offsets.length < 8 * SITES) this.offsets.push(0);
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
