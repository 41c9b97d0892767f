import { describe, expect, test } from 'vitest';
import { readGraph } from 'wendway/formats';
import { costOf, fileOf, read } from './helpers.js';

/** A thousandth of a degree of a great circle, in metres. */
const STEP = 111.19508;
const line = (text: string) => text.split(' ').map((position) => position.split(',').map(Number));
const road = (text: string, properties: object | null = null) => ({
  type: 'Feature',
  properties,
  geometry: { type: 'LineString', coordinates: line(text) },
});
const roads = (...features: object[]) => JSON.stringify({ type: 'FeatureCollection', features });

test('joins lines where they share a position, and not where they only cross', async () => {
  const text = roads(
    road('0,0 0.001,0,35 0.002,0'),
    road('0.00100000000001,0 0.001,0.002'),
    road('0.0015,-0.001 0.0015,0.001'),
    { type: 'Feature', geometry: { type: 'Point', coordinates: [9, 9] } },
    { type: 'Feature', geometry: null },
  );
  expect(await costOf(text, '0.001,0.002', '0,0')).toBeCloseTo(3 * STEP, 3);
  expect(await costOf(text, '0,0', '0.0015,0.001')).toBe(Infinity);
});

test.each([
  ['0,60 0.001,60', STEP / 2],
  ['179.9995,0 -179.9995,0', STEP],
  ['0,0 0,90', 90_000 * STEP],
])('measures %s in metres', async (text, metres) => {
  const [from, to] = text.split(' ');
  const bare = JSON.stringify({ type: 'MultiLineString', coordinates: [line(text)] });
  expect((await costOf(bare, from, to)) / metres).toBeCloseTo(1, 6);
});

test.each([
  [{ oneway: 'yes' }, [true, false]],
  [{ ONEWAY: true }, [true, false]],
  [{ tags: { oneway: '-1' } }, [false, true]],
  [{ oneway: 'no' }, [true, true]],
  [{ oneway: null }, [true, true]],
  [{ junction: 'roundabout' }, [true, false]],
  [{ oneway: 'TF' }, [false, true]],
  [{ other_tags: '"junction"=>"circular"' }, [true, false]],
  [{ all_tags: '"oneway"=>"-1"' }, [false, true]],
  [{ startid: 0, endid: 1 }, [true, false]],
  [{ highway: 'motorway', oneway: 'no' }, [true, true]],
])('leads the ways that %j says, unless told to lead both', async (properties, ways) => {
  const text = roads(road('0,0 1,0', properties), road('1,0 2,0'));
  const { costs } = await read(text);
  expect([costs[0][2] < Infinity, costs[2][0] < Infinity]).toEqual(ways);
  expect(await costOf(text, '2,0', '0,0', { directed: false })).toBeCloseTo(2000 * STEP, 1);
});

test("shares a property's weight among the stretches of its road", async () => {
  const text = roads(road('0,0 0.001,0 0.004,0', { Minutes: 8 }));
  expect(await costOf(text, '0.001,0', '0.004,0', { weightColumn: 'minutes' })).toBeCloseTo(6, 9);
  await expect(read(text, { weightColumn: 'toll' })).rejects.toThrow("they have 'Minutes'");
});

test('finds the node nearest to a place, and refuses one that is swapped', async () => {
  const { nodeNear, placeOf } = (await readGraph(fileOf(roads(road('10,60 10.003,60 10,60.002')))))
    .geography!;
  const { node, metres } = nodeNear({ longitude: 10.0012, latitude: 60.0011 });
  expect([node, Math.round(metres)]).toEqual(['10,60.002', 120]);
  expect(nodeNear({ longitude: 10.0018, latitude: 60.0009 }).node).toBe('10.003,60');
  const corner = { longitude: 10, latitude: 60 };
  expect(nodeNear(corner, { where: (other) => other !== '10,60' }).node).toBe('10.003,60');
  expect(() => nodeNear(corner, { where: () => false })).toThrow('No node passes');
  expect(placeOf(node)).toEqual({ longitude: 10, latitude: 60.002 });
  expect(() => nodeNear({ longitude: 60, latitude: 10 })).toThrow('Longitude comes first');
  expect(() => nodeNear({ x: 10, y: 60 } as any)).toThrow('{ longitude, latitude }');
});

test('no node is nearer than the one that nodeNear gives', async () => {
  const scattered = (index: number) => [((index * 37) % 101) / 1e4, ((index * 53) % 89) / 1e4];
  const nodes = Array.from({ length: 200 }, (_, index) => scattered(index));
  const { nodeNear } = (await readGraph(fileOf(roads(road(nodes.join(' ')))))).geography!;
  for (let index = 200; index < 400; index++) {
    // Some of these lie outside the network, on every side.
    const [longitude, latitude] = scattered(index).map((degrees) => 1.37 * degrees - 0.002);
    const least = Math.min(...nodes.map(([x, y]) => Math.hypot(x - longitude, y - latitude)));
    expect(nodeNear({ longitude, latitude }).metres).toBeCloseTo(least * 1000 * STEP, 2);
  }
});

