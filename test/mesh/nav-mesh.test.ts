import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { NavMesh, PolygonMap } from 'wendway/mesh';
import { box, gap, p, polygon, seeded, seeds } from './reference.js';

const meshOf = (outline, obstacles, radius = 0) =>
  new NavMesh(new PolygonMap(outline, obstacles), { radius });

test('a door is open for a unit that is 2% narrower, and shut for a wider one', () => {
  const through = (radius) =>
    meshOf(box(0, 0, 128, 196), [box(0, 90, 40, 8), box(88, 90, 40, 8)], radius).findPath(
      p(30, 30),
      p(98, 160),
    );
  expect([0, 24 / 1.02, 24.001].map((radius) => through(radius).status)).toEqual([
    'found',
    'found',
    'no-path',
  ]);
});

test('a path goes round the end of a thin wall', () => {
  const { path } = meshOf(box(0, 0, 96, 96), [box(0, 58, 60, 2)]).findPath(p(10, 40), p(10, 85));
  expect(path).toEqual(polygon(10, 40, 60, 58, 60, 60, 10, 85));
});

test('corners are round, so a unit passes straight between two', () => {
  const mesh = meshOf(box(0, 0, 9, 9), [box(0, 0, 4, 4), box(5, 5, 4, 4)], 0.6);
  expect(mesh.findPath(p(1, 8), p(8, 1)).path).toEqual([p(1, 8), p(8, 1)]);
});

test('there is no way between obstacles that touch at a point, and no search for one', () => {
  const mesh = meshOf(box(0, 0, 8, 8), [box(0, 0, 4, 4), box(4, 4, 4, 4)]);
  expect(mesh.findPath(p(1, 7), p(7, 1))).toMatchObject({ reason: 'unreachable', expanded: 1 });
  expect(mesh.raycast(p(1, 7), p(7, 1))).toEqual(p(4, 4));
});

test('a goal on a corner sees no more than the corner does', () => {
  const obstacles = [
    polygon(7, 4, 8, 5, 8, 6, 7, 6),
    polygon(9, 6, 10, 7, 11, 7),
    box(13, 7, 2, 1),
  ];
  const { path } = meshOf(box(0, 0, 40, 40), obstacles).findPath(p(33, 16), p(8, 6));
  expect(path).toEqual(polygon(33, 16, 10, 7, 8, 6));
});

test('a sliver of floor behind an obstacle is not reached through it', () => {
  const mesh = meshOf(polygon(0, 0, 10, 1e-6, 10, 10, 0, 10), [polygon(1, 0, 4, 1e-6, 4, 3, 1, 3)]);
  for (const to of [p(3, 0.5), p(3, 5e-7)]) {
    const { path } = mesh.findPath(p(1, 8), to, { closest: true });
    expect(path.slice(0, 3)).toEqual(polygon(1, 8, 4, 3, 4, 1e-6));
  }
});

test('a start that is the goal, no goals, and a unit that fits nowhere', () => {
  const mesh = meshOf(box(0, 0, 8, 8), []);
  expect(mesh.findPath(p(1, 1), p(1, 1))).toMatchObject({ path: [p(1, 1)], cost: 0 });
  expect(mesh.findPath(p(1, 1), [], { closest: true }).reason).toBe('unreachable');
  const giant = new NavMesh(mesh.map, { radius: 1e12 });
  expect(giant.findPath(p(4, 4), p(4, 4), { escape: true }).reason).toBe('start-is-wall');
  expect([giant.nearestPoint(p(4, 4)), giant.triangles()]).toEqual([undefined, []]);
});

test('misuse is refused', () => {
  const mesh = meshOf(box(0, 0, 8, 8), []);
  expect(() => new NavMesh(box(0, 0, 8, 8) as never)).toThrow(/PolygonMap/);
  for (const radius of [-1, NaN, Infinity, '1'])
    expect(() => new NavMesh(mesh.map, { radius })).toThrow(/radius must be/);
  expect(() => mesh.findPath(p(NaN, 1), p(1, 1))).toThrow(/The start/);
  expect(() => mesh.findPath(p(1, 1), [p(1, 1), undefined])).toThrow(/The goal/);
  expect(() => mesh.findPath(p(1, 1), p(2, 2), { within: 1 })).toThrow(/Unknown option/);
});

test('prepare tells of its progress, and refuses an edit meanwhile', () => {
  const mesh = meshOf(box(0, 0, 8, 8), [box(3, 3, 2, 2)]);
  expect(() => mesh.prepare({ onProgress: () => mesh.map.add(box(1, 1, 1, 1)) })).toThrow(/edited/);
  const shares = [];
  expect(mesh.prepare({ onProgress: (done) => shares.push(done) }).bytes).toBeGreaterThan(0);
  expect(shares).toEqual(shares.toSorted((one, other) => one - other));
  expect(shares.at(-1)).toBe(1);
});

test('a unit that asks again at every frame walks its first path', () => {
  const random = seeded(1);
  const at = () => p(100 * random(), 100 * random());
  const rocks = seeds(60)
    .map(at)
    .map(({ x, y }) => seeds(3).map(() => p(x + 12 * random(), y + 12 * random())));
  for (const radius of [0, 1.3]) {
    const mesh = meshOf(box(0, 0, 100, 100), rocks, radius);
    for (let trip = 0; trip < 10; trip++) {
      const goal = mesh.nearestPoint(at());
      let position = mesh.nearestPoint(at());
      let { path, cost } = mesh.findPath(position, goal);
      while (path.length > 1) {
        const length = gap(position, path[1]);
        const step = Math.min(0.37, length);
        const along = (axis) => position[axis] + ((path[1][axis] - position[axis]) * step) / length;
        position = p(along('x'), along('y'));
        const left = cost - step;
        ({ path, cost } = mesh.findPath(position, goal));
        expect(cost).toBeCloseTo(left, 4);
      }
    }
  }
});

test('a hall of pillars stays within the stated memory, with no index', () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const liveBytes = () => {
    collect();
    collect();
    return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  };
  const pillars = seeds(70).flatMap((x) =>
    seeds(70).map((y) => box(100 * x + 49, 100 * y + 49, 2, 2)),
  );
  const before = liveBytes();
  const mesh = meshOf(box(0, 0, 7000, 7000), [...pillars, box(3500, 3000, 1, 1000)]);
  expect(mesh.findPath(p(3400, 3500), p(3600, 3500)).cost).toBeGreaterThan(1019);
  expect(mesh.prepare()).toMatchObject({ kind: 'none', reason: expect.stringMatching(/too many/) });
  expect(liveBytes() - before).toBeLessThan(1200 * 4 * pillars.length + 5e6);
  const alongRow = mesh.findPath(p(1050, 1000), p(1050, 1500));
  expect(alongRow.cost).toBeCloseTo(402 + 2 * Math.hypot(49, 1), 9);
});
