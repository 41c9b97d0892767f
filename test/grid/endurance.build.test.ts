import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { Pathfinder, WALL } from 'wendway';
import { at, openGrid } from './drawn.js';
import { FlatMap } from './flat.js';
import { Random } from './worlds.js';

test.each(['auto', 'astar'] as const)(
  '%s is right when the search stamps wrap round',
  (algorithm) => {
    const grid = openGrid(70, 70);
    for (const x of [1, 60]) grid.set(x, 0, WALL);
    const finder = new Pathfinder(grid, { algorithm, neighbors: 4 });
    const long = finder.findPath(at(0, 0), at(69, 0));
    // Stamps come round after 32,767 searches, and the long one has left its own behind.
    let sum = 0;
    for (let search = 0; search < 32_766; search++) sum += finder.findPath(at(0, 0), at(2, 0)).cost;
    expect(sum).toBe(4 * 32_766);
    for (let search = 0; search < 3; search++)
      expect(finder.findPath(at(0, 0), at(69, 0))).toEqual(long);
  },
);

describe.each([
  ['onExpand', 'auto', 70],
  ['onExpand', 'auto', 20],
  ['onExpand', 'astar', 70],
  ['avoid', 'auto', 70],
  ['heuristic', 'astar', 20],
])('a callback (%s, by %s, %d cells a side)', (kind, algorithm, side) => {
  const [from, to] = [at(0, 0), at(side - 1, 0)];
  /** Returns a search that runs `act` at the given call of its callback, and the right result. */
  function setUp(act, call = 3) {
    const map = new FlatMap(side, side).discs(new Random(2), 3, 3, 2);
    for (let y = 0; y < side - 1; y++) map.values[y * side + (side >> 1)] = WALL;
    const grid = map.toGrid();
    let calls = -Infinity;
    const callback = (point) => {
      if (++calls === call) act(finder, point);
      return 0;
    };
    const heuristic = kind === 'heuristic' ? callback : undefined;
    const finder: Pathfinder = new Pathfinder(grid, { algorithm: algorithm as any, heuristic });
    const search = () => finder.findPath(from, to, heuristic ? {} : { [kind]: callback });
    const expected = search();
    calls = 0;
    return { search, expected, finder };
  }

  test('may throw', () => {
    const { search, expected } = setUp(() => {
      throw new RangeError('broken');
    });
    expect(search).toThrow('broken');
    expect(search()).toEqual(expected);
  });

  test('may start other searches', () => {
    const { search, expected } = setUp((finder) => {
      finder.findPath(to, from, { avoid: [at(1, 1)] });
      finder.reachable(to, 30);
    });
    expect(search()).toEqual(expected);
  });

  test.each([WALL, 0.5, 9])('that sets tiles to %d gets an error, and no hang', (tile) => {
    const { search, finder } = setUp(({ grid }) => {
      for (let y = 0; y < side; y++) grid.set(side - 3, y, tile);
      for (let y = 0; y < side; y++) grid.set(4, y, tile);
    });
    expect(search).toThrow(/edited in the middle of a search/);
    expect(search().cost).toBeCloseTo(new Pathfinder(finder.grid).findPath(from, to).cost);
  });
});

test('an edit between the steps of explain is an error', () => {
  const finder = new Pathfinder(openGrid(5, 5));
  const steps = finder.explain(at(0, 0), at(4, 4));
  steps.next();
  finder.grid.set(2, 2, WALL);
  expect(() => steps.next()).toThrow(/edited/);
});

test('prepare reports rising progress, and keeps no index that its callback outdates', () => {
  const grid = new FlatMap(70, 70).scatter(new Random(1), 0.05).toGrid();
  const finder = new Pathfinder(grid, { neighbors: 4 });
  const shares: number[] = [];
  const onProgress = (done) => {
    if (shares.push(done) === 1) for (let y = 1; y < 70; y++) grid.set(35, y, WALL);
    finder.isConnected(at(0, 0), at(1, 1));
  };
  finder.prepare({ onProgress });
  expect(shares).toEqual(shares.toSorted((one, other) => one - other));
  expect(shares.at(-1)).toBe(1);
  const ends = [at(1, 68), at(68, 68)] as const;
  expect(finder.findPath(...ends)).toEqual(
    new Pathfinder(grid, { neighbors: 4 }).findPath(...ends),
  );
});

