import type { ExpansionPolicy } from '../query/expansion-policy.js';
import { Portals } from './portals.js';
import type { UnevenVertices } from './vertices.js';
import {
  A_FEW_HAIRS,
  distanceBetween,
  HAIR,
  lengthOf,
  type Waypoint,
  waypoint,
} from './waypoint.js';

/**
 * The even ground round a stretch of a path, as the portals that the path crosses. Between two
 * portals lies an open piece of one row, so any line that passes through them in turn is legal.
 *
 * A unit keeps `clearance` from walls along both axes. So each portal makes two gates, that far
 * before and after it, and that much narrower at each end. Portal n has the gates 2n and 2n + 1.
 */
export class Corridor {
  readonly policy: ExpansionPolicy;
  readonly radius: number;
  readonly clearance: number;
  private readonly portals: Portals;
  /** 1 if the stretch starts between the gates of its first portal, and otherwise 0. */
  private firstGate = 0;

  /** `radius` is in cells, and at most 0.5. */
  constructor(policy: ExpansionPolicy, uneven: UnevenVertices, radius: number) {
    this.policy = policy;
    this.radius = radius;
    this.clearance = Math.max(radius, HAIR);
    this.portals = new Portals(policy, uneven);
  }

  /** Begins a stretch at a point that is clear of walls. */
  startAt(start: Waypoint): void {
    if (!this.isBetweenGates(start)) return;
    const row = Math.round(start.y);
    this.portals.push(Math.floor(start.x), row, start.y < row ? -1 : 1);
    this.firstGate = 1;
  }

  /** Gives back the corridor's memory. */
  release(): void {
    this.portals.release();
  }

  /** Adds `count` steps from the cell at `column`, `row`, each one row down (`way` 1) or up (-1). */
  cross(column: number, row: number, across: number, way: number, count: number): void {
    const { portals } = this;
    const firstRow = way > 0 ? row + 1 : row;
    let step = 0;
    // Going through a portal and straight back is the same as staying, unless it began there.
    for (let isBack = true; isBack && step < count; step++) {
      portals.push(column + step * across, firstRow + step * way, way);
      isBack = portals.areLastTwoOne();
      if (isBack) portals.dropLastTwo();
      if (portals.count === 0 && this.firstGate === 1)
        portals.push(portals.column(0), firstRow + step * way, way);
    }
    for (; step < count; step++) portals.goOn(column + step * across, firstRow + step * way, way);
  }

  /** Adds to `path` the shortest way from its last point to `end`, and empties the corridor. */
  pullTight(path: Waypoint[], end: Waypoint): void {
    const { portals } = this;
    const endGate = this.endAt(end);
    const firstBend = path.length;
    let first = this.firstGate;
    for (let after = 1; after < portals.count; after++) {
      const before = after - 1;
      if (portals.row(before) !== portals.row(after)) continue;
      // The path turns back, so it wraps round all that lies between the two portals.
      const goesRight = portals.column(before) < portals.column(after);
      const y = this.yOf(2 * after);
      this.funnel(path, first, 2 * before + 1, this.endOf(before, goesRight), y);
      this.goTo(path, this.endOf(after, !goesRight), y);
      first = 2 * after + 1;
    }
    this.funnel(path, first, endGate, end.x, end.y);
    portals.count = this.firstGate = 0;
    if (this.policy.movement.hasEdges) this.joinAtTips(path, firstBend);
  }

  /** Makes one bend of two that are a hair to each side of the tip of a thin wall. */
  private joinAtTips(path: Waypoint[], firstBend: number): void {
    const bends = path.splice(firstBend);
    for (let index = 0; index < bends.length; index++) {
      const bend = bends[index];
      const isTip =
        index + 2 < bends.length && distanceBetween(bend, bends[index + 1]) <= A_FEW_HAIRS;
      const other = isTip ? bends[++index] : bend;
      this.goTo(path, (bend.x + other.x) / 2, (bend.y + other.y) / 2);
    }
  }

