import { expect, test } from 'vitest';
import { Grid, Pathfinder, planFleet, type PlanFleetOptions } from 'wendway';
import { faultInPlan, key } from './checker.js';
import { anyTasks, drawn, Random } from './worlds.js';

const task = (x: number, y: number, toX: number, toY: number) => ({
  from: { x, y },
  to: { x: toX, y: toY },
});
const walkerOn = (map: string) =>
  new Pathfinder(Grid.fromText(map.replaceAll('/', '\n')), { neighbors: 4 });

function solved(finder: Pathfinder, tasks: ReturnType<typeof task>[], options?: PlanFleetOptions) {
  const plan = planFleet(finder, tasks, options);
  if (plan.status !== 'found') throw new Error(`No plan: ${plan.reason}`);
  expect(faultInPlan(finder, tasks, plan.paths)).toBeUndefined();
  return plan;
}

test('no units, and units that are already there, make a plan that costs nothing', () => {
  const finder = walkerOn('...');
  expect(solved(finder, [])).toEqual({
    status: 'found',
    paths: [],
    cost: 0,
    lowerBound: 0,
    makespan: 0,
  });
  expect(solved(finder, [task(1, 0, 1, 0)], { improveFor: 60_000 }).paths).toEqual([
    [{ x: 1, y: 0 }],
  ]);
});

test('a unit leaves its goal to let another by, and its path ends at its last arrival', () => {
  const plan = solved(walkerOn('...../##.##'), [task(2, 0, 2, 0), task(0, 0, 4, 0)], {
    improveFor: 30,
  });
  expect(plan.paths[0].map(key)).toContain('2,1');
  expect(plan).toMatchObject({ cost: 7, lowerBound: 4, makespan: 4 });
});

test('units back out of a dead end to change their order in it', () => {
  const finder = walkerOn('...#######/........../...#######');
  solved(
    finder,
    [6, 7, 8, 9].map((x) => task(x, 1, 15 - x, 1)),
  );
});

test('units turn round a ring that has no free cell', () => {
  const plan = solved(walkerOn('../..'), [
    task(0, 0, 1, 0),
    task(1, 0, 1, 1),
    task(1, 1, 0, 1),
    task(0, 1, 0, 0),
  ]);
  expect(plan.makespan).toBe(1);
});

test('without rotations, a ring that has no free cell cannot turn', () => {
  const ring = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ].map(([x, y]) => ({ x, y }));
  const tasks = ring.map((from, unit) => ({ from, to: ring[(unit + 1) % 4] }));
  const finder = new Pathfinder(Grid.fromText('..\n..'), { neighbors: 4 });
  expect(planFleet(finder, tasks, { rotations: false })).toMatchObject({ reason: 'impossible' });
});

test('diagonals do not cross', () => {
  const plan = solved(
    new Pathfinder(Grid.fromText('..\n..')),
    [task(0, 0, 1, 1), task(1, 0, 0, 1)],
    { improveFor: 10 },
  );
  expect(plan).toMatchObject({ cost: 3, lowerBound: 2 });
});

test('terrain steers a unit but does not slow it, also after improving', () => {
  const tasks = [task(0, 0, 4, 0), task(4, 1, 0, 1)];
  const round = solved(walkerOn('.999./...../.....'), tasks, { improveFor: 20 });
  expect(round.paths.flat().filter(({ x, y }) => y === 0 && x % 4 > 0)).toEqual([]);
  expect(round.lowerBound).toBe(8);
  expect(solved(walkerOn('.999.'), tasks.slice(0, 1)).cost).toBe(4);
});

test('ground that is dearer by many orders of magnitude is still crossed', () => {
  const grid = Grid.fromText('....X....\n....X....', { X: 1e20 });
  expect(solved(new Pathfinder(grid), [task(0, 0, 8, 0), task(8, 1, 0, 1)]).cost).toBe(16);
});

test('a link that costs nothing leads to a goal, also while improving', () => {
  const finder = walkerOn('...#./...#.');
  finder.grid.link({ x: 2, y: 0 }, { x: 4, y: 0 }, 0);
  const plan = solved(finder, [task(0, 0, 4, 0), task(4, 1, 0, 1)], { improveFor: 30 });
  expect(plan.lowerBound).toBe(8);
});

