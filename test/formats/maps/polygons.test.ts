import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { WALL } from 'wendway';
import { readMap, readPolygons } from 'wendway/formats';
import { NavMesh, PolygonMap } from 'wendway/mesh';
import { csvLayer, fileOf, ldtkLayer, pgm, rosYaml, tmx } from './helpers.js';

const wallLayer = 'Walls';
const at = (x: number, y: number) => ({ x, y });
const tiled = (body, more = {}) =>
  fileOf('a.tmx', tmx(body, { width: 3, height: 3, tilewidth: 32, tileheight: 32, ...more }));
const walls = (body, more?) => tiled(`<objectgroup name="Walls">${body}</objectgroup>`, more);
const meshOf = async (file, options: object = { wallLayer }) =>
  new NavMesh(await readPolygons(file, options));

test('gives a PolygonMap with exact named points, in which a door of any width is open', async () => {
  const file = walls(
    '<object y="40" width="40" height="8"/><object x="88" y="40" width="40" height="8"/>' +
      '<object name="Hero" x="64.5" y="10.25"><point/></object>',
    { width: 4 },
  );
  const map = await readPolygons(file, { wallLayer });
  expect(map).toBeInstanceOf(PolygonMap);
  expect([map.format, map.units, map.cellSize]).toEqual(['tiled', 'pixels', 32]);
  expect(map.points.get('Hero')).toEqual(at(64.5, 10.25));
  expect(new NavMesh(map, { radius: 23 }).isConnected(at(64, 24), at(64, 70))).toBe(true);
  expect(new NavMesh(map, { radius: 25 }).isConnected(at(64, 25), at(64, 70))).toBe(false);
});

test.each([
  ['a thin rectangle', '<object y="58" width="60" height="2"/>', 2],
  ['a turned one', '<object x="60" y="58" width="2" height="60" rotation="90"/>', 2],
  ['one of no height', '<object y="58" width="60"/>', 0],
  ['a polyline', '<object y="58"><polyline points="0,0 20,0 20,0 60,0"/></object>', 0],
])('goes round the end of %s', async (_, body, thickness) => {
  const { cost } = (await meshOf(walls(body))).findPath(at(10, 40), at(10, 85));
  expect(cost).toBeCloseTo(Math.hypot(50, 18) + thickness + Math.hypot(50, 27 - thickness), 1);
});

test('a polyline holds at its bends, and where it meets the border', async () => {
  const mesh = await meshOf(
    walls('<object y="40"><polyline points="0,0 50,30 20,5 96,0"/></object>'),
  );
  expect(mesh.isConnected(at(5, 5), at(90, 90))).toBe(false);
});

test('takes tiles, properties and collision shapes together', async () => {
  const solid = '<properties><property name="solid" value="true"/></properties>';
  const shape = '<objectgroup><object width="8" height="8"/></objectgroup>';
  const file = tiled(
    `<tileset tilewidth="32" tileheight="32"><tile id="0">${solid}</tile><tile id="1">${shape}</tile></tileset>` +
      csvLayer('A', [1, 2, 2 + 2 ** 31, 3, 0, 0, 0, 0, 0]) +
      `<objectgroup><object x="40" y="40" width="9" height="9">${solid}</object>` +
      '<object x="70" y="40" width="9" height="9"/><object gid="2" y="96"/></objectgroup>',
  );
  const mesh = await meshOf(file, { wallProperty: 'solid', wallShapes: true, costs: { 3: WALL } });
  const isOpen = ([x, y]) => mesh.isConnected(at(x, y), at(x, y));
  const blocked = [
    [31, 31],
    [39, 7],
    [89, 7],
    [16, 48],
    [44, 44],
    [4, 68],
  ];
  const open = [
    [41, 7],
    [39, 9],
    [87, 7],
    [74, 44],
    [9, 68],
  ];
  expect([blocked.filter(isOpen), open.filter(isOpen)]).toEqual([[], open]);
});

const CELLS = [0, 1, 0, 0, 0, 1];
const offsetLayer = ldtkLayer('Walls', CELLS, { __pxTotalOffsetX: 5 });
const chunk = `<chunk x="-7" y="-2" width="3" height="2">${CELLS.join()}</chunk>`;
const turned = rosYaml({ origin: '[-1, 2, 0.7]' });

test.each([
  [fileOf('a.ldtkl', { identifier: 'L', layerInstances: [offsetLayer] }), { wallLayer }],
  [
    fileOf('a.yaml', turned, {
      'map.pgm': pgm([
        [255, 0, 255],
        [255, 255, 0],
      ]),
    }),
    {},
  ],
  ...[
    { tilewidth: 30 },
    { orientation: 'hexagonal', hexsidelength: 4 },
    { orientation: 'staggered' },
  ].map((shape) => [fileOf('a.tmx', tmx(csvLayer('Walls', CELLS), shape)), { wallLayer }] as const),
  [
    tiled(`<layer name="Walls"><data encoding="csv">${chunk}</data></layer>`, { infinite: 1 }),
    { wallLayer },
  ],
])(
  'has the walls of case %# where its grid has them, and no floor beyond',
  async (file, options) => {
    const { toWorld } = await readMap(file, options);
    const mesh = await meshOf(file, options);
    const isWall = (cell) => Number(!mesh.isConnected(toWorld(cell), toWorld(cell)));
    expect(CELLS.map((_, index) => isWall(at(index % 3, Math.floor(index / 3))))).toEqual(CELLS);
    expect([at(-1, 0), at(3, 0), at(0, -1), at(0, 2)].map(isWall)).toEqual([1, 1, 1, 1]);
  },
);

test('in a text map, a cell covers x to x + 1, and a name is its middle', async () => {
  const map = await readPolygons(fileOf('a.txt', 'S#G\n...'));
  const { path } = new NavMesh(map).findPath(map.points.get('S')!, map.points.get('G')!);
  expect(path).toEqual([at(0.5, 0.5), at(1, 1), at(2, 1), at(2.5, 0.5)]);
});

test('asks what is a wall, and refuses the options of grids', async () => {
  const file = fileOf('park.tmx', readFileSync('examples/maps/park.tmx'));
  await expect(readPolygons(file)).rejects.toThrow(/park.tmx: nothing says what is a wall/);
  const solid = tiled(csvLayer('Walls', Array(9).fill(1)), { orientation: 'staggered' });
  await expect(readPolygons(solid, { wallLayer })).rejects.toThrow('a.tmx: every cell is a wall');
  for (const options of [{ wrap: 'x' }, { radius: 1 }, { costProperty: 'cost' }]) {
    await expect(readPolygons(file, options as any)).rejects.toThrow(
      /Unknown option.*readPolygons/,
    );
  }
});
