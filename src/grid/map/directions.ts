// Directions 0 to 3 are east, south, west and north. Direction 4 + n is the diagonal between
// n and the next. A set of directions is a byte, with a bit for each.
//
//     6 3 7
//     2 . 0
//     5 1 4

/** How far each direction goes in x. */
export const STEP_X: readonly number[] = [1, 0, -1, 0, 1, -1, -1, 1];

/** How far each direction goes in y. */
export const STEP_Y: readonly number[] = [0, 1, 0, -1, 1, 1, -1, -1];

/** The set of the four straight directions. */
export const STRAIGHT = 0x0f;

/** The set of all eight directions. */
export const EVERY_WAY = 0xff;

/** The set of the six directions of a hexagon, on its axes. */
export const HEXAGONAL = 0xaf;

/** Stands for the direction of arrival where there was no step: at a start, or over a link. */
export const NO_DIRECTION = 8;

/**
 * For each direction of arrival on squares, and then on hexagons: the set of directions that lead back,
 * or to a cell that shares a side with the one before.
 */
export const SHARP_TURNS: readonly (readonly number[])[] = /* @__PURE__ */ [0, 1].map((slant) =>
  STEP_X.map((lastX, last) =>
    STEP_X.reduce((turns, stepX, direction) => {
      const [x, y] = [lastX + stepX, STEP_Y[last] + STEP_Y[direction]];
      return turns | (Number(x * x + y * y + slant * x * y <= 1) << direction);
    }, 0),
  ),
);

/** The direction that leads back. */
export function opposite(direction: number): number {
  return direction ^ 2;
}

/** A set of straight directions, with the bit of side n + 1 moved to that of side n. */
export function nextSides(sides: number): number {
  return ((sides >> 1) | (sides << 3)) & STRAIGHT;
}

/** The cross product of a way along the lattice's axes with a step in `direction`. */
export function cross(across: number, down: number, direction: number): number {
  return across * STEP_Y[direction] - down * STEP_X[direction];
}

/** The index of the lowest bit that is set: in a set of directions, the first of them. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** -1, 0 or 1, from the sign bits, since `Math.sign` works in floating point. */
export function signOf(value: number): number {
  return (value >> 31) | ((0 - value) >>> 31);
}
