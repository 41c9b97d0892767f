import { WendwayError } from '../../search/errors.js';
import { aNumber, check } from '../../search/options.js';

/** The most cells that a grid can hold, in any shape. */
export const MAX_CELLS: number = 2 ** 26;

const SIDE = aNumber('a whole number, 1 or more', (side) => Number.isInteger(side) && side > 0);

/** Throws unless a grid can be this wide and this high, on this many floors. Call it before allocating. */
export function checkGridSize(width: number, height: number, floors = 1): void {
  check('width', width, SIDE);
  check('height', height, SIDE);
  if (width * height * floors > MAX_CELLS) {
    const size = `${width}x${height}${floors > 1 ? `x${floors}` : ''}`;
    throw new WendwayError(`A ${size} grid is past the limit of ${MAX_CELLS} cells`);
  }
}
