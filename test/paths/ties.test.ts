import { describe, expect, test } from 'vitest';
import { costsAlong, Grid, Pathfinder, ShapedGrid } from 'wendway';
import { at, finderOn, openGrid, spell } from '../grid/drawn.js';
import { isClose, Model } from '../grid/model.js';
import { anyWorld, forSeeds, wideWorld } from '../grid/worlds.js';
import { offSegment } from './scene.js';

const SHIFTS = ['odd-rows', 'even-rows', 'odd-columns', 'even-columns'];
const EQUAL_STEPS = { stepCosts: { straight: 1, diagonal: 1 } };

/** How far a path strays from the line between its ends, where cells are 1 apart. */
function straying(path, layout = 'square') {
  const model = new Model([[]], {}, { layout });
  const middles = path.map((point) => model.centre(point));
  return Math.max(...middles.map((middle) => offSegment(middle, middles[0], middles.at(-1))));
}

const diagonalsOf = (path) =>
  path.slice(1).filter(({ x, y }, index) => x !== path[index].x && y !== path[index].y).length;

test.for(['fewer-turns', 'straight-line'])(
  '%s keeps a path legal, with its ends and cost',
  (ties) => {
    let reshaped = 0;
    forSeeds(900, (random) => {
      const algorithm = random.pick(['auto', 'auto', 'astar', 'dfs']);
      const { world, edit } = random.chance(0.2)
        ? { world: wideWorld(random, algorithm), edit: () => {} }
        : anyWorld(random, { algorithm });
      const { model, finder } = world;
      edit();
      const [from, to] = [world.openPoint(), world.openPoint()];
      const under = new Set(model.under(from).map((cell) => spell([model.wrap(cell) ?? cell])));
      const avoid = random.some(random.pick([0, 0, 4]), () => world.point());
      const isAvoided = (cell) =>
        !under.has(spell([cell])) && avoid.some((one) => spell([one]) === spell([cell]));
      const extraCost = random.pick([
        undefined,
        undefined,
        (one, other) => Number((one.x + 3 * other.y) % 7 === 0),
      ]);
      const options = { avoid, extraCost, turnCost: random.pick([0, 0, 0, 0.5]) };
      const plain = finder.findPath(from, to, options);
      const result = finder.findPath(from, to, { ...options, ties });
      expect({ ...result, path: [] }).toEqual({ ...plain, path: [] });
      expect([result.path[0], result.path.at(-1)]).toEqual([plain.path[0], plain.path.at(-1)]);
      if (result.status === 'no-path') return;
      const extra = result.path
        .slice(1)
        .reduce((sum, point, index) => sum + (extraCost?.(result.path[index], point) ?? 0), 0);
      const walked = model.walk(result.path, { isAvoided, turnCost: options.turnCost });
      expect(walked.some((cost) => isClose(cost + extra, plain.cost))).toBe(true);
      reshaped += Number(spell(result.path) !== spell(plain.path));
    });
    expect(reshaped).toBeGreaterThan(40);
  },
);

test('fewer-turns never adds a turn, and comes near to the fewest that there can be', () => {
  const totals = { plain: 0, fewer: 0, fewest: 0 };
  forSeeds(150, (random) => {
    const world = wideWorld(random);
    const [from, to] = [world.openPoint(), world.openPoint()];
    const count = (options) =>
      world.finder.findPath(from, to, { points: 'turns', ...options }).path.length;
    const [plain, fewer] = [count({}), count({ ties: 'fewer-turns' })];
    expect(fewer).toBeLessThanOrEqual(plain);
    totals.plain += plain;
    totals.fewer += fewer;
    totals.fewest += count({ turnCost: 1e-4 });
  });
  expect(totals.fewer).toBeLessThan(totals.plain);
  expect(totals.fewer).toBeLessThan(1.12 * totals.fewest);
});

test('fewer-turns goes round a staircase in one turn', () => {
  const finder = finderOn('......./......./#....../##...../###..../####.../#####..', {
    neighbors: 4,
  });
  const { path } = finder.findPath(at(0, 0), at(6, 6), { ties: 'fewer-turns', points: 'turns' });
  expect(spell(path)).toBe('0,0 6,0 6,6');
});

