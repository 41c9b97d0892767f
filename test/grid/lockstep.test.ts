import { expect, test } from 'vitest';
import {
  packGrid,
  Pathfinder,
  ShapedGrid,
  SlicedSearch,
  unpackGrid,
  WALL,
  wouldDisconnect,
} from 'wendway';
import { at, openGrid } from './drawn.js';
import { anyRules, FlatMap, LANDSCAPES } from './flat.js';
import { anyQuestion, anyWorld, forSeeds, Random } from './worlds.js';

test.each(Object.keys(LANDSCAPES))('%s: a path does not depend on what came before', (name) => {
  forSeeds(4, (random) => {
    const size = random.pick([undefined, undefined, { width: 2, height: 2 }]);
    const rules = { ...anyRules(random), size };
    const map = LANDSCAPES[name](new FlatMap(70 + random.below(40), 70), random);
    const point = () => map.openPoint(random);
    const grid = map.toGrid();
    const used = new Pathfinder(grid, rules);
    const meddle = () => {
      used.findPath(point(), point(), { avoid: random.some(random.below(5), point) });
      wouldDisconnect(used, random.some(3, point), point(), point());
      new SlicedSearch(used, point(), point()).step(2);
    };
    const anyCost = () => random.pick([WALL, WALL, 1, 0.2, 7]);
    const edited = random.some(40, point);
    for (const { x, y } of edited) {
      grid.set(x, y, anyCost());
      if (random.chance(0.5)) meddle();
    }
    // Some edits stay, and the rest are undone.
    for (const spot of edited.slice(0, 5)) map.values[map.cellOf(spot)] = WALL;
    for (const { x, y } of edited) grid.set(x, y, map.at(x, y));

    const questions = random.some(20, () => [
      point(),
      random.chance(0.8) ? point() : [point(), point()],
      random.pick([{}, {}, { closest: true }, { within: 2 }, { avoid: [point()] }]),
    ]);
    for (const isPrepared of [false, true]) {
      const fresh = new Pathfinder(map.toGrid(), rules);
      if (isPrepared) for (const finder of [used, fresh]) finder.prepare();
      const expected = questions.map(([from, to, options]) => fresh.findPath(from, to, options));
      for (const [index, [from, to, options]] of [...questions.entries()].toReversed()) {
        meddle();
        expect(used.findPath(from, to, options)).toEqual(expected[index]);
      }
    }
  });
});

test('in any world, a pathfinder that followed the edits answers as one on a copy does', () => {
  forSeeds(300, (random) => {
    const { world, edit } = anyWorld(random);
    for (let round = 0; round < 8; round++, edit())
      world.finder.findPath(world.point(), world.point());
    const copy = new Pathfinder(unpackGrid(packGrid(world.grid)), world.model.options);
    const from = world.openPoint();
    const { goals, options } = anyQuestion(world, from);
    expect(world.finder.findPath(from, goals, options)).toEqual(
      copy.findPath(from, goals, options),
    );
  });
});

test('a link that is removed and put back breaks ties as before', () => {
  const grid = new ShapedGrid(openGrid(21, 3));
  const finder = new Pathfinder(grid);
  const [hub, goal] = [at(0, 1), at(20, 1)];
  const ask = () => [finder.findPath(hub, goal).path, finder.flowField(hub).next(goal)];
  for (const y of [0, 2]) grid.link(hub, at(20, y), 1);
  const before = ask();
  for (const y of [0, 2]) {
    grid.unlink(hub, at(20, y));
    grid.link(hub, at(20, y), 1);
    expect(ask()).toEqual(before);
  }
});

test('slicing a search does not change its result', () => {
  forSeeds(20, (random) => {
    const map = random.pick(Object.values(LANDSCAPES))(new FlatMap(80, 70), random);
    const algorithm = random.pick(['auto', 'auto', 'astar']);
    const finder = new Pathfinder(map.toGrid(), { ...anyRules(random), algorithm });
    const point = () => map.openPoint(random);
    const [from, to] = [point(), point()];
    const search = new SlicedSearch(finder, from, to);
    while (!search.step(1 + random.below(100)))
      finder.findPath(point(), from, { avoid: [point()], maxCost: 40 });
    expect(search.result).toEqual(finder.findPath(from, to));
  });
});

test.each([5, 50])(
  'blocking, watched or sliced, a path that avoids a cell is one, %d wide',
  (width) => {
    const finder = new Pathfinder(openGrid(width, width - 1));
    const [from, to, avoid] = [at(0, 0), at(4, 0), [at(3, 0)]];
    const result = finder.findPath(from, to, { avoid });
    expect(finder.findPath(from, to, { avoid, onExpand() {} })).toEqual(result);
    const search = new SlicedSearch(finder, from, to, { avoid });
    while (!search.step(1));
    expect(search.result).toEqual(result);
  },
);

test.each([
  ['never', Infinity],
  ['often', 50],
])('a cell that has held 70,000 costs, and was %s asked about, leaves no trace', (_, spacing) => {
  const random = new Random(1);
  const map = new FlatMap(60, 60).discs(random, 20, 5, WALL);
  const [used, fresh] = random.some(2, () => new Pathfinder(map.toGrid()));
  const { x, y } = map.openPoint(random);
  for (let count = 1; count <= 70_000; count++) {
    used.grid.set(x, y, 0.5 + count / 1000);
    if (count % spacing === 0) expect(used.findPath(at(x, y), at(x, y)).cost).toBe(0);
  }
  used.grid.set(x, y, 1);
  // Results hold the count of nodes, so this also shows that the same search serves.
  for (const [from, to] of random.some(30, () => [map.openPoint(random), map.openPoint(random)]))
    expect(used.findPath(from, to)).toEqual(fresh.findPath(from, to));
  used.grid.setCost('grass', 2);
  used.grid.set(x, y, 'grass');
  expect(used.grid.costAt(x, y)).toBe(2);
});
