import { describe, expect, test } from 'vitest';
import { Grid, Pathfinder, WALL } from 'wendway';
import { Walk } from '../../src/grid/paths/walk.js';
import { contextOf } from '../../src/grid/pathfinder.js';
import { Scanner } from '../../src/grid/search/jps/scanner.js';
import { at, openGrid } from './drawn.js';
import { anyRules, FlatMap, LANDSCAPES } from './flat.js';
import { isClose } from './model.js';
import { callsOf } from './strategies.js';
import { forSeeds, Random } from './worlds.js';

function expectCheapest(map: FlatMap, finder, from, goals) {
  const costs = map.costsFrom(from);
  const faults = goals.flatMap((to) => {
    const fault = map.faultOf(finder.findPath(from, to), from, to, costs[map.cellOf(to)]);
    return fault ? `${from.x},${from.y} to ${to.x},${to.y}: ${fault}` : [];
  });
  expect(faults).toEqual([]);
  return costs;
}

function set(map: FlatMap, grid, point, cost) {
  map.values[map.cellOf(point)] = cost;
  grid.set(point.x, point.y, cost);
}

describe('on larger maps, the default search matches plain Dijkstra', () => {
  test.each(Object.keys(LANDSCAPES))('%s: fresh, edited and prepared', (name) => {
    forSeeds(4, (random) => {
      const rules = anyRules(random);
      const blank = new FlatMap(100 + random.below(200), 100 + random.below(30), rules);
      const map = LANDSCAPES[name](blank, random);
      const grid = map.toGrid();
      const finder = new Pathfinder(grid, rules);
      for (let round = 0; round < 4; round++) {
        if (round === 2) finder.prepare();
        const from = map.openPoint(random);
        const goals = random.some(25, () => map.openPoint(random));
        const costs = expectCheapest(map, finder, from, goals);
        const few = goals.slice(0, random.pick([3, 12]));
        const least = Math.min(...few.map((goal) => costs[map.cellOf(goal)]));
        expect(isClose(finder.findPath(from, few).cost, least)).toBe(true);
        const field = finder.flowField(goals[0]);
        expect(isClose(field.costAt(from), costs[map.cellOf(goals[0])])).toBe(true);

        // Edits on the paths just found are those that kept jumps must notice.
        for (const goal of goals.slice(0, 10)) {
          const point = random.pick(finder.findPath(from, goal).path) ?? goal;
          set(map, grid, point, random.pick([WALL, WALL, random.pick(map.values)]));
          set(map, grid, map.pointOf(random.below(map.values.length)), 1);
        }
      }
    });
  });

  test.each([
    [8, false],
    [8, true],
    [4, false],
    [4, true],
  ])(
    'a gap far along a run of over 1,024 cells (%d neighbours, upright: %s)',
    (neighbors, isUpright) => {
      const place = (along, across) => (isUpright ? at(across, along) : at(along, across));
      const { x: width, y: height } = place(1500, 12);
      const map = new FlatMap(width, height, { neighbors });
      for (let along = 0; along < 1499; along++) map.values[map.cellOf(place(along, 6))] = WALL;
      for (let across = 1; across < 6; across++) map.values[map.cellOf(place(4, across))] = WALL;
      const grid = map.toGrid();
      const finder = new Pathfinder(grid, map.options);
      const ask = () => expectCheapest(map, finder, place(0, 5), [place(0, 11), place(1300, 8)]);
      ask();
      for (const along of [1400, 1200, 1030, 1020, 500]) {
        set(map, grid, place(along, 6), 1);
        ask();
      }
      finder.prepare();
      ask();
    },
  );
});

test('jumps expand a small share of what the textbook does', () => {
  forSeeds(1, (random) => {
    const map = new FlatMap(200, 200).discs(random, 60, 10, WALL);
    const ends = random.some(30, () => [map.openPoint(random), map.openPoint(random)]);
    const workOf = (finder) =>
      ends.reduce((sum, [from, to]) => sum + finder.findPath(from, to).expanded, 0);
    const finder = new Pathfinder(map.toGrid());
    const byDefault = workOf(finder);
    expect(byDefault).toBeLessThan(workOf(new Pathfinder(finder.grid, { algorithm: 'astar' })) / 4);
  });
});

