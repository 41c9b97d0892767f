import { describe, expect, test } from 'vitest';
import { Grid, Pathfinder, ShapedGrid, SlicedSearch, WALL } from 'wendway';
import { at, gridOf, openGrid, slowFinder } from './drawn.js';
import { FlatMap } from './flat.js';
import { forSeeds, Random } from './worlds.js';

const [START, FAR] = [at(0, 0), at(99, 99)];

describe('SlicedSearch', () => {
  test('expands as many nodes as it is told to, and keeps its result', () => {
    let heard = 0;
    const search = new SlicedSearch(slowFinder(), START, FAR, { onExpand: () => heard++ });
    expect([search.step(7), search.step(3.5), search.result, heard]).toEqual([
      undefined,
      undefined,
      undefined,
      10,
    ]);
    expect(search.step(Infinity)).toMatchObject({ status: 'found', expanded: heard });
    expect(search.step(1)).toBe(search.result);
  });

  test.each(['auto', 'astar'] as const)(
    'by %s, goes round a wall placed on its route',
    (algorithm) => {
      const grid = gridOf('.#....../........');
      const search = new SlicedSearch(
        new Pathfinder(grid, { algorithm, neighbors: 4 }),
        START,
        at(7, 0),
      );
      expect(search.step(4)).toBeUndefined();
      grid.set(2, 1, '#');
      grid.set(1, 0, '.');
      grid.set(5, 0, '#');
      expect(search.step(Infinity)!.cost).toBe(9);
    },
  );

  test('notices a road laid far from where it has been', () => {
    const grid = Grid.fromCosts(60, 8, Array(480).fill(5));
    grid.set(1, 0, 6);
    const finder = new Pathfinder(grid, { algorithm: 'astar' });
    const search = new SlicedSearch(finder, START, at(59, 0));
    search.step(2);
    for (let x = 0; x < 60; x++) grid.set(x, 7, 0.1);
    expect(search.step(Infinity)!.cost).toBeCloseTo(finder.findPath(START, at(59, 0)).cost);
  });

  test('carries on past an edit far away, and ends even if every pause brings one near', () => {
    const finder = slowFinder();
    let heard = 0;
    const calm = new SlicedSearch(finder, START, FAR, { onExpand: () => heard++ });
    calm.step(50);
    finder.grid.set(50, 50, WALL);
    expect(calm.step(Infinity)!.expanded).toBe(heard);
    const harried = new SlicedSearch(finder, START, FAR);
    for (let pause = 0; pause < heard / 10 && !harried.step(50); pause++)
      finder.grid.set(1, 0, pause % 2 ? 1 : WALL);
    expect(harried.result?.status).toBe('found');
  });

  test('by jumps, notices a wall on a stretch that it has jumped over', () => {
    forSeeds(40, (random) => {
      const map = new FlatMap(60, 60).discs(random, 25, 5, WALL);
      const finder = new Pathfinder(map.toGrid());
      const [from, to] = [map.openPoint(random), map.openPoint(random)];
      const { path, expanded } = finder.findPath(from, to);
      const search = new SlicedSearch(finder, from, to);
      if (search.step(Math.max(expanded - 1, 1))) return;
      const { x, y } = random.pick(path);
      finder.grid.set(x, y, WALL);
      const result = search.step(Infinity);
      map.values[map.cellOf({ x, y })] = WALL;
      expect(map.faultOf(result, from, to, map.costsFrom(from)[map.cellOf(to)])).toBeUndefined();
    });
  });

  test('notices that its goal has become a wall', () => {
    const finder = slowFinder();
    const search = new SlicedSearch(finder, START, FAR);
    search.step(5);
    finder.grid.set(FAR.x, FAR.y, WALL);
    expect(search.step(1)).toMatchObject({ reason: 'goal-is-wall' });
  });

  test('notices that the far end of a link has opened', () => {
    const grid = new ShapedGrid(gridOf('........./........#'));
    grid.link(START, at(8, 1), 1);
    const search = new SlicedSearch(new Pathfinder(grid), START, at(8, 0));
    expect(search.step(2)).toBeUndefined();
    grid.set(8, 1, '.');
    expect(search.step(Infinity)!.cost).toBe(2);
  });

  test('by breadth, does not vouch for a path once a short cut has opened behind it', () => {
    const grid = gridOf('.#......./.#.######/...######');
    const finder = new Pathfinder(grid, { algorithm: 'bfs', neighbors: 4 });
    const search = new SlicedSearch(finder, START, at(8, 0));
    search.step(8);
    grid.set(1, 0, '.');
    const { cost, optimal } = search.step(Infinity)!;
    expect(optimal).toBe(cost === 8);
  });

  test('notices that cells with less extra cost than any so far have opened', () => {
    const grid = openGrid(30, 9);
    for (let x = 0; x < 30; x++) grid.set(x, 8, WALL);
    const extraCost = new Float64Array(30 * 9).fill(5, 0, 30 * 8);
    const finder = new Pathfinder(grid);
    const search = new SlicedSearch(finder, at(0, 4), at(29, 4), { extraCost });
    search.step(3);
    for (let x = 0; x < 30; x++) grid.set(x, 8, 1);
    expect(search.step(Infinity)).toEqual(finder.findPath(at(0, 4), at(29, 4), { extraCost }));
  });

  test('with cheap diagonals, goes round a tile that has become slightly dearer', () => {
    const grid = openGrid(40, 40);
    grid.set(1, 0, WALL);
    const finder = new Pathfinder(grid, { stepCosts: { straight: 1, diagonal: 1 } });
    const search = new SlicedSearch(finder, START, at(39, 39));
    expect(search.step(1)).toBeUndefined();
    grid.set(30, 31, 1.001);
    expect(search.step(Infinity)!.cost).toBe(40);
  });

  test.each(['auto', 'astar'] as const)('by %s, is not set back by idle edits', (algorithm) => {
    const map = new FlatMap(100, 100).discs(new Random(3), 40, 4, WALL);
    for (let along = 0; along < 100; along++) {
      map.values[map.cellOf(at(along, 70))] = WALL;
      map.values[map.cellOf(at(along, 0))] = 1;
    }
    const finder = new Pathfinder(map.toGrid(), { algorithm });
    const { grid } = finder;
    const expected = finder.findPath(START, at(99, 60));
    let heard = 0;
    const search = new SlicedSearch(finder, START, at(99, 60), { onExpand: () => heard++ });
    let pauses = 0;
    for (; !search.step(expected.expanded / 10); pauses++) {
      grid.set(5 * pauses, 95, pauses % 2 ? 1 : WALL);
      grid.setCost(`twin ${pauses}`, 1);
      grid.set(1, 0, `twin ${pauses}`);
      grid.setCost('absent', 1 + pauses);
    }
    expect(pauses).toBeGreaterThan(5);
    expect([search.result, heard]).toEqual([expected, expected.expanded]);
  });

  test('ends under steady building, though closest has flooded the pen that it is in', () => {
    const grid = openGrid(200, 200);
    for (let along = 0; along <= 12; along++) {
      grid.set(along, 12, WALL);
      grid.set(12, along, WALL);
      if (along < 10) for (const x of [3, 9]) grid.set(x, along, WALL);
      if (along > 1) grid.set(6, along, WALL);
    }
    const search = new SlicedSearch(new Pathfinder(grid), START, at(199, 199), { closest: true });
    for (let x = 0; x < 200 && !search.step(2); x++) grid.set(x, 100, WALL);
    expect(search.result?.path.at(-1)).toEqual(at(11, 11));
  });

  test('ends though tiles keep changing within reach of a goal that is a wall', () => {
    const finder = new Pathfinder(new FlatMap(100, 100).scatter(new Random(1), 0.1).toGrid());
    finder.grid.set(FAR.x, FAR.y, WALL);
    const search = new SlicedSearch(finder, START, FAR, { within: 9 });
    for (let pause = 0; pause < 500 && !search.step(50); pause++)
      finder.grid.set(98, 98, 2 + (pause % 2));
    expect(search.result?.status).toBe('found');
  });

  test('cannot be stepped once it is cancelled', () => {
    const search = new SlicedSearch(slowFinder(), START, FAR);
    search.step(5);
    search.cancel();
    expect(() => search.step(1)).toThrow(/cancelled/);
  });
});

