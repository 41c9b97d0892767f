import { expect, test } from 'vitest';
import { findWaypoints, Pathfinder, ShapedGrid, WALL } from 'wendway';
import { at, finderOn, gridOf, openGrid } from '../grid/drawn.js';
import { forSeeds } from '../grid/worlds.js';
import { cellOf, distance, lengthOf, Scene } from './scene.js';

/** Avoids a few cells other than those at `start`, as a list or as a test. */
function addAvoided(random, scene: Scene, start, reach = 0) {
  const isAtStart = ({ x, y }) =>
    Math.max(Math.abs(x - cellOf(start).x), Math.abs(y - cellOf(start).y)) <= reach;
  const cells = scene.cells().filter((cell) => random.chance(0.06) && !isAtStart(cell));
  scene.avoid(cells);
  return random.chance(0.5)
    ? cells
    : ({ x, y }) => cells.some((cell) => cell.x === x && cell.y === y);
}

test('waypoints are legal, and cost what their lines do, with any rules', () => {
  let found = 0;
  forSeeds(1500, (random) => {
    const scene = Scene.random(random, {
      grounds: random.pick([['.'], ['.'], ['m'], ['.', 'm'], ['.', 'm', 'r']]),
      options: {
        neighbors: random.pick([4, 8, 8]),
        corners: random.pick(['avoid', 'cut', 'squeeze']),
        algorithm: random.pick(['auto', 'auto', 'dfs']),
      },
    });
    const finder = scene.finder();
    for (let round = 0; round < 2; round++) {
      scene.avoid([]);
      if (random.chance(0.2)) scene.addEdges(random, ['wall', 'wall', 'one-way', 'open']);
      const ends = random.some(2, () => random.pick(scene.cells()));
      if (random.chance(0.2) && distance(ends[0], ends[1]) > 0) scene.link(ends[0], ends[1], 0.75);
      scene.setTile(random.pick(scene.cells()), random.pick(['#', '.', 'm']));
      const [from, to] = [scene.anyPosition(random), scene.anyPosition(random)];
      if (!from) return;
      const avoid = random.chance(0.3) ? addAvoided(random, scene, from) : undefined;
      const result = findWaypoints(finder, from, to, { avoid });
      const byCells = finder.findPath(cellOf(from), cellOf(to), { avoid });
      expect(result.status).toBe(byCells.status);
      if (result.status === 'no-path') continue;
      found++;
      expect([result.path[0], result.path.at(-1)]).toEqual([from, to]);
      const told = scene.describe(result.path);
      expect(scene.costsOf(result.path), told).toContainEqual(expect.closeTo(result.cost, 5));
      const middles = byCells.path.map(({ x, y }) => ({ x: x + 0.5, y: y + 0.5 }));
      const slack = scene.costsOf([from, ...middles, to]).filter(Number.isFinite);
      expect(result.cost, told).toBeLessThan(Math.max(...slack) + 1e-5);
    }
  });
  expect(found).toBeGreaterThan(2000);
});

test('waypoints pay the extra cost of each step that their lines take', () => {
  let paid = 0;
  forSeeds(600, (random) => {
    const scene = Scene.random(random, { options: { corners: random.pick(['avoid', 'cut']) } });
    const width = scene.rows[0].length;
    const share = random.pick([0.05, 0.3, 1]);
    const tolls = scene
      .cells()
      .map(() => (random.chance(share) ? random.pick([0.25, 4, 4, WALL]) : 0));
    const isUphillOnly = random.chance(0.5);
    scene.extraCost = (from, to) =>
      isUphillOnly && to.x < from.x ? 0 : tolls[to.y * width + to.x];
    const [from, to] = [scene.anyPosition(random), scene.anyPosition(random)];
    if (!from) return;
    const options = {
      extraCost: isUphillOnly ? scene.extraCost : tolls,
      radius: random.pick([0, 0.3]),
    };
    const { path, cost } = findWaypoints(scene.finder(), from, to, options);
    if (path.length === 0) return;
    expect(cost, scene.describe([path, tolls])).toBeLessThan(Infinity);
    expect(cost, scene.describe([path, tolls])).toBeCloseTo(scene.costOfLines(path), 5);
    paid += Number(cost > lengthOf(path) + 0.1);
  });
  expect(paid).toBeGreaterThan(100);
});

