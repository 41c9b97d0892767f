import type { Point } from '../../../grid/map/lattice.js';
import { distanceBetween } from '../../../grid/paths/waypoint.js';
import type { Mark } from '../../lanes.js';
import type { Geometry } from './geometry.js';
import { centreOf, plus, towards } from './outlines.js';

/** An outline in pixels: a polygon, or else a line through one point or more. */
export interface Shape {
  readonly points: readonly Point[];
  readonly isClosed: boolean;
}

/** In pixels. A shape that only touches a cell, give or take rounding, does not cover it. */
const MARGIN = 1e-3;
/** The share of a cell by which a shape may stray into it. */
const SLACK = 0.1;
/** Moves a line that runs along a border between cells into the cells right of it or below it. */
const NUDGE = { x: MARGIN, y: MARGIN * Math.SQRT2 };

/** In pixels, how far a shape may stray into a cell. */
export function slackOf({ length, breadth }: Geometry): number {
  return SLACK * Math.min(length, breadth);
}

/**
 * Marks the cells that a shape covers. Shapes are drawn by hand and often stray a pixel, which must
 * not close a door. Yet no step between two cells that are left may cross the shape, however thin.
 * One that lies wholly along a border between cells, as a fence does, goes to the side of `home`.
 */
export function cover(geometry: Geometry, shape: Shape, mark: Mark, home?: Point): void {
  const slack = slackOf(geometry);
  const centre = centreOf(shape.points);
  const footprint = new Footprint(geometry, mark);
  footprint.addCovered(shape, slack);
  if (footprint.isEmpty && home) {
    footprint.addCovered(moved(shape, towards(centre, home, 2 * slack)), slack);
  }
  footprint.addCrossed(shape, MARGIN);
  footprint.addCrossed(moved(shape, NUDGE), 0);
  // A speck on a border is in no step's way, but it was meant to block something.
  const isSpeck = shape.points.every((point) => distanceBetween(point, centre) < 5 * slack);
  if (footprint.isEmpty && isSpeck) footprint.addCellAt(plus(centre, NUDGE));
}

/** The cells that one shape has marked. */
class Footprint {
  isEmpty = true;
  private readonly singles = new Set<number>();
  private readonly runsByLane = new Map<number, [first: number, last: number][]>();

  constructor(
    private readonly geometry: Geometry,
    private readonly mark: Mark,
  ) {}

  /** Marks the cells that the shape enters by more than `margin`. */
  addCovered(shape: Shape, margin: number): void {
    const { geometry, runsByLane } = this;
    const line = lineOf(geometry, shape);
    if (hasArea(shape)) {
      geometry.fill(line, geometry.laneCount, geometry.cellsPerLane, (lane, first, last) => {
        if (!runsByLane.get(lane)?.push([first, last])) runsByLane.set(lane, [[first, last]]);
        this.isEmpty &&= first > last;
        this.mark(lane, first, last);
      });
    }
    trace(geometry, line, margin, (lane, cell) => this.add(lane, cell));
  }

  /** Where the outline crosses a step between two unmarked cells, marks the one that it is in. */
  addCrossed(shape: Shape, margin: number): void {
    const { geometry } = this;
    trace(geometry, lineOf(geometry, shape), margin, (lane, cell, a, b) => {
      if (this.has(lane, cell)) return;
      const centre = { x: geometry.centreOf(lane, cell), y: geometry.middleOf(lane) };
      const isInTheWay = geometry.steps.some((step) => {
        const nextLane = lane + Math.sign(step.y);
        const halfway = plus(centre, { x: step.x / 2, y: step.y / 2 });
        return (
          crosses(a, b, centre, halfway) &&
          !this.has(nextLane, geometry.cellAt(nextLane, centre.x + step.x))
        );
      });
      if (isInTheWay) this.add(lane, cell);
    });
  }

  addCellAt(position: Point): void {
    const { x: cell, y: lane } = this.geometry.turn(this.geometry.toCell(position));
    this.add(lane, cell);
  }

  private add(lane: number, cell: number): void {
    this.singles.add(lane * this.geometry.cellsPerLane + cell);
    this.isEmpty = false;
    this.mark(lane, cell, cell);
  }

  /** What lies off the map counts as marked, since no step leads there. */
  private has(lane: number, cell: number): boolean {
    const { laneCount, cellsPerLane } = this.geometry;
    if (lane < 0 || lane >= laneCount || cell < 0 || cell >= cellsPerLane) return true;
    if (this.singles.has(lane * cellsPerLane + cell)) return true;
    return (
      this.runsByLane.get(lane)?.some(([first, last]) => first <= cell && cell <= last) ?? false
    );
  }
}