test.each([
  [roads(road('37.7,-122.4 37.701,-122.4')), /feature 1: .*not a longitude.*--coordinates plane/],
  [
    roads(road('0,0 1,1')).replace('{', '{"crs":{"properties":{"name":"map"}},'),
    /'map' may be degrees or a plane/,
  ],
  [roads(road('0,0 1,1', { oneway: 'FT' }), road('1,1 2,2', { oneway: 'N' })), /closed or two-way/],
  [roads(road('0,0 1,1', { highway: 'proposed' })), /none of its lines is a road/],
  [roads(road('0,0 1')), /expected \[longitude, latitude\]/],
  [roads(road('0,0 1,1', { oneway: 'maybe' })), /feature 1: 'oneway' must be/],
  [roads(), /no LineString/],
  ['{"nodes":[],"links":[]}', /JSON, but not GeoJSON/],
])('refuses case %#', (text, message) => expect(read(text)).rejects.toThrow(message));

test('takes no river among roads for a road', async () => {
  const edgesAmong = async (...tags: object[]) => {
    const features = tags.map((properties, x) => ({
      properties,
      geometry: {
        type: 'LineString',
        coordinates: [
          [x, 0],
          [x + 1, 0],
        ],
      },
    }));
    const text = JSON.stringify({ type: 'FeatureCollection', features });
    return (await readGraph(fileOf(text))).graph.edgeCount;
  };
  const [street, river] = [{ highway: 'primary', waterway: null }, { waterway: 'river' }];
  expect(await edgesAmong(street, river, { barrier: 'fence' })).toBe(1);
  expect(await edgesAmong(street, { route: 'ferry' }, { ...street, railway: 'tram' })).toBe(3);
  expect(await edgesAmong(river, river)).toBe(2);
});

test('reads a plane where the numbers cannot be degrees, or where it is told to', async () => {
  expect(await costOf(roads(road('0,0 120,0 120,95')), '0,0', '120,95')).toBe(215);
  expect(await costOf(roads(road('0,0 3,4')), '0,0', '3,4', { coordinates: 'plane' })).toBe(5);
});

describe('a line that shares a position with another', () => {
  const street = road('0,0,0 0.001,0,0 0.002,0,0');
  const isJoined = async (other: object, options = {}) =>
    (await costOf(roads(other, street), '0,0', '0.001,0.001', options)) < Infinity;

  test.each([
    ['0.001,-0.001 0.001,0 0.001,0.001', { layer: '1' }, false],
    ['0.001,-0.001 0.001,0 0.001,0.001', { bridge: 'yes' }, false],
    ['0.001,-0.001 0.001,0 0.001,0.001', { layer: '0' }, true],
    ['0.001,0 0.001,0.001', { layer: '1' }, true],
    ['0.001,0 0.001,0.001', { level: 2 }, false],
    ['0.001,0,6 0.001,0.001,6', {}, false],
    ['0.001,0,0.4 0.001,0.001,6', {}, true],
  ])('along %s with %j is joined: %s', async (text, properties, joined) => {
    expect(await isJoined(road(text, properties))).toBe(joined);
  });

  test.each([
    ['0.0012,0.000005 0.001,0.001', {}, true],
    ['0.0012,0.00002 0.001,0.001', {}, false],
    ['0.0012,0.000005,6 0.001,0.001,6', {}, false],
    ['0.0012,0.000005 0.001,0.001', { layer: -1 }, false],
    ['0.002,0.000005 0.001,0.001', { layer: -1 }, true],
    ['0.001,0.001 0.0012,0.000005', { oneway: 'yes' }, false],
    ['0.0012,-0.001 0.0012,0.001 0.001,0.001', {}, false],
  ])('or nearly, along %s with %j, is joined within a metre: %s', async (text, tags, joined) => {
    expect(await isJoined(road(text, tags), { joinWithin: 1 })).toBe(joined);
  });
});

test('joins a ring to itself, and cuts no corner of a finely drawn line', async () => {
  const options = { joinWithin: 1, coordinates: 'plane' };
  expect(await costOf(roads(road('0,0 9,0 9,9 0,9 0,0.5')), '0,0', '0,9', options)).toBe(9);
  expect(
    (await readGraph(fileOf(roads(road('0,0 0.2,0 0.2,0.2 9,9'))), options)).graph.edgeCount,
  ).toBe(3);
});

test('refuses a joinWithin that would join every line to every other', async () => {
  const lanes = Array.from({ length: 70 }, (_, y) => road(`0,${y} 1,${y}`));
  await expect(read(roads(...lanes), { joinWithin: 100, coordinates: 'plane' })).rejects.toThrow(
    /graph.csv: over 64 lines.*--join-within/,
  );
});

test('a street that ends under a bridge joins the road there, in any order of the lines', async () => {
  const lines = [road('0,1 1,1'), road('0,0 1,1 2,2', { layer: 1 }), road('1,0 1,1 1,2')];
  for (const text of [roads(...lines), roads(...lines.toReversed())]) {
    const costTo = (to: string) => costOf(text, '0,1', to, { coordinates: 'plane' });
    expect([await costTo('1,2'), await costTo('2,2')]).toEqual([2, Infinity]);
  }
});

test('takes the weight of each stretch from a function', async () => {
  const text = roads(
    road('0,0 0.001,0 0.002,0', { speed: 2 }),
    road('0,0 0.002,0', { shut: true }),
  );
  const weight = ({ speed, shut }, metres) => (shut ? Infinity : metres / speed);
  expect(await costOf(text, '0,0', '0.002,0', { weight })).toBeCloseTo(STEP, 3);
  await expect(read(text, { weight: ({ speed }) => speed })).rejects.toThrow(
    /feature 2: weight must/,
  );
  await expect(read(text, { weight, weightColumn: 'speed' })).rejects.toThrow('pass only one');
});
