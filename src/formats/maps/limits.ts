import { checkGridSize, MAX_CELLS } from '../../grid/map/size.js';
import type { MapFile } from '../file.js';
import { blaming, FormatError } from '../format-error.js';

/** A row takes far more memory to parse than a cell does. */
const MOST_ROWS = 2 ** 22;

/** Throws, naming the file, unless a grid can have this size. */
export function checkSize(file: MapFile, width: number, height: number, place?: string): void {
  blaming(file, () => checkGridSize(width, height), place);
}

/** Throws if the file has too many rows, counted by any one of the characters in `marks`. */
export function checkRowCount(file: MapFile, marks: string = '\n\r'): void {
  if (holdsMoreThan(file.bytes, MOST_ROWS, marks)) {
    throw new FormatError(file, `it has more rows than the limit of ${MOST_ROWS}`);
  }
}

/** Throws if a table's delimiters alone show that it has too many cells. */
export function checkCellCount(file: MapFile): void {
  if (holdsMoreThan(file.bytes, MAX_CELLS, ',;\t')) {
    throw new FormatError(file, `it has more cells than the limit of ${MAX_CELLS}`);
  }
}

/** Whether any one of `characters` occurs more than `limit` times. */
function holdsMoreThan(bytes: Uint8Array, limit: number, characters: string): boolean {
  if (bytes.length <= limit) return false;
  return new TextEncoder().encode(characters).some((byte) => {
    const first = bytes.indexOf(byte);
    if (first < 0) return false;
    let count = 0;
    for (let index = first; index < bytes.length; index++) {
      if (bytes[index] === byte) count++;
    }
    return count > limit;
  });
}