describe('an edit where a paused search has not been, and that changes its answer', () => {
  /** A block lies across the middle, with a closed cell inside it. */
  function blockedGrid() {
    const grid = openGrid(60, 40);
    for (let y = 10; y <= 30; y++) for (let x = 20; x <= 30; x++) grid.set(x, y, WALL);
    grid.set(29, 20, 1);
    return grid;
  }
  const [WEST, EAST] = [at(0, 20), at(59, 20)];

  test.each([
    ['a new link', WEST, EAST, {}, (grid) => grid.link(at(0, 39), at(59, 21), 0)],
    [
      'a door to a goal',
      WEST,
      [at(59, 28), at(59, 12), at(29, 20)],
      {},
      (grid) => grid.set(30, 20, 1),
    ],
    [
      'a nearer way out of a wall',
      at(22, 20),
      EAST,
      { escape: true },
      (grid) => grid.set(21, 20, 1),
    ],
    [
      'a cell closer to the goal',
      WEST,
      at(28, 15),
      { closest: true },
      (grid) => grid.set(30, 15, 1),
    ],
  ])('is noticed: %s', (_, from, to, asked, edit) => {
    // With a turn cost, the default goes cell by cell, and so has looked at less.
    for (const [algorithm, turnCost] of [
      ['auto', 0],
      ['auto', 0.5],
      ['astar', 0],
    ] as const) {
      const options = { ...asked, turnCost };
      const finder = new Pathfinder(blockedGrid(), { algorithm });
      const before = finder.findPath(from, to, options);
      const search = new SlicedSearch(finder, from, to, options);
      expect(search.step(1)).toBeUndefined();
      edit(finder.grid);
      const { status, cost } = finder.findPath(from, to, options);
      expect(cost).not.toBe(before.cost);
      expect(search.step(Infinity)).toMatchObject({ status, cost });
    }
  });
});

