// Seeded maps on a small lattice, where everything touches and lines up.
import { expect, test } from 'vitest';
import { NavMesh, PolygonMap } from 'wendway/mesh';
import {
  box,
  gap,
  gapBetween,
  gapToSide,
  latticeMap,
  latticePolygon,
  legsOf,
  lengthOf,
  lerp,
  p,
  Reference,
  roundPaths,
  seeded,
  seeds,
  wallsOf,
} from './reference.js';

const near = (value) => expect.closeTo(value, 5);

function forMaps(count, check, mostObstacles?) {
  for (const seed of seeds(count)) {
    const scene = latticeMap(seed, mostObstacles);
    const map = new PolygonMap(scene.outlines, scene.obstacles);
    const reference = new Reference(scene.outlines, scene.obstacles);
    const fits = (point) => reference.sectorsAt(point).length > 0;
    try {
      check({ ...scene, map, mesh: new NavMesh(map), reference, fits });
    } catch (error) {
      throw Object.assign(error, { message: `Seed ${seed}: ${error.message}` });
    }
  }
}

function expectLegal(reference, { path, cost }, from) {
  expect(path[0]).toEqual(from);
  expect(lengthOf(path)).toEqual(near(cost));
  for (const [a, b] of legsOf(path)) {
    expect(reference.isClear(a, b)).toBe(true);
    expect(reference.sectorsAt(lerp(a, b, 0.5))).not.toEqual([]);
  }
}

/** The point of each wall that is nearest to `point`. */
const feetOf = (reference, point) =>
  wallsOf(reference).map(([a, b]) => {
    const along = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / gap(a, b) ** 2;
    return lerp(a, b, Math.min(1, Math.max(0, along)));
  });

const nearestOf = (points, to) => {
  const least = Math.min(...points.map((point) => gap(point, to)));
  return points.filter((point) => gap(point, to) < least + 1e-9);
};

test('a path is legal and the shortest, or the reason is right', () => {
  forMaps(400, ({ mesh, reference, point, fits }) => {
    for (const from of [point(), point(), point()]) {
      const costTo = reference.from(from);
      for (const to of seeds(6).map(point)) {
        const result = mesh.findPath(from, to);
        const cost = costTo(to);
        expect(mesh.isConnected(from, to)).toBe(cost < Infinity);
        if (cost === Infinity) {
          const reason = !fits(from) ? 'start-is-wall' : fits(to) ? 'unreachable' : 'goal-is-wall';
          expect(result).toMatchObject({ status: 'no-path', reason, path: [] });
          continue;
        }
        expect(result).toMatchObject({ status: 'found', cost: near(cost), optimal: true });
        expect(result.path.at(-1)).toEqual(to);
        expectLegal(reference, result, from);
      }
    }
  });
});

test('on larger maps, paths are the shortest when new, when known and when prepared', () => {
  for (const seed of seeds(6)) {
    const random = seeded(seed);
    // Even seeds are open, with long lines of sight. Odd ones are crowded, with many dead ends.
    const size = seed % 2 === 0 ? 40 : 18;
    const obstacles = seeds(36).map(() => latticePolygon(random, size, 3 + (seed % 2)));
    const reference = new Reference([box(0, 0, size, size)], obstacles);
    const mesh = new NavMesh(new PolygonMap(reference.outlines, obstacles));
    const point = () => p(random.below(2 * size) / 2, random.below(2 * size) / 2);
    for (let round = 0; round < 6; round++) {
      if (round === 4) expect(mesh.prepare().kind).toBe('landmarks');
      const from = point();
      const costTo = reference.from(from);
      const vertex = () => obstacles[random.below(36)][2];
      for (const to of [...seeds(8).map(point), ...seeds(12).map(vertex)])
        expect(mesh.findPath(from, to).cost, `seed ${seed}`).toEqual(near(costTo(to)));
    }
  }
});

test('a long detour is the same for a new mesh, which drops cones, as for a prepared one', () => {
  for (const seed of seeds(4)) {
    const random = seeded(seed);
    const pillars = seeds(200).map(() => latticePolygon(random, 70, 2));
    const map = new PolygonMap(box(0, 0, 70, 70), [...pillars, box(35, 0, 1, 60)]);
    const prepared = new NavMesh(map);
    expect(prepared.prepare().kind).toBe('landmarks');
    for (const y of seeds(5)) {
      const ends = [p(random.below(35), 9 * y), p(36 + random.below(35), random.below(50))];
      expect(new NavMesh(map).findPath(...ends).path).toEqual(prepared.findPath(...ends).path);
    }
  }
});

