import { runInNewContext } from 'node:vm';
import { describe, expect, test, vi } from 'vitest';
import {
  allPairs,
  Graph,
  MAX_ALL_PAIRS_NODES,
  MAX_EDGES,
  packRouter,
  Router,
  searchStates,
  unpackRouter,
  WendwayError,
} from 'wendway';
import {
  arcsOf,
  bellmanFord,
  expectAnswer,
  graphOf,
  range,
  type Sample,
  thrownBy,
} from './reference.js';

/** Edges written as "a b 4, a c 6". */
const edges = (text: string) =>
  text.split(', ').map((edge) => {
    const [from, to, weight] = edge.split(' ');
    return [from, to, Number(weight)] as const;
  });

/** A square of nodes, a unit apart, each joined to the four beside it. */
function square(side: number): Sample {
  const positions = range(side * side).map((n) => ({ x: n % side, y: Math.floor(n / side) }));
  const joins = positions.flatMap(({ x, y }, node): Sample['edges'] => [
    [node, x + 1 < side ? node + 1 : node, 1],
    [node, y + 1 < side ? node + side : node, 1],
  ]);
  return { nodeCount: side * side, directed: false, edges: joins, positions };
}

describe.each(['auto', 'prepared', 'astar', 'dijkstra', 'bellman-ford'] as const)('%s', (mode) => {
  function route(graph: Graph<string>, from: string, to: string) {
    const router = new Router(graph, { algorithm: mode === 'prepared' ? 'auto' : mode });
    if (mode === 'prepared') router.prepare();
    return router.findPath(from, to);
  }

  test('an edge of weight Infinity is no path', () => {
    expect(route(Graph.undirected(edges('a b Infinity')), 'a', 'b')).toMatchObject({
      status: 'no-path',
      reason: 'unreachable',
      path: [],
      cost: Infinity,
    });
  });

  test('an edge of weight 0 is an edge', () => {
    const result = route(Graph.directed(edges('1 3 0.29, 3 6 0, 1 6 0')), '1', '6');
    expect(result).toMatchObject({ status: 'found', path: ['1', '6'], cost: 0, optimal: true });
  });

  test('a node first reached by a dear edge is improved', () => {
    const graph = Graph.undirected(edges('a b 4, a c 6, a d 1, d c 1, c b 1'));
    expect(route(graph, 'a', 'b').cost).toBe(3);
  });
});

