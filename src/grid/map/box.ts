/** A rectangle of cells, its sides included. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A box round cells of one floor. Where it passes that floor's border, it holds no cell of another. */
export interface FloorBox extends Box {
  floor: number;
}

/** The box of one cell. */
export function boxAt(x: number, y: number): Box {
  return { left: x, top: y, right: x, bottom: y };
}

/** A box that holds nothing, to be stretched. */
export function emptyBox(): Box {
  return { left: FAR, top: FAR, right: -FAR, bottom: -FAR };
}

/** Farther than any map reaches, and still a small integer to the engine when doubled. */
export const FAR: number = 2 ** 28;

/** `box` with `margin` more cells on each side. */
export function widened({ left, top, right, bottom }: Box, margin: number): Box {
  const more = Math.min(margin, FAR);
  return { left: left - more, top: top - more, right: right + more, bottom: bottom + more };
}

/** `box` moved this far. */
export function shifted({ left, top, right, bottom }: Box, across: number, down: number): Box {
  return { left: left + across, top: top + down, right: right + across, bottom: bottom + down };
}

/** Work on a large box can pause after about this many cells. */
const BAND_CELLS = 2048;

/** `box` in bands of whole rows, each at least `leastRows` high. */
export function bandsIn({ left, top, right, bottom, floor }: FloorBox, leastRows = 1): FloorBox[] {
  const rows = Math.max(Math.ceil(BAND_CELLS / (right - left + 1)), leastRows);
  const bands: FloorBox[] = [];
  for (let first = top; first <= bottom; first += rows)
    bands.push({ left, top: first, right, bottom: Math.min(first + rows - 1, bottom), floor });
  return bands;
}

/** Makes `box` hold the cell at `x`, `y`. */
export function stretch(box: Box, x: number, y: number): void {
  if (x < box.left) box.left = x;
  if (x > box.right) box.right = x;
  if (y < box.top) box.top = y;
  if (y > box.bottom) box.bottom = y;
}

/** How many cells a box that is not empty holds. */
export function areaOf({ left, top, right, bottom }: Box): number {
  return (right - left + 1) * (bottom - top + 1);
}

/** Whether `box` holds the cell at `x`, `y`. One test of four signs is easier to predict than four. */
export function holds(box: Box, x: number, y: number): boolean {
  return ((x - box.left) | (box.right - x) | (y - box.top) | (box.bottom - y)) >= 0;
}

/** How far `at` is outside the stretch from `first` to `last`, without a branch to guess wrong. */
export function gapTo(first: number, last: number, at: number): number {
  return (Math.abs(at - first) + Math.abs(at - last) - (last - first)) >> 1;
}
