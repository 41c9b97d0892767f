import type { Point } from '../grid/map/lattice.js';

/** The shape of a cell, and how cells are stacked. */
export interface LaneShape {
  readonly lanesAreColumns: boolean;
  /** The parity of the lanes that are shifted by half a cell, or -1 if there are none. */
  readonly shiftedParity: number;
  /** A cell's size along its lane. */
  readonly length: number;
  /** Across the lane: the length of a cell's flat sides, and how far each tip reaches past them. */
  readonly side: number;
  readonly tip: number;
  /** How many cells and lanes the plane has before cell (0, 0), along the lanes and across. */
  readonly first?: Point;
}

/** Marks the cells of a lane from `first` to `last`, which are none if `first` is the greater. */
export type Mark = (lane: number, first: number, last: number) => void;

/**
 * Where the cells of any layout lie on a plane. Every layout is a stack of lanes: rows, or columns
 * if those are what is shifted. Along a lane is called x here, and across it y. A cell is a hexagon
 * with flat sides to its lane neighbours. With no tips it is a rectangle, and with no sides a diamond.
 */
export class Lanes {
  readonly lanesAreColumns: boolean;
  readonly shiftedParity: number;
  /** A cell's size along its lane and across it. */
  readonly length: number;
  readonly breadth: number;
  /** How far a cell's slanted edges go across the lane for each unit along it. */
  readonly slope: number;
  /** From one lane to the next. */
  readonly pitch: number;
  /** The corners of a cell, from its centre. */
  readonly corners: Point[];
  private readonly first: Point;

  constructor({ lanesAreColumns, shiftedParity, length, side, tip, first }: LaneShape) {
    this.lanesAreColumns = lanesAreColumns;
    this.shiftedParity = shiftedParity;
    this.length = length;
    this.breadth = side + 2 * tip;
    this.slope = tip / (length / 2);
    this.pitch = side + tip;
    this.first = first ?? { x: 0, y: 0 };
    this.corners = [-0.5, 0.5].flatMap((half) => [
      this.turn({ x: half * length, y: -half * side }),
      this.turn({ x: half * length, y: half * side }),
      this.turn({ x: 0, y: half * this.breadth }),
    ]);
  }

  /** Converts between the plane's x and y and those of the lanes, either way. */
  turn({ x, y }: Point): Point {
    return this.lanesAreColumns ? { x: y, y: x } : { x, y };
  }

  /** How far a lane is shifted, in cells: 0 or a half. */
  shiftOf(lane: number): number {
    return (lane & 1) === this.shiftedParity ? 0.5 : 0;
  }

  /** The line through the centres of a lane's cells. */
  middleOf(lane: number): number {
    return (this.first.y + lane) * this.pitch + this.breadth / 2;
  }

  /** The last lane that starts at or before `y`. */
  laneAt(y: number): number {
    return Math.floor(y / this.pitch) - this.first.y;
  }

  /** Which cell of a lane spans `x`. */
  cellAt(lane: number, x: number): number {
    return Math.floor((x - this.startOf(lane)) / this.length);
  }

  /** The centre of a cell of a lane, along it. */
  centreOf(lane: number, cell: number): number {
    return this.startOf(lane) + (cell + 0.5) * this.length;
  }

  /** The centre of a cell on the plane. */
  toWorld(point: Point): Point {
    const { x: cell, y: lane } = this.turn(point);
    return this.turn({ x: this.centreOf(lane, cell), y: this.middleOf(lane) });
  }

  /** The cell that covers a position on the plane. */
  toCell(position: Point): Point {
    const { x, y } = this.turn(position);
    let lane = this.laneAt(y);
    const depth = y - (this.middleOf(lane) - this.breadth / 2);
    const edge = this.slope * Math.abs(x - this.centreOf(lane, this.cellAt(lane, x)));
    // The gaps between the tips of a lane's cells belong to the lane before.
    if (this.slope > 0 && depth < edge) lane--;
    return this.turn({ x: this.cellAt(lane, x), y: lane });
  }

  /** The first and the last of so many lanes that the line from `a` to `b` may touch. */
  lanesOf(a: Point, b: Point, laneCount: number): [first: number, last: number] {
    return [
      Math.max(0, this.laneAt(Math.min(a.y, b.y)) - 1),
      Math.min(laneCount - 1, this.laneAt(Math.max(a.y, b.y))),
    ];
  }

  /** Marks the cells whose centres a polygon encloses, by the even-odd rule, as Tiled draws it. */
  fill(polygon: readonly Point[], laneCount: number, cellsPerLane: number, mark: Mark): void {
    const crossings: { lane: number; x: number }[] = [];
    polygon.forEach((b, index) => {
      const a = polygon.at(index - 1)!;
      const [first, last] = this.lanesOf(a, b, laneCount);
      for (let lane = first; lane <= last; lane++) {
        const y = this.middleOf(lane);
        if (a.y <= y === b.y <= y) continue;
        crossings.push({ lane, x: a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x) });
      }
    });
    crossings.sort((a, b) => a.lane - b.lane || a.x - b.x);
    for (let index = 1; index < crossings.length; index += 2) {
      const { lane, x } = crossings[index];
      const first = this.cellAt(lane, crossings[index - 1].x + this.length / 2);
      const last = this.cellAt(lane, x - this.length / 2);
      mark(lane, Math.max(0, first), Math.min(cellsPerLane - 1, last));
    }
  }

  private startOf(lane: number): number {
    return (this.first.x + this.shiftOf(lane)) * this.length;
  }
}
