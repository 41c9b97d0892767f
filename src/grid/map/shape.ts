import { checkOptions, oneOf, type Rules } from '../../search/options.js';

/**
 * How cells are laid out: as squares, as hexagons, or as the diamonds of a staggered isometric
 * map. The name of the last two says which rows are shifted right, or which columns down.
 */
export type Layout = 'square' | `${'hex' | 'staggered'}-${'odd' | 'even'}-${'rows' | 'columns'}`;

/** Which sides of a map join the opposite one. */
export type Wrap = 'none' | 'x' | 'y' | 'both';

/** The shape of a grid. */
export interface GridShape {
  /** `'square'` by default. */
  layout?: Layout;
  /** `'none'` by default. */
  wrap?: Wrap;
}

/** Squares that do not wrap. */
export const PLAIN_SHAPE: Required<GridShape> = { layout: 'square', wrap: 'none' };

const SHIFTS = ['odd-rows', 'even-rows', 'odd-columns', 'even-columns'];

/** The name of every {@link Layout}. */
export const LAYOUTS: readonly string[] = [
  'square',
  ...['hex', 'staggered'].flatMap((cells) => SHIFTS.map((shift) => `${cells}-${shift}`)),
];

/** The name of every {@link Wrap}. */
export const WRAPS: readonly Wrap[] = ['none', 'x', 'y', 'both'];

const RULES: Rules<GridShape> = {
  layout: oneOf(...LAYOUTS),
  wrap: oneOf(...WRAPS),
};

/** Checks `shape`, and fills in the defaults. */
export function readShape(shape: GridShape): Required<GridShape> {
  checkOptions("a grid's shape", shape, RULES);
  return { layout: shape.layout ?? 'square', wrap: shape.wrap ?? 'none' };
}