test('of several goals the nearest is reached, if it is within maxCost', () => {
  forMaps(200, ({ mesh, reference, point }) => {
    const [from, goals] = [point(), seeds(4).map(point)];
    const costs = goals.map(reference.from(from));
    const cost = Math.min(...costs);
    const result = mesh.findPath(from, goals);
    expect(result.cost).toEqual(near(cost));
    if (cost === Infinity) return;
    expect(costs[result.goalIndex]).toEqual(near(cost));
    expect(result.path.at(-1)).toEqual(goals[result.goalIndex]);
    expect(mesh.findPath(from, goals, { maxCost: result.cost }).path).toEqual(result.path);
    if (cost > 0)
      expect(mesh.findPath(from, goals, { maxCost: cost - 1e-6 }).reason).toBe('max-cost');
  });
});

test('closest ends as near to the goal as can be reached, by the shortest way', () => {
  forMaps(200, ({ mesh, reference, point, fits }) => {
    const from = point();
    if (!fits(from)) return;
    const costTo = reference.from(from);
    for (const to of [point(), point(), p(-3, point().y)]) {
      if (costTo(to) < Infinity) continue;
      const ends = nearestOf(
        feetOf(reference, to).filter((foot) => costTo(foot) < Infinity),
        to,
      );
      const result = mesh.findPath(from, to, { closest: true });
      expect(result).toMatchObject({
        status: 'partial',
        reason: fits(to) ? 'unreachable' : 'goal-is-wall',
        cost: near(Math.min(...ends.map(costTo))),
      });
      expect(gap(result.path.at(-1), to)).toEqual(near(gap(ends[0], to)));
      expectLegal(reference, result, from);
    }
  });
});

test('with maxCost, closest ends nearer than any other point within it', () => {
  forMaps(100, ({ mesh, reference, point, fits, random }) => {
    const [from, to, maxCost] = [point(), point(), 6 * random()];
    const costTo = reference.from(from);
    if (!fits(from) || costTo(to) <= maxCost) return;
    const result = mesh.findPath(from, to, { closest: true, maxCost });
    const end = result.path.at(-1);
    expect(result).toMatchObject({ status: 'partial', cost: near(costTo(end)) });
    expect(result.cost).toBeLessThanOrEqual(maxCost);
    expectLegal(reference, result, from);
    const around = seeds(40).map(() => p(end.x + random() - 0.5, end.y + random() - 0.5));
    for (const other of [...around, ...feetOf(reference, to)])
      if (gap(other, to) < gap(end, to) - 1e-5) expect(costTo(other)).toBeGreaterThan(maxCost);
  });
});

test('escape and nearestPoint leave a wall by the shortest way', () => {
  forMaps(200, ({ mesh, reference, point, fits }) => {
    for (const from of [point(), point(), p(point().x, -2)]) {
      const to = point();
      if (fits(from)) {
        expect(mesh.nearestPoint(from)).toEqual(from);
        expect(mesh.findPath(from, to, { escape: true })).toEqual(mesh.findPath(from, to));
        continue;
      }
      const exits = nearestOf(feetOf(reference, from), from);
      const nearest = mesh.nearestPoint(from);
      expect(exits.some((exit) => gap(exit, nearest) < 1e-5)).toBe(exits.length > 0);
      const costs = exits.map((exit) => gap(from, exit) + reference.from(exit)(to));
      expect(mesh.findPath(from, to, { escape: true }).cost).toEqual(near(Math.min(...costs)));
    }
  });
});

test('a ray goes as far as the floor does', () => {
  forMaps(200, ({ mesh, reference, point, fits }) => {
    for (const from of seeds(6).map(point).filter(fits)) {
      const to = point();
      const starts = reference.sectorsAt(from);
      const sees = (end) =>
        starts.some((start) =>
          reference.sectorsAt(end).some((last) => reference.lengthOf(start, last) < Infinity),
        );
      const hit = mesh.raycast(from, to);
      expect(hit === undefined).toBe(sees(to));
      if (!hit) continue;
      expect(gapToSide(hit, [from, to])).toEqual(near(0));
      expect(sees(hit)).toBe(true);
      expect(sees(lerp(hit, to, 1e-3))).toBe(false);
    }
  });
});