describe('Graph', () => {
  test('lists and counts what it was given', () => {
    const given = new Set([[1, '1', 2] as const, [1, 1, 0] as const, [2 ** 40, -0.5, 1] as const]);
    const graph = Graph.undirected<number | string>(given, { nodes: ['__proto__'] });
    expect(graph.nodes).toEqual(['__proto__', 1, '1', 2 ** 40, -0.5]);
    expect([graph.nodeCount, graph.edgeCount, graph.isDirected]).toEqual([5, 3, false]);
    expect([graph.has(-0.5), graph.has(2), graph.has('2')]).toEqual([true, false, false]);
  });

  test('copies each edge of a generator that reuses one array', () => {
    function* line() {
      const edge: [number, number, number] = [0, 0, 0];
      for (const node of range(3000)) yield Object.assign(edge, [2999 - node, 3000 - node, node]);
    }
    const graph = Graph.undirected(line());
    expect([graph.nodeCount, graph.edgeCount, graph.weight(1, 0)]).toEqual([3001, 3000, 2999]);
    expect(new Router(graph).findPath(3000, 0).cost).toBe((2999 * 3000) / 2);
  });

  test('gives its edges back, as they are now', () => {
    const given = edges('a b 4, c a 1, b b 2, b b 3, a b Infinity');
    const [oneWay, twoWay] = [Graph.directed(given), Graph.undirected(given)];
    for (const graph of [oneWay, twoWay]) graph.setWeight('c', 'a', 7);
    expect([...oneWay.edges()]).toEqual(edges('a b 4, a b Infinity, b b 2, b b 3, c a 7'));
    expect([...twoWay.edges()]).toEqual(edges('a b 4, a b Infinity, a c 7, b b 2, b b 3'));
    expect(twoWay.edgesFrom('b')).toEqual(edges('b b 2, b b 3, b a 4, b a Infinity'));
    expect([oneWay.weight('a', 'b'), oneWay.weight('b', 'a')]).toEqual([4, undefined]);
  });

  test('changes the edges of a hub one by one', () => {
    const spokes = range(500).map((node) => [-1, (node * 7) % 250, 1] as const);
    const graph = Graph.directed([...spokes, [0, -1, 1]]);
    const router = new Router(graph);
    for (const node of range(250)) {
      graph.setWeight(-1, node, node + 2);
      expect(router.findPath(-1, node).cost).toBe(node + 2);
    }
    expect(() => graph.setWeight(-1, -1, 1)).toThrow('no edge');
  });

  const small = () => Graph.directed([[1, 2, 1]]);
  test.each<[() => unknown, string]>([
    [() => Graph.directed('ab' as any), 'The edges must be an array'],
    [() => Graph.directed([[1, 2]] as any), 'edge at index 0 must be [from, to, weight]'],
    [() => Graph.directed([[1, 2, '3']] as any), 'edge from 1 to 2 must be a number'],
    [() => Graph.directed([[1, 2, NaN]]), 'but got NaN'],
    [() => Graph.directed([[1, 2, -Infinity]]), 'but got -Infinity'],
    [() => Graph.directed([[1, 2, 1e308]]), 'but got 1e+308'],
    [() => Graph.directed([[{}, 2, 1]] as any), 'A node must be a string or a finite number'],
    [() => Graph.directed(Object.assign([], { length: MAX_EDGES + 1 })), 'at most 67108864 edges'],
    [() => Graph.directed([], { position: 1 } as any), "Unknown option 'position'"],
    [() => Graph.directed([[1, 2, 1]], { positions: () => [0, 0] as any }), 'position of node 1'],
    [() => new (Graph as any)([]), 'Graph.directed(edges)'],
    [() => small().setWeight(2, 1, 5), 'no edge from 2 to 1'],
    [() => small().setWeight(1, 2, NaN), 'but got NaN'],
    [() => new Router([] as any), 'must be a Graph'],
    [() => new Router(small(), { algorithm: 'a*' as any }), 'algorithm must be one of'],
    [() => new Router(small()).findPath(1, 9), 'no node 9'],
    [() => new Router(small()).findPath('1' as any, 2), "no node '1'; it has 1"],
    [() => new Router(small(), { heuristic: () => NaN }).findPath(1, 2), 'heuristic must be'],
    [() => new Router(small(), { algorithm: 'bfs' }).pathsFrom(1), "the algorithm 'bfs'"],
    [() => new Router(small()).findPath(1, 2, { within: 1 } as any), "Unknown option 'within'"],
    [() => new Router(small()).findPath(1, 2, { avoid: '1' as any }), 'avoid must be'],
    [() => new Router(small()).findPath(1, 2, { avoid: [9] }), 'no node 9'],
    [() => new Router(small()).findPath(1, 2, { maxCost: -1 }), 'maxCost must be'],
    [() => new Router(small()).findPath(1, [2, 9]), 'no node 9'],
    [() => new Router(small()).table(1 as any, [2]), 'starts of a table must be an array'],
    [() => new Router(small(), { algorithm: 'dfs' }).table([1], [2]), "the algorithm 'dfs'"],
    [() => new Router(small()).table(Array(9000).fill(1), Array(9000).fill(2)), '9000 by 9000'],
    [() => new Router(small()).alternatives(1, 2, 1.5), 'count of alternatives must be'],
    [() => new Router(small()).alternatives(1, [2] as any, 1), 'but got [2]'],
    [() => new Router(small()).alternatives(1, 2, 1, { k: 1 } as any), "Unknown option 'k'"],
    [() => allPairs(Graph.directed([], { nodes: range(MAX_ALL_PAIRS_NODES + 1) })), 'most 4096'],
  ])('refuses misuse (%#)', (action, message) => {
    expect(action).toThrow(WendwayError);
    expect(action).toThrow(message);
  });
});

