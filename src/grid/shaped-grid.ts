import { WendwayError } from '../search/errors.js';
import { boardOf, Grid } from './grid.js';
import { Board } from './map/board.js';
import type { Point } from './map/point.js';
import type { GridShape } from './map/shape.js';
import { latticeOf } from './map/shaped-lattice.js';

/**
 * A grid of hexagons or staggered diamonds, or one that wraps round or has an origin. It has a copy
 * of the tiles, costs, floors, edges and links of another grid. If that has edges, the layout must
 * stay the same.
 *
 * @example
 * const world = new ShapedGrid(Grid.fromText('....\n....'), { layout: 'hex-odd-rows', wrap: 'x' });
 */
export class ShapedGrid<P extends Point = Point> extends Grid<P> {
  constructor(grid: Grid<P>, shape: GridShape = {}) {
    const source = boardOf(grid);
    const { width, height, layout, shiftsEven, isStacked, floorCount } = source.lattice;
    const lattice = latticeOf(width, height, shape, isStacked ? floorCount : undefined);
    const isAlike = lattice.layout === layout && lattice.shiftsEven === shiftsEven;
    if (!isAlike && source.edges?.list().length) {
      const cells =
        lattice.layout === layout
          ? 'ones with the other lines shifted'
          : `'${lattice.layout}' ones`;
      throw new WendwayError(
        `Edges between '${layout}' cells do not fit ${cells}: set them on the ShapedGrid`,
      );
    }
    super(new Board(lattice, source.tiles.inRuns(), source.firstCosts, source.laterCosts));
    this.board.copyPassages(source);
  }
}