test('straight-line keeps within a cell of the line on open ground, whatever the shape', () => {
  forSeeds(300, (random) => {
    const cells = random.pick(['square', 'square', 'hex', 'staggered']);
    const layout = cells === 'square' ? cells : `${cells}-${random.pick(SHIFTS)}`;
    const rules = [{}, { neighbors: 4 }, EQUAL_STEPS, { stepCosts: { straight: 1, diagonal: 3 } }];
    const options = {
      algorithm: random.pick(['auto', 'astar']),
      ...(cells !== 'hex' && random.pick(rules)),
    };
    const finder = new Pathfinder(new ShapedGrid(openGrid(40, 40), { layout }), options);
    const [from, to] = random.some(2, () => at(2 + random.below(36), 2 + random.below(36)));
    const { path } = finder.findPath(from, to, { ties: 'straight-line' });
    expect(straying(path, layout), `${layout} ${spell(path)}`).toBeLessThan(1);
  });
});

test('straight-line goes straight to the corner that is in the way, and straight on', () => {
  const grid = openGrid(120, 60);
  for (let y = 0; y < 30; y++) grid.set(80, y, Infinity);
  const { path } = new Pathfinder(grid).findPath(at(0, 0), at(119, 10), { ties: 'straight-line' });
  const corner = path.findIndex(({ x }) => x === 80);
  expect(straying(path.slice(0, corner + 1))).toBeLessThan(2);
  expect(straying(path.slice(corner))).toBeLessThan(2);
});

test('the cost beside a very dear cell is not lost in rounding', () => {
  const grid = Grid.fromText('..X....\n.3X.3..\n..X....\n..X....', { X: 1e20 });
  const finder = new Pathfinder(grid, { neighbors: 4 });
  for (const ties of ['fewer-turns', 'straight-line'] as const) {
    const { path } = finder.findPath(at(0, 0), at(6, 3), { ties });
    expect(path.filter(({ x, y }) => grid.get(x, y) === '3')).toEqual([]);
  }
});

test.for(['fewer-turns', 'straight-line'])('%s does work in step with the length', (ties) => {
  const workPerStep = (length) => {
    // A pillar every few cells of a band that slopes, so that no long stretch can be reordered.
    const grid = openGrid(length, length / 2 + 8);
    for (let x = 6; x < length - 6; x += 6) grid.set(x, (x >> 1) + (x % 4), Infinity);
    const finder = new Pathfinder(grid, { neighbors: 4 });
    let looks = 0;
    const avoid = ({ x, y }) => ++looks > 0 && Math.abs(y - x / 2) > 4;
    const ask = (options) =>
      finder.findPath(at(0, 0), at(length - 1, length / 2), { avoid, ...options });
    const { path } = ask({});
    const searching = looks;
    ask({ ties });
    return (looks - 2 * searching) / path.length;
  };
  const short = workPerStep(100);
  expect(short).toBeGreaterThan(0);
  expect(workPerStep(1600)).toBeLessThan(2 * short + 10);
});