describe('negative edges', () => {
  test.each(['dijkstra', 'astar'] as const)('%s refuses one, until it is changed', (algorithm) => {
    const graph = Graph.undirected(edges('a b 1, b c -1'));
    const router = new Router(graph, { algorithm });
    expect(() => router.findPath('a', 'b')).toThrow("from 'b' to 'c' weighs -1");
    expect(() => router.pathsFrom('a')).toThrow('negative edge');
    graph.setWeight('c', 'b', 1);
    expect(router.findPath('a', 'c').cost).toBe(2);
  });

  test('one leaves a short route short, through edits elsewhere', () => {
    const graph = Graph.directed([...arcsOf(square(40)), [-1, 800, -5]]);
    const router = new Router(graph);
    graph.setWeight(0, 1, 0.5);
    expect(router.findPath(0, 1)).toMatchObject({ cost: 0.5, optimal: true });
    expect(router.findPath(0, 1).expanded).toBeLessThan(10);
    expect(router.findPath(-1, 802).cost).toBe(-3);
  });

  test('an undirected one is a negative cycle', () => {
    const error = thrownBy(() => new Router(Graph.undirected(edges('a b -1'))).findPath('a', 'b'));
    expect(error.message).toContain("negative cycle 'a' → 'b' → 'a'");
  });

  test.each(['a b 0.3, b c -0.1, c a -0.2', 'a b 1000.3, b c -1000.2, c a -0.1'])(
    'rounding does not make a negative cycle of %s',
    (text) => {
      const graph = Graph.directed(edges(text));
      expect(new Router(graph).findPath('a', 'c').path).toEqual(['a', 'b', 'c']);
      expect(allPairs(graph).path('b', 'a')).toEqual(['b', 'c', 'a']);
    },
  );
});

