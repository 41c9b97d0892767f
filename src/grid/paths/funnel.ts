import type { ExpansionPolicy } from '../query/expansion-policy.js';
import { Portal } from './portal.js';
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
 * The funnel algorithm, over the portals that a stretch of a path crosses on even ground. Between two
 * portals lies an open piece of one row, so any line that passes through them in turn is legal.
 *
 * A unit keeps `clearance` from walls along both axes. So each portal makes two gates, that far
 * before and after it, and that much narrower at each end. Portal n has the gates 2n and 2n + 1.
 */
export class Funnel {
  readonly clearance: number;
  private portals: Portal[] = [];
  /** 1 if the stretch starts between the gates of its first portal, and otherwise 0. */
  private firstGate = 0;

  /** `radius` is in cells, and at most 0.5. */
  constructor(
    readonly policy: ExpansionPolicy,
    private readonly uneven: UnevenVertices,
    readonly radius: number,
  ) {
    this.clearance = Math.max(radius, HAIR);
  }

  /** Begins a stretch at a point that is clear of walls. */
  startAt(start: Waypoint): void {
    const portal = this.portalRound(start, -1);
    this.portals = portal ? [portal] : [];
    this.firstGate = this.portals.length;
  }

  /** Adds a step from the cell at `column`, `row` to the row below (`way` 1) or above (-1). */
  cross(column: number, row: number, way: number): void {
    const { portals } = this;
    const portal = new Portal(this.uneven, column, way > 0 ? row + 1 : row, way);
    // Going through a portal and straight back is the same as staying, unless it began there.
    const isBack = portals.length > 0 && portals[portals.length - 1].isSameAs(this.policy, portal);
    if (!isBack) portals.push(portal);
    else if (portals.length > this.firstGate) portals.pop();
    else portals[0] = new Portal(this.uneven, portals[0].column, portal.row, way);
  }

  /** Ends the stretch, and adds to `path` the shortest way from its last point to `end`. */
  pullTight(path: Waypoint[], end: Waypoint): void {
    const { portals } = this;
    const last = this.portalRound(end, 1);
    if (last && !portals.at(-1)?.isSameAs(this.policy, last)) portals.push(last);
    const firstBend = path.length;
    let first = this.firstGate;
    for (let after = 1; after < portals.length; after++) {
      const before = after - 1;
      if (portals[before].row !== portals[after].row) continue;
      // The path turns back, so it wraps round all that lies between the two portals.
      const goesRight = portals[before].column < portals[after].column;
      const y = this.yOf(2 * after);
      this.pullThrough(path, first, 2 * before + 1, this.xOf(2 * before, goesRight), y);
      this.goTo(path, this.xOf(2 * after, !goesRight), y);
      first = 2 * after + 1;
    }
    this.pullThrough(path, first, 2 * portals.length - (last ? 1 : 0), end.x, end.y);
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

  /** The portal between whose gates a point lies, if any: as the way into its cell (-1), or out (1). */
  private portalRound({ x, y }: Waypoint, sense: number): Portal | undefined {
    const top = Math.floor(y);
    if (y >= top + this.clearance && y <= top + 1 - this.clearance) return undefined;
    const row = Math.round(y);
    return new Portal(this.uneven, Math.floor(x) | 0, row | 0, y < row ? sense : -sense);
  }

  private yOf(gate: number): number {
    const { row, way } = this.portals[gate >> 1];
    return row + way * (2 * (gate & 1) - 1) * this.clearance;
  }

  /** The x of one end of a gate. */
  private xOf(gate: number, isRight: boolean): number {
    const { left, right } = this.portals[gate >> 1];
    return isRight ? right - this.clearance : left + this.clearance;
  }

  /**
   * Pulls the path through the gates from `first` to before `last`, which all lead down or
   * all up. From the last bend, the slopes that pass every gate so far form a wedge. When a gate
   * lies wholly to one side of it, the path bends at the corner that bounds the wedge on that side.
   */
  private pullThrough(
    path: Waypoint[],
    first: number,
    last: number,
    endX: number,
    endY: number,
  ): void {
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
        const { left, right } = portals[gate >> 1];
        const perDepth = 1 / Math.abs(this.yOf(gate) - apexY);
        low = (left + clearance - apexX) * perDepth;
        high = (right - clearance - apexX) * perDepth;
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
      const x = bend === last ? endX : this.xOf(bend, isRight);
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
    for (let gate = first; gate <= last && gate < 2 * portals.length; gate++) {
      const portal = portals[gate >> 1];
      const share = Math.min((this.yOf(gate) - from.y) / (y - from.y), 1);
      const passesAt = from.x + (share >= 0 ? share : 1) * (x - from.x);
      const edge = passesAt + (passesAt < portal.column + 0.5 ? -clearance : clearance);
      if (portal.narrow(this.policy, Math.floor(edge))) isNarrower = true;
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
