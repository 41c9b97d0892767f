import { describe, expect, test } from 'vitest';
import { Router } from 'wendway';
import { readGraph } from 'wendway/formats';
import { costOf, fileOf, read } from './helpers.js';

describe("NetworkX's edge lists", () => {
  test.each([
    "a b {'weight': 3}\nb c {'weight': 4}\n",
    "# written today\na,b,{'colour': 'red, or blue', 'weight': 3.0}\r\nb,c,{'weight': 4}",
    "a\tb\t{'via': {'weight': [9, 9]}, 'weight': np.float64(6.0)}\nb\tc\t{}",
    `a b {'name': "it's 'weight': 9", 'length': 3}\nb c {'length': 4e0}`,
  ])('reads %j', async (text) => {
    expect(await costOf(text, 'c', 'a', { directed: false })).toBe(7);
  });

  test('asks which way the edges lead, and which attribute is the weight', async () => {
    const text = "1 2 {'length': 3, 'time': 8}";
    await expect(read('1 2 {}')).rejects.toThrow('--directed or --undirected');
    await expect(read(text, { directed: true })).rejects.toThrow('source,target,time');
    expect(await costOf(text, 1, 2, { directed: true, weightColumn: 'time' })).toBe(8);
  });

  test('does not guess where a name with a space ends', async () => {
    await expect(read('New York Boston {}')).rejects.toThrow(/line 1.*another delimiter/);
  });
});

describe('GraphML', () => {
  const graphml = (keys, body, edgedefault = 'directed') =>
    `<?xml version="1.0"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">${keys}` +
    `<graph edgedefault="${edgedefault}">${body}</graph></graphml>`;
  const key = (id, owner, name, body = '') =>
    `<key id="${id}" for="${owner}" attr.name="${name}">${body}</key>`;
  const data = (values) =>
    Object.entries(values)
      .map(([id, value]) => `<data key="${id}">${String(value)}</data>`)
      .join('');
  const node = (id, values = {}) => `<node id="${id}">${data(values)}</node>`;
  const edge = (from, to, values = {}, more = '') =>
    `<edge source="${from}" target="${to}" ${more}>${data(values)}</edge>`;

  test('keeps lone nodes, and weighs edges 1 if they have no weights', async () => {
    const text = graphml('', node('b') + node('a') + node('A') + edge('a', 'b'), 'undirected');
    const { format, nodes, costs } = await read(text);
    expect([format, nodes, costs[0]]).toEqual(['graphml', ['b', 'a', 'A'], [0, 1, Infinity]]);
  });

  test('takes defaults, the direction of each edge, and graphs inside nodes', async () => {
    const inner = `<node id="g"><graph edgedefault="undirected">${edge('c', 'b', { d0: 2 })}</graph></node>`;
    const body = edge('a', 'b') + inner + edge('d', 'c', { d0: 0.5 }, 'directed="false"');
    const text = graphml(key('d0', 'edge', 'cost', '<default>4</default>'), body);
    expect([await costOf(text, 'a', 'd'), await costOf(text, 'd', 'a')]).toEqual([6.5, Infinity]);
  });

  test("gives Gephi's labels, and reads its undeclared weights", async () => {
    const text = graphml('', node(1, { label: 'Ash' }) + node(2) + edge(1, 2, { weight: 2.5 }));
    expect((await readGraph(fileOf(text))).labels).toEqual(new Map([[1, 'Ash']]));
    expect(await costOf(text, 1, 2)).toBe(2.5);
  });

  test("reads OSMnx's streets, with their places on Earth or on a plane", async () => {
    const keys =
      key('c', 'graph', 'crs') + key('l', 'edge', 'length') + key('s', 'edge', 'speed_kph');
    const streets = (crs) =>
      graphml(
        keys,
        node(7, { x: 4.9, y: 52.3 }) +
          node(8, { x: 4.91, y: 52.3 }) +
          edge(7, 8, { l: 700, s: 30, osmid: 5, oneway: 'False', from: 8, to: 7 }) +
          data({ c: crs }),
      );
    const { geography, columns } = await readGraph(fileOf(streets('epsg:4326')));
    expect(columns).toEqual({ from: 'source', to: 'target', weight: 'length' });
    expect(geography?.nodeNear({ longitude: 4.909, latitude: 52.3 }).node).toBe(8);
    expect((await readGraph(fileOf(streets('epsg:32631')))).geography?.placeOf(8)).toEqual({
      x: 4.91,
      y: 52.3,
    });
  });

  test('snaps to the bends of a street, and takes a weight from its attributes', async () => {
    const bend = 'LINESTRING (0 0, 0 30, 40 30, 40 0)';
    const text = graphml(
      '',
      node(1, { x: 0, y: 0 }) +
        node(2, { x: 40, y: 0 }) +
        edge(1, 2, { length: 40, speed: 1 }) +
        edge(1, 2, { length: 100, speed: 2, geometry: bend }) +
        data({ crs: 'epsg:32631' }),
    );
    const costFrom = async (options, to) => {
      const { graph, geography } = await readGraph<object>(fileOf(text), options);
      const { findPath, placeOf } = geography!;
      return +findPath(new Router(graph), { x: 10, y: 29 }, placeOf(to)).cost.toFixed(9);
    };
    expect([await costFrom({}, 2), await costFrom({}, 1)]).toEqual([60, Infinity]);
    expect(await costFrom({ directed: false }, 1)).toBe(40);
    expect(await costFrom({ weight: ({ speed }, metres) => metres / speed }, 2)).toBe(30);
  });

  test.each([
    [graphml('', edge(1, 2, {}, 'weight="3"')).slice(0, -20), /not valid XML/],
    [graphml('', '<hyperedge/>'), /hyperedges/],
    [graphml('', edge(1, 2, { length: 3 }) + edge(2, 3)), /line 2: the weight is missing/],
    [graphml('', edge(1, 2, { rating: 3 })), /--columns source,target,rating/],
    [graphml('', edge(1, 2), ''), /--directed or --undirected/],
    ['<graphml><graph/><graph/></graphml>', /2 graphs/],
    ['<?xml version="1.0"?><gexf/>', /XML, but not GraphML/],
    ['digraph roads {\n a -> b }', /DOT/],
    ['graph [\n node [ id 1 ] ]', /GML/],
  ])('refuses case %#', (text, message) => expect(read(text)).rejects.toThrow(message));
});
