/** How often a stride is halved to find the longest stretch. A limit keeps the work linear. */
const HALVINGS = 5;

/**
 * Divides the stops from 0 to `last` into stretches that can be replaced, and yields where each ends.
 * It tries the whole, and then from each end makes the next stretch as long as it can. `extend`
 * replaces the stretch from `anchor` to `far` if it can, where that to `reached` has been already.
 */
export function* longestStretches(
  last: number,
  extend: (anchor: number, reached: number, far: number) => boolean,
): Generator<number> {
  if (last > 1 && extend(0, 1, last)) return yield last;
  for (let reached = 0; reached < last; yield reached) {
    const anchor = reached++;
    // Trying one more stop at a time would take quadratic time on a staircase.
    for (let stride = 1, halvings = 0; stride > 0 && halvings <= HALVINGS && reached < last;) {
      const far = Math.min(reached + stride, last);
      stride = far - reached;
      const isExtended = extend(anchor, reached, far);
      if (isExtended) reached = far;
      if (isExtended && halvings === 0) stride *= 2;
      else {
        stride >>= 1;
        halvings++;
      }
    }
  }
}
