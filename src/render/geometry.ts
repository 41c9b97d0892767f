import { Lanes } from '../formats/lanes.js';
import { costReaderOf } from '../grid/insides.js';
import { distanceBetween } from '../grid/paths/waypoint.js';
import type { Grid, Point } from '../index.js';

/** A cell, with its floor if the grid is stacked. */
export interface Cell extends Point {
  z?: number;
}

/** Which cells a grid has. */
type Extent = Pick<Grid, 'width' | 'height'> &
  Partial<Pick<Grid, 'floorCount' | 'isStacked' | 'origin'>>;

/** A block of cells. */
export interface Area extends Point {
  width: number;
  height: number;
}

/** No two neighbours are further apart on the plane, in any layout. */
export const LONGEST_STEP = 1.5;

const SQUARE = { length: 1, side: 1, tip: 0 };
const HEXAGON = { length: 1, side: 1 / Math.sqrt(3), tip: 0.5 / Math.sqrt(3) };
const DIAMOND = { length: Math.SQRT2, side: 0, tip: Math.SQRT1_2 };

/** How far a link's arc bulges, as a share of its length, and in how many pieces it is drawn. */
const ARC_BULGE = 0.12;
const ARC_PIECES = 16;
/** On the plane: how far short of a cell's centre an arc stops, and the length of an arrowhead. */
const ARC_GAP = 0.22;
const BARB = 0.2;
/** The gap between two floors, as a share of their width. */
const FLOOR_GAP = 0.04;
const TOP_LEFT = { x: 0, y: 0 };

/**
 * Where a grid's cells lie on a plane on which cells that share a side are 1 apart. The plane
 * starts at (0, 0) whatever the grid's origin, and has the floors from left to right.
 *
 * @example
 * const geometry = new Geometry(hexagons);
 * const clicked = geometry.cellAt({ x: event.offsetX / zoom, y: event.offsetY / zoom });
 */
export class Geometry {
  /** Which lines of cells are shifted by half a cell, if any. */
  readonly shifted: 'none' | 'rows' | 'columns';
  /** The size of the whole grid on the plane. */
  readonly width: number;
  readonly height: number;
  /** The corners of a cell, from its centre. */
  readonly corners: Point[];
  private readonly lanes: Lanes;
  /** From the left of one floor to that of the next; 0 on a flat grid. */
  private readonly floorPitch: number;

  constructor(private readonly grid: Extent & Pick<Grid, 'layout' | 'wrap'>) {
    const { origin = TOP_LEFT, floorCount = 1, isStacked = floorCount > 1 } = grid;
    const [shape, parity, lines] = grid.layout.split('-');
    this.shifted = lines === 'rows' || lines === 'columns' ? lines : 'none';
    const lanesAreColumns = lines === 'columns';
    const lanes = (this.lanes = new Lanes({
      ...(shape === 'square' ? SQUARE : shape === 'hex' ? HEXAGON : DIAMOND),
      lanesAreColumns,
      shiftedParity: ['even', 'odd'].indexOf(parity),
      first: lanesAreColumns ? { x: -origin.y, y: -origin.x } : { x: -origin.x, y: -origin.y },
    }));
    this.corners = lanes.corners;
    const counts = lanes.turn({ x: grid.width, y: grid.height });
    const floor = lanes.turn({
      x: (counts.x + (this.shifted === 'none' ? 0 : 0.5)) * lanes.length,
      y: (counts.y - 1) * lanes.pitch + lanes.breadth,
    });
    this.floorPitch = isStacked ? floor.x + Math.ceil(floor.x * FLOOR_GAP) : 0;
    this.width = floor.x + (floorCount - 1) * this.floorPitch;
    this.height = floor.y;
  }

  /** How far a cell is shifted right and down, in cells: 0 or a half each way. */
  shiftOf(cell: Point): Point {
    const { lanes } = this;
    return lanes.turn({ x: lanes.shiftOf(lanes.turn(cell).y), y: 0 });
  }

  /** The centre of a cell. */
  centerOf(cell: Cell): Point {
    const { x, y } = this.lanes.toWorld(cell);
    return { x: x + (cell.z ?? 0) * this.floorPitch, y };
  }

  /** The cell that covers a position. It may lie off the grid. */
  cellAt(position: Point): Cell {
    const { lanes, floorPitch } = this;
    if (floorPitch === 0) return lanes.toCell(position);
    const z = Math.floor(position.x / floorPitch);
    const { x, y } = lanes.toCell({ x: position.x - z * floorPitch, y: position.y });
    return { x, y, z };
  }

  /** The line from the centre of one cell to that of another, over the edge where that is shorter. */
  headingOf(from: Cell, to: Cell): Point {
    const { wrap, width, height } = this.grid;
    const lapsAcross = wrap === 'x' || wrap === 'both' ? laps(to.x - from.x, width) : 0;
    const lapsDown = wrap === 'y' || wrap === 'both' ? laps(to.y - from.y, height) : 0;
    const start = this.centerOf(from);
    const end = this.centerOf({ ...to, x: to.x - lapsAcross * width, y: to.y - lapsDown * height });
    return { x: end.x - start.x, y: end.y - start.y };
  }

