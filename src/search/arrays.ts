type NumberArray = Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array;

/** A copy of `array` with `length` items: cut short, or with zeros after the old ones. */
export function grown<Items extends NumberArray>(array: Items, length = array.length * 2): Items {
  const copy = new (array.constructor as new (length: number) => Items)(length);
  copy.set(array.subarray(0, length));
  return copy;
}

/** The next length for an array that may get large, and so should not double. */
export function roomFor(length: number): number {
  return length + (length >> 3) + 1024;
}

/** Whether two arrays of one length hold the same numbers. */
export function areEqual(one: NumberArray, other: NumberArray): boolean {
  for (let index = 0; index < one.length; index++) if (one[index] !== other[index]) return false;
  return true;
}
