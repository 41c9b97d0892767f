// Alone in its process, so that no other test has filled the tables that pathfinders share.

import { expect, test } from 'vitest';
import { neighborsOf, Pathfinder, ShapedGrid } from 'wendway';
import { at, openGrid } from './drawn.js';

test('hexagons that come first leave squares their eight neighbours', () => {
  const grids = [new ShapedGrid(openGrid(3, 3), { layout: 'hex-odd-rows' }), openGrid(3, 3)];
  expect(grids.map((grid) => neighborsOf(new Pathfinder(grid), at(1, 1)).length)).toEqual([6, 8]);
});
