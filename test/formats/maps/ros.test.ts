import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { inspectMap, readMap } from 'wendway/formats';
import { bmp, drawn, fileOf, pgm, png, rosYaml } from './helpers.js';

const GREYS = [
  [254, 205, 0],
  [100, 50, 255],
];
const latin1 = (text: string) => Buffer.from(text, 'latin1');
const ros = (fields = {}, image: any = pgm(GREYS)) =>
  fileOf('map.yaml', rosYaml(fields), { 'map.pgm': image });

test.each([
  [{}, {}, '.##/##.'],
  [{}, { unknown: 'open' }, '..#/.#.'],
  [{}, { costs: { unknown: 5 } }, '.5#/5#.'],
  [{ free_thresh: 0.25 }, {}, '..#/##.'],
  [{ free_thresh: '0,25' }, {}, '..#/##.'],
  [{ negate: 1 }, { unknown: 'open' }, '##./..#'],
  [{ negate: 'True' }, { unknown: 'open' }, '##./..#'],
  [{ mode: 'Scale' }, {}, '..#/.#.'],
  [{ mode: 'raw' }, {}, '##./#.#'],
])('reads %j with %j', async (fields, options: any, expected) => {
  expect(await drawn(ros(fields), options)).toBe(expected);
});

test('reads YAML with a byte-order mark, CR and capitals', async () => {
  const text = `\ufeff${rosYaml().replace('image', 'Image').replaceAll('\n', ' \r')}`;
  expect(await drawn(fileOf('-', text, { 'map.pgm': pgm(GREYS) }))).toBe('.##/##.');
});

test.each(['/home/robot/maps/map.pgm', 'C:\\maps\\map.pgm'])(
  'looks beside the map for the image that was saved as %s',
  async (image) => expect(await drawn(ros({ image }))).toBe('.##/##.'),
);

test('tiles are occupancies', async () => {
  const { grid } = await readMap(ros({ mode: 'scale', free_thresh: 0, occupied_thresh: 1 }));
  expect([grid.get(1, 0), grid.get(2, 0), grid.get(0, 1)]).toEqual([20, 100, 61]);
  expect((await inspectMap(ros())).tiles).toContainEqual({ tile: 255, name: 'unknown', count: 2 });
});

test.each([
  ['plain', 'P2 3 1 # three\n 15\n15 8 0\n'],
  ['16-bit', Buffer.from('P5 3 1 65535\n\xff\xff\x80\x00\x00\x00', 'latin1')],
  ['Windows', Buffer.from('P5\r\n3 1\r\n255\r\n\xff\x80\x00', 'latin1')],
  ['wholly Windows', latin1('P5\r\n3 1\r\n255\r\n\xff\x80\x00\r\n')],
  ['commented plain', 'P2 3 1 15# the white\n15 8 0'],
  ['commented binary', latin1('P5 3 1 255# the white\n\xff\x80\x00')],
  ['commented and ended binary', latin1('P5 3 1 255# the white\n\n\xff\x80\x00\n')],
  ['repeated', latin1('P5 3 1 255\n\xff\x80\x00P5 1 1 255\n\x00')],
  ['BMP', bmp([[255, 128, 0]], { depth: 8 })],
  ['gzipped', gzipSync(pgm([[255, 128, 0]]))],
  [
    'translucent PNG',
    png(
      [
        [
          [255, 255],
          [255, 254],
          [0, 255],
        ],
      ],
      { type: 4 },
    ),
  ],
])('reads a %s image', async (_, image) => {
  expect(await drawn(ros({}, image), { costs: { unknown: 2 } })).toBe('.2#');
});

test('converts between cells and metres, with y up', async () => {
  const { units, cellSize, toWorld, toCell } = await readMap(ros());
  expect([cellSize, units]).toEqual([0.5, 'metres']);
  expect(toWorld({ x: 0, y: 1 })).toEqual({ x: -0.75, y: 2.25 });
  expect(toCell({ x: -1, y: 2 })).toEqual({ x: 0, y: 1 });
  expect(toCell({ x: 0.4, y: 2.9 })).toEqual({ x: 2, y: 0 });
});

