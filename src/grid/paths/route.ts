import { NO_DIRECTION, STEP_X, STEP_Y } from '../map/directions.js';
import type { Sector } from '../movement/canonical-ordering.js';
import type { FloorPoint, Lattice, LegVisitor, Point } from '../map/lattice.js';

/** The direction of a leg that is a link. */
export const LINK: number = NO_DIRECTION;

/** Steps in one direction. For a link, the length is the cell that it leads to. */
export interface Leg {
  readonly direction: number;
  length: number;
}

/**
 * A path as its legs. A leg is some steps in one direction, or a link. A search traces it from the
 * end back, and then says where it starts.
 */
export class Route {
  start: number;
  readonly end: number;
  /** Last leg first. Each is `16 * length + direction`; a link has its far end for a length. */
  private readonly legs: number[] = [];

  /** A route that has no legs yet. */
  constructor(end: number) {
    this.start = end;
    this.end = end;
  }

  get legCount(): number {
    return this.legs.length;
  }

  /** How many steps and links it has. */
  get stepCount(): number {
    let count = 0;
    for (const leg of this.legs) count += (leg & 15) === LINK ? 1 : leg >> 4;
    return count;
  }

  /** The direction of a leg, counted from the start; `LINK` for a link. */
  directionOf(leg: number): number {
    return this.legs[this.legs.length - 1 - leg] & 15;
  }

  /** How many steps a leg has. For a link, the cell that it leads to. */
  lengthOf(leg: number): number {
    return this.legs[this.legs.length - 1 - leg] >> 4;
  }

  legAt(index: number): Leg {
    return { direction: this.directionOf(index), length: this.lengthOf(index) };
  }

  /** A route between the same ends, by other legs. */
  withLegs(legs: readonly Leg[]): Route {
    const route = new Route(this.end);
    for (const { direction, length } of legs.toReversed()) {
      if (direction === LINK) route.prependLink(length);
      else route.prependSteps(direction, length);
    }
    route.start = this.start;
    return route;
  }

  /** Puts `length` steps in one direction before the first leg. */
  prependSteps(direction: number, length: number): void {
    const { legs } = this;
    if (length === 0) return;
    if (legs.length > 0 && (legs[legs.length - 1] & 15) === direction) {
      legs[legs.length - 1] += length << 4;
    } else legs.push((length << 4) | direction);
  }

  /** Puts the canonical path that goes this far along the axes before the first leg. */
  prependCanonical(sector: Sector, across: number, down: number): void {
    this.prependSteps(sector.straight, sector.straightLength(across, down));
    this.prependSteps(sector.diagonal, sector.diagonalLength(across, down));
  }

  /** Puts a link to `end` before the first leg. */
  prependLink(end: number): void {
    this.legs.push((end << 4) | LINK);
  }

  /** Calls `visit` for each step and link in turn, until it returns `false`. Says if it never did. */
  everyStep(
    lattice: Lattice,
    visit: (from: number, to: number, direction: number) => boolean,
  ): boolean {
    let cell = this.start;
    for (let leg = 0; leg < this.legCount; leg++) {
      const direction = this.directionOf(leg);
      for (let left = direction === LINK ? 1 : this.lengthOf(leg); left > 0; left--) {
        let next = this.lengthOf(leg);
        if (direction !== LINK) next = cell + lattice.offsets[8 * lattice.siteOf(cell) + direction];
        if (!visit(cell, next, direction)) return false;
        cell = next;
      }
    }
    return true;
  }

  /**
   * Calls `visit` for each leg in turn, with the cell that it ends at. A step over a seam is a leg
   * of its own.
   */
  eachLeg(lattice: Lattice, visit: LegVisitor): void {
    let cell = this.start;
    for (let leg = 0; leg < this.legCount; leg++) {
      const direction = this.directionOf(leg);
      const length = this.lengthOf(leg);
      if (direction === LINK) visit((cell = length), LINK, 1, false);
      else cell = lattice.walk(cell, direction, length, visit);
    }
  }

  /** Every cell; or the ends and bends, with both ends of each link and each step over a seam. */
  points(lattice: Lattice, isEveryCell: boolean): Point[] {
    if (lattice.isPlain) return this.plainPoints(lattice, isEveryCell);
    const points = [lattice.pointOf(this.start)];
    if (isEveryCell) this.everyStep(lattice, (_, to) => points.push(lattice.pointOf(to)) > 0);
    else this.eachLeg(lattice, (to) => points.push(lattice.pointOf(to)));
    return points;
  }

  /** Listing is a third of a usual query, and twice as fast by columns and rows. */
  private plainPoints(lattice: Lattice, isEveryCell: boolean): Point[] {
    const { legs } = this;
    const points = Array<Point>((isEveryCell ? this.stepCount : legs.length) + 1);
    const { isStacked } = lattice;
    let { x, y, z } = (points[0] = lattice.pointOf(this.start)) as FloorPoint;
    let listed = 1;
    for (let at = legs.length - 1; at >= 0; at--) {
      const direction = legs[at] & 15;
      const length = legs[at] >> 4;
      if (direction === LINK) {
        ({ x, y, z } = (points[listed++] = lattice.pointOf(length)) as FloorPoint);
        continue;
      }
      const stride = isEveryCell ? 1 : length;
      const across = Math.imul(stride, STEP_X[direction]);
      const down = Math.imul(stride, STEP_Y[direction]);
      for (let left = length; left > 0; left -= stride) {
        x += across;
        y += down;
        points[listed++] = isStacked ? ({ x, y, z } as Point) : { x, y };
      }
    }
    return points;
  }
}
