import { NONE } from '../../search/bucket-queue.js';
import { opposite, STEP_X, STEP_Y } from '../map/directions.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import type { Funnel } from './funnel.js';
import { lineCost, runCost } from './lines.js';
import { isFreeBetween } from './portal.js';
import { LINK, type Route } from './route.js';
import { HAIR, middleOf, type Waypoint, waypoint, withLegCost } from './waypoint.js';

/**
 * Pulls a route on squares tight round the corners of walls, like a string. Ground of another cost
 * counts as wall. Where the route itself changes ground, or takes a one-way step, a link or a step
 * over a seam, the string is pinned to both ends of that move.
 */
export class StringPuller {
  private readonly policy: ExpansionPolicy;
  private readonly path: Waypoint[] = [];
  /** The cell that the route has got to. */
  private column = 0;
  private row = 0;

  constructor(
    private readonly funnel: Funnel,
    start: Waypoint,
  ) {
    this.policy = funnel.policy;
    this.startAt(this.clearOfWalls(start));
  }

  /** The tight path. Its ends are the start and `end`, moved as far as they must be from walls. */
  follow(route: Route, end: Waypoint): Waypoint[] {
    const { policy, funnel, path } = this;
    const { lattice, settings, isEven, isTwoWay } = policy.movement;
    const areStepsEven = isEven && isTwoWay && policy.extraCost === undefined;
    route.eachLeg(lattice, (to, direction, length, isOverSeam) => {
      if (direction === LINK || isOverSeam) this.pinMiddles(to, direction);
      else if (areStepsEven && (direction < 4 || settings.corners === 'avoid'))
        this.advance(direction, length);
      else for (let left = length; left > 0; left--) this.step(direction);
    });
    funnel.pullTight(path, this.clearOfWalls(end));
    return path;
  }

  private get cell(): number {
    return this.row * this.policy.movement.lattice.width + this.column;
  }

  private startAt(point: Waypoint): void {
    this.path.push(point);
    this.funnel.startAt(point);
    this.column = Math.floor(point.x) | 0;
    this.row = Math.floor(point.y) | 0;
  }

  /** Takes steps that are known to be even. A diagonal one passes through an even vertex. */
  private advance(direction: number, count = 1): void {
    const down = STEP_Y[direction];
    for (let step = 0; step < count * Math.abs(down); step++)
      this.funnel.cross(this.column + step * STEP_X[direction], this.row + step * down, down);
    this.column += count * STEP_X[direction];
    this.row += count * down;
  }

  private step(direction: number): void {
    const { policy, cell } = this;
    const { movement } = policy;
    const to = movement.after(cell, direction);
    if (direction < 4) {
      if (this.isEvenStep(this.column, this.row, direction)) this.advance(direction);
      else this.pinMiddles(to, direction);
      return;
    }
    const one = direction & 3;
    const other = (direction + 1) & 3;
    if (this.goRoundEvenly(one, other) || this.goRoundEvenly(other, one)) return;
    const isClear = (side: number, onward: number): boolean => {
      const beside = movement.after(cell, side);
      return (
        policy.allows(cell, beside, side) &&
        policy.allows(beside, to, onward) &&
        policy.extra(cell, beside) + policy.extra(beside, to) < Infinity
      );
    };
    const isOneClear = isClear(one, other);
    const isOtherClear = isClear(other, one);
    if (this.funnel.radius === 0 && !(isOneClear && isOtherClear))
      return this.pinAtVertex(to, direction);
    if (isOneClear === isOtherClear) return this.pinMiddles(to, direction);
    // The step cuts a corner, which a unit with a radius has to go round.
    this.step(isOneClear ? one : other);
    this.step(isOneClear ? other : one);
  }

  /** Takes two straight steps, if both are even. */
  private goRoundEvenly(first: number, second: number): boolean {
    const { column, row } = this;
    const isEven =
      this.isEvenStep(column, row, first) &&
      this.isEvenStep(column + STEP_X[first], row + STEP_Y[first], second);
    if (isEven) {
      this.advance(first);
      this.advance(second);
    }
    return isEven;
  }

  /** Follows a step or a link from the middle of this cell to that of the next. */
  private pinMiddles(to: number, direction: number): void {
    const { lattice } = this.policy.movement;
    const from = middleOf(lattice, this.cell);
    this.funnel.pullTight(this.path, from);
    this.startAt(middleOf(lattice, to, runCost(this.policy, from, to, direction, 1)));
  }

  /** A point can squeeze right through a vertex, so there it is held only a hair to each side. */
  private pinAtVertex(to: number, diagonal: number): void {
    const pointAt = (cell: number, share: number): Waypoint =>
      waypoint(
        cell,
        this.column + 0.5 + share * STEP_X[diagonal],
        this.row + 0.5 + share * STEP_Y[diagonal],
      );
    const from = pointAt(this.cell, 0.5 - HAIR);
    const beyond = pointAt(to, 0.5 + HAIR);
    this.funnel.pullTight(this.path, from);
    this.startAt(withLegCost(beyond, lineCost(this.policy, from, beyond)));
  }

  /** Whether a straight step can be taken both ways, on even ground and over no seam. */
  private isEvenStep(column: number, row: number, side: number): boolean {
    const { policy } = this;
    const { costs, lattice } = policy.movement;
    const from = row * lattice.width + column;
    const to = lattice.neighbor(from, side);
    if (to === NONE || (lattice.seamsAt(lattice.siteOf(from)) >> side) & 1) return false;
    return (
      policy.allows(from, to, side) &&
      policy.allows(to, from, opposite(side)) &&
      costs.at(from) === costs.at(to) &&
      isFreeBetween(policy, from, to)
    );
  }

  /** `point`, or a point nearer the middle of its cell if a funnel does not reach so far. */
  private clearOfWalls(point: Waypoint): Waypoint {
    const { clearance } = this.funnel;
    const { x: column, y: row } = this.policy.movement.lattice.placeOf(point.cell);
    const innerX = Math.min(Math.max(point.x, column + clearance), column + 1 - clearance);
    const innerY = Math.min(Math.max(point.y, row + clearance), row + 1 - clearance);
    const sideways = point.x > innerX ? 0 : 2;
    const upright = point.y > innerY ? 1 : 3;
    const keepsX =
      point.x !== innerX &&
      Math.floor(point.x) === column &&
      this.isEvenStep(column, row, sideways);
    const keepsY =
      point.y !== innerY &&
      Math.floor(point.y) === row &&
      this.isEvenStep(column, row, upright) &&
      (!keepsX ||
        (this.isEvenStep(column + STEP_X[sideways], row, upright) &&
          this.isEvenStep(column, row + STEP_Y[upright], sideways)));
    return waypoint(point.cell, keepsX ? point.x : innerX, keepsY ? point.y : innerY);
  }
}