/** About how many cells the shape's outline crosses, which is what it costs to trace. */
export function outlineLengthOf(geometry: Geometry, shape: Shape): number {
  const points = shape.points.map((point) => geometry.turn(point));
  return points.reduce((cells, a, index) => {
    const b = points[(index + 1) % points.length];
    const [first, last] = geometry.lanesOf(a, b, geometry.laneCount);
    const along = Math.min(geometry.cellsPerLane, Math.abs(b.x - a.x) / geometry.length);
    return first <= last ? cells + last - first + 1 + along : cells;
  }, 0);
}

/** The shape's outline as one line, along the lanes and across them. */
function lineOf(geometry: Geometry, shape: Shape): Point[] {
  const points = shape.points.map((point) => geometry.turn(point));
  return [...points, points[shape.isClosed ? 0 : points.length - 1]];
}

/** Whether the segment from `a` to `b` meets that from `c` to `d`, and is not parallel to it. */
function crosses(a: Point, b: Point, c: Point, d: Point): boolean {
  const [sideOfC, sideOfD] = [turnOf(a, b, c), turnOf(a, b, d)];
  return sideOfC !== sideOfD && sideOfC * sideOfD <= 0 && turnOf(c, d, a) * turnOf(c, d, b) <= 0;
}

/** Twice the area of a triangle, with the sign of the way that it turns. */
function turnOf(apex: Point, a: Point, b: Point): number {
  return (a.x - apex.x) * (b.y - apex.y) - (b.x - apex.x) * (a.y - apex.y);
}

function moved({ points, isClosed }: Shape, step: Point): Shape {
  return { points: points.map((point) => plus(point, step)), isClosed };
}

/** Whether a shape encloses anything. */
export function hasArea({ points, isClosed }: Shape): boolean {
  return isClosed && areaOf(points) > MARGIN;
}

/** The sum of a fan of triangles, unsigned so that a figure of eight does not cancel out. */
function areaOf(points: readonly Point[]): number {
  let area = 0;
  for (let index = 2; index < points.length; index++) {
    area += Math.abs(turnOf(points[0], points[index - 1], points[index])) / 2;
  }
  return area;
}

/** Visits each cell that an edge of the line enters by more than `margin`, with that edge. */
function trace(
  geometry: Geometry,
  line: readonly Point[],
  margin: number,
  visit: (lane: number, cell: number, a: Point, b: Point) => void,
): void {
  const { length, breadth, slope } = geometry;
  const halfBreadth = breadth / 2 - margin;
  const halfLength = length / 2 - margin;
  for (let index = 1; index < line.length; index++) {
    const [a, b] = [line[index - 1], line[index]];
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const [firstLane, lastLane] = geometry.lanesOf(a, b, geometry.laneCount);
    for (let lane = firstLane; lane <= lastLane; lane++) {
      const y = a.y - geometry.middleOf(lane);
      const from = Math.max(0, entryOf(y, dy, halfBreadth));
      const to = Math.min(1, exitOf(y, dy, halfBreadth));
      if (!(from <= to)) continue;
      const one = geometry.cellAt(lane, a.x + from * dx);
      const other = geometry.cellAt(lane, a.x + to * dx);
      const last = Math.min(geometry.cellsPerLane - 1, Math.max(one, other));
      for (let cell = Math.max(0, Math.min(one, other)); cell <= last; cell++) {
        // A cell is where three strips meet: one between its sides, two between slanted edges.
        const x = a.x - geometry.centreOf(lane, cell);
        const entry = Math.max(
          from,
          entryOf(x, dx, halfLength),
          entryOf(y + slope * x, dy + slope * dx, halfBreadth),
          entryOf(y - slope * x, dy - slope * dx, halfBreadth),
        );
        const exit = Math.min(
          to,
          exitOf(x, dx, halfLength),
          exitOf(y + slope * x, dy + slope * dx, halfBreadth),
          exitOf(y - slope * x, dy - slope * dx, halfBreadth),
        );
        if (entry <= exit) visit(lane, cell, a, b);
      }
    }
  }
}

/** The least t at which `start + t * change` lies within `limit` of 0. */
function entryOf(start: number, change: number, limit: number): number {
  if (change === 0) return Math.abs(start) <= limit ? -Infinity : Infinity;
  return (-Math.sign(change) * limit - start) / change;
}

/** The greatest such t. */
function exitOf(start: number, change: number, limit: number): number {
  return -entryOf(start, -change, limit);
}