test('turns the map by the yaw of its origin', async () => {
  const { toWorld, toCell } = await readMap(ros({ origin: `[0, 0, ${Math.PI / 2}]` }));
  expect(toWorld({ x: 2, y: 1 })).toEqual({ x: -0.25, y: 1.25 });
  expect(toCell({ x: -0.25, y: 1.25 })).toEqual({ x: 2, y: 1 });
});

test('a radius blocks exactly the cells where the robot would overlap a wall', async () => {
  const grey = fc.integer({ min: 0, max: 14 }).map((roll) => (roll === 7 ? 0 : 254));
  const rows = fc.array(fc.array(grey, { minLength: 9, maxLength: 9 }), {
    minLength: 1,
    maxLength: 9,
  });
  const property = fc.asyncProperty(
    rows,
    fc.integer({ min: 0, max: 40 }),
    async (greys, eighths) => {
      const gap = (a, b) => Math.max(0, Math.abs(a - b) - 0.5);
      const isBlocked = (x, y) =>
        greys[y][x] === 0 ||
        greys.some((row, wallY) =>
          row.some(
            (value, wallX) => value === 0 && Math.hypot(gap(x, wallX), gap(y, wallY)) < eighths / 8,
          ),
        );
      const expected = greys.map((row, y) =>
        row.map((_, x) => (isBlocked(x, y) ? '#' : '.')).join(''),
      );
      const file = ros({ resolution: 0.1 }, pgm(greys));
      expect(await drawn(file, { radius: eighths / 80 })).toBe(expected.join('/'));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  [ros({ image: 'gone.pgm' }), /map.yaml: it needs the image 'gone.pgm'/],
  [{ ...ros(), readFile: undefined }, /pass readFile/],
  [ros({ resolution: 0 }), /resolution must be a number above 0, but is '0'/],
  [ros({ origin: '[0, 0]' }), /origin must be \[x, y, yaw\]/],
  [ros({ free_thresh: 25 }), /free_thresh must be from 0 to 1/],
  [ros({ mode: 'binary' }), /mode must be one of/],
  [fileOf('map.yaml', 'image: map.pgm'), /resolution is missing/],
  [fileOf('map.yaml', 'image: [a'), /not valid YAML/],
  [ros({}, pgm(GREYS).subarray(0, -1)), /map.pgm: it is cut off after 5 of 6 pixels/],
  [ros({}, 'P5 90000 90000 255\n'), /map.pgm: .*limit/],
  [ros({}, 'P2 2 1 15\n1 16'), /pixel \(1, 0\)/],
  [ros({}, 'GIF89a'), /a GIF picture. A picture can be PNG, JPEG, BMP or PGM/],
  [ros({}, latin1('P5 2 2 255\n\xfe\xfe\xfe\xfe\xfe\xfe')), /6 pixels, but its header says 2×2/],
  [ros({}, latin1('P5 2 1 255\n\n\xfe\xfe')), /3 pixels, but its header says 2×1/],
  [ros({}, 'P2 2 1 255 0 0 0'), /3 pixels/],
  [ros({ origin: '[1, 2, -nan]' }), /put 0 for the yaw/],
  [ros({ image: 'elsewhere/map.pgm' }), /needs the image 'elsewhere\/map.pgm'/],
])('refuses damaged map %#', async (file, message) => {
  await expect(readMap(file)).rejects.toThrow(message);
});

test('reads the first YAML document, like the map server', async () => {
  const file = fileOf('a.yaml', `${rosYaml()}---\n`, { 'map.pgm': pgm([[255, 0]]) });
  expect(await drawn(file)).toBe('.#');
});
