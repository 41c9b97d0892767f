import { expect, test } from 'vitest';
import { costsAlong, Pathfinder, ShapedGrid, WendwayError } from 'wendway';
import { at, finderOn, gridOf } from '../grid/drawn.js';
import { isClose, key } from '../grid/model.js';
import { anyWorld, forSeeds } from '../grid/worlds.js';

test("the last cost is the path's own, with any options and in any world", () => {
  let checked = 0;
  forSeeds(1200, (random) => {
    const { world, edit } = anyWorld(random);
    edit();
    const options = {
      avoid: random.some(random.pick([0, 3]), () => world.point()),
      extraCost: random.pick([undefined, (from, to) => ((from.x + 2 * to.y) % 3) / 3]),
      turnCost: random.pick([0, 0, 0.7]),
      escape: random.chance(0.3),
      points: random.pick(['cells', 'cells', 'turns', 'smooth']),
    };
    const { path, cost } = world.finder.findPath(world.point(), world.openPoint(), options);
    const costs = costsAlong(world.finder, path, options);
    expect(costs).toHaveLength(path.length);
    if (path.length === 0) return;
    checked++;
    expect(costs[0]).toBe(0);
    // A line may have a cheaper link beside it, which the listing cannot tell apart.
    if (options.points === 'smooth' && world.model.links.size > 0)
      expect(costs.at(-1)).toBeLessThanOrEqual(cost * (1 + 1e-12));
    else if (options.points === 'smooth' || options.escape)
      expect(isClose(costs.at(-1), cost), `${costs} ${cost}`).toBe(true);
    else expect(costs.at(-1)).toBe(cost);
  });
  expect(checked).toBeGreaterThan(500);
});

test('after edits, each cost is that of walking so far, and Infinity from an illegal step on', () => {
  let broken = 0;
  forSeeds(600, (random) => {
    const { world, edit } = anyWorld(random);
    const { model, finder } = world;
    const { path } = finder.findPath(world.openPoint(), world.openPoint());
    random.some(4, edit);
    let sum = path.length > 0 && model.costAt(path[0]) < Infinity ? 0 : Infinity;
    for (const [index, cost] of costsAlong(finder, path).entries()) {
      const moves = index > 0 ? model.moves(path[index - 1]) : [{ to: path[0], cost: 0 }];
      sum += Math.min(
        ...moves.filter(({ to }) => key(to) === key(path[index])).map((move) => move.cost),
      );
      expect(cost === sum || (sum < Infinity && isClose(cost, sum)), `${cost} ${sum}`).toBe(true);
    }
    broken += Number(path.length > 0 && sum === Infinity);
  });
  expect(broken).toBeGreaterThan(50);
});

test('a gap is illegal unless the points are said to be turns or smooth, and a wait is free', () => {
  const finder = finderOn('...../.....');
  const path = [at(0, 0), at(0, 0), at(2, 0), at(4, 1)];
  expect(costsAlong(finder, path)).toEqual([0, 0, Infinity, Infinity]);
  expect(costsAlong(finder, path, { points: 'turns' })).toEqual([0, 0, 2, Infinity]);
  expect(costsAlong(finder, path, { points: 'smooth' })).toEqual([0, 0, 2, 2 + Math.sqrt(5)]);
});

test('of a link and a step between two cells, it takes the one that is cheaper with the next turn', () => {
  const grid = new ShapedGrid(gridOf('../..'));
  grid.link(at(0, 0), at(1, 0), 2);
  const path = [at(0, 0), at(1, 0), at(1, 1)];
  expect(costsAlong(new Pathfinder(grid), path, { turnCost: 5 })).toEqual([0, 1, 3]);
});

test('only an escape starts in a wall, and it enters no other', () => {
  const path = [at(0, 0), at(1, 0), at(2, 0), at(3, 0)];
  expect(costsAlong(finderOn('##.#'), path)).toEqual(path.map(() => Infinity));
  expect(costsAlong(finderOn('##.#'), path, { escape: true })).toEqual([0, 1, 2, Infinity]);
});

test('misuse is refused', () => {
  const finder = finderOn('..');
  expect(costsAlong(finder, [])).toEqual([]);
  expect(() => costsAlong(finder, [at(2, 0)])).toThrow('(2, 0) is not a cell');
  expect(() => costsAlong(finder, finder.findPath(at(0, 0), at(1, 0)) as any)).toThrow(
    WendwayError,
  );
  expect(() => costsAlong(finder, [], { within: 1 } as any)).toThrow('Unknown option');
});

test.each([
  ['31', 1, 1],
  ['13', 2.5, 2],
])(
  'on %s, a smoothed path over a link of cost %d between neighbours costs %d both ways',
  (row, link, cost) => {
    const grid = gridOf(row);
    grid.link(at(0, 0), at(1, 0), link);
    const finder = new Pathfinder(grid);
    const result = finder.findPath(at(0, 0), at(1, 0), { points: 'smooth' });
    expect([result.cost, costsAlong(finder, result.path, { points: 'smooth' })[1]]).toEqual([
      cost,
      cost,
    ]);
  },
);