test('a unit waits before a one-way link until another has come out past its end', () => {
  const finder = new Pathfinder(Grid.fromText('3..9'));
  finder.grid.setEdge({ x: 0, y: 0 }, { x: 1, y: 0 }, 'one-way');
  finder.grid.link({ x: 0, y: 0 }, { x: 2, y: 0 }, 1, { oneWay: true });
  solved(finder, [task(0, 0, 3, 0), task(3, 0, 2, 0)]);
});

test('a queue of 20,000 units in a corridor does not overflow the stack', () => {
  const finder = walkerOn('.'.repeat(20_001));
  const plan = planFleet(
    finder,
    Array.from({ length: 20_000 }, (_, x) => task(x, 0, x + 1, 0)),
    { timeLimit: Infinity },
  );
  expect(plan.status).toBe('found');
});

test('improving brings a crowded plan near to its bound', () => {
  const random = new Random(1);
  const finder = new Pathfinder(
    drawn(20, 20, (x, y) => (x % 3 && y % 3 === 1 ? '#' : '.')),
    { neighbors: 4 },
  );
  const tasks = anyTasks(random, finder.grid, 60);
  const first = solved(finder, tasks);
  const excess = ({ cost, lowerBound }: typeof first) => cost - lowerBound;
  expect(excess(solved(finder, tasks, { improveFor: 500 }))).toBeLessThan(0.7 * excess(first));
});

test.for([
  ['#..', [task(1, 0, 1, 0), task(0, 0, 2, 0)], { reason: 'start-is-wall', unit: 1 }],
  ['..#', [task(0, 0, 2, 0)], { reason: 'goal-is-wall', unit: 0 }],
  ['..#.', [task(0, 0, 1, 0), task(1, 0, 3, 0)], { reason: 'unreachable', unit: 1 }],
  ['....', [task(0, 0, 3, 0), task(3, 0, 0, 0)], { reason: 'impossible' }],
] as const)('on %s, the answer says why there is no plan', ([map, tasks, why]) => {
  expect(planFleet(walkerOn(map), tasks)).toStrictEqual({
    status: 'no-plan',
    ...why,
    paths: [],
    cost: Infinity,
  });
});

test('time runs out where there are too many arrangements to try', () => {
  const finder = walkerOn(`..########/##########${'/..........'.repeat(8)}`);
  const crowd = Array.from({ length: 10 }, (_, x) => task(x, 2, 9 - x, 9));
  const tasks = [task(0, 0, 1, 0), task(1, 0, 0, 0), ...crowd];
  expect(planFleet(finder, tasks, { timeLimit: 50 })).toMatchObject({ reason: 'time-limit' });
});

test('misuse is an error that names the cause', () => {
  const finder = walkerOn('...');
  const plan = (units: any, options?: any) => () => planFleet(finder, units, options);
  expect(plan([task(0, 0, 1, 0), task(2, 0, 0, 0), task(0, 0, 2, 0)])).toThrow(
    'Units 0 and 2 have the same start, (0, 0)',
  );
  expect(plan([task(0, 0, 1, 0), task(2, 0, 1, 0)])).toThrow('Units 0 and 1 have the same goal');
  expect(plan([task(0, 0, 3, 0)])).toThrow("Unit 0's goal (3, 0) is not a cell");
  expect(plan([null])).toThrow("Unit 0's start");
  expect(plan(task(0, 0, 1, 0))).toThrow('units must be an array');
  expect(plan([], { timeout: 5 })).toThrow("Unknown option 'timeout'");
  expect(plan([], { improveFor: Infinity })).toThrow('improveFor must be a finite');
  const tank = new Pathfinder(finder.grid, { size: { width: 2, height: 1 } });
  expect(() => planFleet(tank, [])).toThrow('units of one cell, not 2x1');
  expect(() => planFleet(finder.grid as any, [])).toThrow('must be a Pathfinder');
});
