import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildHierarchy } from '../../src/graph/hierarchy/building/build.js';
import { HierarchyQuery } from '../../src/graph/hierarchy/query.js';
import {
  arcsOf,
  bellmanFord,
  range,
  runs,
  type Sample,
  samples,
  walk,
  weights,
} from './reference.js';

function build(sample: Sample, limits) {
  const arcs = arcsOf(sample);
  return buildHierarchy({
    nodeCount: sample.nodeCount,
    isSymmetric: !sample.directed,
    listArcs: (add) => arcs.forEach(([tail, head, weight]) => add(tail, head, weight)),
    maxBytes: Infinity,
    maxWork: Infinity,
    onProgress: () => {},
    ...limits,
  });
}

/** A square of nodes with straight and diagonal edges, whose sums tie all the time. */
function lattice(side: number): Sample {
  const edges: Sample['edges'] = [];
  for (const node of range(side * side)) {
    const [hasRight, hasBelow] = [(node + 1) % side > 0, node + side < side * side];
    if (hasRight) edges.push([node, node + 1, 1]);
    if (hasBelow) edges.push([node, node + side, 1]);
    if (hasRight && hasBelow) edges.push([node, node + side + 1, Math.SQRT2]);
  }
  return { nodeCount: side * side, edges, directed: false };
}

test('several sources and targets get the cheapest path, under any budget', () => {
  const ends = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 0.5, 1, 4)), { maxLength: 4 });
  const budgets = fc.record({
    maxBytes: fc.oneof(fc.nat(8000), fc.constant(Infinity)),
    maxWork: fc.oneof(fc.nat(4000), fc.constant(Infinity)),
  });

  const halves = fc.nat(12).map((count) => count / 2);
  const kinds = new Set<string>();
  fc.assert(
    fc.property(
      fc.oneof(
        samples(weights, 50),
        samples(halves, 50),
        fc.integer({ min: 2, max: 7 }).map(lattice),
      ),
      budgets,
      fc.array(fc.tuple(ends, ends), { minLength: 8 }),
      (sample, budget, queries) => {
        const { nodeCount } = sample;
        const hierarchy = build(sample, budget);
        if (typeof hierarchy === 'string') {
          kinds.add('no index');
          expect(Math.min(budget.maxBytes, budget.maxWork)).toBeLessThan(Infinity);
          return;
        }
        kinds.add(hierarchy.labelledCount < nodeCount ? 'some labels' : 'all labels');
        const query = new HierarchyQuery(hierarchy);
        for (const both of queries) {
          const [sources, targets] = both.map((end) => end.map(([n, c]) => [n % nodeCount, c]));
          // The same query, as a path between two more nodes.
          const [start, goal] = [nodeCount, nodeCount + 1];
          const edges = [
            ...arcsOf(sample),
            ...sources.map(([node, lead]) => [start, node, lead]),
            ...targets.map(([node, rest]) => [node, goal, rest]),
          ];
          const whole = { nodeCount: nodeCount + 2, directed: true, edges } as Sample;
          const fromStart = bellmanFord(whole, start);
          const expected = fromStart[goal];

          query.clear();
          // Odd nodes get the best estimate there is, and the others none.
          for (const [node, cost] of sources) {
            query.addEnd(0, node, cost, node % 2 ? bellmanFord(whole, node)[goal] : 0);
          }
          for (const [node, cost] of targets) {
            query.addEnd(1, node, cost, node % 2 ? fromStart[node] : 0);
          }
          const cost = query.search();
          const path = [...query.unpacker.path.subarray(0, query.unpacker.length)];
          expect(cost).toBeCloseTo(expected, 9);
          expect(walk(whole, [start, ...path, goal])).toBeCloseTo(expected, 9);
        }
      },
    ),
    runs(400),
  );
  expect([...kinds].toSorted()).toEqual(['all labels', 'no index', 'some labels']);
});

test('progress rises, and leaves the last step to the caller', () => {
  const reports: number[] = [];
  build(lattice(60), { maxBytes: 2e6, onProgress: (done) => reports.push(done) });
  expect(reports.length).toBeGreaterThan(3);
  expect(reports).toEqual(reports.toSorted((a, b) => a - b));
  expect(reports.at(-1)).toBeLessThan(1);
});

test('a random graph is given up on early', () => {
  const nodeCount = 4000;
  const edges = fc.sample(
    fc.noBias(
      fc.tuple(fc.nat(nodeCount - 1), fc.nat(nodeCount - 1), fc.integer({ min: 1, max: 99 })),
    ),
    runs(3 * nodeCount),
  );
  expect(build({ nodeCount, edges, directed: false }, {})).toContain('too many ways');
});