describe('Router', () => {
  test('catches up after more edits than the graph recalls', () => {
    const graph = Graph.undirected(range(2000).map((node) => [node, node + 1, 1] as const));
    const router = new Router(graph);
    expect(router.findPath(0, 2000).cost).toBe(2000);
    for (const node of range(2000)) graph.setWeight(node, node + 1, 2);
    expect(router.findPath(0, 2000).cost).toBe(4000);
  });

  test('follows a line of 100,000 nodes, prepared or not', () => {
    const router = new Router(Graph.directed(range(1e5).map((node) => [node, node + 1, 1])));
    expect(router.findPath(0, 1e5).path).toHaveLength(1e5 + 1);
    router.prepare();
    expect(router.findPath(0, 1e5).path).toHaveLength(1e5 + 1);
  });

  test('positions in other units, and then the index, each cut the search', () => {
    const sample: Sample = {
      nodeCount: 900,
      directed: false,
      edges: range(870).flatMap((node): Sample['edges'] => [
        [node, node + 30, 0.001],
        [node, node + 1, node % 30 < 29 ? 0.001 : Infinity],
      ]),
    };
    const positions = range(900).map((n) => ({ x: (n % 30) * 50, y: Math.floor(n / 30) * 50 }));
    const guided = new Router(graphOf({ ...sample, positions }));
    const results = [new Router(graphOf(sample)).findPath(450, 479), guided.findPath(450, 479)];
    guided.prepare();
    results.push(guided.findPath(450, 479));
    for (const { cost } of results) expect(cost).toBeCloseTo(0.029, 12);
    expect(results[1].expanded).toBeLessThan(results[0].expanded / 3);
    expect(results[2].expanded).toBeLessThan(results[1].expanded);
  });

  test('a few edges of weight 0 leave what positions gain', () => {
    const graph = graphOf(square(60));
    const router = new Router(graph);
    const before = router.findPath(1800, 1859).expanded;
    for (const node of [5, 700, 3000]) graph.setWeight(node, node + 1, 0);
    expect(router.findPath(1800, 1859).expanded).toBeLessThan(1.5 * before);
    expect(router.findPath(0, 59).cost).toBe(58);
  });

  test('the index still cuts the search after a closure and a fall on the route', () => {
    const graph = graphOf({ ...square(40), positions: undefined });
    const [plain, prepared] = [new Router(graph), new Router(graph)];
    prepared.prepare();
    graph.setWeight(810, 811, Infinity);
    graph.setWeight(870, 871, 0.5);
    const [slow, fast] = [plain.findPath(800, 839), prepared.findPath(800, 839)];
    expect([slow.cost, fast.cost]).toEqual([40.5, 40.5]);
    expect(fast.expanded).toBeLessThan(slow.expanded / 5);
  });

  test('a detour that costs just maxCost is found, however its sum rounds', () => {
    const ladder = square(12);
    const router = new Router(
      graphOf({ ...ladder, edges: ladder.edges.map(([a, b]) => [a, b, 0.1]) }),
    );
    router.prepare();
    router.graph.setWeight(1, 2, Infinity);
    for (const to of range(12).slice(2)) {
      expect(router.findPath(0, to, { maxCost: (to + 2) / 10 }).status).toBe('found');
      expect(
        router.findPath(0, to + 132, { maxCost: (to + 11) / 10, avoid: [12, 13] }).status,
      ).toBe('no-path');
      expect(router.findPath(0, to + 132, { maxCost: (to + 11) / 10, avoid: [12] }).status).toBe(
        'found',
      );
    }
  });

  test('prepare() says what it built, or why nothing', () => {
    const graph = graphOf(square(10));
    const report = new Router(graph).prepare();
    expect(report.kind).toBe('hierarchy');
    expect(report.bytes).toBeGreaterThan(1000);
    const none = (reason: string) => ({
      kind: 'none',
      bytes: 0,
      reason: expect.stringContaining(reason),
    });
    expect(new Router(graph, { algorithm: 'astar' }).prepare()).toEqual(none("'astar'"));
    graph.setWeight(0, 1, -1);
    expect(new Router(graph).prepare()).toEqual(none('negative edge'));
  });

  test('says why there is no path', () => {
    const router = new Router(Graph.directed(edges('a b 0.1, b c 0.2')));
    const reasonOf = (...query: Parameters<typeof router.findPath>) =>
      (router.findPath(...query) as any).reason;
    expect(reasonOf('a', [])).toBe('unreachable');
    expect(reasonOf('a', 'c', { avoid: new Set('c') })).toBe('goal-is-wall');
    expect(reasonOf('a', 'c', { avoid: ['b'].values() })).toBe('unreachable');
    expect(reasonOf('a', 'c', { maxCost: 0.29 })).toBe('max-cost');
    expect(reasonOf('a', 'c', { maxCost: 0.3, avoid: ['a'] })).toBeUndefined();
  });

  test('a heuristic of Infinity leaves a node out', () => {
    const heuristic = (node: string) => (node === 'b' ? Infinity : 0);
    const router = new Router(Graph.directed(edges('a b 1, b c 1, a c 5')), { heuristic });
    expect(router.findPath('a', 'c').cost).toBe(5);
  });

  test.each([false, true])('avoid may ask the same router, or throw (prepared: %s)', (prepared) => {
    const router = new Router(graphOf(square(6)));
    if (prepared) router.prepare();
    const avoid = (node: number) => router.findPath(node, 2).cost <= 1;
    expect(() => router.findPath(0, 4, { avoid: (node) => node !== 4 && avoid(99) })).toThrow(
      'no node',
    );
    expect(router.findPath(0, 4, { avoid })).toEqual(
      router.findPath(0, 4, { avoid: [1, 2, 3, 8] }),
    );
  });

  test('works behind a proxy that wraps all that it reaches', () => {
    const wrap = (value: any): any =>
      /Object|Array/.test(Object.prototype.toString.call(value).slice(8, 14)) &&
      !ArrayBuffer.isView(value) &&
      !Object.isFrozen(value)
        ? new Proxy(value, { get: (...access) => wrap(Reflect.get(...access)) })
        : value;
    const graph = wrap(graphOf(square(5)));
    const router = wrap(new Router(graph));
    router.prepare();
    graph.setWeight(0, 1, 9);
    expect(router.findPath(0, wrap([4]), wrap({ avoid: [6] })).cost).toBe(8);
    expect(router.table([0], graph.nodes)[0][4]).toBe(6);
    expect(unpackRouter(packRouter(router)).alternatives(0, 4, 2)[1].cost).toBe(6);
    expect(allPairs(graph).cost(0, 4)).toBe(6);
  });

  test('an edit made while preparing is not missed', () => {
    const graph = Graph.directed(edges('a b 1'));
    const router = new Router(graph);
    router.prepare({ onProgress: () => graph.setWeight('a', 'b', 7) });
    expect(router.findPath('a', 'b').cost).toBe(7);
  });

  test('a heuristic may start another search on the same router', () => {
    const router: Router<string> = new Router(Graph.directed(edges('a b 1, b c 1, c d 1')), {
      heuristic: (node, goal) =>
        node === 'b' && goal === 'd' ? router.findPath('b', 'c').cost : 0,
    });
    expect(router.findPath('a', 'd')).toMatchObject({ path: [...'abcd'], cost: 3 });
  });

  test('an empty graph can be prepared and tabled', () => {
    const onProgress = vi.fn();
    new Router(Graph.directed([])).prepare({ onProgress });
    expect(onProgress).toHaveBeenLastCalledWith(1);
    expect(() => allPairs(Graph.directed<number>([])).cost(0, 0)).toThrow('no node 0');
  });
});

