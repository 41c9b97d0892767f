import { expect, test } from 'vitest';
import { type FlowField, Pathfinder, type Point, ShapedGrid } from 'wendway';
import { at, finderOn, gridOf, openGrid } from '../grid/drawn.js';
import { forSeeds } from '../grid/worlds.js';
import { cellOf, Scene } from './scene.js';

test('a unit that is steered from any position arrives, and goes through nothing', () => {
  let arrived = 0;
  forSeeds(600, (random) => {
    const side = random.pick([1, 1, 1, 2]);
    const scene = Scene.random(random, {
      grounds: random.pick([['.'], ['.', 'm']]),
      options: {
        neighbors: random.pick([4, 8, 8]),
        corners: random.pick(['avoid', 'cut', 'squeeze']),
        size: { width: side, height: side },
      },
    });
    if (random.chance(0.3)) scene.addEdges(random, ['wall', 'wall', 'one-way']);
    const [from, goal] = [scene.anyPosition(random), random.pick(scene.cells())];
    const field = scene.finder().flowField(goal);
    if (!from || (side === 1 && field.costAt(cellOf(from)) === Infinity)) return;
    const stride = 0.05 + 0.4 * random.next();
    const trail = [from];
    for (let way; trail.length < 5000 && (way = field.directionAt(trail.at(-1)!));) {
      expect(Math.hypot(way.x, way.y)).toBeCloseTo(1, 12);
      trail.push(at(trail.at(-1)!.x + stride * way.x, trail.at(-1)!.y + stride * way.y));
    }
    if (side > 1 && trail.length === 1) return;
    arrived++;
    const end = trail.at(-1)!;
    const offGoal = Math.max(
      Math.abs(end.x - goal.x - side / 2),
      Math.abs(end.y - goal.y - side / 2),
    );
    expect(offGoal, scene.describe([from, goal, end])).toBeLessThanOrEqual(side / 2);
    if (side === 1 || scene.barred.size === 0)
      expect(scene.costOfLines(trail), scene.describe(trail)).toBeLessThan(Infinity);
  });
  expect(arrived).toBeGreaterThan(250);
});

function walk(field: FlowField, from: Point) {
  const trail = [from];
  for (let way; (way = field.directionAt(trail.at(-1)!));)
    trail.push(at(trail.at(-1)!.x + 0.1 * way.x, trail.at(-1)!.y + 0.1 * way.y));
  return trail;
}

test.for(['plain', 'mud', 'a thin wall', 'a small field'])(
  'a unit heads straight for a goal in sight, with %s elsewhere',
  (kind) => {
    const grid = openGrid(200, 200);
    grid.setCost('m', 5);
    if (kind === 'mud') grid.set(3, 19, 'm');
    if (kind === 'a thin wall') grid.setEdge(at(3, 19), at(4, 19), 'wall');
    const options = kind === 'a small field' ? { maxCost: 50 } : {};
    const field = new Pathfinder(grid).flowField(at(40, 17), options);
    const { x, y } = field.directionAt(at(0, 0))!;
    expect(Math.atan2(y, x)).toBeCloseTo(Math.atan2(17.5, 40.5), 9);
    expect(0.1 * walk(field, at(0.5, 0.5)).length).toBeLessThan(Math.hypot(40, 17));
  },
);

test('a line does not cross dear ground, and later edits change nothing', () => {
  const grid = openGrid(41, 21);
  grid.setCost('m', 9);
  grid.set(20, 9, 'm');
  const field = new Pathfinder(grid).flowField(at(40, 17));
  grid.set(20, 9, 1);
  const trail = walk(field, at(0.5, 0.5));
  expect(trail.map(cellOf)).not.toContainEqual(at(20, 9));
  expect(0.1 * trail.length).toBeLessThan(1.03 * Math.hypot(40, 17));
});

test('a small field steers as the whole one does, in units of cellSize', () => {
  const finder = new Pathfinder(openGrid(200, 200));
  for (const options of [{}, { maxCost: 4 }]) {
    const field = finder.flowField(at(5, 5), options);
    expect(field.directionAt(at(31, 55), { cellSize: 10 })).toEqual(at(1, 0));
    expect(field.directionAt(at(51, 59), { cellSize: 10 })).toBeNull();
  }
});

test('there is no direction without a path, or where the way on is a link', () => {
  const grid = new ShapedGrid(openGrid(200, 200));
  grid.setEdge(at(0, 0), at(1, 0), 'wall');
  grid.link(at(0, 0), at(1, 0), 1);
  for (const options of [{}, { maxCost: 4 }]) {
    const field = new Pathfinder(grid).flowField(at(2, 0), options);
    expect([field.directionAt(at(0.5, 0.5)), field.next(at(0, 0))]).toEqual([null, at(1, 0)]);
  }
  expect(finderOn('.#.').flowField(at(2, 0)).directionAt(at(0.5, 0.5))).toBeNull();
});

test('misuse is refused', () => {
  const field = finderOn('..').flowField(at(0, 0));
  expect(() => field.directionAt(at(2, 0))).toThrow('(2, 0) is not on this 2x1 grid');
  expect(() => field.directionAt(at(0, 0), { size: 2 } as any)).toThrow('Unknown option');
  const hexagons = new Pathfinder(new ShapedGrid(gridOf('../..'), { layout: 'hex-odd-rows' }));
  expect(() => hexagons.flowField(at(0, 0)).directionAt(at(1, 1))).toThrow("needs a 'square' grid");
});
