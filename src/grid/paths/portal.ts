import type { ExpansionPolicy } from '../query/expansion-policy.js';
import type { UnevenVertices } from './vertices.js';

/**
 * The opening by which a path goes from one row to the next: the stretch of their border, round the
 * place where the path crosses, whose vertices are all even.
 *
 *     # . . . . . .
 *      ====+====        The path crosses at +.
 *     . . . . . # .
 *
 * A query's `avoid` and `extraCost` end a portal too, but they can only be asked cell by cell. So
 * they are left out until `narrow` looks at a part that the path is about to use.
 */
export class Portal {
  /** The x of each end. */
  left: number;
  right: number;
  /** The first and last column that `narrow` has found nothing in. */
  private firstSeen: number;
  private lastSeen: number;

  /** It lies above the cell at `column`, `row`. `way` is 1 if the path crosses it downwards, or -1. */
  constructor(
    uneven: UnevenVertices,
    readonly column: number,
    readonly row: number,
    readonly way: number,
  ) {
    this.left = uneven.atOrBefore(column, row);
    this.right = uneven.atOrAfter(column + 1, row);
    this.firstSeen = this.lastSeen = column;
  }

  /** Whether both are one portal. If they are two in one row, their facing ends are then exact. */
  isSameAs(policy: ExpansionPolicy, other: Portal): boolean {
    if (this.row !== other.row) return false;
    this.narrow(policy, other.column);
    other.narrow(policy, this.column);
    return other.column >= this.left && other.column < this.right;
  }

  /**
   * Ends it at the first cell, on the way to `column`, that the query avoids or makes dearer. Returns
   * whether there was one.
   */
  narrow(policy: ExpansionPolicy, column: number): boolean {
    if (policy.isBare) return false;
    for (; this.firstSeen > Math.max(column, this.left); this.firstSeen--) {
      if (this.goesOn(policy, this.firstSeen, -1)) continue;
      this.left = this.firstSeen;
      return true;
    }
    for (; this.lastSeen < Math.min(column, this.right - 1); this.lastSeen++) {
      if (this.goesOn(policy, this.lastSeen, 1)) continue;
      this.right = this.lastSeen + 1;
      return true;
    }
    return false;
  }

  /** Whether the query lets it go on from `column` to the next on one side. */
  private goesOn(policy: ExpansionPolicy, column: number, side: number): boolean {
    const { width } = policy.movement.lattice;
    const below = this.row * width + column + side;
    const above = below - width;
    return (
      !policy.avoided?.(below) &&
      !policy.avoided?.(above) &&
      isFreeBetween(policy, below, above) &&
      isFreeBetween(policy, below, below - side) &&
      isFreeBetween(policy, above, above - side)
    );
  }
}

/** Whether the query adds nothing to a step between two cells, either way. */
export function isFreeBetween(policy: ExpansionPolicy, one: number, other: number): boolean {
  return policy.extra(one, other) === 0 && policy.extra(other, one) === 0;
}
