import { describe, expect, test } from 'vitest';
import { generate, UNIFORM_KINDS } from '../../bench/grids/generate.js';
import { countWrong, heatOn, judgedCost, type Racer, runPaths } from '../../bench/grids/heat.js';
import { easyStar, l1PathFinder, pathfindingJs } from '../../bench/grids/npm-peers.js';
import { races } from '../../bench/grids/race.js';
import { cheapestCost, costsFrom } from '../../bench/grids/reference.js';
import { report } from '../../bench/grids/report.js';
import { wendway } from '../../bench/grids/wendway.js';
import { chart } from '../../bench/harness/chart.js';
import { markdown } from '../../bench/harness/markdown.js';

const settings = { mapsPerFamily: 1, queries: 10, tiny: true };
const boards = UNIFORM_KINDS.map((kind) => generate(kind, 40));
const givesUp: Racer = {
  name: 'quitter',
  run: (heat) =>
    runPaths(
      heat,
      () => [],
      (path) => path,
    ),
};

describe('the judge', () => {
  // . . .
  // . # 3
  const board = { ...boards[0], width: 3, height: 2, tiles: Uint8Array.of(1, 1, 1, 1, 0, 3) };
  const query = { from: { x: 0, y: 1 }, to: { x: 2, y: 1 } };
  const costOf = (pairs: string, edits = [], rules = {}) =>
    judgedCost(
      { board: { ...board, rules }, neighbors: 8, warmUp: [], queries: [] },
      { ...query, edits },
      pairs.split(' ').map(([x, y]) => ({ x: Number(x), y: Number(y) })),
    );

  test('prices a legal path, given as cells or as turning points', () => {
    expect(costOf('01 00 10 20 21')).toBe(6);
    expect(costOf('01 00 20 21')).toBe(6);
  });

  test.each([
    ['goes through a wall', '01 21'],
    ['cuts a corner', '01 10 20 21'],
    ['leaves the lines of the grid', '01 20 21'],
    ['starts elsewhere', '00 20 21'],
    ['stops short', '01 00 20'],
  ])('refuses a path that %s', (_, pairs) => expect(costOf(pairs)).toBeNaN());

  test('refuses a path through a wall of the query', () => {
    expect(costOf('01 00 20 21', [{ x: 1, y: 0, tile: 0 }])).toBeNaN();
  });

  test.each([
    ['a thin wall', { barred: Int32Array.of(1, 0, -1, -1, -1, -1) }, '01 00 20 21', NaN],
    ['a link', { links: new Map([[3, 5]]) }, '01 21', 1],
    ['sides that join', { wraps: true }, '01 21', 3],
    ['hexagons', { hexagons: true }, '01 10 20 21', 5],
    ['cut corners', { cutsCorners: true, diagonal: 1 }, '01 10 21', 4],
    ['a turn cost', { turnCost: 0.5 }, '01 00 10 20 21', 7],
    ['extra costs', { extraCosts: Float64Array.of(0, 2, 0, 9, 0, 0) }, '01 00 20 21', 8],
    ['a big unit', { unitSize: 2 }, '01 00 20 21', NaN],
  ])('walks and searches alike with %s', (_, rules, pairs, cost) => {
    expect(costOf(pairs, [], rules)).toBe(cost);
    const cheapest = cheapestCost({ ...board, rules }, 8, query.from, [query.to]);
    expect(cheapest).toBe(Number.isNaN(cost) ? Infinity : cost);
  });

  test.each([
    [4, {}],
    [8, {}],
    [8, { hexagons: true }],
    [8, { diagonal: 1, cutsCorners: true }],
    [8, { turnCost: 0.5 }],
  ] as const)('finds by A* what it finds with no goal, on %i with %j', (neighbors, rules) => {
    const terrain = { ...generate('terrain', 64, 3, 40), rules };
    terrain.scenarios.forEach(({ from, to }, index) => {
      const goals = index % 2 ? [to] : [to, terrain.scenarios[index + 1].to];
      const costs = costsFrom(terrain, neighbors, from);
      const cheapest = Math.min(...goals.map(({ x, y }) => costs[y * 64 + x]));
      expect(cheapestCost(terrain, neighbors, from, goals)).toBeCloseTo(cheapest, 9);
    });
  });

  test('proves "no path" even when its other proofs are spent', () => {
    const heat = { board, neighbors: 8, warmUp: [], queries: [{ ...query }], proofs: 0 } as const;
    expect([7, Infinity].map((cost) => countWrong(heat, [cost]))).toEqual([0, 1]);
  });

  test.each([
    ['caves', 8, pathfindingJs('A*')],
    ['rooms', 8, pathfindingJs('JPS')],
    ['maze', 4, l1PathFinder],
    ['terrain', 4, easyStar],
  ] as const)('agrees with a peer on %s', (kind, neighbors, peer) => {
    const run = peer.run(heatOn(generate(kind, 64), neighbors, 10));
    expect(run?.micros).toHaveLength(10);
    expect(run?.wrong).toBe(0);
  });
});

describe('a race', () => {
  const course = { boards, neighbors: 8 } as const;

  test('never times a query that it warmed up on', () => {
    const { warmUp, queries } = heatOn(boards[0], 8, 200);
    const ends = [...warmUp, ...queries].map(({ from, to }) => JSON.stringify([from, to]));
    expect(new Set(ends).size).toBe(400);
  });

  test('fails when wendway gives a path that is legal but too long', () => {
    const greedy = wendway({ algorithm: 'greedy' });
    expect(() => [...races(settings, course, ['Greedy', greedy, givesUp])]).toThrow(
      /wrong answers/,
    );
  });

  test("shows a peer's wrong answers", () => {
    const [table] = races(settings, course, ['Default', wendway(), givesUp]);
    expect(markdown(table)).toMatch(/\*\*mean\*\*.*40 of 40/);
  });

  test('counts each family once in the ratio that it charts', () => {
    const result = (family: number, micros: number) => ({
      board: boards[family],
      ours: { micros: [1], wrong: 0 },
      peer: { micros: [micros], wrong: 0 },
    });
    const table = report('A & B', [result(0, 1), result(0, 4), result(1, 8)], 'wendway', 'peer');
    expect(table.ratio).toBeCloseTo(4);
    expect(chart([table])).toMatch(/A &amp; B, against peer[^]*>4×</);
  });
});
