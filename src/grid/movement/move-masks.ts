import { nextSides, STEP_X, STEP_Y, STRAIGHT } from '../map/directions.js';
import type { Lattice } from '../map/lattice.js';
import type { Settings } from './settings.js';

// What a unit can do at a position is compiled to a move mask of 16 bits, which is 0 if it cannot stand
// there. The low byte is the set of legal steps. Five bits for the position's site come next.

/** Set in the move mask of a position at which the unit can stand. */
export const OPEN = 0x8000;

/** Set where a link leads to or from the position. */
export const LINKED = 0x4000;

/**
 * Set where the walls alone do not tell the cheapest ways through the position: it has a link or a
 * seam, or it is next to an edge or to ground of another cost.
 */
export const IRREGULAR = 0x2000;

/** The site of the position with this move mask. */
export function siteIn(mask: number): number {
  return (mask >> 8) & 0x1f;
}

/** Where the lattice's `offsets` for the position with this move mask begin. */
export function offsetsStart(mask: number): number {
  return (mask >> 5) & 0xf8;
}

/**
 * The set of legal steps from a square, given the set of its open neighbours. A diagonal can be
 * gone round by the side before it or by the side after it, and the corner rule says how many of
 * those two ways must be clear.
 *
 *     . B      # B      # B
 *     A .      A .      A #
 *    avoid     cut    squeeze     the most walls that each rule lets A step past to B
 *
 * `barred` is the set of sides that thin walls close. Bit n of `barredAfter` says that one closes
 * the way on from side n to the diagonal after it, and of `barredBefore`, to the one before it.
 */
export function legalSteps(
  open: number,
  corners: Settings['corners'],
  barred = 0,
  barredAfter = 0,
  barredBefore = 0,
): number {
  const passable = (corners === 'squeeze' ? STRAIGHT : open & STRAIGHT) & ~barred;
  const oneWayRound = passable & ~barredAfter;
  const otherWayRound = nextSides(passable & ~barredBefore);
  const diagonals = corners === 'avoid' ? oneWayRound & otherWayRound : oneWayRound | otherWayRound;
  return open & ((STRAIGHT & ~barred) | (diagonals << 4));
}

const maskTables: Record<string, Uint16Array> = {};

/** For each 3x3 window of open cells, with three bits a column, the move mask of its middle. */
export function maskTable({ corners, directions }: Settings): Uint16Array {
  return (maskTables[corners + directions] ??= new Uint16Array(512).map((_, window) => {
    let open = 0;
    for (let way = 0; way < 8; way++)
      open |= ((window >> (3 * STEP_X[way] + STEP_Y[way] + 4)) & 1) << way;
    return window & 0o020 && OPEN | (legalSteps(open, corners) & directions);
  }));
}

/**
 * Compiles the steps of row `y` of a map of squares, by sliding a window along it. It reads only
 * the `OPEN` bits, and knows nothing of seams, edges or links.
 */
export function compileRow(
  masks: Uint16Array,
  { width, height }: Lattice,
  table: Uint16Array,
  y: number,
): void {
  const first = y * width;
  const end = first + width;
  const up = y % height > 0 ? width : 0;
  const down = y % height < height - 1 ? width : 0;
  // A window has three bits for each column, the newest highest.
  const onMap = (up && 0o100) | 0o200 | (down && 0o400);
  let window = 0;
  for (let cell = first; cell < end; cell++) {
    const column =
      (masks[cell - up] >> 15) | ((masks[cell] >> 15) << 1) | ((masks[cell + down] >> 15) << 2);
    window = (window >> 3) | ((column << 6) & onMap);
    if (cell > first) masks[cell - 1] = table[window];
  }
  masks[end - 1] = table[window >> 3];
}
