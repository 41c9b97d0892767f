import { type Box, gapTo } from '../map/box.js';
import { EVERY_WAY } from '../map/directions.js';
import type { Movement } from '../movement/movement.js';

const { abs } = Math;

/** The least cost of going some way along the axes, over open ground of one cost. */
export class OctileDistance {
  /** What one step along an axis costs. */
  readonly step: number = NaN;
  /** Whether a diagonal is one step, so that the cells some steps from a cell make a square. */
  readonly hasDiagonals: boolean;
  /** How much more diagonals cost than they truly do, to break ties. */
  readonly bias: number = NaN;
  private readonly isHex: boolean;
  // Going `wide` across and `high` down costs `perSum * (wide + high) + perGap * |wide - high|`.
  // On hexagons the last term is of `|across + down|` instead.
  private readonly perSum: number = NaN;
  private readonly perGap: number = NaN;

  /** Each step costs its length times `ground`. A diagonal costs `bias` more. */
  constructor({ settings, lattice }: Movement, ground: number, bias = 0) {
    this.bias = bias;
    this.isHex = lattice.isHex;
    this.hasDiagonals = settings.directions === EVERY_WAY;
    this.step = settings.straight * ground;
    const diagonal = this.hasDiagonals ? settings.diagonal * ground + bias : Infinity;
    this.perSum = (this.isHex ? this.step : Math.min(diagonal, 2 * this.step)) / 2;
    this.perGap = this.step - this.perSum;
  }

  span(across: number, down: number): number {
    const wide = abs(across);
    const high = abs(down);
    const gap = abs(this.isHex ? across + down : wide - high);
    return this.perSum * (wide + high) + this.perGap * gap;
  }

  /** The span from `x`, `y` to the nearest cell of `box`. */
  toBox({ left, top, right, bottom }: Box, x: number, y: number): number {
    const wide = gapTo(left, right, x);
    const high = gapTo(top, bottom, y);
    if (!this.isHex) return this.span(wide, high);
    return this.step * Math.max(wide, high, gapTo(left + top, right + bottom, x + y));
  }

  /** The span between the nearest cells of two boxes. */
  betweenBoxes(one: Box, other: Box): number {
    const ways = {
      left: other.left - one.right,
      top: other.top - one.bottom,
      right: other.right - one.left,
      bottom: other.bottom - one.top,
    };
    return this.toBox(ways, 0, 0);
  }
}

/**
 * Where every step costs the same, a path with needless diagonals looks like a saw. So a search takes
 * each to be this much longer, which adds less than half a step to any path. Elsewhere it is 0.
 */
export function diagonalBias(movement: Movement): number {
  if (!movement.hasCheapDiagonals || !movement.hasOneStepCost) return 0;
  return movement.settings.straight / (2 * movement.lattice.cellCount);
}
