import { describe, expect, expectTypeOf, test } from 'vitest';
import {
  costsAlong,
  findWaypoints,
  type FloorPoint,
  Grid,
  hasLineOfSight,
  neighborsOf,
  packGrid,
  packPathfinder,
  Pathfinder,
  ShapedGrid,
  SlicedSearch,
  unpackGrid,
  unpackPathfinder,
  WALL,
  wouldDisconnect,
} from 'wendway';
import { at, gridOf, openGrid } from './drawn.js';
import { name, Tower } from './tower.js';
import { forSeeds } from './worlds.js';

const on = (x, y, z) => ({ x, y, z });

function house() {
  const grid = Grid.stack([openGrid(10, 5), openGrid(10, 5)]);
  grid.link(on(9, 4, 0), on(9, 4, 1), 1);
  return grid;
}

function askSome(tower: Tower, count: number) {
  const { random } = tower;
  const from = tower.openPoint();
  const avoid = tower.anyAvoid(from);
  const costs = tower.costsFrom(from, avoid);
  random.some(count, () => {
    const goals = random.some(random.pick([1, 1, 2, 9]), () => tower.point());
    const nearness = random.pick([
      {},
      {},
      { within: random.below(4) },
      { beyond: random.below(5) },
    ]);
    const options = { ...nearness, avoid, closest: !('beyond' in nearness) && random.chance(0.4) };
    tower.judge(from, goals, options, tower.finder.findPath(from, goals, options), costs);
  });
}

describe('on floors with an origin, as a plain search does', () => {
  test('paths, while the map is edited', () => {
    forSeeds(120, (random) => {
      const tower = new Tower(random);
      random.some(2, () => {
        askSome(tower, 3);
        random.some(4, () => tower.edit());
      });
    });
  });

  test('paths on large floors, also when prepared and packed', () => {
    forSeeds(10, (random) => {
      const tower = new Tower(random, { isLarge: true });
      askSome(tower, 4);
      tower.finder.prepare();
      random.some(random.below(2) * 6, () => tower.edit());
      askSome(tower, 4);
      const copy = unpackPathfinder(packPathfinder(tower.finder));
      const [from, to] = [tower.openPoint(), tower.openPoint()];
      expect(copy.findPath(from, to).path).toEqual(tower.finder.findPath(from, to).path);
    });
  });

  test('ranges, fields, smoothed paths and lines of sight', () => {
    forSeeds(80, (random) => {
      const tower = new Tower(random);
      const { finder, grid } = tower;
      random.some(3, () => tower.edit());
      const [from, to] = [tower.openPoint(), tower.openPoint()];
      const costs = tower.costsFrom(from);
      const cost = costs.get(name(to)) ?? Infinity;
      const range = finder.reachable(from, Infinity);
      expect(range.cells.map(name).toSorted()).toEqual([...costs.keys()].toSorted());
      const field = finder.flowField(to);
      const { x, y } = tower.local(from);
      expect(field.costs[(from.z * grid.height + y) * grid.width + x]).toBeCloseTo(cost, 8);
      if (from.z !== to.z) expect(hasLineOfSight(finder, from, to)).toBe(false);
      if (cost === Infinity) return;
      expect(tower.walk(range.pathTo(to))).toBeCloseTo(cost, 8);
      for (const points of ['turns', 'smooth'] as const) {
        const result = finder.findPath(from, to, { points, ties: 'straight-line' });
        expect([result.path[0], result.path.at(-1)]).toEqual([from, to]);
        expect(costsAlong(finder, result.path, { points }).at(-1)).toBeCloseTo(result.cost, 8);
      }
    });
  });

  test('neighbours, and walls that would disconnect', () => {
    forSeeds(150, (random) => {
      const tower = new Tower(random);
      const { finder } = tower;
      const [from, goal] = [tower.openPoint(), tower.openPoint()];
      const neighbors = tower.fits(from) ? tower.moves(from).map(({ to }) => name(to)) : [];
      expect(new Set(neighborsOf(finder, from).map(name))).toEqual(new Set(neighbors));
      const starts = [from, tower.openPoint()];
      const walls = random.some(1 + random.below(4), () => tower.point());
      const isCutOff = starts.some((start) => !tower.costsFrom(start, walls).has(name(goal)));
      expect(wouldDisconnect(finder, walls, starts, goal)).toBe(isCutOff);
    });
  });

  test('waypoints on a floor are those of that floor alone', () => {
    forSeeds(80, (random) => {
      const tower = new Tower(random, { isSquare: true });
      for (const { from, to } of tower.links) tower.grid.unlink(from, to);
      const z = tower.floors.length - 1;
      const { rows, costs, shape } = tower.floors[z];
      const alone = new Pathfinder(
        new ShapedGrid(Grid.fromRows(rows, costs), shape),
        tower.options,
      );
      const [from, to] = random.some(2, () => {
        const { x, y } = tower.local(tower.point());
        return { x: x + random.below(8) / 8, y: y + random.below(8) / 8 };
      });
      const options = { radius: tower.options.corners === 'squeeze' ? 0 : 0.25 };
      const expected = findWaypoints(alone, from, to, options);
      const result = findWaypoints(tower.finder, tower.world(from, z), tower.world(to, z), options);
      expect(result.cost).toBeCloseTo(expected.cost, 5);
      expect(result.path.map((point: any) => point.z)).toEqual(expected.path.map(() => z));
    });
  });
});