  /** Returns how many gates come before `end`, which may lie between those of a portal. */
  private endAt(end: Waypoint): number {
    const { portals } = this;
    if (!this.isBetweenGates(end)) return 2 * portals.count;
    const row = Math.round(end.y);
    portals.push(Math.floor(end.x), row, end.y < row ? 1 : -1);
    if (portals.areLastTwoOne()) portals.count--;
    return 2 * portals.count - 1;
  }

  private isBetweenGates({ y }: Waypoint): boolean {
    return y < Math.floor(y) + this.clearance || y > Math.floor(y) + 1 - this.clearance;
  }

  private yOf(gate: number): number {
    const side = this.portals.way(gate >> 1) * (2 * (gate & 1) - 1);
    return this.portals.row(gate >> 1) + side * this.clearance;
  }

  /** The x of one end of a portal's gates. */
  private endOf(portal: number, isRight: boolean): number {
    const { portals, clearance } = this;
    return isRight ? portals.right(portal) - clearance : portals.left(portal) + clearance;
  }

  /**
   * The funnel algorithm, through the gates from `first` to before `last`, which all lead down or
   * all up. From the last bend, the slopes that pass every gate so far form a wedge. When a gate
   * lies wholly to one side of it, the path bends at the corner that bounds the wedge on that side.
   */
  private funnel(path: Waypoint[], first: number, last: number, endX: number, endY: number): void {
    const { portals, clearance } = this;
    for (let start = first; ;) {
      const apex = path[path.length - 1];
      const { x: apexX, y: apexY } = apex;
      let leftSlope = -Infinity;
      let rightSlope = Infinity;
      let leftGate = start;
      let rightGate = start;
      let low = NaN;
      let high = NaN;
      let gate = start;
      for (; gate < last; gate++) {
        const portal = gate >> 1;
        const y = portals.row(portal) + portals.way(portal) * (2 * (gate & 1) - 1) * clearance;
        const perDepth = 1 / Math.abs(y - apexY);
        low = (portals.left(portal) + clearance - apexX) * perDepth;
        high = (portals.right(portal) - clearance - apexX) * perDepth;
        if (high < leftSlope || low > rightSlope) break;
        if (low >= leftSlope) {
          leftSlope = low;
          leftGate = gate;
        }
        if (high <= rightSlope) {
          rightSlope = high;
          rightGate = gate;
        }
      }
      if (gate >= last) low = high = (endX - apex.x) / Math.abs(endY - apex.y);
      const isRight = low > rightSlope;
      const bend = isRight ? rightGate : high < leftSlope ? leftGate : last;
      const x = bend === last ? endX : this.endOf(bend >> 1, isRight);
      const y = bend === last ? endY : this.yOf(bend);
      if (!this.policy.isBare && this.narrowAlong(apex, x, y, start, bend)) continue;
      this.goTo(path, x, y);
      if (bend === last) return;
      start = bend + 1;
    }
  }

  /** Narrows the portals of the gates that a line passes. Returns whether any became narrower. */
  private narrowAlong(from: Waypoint, x: number, y: number, first: number, last: number): boolean {
    const { portals, clearance } = this;
    let isNarrower = false;
    for (let gate = first; gate <= last && gate < 2 * portals.count; gate++) {
      const share = Math.min((this.yOf(gate) - from.y) / (y - from.y), 1);
      const passesAt = from.x + (share >= 0 ? share : 1) * (x - from.x);
      const edge = passesAt + (passesAt < portals.column(gate >> 1) + 0.5 ? -clearance : clearance);
      if (portals.narrow(gate >> 1, Math.floor(edge))) isNarrower = true;
    }
    return isNarrower;
  }

  private goTo(path: Waypoint[], x: number, y: number): void {
    const { lattice, costs, settings } = this.policy.movement;
    const last = path[path.length - 1];
    const length = lengthOf(x - last.x, y - last.y);
    if (length === 0) return;
    const cell = Math.floor(y) * lattice.width + Math.floor(x);
    path.push(waypoint(cell, x, y, length * costs.at(cell) * settings.straight));
  }
}
