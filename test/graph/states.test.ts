import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { searchStates } from 'wendway';
import { arcsOf, runs, samples, walk, weights } from './reference.js';

test('a cheaper way to a key brings its own state', () => {
  const steps = { S: { a1: 5, M: 1 }, M: { a2: 1 }, a1: { G1: 1 }, a2: { G2: 1 } };
  const { path, cost } = searchStates({
    start: 'S',
    successors: (state) => Object.entries<number>(steps[state] ?? {}),
    isGoal: (state) => state[0] === 'G',
    key: (state) => state[0],
  });
  expect([path, cost]).toEqual([['S', 'M', 'a2', 'G2'], 3]);
});

test('each state of a path comes from the one before, whatever the key and the heuristic', () => {
  let found = 0;
  const estimates = fc.array(fc.constantFrom(0, 0, 1, 9, 50, Infinity), { minLength: 7 });
  const property = fc.property(samples(weights, 24), estimates, (sample, estimate) => {
    const arcs = arcsOf(sample);
    for (const heuristic of [undefined, (node: number) => estimate[node % 7]]) {
      const { status, path, cost } = searchStates({
        start: 0,
        successors: (node) => arcs.filter(([a]) => a === node).map(([, b, w]) => [b, w] as const),
        isGoal: (node) => node >= sample.nodeCount - 2,
        key: (node) => node >> 1,
        heuristic,
        maxCost: 45,
      });
      if (status !== 'found') continue;
      found++;
      expect([path[0], path.at(-1)! >= sample.nodeCount - 2, cost <= 45]).toEqual([0, true, true]);
      expect(walk(sample, path)).toBeCloseTo(cost, 9);
    }
  });
  fc.assert(property, runs(400));
  expect(found).toBeGreaterThan(200);
});
