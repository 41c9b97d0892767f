import { expect, onTestFinished, test, vi } from 'vitest';
import { Grid, Pathfinder, Scheduler, ShapedGrid, WALL } from 'wendway';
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

/** Makes each look at the clock take a quarter of a frame. */
function slowClock() {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 0.5));
  onTestFinished(() => clock.mockRestore());
}

test('ties pause on a long path, and heed an edit in that pause', async () => {
  slowClock();
  const grid = openGrid(3, 4001);
  for (let y = 1; y < 4001; y += 2) for (const x of [1, y % 4 === 1 ? 0 : 2]) grid.set(x, y, WALL);
  const finder = new Pathfinder(grid, { neighbors: 4 });
  const ask = (options, editAt = -1) => {
    const scheduler = new Scheduler({ budget: 2 });
    const result = scheduler.findPath(finder, at(0, 0), at(0, 4000), options);
    let frames = 0;
    for (; scheduler.pending > 0; frames++) {
      if (frames === editAt) grid.set(0, 1, 1);
      scheduler.update();
    }
    return { result, frames };
  };
  ask({});
  const ties = { ties: 'straight-line' } as const;
  const [plain, shaped] = [ask({}), ask(ties)];
  expect(shaped.frames).toBeGreaterThan(plain.frames + 3);
  expect(await shaped.result).toEqual(finder.findPath(at(0, 0), at(0, 4000), ties));
  expect((await ask(ties, shaped.frames - 2).result).cost).toBe((await plain.result).cost - 4);
});

test('a big unit avoids a long list as it does a test', () => {
  forSeeds(20, (random) => {
    const grid = new ShapedGrid(openGrid(90, 70), { wrap: random.pick(['none', 'both']) });
    const finder = new Pathfinder(grid, { size: { width: 3 + random.below(3), height: 4 } });
    const cells = random.some(60, () => at(random.below(90), random.below(70)));
    const isAvoided = ({ x, y }) => cells.some((cell) => cell.x === x && cell.y === y);
    const avoid = random.some(8, () => cells).flat();
    const from = at(random.below(80), random.below(60));
    const costs = (options) => finder.reachable(from, 40, options).cells.map(({ cost }) => cost);
    expect(costs({ avoid })).toEqual(costs({ avoid: isAvoided }));
  });
});

test('a wide margin follows an edit over several frames, and then as a new one does', async () => {
  slowClock();
  const grid = openGrid(150, 150);
  const options = { margin: { distance: 70, cost: 3 } };
  const [scheduler, finder] = [new Scheduler({ budget: 2 }), new Pathfinder(grid, options)];
  grid.set(75, 75, WALL);
  const asked = scheduler.findPath(finder, at(60, 60), at(62, 60));
  let frames = 0;
  for (; scheduler.pending > 0; frames++) {
    scheduler.update();
    if (frames === 12) grid.set(75, 75, 1);
    if (frames === 3) grid.set(50, 70, WALL);
  }
  const fresh = new Pathfinder(grid, options);
  expect(frames).toBeGreaterThan(12);
  expect((await asked).cost).toBe(fresh.findPath(at(60, 60), at(62, 60)).cost);
  expect(finder.flowField(at(0, 0)).costs).toEqual(fresh.flowField(at(0, 0)).costs);
});
