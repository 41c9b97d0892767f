import { expect, test } from 'vitest';
import { Pathfinder, regionSizes, WALL } from 'wendway';
import { contextOf } from '../../src/grid/pathfinder.js';
import { Atlas } from './atlas.js';
import { at, openGrid } from './drawn.js';
import { anyWorld, forSeeds } from './worlds.js';

/** For each position, the first of its region; -1 for a wall. One-way moves join both ways. */
function plainRegions(atlas: Atlas) {
  const firsts = Array.from({ length: atlas.count }, (_, cell) => (atlas.isOpen(cell) ? cell : -1));
  const firstOf = (cell) => (cell < 0 || firsts[cell] === cell ? cell : firstOf(firsts[cell]));
  for (let cell = 0; cell < atlas.count; cell++) {
    if (!atlas.isOpen(cell)) continue;
    atlas.forMoves(cell, (to) => {
      const [one, other] = [firstOf(cell), firstOf(to)];
      firsts[Math.max(one, other)] = Math.min(one, other);
    });
  }
  return firsts.map(firstOf);
}

test('in any world, regions are the connected parts, through edits alone and in batches', () => {
  forSeeds(150, (random) => {
    const { world, edit } = anyWorld(random, { margin: undefined });
    for (let round = 0; round < 8; round++) {
      const { regions } = contextOf(world.finder as any);
      const labels = world.model.points().map((_, position) => regions.of(position));
      const firsts = labels.map((label) => (label === 0 ? -1 : labels.indexOf(label)));
      expect(firsts).toEqual(plainRegions(new Atlas(world.model)));
      random.some(random.pick([1, 1, 5]), edit);
    }
  });
});

test('a door parts and joins two halves, so often that the labels are made afresh', () => {
  const grid = openGrid(7, 5);
  for (let y = 0; y < 5; y++) grid.set(2, y, WALL);
  const finder = new Pathfinder(grid);
  const { regions } = contextOf(finder as any);
  const answers = new Set<string>();
  for (let swing = 0; swing < 6000; swing++) {
    grid.set(2, 2, swing % 2 ? WALL : 1);
    answers.add(`${swing % 2} ${finder.isConnected(at(0, 0), at(6, 0))} ${regionSizes(finder)}`);
  }
  expect([...answers]).toEqual(['0 true 31', '1 false 20,10']);
  expect(contextOf(finder as any).regions).not.toBe(regions);
});