test('jumps are kept: asking again takes few scans, even after an edit', () => {
  const random = new Random(1);
  const map = new FlatMap(200, 200).discs(random, 60, 10, WALL);
  const ends = random.some(30, () => [map.openPoint(random), map.openPoint(random)]);
  const finder = new Pathfinder(map.toGrid());
  const scans = () =>
    callsOf(Scanner, 'scan', () => ends.map(([from, to]) => finder.findPath(from, to)));
  const atFirst = scans();
  finder.grid.set(0, 0, WALL);
  expect(scans()).toBeLessThan(atFirst / 4);
});

test('a clear way takes no search, though jumps would not serve', () => {
  const finder = new Pathfinder(openGrid(30, 30));
  expect(finder.findPath(at(0, 0), at(29, 10)).expanded).toBe(1);
});

/** Corridors one cell wide, with one way between any two cells. */
function maze(map: FlatMap, random: Random) {
  map.values.fill(WALL);
  const trail = [at(1, 1)];
  while (trail.length > 0) {
    const { x, y } = trail.at(-1)!;
    map.values[map.cellOf({ x, y })] = 1;
    const ways = [at(x + 2, y), at(x, y + 2), at(x - 2, y), at(x, y - 2)].filter(
      (to) => map.values[map.cellOf(to)] === WALL && to.x > 0 && to.x < map.width,
    );
    const to = random.pick(ways);
    if (to) map.values[map.cellOf(at((x + to.x) / 2, (y + to.y) / 2))] = 1;
    if (to) trail.push(to);
    else trail.pop();
  }
  return map;
}

test.each([
  ['20% noise', true, (map, random) => map.scatter(random, 0.2)],
  ['40% noise', false, (map, random) => map.scatter(random, 0.4)],
  ['a maze', false, maze],
  ['caves', false, LANDSCAPES.caves],
])('whether %s counts as speckled: %s', (_, isSpeckled, fill) => {
  const random = new Random(1);
  const verdicts = random.some(15, () => {
    const side = 101 + 2 * random.below(15);
    return contextOf(new Pathfinder(fill(new FlatMap(side, side), random).toGrid())).isSpeckled;
  });
  expect(new Set(verdicts)).toEqual(new Set([isSpeckled]));
});

test('a search makes for the stairs, though the goal is overhead', () => {
  const grid = Grid.stack([openGrid(100, 100), openGrid(100, 100)]);
  grid.link({ x: 99, y: 50, z: 0 }, { x: 99, y: 50, z: 1 }, 1);
  const finder = new Pathfinder(grid, { algorithm: 'astar' });
  const { cost, expanded } = finder.findPath({ x: 50, y: 50, z: 0 }, { x: 50, y: 50, z: 1 });
  expect(cost).toBe(99);
  expect(expanded).toBeLessThan(110);
});

test('obstacles of a query are asked about only along its routes', () => {
  const grid = openGrid(200, 200);
  for (let y = 20; y < 200; y++) grid.set(100, y, WALL);
  let calls = 0;
  const avoid = ({ x, y }) => (calls++, x === 100 && y > 15);
  const { path } = new Pathfinder(grid).findPath(at(0, 199), at(199, 199), { avoid });
  expect(path).toContainEqual(at(100, 15));
  expect(calls).toBeLessThan(10 * path.length);
});