describe('floors', () => {
  test('a goal just overhead is not near', () => {
    const result = new Pathfinder(house()).findPath(on(2, 4, 0), on(2, 0, 1), { within: 2 });
    expect(result.path.at(-1)!.z).toBe(1);
  });

  test("closest ends on the goal's floor, or else right under the goal", () => {
    const grid = house();
    for (const [x, y] of [
      [0, 1],
      [1, 1],
      [1, 0],
    ])
      grid.set(x, y, WALL, 1);
    const end = () =>
      new Pathfinder(grid).findPath(on(0, 4, 0), on(0, 0, 1), { closest: true }).path.at(-1);
    expect(end()!.z).toBe(1);
    grid.unlink(on(9, 4, 0), on(9, 4, 1));
    expect(end()).toEqual(on(0, 0, 0));
  });

  test('waypoints take the stairs', () => {
    const { path } = findWaypoints(new Pathfinder(house()), on(8, 8, 0), on(40, 8, 1), {
      cellSize: 16,
    });
    expect(path).toEqual([on(8, 8, 0), on(152, 72, 0), on(152, 72, 1), on(40, 8, 1)]);
  });

  test('a field steers on the floor of the position', () => {
    const field = new Pathfinder(house()).flowField(on(0, 4, 1));
    const wayOn = (z) => field.directionAt(on(4.5, 4.5, z));
    expect([wayOn(0), wayOn(1)]).toEqual([at(1, 0), at(-1, 0)]);
  });

  test('points have a z, in their types too', () => {
    const finder = new Pathfinder(house());
    const [from, to] = [on(9, 4, 0), on(9, 4, 1)];
    expectTypeOf(finder.findPath(from, to).path).toEqualTypeOf<FloorPoint[]>();
    expectTypeOf(finder).toExtend<Pathfinder>();
    expect(new SlicedSearch(finder, from, to).step(1000)?.path).toEqual([from, to]);
    expect(finder.flowField(to).next(from)).toEqual(to);
    expect([...finder.explain(from, to)].at(-1)!.current).toMatchObject({ z: 1, parent: from });
    expect(finder.grid.links()[0]).toEqual({ from, to, cost: 1 });
  });

  test('each brings its own tiles, edges and links', () => {
    const [lower, upper] = [gridOf('.~.', { '~': 5 }), gridOf('3..', { '3': 7 })];
    upper.setEdge(at(0, 0), at(1, 0), 'wall');
    upper.link(at(0, 0), at(2, 0), 4, { oneWay: true });
    const grid = Grid.stack([lower, upper]);
    expect([grid.costAt(1, 0, 0), grid.costAt(0, 0, 1)]).toEqual([5, 7]);
    expect(grid.edges()).toEqual([{ from: on(0, 0, 1), to: on(1, 0, 1), state: 'wall' }]);
    expect(grid.links()).toEqual([{ from: on(0, 0, 1), to: on(2, 0, 1), cost: 4 }]);
    const copy = unpackGrid(JSON.parse(JSON.stringify(packGrid(grid))));
    expect([copy.floorCount, copy.edges(), copy.costAt(0, 0, 1)]).toEqual([2, grid.edges(), 7]);
  });

  test.each([
    [() => house().get(1, 1), /\(1, 1\) is not a cell .* \{ x, y, z \}.* floor z from 0 to 1/],
    [() => house().set(1, 1, 1, 2), '(1, 1, 2) is not a cell'],
    [() => openGrid(2, 2).get(1, 1, 1), 'not from Grid.stack'],
    [() => house().setEdge(on(0, 4, 0), on(0, 0, 1), 'wall'), 'share a side'],
    [() => findWaypoints(new Pathfinder(house()), on(1, 1, 0.5), on(1, 1, 0)), 'floor z from 0'],
    [() => Grid.stack([openGrid(2, 2), openGrid(2, 3)]), /floor 1 is 2x3 .* floor 0 is 2x2/],
    [() => Grid.stack([house()]), 'floors of its own'],
    [() => Grid.stack([]), 'one or more grids'],
    [
      () => Grid.stack([gridOf('~', { '~': 2 }), gridOf('~', { '~': 3 })]),
      "'~' costs 3 on floor 1",
    ],
  ])('misuse %# is a clear error', (misuse, message) => {
    expect(misuse).toThrow(message);
  });
});

describe('an origin', () => {
  const window = () => new ShapedGrid(gridOf('.#./...'), { origin: at(-5, -1) });

  test('holds for points, positions and packed grids', () => {
    const finder = new Pathfinder(unpackGrid(packGrid(window())), { neighbors: 4 });
    expect(finder.grid.get(-4, -1)).toBe('#');
    const { path } = finder.findPath(at(-5, -1), at(-3, 0), { points: 'turns' });
    expect(path).toEqual([at(-5, -1), at(-5, 0), at(-3, 0)]);
    const free = findWaypoints(finder, at(-45, -5), at(-25, -5), { cellSize: 10, radius: 5 });
    expect(free.path).toEqual([at(-45, -5), at(-45, 5), at(-25, 5), at(-25, -5)]);
  });

  test('holds in messages', () => {
    expect(() => window().get(0, 0)).toThrow('x from -5 to -3 and y from -1 to 0');
    expect(() => window().set(-4, 0, '?')).toThrow("'?' at (-4, 0)");
    const extraCost = () => -1;
    expect(() => new Pathfinder(window()).findPath(at(-5, -1), at(-5, 0), { extraCost })).toThrow(
      'from (-5, -1) to (-5, 0)',
    );
  });
});