  /** The two ends of the side of `cell` that faces its neighbour `other`. */
  sideOf(cell: Cell, other: Cell): Point[] {
    const center = this.centerOf(cell);
    const heading = this.headingOf(cell, other);
    const reach = this.grid.layout.startsWith('hex') ? HEXAGON.side / 2 : 0.5;
    return [-reach, reach].map((offset) => ({
      x: center.x + heading.x / 2 + heading.y * offset,
      y: center.y + heading.y / 2 - heading.x * offset,
    }));
  }

  /** The lines that mark a one-way edge: two posts, and an arrowhead that points between them. */
  gateOf(from: Cell, to: Cell): Point[][] {
    const [one, other] = this.sideOf(from, to);
    const center = this.centerOf(from);
    const tip = between(center, between(one, other, 0.5), 1 + BARB);
    const posts = [
      [one, between(one, other, 0.2)],
      [other, between(other, one, 0.2)],
    ];
    return [...posts, arrowhead(center, tip)];
  }

  /**
   * The lines that mark a link: an arc, which is the same both ways, and an arrowhead at `to`. For
   * a link to another floor, just an arrowhead at `from` that points up or down.
   */
  arcOf(from: Cell, to: Cell): Point[][] {
    const [start, end] = [this.centerOf(from), this.centerOf(to)];
    const climb = Math.sign(((to.z ?? 0) - (from.z ?? 0)) * this.floorPitch);
    if (climb !== 0) return [arrowhead(start, { x: start.x, y: start.y - climb * 0.35 }, 0.3)];
    // It bulges towards the middle of the grid, so that it stays in the picture.
    const middle = between(start, end, 0.5);
    const normal = { x: end.y - start.y, y: start.x - end.x };
    const inward = normal.x * (this.width / 2 - middle.x) + normal.y * (this.height / 2 - middle.y);
    const bulge = 4 * ARC_BULGE * Math.sign(inward || -normal.y || normal.x);
    const gap = ARC_GAP / distanceBetween(start, end);
    const arc = Array.from({ length: ARC_PIECES + 1 }, (_, piece) => {
      const share = gap + ((1 - 2 * gap) * piece) / ARC_PIECES;
      const { x, y } = between(start, end, share);
      const rise = bulge * share * (1 - share);
      return { x: x + normal.x * rise, y: y + normal.y * rise };
    });
    return [arc, arrowhead(arc[ARC_PIECES - 1], arc[ARC_PIECES])];
  }
}

/** The head of an arrow that comes from `tail`, as one line through its tip. */
export function arrowhead(tail: Point, tip: Point, length = BARB): Point[] {
  const base = between(tip, tail, length / distanceBetween(tail, tip));
  const [across, down] = [(tip.y - base.y) / 1.3, (base.x - tip.x) / 1.3];
  return [{ x: base.x - across, y: base.y - down }, tip, { x: base.x + across, y: base.y + down }];
}

function laps(offset: number, length: number): number {
  return Math.abs(offset) > length / 2 ? Math.sign(offset) : 0;
}

/** The point that lies `share` of the way from `from` to `to`. */
export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Whether `cell` is one of a grid's. A flat grid ignores `z`, and a stacked one needs it. */
export function isOnGrid(grid: Extent, cell: Cell): boolean {
  const { x, y } = grid.origin ?? TOP_LEFT;
  const { z = -1 } = cell;
  return (
    isInArea({ x, y, width: grid.width, height: grid.height }, cell) &&
    (!grid.isStacked || (Number.isInteger(z) && z >= 0 && z < (grid.floorCount ?? 1)))
  );
}

/** Whether a point lies in an area, on any floor. */
export function isInArea({ x, y, width, height }: Area, point: Point): boolean {
  return point.x >= x && point.y >= y && point.x < x + width && point.y < y + height;
}

/** The `z` of each floor of a grid: a single `undefined` if it is flat. */
export function floorsOf({ isStacked, floorCount }: Grid): (number | undefined)[] {
  return isStacked ? Array.from({ length: floorCount }, (_, z) => z) : [undefined];
}

/** The floor that a cell is on, as {@link floorsOf} lists it. */
export function floorOf({ isStacked }: Grid, { z }: Cell): number | undefined {
  return isStacked ? z : undefined;
}

/** `grid.costAt` without its checks, for reading millions of cells. */
export function costsOf(grid: Grid): (x: number, y: number, z?: number) => number {
  const costAt = costReaderOf(grid);
  const { origin, height } = grid;
  return (x, y, z = 0) => costAt(x - origin.x, z * height + y - origin.y);
}

/** The part of a floor, at most `width` by `height` cells, that best centres on `center`. */
export function areaAround(grid: Grid, center: Point, width: number, height: number): Area {
  const { origin } = grid;
  const [x, fittedWidth] = spanAround(center.x - origin.x, width, grid.width);
  const [y, fittedHeight] = spanAround(center.y - origin.y, height, grid.height);
  return { x: origin.x + x, y: origin.y + y, width: fittedWidth, height: fittedHeight };
}

function spanAround(center: number, wanted: number, whole: number): [number, number] {
  const length = Math.max(1, Math.min(Math.floor(wanted), whole));
  return [Math.max(0, Math.min(Math.round(center - (length - 1) / 2), whole - length)), length];
}
