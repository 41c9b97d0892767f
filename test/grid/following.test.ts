import { expect, test } from 'vitest';
import { Grid, Pathfinder, WALL } from 'wendway';
import { at, openGrid } from './drawn.js';
import { anyWorld, forSeeds } from './worlds.js';

test('after any batch of edits, a pathfinder answers as a new one does', () => {
  forSeeds(150, (random) => {
    const { world, edit } = anyWorld(random, {}, random.chance(0.2));
    const { grid, finder, model } = world;
    for (const tile of ['rare', 'rarer']) grid.setCost(tile, 2);
    const edits = [
      edit,
      () => world.setEdge(),
      () => world.setTile(world.point(), random.pick(['rare', 'rarer'])),
      () => grid.setCost(random.pick(['rare', 'rarer']), random.pick([0.5, 1, 2, WALL])),
    ];
    if (random.chance(0.3)) finder.prepare();
    random.some(4, () => {
      random.some(1 + random.below(6), () => random.pick(edits)());
      const fresh = new Pathfinder(grid, model.options);
      const [from, to] = [world.point(), world.point()];
      expect(finder.findPath(from, to).cost).toBeCloseTo(fresh.findPath(from, to).cost, 6);
      expect(finder.isConnected(from, to)).toBe(fresh.isConnected(from, to));
      expect(finder.context.movement.masks).toEqual(fresh.context.movement.masks);
    });
  });
});

test('a tile that is made cheap and then replaced by its like has still changed its cell', () => {
  const grid = Grid.fromText(`${'.'.repeat(40)}\n`.repeat(40), { D: 50 });
  for (let y = 1; y < 40; y++) grid.set(20, y, y === 39 ? 'D' : '#');
  const finder = new Pathfinder(grid, { neighbors: 4 });
  finder.prepare();
  const { version } = finder.context.changes;
  grid.setCost('D', 1);
  grid.set(20, 39, '.');
  expect(finder.findPath(at(0, 39), at(39, 39)).cost).toBe(39);
  expect(finder.context.changes.version).not.toBe(version);
});

test('the cost of a rare tile, and a link, are followed without reading the map again', () => {
  const grid = openGrid(200, 200);
  grid.set(100, 0, 7);
  const finder = new Pathfinder(grid, { neighbors: 4 });
  const { movement } = finder.context;
  const costTo = (x) => finder.findPath(at(99, 0), at(x, 0)).cost;
  grid.setCost(7, 1.5);
  expect(costTo(101)).toBe(2.5);
  grid.setCost(7, WALL);
  grid.link(at(99, 0), at(199, 0), 1);
  expect([costTo(101), costTo(199)]).toEqual([4, 1]);
  grid.unlink(at(99, 0), at(199, 0));
  expect(costTo(199)).toBe(102);
  expect(finder.context.movement).toBe(movement);
});