test('where diagonals cost what straight steps do, jumps take the fewest, and need no tidying', () => {
  forSeeds(3, (random) => {
    const map = new FlatMap(120, 120).discs(random, 30, 8, WALL);
    const finder = new Pathfinder(map.toGrid(), { stepCosts: { straight: 1, diagonal: 1 } });
    map.options = { stepCosts: { straight: 1, diagonal: 1 + 2 ** -12 } };
    const from = map.openPoint(random);
    const costs = map.costsFrom(from);
    for (const to of random.some(20, () => map.openPoint(random))) {
      let result;
      const tidyings = callsOf(Walk, 'guideFor', () => (result = finder.findPath(from, to)));
      const cost = costs[map.cellOf(to)];
      expect(map.faultOf({ ...result, cost }, from, to, cost)).toBeUndefined();
      const isDirect = result.expanded === 1;
      expect(isDirect || tidyings === 0).toBe(true);
    }
  });
});

test('a goal that an edit walls off is refused without a search', () => {
  const map = new FlatMap(100, 100);
  const grid = map.toGrid();
  const finder = new Pathfinder(grid);
  for (let y = 0; y < 100; y++) {
    expect(finder.isConnected(at(0, 0), at(99, 0))).toBe(true);
    grid.set(50, y, WALL);
  }
  expect(finder.findPath(at(0, 0), at(99, 0))).toMatchObject({
    reason: 'unreachable',
    expanded: 0,
  });
});

test('whether the regions are labelled yet shows in no result', () => {
  forSeeds(10, (random) => {
    const map = new FlatMap(60, 60).scatter(random, random.pick([0.1, 0.4]));
    const grid = map.toGrid();
    const labelled = new Pathfinder(grid);
    labelled.isConnected(at(0, 0), at(1, 1));
    for (let trip = 0; trip < 20; trip++) {
      const [from, to] = [map.openPoint(random), map.openPoint(random)];
      const options = random.pick([{}, { maxCost: 20 }, { maxExpanded: 10 }]);
      expect(new Pathfinder(grid).findPath(from, to, options)).toEqual(
        labelled.findPath(from, to, options),
      );
    }
  });
});

test.each([false, true])(
  'on a map so long that boxes are rounded, kept jumps notice edits (upright: %s)',
  (isUpright) => {
    forSeeds(1, (random) => {
      const place = (along, across) => (isUpright ? at(across, along) : at(along, across));
      const { x: width, y: height } = place(40_000, 8);
      const map = new FlatMap(width, height).scatter(random, 0.02);
      const grid = map.toGrid();
      const finder = new Pathfinder(grid);
      const textbook = new Pathfinder(grid, { algorithm: 'astar' });
      for (const along of [0, 17_000, 39_900]) {
        const [from, to] = [place(along, 1), place(along + 99, 6)];
        for (const { x, y } of [from, to]) grid.set(x, y, 1);
        for (let edit = 0; edit < 60; edit++) {
          const { path, cost } = finder.findPath(from, to);
          expect(isClose(cost, textbook.findPath(from, to).cost)).toBe(true);
          const { x, y } = random.pick(path.slice(1, -1)) ?? from;
          grid.set(x, y, WALL);
        }
      }
    });
  },
);

// By default this map is searched cell by cell, so only 'jps' has nodes opened again by the bias.
test.each(['auto', 'jps'])(
  'among scattered walls, cheap diagonals take %s few more nodes',
  (algorithm) => {
    forSeeds(1, (random) => {
      const map = new FlatMap(500, 300).scatter(random, 0.1);
      const ends = random.some(20, () => [map.openPoint(random), map.openPoint(random)]);
      const grid = map.toGrid();
      const stepCosts = { straight: 1, diagonal: 1 };
      const [usual, cheap, textbook] = [{}, { stepCosts }, { stepCosts, algorithm: 'astar' }].map(
        (options: any) => {
          const finder = new Pathfinder(grid, { algorithm, ...options });
          return ends.map(([from, to]) => finder.findPath(from, to));
        },
      );
      const workOf = (results) => results.reduce((sum, { expanded }) => sum + expanded, 0);
      expect(cheap.map(({ cost }) => cost)).toEqual(textbook.map(({ cost }) => cost));
      expect(workOf(cheap)).toBeLessThan(2.5 * workOf(usual));
    });
  },
);
