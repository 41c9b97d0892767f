import { describe, expect, test } from 'vitest';
import { Grid, ShapedGrid, WendwayError } from 'wendway';
import { MAX_POINTS, NavMesh, PolygonMap } from 'wendway/mesh';
import { box, p, polygon, Reference, seeded, seeds } from './reference.js';

const ROOM = box(0, 0, 10, 10);
const costOn = (map, from, to, radius = 0) => new NavMesh(map, { radius }).findPath(from, to).cost;

test('it keeps copies, and gives what remove takes', () => {
  const wall = box(4, 0, 2, 10);
  const map = new PolygonMap(ROOM, [wall]);
  const mesh = new NavMesh(map);
  wall[0].x = 100;
  const twin = map.add(box(4, 0, 2, 10));
  expect(map.obstacles).toEqual([twin, twin]);
  map.remove(map.obstacles[0]);
  expect(mesh.isConnected(p(1, 1), p(9, 1))).toBe(false);
  map.remove(twin);
  expect(mesh.findPath(p(1, 1), p(9, 1)).cost).toBe(8);
  expect(() => map.remove(twin)).toThrow(/on the map, as add gave it/);
});

test.for([
  [[p(0, 0), p(1, 1)], /at least three points/],
  [undefined, /at least three points/],
  [polygon(0, 0, 1, NaN, 1, 1), /point 1 must be .* finite/],
  [polygon(0, 0, 1, 0, Infinity, 1), /point 2 must be .* finite/],
  [polygon(0, 0, 1, 0, 1e16, 1), /up to ±1e15/],
  [[p(0, 0), p(1, 0), p('1', 1)], /point 2/],
  [[p(0, 0), p(1, 0), null], /point 2/],
  [seeds(3).map((x) => [x, x * x]), /point 0 must be \{ x, y \}/],
  [Array.from({ length: MAX_POINTS + 1 }).fill(p(0, 0)), /past 1000000 points/],
])('a bad polygon is refused, and leaves the map as it was (%#)', ([bad, message]) => {
  const map = new PolygonMap(ROOM);
  const tries = [() => map.add(bad), () => new PolygonMap(bad), () => new PolygonMap(ROOM, [bad])];
  for (const attempt of tries) {
    expect(attempt).toThrow(WendwayError);
    expect(attempt).toThrow(message);
  }
  expect(map.obstacles).toEqual([]);
  expect(costOn(map, p(0, 0), p(6, 8))).toBe(10);
});

const bars = (count) =>
  seeds(count).flatMap((at) => [box(at + 1, 0.5, 0.5, 750), box(0.5, at + 1, 750, 0.5)]);

test('an obstacle that makes too many crossings is refused, and leaves the map as it was', () => {
  // Two bars cross at 4 points. So 706 each way make 1,999,396 vertices, and one more adds 2,828.
  const [extra, ...others] = bars(707).toReversed();
  const map = new PolygonMap(box(0, 0, 800, 800), others.slice(1));
  expect(() => map.add(extra)).toThrow(/would have over 2000000 vertices/);
  expect(map.obstacles).toHaveLength(1412);
  map.remove(map.obstacles[0]);
  map.add(extra);
  expect(() => map.add(others[0])).toThrow(WendwayError);
  expect(map.obstacles.at(-1)).toEqual(extra);
});

test('a mesh refuses too many round corners, until they are removed', () => {
  const map = new PolygonMap(box(0, 0, 800, 800));
  const mesh = new NavMesh(map, { radius: 0.1 });
  // These 705 bars each way stay below the limit, until their round ends are counted too.
  for (const bar of bars(705)) map.add(bar);
  expect(() => mesh.triangles()).toThrow(/over 2000000 vertices/);
  for (const bar of map.obstacles.slice(1)) map.remove(bar);
  expect(mesh.findPath(p(1.2, 5), p(9, 5)).reason).toBe('start-is-wall');
});

test('an outline needs some width and height', () => {
  expect(() => new PolygonMap(polygon(0, 0, 5, 0, 9, 0))).toThrow(/wide and high/);
  expect(costOn(new PolygonMap(polygon(0, 0, 5, 5, 9, 9)), p(1, 1), p(2, 2))).toBe(Infinity);
});

test('an obstacle may reach very far outside', () => {
  const map = new PolygonMap(ROOM, [box(4, -1e15, 2, 1e15 + 5), box(50, 50, 1, 1)]);
  expect(costOn(map, p(1, 1), p(9, 1))).toBeCloseTo(12, 9);
});

describe('fromGrid', () => {
  test('has the walls of the cells, whatever rooms and islands they form', () => {
    for (const seed of seeds(40)) {
      const random = seeded(seed);
      const rows = seeds(7).map(() => seeds(7).map(() => (random() < 0.2 + seed / 80 ? '#' : '.')));
      const cells = rows.flatMap((row, y) =>
        row.flatMap((tile, x) => (tile === '#' ? [box(2 * x, 2 * y, 2, 2)] : [])),
      );
      const reference = new Reference([box(0, 0, 14, 14)], cells);
      const mesh = new NavMesh(
        PolygonMap.fromGrid(Grid.fromText(rows.map((row) => row.join('')).join('\n')), {
          cellSize: 2,
        }),
      );
      const point = () => p(random.below(15), random.below(15));
      const from = point();
      const costTo = reference.from(from);
      for (const to of seeds(10).map(point))
        expect(mesh.findPath(from, to).cost).toBeCloseTo(costTo(to), 6);
    }
  });

  test('has thin walls, and the origin', () => {
    const grid = new ShapedGrid(Grid.fromText('..\n..'), { origin: p(-1, -1) });
    grid.setEdge(p(-1, -1), p(0, -1), 'wall');
    const across = (radius?) =>
      costOn(PolygonMap.fromGrid(grid), p(-0.5, -0.5), p(0.5, -0.5), radius);
    expect(across()).toBeCloseTo(Math.SQRT2, 5);
    expect(across(0.49)).toBeLessThan(3);
    grid.setEdge(p(-1, 0), p(0, 0), 'wall');
    expect(across()).toBe(Infinity);
  });

  test('refuses what has no polygons', () => {
    const flat = Grid.fromText('..\n..');
    for (const grid of [new ShapedGrid(flat, { wrap: 'x' }), Grid.stack([flat, flat])])
      expect(() => PolygonMap.fromGrid(grid)).toThrow(/square cells, with one floor and no wrap/);
    expect(() => PolygonMap.fromGrid(flat, { cellSize: 0 })).toThrow(/cellSize/);
  });
});
