import { describe, expect, test } from 'vitest';
import { WALL } from 'wendway';
import { inspectMap, readMap } from 'wendway/formats';
import { base64Of, COMPRESSORS, csvLayer, drawn, fileOf, packedLayer, tmx } from './helpers.js';

const FLIPPED = 0xf0000002;
const GIDS = [0, 1, FLIPPED, 3, 0, 0];
const wallLayer = 'Walls';
const map = (body, attributes?, others?) => fileOf('a.tmx', tmx(body, attributes), others);
const json = (fields, others?) =>
  fileOf(
    'a.json',
    { orientation: 'orthogonal', width: 3, height: 2, tilewidth: 10, tileheight: 10, ...fields },
    others,
  );
const tileLayer = (fields) => ({ type: 'tilelayer', name: 'Walls', ...fields });
const tile = (id, name, value) =>
  `<tile id="${id}"><properties><property name="${name}" value="${value}"/></properties></tile>`;
const TILES = tile(0, 'solid', false) + tile(1, 'solid', true) + tile(2, 'cost', 4);
const TILESET = `<tileset firstgid="1">${TILES}</tileset>`;

describe('encodings', () => {
  test.each(Object.keys(COMPRESSORS))('base64 with compression %j', async (compression) => {
    const data = base64Of(GIDS, compression);
    expect(await drawn(map(packedLayer('Walls', data, compression)), { wallLayer })).toBe(
      '.##/#..',
    );
    const layers = [tileLayer({ encoding: 'base64', compression, data })];
    expect(await drawn(json({ layers }), { wallLayer })).toBe('.##/#..');
  });

  test.each(Object.keys(COMPRESSORS))(
    'too much or too little data with %j',
    async (compression) => {
      for (const count of [5, 7]) {
        const file = map(
          packedLayer('Walls', base64Of(Array(count).fill(1), compression), compression),
        );
        await expect(inspectMap(file)).rejects.toThrow(
          /a.tmx, layer 'Walls': its tile data is damaged/,
        );
      }
    },
  );

  test('CSV, XML elements and JSON arrays', async () => {
    const elements = GIDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('');
    for (const file of [
      map(csvLayer('Walls', GIDS)),
      map(`<layer name="Walls"><data>${elements}</data></layer>`),
      json({ layers: [tileLayer({ data: GIDS })] }),
    ]) {
      expect(await drawn(file, { wallLayer })).toBe('.##/#..');
    }
  });
});

describe('properties', () => {
  const layers = [tileLayer({ data: GIDS })];
  const tiles = [{ id: 1, properties: [{ name: 'solid', type: 'bool', value: true }] }];

  test.each([
    map(TILESET + csvLayer('A', GIDS)),
    map(
      `<tileset firstgid="1" source="..\\sets/a.tsx"/>${csvLayer('A', GIDS)}`,
      {},
      { '../sets/a.tsx': `<tileset>${TILES}</tileset>` },
    ),
    map(`<tileset firstgid="1" source="a.tsj"/>${csvLayer('A', GIDS)}`, {}, { 'a.tsj': { tiles } }),
    json({ layers, tilesets: [{ firstgid: 1, tiles }] }),
    json({
      layers,
      tilesets: [{ firstgid: 2, tiles: { 0: {} }, tileproperties: { 0: { solid: 'true' } } }],
    }),
  ])('mark walls in form %#', async (file) => {
    expect(await drawn(file, { wallProperty: 'solid' })).toBe('..#/...');
  });

  test('a wall on any layer blocks, and the topmost cost counts', async () => {
    const file = map(
      TILESET + csvLayer('Low', [2, 3, 3, 5, 3, 0]) + csvLayer('High', [3, 1, 5, 3, 2, 0]),
    );
    const options = { wallProperty: 'Solid', costProperty: 'cost', costs: { 5: 2, 0: WALL } };
    expect(await drawn(file, options)).toBe('#42/4##');
  });
});

test('a layer is chosen by its name, its path or its group', async () => {
  const file = map(
    `<group name="Town"><group name="Inner">${csvLayer('A', [1, 0, 0, 0, 0, 0])}</group>` +
      `${csvLayer('B', [0, 1, 0, 0, 0, 0])}</group>${csvLayer('A', [0, 0, 1, 0, 0, 0])}`,
  );
  expect(await drawn(file, { wallLayer: 'A' })).toBe('#.#/...');
  expect(await drawn(file, { wallLayer: 'Town/Inner/A' })).toBe('#../...');
  expect(await drawn(file, { wallLayer: 'town' })).toBe('##./...');
  expect(await drawn(file, { wallLayer: ['Inner', 'B'] })).toBe('##./...');
});

