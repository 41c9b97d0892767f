import { grown } from '../../search/arrays.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import type { UnevenVertices } from './vertices.js';

// What is kept for each portal.
const ROW = 0;
const WAY = 1;
const COLUMN = 2;
const LEFT = 3;
const RIGHT = 4;
/** The first and last column that `narrow` has found nothing in. */
const FIRST_SEEN = 5;
const LAST_SEEN = 6;
const FIELDS = 7;

/** Memory that is not in use. A query's callback may itself ask for a path, so it is lent out. */
let spare: Int32Array<ArrayBuffer> | undefined;

/**
 * The portals that a path crosses, in order. A portal is the opening from one row to the next: the
 * stretch of their border, round the place where the path crosses, whose vertices are all even.
 *
 *     # . . . . . .
 *      ====+====        The path crosses at +.
 *     . . . . . # .
 *
 * A query's `avoid` and `extraCost` end a portal too, but they can only be asked cell by cell. So
 * they are left out until `narrow` looks at a part that the path is about to use.
 */
export class Portals {
  count = 0;
  private readonly policy: ExpansionPolicy;
  private readonly uneven: UnevenVertices;
  private fields: Int32Array<ArrayBuffer>;

  constructor(policy: ExpansionPolicy, uneven: UnevenVertices) {
    this.policy = policy;
    this.uneven = uneven;
    this.fields = spare ?? new Int32Array(256 * FIELDS);
    spare = undefined;
  }

  /** Gives back the memory. Nothing else may be called after this. */
  release(): void {
    spare = this.fields;
  }

  /** The row below a portal, which is also its y. */
  row(portal: number): number {
    return this.fields[portal * FIELDS + ROW];
  }

  /** 1 if the path crosses it downwards, or -1. */
  way(portal: number): number {
    return this.fields[portal * FIELDS + WAY];
  }

  /** The column in which the path crosses it. */
  column(portal: number): number {
    return this.fields[portal * FIELDS + COLUMN];
  }

  /** The x of its left end. */
  left(portal: number): number {
    return this.fields[portal * FIELDS + LEFT];
  }

  /** The x of its right end. */
  right(portal: number): number {
    return this.fields[portal * FIELDS + RIGHT];
  }

  /** Adds the portal above the cell at `column`, `row`. */
  push(column: number, row: number, way: number): void {
    const at = this.count++ * FIELDS;
    if (at === this.fields.length) this.fields = grown(this.fields);
    const { fields, uneven } = this;
    fields[at + ROW] = row;
    fields[at + WAY] = way;
    fields[at + COLUMN] = fields[at + FIRST_SEEN] = fields[at + LAST_SEEN] = column;
    fields[at + LEFT] = uneven.atOrBefore(column, row);
    fields[at + RIGHT] = uneven.atOrAfter(column + 1, row);
  }

  /**
   * As `push`, for a portal that is crossed the same way as the last. Of a series with the same
   * ends, only the first and the last can bend a path, so no others are kept.
   */
  goOn(column: number, row: number, way: number): void {
    this.push(column, row, way);
    const last = this.count - 1;
    if (last < 2 || !this.policy.isBare) return;
    if (!this.areAlike(last, last - 1) || !this.areAlike(last, last - 2)) return;
    this.fields[(last - 1) * FIELDS + ROW] = row;
    this.count = last;
  }

  private areAlike(one: number, other: number): boolean {
    return (
      this.left(one) === this.left(other) &&
      this.right(one) === this.right(other) &&
      this.way(one) === this.way(other)
    );
  }

  /** Forgets a crossing and the crossing back. */
  dropLastTwo(): void {
    const first = (this.count -= 2);
    const rowBefore = this.row(first) - this.way(first);
    const endsSeries = first > 0 && (rowBefore - this.row(first - 1)) * this.way(first) > 0;
    if (endsSeries) this.fields[this.count++ * FIELDS + ROW] = rowBefore;
  }

  /**
   * Whether the last two are one portal, crossed and crossed back. If they are in one row and not
   * the same, the ends that face each other are exact.
   */
  areLastTwoOne(): boolean {
    const [before, last] = [this.count - 2, this.count - 1];
    if (before < 0 || this.row(before) !== this.row(last)) return false;
    const column = this.column(last);
    if (!this.policy.isBare) {
      this.narrow(before, column);
      this.narrow(last, this.column(before));
    }
    return column >= this.left(before) && column < this.right(before);
  }

  /**
   * Ends a portal at the first cell, on the way to `column`, that the query avoids or makes dearer.
   * Returns whether there was one.
   */
  narrow(portal: number, column: number): boolean {
    const { policy, fields } = this;
    const { width } = policy.movement.lattice;
    const first = this.row(portal) * width;
    const last = Math.min(Math.max(column, this.left(portal)), this.right(portal) - 1);
    const way = last < this.column(portal) ? -1 : 1;
    const seen = portal * FIELDS + (way < 0 ? FIRST_SEEN : LAST_SEEN);
    for (let x = fields[seen]; (last - x) * way > 0; fields[seen] = x += way) {
      const below = first + x + way;
      const above = below - width;
      const isPassable =
        !policy.avoided?.(below) &&
        !policy.avoided?.(above) &&
        isFreeBetween(policy, below, above) &&
        isFreeBetween(policy, below, below - way) &&
        isFreeBetween(policy, above, above - way);
      if (isPassable) continue;
      fields[portal * FIELDS + (way < 0 ? LEFT : RIGHT)] = way < 0 ? x : x + 1;
      return true;
    }
    return false;
  }
}

/** Whether the query adds nothing to a step between two cells, either way. */
export function isFreeBetween(policy: ExpansionPolicy, one: number, other: number): boolean {
  return policy.extra(one, other) === 0 && policy.extra(other, one) === 0;
}
