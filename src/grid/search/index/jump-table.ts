import { NONE } from '../../../search/bucket-queue.js';
import { lowestBit, opposite, STEP_X } from '../../map/directions.js';
import type { Lattice } from '../../map/lattice.js';
import type { CanonicalOrdering } from '../../movement/canonical-ordering.js';
import type { Movement } from '../../movement/movement.js';
import { IRREGULAR } from '../../movement/move-masks.js';

/** An entry of this size says only that the way is longer than a stride. There, another goes on. */
const LONG = 127;
const STRIDE = LONG - 1;

/**
 * For each cell and direction, at `8 * cell + direction`: how many steps it is to the next stop, or
 * negated, to a wall. A sweep stops at any corner, and wherever a run from it would stop. A run stops
 * at a jump point or an irregular cell, or if `stopsAtCorners`, at any corner.
 */
export function tabulateJumps(
  movement: Movement,
  cornerAt: Int32Array,
  stopsAtCorners: boolean,
): Int8Array {
  const { masks, ordering } = movement;
  const jumps = new Int8Array(8 * masks.length);
  const fillBackFrom = (end: number, direction: number): void => {
    const back = opposite(direction);
    const isSweep = (ordering.diagonals >> direction) & 1;
    const runs = runsFrom(ordering, direction);
    const side = lowestBit(runs);
    const otherSide = lowestBit(runs & (runs - 1));
    for (let cell = end, length = 0, sign = -1; (masks[cell] >> back) & 1;) {
      const before = movement.after(cell, back);
      const isStop = isSweep
        ? cornerAt[cell] !== NONE || jumps[8 * cell + side] > 0 || jumps[8 * cell + otherSide] > 0
        : cornerAt[cell] !== NONE &&
          (stopsAtCorners ||
            (masks[cell] & IRREGULAR) !== 0 ||
            ordering.forcedTurns(direction, masks[cell], masks[before]) !== 0);
      length = isStop ? 1 : length + 1;
      if (isStop) sign = 1;
      jumps[8 * before + direction] = sign * Math.min(length, LONG);
      cell = before;
    }
  };
  for (const directions of [ordering.directions & ~ordering.diagonals, ordering.diagonals]) {
    for (let cell = 0; cell < masks.length; cell++) {
      if (masks[cell] === 0) continue;
      for (let left = directions & ~masks[cell]; left !== 0; left &= left - 1) {
        fillBackFrom(cell, lowestBit(left));
      }
    }
  }
  return jumps;
}

/** The set of the two directions in which paths run from a sweep. */
function runsFrom({ natural, diagonals }: CanonicalOrdering, sweep: number): number {
  return natural[sweep] & ~diagonals;
}

/**
 * What the canonical paths from one cell reach before they stop, by a table of jumps. Unlike a
 * `Scanner`, it sees the map as it was prepared, and skips the lines of a sweep that hold no stop.
 */
export class View {
  /** The corners at which they stop, up to `count`. */
  readonly corners: number[] = [];
  count = 0;
  private readonly jumps: Int8Array;
  private readonly cornerAt: Int32Array;
  private readonly lattice: Lattice;
  private readonly ordering: CanonicalOrdering;
  private origin = 0;
  /** How far each sweep went. */
  private readonly swept = STEP_X.map(() => 0);

  constructor(jumps: Int8Array, cornerAt: Int32Array, { lattice, ordering }: Movement) {
    this.jumps = jumps;
    this.cornerAt = cornerAt;
    this.lattice = lattice;
    this.ordering = ordering;
  }

  /** As `lookFrom`, but at a corner it sees that corner alone. */
  standAt(cell: number): void {
    if (this.cornerAt[cell] === NONE) return this.lookFrom(cell);
    this.origin = NONE;
    this.count = 0;
    this.add(cell);
  }

  lookFrom(origin: number): void {
    const { directions, diagonals } = this.ordering;
    this.origin = origin;
    this.count = 0;
    for (let left = directions; left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      if ((diagonals >> direction) & 1) this.sweep(direction);
      else this.run(origin, direction);
    }
  }

  /** Whether they reach the cell that is this far from the origin along the axes. */
  reaches(across: number, down: number): boolean {
    if (this.origin === NONE) return false;
    const sector = this.ordering.sectorOf(across, down);
    const sweepLength = sector.diagonalLength(across, down);
    if (sweepLength > this.swept[sector.diagonal]) return false;
    const bend = this.lattice.ahead(this.origin, sector.diagonal, sweepLength);
    return sector.straightLength(across, down) <= Math.abs(this.jumpFrom(bend, sector.straight));
  }

  private sweep(direction: number): void {
    const runs = runsFrom(this.ordering, direction);
    const side = lowestBit(runs);
    const otherSide = lowestBit(runs & (runs - 1));
    let swept = 0;
    for (let cell = this.origin; ;) {
      const length = this.jumpFrom(cell, direction);
      swept += Math.abs(length);
      if (length <= 0) break;
      cell = this.lattice.ahead(cell, direction, length);
      if (this.cornerAt[cell] !== NONE) {
        this.add(cell);
        break;
      }
      this.run(cell, side);
      this.run(cell, otherSide);
    }
    this.swept[direction] = swept;
  }

  private run(cell: number, direction: number): void {
    if (this.jumps[8 * cell + direction] <= 0) return;
    this.add(this.lattice.ahead(cell, direction, this.jumpFrom(cell, direction)));
  }

  /** An entry of the table, at its full length. */
  private jumpFrom(from: number, direction: number): number {
    for (let cell = from, passed = 0; ; passed += STRIDE) {
      const entry = this.jumps[8 * cell + direction];
      if (Math.abs(entry) < LONG) return entry > 0 ? entry + passed : entry - passed;
      cell = this.lattice.ahead(cell, direction, STRIDE);
    }
  }

  private add(cell: number): void {
    this.corners[this.count++] = this.cornerAt[cell];
  }
}
