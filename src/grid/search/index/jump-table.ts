import { NONE } from '../../../search/bucket-queue.js';
import { lowestBit, opposite, STEP_X } from '../../map/directions.js';
import type { Lattice } from '../../map/lattice.js';
import type { CanonicalOrdering } from '../../movement/canonical-ordering.js';
import type { Movement } from '../../movement/movement.js';

/** An entry of this size says only that the way is longer than a stride. There, another goes on. */
const LONG = 127;
const STRIDE = LONG - 1;

/**
 * For each cell and direction, at `8 * cell + direction`: how many steps it is to the next stop, or
 * negated, to a wall. A diagonal scan stops at any subgoal, and wherever a straight scan from it would
 * stop. A straight scan stops as the ordering says, or if `stopsAtSubgoals`, at any subgoal.
 */
export function tabulateJumps(
  movement: Movement,
  subgoalAt: Int32Array,
  stopsAtSubgoals: boolean,
): Int8Array {
  const { masks, ordering } = movement;
  const jumps = new Int8Array(8 * masks.length);
  const fillBackFrom = (end: number, direction: number): void => {
    const back = opposite(direction);
    const isDiagonal = (ordering.diagonals >> direction) & 1;
    const straights = straightsFrom(ordering, direction);
    const side = lowestBit(straights);
    const otherSide = lowestBit(straights & (straights - 1));
    for (let cell = end, length = 0, sign = -1; (masks[cell] >> back) & 1;) {
      const before = movement.after(cell, back);
      const isStop = isDiagonal
        ? subgoalAt[cell] !== NONE || jumps[8 * cell + side] > 0 || jumps[8 * cell + otherSide] > 0
        : subgoalAt[cell] !== NONE &&
          (stopsAtSubgoals || ordering.stopsAt(direction, masks[cell], masks[before]));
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

/** The set of the two directions in which straight scans leave a diagonal one. */
function straightsFrom({ natural, diagonals }: CanonicalOrdering, diagonal: number): number {
  return natural[diagonal] & ~diagonals;
}

/**
 * What the canonical paths from one cell reach before they stop, by a table of jumps. Unlike a
 * `Scanner`, it sees the map as it was prepared, and skips the lines that hold no stop.
 */
export class View {
  /** The subgoals at which they stop, up to `count`. */
  readonly subgoals: number[] = [];
  count = 0;
  private readonly jumps: Int8Array;
  private readonly subgoalAt: Int32Array;
  private readonly lattice: Lattice;
  private readonly ordering: CanonicalOrdering;
  private origin = 0;
  /** How far each diagonal scan went. */
  private readonly scanned = STEP_X.map(() => 0);

  constructor(jumps: Int8Array, subgoalAt: Int32Array, { lattice, ordering }: Movement) {
    this.jumps = jumps;
    this.subgoalAt = subgoalAt;
    this.lattice = lattice;
    this.ordering = ordering;
  }

  /** As `lookFrom`, but at a subgoal it sees that subgoal alone. */
  standAt(cell: number): void {
    if (this.subgoalAt[cell] === NONE) return this.lookFrom(cell);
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
      if ((diagonals >> direction) & 1) this.scanDiagonal(direction);
      else this.scanStraight(origin, direction);
    }
  }

  /** Whether they reach the cell that is this far from the origin along the axes. */
  reaches(across: number, down: number): boolean {
    if (this.origin === NONE) return false;
    const sector = this.ordering.sectorOf(across, down);
    const diagonalLength = sector.diagonalLength(across, down);
    if (diagonalLength > this.scanned[sector.diagonal]) return false;
    const bend = this.lattice.ahead(this.origin, sector.diagonal, diagonalLength);
    return sector.straightLength(across, down) <= Math.abs(this.jumpFrom(bend, sector.straight));
  }

  private scanDiagonal(direction: number): void {
    const straights = straightsFrom(this.ordering, direction);
    const side = lowestBit(straights);
    const otherSide = lowestBit(straights & (straights - 1));
    let scanned = 0;
    for (let cell = this.origin; ;) {
      const length = this.jumpFrom(cell, direction);
      scanned += Math.abs(length);
      if (length <= 0) break;
      cell = this.lattice.ahead(cell, direction, length);
      if (this.subgoalAt[cell] !== NONE) {
        this.add(cell);
        break;
      }
      this.scanStraight(cell, side);
      this.scanStraight(cell, otherSide);
    }
    this.scanned[direction] = scanned;
  }

  private scanStraight(cell: number, direction: number): void {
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
    this.subgoals[this.count++] = this.subgoalAt[cell];
  }
}