test('waypoints keep their radius from walls, thin walls, avoided cells and the border', () => {
  let bent = 0;
  forSeeds(1500, (random) => {
    const size = { width: random.pick([1, 1, 1, 2, 3]), height: random.pick([1, 1, 1, 2, 3]) };
    const scene = Scene.random(random, {
      grounds: random.pick([['.'], ['.'], ['.', 'm', 'r']]),
      options: { size, neighbors: random.pick([4, 8, 8]), corners: random.pick(['avoid', 'cut']) },
    });
    if (random.chance(0.2)) scene.addEdges(random, ['wall']);
    const radius = (Math.min(size.width, size.height) / 2) * random.pick([1, 0.8, random.next()]);
    const [from, to] = [scene.anyPosition(random), scene.anyPosition(random)];
    if (!from) return;
    const avoid = random.chance(0.3) ? addAvoided(random, scene, from, 2) : undefined;
    const { path } = findWaypoints(scene.finder(), from, to, { radius, avoid });
    if (path.length === 0) return;
    const told = scene.describe(path);
    expect(scene.costOfLines(path), told).toBeLessThan(Infinity);
    const isCramped = Math.min(scene.clearance(from), scene.clearance(to)) < radius;
    if (isCramped && size.width * size.height > 1) return;
    for (let index = 1; index < path.length; index++) {
      // Only the ends can be nearer than that, and a small unit's leg from one gets no nearer.
      const ends = [path[index - 1], path[index]].filter(
        (end) => end === path[0] || end === path.at(-1),
      );
      const least = Math.min(radius, ...ends.map((end) => scene.clearance(end)));
      expect(scene.clearance(path[index - 1], path[index]), told).toBeGreaterThan(least - 1e-6);
    }
    bent += Number(path.length > 2);
  });
  expect(bent).toBeGreaterThan(400);
});

test('waypoints are seldom longer than the true shortest path, and then by little', () => {
  const excesses: number[] = [];
  forSeeds(150, (random) => {
    const scene = Scene.random(random, { side: 10 });
    if (random.chance(0.3)) scene.addEdges(random, ['wall']);
    const [from, to] = [scene.anyPosition(random), scene.anyPosition(random)];
    const { path, cost } = from ? findWaypoints(scene.finder(), from, to) : { path: [], cost: 0 };
    if (path.length < 2) return;
    expect(cost).toBeCloseTo(lengthOf(path), 10);
    excesses.push(cost / scene.shortest(from, to) - 1);
  });
  expect(Math.min(...excesses)).toBeGreaterThan(-1e-4);
  expect(excesses.filter((excess) => excess < 1e-4).length).toBeGreaterThan(0.85 * excesses.length);
  expect(excesses.reduce((sum, excess) => sum + excess) / excesses.length).toBeLessThan(0.02);
});

const near = (...points) => points.map(([x, y]) => at(expect.closeTo(x, 6), expect.closeTo(y, 6)));

test('the first leg from a true position crosses no wall, and each waypoint is in an open cell', () => {
  const { path, cost } = findWaypoints(finderOn('.#./...'), at(0.9, 0.1), at(2.1, 0.1));
  expect(path).toEqual(near([0.9, 0.1], [1, 1], [2, 1], [2.1, 0.1]));
  expect(path.map(cellOf)).toEqual([at(0, 0), at(0, 1), at(2, 1), at(2, 0)]);
  expect(cost).toBeCloseTo(lengthOf(path), 12);
});

test('within one cell, the path is one line, or one point', () => {
  const finder = finderOn('3');
  expect(findWaypoints(finder, at(0.25, 0), at(0.75, 0))).toMatchObject({
    path: [at(0.25, 0), at(0.75, 0)],
    cost: expect.closeTo(1.5, 6),
  });
  for (const radius of [0, 0.5]) {
    expect(findWaypoints(finder, at(0.1, 0), at(0.1, 0), { radius })).toMatchObject({
      status: 'found',
      path: [at(0.1, 0)],
      cost: 0,
    });
  }
});

test('the tip of a thin wall is one waypoint', () => {
  const grid = new ShapedGrid(gridOf('../../..'));
  for (const y of [0, 1]) grid.setEdge(at(0, y), at(1, y), 'wall');
  const { path } = findWaypoints(new Pathfinder(grid), at(0.5, 0.5), at(1.5, 0.5));
  expect(path).toEqual(near([0.5, 0.5], [1, 2], [1.5, 0.5]));
});

test('only a unit that squeezes goes between two walls that touch', () => {
  const ask = (corners) =>
    findWaypoints(finderOn('..#./##..', { corners }), at(0.5, 0.5), at(3.5, 1.9));
  expect(ask('cut').status).toBe('no-path');
  expect(ask('squeeze').path).toEqual(near([0.5, 0.5], [2, 1], [2, 1], [3.5, 1.9]));
});