describe('by default', () => {
  test('a path on hexagons keeps within one of the straight line on open ground', () => {
    forSeeds(200, (random) => {
      const layout = `hex-${random.pick(SHIFTS)}`;
      const finder = new Pathfinder(new ShapedGrid(openGrid(40, 36), { layout }));
      const [from, to] = random.some(2, () => at(random.below(40), random.below(36)));
      const inRange = finder.reachable(from, Infinity, { extraCost: () => 1 }).pathTo(to);
      for (const path of [finder.findPath(from, to).path, inRange]) {
        expect(straying(path, layout), `${layout} ${spell(path)}`).toBeLessThan(1);
      }
    });
  });

  test('so does a flow field, but for a hexagon or so', () => {
    forSeeds(100, (random) => {
      const layout = `hex-${random.pick(SHIFTS)}`;
      const finder = new Pathfinder(new ShapedGrid(openGrid(100, 100), { layout }));
      const [goal, rival] = random.some(2, () => at(random.below(100), random.below(100)));
      const maxCost = random.pick([Infinity, 11]);
      const field = finder.flowField(maxCost < Infinity ? goal : [goal, rival], { maxCost });
      const path = [random.pick(finder.reachable(goal, Math.min(maxCost, 60)).cells)];
      for (let next; (next = field.next(path.at(-1)!));) path.push(next);
      expect(costsAlong(finder, path).at(-1)).toBe(field.costAt(path[0]));
      expect(straying(path, layout), `${layout} ${spell(path)}`).toBeLessThan(2.5);
    });
  });

  test('diagonals as cheap as straight steps make no saw-tooth', () => {
    const finder = finderOn('......./......./....#../......./.......', EQUAL_STEPS);
    const [from, to] = [at(0, 2), at(6, 2)];
    const field = finder.flowField(to);
    const flowing = [from];
    for (let next; (next = field.next(flowing.at(-1)!));) flowing.push(next);
    expect(diagonalsOf(finder.findPath(from, to).path)).toBe(2);
    expect(diagonalsOf(finder.findPath(from, to, { within: 1 }).path)).toBeLessThanOrEqual(2);
    expect(diagonalsOf(finder.reachable(from, 9).pathTo(to))).toBe(2);
    expect(diagonalsOf(flowing)).toBe(2);
  });

  test('such paths have hardly more diagonals than they need, and cost the same', () => {
    const totals = { found: 0, needed: 0 };
    forSeeds(200, (random) => {
      const grid = openGrid(90, 60);
      for (let count = random.pick([0, 3, 20, 200]); count > 0; count--) {
        const [x, y] = [random.below(90), random.below(56)];
        for (let down = random.below(4); down >= 0; down--) grid.set(x, y + down, Infinity);
      }
      const finder = new Pathfinder(grid, EQUAL_STEPS);
      const dearer = new Pathfinder(grid, { stepCosts: { straight: 1, diagonal: 1.0001 } });
      const [from, to] = [
        at(random.below(10), 25 + random.below(10)),
        at(80 + random.below(10), 25 + random.below(10)),
      ];
      const options = { within: random.pick([0, 0, 5]) };
      const { path, cost } = finder.findPath(from, to, options);
      const best = dearer.findPath(from, to, options);
      expect(cost).toBe(Math.floor(best.cost));
      if (cost < Infinity) expect(costsAlong(finder, path).at(-1)).toBe(cost);
      totals.found += diagonalsOf(path);
      totals.needed += diagonalsOf(best.path);
    });
    expect(totals.found).toBeLessThan(1.05 * totals.needed);
  });

  test.for(['terrain', 'a link', 'an extra cost', 'a test for a goal'])(
    'nor do they swing off the line among scattered obstacles, with %s',
    (feature) => {
      forSeeds(25, (random) => {
        const grid = openGrid(150, 100);
        const [from, to] = [at(0, 50), at(149, 45 + random.below(10))];
        const scatter = (tile) => grid.set(3 + random.below(144), random.below(100), tile);
        for (let count = 0; count < 400; count++) scatter(Infinity);
        if (feature === 'terrain') for (let count = 0; count < 400; count++) scatter(3);
        if (feature === 'a link') grid.link(at(0, 0), at(0, 99), 500);
        const options = feature === 'an extra cost' ? { extraCost: () => 0.25 } : {};
        const goal = feature === 'a test for a goal' ? ({ x, y }) => x === to.x && y === to.y : to;
        const finder = new Pathfinder(grid, EQUAL_STEPS);
        const textbook = new Pathfinder(grid, { ...EQUAL_STEPS, algorithm: 'astar' });
        const { path, cost } = finder.findPath(from, goal, options);
        expect(cost).toBe(textbook.findPath(from, to, options).cost);
        expect(costsAlong(finder, path, options).at(-1)).toBe(cost);
        expect(straying(path)).toBeLessThan(8);
      });
    },
  );

  test('a textbook algorithm keeps its own order', () => {
    const grid = new ShapedGrid(openGrid(25, 13), { layout: 'hex-odd-columns' });
    const finder = new Pathfinder(grid, { algorithm: 'bfs' });
    const { path } = finder.findPath(at(12, 6), at(24, 9));
    expect(straying(path, 'hex-odd-columns')).toBeGreaterThan(1);
  });
});
