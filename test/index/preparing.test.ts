import { describe, expect, test } from 'vitest';
import { Grid, Pathfinder, ShapedGrid, SlicedSearch, WALL } from 'wendway';
import { Budget } from '../../src/grid/query/budget.js';
import { at, finderOn, openGrid } from '../grid/drawn.js';
import { FlatMap } from '../grid/flat.js';
import { Random } from '../grid/worlds.js';
import { roomsOf } from './winding.js';

const rooms = (side) => roomsOf(new FlatMap(side, side), new Random(1));
const swamps = (side) => new FlatMap(side, side).scatter(new Random(1), 0.7, [4]);

/** A wall down the middle, with a gap at the top. */
function divided(side = 100) {
  const grid = openGrid(side, side);
  for (let y = 1; y < side; y++) grid.set(side / 2, y, WALL);
  return grid;
}

/** What a prepared pathfinder expands after `edit`, as a share of what an unprepared one does. */
function shareOfWork(map, grid, options?, edit = () => {}) {
  const [prepared, plain] = [new Pathfinder(grid), new Pathfinder(grid)];
  prepared.prepare();
  edit();
  const random = new Random(2);
  const work = [0, 0];
  for (const [from, to] of random.some(12, () => random.some(2, () => map.openPoint(random)))) {
    const results = [prepared, plain].map((finder) => finder.findPath(from, to, options));
    expect(results[0].cost).toBeCloseTo(results[1].cost, 9);
    results.forEach(({ expanded }, side) => (work[side] += expanded));
  }
  return work[0] / work[1];
}

describe('the report', () => {
  test.each([
    ['hierarchy', rooms(300)],
    ['landmarks', swamps(300)],
    ['landmarks', new FlatMap(300, 300).scatter(new Random(1), 0.15)],
  ])('names the %s, within 64 bytes a cell', (kind, map) => {
    const report = new Pathfinder(map.toGrid()).prepare();
    expect(report).toEqual({ kind, bytes: expect.any(Number) });
    expect(report.bytes / 300 ** 2).toBeGreaterThan(8);
    expect(report.bytes / 300 ** 2).toBeLessThanOrEqual(64);
  });

  test.each([
    [() => new Pathfinder(divided(), { algorithm: 'astar' }), /'astar' uses no index/],
    [() => new Pathfinder(divided(), { algorithm: 'jps' }), /'jps' uses no index/],
    [() => new Pathfinder(openGrid(50, 50)), /all open ground/],
    [() => finderOn('##/##'), /nowhere/],
  ])('says why there is no index: %#', (make, reason) => {
    expect(make().prepare()).toEqual({
      kind: 'none',
      bytes: 0,
      reason: expect.stringMatching(reason),
    });
  });

  test('progress only rises, and ends at 1', () => {
    for (const map of [rooms(200), swamps(100)]) {
      const shares: number[] = [];
      new Pathfinder(map.toGrid()).prepare({ onProgress: (done) => shares.push(done) });
      expect(shares).toEqual(shares.toSorted((one, other) => one - other));
      expect(shares.indexOf(1)).toBe(shares.length - 1);
      expect(shares.length).toBeGreaterThan(4);
    }
  });

  test('an edit in the middle of preparing leaves no index', () => {
    const finder = new Pathfinder(divided(), { neighbors: 4 });
    const report = finder.prepare({ onProgress: () => finder.grid.set(50, 99, 1) });
    expect(report.reason).toMatch(/edited/);
    expect(finder.findPath(at(0, 99), at(99, 99)).cost).toBe(99);
  });
});

describe('an index saves work', () => {
  const map = swamps(160);

  test('in rooms', () => expect(shareOfWork(rooms(160), rooms(160).toGrid())).toBeLessThan(0.1));

  test.each([
    ['on terrain', {}],
    ['with avoid', { avoid: ({ x, y }) => x % 17 === 0 && y % 13 === 0 }],
    ['with within', { within: 3 }],
    ['with extraCost', { extraCost: (_, { x, y }) => ((x * y) % 97 === 1 ? 2 : 0) }],
    ['with turnCost', { turnCost: 0.1 }],
  ])('%s', (_, options) => expect(shareOfWork(map, map.toGrid(), options)).toBeLessThan(0.6));

  test.each([{ layout: 'hex-odd-rows' }, { wrap: 'both' }] as const)('on the shape %o', (shape) => {
    expect(shareOfWork(map, new ShapedGrid(map.toGrid(), shape))).toBeLessThan(0.6);
  });

  test('after costs have risen and fallen', () => {
    const [grid, random] = [map.toGrid(), new Random(3)];
    const edit = () => {
      for (const { x, y } of random.some(60, () => map.openPoint(random)))
        grid.set(x, y, random.pick([WALL, WALL, WALL, 1]));
    };
    expect(shareOfWork(map, grid, {}, edit)).toBeLessThan(0.6);
  });
});

