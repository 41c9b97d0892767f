import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { allPairs, Graph, packRouter, Router, unpackRouter, WendwayError } from 'wendway';
import {
  avoiding,
  bellmanFord,
  type Edges,
  expectAnswer,
  graphOf,
  positiveWeights,
  range,
  runs,
  samples,
  signedWeights,
  thrownBy,
  towns,
  walk,
  weights,
} from './reference.js';

test.each([weights, signedWeights])('reachable lists all that is in range (%#)', (weight) => {
  const limits = fc.constantFrom(0, 0.35, 2.05, 9.95, Infinity);
  const property = fc.property(samples(weight), limits, fc.nat(15), (sample, limit, shut) => {
    const avoid = shut < sample.nodeCount ? [shut] : [];
    const open = avoiding(sample, 0, avoid);
    const truth = bellmanFord(open, 0);
    const ask = () => new Router(graphOf(sample)).reachable(0, limit, { avoid });
    if (truth.includes(-Infinity)) return void thrownBy(ask);
    const found = ask();
    const costs = truth.map((cost) => (cost <= limit + 1e-9 ? cost : Infinity));
    costs.forEach((cost, to) => {
      if (limit === 0 && cost !== 0 && Math.abs(cost) < 1e-9) return;
      expectAnswer(open, [0, to], cost, () => ({ cost: found.costTo(to), path: found.pathTo(to) }));
      expect(found.nodes.includes(to)).toBe(cost < Infinity);
    });
    const listed = found.nodes.map(found.costTo);
    expect(listed.every((cost, at) => at === 0 || cost >= listed[at - 1] - 1e-9)).toBe(true);
  });
  fc.assert(property, runs(120));
});

test('reachable looks no further than its range', () => {
  const router = new Router(Graph.undirected(range(5000).map((node) => [node, node + 1, 1])));
  let asked = 0;
  const { nodes } = router.reachable(0, 3, { avoid: () => ++asked < 0 });
  expect([nodes, asked < 10]).toEqual([[0, 1, 2, 3], true]);
});

test('maxShared gives legal routes that differ, prepared or not, and leaves no trace', () => {
  let others = 0;
  const shares = fc.constantFrom(0, 0.3, 0.6, 0.9, 1);
  const cities = fc.oneof(towns(fc.constantFrom(2, 3, 3, 4)), towns(weights), samples(weights));
  const property = fc.property(cities, shares, fc.boolean(), (sample, maxShared, isPrepared) => {
    const router = new Router(graphOf(sample));
    if (isPrepared) router.prepare();
    const goal = sample.nodeCount - 1;
    const best = router.findPath(0, goal);
    const routes = router.alternatives(0, goal, 4, { maxShared });
    expect(router.findPath(0, goal)).toEqual(best);
    expect(routes[0]?.cost ?? Infinity).toBe(best.cost);
    expect(new Set(routes.map(({ path }) => path.join())).size).toBe(routes.length);
    routes.forEach(({ path, cost }, rank) => {
      expectAnswer(sample, [0, goal], cost, () => ({ path, cost }));
      expect(cost).toBeLessThanOrEqual(1.4 * best.cost + 1e-9);
      for (const earlier of routes.slice(0, rank)) {
        const isShared = (node: number, at: number) =>
          at > 0 && earlier.path[earlier.path.indexOf(node) - 1] === path[at - 1];
        const shared = path.map((node, at) =>
          isShared(node, at) ? walk(sample, [path[at - 1], node]) : 0,
        );
        expect(shared.reduce((a, b) => a + b)).toBeLessThanOrEqual(maxShared * best.cost + 1e-9);
        expect(cost).toBeGreaterThanOrEqual(earlier.cost);
        others++;
      }
    });
  });
  fc.assert(property, runs(200));
  expect(others).toBeGreaterThan(100);
});

test('maxShared passes over a small detour, and over a road that is too long', () => {
  const edges = 'sa8 at2 ab1 bt2 sc6 ct7 sd7 dt8'.split(' ');
  const router = new Router(Graph.undirected(edges.map(([a, b, w]) => [a, b, Number(w)])));
  const paths = (options = {}) =>
    router.alternatives('s', 't', 4, options).map(({ path }) => path.join(''));
  expect(paths()).toEqual(['sat', 'sabt', 'sct', 'sdt']);
  expect(paths({ maxShared: 0.5 })).toEqual(['sat', 'sct']);
  expect(paths({ maxShared: 0.5, avoid: ['a'] })).toEqual(['sct', 'sdt']);
  expect(paths({ maxShared: 0.5, maxCost: 12 })).toEqual(['sat']);
  expect(() => paths({ maxShared: 50 })).toThrow('a number from 0 to 1');
});

