import { Lanes } from '../formats/lanes.js';
import { distanceBetween } from '../grid/paths/waypoint.js';
import type { Grid, Point } from '../index.js';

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

/**
 * Where a grid's cells lie on a plane on which cells that share a side are 1 apart.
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

  constructor(private readonly grid: Pick<Grid, 'layout' | 'wrap' | 'width' | 'height'>) {
    const [shape, parity, lines] = grid.layout.split('-');
    this.shifted = lines === 'rows' || lines === 'columns' ? lines : 'none';
    const cell = shape === 'square' ? SQUARE : shape === 'hex' ? HEXAGON : DIAMOND;
    const lanes = (this.lanes = new Lanes({
      ...cell,
      lanesAreColumns: lines === 'columns',
      shiftedParity: ['even', 'odd'].indexOf(parity),
    }));
    const { length, breadth, pitch } = lanes;
    this.corners = [-0.5, 0.5].flatMap((half) => [
      lanes.turn({ x: half * length, y: -half * cell.side }),
      lanes.turn({ x: half * length, y: half * cell.side }),
      lanes.turn({ x: 0, y: half * breadth }),
    ]);
    const counts = lanes.turn({ x: grid.width, y: grid.height });
    ({ x: this.width, y: this.height } = lanes.turn({
      x: (counts.x + (this.shifted === 'none' ? 0 : 0.5)) * length,
      y: (counts.y - 1) * pitch + breadth,
    }));
  }

  /** How far a cell is shifted right and down, in cells: 0 or a half each way. */
  shiftOf(cell: Point): Point {
    const { lanes } = this;
    return lanes.turn({ x: lanes.shiftOf(lanes.turn(cell).y), y: 0 });
  }

  /** The centre of a cell. */
  centerOf(cell: Point): Point {
    return this.lanes.toWorld(cell);
  }

  /** The cell that covers a position. It may lie off the grid. */
  cellAt(position: Point): Point {
    return this.lanes.toCell(position);
  }

  /** The line from the centre of one cell to that of another, over the edge where that is shorter. */
  headingOf(from: Point, to: Point): Point {
    const { wrap, width, height } = this.grid;
    const lapsAcross = wrap === 'x' || wrap === 'both' ? laps(to.x - from.x, width) : 0;
    const lapsDown = wrap === 'y' || wrap === 'both' ? laps(to.y - from.y, height) : 0;
    const start = this.centerOf(from);
    const end = this.centerOf({ x: to.x - lapsAcross * width, y: to.y - lapsDown * height });
    return { x: end.x - start.x, y: end.y - start.y };
  }

  /** The two ends of the side of `cell` that faces its neighbour `other`. */
  sideOf(cell: Point, other: Point): Point[] {
    const center = this.centerOf(cell);
    const heading = this.headingOf(cell, other);
    const reach = this.grid.layout.startsWith('hex') ? HEXAGON.side / 2 : 0.5;
    return [-reach, reach].map((offset) => ({
      x: center.x + heading.x / 2 + heading.y * offset,
      y: center.y + heading.y / 2 - heading.x * offset,
    }));
  }

  /** The lines that mark a one-way edge: two posts, and an arrowhead that points between them. */
  gateOf(from: Point, to: Point): Point[][] {
    const [one, other] = this.sideOf(from, to);
    const center = this.centerOf(from);
    const tip = between(center, between(one, other, 0.5), 1 + BARB);
    const posts = [
      [one, between(one, other, 0.2)],
      [other, between(other, one, 0.2)],
    ];
    return [...posts, arrowhead(center, tip)];
  }

  /** The lines that mark a link: an arc, which is the same both ways, and an arrowhead at `to`. */
  arcOf(from: Point, to: Point): Point[][] {
    const [start, end] = [this.centerOf(from), this.centerOf(to)];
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

/** Whether `point` is one of the cells of a grid of this size. */
export function isOnGrid(grid: Pick<Grid, 'width' | 'height'>, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < grid.width && y < grid.height;
}

/** The part of `grid`, at most `width` by `height` cells, that best centres on `center`. */
export function areaAround(grid: Grid, center: Point, width: number, height: number): Area {
  const [x, fittedWidth] = spanAround(center.x, width, grid.width);
  const [y, fittedHeight] = spanAround(center.y, height, grid.height);
  return { x, y, width: fittedWidth, height: fittedHeight };
}

function spanAround(center: number, wanted: number, whole: number): [number, number] {
  const length = Math.max(1, Math.min(Math.floor(wanted), whole));
  return [Math.max(0, Math.min(Math.round(center - (length - 1) / 2), whole - length)), length];
}