describe('memory', () => {
  /** Runs `code` in a process of its own with a small heap. Returns the number that it prints. */
  function measure(code) {
    const prelude = `
      import { Grid, packGrid, Pathfinder, ShapedGrid, unpackGrid, WALL } from 'wendway';
      const used = () => (gc(), gc(), process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers);
      let state = 1;
      const below = (count) => (state = (state * 48271) % 2147483647) % count;
      const point = (side) => ({ x: below(side), y: below(side) });
      const scattered = (side, rarity) => Grid.fromTiles(
        side, side, new Uint8Array(side * side).map(() => below(rarity) === 0), [1, WALL]);`;
    const flags = ['--expose-gc', '--max-old-space-size=32', '--input-type=module'];
    return Number(
      execFileSync(process.execPath, [...flags, '-e', prelude + code], { encoding: 'utf8' }),
    );
  }

  test('stays flat through mixed edits and queries', () => {
    const growth = measure(`
      const grid = scattered(70, 9);
      const finder = new Pathfinder(grid);
      const churn = () => {
        for (let round = 0; round < 15000; round++) {
          grid.set(below(70), below(70), +(below(9) === 0));
          finder.findPath(point(70), point(70), { avoid: [point(70)] });
        }
        return used();
      };
      const warm = churn();
      console.log(churn() - warm);`);
    expect(growth).toBeLessThan(300_000);
  });

  test('is given back by dropped pathfinders', () => {
    const growth = measure(`
      const grid = scattered(100, 9);
      const before = used();
      for (let count = 0; count < 2000; count++) new Pathfinder(grid).findPath(point(100), point(100));
      console.log(used() - before, ' '.repeat(grid.width));`);
    expect(growth).toBeLessThan(3_000_000);
  });

  test('is at most 32 bytes a cell for a grid and its pathfinder, and 64 more for an index', () => {
    const share = measure(`
      const before = used();
      const finder = new Pathfinder(scattered(400, 300));
      for (let count = 0; count < 1000; count++) finder.findPath(point(400), point(400));
      const plain = used();
      finder.prepare();
      console.log(Math.max((plain - before) / 32, (used() - plain) / 64) / finder.grid.width ** 2);`);
    expect(share).toBeLessThanOrEqual(1);
  });

  test('is at most 32 bytes a cell on a noisy map, also after small ranges', () => {
    const bytes = measure(`
      const fill = (side) => {
        const finder = new Pathfinder(scattered(side, 5));
        for (let count = 0; count < 300; count++) finder.findPath(point(side), point(side));
        return finder;
      };
      fill(100); // Compiled code is no part of the count.
      const before = used();
      const finder = fill(500);
      for (let count = 0; count < 5; count++) finder.reachable(point(500), 5);
      console.log((used() - before) / finder.grid.width ** 2);`);
    expect(bytes).toBeLessThanOrEqual(32);
  });

  test('does not grow with the map for a small range', () => {
    const bytes = measure(`
      const finder = new Pathfinder(scattered(1000, 300));
      finder.findPath(point(1000), point(1000));
      const before = used();
      finder.reachable({ x: 500, y: 500 }, 5);
      console.log((used() - before) / finder.grid.width ** 2);`);
    expect(bytes).toBeLessThan(0.5);
  });

  test('for a copy of a large grid is not taken from the heap', () => {
    const cost = measure(`
      const grid = new ShapedGrid(unpackGrid(packGrid(scattered(3000, 2 ** 31))));
      console.log(new Pathfinder(grid).findPath({ x: 0, y: 0 }, { x: 2999, y: 0 }).cost);`);
    expect(cost).toBe(2999);
  });
});
