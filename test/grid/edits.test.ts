// An edit in one place, and a short query after it, take no more work on a large map than on a small.

import { expect, test } from 'vitest';
import { Grid, Pathfinder, WALL } from 'wendway';
import { LinkClusters } from '../../src/grid/heuristics/link-clusters.js';
import { Regions } from '../../src/grid/movement/regions.js';
import { CellCosts } from '../../src/grid/movement/tile-prices.js';
import { at } from './drawn.js';
import { callsOf } from './strategies.js';
import { Random } from './worlds.js';

const [GROUND, ROCK, MUD] = [0, 1, 2];

/** Each sets a grid up, and returns the edit. */
const EDITS = {
  'unlinking two corners'(grid, side) {
    const ends = [at(0, 0), at(side - 1, side - 1)];
    grid.link(...ends, 1);
    return () => grid.unlink(...ends);
  },
  'shutting the only door'(grid, side) {
    for (let y = 1; y < side; y++) grid.set(side / 2, y, ROCK);
    return () => grid.set(side / 2, 0, ROCK);
  },
  'setCost on the tile of one far cell'(grid, side) {
    grid.set(side - 2, side - 2, MUD);
    return () => grid.setCost(MUD, 5);
  },
  'one more link, where there is one for every hundred cells'(grid, side) {
    const random = new Random(1);
    const end = (left) => at(left + random.below(side / 2 - 20), random.below(side));
    for (let count = 0; count < side ** 2 / 100; count++) grid.link(end(20), end(side / 2), 1);
    return () => grid.link(at(15, 15), at(side - 2, side - 2), 1);
  },
};

/** What would run for each cell or link, if the move masks, regions or heuristic were made afresh. */
const STEPS_OF_WORK = [
  [CellCosts, 'at'],
  [Regions, 'listJoined'],
  [Regions, 'label'],
  [LinkClusters, 'addTo'],
] as const;

function workAfter(setUp, side) {
  const grid = Grid.fromTiles(side, side, new Uint8Array(side * side).fill(GROUND), [1, WALL, 2]);
  const edit = setUp(grid, side);
  grid.set(6, 9, ROCK);
  const finder = new Pathfinder(grid);
  // One way is clear, and one takes a search.
  const ask = () => [5, 9].map((y) => finder.findPath(at(5, y), at(8, y)));
  expect(finder.isConnected(at(5, 5), at(side - 1, 5))).toBe(true);
  const before = ask();
  const work: Record<string, number> = {};
  const count = ([step, ...rest]: any) => {
    if (step) work[step[1]] = callsOf(step[0], step[1], () => count(rest));
    else expect((edit(), ask())).toEqual(before);
  };
  count(STEPS_OF_WORK);
  return work;
}

test.each(Object.keys(EDITS))('%s', (name) => {
  const [small, large] = [250, 1000].map((side) => workAfter(EDITS[name], side));
  for (const step of Object.keys(small)) expect(large[step], step).toBeLessThan(small[step] + 10);
  expect(large).toMatchObject({ label: 0, addTo: 0 });
  expect(large.at).toBeGreaterThan(0);
  expect(large.at + large.listJoined).toBeLessThan(2000);
});