test('a step over a seam is a leg between the middles of its cells', () => {
  const finder = new Pathfinder(new ShapedGrid(openGrid(12, 1), { wrap: 'x' }));
  const { path, cost } = findWaypoints(finder, at(1.25, 0.5), at(10.75, 0.5));
  expect([path, cost]).toEqual([near([1.25, 0.5], [0.5, 0.5], [11.5, 0.5], [10.75, 0.5]), 2.5]);
});

test('waypoints follow each edit', () => {
  const grid = openGrid(100, 9);
  const finder = new Pathfinder(grid);
  const ask = () => findWaypoints(finder, at(0.5, 4.5), at(99.5, 4.5)).path.slice(1, -1);
  for (let y = 3; y < 9; y++) grid.set(70, y, WALL);
  expect(ask()).toEqual(near([70, 3], [71, 3]));
  grid.set(70, 2, WALL);
  expect(ask()).toEqual(near([70, 2], [71, 2]));
  for (const y of [2, 3]) grid.set(70, y, 1);
  expect(ask()).toEqual(near([70, 4], [71, 4]));
});

test('lines go round cells with an extra cost, and pay for those that they must cross', () => {
  const extraCost = [...'0090000900009000090022222'].map(Number);
  const finder = new Pathfinder(openGrid(5, 5));
  const options = { extraCost: extraCost.map((extra, cell) => (cell < 20 ? extra : 0)) };
  const round = findWaypoints(finder, at(0.5, 0.5), at(4.5, 0.5), options);
  expect(round.path).toEqual(near([0.5, 0.5], [2, 4], [3, 4], [4.5, 0.5]));
  const through = findWaypoints(finder, at(0.5, 4.5), at(1.5, 4.5), { extraCost });
  expect(through.cost).toBe(3);
});

test('a forbidden step stops a line, also through a corner for a unit with no diagonals', () => {
  const extraCost = (from, to) => (from.y !== to.y && from.x === to.x && from.x < 3 ? Infinity : 0);
  const finder = new Pathfinder(openGrid(4, 2), { neighbors: 4 });
  const { path } = findWaypoints(finder, at(0.5, 0.5), at(1.5, 1.5), { extraCost });
  expect(Math.max(...path.map(({ x }) => x))).toBeGreaterThan(3);
  const smooth = finder.findPath(at(0, 0), at(1, 1), { extraCost, points: 'smooth' });
  expect(smooth.path).toContainEqual(at(3, 1));
});

test('the options of findPath keep their meaning', () => {
  const finder = finderOn('#...#.');
  const ask = (from, to, options?) => findWaypoints(finder, from, to, { cellSize: 10, ...options });
  expect(ask(at(12, 5), [at(55, 5), at(38, 5)])).toMatchObject({
    path: [at(12, 5), at(38, 5)],
    goalIndex: 1,
  });
  expect(ask(at(12, 5), at(55, 5))).toMatchObject({ status: 'no-path', reason: 'unreachable' });
  expect(ask(at(12, 5), at(55, 5), { closest: true })).toMatchObject({
    status: 'partial',
    path: [at(12, 5), at(35, 5)],
  });
  expect(ask(at(12, 5), at(38, 5), { within: 1 }).path).toEqual([at(12, 5), at(25, 5)]);
  expect(ask(at(12, 5), at(38, 5), { within: 2 }).path).toEqual([at(12, 5)]);
  expect(ask(at(12, 5), at(38, 5), { maxCost: 1 })).toMatchObject({ reason: 'max-cost' });
  expect(ask(at(2, 5), at(38, 5))).toMatchObject({ reason: 'start-is-wall' });
  expect(ask(at(2, 5), at(38, 5), { escape: true }).path).toEqual([at(2, 5), at(15, 5), at(38, 5)]);
});

test('a big unit ends at its goal with closest too, and otherwise as near as it can', () => {
  const finder = finderOn('......#./......#.', { size: { width: 2, height: 2 } });
  const ask = (to) => findWaypoints(finder, at(1, 1), to, { closest: true, radius: 1 });
  expect(ask(at(4.25, 1))).toMatchObject({ status: 'found', path: [at(1, 1), at(4.25, 1)] });
  expect(ask(at(7.5, 1))).toMatchObject({ status: 'partial', path: [at(1, 1), at(5, 1)] });
});