test('an infinite map is the box around its chunks', async () => {
  const chunks = [
    { x: -2, y: -1, width: 2, height: 1, data: [1, 0] },
    { x: 0, y: 0, width: 2, height: 1, data: [0, 1] },
  ];
  const file = json({ infinite: true, layers: [tileLayer({ chunks }), tileLayer({ chunks: [] })] });
  expect(await drawn(file, { wallLayer })).toBe('#.../...#');
  expect((await inspectMap(file)).origin).toEqual({ x: -2, y: -1 });
  const { toWorld, toCell } = await readMap(file, { wallLayer });
  expect(toWorld({ x: 0, y: 0 })).toEqual({ x: -15, y: -5 });
  expect(toCell({ x: 0, y: 0 })).toEqual({ x: 2, y: 1 });
});

test('lists what the map holds, with no options', async () => {
  const summary = await inspectMap(
    map(`${TILESET}${csvLayer('Ground', GIDS)}<objectgroup name="Things"/>`),
  );
  expect(summary).toMatchObject({
    width: 3,
    height: 2,
    units: 'pixels',
    properties: ['solid', 'cost'],
    layers: [
      { name: 'Ground', kind: 'tiles', count: 3 },
      { name: 'Things', kind: 'objects', count: 0 },
    ],
    tiles: [1, 2, 3].map((gid) => ({ tile: gid, count: 1 })),
  });
  expect(summary.needs).toMatch(
    /--wall-layer NAME\): 'Ground', 'Things'.*--wall-property NAME\): 'solid'/,
  );
});

const plain = map(TILESET + csvLayer('Walls', GIDS));
const farApart = [0, 1e8].map((x) => ({ x, y: 0, width: 1, height: 1, data: [1] }));
const wrongChecksum = Buffer.from(base64Of(GIDS, 'zlib'), 'base64').fill(0, 20).toString('base64');

test.each([
  [plain, { wallLayer: 'Wall' }, /no layer 'Wall'; the layers are 'Walls'/],
  [
    plain,
    { wallProperty: 'collides' },
    /no tile, object or layer has the property 'collides'.*'solid', 'cost'/,
  ],
  [plain, { wallProperty: 'cost' }, /tile 3: the property 'cost' must be true or false/],
  [plain, { costProperty: 'solid' }, /must be a number above 0/],
  [
    map('<tileset firstgid="1" source="gone.tsx"/>'),
    { wallProperty: 'solid' },
    /a.tmx: it needs the tileset 'gone.tsx'/,
  ],
  [map(csvLayer('Walls', [1, 2, 3, 4, 5, -6])), {}, /-6 is not a tile id/],
  [map(packedLayer('Walls', wrongChecksum, 'zlib')), {}, /damaged/],
  [
    map(packedLayer('Walls', base64Of(new Uint32Array(2 ** 23), 'gzip'), 'gzip')),
    {},
    /more than the 24 bytes/,
  ],
  [
    map(packedLayer('Walls', btoa('\x28\xb5\x2f\xfd\x00\xa0\x01\x00\x00'), 'zstd')),
    {},
    /window is too large/,
  ],
  [map(packedLayer('Walls', '', 'lzma')), {}, /compression must be one of/],
  [map('', { width: 1e5, height: 1e5 }), {}, /limit/],
  [map('<layer/>'.repeat(5), { width: 8192, height: 8192 }), {}, /cells in all/],
  [
    map('<objectgroup/>', { width: 8192, height: 8192 }),
    {},
    /8192×8192 cells, but a map of \d+ bytes/,
  ],
  [json({ infinite: true, layers: [tileLayer({ chunks: farApart })] }), {}, /limit/],
  [json({ layers: [tileLayer({ width: 6, height: 1, data: GIDS })] }), {}, /outside the 3×2 map/],
  [map('', { tilewidth: 'wide' }), {}, /tilewidth must be a number, but is 'wide'/],
  [plain, { costs: { wall: WALL } }, /names 'wall', but takes only whole numbers/],
  [json({ layers: [tileLayer({ type: 'tiles' })] }), {}, /layers.0.type must be one of/],
  [map('<layer>'), {}, /not valid XML/],
  [map('<group>'.repeat(1e5)), {}, /not valid XML \(it is nested too deeply\)/],
  [fileOf('a.tsx', '<?xml version="1.0"?><tileset/>'), {}, /expected a Tiled map, but .*'tileset'/],
  [plain, { wallShapes: true }, /no tile has a collision shape/],
  [map('', { orientation: 'oblique', skewx: 10, skewy: 10 }), {}, /skew/],
  [fileOf('a.json', { tilewidth: 8 }), {}, /not a valid Tiled map: orientation is missing/],
])('refuses case %#', async (file, options, message) => {
  await expect(readMap(file, options)).rejects.toThrow(message);
});