describe('allPairs', () => {
  test('gives the path through the first node', () => {
    expect(allPairs(Graph.undirected(edges('1 0 1, 0 2 1'))).path('1', '2')).toEqual([...'102']);
  });

  // The first is thinned and searched; the second is left to Floyd-Warshall.
  test.each([
    (a: number, b: number) => ((a * 7919 + b * b * 31 + a * b) % 997) / 10,
    (a: number, b: number) => (1 + ((a * b) % 7) / 10) * Math.abs((a >> 1) - (b >> 1)),
  ])('is right on a complete graph (%#)', (weigh) => {
    const nodes = range(203);
    const complete = nodes.flatMap((a) =>
      nodes.map((b): Sample['edges'][0] => [a, b, weigh(a, b)]),
    );
    const sample = { nodeCount: nodes.length, directed: true, edges: complete };
    const table = allPairs(graphOf(sample));
    for (const from of [0, 101, 202]) {
      const costs = bellmanFord(sample, from);
      for (const to of nodes) expect(table.cost(from, to)).toBeCloseTo(costs[to], 9);
      const ask = () => ({ cost: table.cost(from, 57), path: table.path(from, 57) });
      expectAnswer(sample, [from, 57], costs[57], ask);
    }
  });
});

describe('searchStates', () => {
  const endless = {
    start: 0,
    successors: (n: number) => [[n + 1, 1] as const],
    isGoal: () => false,
  };

  test('stops at its limits', () => {
    const result = searchStates({ ...endless, maxExpanded: 50 });
    expect(result).toMatchObject({ status: 'no-path', reason: 'max-expanded', expanded: 50 });
    expect(searchStates({ ...endless, maxCost: 9 })).toMatchObject({ reason: 'max-cost' });
  });

  test('compares plain states by their contents', () => {
    const result = searchStates({
      start: { x: 0, y: [0] },
      successors: ({ x, y }) => [
        [{ y: [y[0]], x: (x + 1) % 3 }, 1],
        [{ x, y: [(y[0] + 1) % 3] }, 1],
      ],
      isGoal: () => false,
    });
    expect(result).toMatchObject({ reason: 'unreachable', expanded: 9 });
  });

  test('tells plain objects apart by their contents, whatever realm or field names they have', () => {
    const states = [{ a: 1, b: 2 }, { 'a:1,b': 2 }, runInNewContext('({ b: 2, a: 1 })')];
    const successors = () => states.map((state) => [state, 1] as const);
    expect(searchStates({ start: states[0], successors, isGoal: () => false }).expanded).toBe(2);
  });

  test.each<[object, string]>([
    [{ start: new Set() }, 'Without the option key'],
    [{ key: () => [] }, 'A key must be'],
    [{ successors: () => [[1, -1]] }, 'a cost of 0 or more'],
    [{ successors: () => [1] }, 'A successor must be'],
    [{ successors: () => undefined }, 'The successors must be'],
    [{ isGoal: undefined }, 'isGoal must be a function'],
    [{ limit: 5 }, "Unknown option 'limit'"],
  ])('refuses misuse (%#)', (change, message) => {
    expect(() => searchStates({ ...endless, ...change })).toThrow(message);
  });

  test('the sliding puzzle takes its known 31 moves', async () => {
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    await import('../../examples/sliding-puzzle.js');
    expect(log.mock.calls[0][0]).toContain('Solved in 31 moves');
    log.mockRestore();
  });
});