test.each([
  [1, 1, false],
  [2, 1, false],
  [2, 1, true],
  [2, 1e6, false],
])('two alternatives on a ladder take work in proportion (%#)', (rail, rung, isPrepared) => {
  const workFor = (length: number) => {
    const edges: Edges = range(length).flatMap((at): Edges => [
      [2 * at, 2 * at + 2, 1],
      [2 * at + 1, 2 * at + 3, rail],
      [2 * at, 2 * at + 1, rung],
    ]);
    const router = new Router(Graph.undirected(edges));
    if (isPrepared) router.prepare();
    let work = 0;
    const [, second] = router.alternatives(0, 2 * length, 2, { avoid: () => ++work < 0 });
    expect(second.cost).toBe(length + 2 * rung + rail - 1);
    return work;
  };
  expect(workFor(2000) / workFor(500)).toBeLessThan(6);
});

test('a table is right however many edits its index has had', () => {
  const property = fc.property(towns(positiveWeights), fc.nat(30), (sample, editCount) => {
    const [plain, prepared] = [0, 1].map(() => new Router(graphOf(sample)));
    prepared.prepare();
    for (const [from, to, weight] of sample.edges.slice(0, editCount)) {
      for (const { graph } of [plain, prepared]) graph.setWeight(from, to, 2 * weight);
    }
    const [few, all] = [range(5), range(sample.nodeCount)];
    const rounded = (router: Router<number>) =>
      [router.table(few, all), router.table(all, few)].flat(2).map((cost) => cost.toFixed(8));
    expect(rounded(prepared)).toEqual(rounded(plain));
  });
  fc.assert(property, runs(20));
});

test('a table in a large town is right by routes and by trees, and after a penalty', () => {
  // With few ends among this many junctions, an edited index is asked route by route.
  const side = 45;
  const edges: Edges = range(side * side).flatMap((node) =>
    [1, side].flatMap((step): Edges => {
      const [next, bend] = [node + step, -1 - 2 * node - +(step > 1)];
      const weight = 1 + ((node * step * 7) % 11);
      const isInside = next < side * side && (step > 1 || next % side > 0);
      return isInside
        ? [
            [node, bend, weight],
            [bend, next, 1],
            [next, node, 3 + weight],
          ]
        : [];
    }),
  );
  const graph = Graph.directed(edges);
  const [plain, prepared] = [new Router(graph), new Router(graph)];
  prepared.prepare();
  const ends = (count: number) =>
    range(count).map((at) => graph.nodes[(at * 811) % graph.nodeCount]);
  for (const every of [2000, 100]) {
    edges.forEach(([from, to, weight], at) => at % every || graph.setWeight(from, to, 9 * weight));
    for (const [froms, tos] of [
      [ends(7), ends(9)],
      [ends(60), ends(8)],
    ]) {
      const trees = froms.map((from) => plain.pathsFrom(from));
      const expected = trees.map((tree) => tos.map((to) => tree.costTo(to)));
      plain.alternatives(froms[0], tos[1], 2, { maxShared: 0.5 });
      expect([plain.table(froms, tos), prepared.table(froms, tos)]).toEqual([expected, expected]);
    }
  }
});

test('every call refuses an option that it does not take, and a node that is no name', () => {
  const router = new Router(Graph.directed([['a', 'b', 1]]));
  const options = { maxCost: 1 } as any;
  const calls = [
    () => router.table(['a'], ['b'], options),
    () => router.pathsFrom('a', options),
    () => router.reachable('a', 1, options),
    () => allPairs(router.graph, options),
    () => packRouter(router, options),
    () => unpackRouter(packRouter(router), options),
  ];
  for (const call of calls) expect(call).toThrow("Unknown option 'maxCost'");
  expect(() => router.findPath('a', 'b', { maxShared: 1 } as any)).toThrow('Unknown option');
  expect(() => router.findPath('a', Object.create(null))).toThrow(WendwayError);
  expect(() => router.findPath(Symbol('a') as any, 'b')).toThrow(WendwayError);
});