test('misuse is refused', () => {
  const ask =
    (options, rules?, to = at(1, 1)) =>
    () =>
      findWaypoints(finderOn('../..', rules), at(1, 1), to, options);
  expect(ask({ cellSize: 32, radius: 17 })).toThrow('radius must be at most 16');
  expect(ask({ radius: 0.1 }, { corners: 'squeeze' })).toThrow("corners: 'squeeze'");
  expect(ask({ radius: 1 }, { size: { width: 2, height: 2 } })).not.toThrow();
  expect(ask({ radius: -1 })).toThrow('radius');
  expect(ask({ cellSize: 0 })).toThrow('cellSize');
  expect(ask({ points: 'turns' })).toThrow('Unknown option');
  expect(ask({}, {}, at(2, 1))).toThrow('The goal (2, 1) is not on this 2x2 grid');
  expect(ask({}, {}, at(NaN, 1))).toThrow('The goal (NaN, 1)');
  const hexagons = new Pathfinder(new ShapedGrid(gridOf('../..'), { layout: 'hex-odd-rows' }));
  expect(() => findWaypoints(hexagons, at(0, 0), at(1, 1))).toThrow("needs a 'square' grid");
});

/** Walks a unit that asks again after each stride. Returns how far it went, if it arrived. */
function walkAsking(finder, from, to, options, stride, limit) {
  let position = from;
  for (let walked = 0; walked < limit; walked += stride) {
    const { path } = findWaypoints(finder, position, to, options);
    if (path.length === 0) return Infinity;
    let left = stride;
    for (const next of path.slice(1)) {
      const share = Math.min(left / distance(position, next), 1);
      left -= distance(position, next);
      position = at(
        position.x + share * (next.x - position.x),
        position.y + share * (next.y - position.y),
      );
      if (left < 0) break;
    }
    // As a game that keeps its positions in 32 bits would.
    position = at(Math.fround(position.x), Math.fround(position.y));
    if (left >= 0) return walked;
  }
  return Infinity;
}

test('a big unit that asks each frame reaches a goal by a wall', () => {
  const finder = finderOn('.......#/'.repeat(6), { size: { width: 2, height: 2 } });
  for (const radius of [undefined, 0, 1])
    expect(walkAsking(finder, at(2, 3), at(6.8, 3), { radius }, 0.1, 6)).toBeLessThan(4.9);
});

test('a unit that rounding has put on the border of a wall goes on', () => {
  const finder = finderOn('..../.##.');
  expect(findWaypoints(finder, at(2, 1), at(3.5, 1.5)).path).toEqual(
    near([2, 1], [3, 1], [3.5, 1.5]),
  );
  expect(findWaypoints(finder, at(2, 1.01), at(3.5, 1.5)).status).toBe('no-path');
});

test('asking again from any point of a path leads on, for every size and radius', () => {
  let trips = 0;
  forSeeds(400, (random) => {
    const size = { width: random.pick([1, 1, 2, 2, 3]), height: random.pick([1, 1, 2, 2, 3]) };
    const scene = Scene.random(random, {
      grounds: random.pick([['.'], ['.'], ['.', 'm', 'r']]),
      options: { size, neighbors: random.pick([4, 8, 8]), corners: random.pick(['avoid', 'cut']) },
    });
    if (random.chance(0.2)) scene.addEdges(random, ['wall', 'one-way']);
    const radius = (Math.min(size.width, size.height) / 2) * random.pick([0, 1, random.next()]);
    const [from, to] = [scene.anyPosition(random), scene.anyPosition(random)];
    const finder = scene.finder();
    const { path } = from ? findWaypoints(finder, from, to, { radius }) : { path: [] };
    if (path.length === 0) return;
    trips++;
    const stride = random.pick([0.03, 0.1, 0.37]);
    const walked = walkAsking(finder, from, to, { radius }, stride, 3 * lengthOf(path) + 5);
    expect(walked, scene.describe([radius, stride, path])).toBeLessThan(Infinity);
  });
  expect(trips).toBeGreaterThan(150);
});

test('by default, a big unit keeps its body off walls, and a robot keeps to its widened map', () => {
  const size = { width: 3, height: 3 };
  const rows = '........./'.repeat(3) + '....#..../'.repeat(3);
  const { path } = findWaypoints(finderOn(rows, { size }), at(1.5, 4.5), at(7.5, 4.5));
  expect(path.slice(1, -1)).toEqual(near([2.5, 1.5], [6.5, 1.5]));
  const map = { radius: 0.3, toWorld: ({ x, y }) => at(x + 0.5, y + 0.5), toCell: cellOf };
  const robot = findWaypoints(finderOn('.../.#.'), at(0.5, 1.5), at(2.5, 1.5), { map });
  expect(robot.path.slice(1, -1)).toEqual(near([0.5, 0.5], [2.5, 0.5]));
});
