import { describe, expect, test } from 'vitest';
import { findWaypoints, Pathfinder, SlicedSearch, WALL } from 'wendway';
import { at, finderOn, gridOf, openGrid, spell } from './drawn.js';
import { name, Tower } from './tower.js';
import { forSeeds } from './worlds.js';

function anyJob({ random }: Tower, count, hasCosts) {
  const anyCost = () => random.pick([0, 0, -6, 2.5, 9, 30, Infinity]);
  return {
    ...random.pick([{}, { touch: true }, { touch: true }, { within: random.below(3) }]),
    goalCosts: hasCosts ? random.some(count, anyCost) : undefined,
  };
}

function askSome(tower: Tower, hasCosts) {
  const { random, finder } = tower;
  random.some(random.below(3) * 4, () => tower.edit());
  const from = tower.openPoint();
  const avoid = tower.anyAvoid(from);
  const costs = tower.costsFrom(from, avoid);
  random.some(4, () => {
    const closest = random.chance(0.35);
    const goals = random.some(random.pick([1, 2, 5, 20]), () => {
      const goal = tower.point();
      // The plain model knows only the nearest images of a map that wraps.
      if (!closest || tower.grid.wrap !== 'none' || random.chance(0.5)) return goal;
      return { ...goal, x: goal.x + random.below(25) - 12, y: goal.y + random.below(25) - 12 };
    });
    const maxCost = random.chance(0.2) && !(closest && hasCosts) ? random.below(15) : undefined;
    const options = { ...anyJob(tower, goals.length, hasCosts), avoid, closest, maxCost };
    tower.judge(from, goals, options, finder.findPath(from, goals, options), costs);
  });
}

describe.each([
  ['touch, within and goals off the map', false],
  ['goalCosts with those', true],
])('%s, as a plain search does', (_, hasCosts) => {
  test('on small maps', () => forSeeds(100, (random) => askSome(new Tower(random), hasCosts)));

  test('on large maps, prepared or not', () => {
    forSeeds(8, (random) => {
      const tower = new Tower(random, { isLarge: true });
      if (random.chance(0.4)) tower.finder.prepare();
      askSome(tower, hasCosts);
    });
  });

  test('in a flow field', () => {
    forSeeds(80, (random) => {
      const tower = new Tower(random, { isLarge: random.chance(0.1) });
      random.some(4, () => tower.edit());
      const from = tower.openPoint();
      const goals = random.some(random.pick([1, 3, 9]), () => tower.point());
      const options = { ...anyJob(tower, goals.length, hasCosts), avoid: tower.anyAvoid(from) };
      const field = tower.finder.flowField(goals, options);
      const path = [from];
      for (let next; (next = field.next(path.at(-1)));) path.push(next);
      const cost = field.costAt(from);
      tower.judge(from, goals, options, {
        status: cost < Infinity ? 'found' : 'no-path',
        path,
        cost,
      });
    });
  });
});

test('with any other options, a job costs what the best of its ends does, asked alone', () => {
  forSeeds(80, (random) => {
    const tower = new Tower(random, { isLarge: random.chance(0.1) });
    const { finder } = tower;
    random.some(4, () => tower.edit());
    const from = random.chance(0.8) ? tower.openPoint() : tower.point();
    const goals = random.some(random.pick([1, 3, 8]), () => tower.point());
    const job: any = anyJob(tower, goals.length, true);
    const others = {
      escape: true,
      turnCost: random.pick([0, 0.5, 4]),
      extraCost: random.pick([undefined, (one, other) => Math.abs(one.x + 2 * other.y) % 3]),
      ties: random.pick([undefined, 'fewer-turns', 'straight-line']),
      points: random.pick(['cells', 'turns']),
    };
    const costs = goals.flatMap((goal, index) => {
      let ends = [goal];
      if (job.touch) ends = tower.points().filter((point) => tower.touches(point, goal));
      if (job.within >= 0) ends = tower.points().filter(tower.nearTest(goal, job.within));
      return ends.map((end) => finder.findPath(from, end, others).cost + job.goalCosts[index]);
    });
    const result = finder.findPath(from, goals, { ...job, ...others });
    expect(result.cost).toBeCloseTo(Math.min(...costs), 8);
    const sliced = new SlicedSearch(finder, from, goals, { ...job, ...others });
    while (!sliced.step(7));
    expect(sliced.result).toEqual(result);
  });
});

