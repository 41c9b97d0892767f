// The one rule for when two costs are the same, and sums that lose nothing to rounding.

/** What adding a few thousand steps in another order can change, as a share of their sum. */
const ROUNDING = 2 ** -43;

/** A cost that is 0 or more is cheaper than another only if it is below it when multiplied by this. */
export const WITH_ROUNDING: number = 1 + ROUNDING;

/** Up to here whole numbers add exactly, so a gap of 1 is never rounding. */
const LAST_EXACT = 2 ** 53;

/** The most by which rounding alone can part two sums of about `cost`. */
export function roundingOf(cost: number): number {
  const size = Math.abs(cost);
  const rounding = size * ROUNDING;
  return rounding > 0.5 && size <= LAST_EXACT ? 0.5 : rounding;
}

/** `one - other`, or 0 if only rounding parts them. `one` must be finite. */
export function gapBetween(one: number, other: number): number {
  const gap = one - other;
  return Math.abs(gap) > roundingOf(one) ? gap : 0;
}

/** Whether `cost` is below `other` by more than rounding. */
export function isCheaper(cost: number, other: number): boolean {
  return cost + roundingOf(cost) < other;
}

/** The highest sum that counts as no more than `limit`. */
export function allowing(limit: number): number {
  return limit + roundingOf(limit);
}

/**
 * The highest sum in which a thousandth of `step` still counts. A search that keeps each cost in
 * one number must leave dearer paths to `BestFirstSearch`, which keeps two.
 */
export function precisionLimit(step: number): number {
  return step / (1024 * ROUNDING);
}

/** An amount is dwarfed by one this many times its size. */
const DWARFING = 2 ** 20;

/** The one of two amounts that the other dwarfs in size; 0 if neither does. Either may be negative. */
export function dwarfedOf(one: number, other: number): number {
  if (Math.abs(other) * DWARFING < Math.abs(one)) return other;
  return Math.abs(one) * DWARFING < Math.abs(other) ? one : 0;
}

/** The sum of two amounts, without the one that `dwarfedOf` gave. */
export function sumWithout(dwarfed: number, one: number, other: number): number {
  if (dwarfed === 0) return one + other;
  return dwarfed === one ? other : one;
}

/** What rounding took from `sum`, which is `one + other`. It is exact. */
export function lostFrom(sum: number, one: number, other: number): number {
  const otherPart = sum - one;
  return one - (sum - otherPart) + (other - otherPart);
}

/** Multiplying by this parts a number into halves, whose products with a count are exact. */
const SPLITTER = 2 ** 27 + 1;

/** A sum that is rounded once, and so is the same in whatever order its terms are added. */
export class ExactSum {
  private sum = 0;
  private lost = 0;

  /** The sum so far. `Infinity` if any term was. */
  get total(): number {
    return this.sum < Infinity ? this.sum + this.lost : Infinity;
  }

  add(cost: number): void {
    const sum = this.sum + cost;
    this.lost += lostFrom(sum, this.sum, cost);
    this.sum = sum;
  }

  /** Adds a finite `cost` this many times, up to 2^26. */
  addTimes(cost: number, count: number): void {
    const scaled = cost * SPLITTER;
    const upper = scaled - (scaled - cost);
    this.add(upper * count);
    this.add((cost - upper) * count);
  }
}
