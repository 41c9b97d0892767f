import { expect, test } from 'vitest';
import { Grid, Pathfinder, planFleet, type Point } from 'wendway';
import { collisionIn, faultIn, faultInPlan, fewestTicks, key } from './checker.js';
import { anyGrid, anyRules, anyTasks, drawn, Random } from './worlds.js';

const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);

test('the checker finds each kind of fault', () => {
  const finder = new Pathfinder(Grid.fromText('...\n...'));
  const move = (x: number, y: number, toX: number, toY: number) => ({
    finder,
    from: { x, y },
    to: { x: toX, y: toY },
  });
  expect(collisionIn([move(0, 0, 1, 0), move(2, 0, 1, 0)])).toMatch('share');
  expect(collisionIn([move(0, 0, 1, 0), move(1, 0, 0, 0)])).toMatch('swap');
  expect(collisionIn([move(0, 0, 1, 1), move(1, 0, 0, 1)])).toMatch('cross');
  expect(faultIn([move(0, 0, 2, 0)])).toMatch('no step');
  expect(faultIn([move(0, 0, 1, 0), move(1, 0, 2, 1)])).toBeUndefined();
});

test('on tiny maps there is a plan exactly if brute force finds one', () => {
  const outcomes = new Map<string, number>();
  for (const seed of seeds(300)) {
    const random = new Random(seed);
    const [width, height] = random.pick([
      [2, 2],
      [5, 1],
      [3, 2],
      [4, 2],
      [3, 3],
    ]);
    const grid = anyGrid(random, width, height);
    const finder = new Pathfinder(grid, anyRules(random, grid));
    const tasks = anyTasks(
      random,
      finder.grid,
      width * height > 6 ? 2 + random.below(2) : 2 + random.below(3),
    );
    const plan = planFleet(finder, tasks, { timeLimit: Infinity });
    const ticks = fewestTicks(finder, tasks);
    const outcome = plan.status === 'found' ? plan.status : plan.reason;
    outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
    const cutOff = tasks.map((task) => fewestTicks(finder, [task]) === Infinity);
    const expected =
      ticks < Infinity ? 'found' : cutOff.includes(true) ? 'unreachable' : 'impossible';
    expect(outcome, `seed ${seed}`).toBe(expected);
    if (plan.status === 'found')
      expect(faultInPlan(finder, tasks, plan.paths), `seed ${seed}`).toBeUndefined();
    else if (plan.reason === 'unreachable') expect(cutOff[plan.unit!], `seed ${seed}`).toBe(true);
  }
  for (const outcome of ['found', 'unreachable', 'impossible'])
    expect(outcomes.get(outcome)).toBeGreaterThan(20);
});

test('on any grid, first and improved plans are legal, and their figures true', () => {
  let improvedCount = 0;
  for (const seed of seeds(120)) {
    const random = new Random(seed);
    const grid = anyGrid(random, 5 + random.below(14), 5 + random.below(6));
    const finder = new Pathfinder(grid, anyRules(random, grid));
    const tasks = anyTasks(random, finder.grid, 2 + random.below(14)).filter(({ from, to }) =>
      finder.isConnected(from, to),
    );
    const first = planFleet(finder, tasks, { timeLimit: 100 });
    if (first.status !== 'found') {
      continue;
    }
    expect(planFleet(finder, tasks), `seed ${seed}`).toEqual(first);
    const improved = planFleet(finder, tasks, { improveFor: 8 });
    const alone = tasks.reduce((sum, task) => sum + fewestTicks(finder, [task]), 0);
    for (const plan of [first, improved]) {
      const arrivals = plan.paths.map((path) => path.length - 1);
      expect(faultInPlan(finder, tasks, plan.paths), `seed ${seed}`).toBeUndefined();
      expect(plan, `seed ${seed}`).toMatchObject({
        cost: arrivals.reduce((sum, ticks) => sum + ticks, 0),
        lowerBound: alone,
        makespan: Math.max(0, ...arrivals),
      });
    }
    expect(improved.cost, `seed ${seed}`).toBeLessThanOrEqual(first.cost);
    if (improved.cost < first.cost) improvedCount++;
  }
  expect(improvedCount).toBeGreaterThan(20);
});

test('a unit alone takes a cheapest path', () => {
  for (const seed of seeds(200)) {
    const random = new Random(seed);
    const grid = drawn(
      1 + random.below(40),
      2 + random.below(20),
      (
        (tiles) => () =>
          random.pick(tiles)
      )(random.pick(['...#', '..139#'])),
    );
    const finder = new Pathfinder(grid, anyRules(random, grid));
    for (const task of anyTasks(random, grid, 1)) {
      const [path] = planFleet(finder, [task], { improveFor: seed % 2 }).paths;
      const cost = path
        ?.slice(1)
        .reduce(
          (sum, { x, y }, index) =>
            sum + Math.hypot(x - path[index].x, y - path[index].y) * grid.costAt(x, y),
          0,
        );
      expect(cost ?? Infinity, `seed ${seed}`).toBeCloseTo(
        finder.findPath(task.from, task.to).cost,
        6,
      );
    }
  }
});

/** Whether robots get to their ends if each enters a cell only when those before it have left. */
function isCarriedOut(paths: Point[][], random: Random) {
  const visits = paths.map((path) =>
    path.flatMap((point, tick) =>
      tick > 0 && key(point) === key(path[tick - 1]) ? [] : [{ cell: key(point), tick }],
    ),
  );
  const queues = new Map<string, { tick: number }[]>();
  for (const visit of visits.flat().toSorted((one, other) => one.tick - other.tick))
    queues.set(visit.cell, [...(queues.get(visit.cell) ?? []), visit]);
  for (;;) {
    const able = visits.filter(([, next]) => next && queues.get(next.cell)![0] === next);
    if (able.length === 0) return visits.every(({ length }) => length === 1);
    for (const left of able) if (random.below(3) > 0) queues.get(left.shift()!.cell)!.shift();
  }
}

test('plans without rotations can be carried out with any delays, as most others cannot', () => {
  let deadlocks = 0;
  for (const seed of seeds(24)) {
    const random = new Random(seed);
    const grid = drawn(12, 12, (x, y) => (x % 4 === 2 && y % 3 === 1 ? '#' : '.'));
    const finder = new Pathfinder(grid, { neighbors: seed % 3 ? 4 : 8 });
    const tasks = anyTasks(random, grid, 60);
    const { paths } = planFleet(finder, tasks, { rotations: false, improveFor: seed % 2 ? 20 : 0 });
    expect(faultInPlan(finder, tasks, paths), `seed ${seed}`).toBeUndefined();
    expect(isCarriedOut(paths, random), `seed ${seed}`).toBe(true);
    if (!isCarriedOut(planFleet(finder, tasks).paths, random)) deadlocks++;
  }
  expect(deadlocks).toBeGreaterThan(12);
});