describe('touch', () => {
  test('walks round a fence', () => {
    const grid = gridOf('.../.#./...');
    grid.setEdge(at(0, 1), at(1, 1), 'wall');
    const { path } = new Pathfinder(grid, { neighbors: 4 }).findPath(at(0, 1), at(1, 1), {
      touch: true,
    });
    expect(spell(path)).toMatch(/^0,1 0,(.) 1,\1$/);
  });

  test('gives a field to a building', () => {
    const building = [1, 2, 3].flatMap((y) => [2, 3, 4].map((x) => at(x, y)));
    const field = finderOn('....../..###./..###./..###./......').flowField(building, {
      touch: true,
    });
    expect([field.costAt(at(0, 2)), field.costAt(at(5, 4))]).toEqual([1, 0]);
  });

  test('steps off a goal, and lets a big unit reach a cliff', () => {
    expect(finderOn('..').findPath(at(0, 0), at(0, 0), { touch: true }).path).toHaveLength(2);
    const tank = finderOn('....#/....#', { size: { width: 2, height: 2 } });
    expect(tank.findPath(at(0, 0), at(4, 0), { touch: true }).path.at(-1)).toEqual(at(2, 0));
  });

  test('heeds a fence that is built during a sliced search', () => {
    const grid = openGrid(30, 3);
    const finder = new Pathfinder(grid, { neighbors: 4, algorithm: 'astar' });
    const search = new SlicedSearch(finder, at(0, 1), at(20, 1), { touch: true });
    search.step(3);
    grid.setEdge(at(19, 1), at(20, 1), 'wall');
    while (!search.step(50));
    expect(search.result!.cost).toBe(21);
  });
});

test('with closest, a click off the map leads to the border', () => {
  const finder = new Pathfinder(openGrid(300, 200));
  for (const x of [300, 5000, 1e18]) {
    const result = finder.findPath(at(5, 5), at(x, 70), { closest: true });
    expect([result.status, result.path.at(-1)]).toEqual(['partial', at(299, 70)]);
  }
  const free = findWaypoints(finder, at(50, 50), at(-33, 75), { closest: true, cellSize: 10 });
  expect([free.status, free.path.at(-1)]).toEqual(['partial', at(5, 75)]);
  expect(() => finder.findPath(at(5, 5), at(300, 0))).toThrow('not a cell');
});

test('goalCosts are part of the cost, and of what maxCost limits', () => {
  const finder = finderOn('.......');
  const ask = (options) =>
    finder.findPath(at(0, 0), [at(1, 0), at(6, 0), at(2, 0)], {
      goalCosts: [9, 1, WALL],
      ...options,
    });
  expect(ask({})).toMatchObject({ status: 'found', cost: 7, goalIndex: 1 });
  expect(ask({ maxCost: 6 })).toMatchObject({ status: 'no-path', reason: 'max-cost' });
  const free = findWaypoints(finder, at(0.5, 0.5), [at(1.5, 0.5), at(6.25, 0.5)], {
    goalCosts: [9, 1],
  });
  expect([free.cost, name(free.path.at(-1))]).toEqual([6.75, '6.25,0.5,undefined']);
});

test.each([
  [{ touch: true, within: 1 }, 'takes no within'],
  [{ beyond: 1, goalCosts: [0] }, 'takes no goalCosts'],
  [{ goalCosts: [0, 1] }, 'length of goalCosts'],
  [{ goalCosts: [NaN] }, 'goalCosts[0]'],
])('%o is a clear error', (options, message) => {
  expect(() => finderOn('..').findPath(at(0, 0), [at(1, 0)], options)).toThrow(message);
});
