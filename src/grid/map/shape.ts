import { checkOptions, oneOf } from '../../search/options.js';
import type { Point } from './point.js';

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
  /**
   * The point of the top-left cell: (0, 0) by default. Every point in or out is in these terms, and
   * so are the odd and even lines of a layout. Arrays count from here.
   */
  origin?: Point;
}

/** The name of every {@link Layout}. */
export const LAYOUTS: readonly string[] = /* @__PURE__ */ ['square', 'hex', 'staggered'].flatMap(
  (cells) =>
    cells === 'square'
      ? cells
      : ['odd-rows', 'even-rows', 'odd-columns', 'even-columns'].map(
          (shift) => `${cells}-${shift}`,
        ),
);

/** The name of every {@link Wrap}. */
export const WRAPS: readonly Wrap[] = ['none', 'x', 'y', 'both'];

/** Within this, the point of every cell is an exact whole number. */
const FARTHEST_ORIGIN = 1e15;

function isOrigin(value: unknown): boolean {
  const { x, y } = Object(value);
  return [x, y].every((along) => Number.isInteger(along) && Math.abs(along) <= FARTHEST_ORIGIN);
}

/** Checks `shape`, and fills in the defaults. */
export function readShape(shape: GridShape): Required<GridShape> {
  checkOptions("a grid's shape", shape, {
    layout: oneOf(...LAYOUTS),
    wrap: oneOf(...WRAPS),
    origin: {
      expected: `{ x, y }, whole numbers from -${FARTHEST_ORIGIN} to ${FARTHEST_ORIGIN}`,
      accepts: isOrigin,
    },
  });
  const { layout = 'square', wrap = 'none', origin = { y: 0, x: 0 } } = shape;
  return { layout, wrap, origin };
}