test('the triangles cover the floor once, and nothing else', () => {
  forMaps(100, ({ mesh, reference, random, size }) => {
    const triangles = mesh.triangles();
    for (const at of seeds(30).map(() => p(size * random(), size * random()))) {
      const holds = (corners) =>
        corners.every((b, index) => {
          const a = corners.at(index - 1);
          return (b.x - a.x) * (at.y - a.y) > (b.y - a.y) * (at.x - a.x);
        });
      expect(triangles.filter(holds)).toHaveLength(+reference.isFloor(at));
    }
  });
});

test('a round unit keeps its distance, and does as well as one 2% wider could', () => {
  const check = ({ map, reference, point, random, fits }) => {
    const radius = [0.1, 0.25, 0.49, 0.5, 0.69, 1][random.below(6)];
    const mesh = new NavMesh(map, { radius });
    const walls = wallsOf(reference);
    const clearance = (leg) => Math.min(...walls.map((wall) => gapBetween(leg, wall)));
    const widerCost = roundPaths(reference, 1.02 * radius);
    for (let query = 0; query < 6; query++) {
      const [from, to] = [point(), point()];
      const room = fits(from) ? clearance([from, from]) : 0;
      const result = mesh.findPath(from, to, { closest: true });
      // A gap that is just as wide as the unit may be closed.
      if (room !== radius) expect(result.reason === 'start-is-wall').toBe(room < radius - 1e-9);
      for (const leg of legsOf(result.path)) expect(clearance(leg)).toBeGreaterThan(radius - 1e-6);
      if (room < 1.02 * radius) continue;
      expect(result.status === 'found' ? result.cost : Infinity).toBeLessThanOrEqual(
        widerCost(from, to) + 1e-6,
      );
    }
  };
  forMaps(150, check, 6);
});

test.for([0, 0.25, 0.5])('edits, undos and prepare change no answer, at radius %d', (radius) => {
  for (const seed of seeds(12)) {
    const random = seeded(seed);
    const outline = box(0, 0, 20, 20);
    const shape = () => latticePolygon(random, 20);
    const map = new PolygonMap(outline, seeds(30).map(shape));
    const mesh = new NavMesh(map, { radius });
    const point = () => p(random.below(41) / 2, random.below(41) / 2);
    for (let step = 0; step < 12; step++) {
      for (let edits = step % 5 === 4 ? 5 : 1; edits > 0; edits--) {
        if (random() < 0.5) map.add(shape());
        else map.remove(map.obstacles.at(random() < 0.5 ? -1 : random.below(15)));
      }
      if (step % 4 === 0) mesh.prepare();
      const fresh = new NavMesh(new PolygonMap(outline, map.obstacles.toReversed()), { radius });
      for (let query = 0; query < 10; query++) {
        const [from, to] = [point(), query % 2 ? point() : [point(), point()]];
        const options = { escape: true, closest: true, maxCost: query % 3 ? Infinity : 5 };
        const answersOf = (one) => ({
          ...one.findPath(from, to, options),
          expanded: 0,
          nearest: one.nearestPoint(from),
          hit: one.raycast(from, p(10, 10)),
        });
        expect(answersOf(mesh), `seed ${seed}, step ${step}`).toEqual(answersOf(fresh));
      }
    }
  }
});

test.for([
  { shift: 1e7, scale: 1 },
  { shift: 0, scale: 1e-3 },
  { shift: 0, scale: 1e4 },
  { shift: -0.1, scale: 32 / 3 },
])('a map scaled by $scale and moved by $shift has the same paths', ({ shift, scale }) => {
  const moved = ({ x, y }) => p(x * scale + shift, y * scale + shift);
  const back = ({ x, y }) => p(near((x - shift) / scale), near((y - shift) / scale));
  for (const seed of seeds(100)) {
    const { outlines, obstacles, point } = latticeMap(seed);
    const radius = seed % 3 === 0 ? 0.3 : 0;
    const [floors, walls] = [outlines, obstacles].map((all) => all.map((one) => one.map(moved)));
    const mesh = new NavMesh(new PolygonMap(outlines, obstacles), { radius });
    const other = new NavMesh(new PolygonMap(floors, walls), { radius: radius * scale });
    for (let query = 0; query < 8; query++) {
      const [from, to] = [point(), point()];
      const { path, cost } = mesh.findPath(from, to);
      const result = other.findPath(moved(from), moved(to));
      expect(cost, `seed ${seed}`).toEqual(near(result.cost / scale));
      // Only a power of ten keeps ties as they were.
      if (Number.isInteger(Math.log10(scale)))
        expect(path, `seed ${seed}`).toEqual(result.path.map(back));
    }
  }
});