describe('after edits', () => {
  const ends = [at(0, 99), at(99, 99)] as const;
  const isFromHierarchy = (finder, options = {}) => {
    let hasSearched = false;
    finder.findPath(...ends, { ...options, onExpand: () => (hasSearched = true) });
    return !hasSearched;
  };

  test('the hierarchy answers unless an edit or an avoided cell is on its route, or could beat it', () => {
    const finder = new Pathfinder(divided(), { neighbors: 4 });
    finder.prepare();
    const { path } = finder.findPath(...ends);
    finder.grid.set(20, 70, WALL);
    expect(isFromHierarchy(finder)).toBe(true);
    expect(isFromHierarchy(finder, { avoid: [at(21, 70)] })).toBe(true);
    expect(isFromHierarchy(finder, { extraCost: (_, { x }) => Number(x === 50) })).toBe(false);
    for (const [{ x, y }, cost, former] of [
      [path[30], 2, 1],
      [at(50, 60), 1, WALL],
    ] as any) {
      finder.grid.set(x, y, cost);
      expect(isFromHierarchy(finder)).toBe(false);
      finder.grid.set(x, y, former);
      expect(isFromHierarchy(finder)).toBe(true);
    }
  });

  test('an index rests while most of the map is cheaper, and wakes when it no longer is', () => {
    const map = swamps(160);
    const tiles = Array.from(map.values, (cost) => (cost > 1 ? 'm' : '.'));
    const finder = new Pathfinder(Grid.fromTiles(160, 160, tiles, { '.': 1, m: 4 }));
    const ask = (asked) => asked.findPath(at(0, 0), at(159, 159));
    finder.prepare();
    const before = ask(finder);
    finder.grid.setCost('m', 2);
    expect(ask(finder)).toEqual(ask(new Pathfinder(finder.grid)));
    finder.grid.setCost('m', 4);
    expect(ask(finder)).toEqual(before);
    expect(before.expanded).toBeLessThan(ask(new Pathfinder(finder.grid)).expanded);
  });

  test('catching up can pause at any point, while more edits come', () => {
    const map = swamps(100);
    const grid = map.toGrid();
    const [hurried, calm] = [new Pathfinder(grid), new Pathfinder(grid)];
    for (const finder of [hurried, calm]) finder.prepare();
    const [random, late] = [
      new Random(4),
      Object.assign(new Budget(), { clock: { isLate: true } }),
    ];
    const cheapen = ({ x, y } = map.openPoint(random)) => grid.set(x, y, random.pick([1, 2, 4]));
    random.some(20, () => cheapen());
    let pauses = 0;
    while (!hurried.context.update(late, false)) if (++pauses % 5 === 0) cheapen();
    expect(pauses).toBeGreaterThan(25);
    for (const [from, to] of random.some(20, () => random.some(2, () => map.openPoint(random))))
      expect(hurried.findPath(from, to)).toEqual(calm.findPath(from, to));
  });

  test('a paused search hears of a door that opens where it has not been', () => {
    const finder = new Pathfinder(divided(), { neighbors: 4 });
    finder.prepare();
    const search = new SlicedSearch(finder, ...ends, { turnCost: 1 });
    expect(search.step(3)).toBeUndefined();
    finder.grid.set(50, 99, 1);
    expect(search.step(1e6)).toMatchObject({ cost: 99 });
  });
});

test('diagonals as cheap as straight steps are not taken needlessly', () => {
  const finder = new Pathfinder(rooms(100).toGrid(), { stepCosts: { straight: 1, diagonal: 1 } });
  const [map, random] = [rooms(100), new Random(5)];
  const trips = random.some(20, () => random.some(2, () => map.openPoint(random)));
  const diagonals = () =>
    trips.map(([from, to]) => {
      const { path } = finder.findPath(from, to);
      return path.filter(
        ({ x, y }, index) => index > 0 && x !== path[index - 1].x && y !== path[index - 1].y,
      ).length;
    });
  const fewest = diagonals();
  expect(finder.prepare().kind).toBe('hierarchy');
  expect(diagonals()).toEqual(fewest);
});
