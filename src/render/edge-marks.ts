import type { Grid } from '../index.js';
import type { Cell, Geometry } from './geometry.js';

/** A thin wall or a one-way edge, as text shows it between two square cells. */
export interface EdgeMark {
  /** The cell that has it on its right or lower side. */
  cell: Cell;
  side: 'right' | 'lower';
  /** For a one-way edge, which way it can be crossed. */
  arrow?: '>' | '<' | 'v' | '^';
}

/** The marks for a grid's edges. Text has a place for them only between squares. */
export function edgeMarksOf(grid: Grid, geometry: Geometry): EdgeMark[] {
  if (grid.layout !== 'square') return [];
  return grid.edges().map(({ from, to, state }) => {
    const { x, y } = geometry.headingOf(from, to);
    const arrow = x === 0 ? (y > 0 ? 'v' : '^') : x > 0 ? '>' : '<';
    return {
      cell: x + y > 0 ? from : to,
      side: x === 0 ? 'lower' : 'right',
      arrow: state === 'one-way' ? arrow : undefined,
    };
  });
}
