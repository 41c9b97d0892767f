// The fast searches keep a cost in one double, which cannot add 1 to 1e20. These tell when that
// may have chosen the path, so that the textbook's loop, which keeps two, has to find it again.

/** The smallest size of any weight but 0, or `Infinity`. */
export function finestOf(weights: ArrayLike<number>): number {
  let finest = Infinity;
  for (let index = 0; index < weights.length; index++) {
    const size = Math.abs(weights[index]);
    if (size > 0 && size < finest) finest = size;
  }
  return finest;
}

/** The largest size of any finite cost, or 0. */
export function largestOf(costs: ArrayLike<number>): number {
  let largest = 0;
  for (let index = 0; index < costs.length; index++) {
    const size = Math.abs(costs[index]);
    if (size > largest && size < Infinity) largest = size;
  }
  return largest;
}