test('a search by jumps ends, though a door beside its start swings in every pause', () => {
  const finder = new Pathfinder(new FlatMap(100, 100).scatter(new Random(2), 0.05).toGrid());
  for (const { x, y } of [START, FAR]) finder.grid.set(x, y, 1);
  const search = new SlicedSearch(finder, START, FAR);
  expect(finder.findPath(START, FAR).expanded).toBeGreaterThan(20);
  for (let pause = 0; pause < 3000 && !search.step(20); pause++)
    finder.grid.set(2, 0, pause % 2 ? 1 : WALL);
  expect(search.result?.cost).toBe(finder.findPath(START, FAR).cost);
});

test.each([
  ['a new link', (grid, tick) => grid.link(at(0, 99), at(2 + (tick % 9), 99), 1 / (1 + tick))],
  ['a new cost', (grid, tick) => grid.setCost(1, 1 + (tick % 2))],
])('a search ends though %s restarts it in every pause', (_, edit) => {
  const grid = new FlatMap(100, 100).scatter(new Random(2), 0.1).toGrid();
  for (const { x, y } of [START, FAR]) grid.set(x, y, 1);
  const finder = new Pathfinder(grid);
  const search = new SlicedSearch(finder, START, FAR);
  for (let tick = 0; tick < 60 && !search.step(5); tick++) edit(grid, tick);
  expect(search.result?.cost).toBe(finder.findPath(START, FAR).cost);
});
